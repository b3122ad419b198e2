//! `reproduce`, through the real binary.

#![allow(clippy::unwrap_used)]

use std::{
    collections::BTreeMap,
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use ribolearn::{
    core::{Context, Silent},
    pipeline::{
        Assessment, Dataset, Grouping, Recipe,
        genes::{Design, GeneAssessment, GeneData, GeneFiles, GeneProtocol, GeneRecipe},
    },
    seq::Input,
};
use serde_json::Value;
use tempfile::tempdir;
use walkdir::WalkDir;

const SOME: [&str; 4] = [
    "--quick",
    "--only=nrc-classifiers",
    "--only=deepasdpred-selection",
    "--only=deepasdpred-data",
];

fn reproduce(out: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(["reproduce", "--out"]).arg(out).args(args).stdout(Stdio::null());
    command
}

/// The manifest of a run that must succeed.
fn succeeds(out: &Path, args: &[&str]) -> Value {
    let run = reproduce(out, args).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    json(&out.join("manifest.json"))
}

/// The message of a run that must fail.
fn fails(command: &mut Command) -> String {
    let run = command.output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    String::from_utf8(run.stderr).unwrap()
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Every table and figure.
fn results(out: &Path) -> BTreeMap<String, String> {
    let files =
        ["tables", "figures"].into_iter().flat_map(|at| fs::read_dir(out.join(at))).flatten();
    files
        .map(Result::unwrap)
        .map(|file| {
            (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
        })
        .collect()
}

/// The file of each saved fit.
fn list_steps(out: &Path) -> Vec<PathBuf> {
    let paths = WalkDir::new(out.join("steps")).into_iter().map(|it| it.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect()
}

/// The row of a table that is of this method and metric.
fn row(out: &Path, table: &str, method: &str, metric: &str) -> Value {
    let rows = json(&out.join(format!("tables/{table}.json")))["rows"].take();
    let wanted = |row: &&Value| row["Method"] == method && row["Metric"] == metric;
    rows.as_array().unwrap().iter().find(wanted).unwrap().clone()
}

#[test]
fn the_quick_profile_runs_every_experiment_and_says_that_its_data_is_synthetic() {
    let out = tempdir().unwrap();
    let (manifest, results) = (succeeds(out.path(), &["--quick"]), results(out.path()));
    let configs = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/experiments")).unwrap();
    for config in configs.map(|file| file.unwrap().file_name().into_string().unwrap()) {
        let Some(name) = config.strip_suffix(".toml").filter(|name| *name != "study") else {
            continue;
        };
        assert!(results[&format!("{name}.csv")].lines().count() > 2, "{name}");
        for notes in ["md", "json"].map(|form| &results[&format!("{name}.{form}")]) {
            assert!(notes.contains("(synthetic)") && notes.contains("Reduced: "), "{notes}");
        }
    }
    let page = fs::read_to_string(out.path().join("report.html")).unwrap();
    assert!(page.contains("The data is synthetic"));
    assert_eq!(
        page.matches("<svg").count(),
        results.keys().filter(|name| name.ends_with(".svg")).count()
    );

    let experiments = manifest["experiments"].as_array().unwrap().iter();
    let if_unshared: u64 = experiments.map(|one| one["fits"].as_u64().unwrap()).sum();
    assert!(manifest["fits"].as_u64().unwrap() < if_unshared);

    let new_families = row(out.path(), "nrc-families", "kNN", "Accuracy");
    assert!(
        new_families[LEAK_FREE].as_f64().unwrap() + 0.1 < new_families[PUBLISHED].as_f64().unwrap()
    );
    let records = row(out.path(), "nrc-test-sets", "SVM, test set of 65", "Records");
    assert_eq!((&records[PUBLISHED], &records[LEAK_FREE]), (&65.into(), &52.into()));
}

const PUBLISHED: &str = "Ours, paper's protocol";
const LEAK_FREE: &str = "Ours, leak-free (95% interval)";

#[test]
fn a_killed_run_resumes_to_the_same_tables_and_another_seed_reuses_nothing() {
    let [whole, killed] = [(); 2].map(|()| tempdir().unwrap());
    let all = succeeds(whole.path(), &SOME)["fits"].clone();

    let mut run = reproduce(killed.path(), &SOME).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.find(|line| line.starts_with("[6/")).unwrap().contains(" left]"));
    run.kill().unwrap();
    run.wait().unwrap();
    fs::write(&list_steps(killed.path())[0], "{\"seconds\":").unwrap();

    let reused = succeeds(killed.path(), &SOME)["fits_reused"].as_u64();
    assert!(Some(4) <= reused && reused < all.as_u64(), "{reused:?}");
    assert_eq!(results(killed.path()), results(whole.path()));
    assert_eq!(succeeds(killed.path(), &SOME)["fits_reused"], all);
    assert_eq!(succeeds(killed.path(), &[&SOME[..], &["--seed", "2"]].concat())["fits_reused"], 0);

    fs::write(killed.path().join("tables/mine.csv"), "").unwrap();
    succeeds(killed.path(), &["--quick", "--only", "deepasdpred-data"]);
    let left = results(killed.path());
    assert!(left.contains_key("mine.csv") && !left.contains_key("nrc-classifiers.csv"));
}

const NRC: [&str; 2] = ["--quick", "--only=nrc-classifiers"];

/// Copies the files that [`NRC`] reads into `checkout`, with the text `old` replaced by `new`.
fn copy_experiments(checkout: &Path, old: &str, new: &str) {
    let directory = checkout.join("xtask/experiments");
    fs::create_dir_all(&directory).unwrap();
    for name in ["study.toml", "nrc-classifiers.toml"] {
        let text = fs::read_to_string(Path::new("experiments").join(name)).unwrap();
        fs::write(directory.join(name), text.replace(old, new)).unwrap();
    }
}

#[test]
fn another_executable_in_another_checkout_without_git_reuses_the_fits() {
    let [out, checkout] = [(); 2].map(|()| tempdir().unwrap());
    let all = succeeds(out.path(), &NRC)["fits"].as_u64().unwrap();

    copy_experiments(checkout.path(), "\"knn\"", "{ knn.k = 3 }");
    // Another process writes it, since a concurrent test's fork could keep it open for writing.
    let (original, copy) = (env!("CARGO_BIN_EXE_xtask"), checkout.path().join("rebuilt"));
    let script = r#"cp "$0" "$1" && echo >> "$1""#;
    assert!(
        Command::new("sh").args(["-c", script, original]).arg(&copy).status().unwrap().success()
    );
    let mut command = Command::new(copy);
    command.args(["reproduce", "--out"]).arg(out.path()).args(NRC);
    let run = command.current_dir(checkout.path()).env("PATH", "").output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

    let manifest = json(&out.path().join("manifest.json"));
    assert_eq!(manifest["commit"], Value::Null);
    // kNN's recipe differs in this checkout, which changes 2 folds in each of 3 columns.
    assert_eq!(manifest["fits_reused"], all - 6);
}

#[test]
fn a_fit_whose_probe_has_changed_is_made_again_unless_stale_fits_are_allowed() {
    let out = tempdir().unwrap();
    let all = succeeds(out.path(), &NRC)["fits"].as_u64().unwrap();
    // Rounding is tolerated, and a larger difference is not.
    for (path, change) in list_steps(out.path()).iter().zip([1e-5, 0.005]) {
        let mut step = json(path);
        let probability = &mut step["probe"]["probabilities"][0];
        *probability = (probability.as_f64().unwrap() + change).into();
        fs::write(path, step.to_string()).unwrap();
    }
    let message = fails(reproduce(out.path(), &NRC).arg("--gather"));
    assert!(message.contains("1 saved fits are stale"), "{message}");

    assert_eq!(succeeds(out.path(), &[&NRC[..], &["--allow-stale"]].concat())["fits_stale"], 1);
    let report = fs::read_to_string(out.path().join("report.md")).unwrap();
    assert!(report.contains("1 of the fits are stale"));

    let manifest = succeeds(out.path(), &NRC);
    assert_eq!([&manifest["fits_reused"], &manifest["fits_stale"]], [all - 1, 0]);
}

#[test]
fn networks_of_another_backend_are_reused_only_on_request_and_the_report_names_it() {
    let out = tempdir().unwrap();
    let args = [&NRC[..], &["--device=flex"]].concat();
    let all = succeeds(out.path(), &args)["fits"].as_u64().unwrap();
    for path in list_steps(out.path()) {
        let mut step = json(&path);
        if step["backend"] == "flex" {
            step["backend"] = "wgpu".into();
            fs::write(path.with_extension("").with_extension("wgpu.json"), step.to_string())
                .unwrap();
            fs::remove_file(path).unwrap();
        }
    }
    for option in ["--gather", "--any-backend"] {
        assert_eq!(succeeds(out.path(), &[&args[..], &[option]].concat())["fits_reused"], all);
        let report = fs::read_to_string(out.path().join("report.md")).unwrap();
        assert!(report.contains("The networks were fitted on wgpu\n"), "{report}");
    }
    // The CNN has 2 folds in each of 3 columns.
    let manifest = succeeds(out.path(), &args);
    assert_eq!(manifest["fits_reused"], all - 6);
    assert_eq!(manifest["backends"], serde_json::json!(["flex"]));
}

#[test]
fn an_estimate_samples_each_job_and_saves_the_fits_that_it_did_not_shorten() {
    let [out, checkout] = [(); 2].map(|()| tempdir().unwrap());
    copy_experiments(checkout.path(), "training.epochs = 1 }", "training.epochs = 3 }");
    let mut command = reproduce(out.path(), &NRC);
    command.arg("--estimate").current_dir(checkout.path()).stdout(Stdio::piped());
    let estimate = String::from_utf8(command.output().unwrap().stdout).unwrap();
    // 15 jobs have 2 fits each. The CNN's 3 jobs are sampled for one epoch.
    for expected in ["a sample of 15 fits", "the 18 fits left", "  nrc-classifiers"] {
        assert!(estimate.contains(expected), "{estimate}");
    }
    assert_eq!(list_steps(out.path()).len(), 12);
    assert!(!out.path().join("report.html").exists());
}

#[test]
fn shards_share_the_fits_evenly_and_gather_to_the_report_of_a_single_run() {
    let [whole, shared, apart] = [(); 3].map(|()| tempdir().unwrap());
    let all = succeeds(whole.path(), &SOME)["fits"].as_u64().unwrap();
    let shards = [("1/3", &shared), ("2/3", &shared), ("3/3", &apart)].map(|(shard, out)| {
        let mut command = reproduce(out.path(), &SOME);
        command.args(["--shard", shard]).env("RAYON_NUM_THREADS", "1").stderr(Stdio::piped());
        command.spawn().unwrap()
    });
    let made = shards.map(|shard| {
        let run = shard.wait_with_output().unwrap();
        assert!(run.status.success());
        run.stderr.lines().filter(|line| line.as_ref().unwrap().starts_with('[')).count() as u64
    });
    assert_eq!(made, [2, 1, 0].map(|extra| (all + extra) / 3));

    let message = fails(reproduce(shared.path(), &SOME).arg("--gather"));
    assert!(message.contains(&format!("{} of {all} fits are missing", made[2])), "{message}");
    assert!(!shared.path().join("report.html").exists());

    for last in [&["--gather", apart.path().to_str().unwrap()][..], &[]] {
        assert_eq!(succeeds(shared.path(), &[&SOME, last].concat())["fits_reused"], all);
        assert_eq!(results(shared.path()), results(whole.path()));
        for report in ["report.html", "report.md"] {
            let read = |out: &Path| fs::read_to_string(out.join(report)).unwrap();
            assert_eq!(read(shared.path()), read(whole.path()));
        }
    }
}

#[test]
fn the_tables_hold_what_evaluating_the_written_recipes_gives() {
    let out = tempdir().unwrap();
    let (at, context) = (|name: &str| out.path().join(name), Context::silent(1));
    succeeds(out.path(), &SOME);

    let recipe = Recipe::find(at("recipes/nrc-classifiers-random-forest.toml")).unwrap();
    let data =
        Dataset::read(Input::open(&at("data/synthetic_training.fa")).unwrap(), None, &Silent);
    let calls = Assessment::cross_validate(&recipe, &data.unwrap(), 2, &Grouping::None, context);
    let calls = calls.unwrap().confusion;
    let ours = row(out.path(), "nrc-classifiers", "Random forest", "Accuracy");
    assert_eq!(ours[LEAK_FREE], calls.metrics().accuracy);

    let recipe = GeneRecipe::find(at("recipes/deepasdpred-selection-boosting.toml")).unwrap();
    let files = GeneFiles {
        labels: at("data/synthetic_labels.csv"),
        negatives: None,
        tables: vec![at("data/synthetic_expression.tsv")],
        transcripts: vec![at("data/synthetic_transcripts.fa")],
    };
    let data = GeneData::read(&files, &recipe, &Silent).unwrap();
    let [published, nested] = [GeneProtocol::Published, GeneProtocol::Nested].map(|protocol| {
        let design = Design { protocol, folds: 2, ..Design::default() };
        GeneAssessment::new(&recipe, &data, design, context).unwrap()
    });
    let ours = row(out.path(), "deepasdpred-selection", "Boosting", "ROC AUC");
    assert_eq!(ours[PUBLISHED], published.metrics.roc_auc);
    assert_eq!(ours["Shuffled labels"], published.shuffled_roc_auc.unwrap().mean);
    assert_eq!(ours[LEAK_FREE], nested.metrics.roc_auc);
    assert_eq!(ours["Paper"], Value::Null);
}

#[test]
fn a_folders_files_are_found_and_described_and_missing_ones_named() {
    let [out, folder] = [(); 2].map(|()| tempdir().unwrap());
    let args = ["--data", folder.path().to_str().unwrap(), "--only", "deepasdpred-data"];
    let message = fails(&mut reproduce(out.path(), &args));
    assert!(message.contains(folder.path().join("brainspan.zip").to_str().unwrap()), "{message}");

    for (fixture, name) in [
        ("labels.csv", "labels_deepasdpred.csv"),
        ("expression.tsv", "brainspan_prenatal_frontal72_rpkm.tsv"),
        ("transcripts.fa", "gencode.v44.pc_transcripts.fa"),
    ] {
        let fixtures = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/genes"));
        fs::copy(fixtures.join(fixture), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("labels_deepasdpred.csv"), "GENERATED1,0\nGENERATED3,1\n")
        .unwrap();
    let data = &succeeds(out.path(), &args)["data"];
    // sha256sum of those labels
    assert_eq!(
        data["labels"]["sha256"],
        "f3d82e4d427772fe613ea5d09e8b8c5ea6336312451a0aae504ddbef8b254719"
    );
    assert_eq!(data["labels"]["about"], "a local file that differs from DeepASDPred's labels");
    assert!(results(out.path())["deepasdpred-data.md"].contains("(unverified local files)"));
}

#[test]
fn without_a_network_it_says_which_file_to_put_where() {
    let [out, cache] = [(); 2].map(|()| tempdir().unwrap());
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut command = reproduce(out.path(), &[]);
    command
        .env("RIBOLEARN_CACHE", cache.path())
        .env("RIBOLEARN_MIRROR", format!("http://{closed}"));
    let message = fails(&mut command);
    assert_eq!(message.matches("save https://").count(), 6, "{message}");
    assert!(message.contains(cache.path().join("nrc_train_6320.fa").to_str().unwrap()));
}

#[test]
fn an_unknown_experiment_is_answered_with_the_known_ones() {
    let message = fails(&mut reproduce(tempdir().unwrap().path(), &["--quick", "--only", "fig3"]));
    assert!(message.contains("`fig3`") && message.contains("nrc-sizes"), "{message}");
}
