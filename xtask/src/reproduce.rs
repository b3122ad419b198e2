//! `cargo xtask reproduce`: the experiments in xtask/experiments, from raw data to a report.

mod data_file;
mod digest;
mod experiment;
mod inputs;
mod job;
mod manifest;
mod monitor;
mod output;
mod plan;
mod probe;
mod recipes;
mod results;
mod schedule;
mod scores;
mod sections;
mod sources;
mod steps;
mod study;
mod workers;

use std::{num::NonZero, path::PathBuf, time::Instant};

use ribolearn::{core::Progress, pipeline::Shard};

pub use self::{
    digest::{of_content, of_path, of_text},
    sources::locate,
};
use self::{
    inputs::Inputs, manifest::Manifest, monitor::Monitor, plan::Plan, schedule::Scheduler,
    sources::Sources, steps::Steps, study::Study, workers::Workers,
};
use crate::in_workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Read the data from this folder [default: download it to the cache]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// Run every experiment briefly on generated data, to check the machinery
    #[arg(long, conflicts_with_all = ["headline", "full", "data"])]
    quick: bool,

    /// Run each paper's network once at the papers' 10 folds and epochs, and reduce the rest
    #[arg(long, conflicts_with = "full")]
    headline: bool,

    /// Use the papers' folds, epochs and repeats everywhere, after an estimate of the time
    #[arg(long)]
    full: bool,

    /// Time a sample of the fits, print an estimate for the rest, and stop
    #[arg(long, conflicts_with_all = ["docs", "gather"])]
    estimate: bool,

    /// The most fits that run at once [default: one for each thread and 2 GiB of available memory]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,

    /// Also reuse networks that were fitted on another backend, as --gather does
    #[arg(long)]
    any_backend: bool,

    /// Also reuse fits that were made by code with other results; the report counts them
    #[arg(long)]
    allow_stale: bool,

    /// Run only this experiment, or those of the paper `nrc` or `deepasdpred`; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,

    /// Write the report, and keep finished fits, here [default: target/reproduce/PROFILE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The seed of all randomness
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Also replace docs/results.md and docs/figures
    #[arg(long, conflicts_with_all = ["quick", "only"])]
    docs: bool,

    /// Make only this share of the fits, and no report
    #[arg(long, value_name = "I/N", conflicts_with_all = ["docs", "gather"])]
    shard: Option<Shard>,

    /// Fit nothing: take the fits in --out and in the shards' folders, and fail if any is missing
    #[arg(long, value_name = "DIR", num_args = 0..)]
    gather: Option<Vec<PathBuf>>,
}

impl Args {
    fn profile(&self) -> &'static str {
        match (self.quick, self.headline, self.full) {
            (true, ..) => "quick",
            (_, true, _) => "headline",
            (.., true) => "full",
            _ => "default",
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let started = Instant::now();
    let study = Study::read()?;
    let experiments = study.experiments(&args.only)?;
    let usual_out = || in_workspace("target/reproduce").join(args.profile());
    let out = args.out.clone().unwrap_or_else(usual_out);
    let steps = Steps::open(&out, args.any_backend || args.gather.is_some())?;
    args.gather.iter().flatten().try_for_each(|other| steps.copy_from(other))?;

    let monitor = Monitor::new();
    let needed = study.sources_of(&experiments);
    let sources = match &args.data {
        _ if args.quick => Sources::generate(&needed, &out.join("data"))?,
        Some(folder) => Sources::find(&needed, folder)?,
        None => Sources::download(&needed, &monitor)?,
    };
    let mut manifest = Manifest::begin(args.profile(), args.seed, &sources);
    let inputs = Inputs::new(&sources, args.seed, &monitor);
    let plan = Plan::new(&study, experiments, args.profile(), inputs)?;
    manifest
        .warnings
        .extend(monitor.take_warnings().iter().map(|text| sources.without_folders(text)));

    let workers = Workers::new(args.jobs);
    let probes = probe::run_probes(&study, &needed, &plan.jobs, workers, &monitor)?;
    let scheduler = Scheduler::new(&plan.jobs, probes, &steps, workers, &monitor);
    scheduler.load_saved_fits(args.shard, args.allow_stale);
    if args.estimate {
        let estimate = scheduler.estimate_time()?;
        monitor.finish();
        println!("{estimate}");
        return Ok(());
    }
    if args.gather.is_none() {
        if args.full && args.shard.is_none() {
            monitor.print(&scheduler.estimate_time()?);
        }
        scheduler.make_missing_fits();
    }
    let done = scheduler.into_steps()?;
    if args.shard.is_some() {
        monitor.finish();
        println!("{}", out.display());
        return Ok(());
    }
    monitor.start("writing the report", 0);
    let findings = results::gather(&plan, &done, args.seed)?;
    manifest.finish(&plan, &done, started.elapsed());

    let document = sections::document(&study, &findings, &manifest)?;
    output::write(&document, &manifest, &plan, &out)?;
    if args.docs {
        output::write_docs(&document)?;
    }
    monitor.finish();
    println!("{}", out.join("report.html").display());
    Ok(())
}
