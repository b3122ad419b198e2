use super::*;

#[track_caller]
fn assert_fault(bytes: impl AsRef<[u8]>, line: usize, words: &str) {
    let message = fault(bytes);
    assert!(message.starts_with(&format!("in: line {line}: ")), "{message}");
    assert!(message.contains(words), "{message}");
}

#[test]
fn other_files_are_not_sequence_files() {
    for (bytes, what) in [
        (&b"<!DOCTYPE html>\n<html></html>\n"[..], "web page"),
        (b"\x7fELF\x02\x01\x01\0\0\0", "binary"),
        (b"PK\x03\x04\x14\0\0\0", "zip"),
        (b"LOCUS       X01 76 bp\n", "GenBank"),
        (b"@HD\tVN:1.6\n", "SAM"),
        (b"ACGUACGU\n", "`>name`"),
    ] {
        assert_fault(bytes, 1, "not a sequence file");
        assert_fault(bytes, 1, what);
    }
}

#[test]
fn endless_binary_data_is_refused_at_once() {
    assert!(Reader::new(Input::new("zeros", std::io::repeat(0)).unwrap()).is_err());
}

#[test]
fn protein_and_stray_characters_are_not_nucleotide_sequence() {
    assert_fault(">a\nACGU\n\n>p\nMKVLE\n", 5, "not nucleotide sequence: `L`");
    assert_fault("@p\nMKVLE\n+\nIIIII\n", 2, "protein");
    assert_fault("# STOCKHOLM 1.0\np MKVLE\n//\n", 2, "protein");
    assert_fault(">a\nACGU\nAC3U\n", 3, "not nucleotide sequence: `3`");
    assert_fault(">a\nAC–GU\n", 2, "`–`");
    assert_fault(">a\n40 40 38\n", 2, "numbers");
    assert_fault(">a\nACGU\nAC\0\0\0", 3, "binary");
    assert_fault(">a\nACGU>b\nACGU\n", 2, "must start its own line");
}

#[test]
fn a_structure_among_the_sequences_is_called_dot_bracket() {
    for structure in ["((...))", "..(...) ( -1.20)", "....... (  0.00)", "<<...>>"] {
        assert_fault(format!(">a\nGGAAACC\n{structure}\n"), 3, "dot-bracket");
    }
}

#[test]
fn a_broken_fastq_record_is_refused() {
    assert_fault("@a\nACGU\n", 2, "ends early");
    assert_fault("@a\nACGU\n+\n", 3, "ends early");
    assert_fault("@a\nACGU\n+\nII\n@b\nA\n+\nI\n", 4, "4 bases have 2 quality scores");
    assert_fault("@a\nACGU\n@b\nA\n+\nI\n", 3, "no `+` line");
    assert_fault("@a\nA\n+\nI\n>b\nA\n", 5, "must start with `@`");
}

#[test]
fn a_broken_alignment_is_refused() {
    assert_fault("# STOCKHOLM 1.0\na ACGU\n", 2, "ends early");
    assert_fault("# STOCKHOLM 1.0\n#=GF ID x\n", 2, "ends early");
    assert_fault("# STOCKHOLM 1.0\na A\n# STOCKHOLM 1.0\nb A\n//\n", 3, "no closing `//`");
    assert_fault("# STOCKHOLM 1.0\na AC\nGU\n//\n", 3, "a name and a sequence");
    assert_fault("# STOCKHOLM 1.0\na A\na C\nb G\n//\n", 5, "`a` is on 2");
}

#[test]
fn the_reader_ends_after_an_error_that_has_no_source() {
    let mut reader = Reader::new(input(">a\nA\n>b\nE\n>c\nA\n").unwrap()).unwrap();
    assert_eq!(reader.next().unwrap().unwrap().id, "a");
    assert!(std::error::Error::source(&reader.next().unwrap().unwrap_err()).is_none());
    assert!(reader.next().is_none());
}
