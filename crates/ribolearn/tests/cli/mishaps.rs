//! Kills, full disks, closed pipes and careless redirections.

use std::{fs, io, process::Command};

use crate::{Sandbox, TRNA, fixture};

const RANK: &str = "genes rank --labels labels --table table --recipe logistic";

fn sandbox() -> Sandbox {
    let read = |name| fs::read(fixture(name)).expect("the fixture exists");
    Sandbox::new()
        .with("one.fa", format!(">r\n{TRNA}\n"))
        .with("labelled.fa", read("labelled.fa"))
        .with("labels", read("genes/labels.csv"))
        .with("table", read("genes/expression.tsv"))
        .with("r", "classifier = 'naive_bayes'\nsubgraphs = { min_size = 2, max_size = 2 }")
}

fn command(sandbox: &Sandbox, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ribolearn"));
    command.current_dir(sandbox.path("")).args(line.split(' '));
    command
}

fn closed_pipe() -> io::PipeWriter {
    io::pipe().expect("a pipe").1
}

/// A limit on the size of files kills the writer, or fails the write if its signal is ignored.
#[test]
fn a_kill_or_a_full_disk_during_any_write_leaves_the_old_file() {
    let sandbox = sandbox().with("out", "old");
    for line in [
        "classify one.fa -o out",
        "explain one.fa -o out",
        "train labelled.fa --recipe r -o out",
        "evaluate labelled.fa --recipe r --folds 2 --report out",
        &format!("{RANK} --report out"),
        &format!("{RANK} --dropped out"),
    ] {
        let args = Vec::from_iter(line.split(' '));
        sandbox.in_shell("ulimit -c 0 && ulimit -f 0", &args).assert().interrupted();
        let full = sandbox.in_shell("trap '' XFSZ && ulimit -f 0", &args).assert().code(1);
        assert!(String::from_utf8_lossy(&full.get_output().stderr).contains("error: out: "));
        assert_eq!(sandbox.read("out"), b"old", "{line}");
    }
}

#[test]
fn a_closed_pipe_costs_no_other_output() {
    let sandbox = sandbox();
    let expected = command(&sandbox, RANK).output().unwrap().stdout;
    for flag in ["--dropped", "--report"] {
        let mut run = command(&sandbox, &format!("{RANK} {flag} - -o out"));
        assert!(run.stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap().success());
        assert_eq!(sandbox.read("out"), expected, "{flag}");
        fs::remove_file(sandbox.path("out")).unwrap();
    }
}

#[test]
fn an_input_is_not_written_to_through_a_redirection_or_a_link() {
    let sandbox = sandbox();
    let before = sandbox.read("one.fa");
    fs::hard_link(sandbox.path("one.fa"), sandbox.path("link")).unwrap();
    for (setup, args) in [
        ("exec >>one.fa", &["fold", "one.fa"][..]),
        ("exec <one.fa >>link", &["fold"]),
        ("exec <one.fa", &["fold", "-o", "one.fa"]),
        ("true", &["fold", "one.fa", "-o", "link"]),
    ] {
        sandbox.in_shell(setup, args).assert().code(2);
        assert_eq!(sandbox.read("one.fa"), before, "{setup}");
    }
}

#[test]
fn a_log_gets_notes_and_no_progress_bar() {
    let log = command(&sandbox(), "train labelled.fa --recipe r -o out").output().unwrap().stderr;
    let log = String::from_utf8(log).unwrap();
    assert!(log.contains("120 records") && !log.contains(['\r', '\x1b', '%']), "{log:?}");
}
