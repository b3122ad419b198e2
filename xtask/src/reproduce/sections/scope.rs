//! What a result speaks of: which data, and which settings.

use std::collections::BTreeMap;

use crate::reproduce::{data_file::Origin, manifest::Manifest, results::Finding, study::Study};

/// What heads the report unless all the data is the papers' own.
pub fn caution(manifest: &Manifest) -> Option<String> {
    let others = manifest.data.0.values().filter(|file| file.origin != Origin::Public);
    Some(match others.clone().map(|file| file.origin).max()? {
        Origin::Synthetic => "The data is synthetic. This run checks the machinery, and says \
                              nothing of either paper."
            .to_owned(),
        _ => format!(
            "Not all of the data is known to be the papers'. This run uses {}.",
            Vec::from_iter(others.map(|file| file.about.as_str())).join("; and ")
        ),
    })
}

/// What stands under each table of an experiment.
pub fn notes(study: &Study, finding: &Finding, manifest: &Manifest) -> Vec<String> {
    let reductions = reductions(study, finding).into_iter().map(|(what, runs)| match runs[..] {
        [] => what,
        _ => format!("{what} ({})", runs.join(", ")),
    });
    let warnings = Vec::from_iter(&finding.warnings);
    let warnings = warnings.chunk_by(|one, next| one.0 == next.0).map(|alike| {
        let runs = Vec::from_iter(alike.iter().map(|(_, run)| *run)).join(", ");
        format!("Warning ({runs}): {}.", alike[0].0)
    });
    let data = format!("Data: {}.", data(finding, manifest));
    [data, reduced(reductions)].into_iter().chain(warnings).collect()
}

/// Such as `117 genes, 39 of them positive (synthetic)`.
pub fn data(finding: &Finding, manifest: &Manifest) -> String {
    let files = manifest.data.of(finding.plan.config.data.roles());
    let origin = match files.iter().map(|file| file.origin).max() {
        Some(Origin::Public) => "the paper's sources",
        Some(Origin::StandIn) => "a part of the paper's data",
        Some(Origin::Unverified) | None => "unverified local files",
        Some(Origin::Synthetic) => "synthetic",
    };
    format!("{} ({origin})", finding.rows[0].subject.size())
}

/// Each difference from what `--full` runs, with the runs that it touches unless it touches all.
fn reductions<'a>(study: &Study, finding: &Finding<'a>) -> Vec<(String, Vec<&'a str>)> {
    let (plan, full) = (finding.plan, &study.profiles["full"]);
    let mut reductions = Vec::new();
    if let Some((folds, &whole)) = plan.folds.zip(full.folds.get(&plan.config.data)) {
        let (repeats, all) = (plan.repeats, full.repeats_of(plan.config.data));
        reductions
            .extend((folds != whole).then(|| (format!("{folds} folds, not {whole}"), vec![])));
        reductions
            .extend((repeats != all).then(|| (format!("{repeats} of {all} repeats"), vec![])));
    }
    let mut by_setting = BTreeMap::<_, Vec<_>>::new();
    for (run, planned) in plan.config.runs.iter().zip(&plan.runs) {
        // Where nothing is fitted, only the features matter.
        let matters = |setting: &&String| !planned.jobs.is_empty() || setting.starts_with("kmers");
        for setting in planned.reductions.iter().filter(matters) {
            by_setting.entry(setting.clone()).or_default().push(run.label.as_str());
        }
        for setting in &planned.control_reductions {
            let setting = format!("with shuffled labels, {setting}");
            by_setting.entry(setting).or_default().push(run.label.as_str());
        }
    }
    by_setting.values_mut().filter(|runs| runs.len() == plan.runs.len()).for_each(Vec::clear);
    reductions.into_iter().chain(by_setting).collect()
}

/// Whether an experiment's runs on the real labels have the folds and recipes of `--full`.
pub fn summarize_settings(study: &Study, finding: &Finding) -> String {
    let (plan, full) = (finding.plan, &study.profiles["full"]);
    let has_full_recipes = plan.runs.iter().all(|run| run.reductions.is_empty());
    let has_full_folds = |folds: &usize| full.folds.get(&plan.config.data) == Some(folds);
    match (plan.folds.filter(has_full_folds), full.repeats_of(plan.config.data)) {
        (Some(folds), all) if has_full_recipes && plan.repeats != all => {
            format!("Full, {folds} folds, {} of {all} repeats", plan.repeats)
        }
        (Some(folds), _) if has_full_recipes => format!("Full, {folds} folds"),
        _ => "Reduced".to_owned(),
    }
}

fn reduced(reductions: impl IntoIterator<Item = String>) -> String {
    let listed = Vec::from_iter(reductions).join("; ");
    format!("Reduced: {}.", if listed.is_empty() { "nothing" } else { &listed })
}
