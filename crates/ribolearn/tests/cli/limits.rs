//! Inputs past the stated limits, under a memory cap.

use std::{fs, time::Duration};

use assert_cmd::assert::Assert;
use rand::RngExt;
use ribolearn::core::{Base, Sequence, seeded};

use crate::{Sandbox, TRNA, column, fixture};

const CHROMOSOME: usize = 60_000_000;
const RECIPE: &str = "classifier = 'naive_bayes'\nsubgraphs = { min_size = 2, max_size = 2 }";

/// The cap leaves room for the program and about three chromosomes.
fn capped(sandbox: &Sandbox, line: &str) -> Assert {
    let kibibytes = fs::metadata(env!("CARGO_BIN_EXE_ribolearn")).expect("built").len() / 1024;
    let cap = format!("ulimit -v {}", kibibytes + 260_000);
    let mut command = sandbox.in_shell(&cap, &Vec::from_iter(line.split(' ')));
    // glibc reserves 64 MB of addresses for each further thread.
    command.args(["--threads", "1"]).env("MALLOC_ARENA_MAX", "1");
    command.timeout(Duration::from_secs(120)).assert()
}

fn assert_refused(sandbox: &Sandbox, line: &str, status: i32, message: &str) {
    let run = capped(sandbox, line).code(status).stdout("");
    let stderr = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(stderr.contains(message), "`{line}` said: {stderr}");
}

fn random(length: usize) -> Sequence {
    let mut rng = seeded(1);
    (0..length).map(|_| Base::ALL[rng.random_range(0..4)]).collect()
}

#[test]
fn a_chromosome_wrapped_or_not_stops_no_command() {
    let labelled = fs::read_to_string(fixture("labelled.fa")).unwrap();
    for end in ["", "\n"] {
        let letters = format!("{}{end}", random(100)).repeat(CHROMOSOME / 100);
        let sandbox = Sandbox::new()
            .with("in.fa", format!(">chr hairpin\n{letters}\n>phe hairpin\n{TRNA}\n{labelled}"))
            .with("labels", "CHD8")
            .with("r", RECIPE);
        capped(&sandbox, "classify in.fa -o out").success();
        let table = String::from_utf8(sandbox.read("out")).unwrap();
        assert_eq!(column(&table, 4)[..2], ["too_long", "ok"]);
        assert_eq!(column(&table, 3)[0], CHROMOSOME.to_string());

        capped(&sandbox, "fold in.fa -o out").success();
        let folded = String::from_utf8(sandbox.read("out")).unwrap();
        let lengths = Vec::from_iter(folded.lines().skip(1).take(5).map(str::len));
        assert_eq!(lengths, [CHROMOSOME, CHROMOSOME, 12, 76, 76]);

        capped(&sandbox, "evaluate in.fa --recipe r --folds 2").success();
        assert_refused(&sandbox, "genes rank --labels labels --table in.fa", 1, "this is FASTA");
    }
}

#[test]
fn settings_past_a_limit_are_refused() {
    let train = "train in.fa --recipe r -o model";
    let genes = "genes evaluate --labels in.fa --transcripts in.fa --recipe r";
    for (line, recipe, status, message) in [
        (train, "records.max_length = 100_001", 2, "to 100000"),
        (train, "subgraphs.max_size = 9", 2, "1 to 8 vertices"),
        (train, "cnn.hidden = 65_536", 1, "the limit is 200000000"),
        (genes, "kmers.k = 13", 2, "from 1 to 12"),
    ] {
        let labelled = fs::read(fixture("labelled.fa")).unwrap();
        let sandbox = Sandbox::new().with("in.fa", labelled).with("r", recipe);
        assert_refused(&sandbox, line, status, message);
        assert!(!sandbox.path("model").exists());
    }
}

#[test]
fn an_endless_recipe_or_model_is_not_read_to_its_end() {
    let gigabyte = liblzma::encode_all(&[b'#'; 1 << 20][..], 0).unwrap().repeat(1024);
    let mut model = fs::read(fixture("format-1.model")).unwrap();
    let sandbox = Sandbox::new().with("bomb", gigabyte);
    assert_refused(&sandbox, "train in.fa --recipe bomb -o model", 2, "more than 65536 bytes");
    assert_refused(&sandbox, "model info bomb", 1, "not a ribolearn model");
    assert_refused(&sandbox, "model info /dev/zero", 1, "not a ribolearn model");
    for (length, message) in [(1_u64 << 30, "ends early"), ((1 << 30) + 1, "limit of 1 GiB")] {
        model[20..28].copy_from_slice(&length.to_le_bytes());
        assert_refused(&Sandbox::new().with("model", &model), "model info model", 1, message);
    }
}
