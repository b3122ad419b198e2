//! The manifest, for people. Times and threads stay out, so that the same run gives the same report.

use ribolearn::report::{Block, Section, Table};

use crate::reproduce::manifest::Manifest;

pub fn section(manifest: &Manifest) -> Section {
    let Manifest { version, profile, seed, backends, fits, fits_stale, .. } = manifest;
    let commit = manifest.commit.as_deref().unwrap_or("unknown");
    let changes = if manifest.uncommitted_changes { ", with uncommitted changes" } else { "" };
    let mut facts = vec![
        format!("ribolearn {version}, commit {commit}{changes}"),
        format!("Profile {profile}, seed {seed}, {fits} fits"),
    ];
    if !backends.is_empty() {
        let names = Vec::from_iter(backends.iter().map(String::as_str)).join(" and ");
        facts.push(format!("The networks were fitted on {names}"));
    }
    if *fits_stale > 0 {
        facts.push(format!(
            "{fits_stale} of the fits are stale: the code that made them differs from this commit's"
        ));
    }

    let warnings =
        manifest.warnings.iter().map(|warning| format!("On reading the data: {warning}"));

    let files = manifest.data.0.values().map(|file| {
        [&file.file, &file.about, &file.credit, &file.sha256[..16]].map(|text| text.into())
    });
    let data =
        Table::new("data", "The data files", ["File", "Content", "Credit", "SHA-256 begins"]);
    let counts = manifest.experiments.iter().map(|one| [one.name.as_str().into(), one.fits.into()]);
    let costs = Table::new("fits", "The fits of each experiment", ["Experiment", "Fits"]);
    Section::new("manifest", "How this was made")
        .with(Block::list(facts.into_iter().chain(warnings)))
        .with(data.with_rows(files))
        .with(costs.with_rows(counts).with_note("A fit that experiments share is made once, and counts in each."))
        .with("manifest.json, which the command writes beside the report, also has the times, and every setting of every run.")
}
