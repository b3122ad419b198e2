use crate::{Sandbox, column, fixture};

#[test]
fn closed_and_all_patterns_of_a_small_set_are_as_counted_on_paper() {
    let sandbox = Sandbox::new().with("in.dbn", ">a\nGAAAC\n(...)\n>b\nGAC\n...\n");
    let args = ["mine", "in.dbn", "--min-size", "1", "--max-size", "2", "--support", "0.5"];
    let closed = sandbox.run(&args);
    assert_eq!(
        closed,
        "pattern\tvertices\tedges\tsupport\nAA\t2\t1\t1\nAC\t2\t1\t2\nAG\t2\t1\t2\nCG\t2\t1\t1\n"
    );
    let all = sandbox.run(&[&args[..], &["--all"]].concat());
    assert_eq!(column(&all, 0), ["A", "C", "G", "AA", "AC", "AG", "CG"]);
}

#[test]
fn the_output_of_fold_is_mined_alike_in_both_formats() {
    let sandbox = Sandbox::new();
    let folded = sandbox.run(&["fold", &fixture("textbook.fa")]);
    let (table, nel) =
        (sandbox.pipe(&["mine"], &folded), sandbox.pipe(&["mine", "--format", "nel"], &folded));
    let supports =
        nel.lines().filter(|line| line.starts_with("s ")).filter_map(|line| line.split(' ').nth(3));
    assert!(column(&table, 3).len() > 100);
    assert_eq!(Vec::from_iter(supports), column(&table, 3));
}

#[test]
fn sequences_without_structures_are_refused_with_file_and_line() {
    let sandbox = Sandbox::new().with("in.fa", ">a\nACGU\n>b\nACGU\n");
    sandbox.fails(
        &["mine", "in.fa"],
        1,
        "in.fa: line 2: the sequence has no dot-bracket structure",
    );
}

#[test]
fn an_empty_record_does_not_count_towards_the_support() {
    let mine = |text| Sandbox::new().pipe(&["mine", "--support", "1"], text);
    assert_eq!(column(&mine(">a\nGAAC\n....\n>cut\n"), 3), ["1"]);
}
