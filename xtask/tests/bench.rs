//! `bench`, through the real binary, with a shell script in the place of Python and its peers.

#![cfg(unix)]
#![allow(clippy::unwrap_used)]

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use tempfile::TempDir;

/// A folder whose `python` takes 1,000 seconds to give `answer`, and logs each of its starts.
fn peer(answer: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let reply = format!(r#"{{"name": "Rival", "seconds": 1000, "answer": {answer}}}"#);
    let script = format!(
        "#!/bin/sh\necho >>\"$0.log\"\necho ready\nwhile read -r _; do echo '{reply}'; done\n"
    );
    // Another test's child could inherit a file that this process writes, and so keep it busy.
    let write = ["-c", r#"printf %s "$1" >python"#, "sh", &script];
    assert!(Command::new("sh").args(write).current_dir(&folder).status().unwrap().success());
    fs::set_permissions(folder.path().join("python"), PermissionsExt::from_mode(0o755)).unwrap();
    folder
}

/// The tables, or the error.
fn bench(folder: &TempDir, args: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(["bench", "--python", "./python", "--out", "."]).args(args.split(' '));
    let run = command.current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if run.status.success() { Ok(text(run.stdout)) } else { Err(text(run.stderr)) }
}

fn starts(folder: &TempDir) -> usize {
    fs::read(folder.path().join("python.log")).unwrap().len()
}

#[test]
fn a_row_has_both_sides_and_their_ratio() {
    let table = bench(&peer("[100, 524]"), "table --quick").unwrap();
    let row = table.lines().find(|line| line.starts_with("| read | 100 × 524 |")).expect(&table);
    let cells = Vec::from_iter(row.split(" | ").map(|cell| cell.replace(',', "")));
    let ratio = cells.iter().find_map(|cell| cell.strip_suffix('x')?.parse::<f64>().ok()).unwrap();
    assert!((ratio * cells[2].parse::<f64>().unwrap() - 1000.0).abs() < 15.0, "{row}");
    assert!(row.contains("| Rival | 1,000 |") && row.contains("equal shapes"), "{row}");
}

#[test]
fn a_wrong_missing_or_unreadable_answer_fails_and_is_not_saved() {
    for (answer, part) in [
        ("[100, 523]", "we disagree with Rival on the shapes: 524 and 523"),
        ("[]", "we disagree with Rival on the number of shapes"),
        ("[100, NaN]", "a side answered"),
    ] {
        let folder = peer(answer);
        for _ in 0..2 {
            let error = bench(&folder, "table --quick").unwrap_err();
            assert!(error.contains("read: 100 × 524") && error.contains(part), "{error}");
        }
    }
}

#[test]
fn finished_cases_are_not_measured_again_unless_asked() {
    let (folder, page) = (peer("[100, 524]"), "../docs/performance.md");
    let before = fs::read(page).unwrap();
    let first = bench(&folder, "table --quick").unwrap();
    assert_eq!((bench(&folder, "table --quick").unwrap(), starts(&folder)), (first, 2));
    bench(&folder, "table --quick --again").unwrap();
    assert_eq!(starts(&folder), 4);
    assert_eq!(fs::read(page).unwrap(), before);
}

#[test]
fn mining_needs_no_peer() {
    let table = bench(&tempfile::tempdir().unwrap(), "mine --quick --only 4–6").unwrap();
    assert!(table.contains("| sizes 4–6 | 6 × 160 nt |") && !table.contains("4–8"), "{table}");
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    for (args, part) in [
        ("--only nothing", "no case has `nothing` in its name"),
        ("--data .", ". lacks mining/nrc_sample.ipknot.dbn"),
        ("table --rows 5", "name the one stage that takes these inputs"),
    ] {
        let error = bench(&tempfile::tempdir().unwrap(), args).unwrap_err();
        assert!(error.contains(part), "{error}");
    }
}
