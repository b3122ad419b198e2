use crate::{Sandbox, fixture};

#[test]
fn a_record_is_its_header_its_sequence_as_rna_and_its_structure() {
    let folded =
        Sandbox::new().pipe(&["fold"], ">h a hairpin\nggggcgc\naagcccc\n>t\nttttttttt\n>empty\n");
    assert_eq!(
        folded,
        ">h a hairpin\nGGGGCGCAAGCCCC\n(((((....)))))\n>t\nUUUUUUUUU\n.........\n>empty\n\n\n"
    );
}

#[test]
fn a_record_past_the_limit_is_marked_and_the_rest_are_folded() {
    let fasta = format!(">chromosome\n{}\n>h\nGGGGCGCAAGCCCC\n", "GC".repeat(50_001));
    let folded = Sandbox::new().pipe(&["fold"], &fasta);
    let lines = Vec::from_iter(folded.lines());
    assert_eq!(lines[0], ">chromosome status=too_long");
    assert_eq!(lines[2], ".".repeat(100_002));
    assert_eq!(lines[5], "(((((....)))))");
}

#[test]
fn structures_do_not_depend_on_the_thread_count() {
    let fold =
        |threads| Sandbox::new().run(&["fold", &fixture("labelled.fa"), "--threads", threads]);
    assert_eq!(fold("1"), fold("3"));
}
