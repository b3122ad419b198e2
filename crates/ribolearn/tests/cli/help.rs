//! Help, completions and the man page.

use std::process::Command;

use crate::Sandbox;

/// The subcommands that a command's help lists.
fn subcommands(command: &[&str]) -> Vec<String> {
    let help = Sandbox::new().run(&[command, &["--help"]].concat());
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.take_while(|line| !line.is_empty()).filter_map(|line| {
        line.strip_prefix("  ")?.split(' ').next().filter(|name| !["", "help"].contains(name))
    });
    names.map(str::to_owned).collect()
}

#[test]
fn the_man_page_has_a_section_for_each_subcommand() {
    let page = Sandbox::new().run(&["man"]);
    let section = |name: String| {
        let heading = format!("\"RIBOLEARN {}\"\n", name.to_uppercase());
        let found = page.split("\n.SH ").find(|section| section.starts_with(&heading));
        found.unwrap_or_else(|| panic!("{name} is missing"))
    };
    for name in subcommands(&[]) {
        let below = subcommands(&[&name]).into_iter().map(|below| format!("{name} {below}"));
        let mut leaves = Vec::from_iter(below);
        if leaves.is_empty() {
            leaves.push(name);
        }
        assert!(leaves.into_iter().all(|leaf| section(leaf).contains(".SS EXAMPLES")));
    }
    assert!(section("mine".into()).contains(r"\-\-support"));
    assert_eq!(page.matches("The most threads to use").count(), 1);
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_and_options() {
    let script = Sandbox::new().run(&["completions", "bash"]);
    for (typed, expected) in [("clas", "classify\n"), ("genes rank --lab", "--labels\n")] {
        let (word, last) = (typed.rsplit(' ').next().unwrap(), typed.split(' ').count());
        let ask = format!(
            "COMP_WORDS=(ribolearn {typed}) COMP_CWORD={last}; _ribolearn ribolearn {word}
            echo \"${{COMPREPLY[@]}}\""
        );
        let mut bash = assert_cmd::Command::new("bash");
        bash.write_stdin(format!("{script}\n{ask}")).assert().success().stdout(expected);
    }
}

#[test]
fn a_closed_pipe_ends_them_quietly() {
    for args in [&["man"][..], &["completions", "zsh"], &["--help"]] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ribolearn"));
        let run = command.args(args).stdout(writer).output().unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{args:?}: {run:?}");
    }
}

#[test]
fn no_color_turns_colour_off() {
    for (no_color, coloured) in [("", true), ("1", false)] {
        let sandbox = Sandbox::new();
        let mut help = sandbox.command(&["--help"]);
        let run = help.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
        assert_eq!(run.stdout.contains(&0x1b), coloured);
    }
}
