//! The matrix, against a naive twin and known answers.

use std::collections::BTreeMap;

use rand::RngExt;
use ribolearn_core::{Rows, Samples, Sequence, SparseMatrix, Transform, seeded};
use ribolearn_kmer::{Error, Kmers, Transcripts, Values};

type Row = Vec<(String, f32)>;

fn naive(gene: &[Sequence], kmers: &Kmers) -> Row {
    let mut counts = BTreeMap::<String, f32>::new();
    for window in gene.iter().flat_map(|one| one.as_str().as_bytes().windows(kmers.k)) {
        if window.iter().all(|letter| b"ACGU".contains(letter)) {
            *counts.entry(String::from_utf8_lossy(window).into_owned()).or_default() += 1.0;
        }
    }
    let total = if kmers.values == Values::Counts { 1.0 } else { counts.values().sum() };
    counts.into_iter().map(|(kmer, count)| (kmer, count / total)).collect()
}

fn rows(matrix: &SparseMatrix) -> Vec<Row> {
    let named =
        |(column, &value): (usize, &f32)| (matrix.schema().name(column).into_owned(), value);
    matrix.values().outer_iterator().map(|row| row.iter().map(named).collect()).collect()
}

fn gene(transcripts: &[&str]) -> Vec<Sequence> {
    transcripts.iter().map(|letters| letters.parse().expect("nucleotides")).collect()
}

/// Genes of up to three transcripts of very different lengths, some repetitive or ambiguous.
fn random_genes() -> Samples<Vec<Sequence>> {
    let mut rng = seeded(1);
    let mut transcript = || {
        let letters = ["ACGU", "AU", "U", "ACGUACGUACGUACGUACGUNR"][rng.random_range(0..4)];
        let longest = 1 << rng.random_range(0..13);
        let length = rng.random_range(0..=longest);
        let letter = |_| letters.as_bytes()[rng.random_range(0..letters.len())];
        Sequence::new(&Vec::from_iter((0..length).map(letter))).expect("nucleotides")
    };
    (0..80).map(|row| (row.to_string(), (0..row % 4).map(|_| transcript()).collect())).collect()
}

#[test]
fn every_k_agrees_with_the_naive_twin() {
    let genes = random_genes();
    for k in 1..=Kmers::MAX_K {
        for values in [Values::Counts, Values::Frequencies] {
            let kmers = Kmers { k, values, transcripts: Transcripts::All };
            let matrix = kmers.transform(&genes).unwrap();
            assert_eq!(matrix.ids(), genes.ids());
            assert_eq!(matrix.values().shape(), (80, 4usize.pow(k as u32)));
            let expected = Vec::from_iter(genes.items().iter().map(|gene| naive(gene, &kmers)));
            assert!(rows(&matrix) == expected, "{kmers:?}");
        }
    }
}

#[test]
fn the_matrix_is_the_same_at_any_thread_count() {
    let genes = random_genes();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Kmers::default().transform(&genes).unwrap())
    };
    assert!(on(1) == on(3) && on(1) == on(32));
}

#[test]
fn a_row_is_the_same_among_a_million_bases_as_alone() {
    let genes = random_genes();
    let (kmers, many) = (Kmers::default(), Vec::from_iter((0..6_000).map(|row| row * 7 % 80)));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let matrix = pool.install(|| kmers.transform(&genes.select(&many)).unwrap());
    assert!(matrix.values().nnz() > 600_000);
    assert!(matrix == kmers.transform(&genes).unwrap().select(&many));
}

#[test]
fn short_and_ambiguous_sequences_are_empty_rows() {
    for letters in [&[][..], &["", "ACGUACG", "ACGUNACGUACG"]] {
        let sequences: Samples<Sequence> = gene(letters).into_iter().map(|one| ("", one)).collect();
        let matrix = Kmers::default().transform(&sequences).unwrap();
        assert_eq!(rows(&matrix), vec![Row::new(); letters.len()]);
    }
}

#[test]
fn only_first_depends_on_the_order_of_transcripts() {
    let genes =
        Samples::from_iter([("a", gene(&["A", "UU", "CC"])), ("b", gene(&["CC", "UU", "A"]))]);
    let letters = |transcripts| {
        let matrix = Kmers { k: 1, transcripts, ..Kmers::default() }.transform(&genes).unwrap();
        let joined = |row: Row| String::from_iter(row.into_iter().map(|(kmer, _)| kmer));
        Vec::from_iter(rows(&matrix).into_iter().map(joined))
    };
    assert_eq!(letters(Transcripts::Longest), ["C", "C"]);
    assert_eq!(letters(Transcripts::First), ["A", "C"]);
    assert_eq!(letters(Transcripts::All), ["ACU", "ACU"]);
}

#[test]
fn k_out_of_range_is_an_error() {
    let genes = Samples::from_iter([("a", gene(&["ACGU"]))]);
    for k in [0, 13, usize::MAX] {
        assert_eq!(Kmers { k, ..Kmers::default() }.transform(&genes), Err(Error::Length(k)));
    }
}

#[test]
fn settings_have_lower_case_names_defaults_and_no_unknown_keys() {
    let read = toml::from_str::<Kmers>;
    let expected = Kmers { k: 8, values: Values::Frequencies, transcripts: Transcripts::All };
    assert_eq!(read("transcripts = 'all'"), Ok(expected));
    assert!(read("size = 3").is_err());
}
