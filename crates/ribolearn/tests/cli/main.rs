//! Tests that run the real binary.

mod classifiers;
mod classify;
mod data;
mod explain;
mod files;
mod fold;
mod genes;
mod groups;
mod help;
mod learn;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod mine;
#[cfg(target_os = "linux")]
mod mishaps;
mod pages;
mod progress;
mod ranking;
mod ranking_inputs;
mod shards;
mod structures;
mod tables;

use std::{fs, path::PathBuf};

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use tempfile::TempDir;

const TRNA: &str = "GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA";

fn fixture(name: &str) -> String {
    format!("{}/../../fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// An empty folder to run commands in.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).expect("the folder is writable");
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect("the file exists")
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = cargo_bin_cmd!("ribolearn");
        command.current_dir(self.0.path()).args(args);
        command
    }

    /// The command, under what `setup` does to a shell.
    #[cfg(target_os = "linux")]
    fn in_shell(&self, setup: &str, args: &[&str]) -> Command {
        let mut command = Command::new("sh");
        let script = format!("{setup} && exec \"$0\" \"$@\"");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_ribolearn")]);
        command.current_dir(self.0.path()).args(args);
        command
    }

    /// The standard output of a run that must succeed.
    fn run(&self, args: &[&str]) -> String {
        self.pipe(args, "")
    }

    fn pipe(&self, args: &[&str], stdin: &str) -> String {
        let run = self.command(args).write_stdin(stdin).assert().success();
        String::from_utf8_lossy(&run.get_output().stdout).into_owned()
    }

    /// Holds a run to an exit status and a part of its message, and to printing no result.
    fn fails(&self, args: &[&str], status: i32, message: &str) {
        let run = self.command(args).assert().code(status).stdout("");
        let stderr = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(stderr.contains(message), "{args:?} said: {stderr}");
    }
}

/// One column of a table, without its header.
fn column(table: &str, index: usize) -> Vec<&str> {
    table.lines().skip(1).filter_map(|row| row.split('\t').nth(index)).collect()
}

/// Holds two tables of calls to the same classes and statuses, and nearly the same probabilities.
fn assert_same_calls(now: &str, then: &str) {
    for index in [1, 4] {
        assert_eq!(column(now, index), column(then, index));
    }
    assert_close_probabilities(now, then, 2);
}

fn assert_close_probabilities(now: &str, then: &str, column_index: usize) {
    let number = |text: &str| text.parse::<f64>().expect("a probability");
    for (now, then) in column(now, column_index).into_iter().zip(column(then, column_index)) {
        assert!(now == then || (number(now) - number(then)).abs() < 1e-3, "{now} was {then}");
    }
}

#[test]
fn bad_usage_has_exit_status_2() {
    let sandbox = Sandbox::new();
    let labelled = fixture("labelled.fa");
    sandbox.fails(&["classify", "--threads", "0"], 2, "--threads");
    sandbox.fails(&["fold", &labelled, "-o", "new/"], 2, "not a folder");
    sandbox.fails(&["fold", &labelled, "-o", "out.gz"], 2, "not compressed");
    sandbox.fails(&["classify", "--device", "tpu"], 2, "auto, cpu, gpu");
    sandbox.fails(&["mine", "--max-size", "99"], 2, "99");
    sandbox.fails(&["train", &labelled], 2, "-o");
    sandbox.fails(
        &["train", &labelled, "--recipe", "nrx", "-o", "m"],
        2,
        "default, nrc, nrc-paper",
    );
    sandbox.fails(&["evaluate", &labelled, "--folds", "1"], 2, "--folds");
    sandbox.fails(&["evaluate", &labelled, "--test", "-", "--labels", "-"], 2, "only one");
}
