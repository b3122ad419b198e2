use super::*;

#[test]
fn every_member_of_a_compressed_file_is_read() {
    for format in COMPRESSIONS {
        let members = [&FASTA[..25], "", &FASTA[25..]].map(|part| compress(part, format));
        assert_eq!(tidied(members.concat()), FASTA, "{format:?}");
    }
}

#[test]
fn bgzip_is_complete_only_with_its_end_marker() {
    let marker = b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0\x1b\0\x03\0\0\0\0\0\0\0\0\0";
    let deflated = &compress(FASTA, Format::Gzip)[10..];
    let size = (deflated.len() as u16 + 17).to_le_bytes();
    let block = [&marker[..16], &size, deflated].concat();
    assert_eq!(tidied([&block[..], &block, marker].concat()), FASTA.repeat(2));
    assert!(fault(block).contains("ends early"));
}

#[test]
fn a_compressed_file_that_is_cut_anywhere_ends_early() {
    for format in COMPRESSIONS {
        for text in [FASTA, FASTQ, STOCKHOLM] {
            let bytes = compress(text, format);
            for length in 3..bytes.len() {
                let message = fault(&bytes[..length]);
                assert!(message.contains("ends early"), "{format:?} at {length}: {message}");
            }
        }
    }
}

#[test]
fn other_readers_of_an_input_are_told_that_it_ends_early() {
    let error = std::io::read_to_string(input(&compress(FASTA, Format::Gzip)[..30]).unwrap());
    assert_eq!(error.unwrap_err().to_string(), "the file ends early, inside its compressed data");
}

#[test]
fn a_wrong_checksum_is_damage() {
    let mut bytes = compress(FASTA, Format::Gzip);
    let checksum = bytes.len() - 8;
    bytes[checksum] ^= 1;
    assert!(fault(bytes).contains("the compressed data is damaged"));
}

#[test]
fn text_is_not_mistaken_for_compression() {
    for text in [">a\nA", "BZW1,mRNA\n"] {
        assert_eq!(std::io::read_to_string(input(text).unwrap()).unwrap(), text);
    }
}
