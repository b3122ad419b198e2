//! `ribolearn data download` and `ribolearn data list`

use std::{io::Write, path::PathBuf};

use clap::builder::PossibleValuesParser;
use ribolearn::{
    core::Progress,
    data::{CATALOGUE, Cache, Error},
};

use crate::{Usage, table::write_row, terminal::Terminal};

pub const EXAMPLES: &str = "\
Examples:
  ribolearn data list
  ribolearn data download sfari --dir data";

#[derive(clap::Subcommand)]
pub enum Command {
    Download(Download),
    /// Show each public file: whether it is present, its path, its address and its credit
    #[command(after_help = "Examples:\n  ribolearn data list --dir data")]
    List(Location),
}

/// Fetch public files that are not yet present, and print their paths
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ribolearn data download
  ribolearn data download brainspan gencode-pc --dir data
  ribolearn data download sfari --refresh")]
pub struct Download {
    /// What to fetch [default: everything]
    #[arg(value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(CATALOGUE.iter().map(|dataset| dataset.name)))]
    names: Vec<String>,

    /// Fetch files again even if they are present
    #[arg(long)]
    refresh: bool,

    #[command(flatten)]
    location: Location,
}

#[derive(clap::Args)]
pub struct Location {
    /// The folder of the files [default: $RIBOLEARN_CACHE, or ribolearn in your cache folder]
    #[arg(long)]
    dir: Option<PathBuf>,

    /// Fetch URL/<file name> instead of asking the providers [default: $RIBOLEARN_MIRROR]
    #[arg(long, value_name = "URL")]
    mirror: Option<String>,
}

impl Command {
    /// The paths of all the public files, present or not. A bad location is reported by [`run`].
    pub fn inputs(&self) -> Vec<PathBuf> {
        let (Self::Download(Download { location, .. }) | Self::List(location)) = self;
        let paths = |cache: Cache| CATALOGUE.iter().map(|dataset| cache.path(dataset)).collect();
        location.cache().map(paths).unwrap_or_default()
    }
}

impl Location {
    fn cache(&self) -> Result<Cache, Usage> {
        Cache::locate(self.dir.as_deref(), self.mirror.as_deref())
            .map_err(|error| Usage(error.to_string()))
    }
}

pub fn run(command: &Command, out: &mut impl Write, terminal: &Terminal) -> anyhow::Result<()> {
    match command {
        Command::Download(args) => download(args, out, terminal),
        Command::List(location) => list(&location.cache()?, out),
    }
}

/// One provider's fault does not keep the other files away, but silence ends the run.
fn download(args: &Download, out: &mut impl Write, terminal: &Terminal) -> anyhow::Result<()> {
    let cache = args.location.cache()?;
    let fetch = if args.refresh { Cache::refresh } else { Cache::download };
    let is_wanted = |name| args.names.is_empty() || args.names.iter().any(|wanted| wanted == name);
    let (mut present, mut failures) = (Vec::new(), Vec::<Error>::new());
    for dataset in CATALOGUE.iter().filter(|dataset| is_wanted(dataset.name)) {
        if failures.last().is_some_and(Error::is_offline) {
            terminal.warn("the remaining files were not tried; `ribolearn data list` shows them");
            break;
        }
        match fetch(&cache, dataset, &terminal.in_bytes()) {
            Ok(path) => present.push((dataset.name, path)),
            Err(error) => failures.push(error),
        }
    }
    terminal.finish();

    if !present.is_empty() {
        write_row(out, &["name", "path"])?;
    }
    for (name, path) in present {
        write_row(out, &[name, &path.to_string_lossy()])?;
    }
    let messages = Vec::from_iter(failures.iter().map(Error::to_string));
    anyhow::ensure!(messages.is_empty(), messages.join("\n"));
    Ok(())
}

fn list(cache: &Cache, out: &mut impl Write) -> anyhow::Result<()> {
    write_row(out, &["name", "present", "path", "url", "credit"])?;
    for dataset in CATALOGUE {
        let (path, url) = (cache.path(dataset), cache.url(dataset));
        let present = if path.is_file() { "yes" } else { "no" };
        write_row(out, &[dataset.name, present, &path.to_string_lossy(), &url, dataset.credit])?;
    }
    Ok(())
}
