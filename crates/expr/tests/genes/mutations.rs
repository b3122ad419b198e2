use rand::RngExt;
use ribolearn_core::{Rng, seeded};

use super::*;

const ROUNDS: usize = 400;

fn damaged(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const MARKS: &[u8] = b"\t\n\",;. #-0e\xc3\xa9";
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(0..bytes.len());
        match rng.random_range(0..6) {
            0 => bytes.insert(at, MARKS[rng.random_range(0..MARKS.len())]),
            1 if bytes.len() > 1 => _ = bytes.remove(at),
            2 => bytes.truncate(at + 1),
            3 => bytes[at] = rng.random(),
            _ => bytes[at] ^= 1 << rng.random_range(0..8),
        }
    }
    bytes
}

#[test]
fn a_damaged_table_gives_finite_values_or_an_error_that_names_it() {
    let saved =
        "Title;;\n\"\";symbol;s1\nENSG01.2;1-Mar;6,08\nENSG02;\"ALB\";NA\nENSG03;PTEN;1.234,5\n";
    let (mut rng, download) = (seeded(1), zip(&brainspan::download(3, 2)));
    for bytes in [TABLE.as_bytes(), saved.as_bytes(), &gzip(TABLE), &download, PARQUET] {
        for _ in 0..ROUNDS {
            match table(damaged(bytes, &mut rng))
                .map(|table| assemble(LABELS, None, &[table], None))
            {
                Ok(Ok(outcome)) => assert!(outcome.values().iter().all(|value| value.is_finite())),
                Ok(Err(_)) => {}
                Err(message) => assert!(message.starts_with("table: "), "{message}"),
            }
        }
    }
}

#[test]
fn damaged_labels_give_a_cohort_or_an_error_that_names_a_file() {
    let (mut rng, tables) = (seeded(2), [table(TABLE).unwrap()]);
    for text in [LABELS, "My genes\nENSG01, ENSG03\n", "# id label\n\"ENSG01\" yes\nENSG02 no\n"] {
        for _ in 0..ROUNDS {
            let text = String::from_utf8_lossy(&damaged(text.as_bytes(), &mut rng)).into_owned();
            match assemble(&text, None, &tables, None) {
                Ok(outcome) => assert_eq!(outcome.cohort.labels.classes().len(), 2),
                Err(message) => assert!(
                    message.contains("labels") || message.contains("gene is left"),
                    "{message}"
                ),
            }
        }
    }
}

#[test]
fn a_parquet_page_with_a_negative_count_is_refused_before_memory_is_reserved() {
    // A data page's header, with 2 values in Thrift's zigzag code.
    let header = |bytes: &[u8]| bytes == b"\x5c\x15\x04\x15";
    let pages = Vec::from_iter(PARQUET.windows(4).zip(0..).filter(|(bytes, _)| header(bytes)));
    let mut bytes = PARQUET.to_vec();
    bytes[pages[1].1 + 2] = 1;
    assert_holds(&table(bytes).unwrap_err(), "the Parquet file is damaged");
}
