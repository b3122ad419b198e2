//! A short run of the fuzzer, so that it keeps working and the parsers keep passing it.

use std::process::Command;

#[test]
fn mutants_are_accepted_and_refused_and_none_panics() {
    let out = tempfile::tempdir().unwrap();
    let mut fuzz = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let run = fuzz.args(["fuzz", "--runs", "300", "--out"]).arg(out.path()).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let summary = String::from_utf8(run.stdout).unwrap();
    let accepted = summary.lines().map(|line| line.split(' ').nth(3).unwrap().parse().unwrap());
    assert_eq!(accepted.filter(|count| (10..290).contains(count)).count(), 5, "{summary}");
}
