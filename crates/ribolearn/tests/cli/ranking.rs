use std::fmt::Write;

use serde_json::Value;

use crate::{Sandbox, column};

/// Genes 0 to 199 are coding, 200 to 229 lncRNA, and the rest only in the table of expression.
/// Every fourth is expressed early and is constrained, and the old list has half of the coding ones.
fn sandbox() -> Sandbox {
    let [mut brain, mut gnomad, mut scores] =
        ["gene,symbol,8pcw,12pcw,4 mos,13yrs", "symbol,LOEUF", "gene,oracle,half"]
            .map(|row| format!("{row}\n"));
    let (mut coding, mut lncrna) = (String::new(), String::new());
    for gene in 0..260 {
        let (id, is_sought) = (format!("ENSG9{gene:010}"), u32::from(gene % 4 == 0));
        let [a, b, c, d, loeuf] = [11, 13, 17, 19, 23].map(|prime| gene * gene * 7 % prime);
        let early = 12 * is_sought;
        _ = writeln!(brain, "{id},G{gene},{},{},{c},{d}", a + early, b + early);
        _ = writeln!(scores, "G{gene},{is_sought},{}", if gene < 100 { "1" } else { "NA" });
        _ = match gene {
            0..150 => writeln!(gnomad, "G{gene},{}", loeuf + 9 * (1 - is_sought)),
            _ => Ok(()),
        };
        _ = match gene {
            100..200 => writeln!(coding, ">{id}\nATG{}TAA", "GCC".repeat(100 + c as usize)),
            200..230 => writeln!(lncrna, ">{id}\n{}", "TAAC".repeat(50 + c as usize)),
            _ => Ok(()),
        };
    }
    let list = |step| String::from_iter((0..200).step_by(step).map(|gene| format!("G{gene}\n")));
    let files = [("brain.csv", brain), ("gnomad.csv", gnomad), ("scores.csv", scores)];
    let files = files.into_iter().chain([("coding.fa", coding), ("lncrna.fa", lncrna)]);
    let files = files.chain([("old.txt", list(8)), ("new.txt", list(4) + "NOSUCH\nG240\n")]);
    files.fold(Sandbox::new(), |sandbox, (name, text)| sandbox.with(name, text))
}

fn genes(command: &'static str, more: &'static str) -> Vec<&'static str> {
    let files = "--labels old.txt --table brain.csv gnomad.csv --transcripts coding.fa --transcripts lncrna.fa";
    ["genes", command].into_iter().chain(files.split(' ')).chain(more.split_whitespace()).collect()
}

fn numbers(table: &str, at: usize) -> Vec<f64> {
    column(table, at).iter().map(|cell| cell.parse().expect("a number")).collect()
}

#[test]
fn every_gene_is_ranked_with_its_kind_and_coverage() {
    let ranked = sandbox().run(&genes("rank", "--threads 1"));
    assert!(ranked.starts_with("rank\tgene\tsymbol\tscore\tlabel\tkind\t"));
    assert_eq!(numbers(&ranked, 0), Vec::from_iter((1..=260).map(f64::from)));
    assert!(numbers(&ranked, 3).is_sorted_by(|a, b| a >= b));
    let [own, best, worst] = [6, 7, 8].map(|at| numbers(&ranked, at));
    assert!(best.iter().zip(&worst).all(|(a, b)| a <= b) && best != worst);
    let lncrna = own.iter().zip(column(&ranked, 5)).filter(|(_, kind)| *kind == "lncRNA");
    assert!(lncrna.map(|(&rank, _)| rank).eq((1..=30).map(f64::from)));
    for (symbol, expected) in [
        ("G8", "positive coding 0.67 transcripts"),
        ("G101", "unlabelled coding 1.00 NA"),
        ("G199", "unlabelled coding 0.67 gnomad"),
        ("G250", "unlabelled unknown 0.33 gnomad; transcripts"),
    ] {
        let row = column(&ranked, 2).iter().position(|cell| *cell == symbol).expect("it is ranked");
        assert_eq!([4, 5, 9, 10].map(|at| column(&ranked, at)[row]).join(" "), expected);
    }
    assert_eq!(ranked, sandbox().run(&genes("rank", "--threads 3")));
    assert_ne!(ranked, sandbox().run(&genes("rank", "--seed 2")));
}

#[test]
fn later_additions_are_scored_by_the_ranking_beside_other_predictors() {
    let printed =
        sandbox().run(&genes("evaluate", "--later-labels new.txt --compare scores.csv --json"));
    let found: Value = serde_json::from_str(&printed).expect("the output is JSON");
    let at = |path| found.pointer(path).and_then(Value::as_f64).expect(path);
    assert_eq!(["/genes", "/positives", "/training/negatives"].map(at), [175.0, 25.0, 175.0]);
    assert_eq!(["/all_genes/genes", "/all_genes/positives"].map(at), [235.0, 26.0]);
    assert_eq!(["/comparisons/0/roc_auc", "/comparisons/1/roc_auc"].map(at), [1.0, 0.5]);
    assert_eq!(
        ["/baselines/0/rows", "/baselines/1/rows", "/comparisons/1/rows"].map(at),
        [88.0, 131.0, 87.0]
    );
    assert!(at("/baselines/1/roc_auc") > 0.7 && at("/length_matched/roc_auc") > 0.85, "{found}");

    // The same figure, from the pairs in the output of `genes rank`.
    let ranked = sandbox().run(&genes("rank", ""));
    let number = |symbol: &&str| symbol[1..].parse::<u32>().expect("a number");
    let scored = Vec::from_iter(
        column(&ranked, 2).iter().map(number).filter(|gene| *gene < 200 && gene % 8 != 0),
    );
    let below = |at: usize| scored[at..].iter().filter(|gene| *gene % 4 != 0).count();
    let won: usize = (0..scored.len()).filter(|&at| scored[at] % 4 == 0).map(below).sum();
    assert!((at("/metrics/roc_auc") - won as f64 / (25.0 * 150.0)).abs() < 1e-9);
}

#[test]
fn cross_validation_shows_the_baselines_or_says_that_it_has_none() {
    let printed = sandbox().run(&genes("evaluate", "--incomplete --folds 3"));
    for part in
        ["200 genes", "length alone (the longest", "(LOEUF in gnomad)", "of like length: 0."]
    {
        assert!(printed.contains(part), "{part}: {printed}");
    }
    let bare = sandbox().run(&["genes", "evaluate", "--labels", "old.txt", "--table", "brain.csv"]);
    assert!(bare.contains("No file gives gene lengths"), "{bare}");
}

#[test]
fn no_estimate_is_a_reason_for_an_lncrna() {
    let ranked = sandbox().run(&genes("rank", ""));
    let has_estimates = |kind| {
        let mut rows = column(&ranked, 5).into_iter().zip(column(&ranked, 11));
        rows.any(|row| row.0 == kind && row.1.contains("constraint (estimated)"))
    };
    assert_eq!(["coding", "lncRNA"].map(has_estimates), [true, false]);
}

#[test]
fn the_published_protocol_is_the_nested_one_for_the_default_recipe_and_says_so() {
    let sandbox = sandbox();
    let [nested, published] = ["--folds 3 --json", "--folds 3 --json --protocol published"]
        .map(|more| serde_json::from_str::<Value>(&sandbox.run(&genes("evaluate", more))));
    assert_eq!(nested.expect("JSON")["folds"], published.expect("JSON")["folds"]);
    let printed = sandbox.run(&genes("evaluate", "--folds 3 --protocol published --report p.html"));
    for text in [printed, String::from_utf8(sandbox.read("p.html")).expect("text")] {
        assert!(text.contains("the same as nested") && !text.contains("saw the test genes"));
    }
}

#[test]
fn the_page_lists_lncrna_apart_with_a_warning() {
    let sandbox = sandbox();
    sandbox.run(&genes("rank", "--report page.html"));
    let page = String::from_utf8(sandbox.read("page.html")).expect("text");
    let (coding, rest) = page.split_once("<section id=\"lncRNA\">").expect("a section");
    assert!(
        coding.contains("\"G199\"")
            && !coding.contains("\"G200\"")
            && !coding.contains("extrapolation")
    );
    assert!(rest.contains("\"G200\"") && rest.contains("extrapolation from coding genes"));
    assert!(coding.contains("8 pcw, 12 pcw, 4 mos, 13 yrs") && coding.contains('█'));
}

#[test]
fn faults_are_named_and_nothing_is_overwritten() {
    let sandbox = sandbox().with("mice.csv", "gene,score\nXIST9,1\n");
    sandbox.fails(&genes("evaluate", "--later-labels old.txt"), 1, "adds no gene");
    sandbox.fails(&genes("evaluate", "--compare mice.csv"), 1, "none of its genes");
    sandbox.fails(&genes("evaluate", "--later-labels new.txt -o new.txt"), 2, "overwrite an input");
    sandbox.fails(
        &genes("evaluate", "--later-labels new.txt --permutations 1"),
        2,
        "cannot be used",
    );
    sandbox.fails(&genes("rank", "--report lncrna.fa"), 2, "overwrite an input");
    sandbox.fails(&genes("rank", "--folds 30"), 1, "`positive` has 25");
    let labels =
        (0..260).map(|gene| format!("G{gene},{}\n", u8::from(gene < 200 && gene % 8 == 0)));
    let sandbox = sandbox.with("gnomad.csv", format!("gene,known\n{}", String::from_iter(labels)));
    sandbox.fails(&genes("rank", ""), 1, "known");
}
