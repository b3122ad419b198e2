use std::{
    fs,
    process::{Command, Stdio},
};

use crate::{Sandbox, TRNA, assert_close_probabilities, assert_same_calls, column, fixture};

#[test]
fn a_failed_run_leaves_the_old_output_and_nothing_else() {
    let late_fault = ">r\nACGU\n".repeat(5_000) + ">p\nMEELL\n";
    let sandbox = Sandbox::new().with("in.fa", late_fault).with("out.dbn", "old");
    sandbox.fails(&["fold", "in.fa", "-o", "out.dbn"], 1, "line 10002");
    assert_eq!(sandbox.read("out.dbn"), b"old");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn an_output_never_overwrites_an_input() {
    let sandbox = Sandbox::new().with("in.fa", ">r\nACGU\n");
    sandbox.fails(&["fold", "in.fa", "-o", "./in.fa"], 2, "overwrite an input");
    sandbox.fails(&["classify", "--model", "in.fa", "-o", "in.fa"], 2, "overwrite an input");
    assert_eq!(sandbox.read("in.fa"), b">r\nACGU\n");
}

#[cfg(unix)]
#[test]
fn an_output_link_is_followed() {
    let sandbox = Sandbox::new().with("in.fa", ">r\nACGU\n").with("target", "old");
    std::os::unix::fs::symlink("target", sandbox.path("link")).unwrap();
    for _ in ["to a file", "to nothing"] {
        sandbox.run(&["fold", "in.fa", "-o", "link"]);
        assert_eq!(sandbox.read("target"), b">r\nACGU\n....\n");
        assert!(sandbox.path("link").is_symlink());
        fs::remove_file(sandbox.path("target")).unwrap();
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new().with("in.fa", format!(">r\n{TRNA}\n"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_ribolearn"));
    let run = command
        .arg("classify")
        .arg(sandbox.path("in.fa"))
        .stdout(Stdio::from(writer))
        .output()
        .unwrap();
    assert!(run.status.success());
    assert_eq!(run.stderr, b"");
}

#[test]
fn damaged_and_newer_models_are_refused_by_name() {
    let model = fs::read(fixture("format-1.model")).unwrap();
    let changed = |index: usize| {
        let mut bytes = model.clone();
        bytes[index] ^= 8;
        bytes
    };
    for (bytes, message) in [
        (model[..model.len() / 2].to_vec(), "m: the model file is damaged: it ends early"),
        (changed(model.len() - 9), "m: the model file is damaged: its checksum"),
        (changed(16), "m: the model file has format version 9"),
        (b">r\nACGU\n".to_vec(), "m: this is not a ribolearn model file"),
    ] {
        Sandbox::new().with("m", bytes).fails(&["model", "info", "m"], 1, message);
    }
}

/// The model and its calls were written by the first release, and are never regenerated.
#[test]
fn a_format_1_model_gives_the_calls_that_it_always_gave() {
    let args = ["classify", "--model", &fixture("format-1.model"), &fixture("format-1.fa")];
    let then = fs::read_to_string(fixture("format-1.tsv")).unwrap();
    assert_same_calls(&Sandbox::new().run(&args), &then);
}

/// Likewise never regenerated.
#[test]
fn a_format_3_model_gives_the_calls_that_it_always_gave() {
    assert_stored_calls("format-3");
}

/// Likewise never regenerated. The runner-up of a record that the prefilter rejects comes from
/// approximate folding, so its probability pins that too.
#[test]
fn a_format_5_model_gives_the_calls_that_it_always_gave() {
    assert_stored_calls("format-5");
}

/// Classifies `format-3.fa` with the committee `{stem}.model.xz`, and compares with `{stem}.tsv`.
fn assert_stored_calls(stem: &str) {
    let compressed = fs::read(fixture(&format!("{stem}.model.xz"))).expect("the fixture exists");
    let sandbox =
        Sandbox::new().with("m", liblzma::decode_all(&compressed[..]).expect("the fixture is xz"));
    let actual = sandbox.run(&["classify", "--model", "m", &fixture("format-3.fa")]);
    let expected = fs::read_to_string(fixture(&format!("{stem}.tsv"))).expect("the fixture exists");
    assert_same_calls(&actual, &expected);
    for index in [5, 6, 8] {
        assert_eq!(column(&actual, index), column(&expected, index));
    }
    assert_close_probabilities(&actual, &expected, 7);
}
