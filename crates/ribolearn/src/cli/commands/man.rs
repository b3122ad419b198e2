//! `ribolearn man`

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

use crate::Cli;

pub const EXAMPLES: &str = "\
Examples:
  ribolearn man -o ~/.local/share/man/man1/ribolearn.1
  ribolearn man | man -l -";

/// One page for all subcommands, where clap_mangen alone would make a file for each.
pub fn run(out: &mut impl Write) -> anyhow::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    examples(&command, "SH", out)?;
    Ok(command.get_subcommands().try_for_each(|command| section(command, out))?)
}

fn section(command: &Command, out: &mut impl Write) -> io::Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| section(command, out));
    }
    let name = command.get_bin_name().unwrap_or_default().to_uppercase();
    let about = command.get_about().unwrap_or_default().to_string();
    Roff::new().control("SH", [name.as_str()]).text([roman(about)]).to_writer(out)?;

    let own = command.clone().mut_args(|option| {
        let is_common = option.is_global_set() || option.get_id() == "help";
        if is_common { option.hide(true) } else { option }
    });
    let (page, mut parts) = (Man::new(own), Vec::new());
    page.render_synopsis_section(&mut parts)?;
    page.render_options_section(&mut parts)?;
    out.write_all(String::from_utf8_lossy(&parts).replace("\n.SH ", "\n.SS ").as_bytes())?;
    examples(command, "SS", out)
}

/// The lines that end the help, which must not be filled into a paragraph.
fn examples(command: &Command, heading: &str, out: &mut impl Write) -> io::Result<()> {
    let help = command.get_after_help().unwrap_or_default().to_string();
    let mut roff = Roff::new();
    roff.control(heading, ["EXAMPLES"]).control("nf", []);
    for line in help.lines().filter(|line| *line != "Examples:") {
        roff.text([roman(line.strip_prefix("  ").unwrap_or(line))]);
    }
    roff.control("fi", []).to_writer(out)
}
