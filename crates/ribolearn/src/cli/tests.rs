//! The examples that end each command's help.

use clap::{Command, CommandFactory, Parser};

use crate::Cli;

fn with_subcommands(command: &Command) -> Vec<Command> {
    let below = command.get_subcommands().flat_map(with_subcommands);
    below.chain([command.clone()]).collect()
}

/// The words of each call of ribolearn in some lines of shell. A loop's `$i` stands for 1.
fn calls(script: &str) -> Vec<Vec<String>> {
    let mut calls = Vec::new();
    for line in script.replace("\\\n", "").replace(';', " ;").replace("$i", "1").lines() {
        let words = shlex::split(line).expect("the quotes are closed");
        let commands =
            words.split(|word| ["|", ">", "<", "&&", ";", "do"].contains(&word.as_str()));
        let ours = commands.filter(|words| words.first().is_some_and(|name| name == "ribolearn"));
        calls.extend(ours.map(<[_]>::to_vec));
    }
    calls
}

#[test]
fn every_help_ends_with_examples_that_parse() {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    for mut command in with_subcommands(&root) {
        let name = command.get_bin_name().unwrap_or("ribolearn").to_owned();
        let help = command.render_long_help().to_string();
        let (_, examples) = help.split_once("\nExamples:\n").unwrap_or_default();
        let calls = calls(examples);
        assert!(
            calls.iter().any(|call| call.join(" ").starts_with(&name)),
            "{name} has no example"
        );
        for call in calls {
            if let Err(error) = Cli::try_parse_from(&call) {
                panic!("{}: {error}", call.join(" "));
            }
        }
    }
}
