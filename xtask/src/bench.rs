//! `cargo xtask bench`: every stage beside its peers, on the same input and threads.
//!
//! A case is data. Its input is written to a folder, each of its sides is a process that reads that
//! folder, and the sides take turns.

mod case;
mod cases;
mod exchange;
mod input;
mod machine;
mod own_data;
mod process;
mod programs;
mod race;
mod session;
mod tables;
mod worker;

use std::{fs, path::PathBuf};

use anyhow::{Context, ensure};
use clap::ValueEnum;

use self::{case::Stage, own_data::OwnData, programs::Programs, session::Session};
use crate::{card::docs::between_markers, in_workspace, replace};

const PAGE: &str = "docs/performance.md";

#[derive(clap::Args)]
pub struct Args {
    /// Measure only these stages
    #[arg(value_name = "STAGE")]
    stages: Vec<Stage>,
    /// Use the real files in this folder, where the data matter to the speed
    #[arg(long, value_name = "DIR", conflicts_with = "OwnData")]
    data: Option<PathBuf>,
    /// Check every case on a tiny input, and leave the docs alone
    #[arg(long, conflicts_with_all = ["data", "OwnData"])]
    quick: bool,
    /// Measure only the cases whose name has this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// Measure even the cases that are saved
    #[arg(long)]
    again: bool,
    /// Where finished cases are saved
    #[arg(long, value_name = "DIR", default_value_os_t = in_workspace("target/bench"))]
    out: PathBuf,
    #[command(flatten)]
    programs: Programs,
    #[command(flatten, next_help_heading = "Other inputs, whose tables are only printed")]
    own_data: OwnData,
    /// Be ribolearn's side of this task
    #[arg(long, hide = true)]
    serve: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    if let Some(task) = &args.serve {
        return worker::serve(&serde_json::from_str(task)?);
    }
    let own = args.own_data.cases(&args.stages)?;
    let for_docs = own.is_empty() && !args.quick;
    let mut cases = if own.is_empty() { cases::all(args.data.as_deref())? } else { own };
    cases.retain(|case| args.stages.is_empty() || args.stages.contains(&case.stage));
    if args.quick {
        cases = cases::shrunk(cases);
    }
    let chosen = |case: &case::Case| case.name().contains(&args.only);
    ensure!(cases.iter().any(chosen), "no case has `{}` in its name", args.only);

    let (mut session, mut failures) = (Session::new(args)?, Vec::new());
    for &stage in Stage::value_variants() {
        let of_stage = Vec::from_iter(cases.iter().filter(|case| case.stage == stage));
        if !of_stage.iter().any(|case| chosen(case)) {
            continue;
        }
        let mut rows = Vec::new();
        for &case in &of_stage {
            let outcome = match session.saved(case)? {
                saved if !chosen(case) => saved,
                Some(saved) if !args.again => Some(saved),
                _ => {
                    // The other cases are still worth their minutes.
                    let note = |error| failures.push(format!("{}: {error:#}", case.name()));
                    session.measure(case).map_err(note).ok()
                }
            };
            rows.extend(outcome.map(|outcome| (case, outcome)));
        }
        let text = tables::of(stage, &rows).markdown()? + "\n";
        println!("{text}");
        if for_docs && rows.len() == of_stage.len() && stage.is_documented() {
            let page = fs::read_to_string(in_workspace(PAGE)).context(PAGE)?;
            replace(PAGE, between_markers(&page, &stage.name(), &text).context(PAGE)?.as_bytes())?;
        }
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

#[test]
fn the_page_has_a_place_for_every_table() {
    let page = fs::read_to_string(in_workspace(PAGE)).unwrap();
    for stage in Stage::value_variants() {
        between_markers(&page, &stage.name(), "").unwrap();
    }
}
