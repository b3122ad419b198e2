use ribolearn::core::{Sequence, seeded};
use serde_json::{Value, json};

use crate::{Sandbox, TRNA, column, fixture};

#[test]
fn the_built_in_model_knows_textbook_rnas() {
    let table = Sandbox::new().run(&["classify", &fixture("textbook.fa")]);
    let columns =
        "id class probability length status strand runner_up runner_up_probability nearest_family";
    assert_eq!(table.lines().next().unwrap().replace('\t', " "), columns);
    assert_eq!(column(&table, 1), ["tRNA", "5S_rRNA", "miRNA"]);
    assert_eq!(column(&table, 3), ["76", "120", "80"]);
    assert_eq!(column(&table, 5), ["+"; 3]);
    assert_eq!(column(&table, 8), ["RF00005", "RF00001", "RF00027"]);
}

#[test]
fn the_built_in_model_reads_the_minus_strand_and_rejects_what_is_no_ncrna() {
    let (trna, mut rng) = (TRNA.parse::<Sequence>().unwrap(), seeded(1));
    // Human U6 snRNA, and the start of the coding sequence of human beta globin.
    let u6 = "GUGCUCGCUUCGGCAGCACAUAUACUAAAAUUGGAACGAUACAGAGAAGAUUAGCAUGGCCCCUGCGCAAGGAUGACACGCAAAUUCGUGAAGCGUUCCAUAUUUU";
    let globin = "AUGGUGCAUCUGACUCCUGAGGAGAAGUCUGCCGUUACUGCCCUGUGGGGCAAGGUGAACGUGGAUGAAGUUGGUGGUGAGGCCCUGGGCAGG";
    let mut fasta = format!(">r\n{}\n>u6\n{u6}\n>hbb\n{globin}\n", trna.reverse_complement());
    fasta.extend((0..200).map(|_| format!(">s\n{}\n", trna.shuffled(&mut rng))));
    let table = Sandbox::new().pipe(&["classify"], &fasta);
    assert_eq!(column(&table, 1)[..3], ["tRNA", "none", "none"]);
    assert_eq!(column(&table, 5)[..3], ["-", "NA", "NA"]);
    assert_eq!(column(&table, 8)[..3], ["RF00005", "RF00026", "NA"]);
    assert!(column(&table, 1)[3..].iter().filter(|&&class| class != "none").count() <= 4);
}

#[test]
fn odd_records_get_a_row_each_and_leave_the_others_alone() {
    let sandbox = Sandbox::new();
    let (unknown, poly_a, scaffold) = ("N".repeat(90), "A".repeat(60), TRNA.repeat(3_000));
    let fasta = format!(">empty\n>n\n{unknown}\n>a\n{poly_a}\n>long\n{scaffold}\n>phe\n{TRNA}\n");
    let table = sandbox.pipe(&["classify"], &fasta);
    assert_eq!(column(&table, 1), ["none", "none", "none", "none", "tRNA"]);
    assert_eq!(column(&table, 2)[..4], ["NA"; 4]);
    assert_eq!(column(&table, 4), ["too_short", "ambiguous", "ok", "too_long", "ok"]);

    let alone = sandbox
        .pipe(&["classify", "-"], &format!(">phe\r\n{}", TRNA.to_lowercase().replace('u', "t")));
    assert_eq!(table.lines().last(), alone.lines().last());

    let forced = sandbox.pipe(&["classify", "--no-reject"], &fasta);
    let named = Vec::from_iter(column(&forced, 1).into_iter().map(|class| class != "none"));
    assert_eq!(named, [false, false, true, false, true]);
}

#[test]
fn rows_keep_their_order_across_batches_and_files() {
    let ids = Vec::from_iter((0..5_000).map(|number| format!("r{number}")));
    let fasta = |ids: &[String]| String::from_iter(ids.iter().map(|id| format!(">{id}\nACGU\n")));
    let sandbox =
        Sandbox::new().with("a.fa", fasta(&ids[..4_500])).with("b.fa", fasta(&ids[4_500..]));
    assert_eq!(column(&sandbox.run(&["classify", "a.fa", "b.fa"]), 0), ids);
}

#[test]
fn ids_stay_text() {
    let sandbox = Sandbox::new().with("in.fa", ">=1+1\nA\n>\"quoted\nA\n");
    assert_eq!(column(&sandbox.run(&["classify", "in.fa"]), 0), ["'=1+1", "\"\"\"quoted\""]);

    let lines = sandbox.run(&["classify", "in.fa", "--format", "jsonl"]);
    let first: Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
    assert_eq!(
        first,
        json!({"id": "=1+1", "class": "none", "probability": null, "length": 1, "status": "too_short",
            "strand": null, "runner_up": null, "runner_up_probability": null, "nearest_family": null})
    );
}

#[test]
fn a_file_of_something_else_is_named_with_its_cause() {
    let sandbox =
        Sandbox::new().with("protein.fa", ">p\nMEELLKKFQ\n").with("page.fa", "<!DOCTYPE html>\n");
    sandbox.fails(
        &["classify", "protein.fa"],
        1,
        "protein.fa: line 2: this is not nucleotide sequence",
    );
    sandbox.fails(&["classify", "page.fa"], 1, "not a sequence file");
    sandbox.fails(&["classify", "absent.fa"], 1, "absent.fa");
}
