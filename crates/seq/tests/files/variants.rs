use std::io::{self, Read};

use super::*;

#[test]
fn every_format_gives_the_same_records_however_it_is_saved() {
    for clean in [FASTA, FASTQ, STOCKHOLM] {
        let utf16 = || format!("\u{feff}{clean}").encode_utf16().collect::<Vec<_>>().into_iter();
        assert_eq!(tidied(Vec::from_iter(utf16().flat_map(u16::to_le_bytes))), FASTA);
        assert_eq!(tidied(Vec::from_iter(utf16().flat_map(u16::to_be_bytes))), FASTA);
        for variant in [
            clean.to_owned(),
            clean.trim_end().to_owned(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\n\n \n"),
            clean.replace('\n', " \t\n  "),
            clean.replace("GCGG", "gc gg"),
            clean.replace("GCGG", "GC\u{a0}GG"),
            format!("\u{feff}{clean}\x1a"),
            format!("\n; old comment\n# Stockholm samples\n{clean}# the end\n"),
        ] {
            assert_eq!(tidied(&variant), FASTA, "{variant:?}");
        }
        assert_eq!(tidied(format!("\u{feff}{clean}").repeat(2)), FASTA.repeat(2));
    }
}

#[test]
fn fasta_may_be_wrapped_aligned_numbered_or_commented() {
    for variant in [
        "> a\ttRNA from yeast\ngcggat\n; note\nttagct\n>  b \n--UGC..CU~RYN\n----\n",
        ">a tRNA from yeast\nORIGIN\n    1 gcggatttag\n   11 ct\n//\n>b\n  5  10\ntgcct ryn 8\n",
    ] {
        assert_eq!(tidied(variant), FASTA);
    }
}

#[test]
fn fastq_may_be_wrapped_or_trimmed_to_nothing() {
    let text = "@a\nACGT\nAC\n+\n@III\n@I\n@empty\n\n+\n\n@ c\nG\n+\n#\n";
    assert_eq!(tidied(text), ">a\nACGUAC\n>empty\n\n>c\nG\n");
}

#[test]
fn odd_records_keep_their_place() {
    let long = "ACGU".repeat(50_000);
    let text = format!(">a\n>a\nNNN\n>\nA\n>long\n{long}\n>last");
    assert_eq!(tidied(text), format!(">a\n\n>a\nNNN\n>unnamed\nA\n>long\n{long}\n>last\n\n"));
}

#[test]
fn a_latin_1_letter_in_a_header_is_replaced() {
    assert_eq!(tidied(b">a caf\xe9\nAC\n"), ">a caf\u{fffd}\nAC\n");
}

#[test]
fn a_file_without_content_has_no_records() {
    for text in ["", "\n", " \r\n", "\u{feff}", "# nothing\n", "# STOCKHOLM 1.0\n//\n"] {
        assert_eq!(tidied(text), "");
    }
}

#[test]
fn a_record_knows_its_label_and_line() {
    for (text, lines) in [(FASTA, [2, 4]), (FASTQ, [2, 6]), (STOCKHOLM, [7, 8])] {
        let records = records(format!("\n{text}").replace('\n', "\r\n")).unwrap();
        assert_eq!([records[0].line, records[1].line], lines);
        assert_eq!([records[0].label(), records[1].label()], [Some("tRNA"), None]);
    }
}

/// Repeats `text` for ever, a byte a read, as a slow pipe would.
fn trickle(text: &str) -> Input {
    struct Trickle<I>(I);
    impl<I: Iterator<Item = u8>> Read for Trickle<I> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.next().as_slice().read(buffer)
        }
    }
    Input::new("pipe", Trickle(Vec::from(text).into_iter().cycle())).unwrap()
}

#[test]
fn records_stream_from_an_endless_pipe() {
    for text in [FASTA, FASTQ, STOCKHOLM] {
        let reader = Reader::new(trickle(&text.replace('\n', "\r\n"))).unwrap();
        let streamed = std::thread::spawn(|| reader.take(100).collect::<Result<Vec<_>, _>>());
        assert_eq!(streamed.join().unwrap().unwrap(), records(text.repeat(50)).unwrap());
    }
}

#[test]
fn a_file_is_opened_by_path_and_named_in_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("reads.txt");
    for unreadable in [&path, folder.path()] {
        let message = Input::open(unreadable).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{}: ", unreadable.display())), "{message}");
    }
    std::fs::write(&path, compress(FASTQ, Format::Gzip)).unwrap();
    assert_eq!(Reader::open(&path).unwrap().flatten().count(), 2);
}
