//! Progress when standard error is not a terminal.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

use crate::TRNA;

/// Starts a command that runs until its standard input is closed.
fn spawn_with_open_input(args: &[&str], input: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ribolearn"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the binary starts");
    let stdin = child.stdin.as_mut().expect("standard input is piped");
    stdin.write_all(input.as_bytes()).expect("the pipe has room");
    child
}

#[test]
fn a_long_command_logs_plain_progress_lines_unless_it_is_quiet() {
    let fasta = format!(">r\n{TRNA}\n");
    let quiet = spawn_with_open_input(&["fold", "--quiet"], &fasta);
    // `mine` is still reading, and so has started no task.
    let commands = [("fold", &*fasta, " records\n"), ("mine", ">r\nGAAAC\n(...)\n", " working\n")];
    let children = commands.map(|(name, input, end)| (spawn_with_open_input(&[name], input), end));
    for (mut child, expected_end) in children {
        let mut line = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert!(line.starts_with("progress ") && line.ends_with(expected_end), "{line:?}");
        assert!(!line.contains(['\r', '\x1b']), "{line:?}");
        assert!(child.wait_with_output().unwrap().status.success());
    }
    // It has run for longer than the others.
    let quiet = quiet.wait_with_output().unwrap();
    assert!(quiet.status.success() && quiet.stderr.is_empty(), "{quiet:?}");
}
