use serde_json::Value;

use crate::{Sandbox, fixture};

const HOSTILE: &str = "<img/src=x>";

fn page(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.read("page.html")).expect("the page is UTF-8")
}

/// A metric of the JSON, as the page rounds it.
fn rounded(printed: &str, metric: &str) -> String {
    let report: Value = serde_json::from_str(printed).expect("the output is JSON");
    format!("{:.3}", report["metrics"][metric].as_f64().expect("a number"))
}

fn genes(args: &[&str]) -> Vec<String> {
    let files = [
        ("--labels", "labels.csv"),
        ("--table", "expression.tsv"),
        ("--transcripts", "transcripts.fa"),
    ];
    let files =
        files.into_iter().flat_map(|(flag, name)| [flag.into(), fixture(&format!("genes/{name}"))]);
    ["genes", "evaluate"].iter().chain(args).map(|arg| arg.to_string()).chain(files).collect()
}

fn borrowed(args: &[String]) -> Vec<&str> {
    args.iter().map(String::as_str).collect()
}

#[test]
fn the_page_of_sequences_has_the_printed_figures_and_keeps_class_names_as_text() {
    let records = std::fs::read_to_string(fixture("labelled.fa")).expect("the fixture exists");
    let sandbox = Sandbox::new()
        .with("my.fa", records.replace("hairpin", HOSTILE))
        .with("recipe.toml", "classifier = 'naive_bayes'\n[subgraphs]\nmin_size = 2\nmax_size = 2");
    let args = ["evaluate", "my.fa", "--recipe", "recipe.toml", "--groups", "none", "--json"];
    let printed = sandbox.run(&[&args[..], &["--report", "page.html"]].concat());
    assert_eq!(printed, sandbox.run(&args));

    let page = page(&sandbox);
    for metric in ["accuracy", "roc_auc", "pr_auc", "calibration_error"] {
        assert!(page.contains(&rounded(&printed, metric)), "{metric}");
    }
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(page.contains("&lt;img") && !page.contains("<img"));
}

#[test]
fn records_of_one_class_get_a_page_without_curves() {
    let sandbox = Sandbox::new().with("one.fa", format!(">a hairpin\n{}\n", crate::TRNA));
    let model = fixture("format-1.model");
    let printed =
        sandbox.run(&["evaluate", "one.fa", "--model", &model, "--json", "--report", "page.html"]);
    assert!(printed.contains("\"roc_auc\": null"), "{printed}");
    assert_eq!(page(&sandbox).matches("<svg").count(), 1);
}

#[test]
fn the_page_of_genes_shows_the_control_beside_the_published_protocol() {
    let sandbox = Sandbox::new().with("recipe.toml", "[kmers]\nk = 5\n[selection]\nstep = 0.02");
    let args = ["--recipe", "recipe.toml", "--folds", "3", "--json", "--report", "page.html"];
    let printed = sandbox.run(&borrowed(&genes(&args)));
    let nested = page(&sandbox);
    assert!(nested.contains(&rounded(&printed, "roc_auc")));
    assert_eq!(nested.matches("<svg").count(), 4);
    assert!(nested.contains("Ranked on training genes") && !nested.contains("Ranked on all genes"));

    sandbox.run(&borrowed(&genes(&[&args[..], &["--protocol", "published"]].concat())));
    for part in ["do not hold for new genes", "Shuffled labels", "Ranked on all genes"] {
        assert!(page(&sandbox).contains(part), "{part}");
    }
}

#[test]
fn a_page_replaces_no_other_file_and_survives_a_failed_run() {
    let sandbox = Sandbox::new().with("page.html", "kept");
    for other in ["-o", "--dropped"] {
        let args = genes(&["--report", "page.html", other, "page.html"]);
        sandbox.fails(&borrowed(&args), 2, "a file of its own");
    }
    sandbox.fails(&["evaluate", "page.html", "--report", "page.html"], 2, "overwrite an input");
    sandbox.fails(&borrowed(&genes(&["--report", "page.html", "--folds", "99"])), 1, "99 folds");
    assert_eq!(page(&sandbox), "kept");
}

#[test]
fn a_ranking_keeps_the_names_of_genes_as_text() {
    let table = std::fs::read_to_string(fixture("genes/expression.tsv")).unwrap();
    let sandbox = Sandbox::new().with("table", table.replace("GENERATED", &format!("={HOSTILE}")));
    let labels = fixture("genes/labels.csv");
    let files = ["--labels", &labels, "--table", "table", "--report", "page.html"];
    let ranks = sandbox.run(&[&["genes", "rank"], &files[..]].concat());
    assert!(ranks.contains(&format!("\t'={HOSTILE}1\t")) && !ranks.contains("\t="), "{ranks}");
    assert!(page(&sandbox).contains("src=x") && !page(&sandbox).contains("<img"));
}
