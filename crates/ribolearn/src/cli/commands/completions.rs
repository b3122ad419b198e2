//! `ribolearn completions`

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;

/// Write a script that completes commands and options in your shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ribolearn completions bash -o ~/.local/share/bash-completion/completions/ribolearn
  ribolearn completions fish -o ~/.config/fish/completions/ribolearn.fish
  ribolearn completions zsh -o _ribolearn")]
pub struct Args {
    /// The shell that will read it
    shell: Shell,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    // The generator panics if a write fails, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ribolearn", &mut script);
    Ok(out.write_all(&script)?)
}
