use std::fs;

use ribolearn::structure::Reader;

use crate::{Sandbox, assert_same_calls, column, fixture};

const FOREST: &str = "subgraphs = { min_size = 4, max_size = 4 }\nclassifier.forest.trees = 20";

/// Records with the same letters in both classes, so that only their structures tell them apart.
fn twins() -> String {
    let labelled = fs::read_to_string(fixture("labelled.fa")).expect("the fixture exists");
    let sequences = labelled.lines().skip(1).step_by(2).take(12).enumerate();
    let records = sequences.map(|(at, letters)| {
        let (letters, stem) =
            (&letters[..40], ["(".repeat(16), ".".repeat(8), ")".repeat(16)].concat());
        format!(">p{at} paired\n{letters}\n{stem}\n>f{at} free\n{letters}\n{}\n", ".".repeat(40))
    });
    records.collect()
}

/// The header and the BPSEQ rows of each record.
fn bpseq(dot_bracket: &str) -> Vec<(String, String)> {
    let records = Reader::new(dot_bracket.as_bytes()).map(|record| {
        let record = record.expect("the text is dot-bracket");
        let rows = record.structure.sequence().as_str().chars().enumerate().map(|(at, letter)| {
            let partner = record.structure.partner(at).map_or(0, |partner| partner + 1);
            format!("{} {letter} {partner}\n", at + 1)
        });
        (record.header.clone(), rows.collect())
    });
    records.collect()
}

#[test]
fn folding_first_changes_no_call() {
    let (sandbox, labelled) = (Sandbox::new(), fixture("labelled.fa"));
    let folded = sandbox.run(&["fold", &labelled]);
    for model in [&[][..], &["--model", &fixture("format-1.model")]] {
        let piped = sandbox.pipe(&[&["classify"], model].concat(), &folded);
        assert_eq!(piped, sandbox.run(&[&["classify", &labelled], model].concat()));
    }
}

#[test]
fn the_built_in_model_reads_given_structures() {
    let calls = Sandbox::new().pipe(&["classify", "--no-reject"], &twins());
    assert!(column(&calls, 2).chunks(2).all(|twins| twins[0] != twins[1]), "{calls}");
}

#[test]
fn every_kind_of_recipe_learns_classes_that_differ_only_in_their_structures() {
    let sandbox = Sandbox::new().with("twins.dbn", twins()).with("forest.toml", FOREST);
    let sandbox = sandbox.with("committee.toml", "committee.parts = ['structure']");
    let sandbox =
        sandbox.with("cnn.toml", "variants.count = 2\nsubgraphs.max_size = 4\ncnn.hidden = 16");
    for recipe in ["forest.toml", "committee.toml", "cnn.toml"] {
        sandbox.run(&["train", "twins.dbn", "--recipe", recipe, "-o", "m"]);
        let calls = sandbox.run(&["classify", "twins.dbn", "--model", "m", "--no-reject"]);
        assert_eq!(column(&calls, 1), ["paired", "free"].repeat(12), "{recipe}");
    }
    for how in [["--folds", "3"], ["--test", "twins.dbn"]] {
        let args = ["evaluate", "twins.dbn", "--recipe", "forest.toml", how[0], how[1]];
        let report = sandbox.run(&[&args[..], &["--json"]].concat());
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        // Twins share a fold, so their letters alone would give exactly a half.
        assert!(report["metrics"]["accuracy"].as_f64().unwrap() > 0.7);
    }
    let run = sandbox.command(&["classify", "--model", "m", &fixture("textbook.fa")]).assert();
    let warning = String::from_utf8_lossy(&run.success().get_output().stderr).into_owned();
    assert!(warning.contains("trained on given structures"), "{warning}");
}

#[test]
fn bpseq_files_give_what_dot_bracket_gives() {
    let mut sandbox = Sandbox::new().with("twins.dbn", twins()).with("forest.toml", FOREST);
    let (mut files, mut labels, mut joined) = (Vec::new(), String::new(), String::new());
    for (header, rows) in bpseq(&twins()) {
        files.push(format!("{}.bpseq", header.split(' ').next().unwrap()));
        sandbox = sandbox.with(&files[files.len() - 1], &rows);
        labels += &format!("{header}\n");
        joined += &format!("#Name: {header}\n{rows}");
    }
    let sandbox = sandbox.with("labels", labels).with("joined", joined);
    let files = Vec::from_iter(files.iter().map(String::as_str));
    let model = |inputs: &[&str]| {
        sandbox.run(&[&["train", "--recipe", "forest.toml", "-o", "m"], inputs].concat());
        sandbox.read("m")
    };
    assert_eq!(model(&["joined"]), model(&["twins.dbn"]));
    assert_eq!(model(&[&files[..], &["--labels", "labels"]].concat()), model(&["twins.dbn"]));
    for command in [&["mine"][..], &["classify", "--model", "m", "--shard", "2/3"]] {
        let expected = sandbox.run(&[command, &["twins.dbn"]].concat());
        assert_eq!(sandbox.run(&[command, &files].concat()), expected);
    }
}

#[test]
fn faults_in_structures_name_the_file() {
    let sandbox = Sandbox::new().with("twins.dbn", twins()).with("a.bpseq", "1 G 3\n2 A 0\n3 C 0");
    sandbox.fails(&["classify", "a.bpseq"], 1, "a.bpseq: line 1: position 1 has the partner 3");
    sandbox.fails(&["fold", "twins.dbn"], 1, "twins.dbn: line 3: this is a dot-bracket");
    sandbox.fails(&["evaluate", "twins.dbn", &fixture("labelled.fa")], 1, "not of one kind");
}

/// The model and its calls are never regenerated.
#[test]
fn a_format_4_model_of_given_structures_gives_the_calls_that_it_always_gave() {
    let packed = fs::read(fixture("format-4.structures.model.xz")).unwrap();
    let sandbox = Sandbox::new().with("m", liblzma::decode_all(&packed[..]).unwrap());
    let now = sandbox.run(&["classify", "--model", "m", "--no-reject", &fixture("format-4.dbn")]);
    assert_same_calls(&now, &fs::read_to_string(fixture("format-4.structures.tsv")).unwrap());
}
