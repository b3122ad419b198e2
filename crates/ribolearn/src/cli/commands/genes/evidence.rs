//! Length, constraint and other predictors beside a recipe, as text and on a page.

use std::io::{self, Write};

use ribolearn::{
    eval::{Comparison, OutOfFold},
    figures::Line,
    pipeline::genes::{Evidence, Matched, Rival},
    report::{Block, Cell, Table},
};

fn rivals(evidence: &Evidence) -> impl Iterator<Item = (String, &Comparison)> {
    let named = |Rival { name, source, .. }: &Rival| format!("{name} alone ({source})");
    let baselines = evidence.baselines.iter().map(move |one| (named(one), &one.comparison));
    baselines.chain(evidence.comparisons.iter().map(|one| (one.name.clone(), &one.comparison)))
}

fn matched(evidence: &Evidence) -> String {
    match evidence.length_matched {
        Some(Matched { roc_auc, interval: (low, high), .. }) => {
            format!("ROC AUC among genes of like length: {roc_auc:.4} ({low:.4} to {high:.4})")
        }
        None if evidence.baselines.iter().any(|one| one.name == "length") => {
            "No positive and negative are of like length, so length alone may explain the figures"
                .into()
        }
        None => {
            "No file gives gene lengths, which alone predict most gene lists; add transcripts, \
                 gnomAD's constraint or a column called `length`"
                .into()
        }
    }
}

pub fn write(evidence: &Evidence, out: &mut impl Write) -> io::Result<()> {
    for (name, Comparison { rows, positives, theirs, ours, lead, lead_interval, .. }) in
        rivals(evidence)
    {
        writeln!(out, "\nAgainst {}, on {rows} genes, {positives} positive", name.escape_debug())?;
        for (metric, theirs, ours, lead, (low, high)) in [
            ("ROC AUC", theirs.roc_auc, ours.roc_auc, lead.roc_auc, lead_interval.roc_auc),
            ("PR AUC", theirs.pr_auc, ours.pr_auc, lead.pr_auc, lead_interval.pr_auc),
        ] {
            let lead = format!("{lead:+.4} ({low:+.4} to {high:+.4})");
            writeln!(out, "  {metric:7}  it {theirs:.4}  ours {ours:.4}  our lead {lead}")?;
        }
    }
    writeln!(out, "\n{}", matched(evidence))
}

pub fn blocks(evidence: &Evidence) -> Vec<Block> {
    let columns =
        ["Predictor", "Genes", "Positives", "Area", "Its", "Ours", "Our lead (95% interval)"];
    let mut table =
        Table::new("rivals", "Other predictors, each on the genes that it scores", columns);
    for (name, Comparison { rows, positives, theirs, ours, lead, lead_interval, .. }) in
        rivals(evidence)
    {
        let roc = [
            theirs.roc_auc.into(),
            ours.roc_auc.into(),
            (lead.roc_auc, lead_interval.roc_auc).into(),
        ];
        let pr =
            [theirs.pr_auc.into(), ours.pr_auc.into(), (lead.pr_auc, lead_interval.pr_auc).into()];
        table.push(
            [name.as_str().into(), (*rows).into(), (*positives).into(), "ROC".into()]
                .into_iter()
                .chain(roc),
        );
        table.push([name.into(), Cell::Blank, Cell::Blank, "PR".into()].into_iter().chain(pr));
    }
    let table = (!table.rows.is_empty()).then(|| table.into());
    table.into_iter().chain([format!("{}.", matched(evidence)).into()]).collect()
}

/// The curves of the recipe called `name`, of the baselines, and of the best other predictors.
pub fn lines(name: &str, scores: &OutOfFold, evidence: &Evidence) -> Vec<Line> {
    let line = |rival: &Rival| Line::new(&rival.name, rival.comparison.curves.clone());
    let mut others = Vec::from_iter(&evidence.comparisons);
    others.sort_by(|a, b| a.comparison.lead.roc_auc.total_cmp(&b.comparison.lead.roc_auc));
    let baselines = evidence.baselines.iter().map(|one| line(one).dashed());
    let others = others.into_iter().take(3).map(line);
    [Line::new(name, scores.curves())].into_iter().chain(baselines).chain(others).collect()
}
