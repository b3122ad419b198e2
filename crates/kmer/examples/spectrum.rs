//! Counts the 3-mers of three sequences, and groups those that are near copies.

use ribolearn_core::{Samples, Sequence, Transform};
use ribolearn_kmer::{Kmers, clusters};

const PHE: &str = "GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sequences: Samples<Sequence> = Samples::from_iter([
        ("phe", PHE.parse()?),
        ("mutant", PHE.replace("GGGAG", "GGUAG").parse()?),
        ("repeat", "CAG".repeat(20).parse()?),
    ]);
    let matrix = Kmers { k: 3, ..Kmers::default() }.transform(&sequences)?;
    let groups = clusters(sequences.items(), 0.9)?;

    println!("id\tgroup\tdistinct\tcommonest");
    for (row, shares) in matrix.values().outer_iterator().enumerate() {
        let commonest = shares.iter().max_by(|a, b| a.1.total_cmp(b.1));
        let kmer = commonest.map(|(column, _)| matrix.schema().name(column)).unwrap_or_default();
        println!("{}\t{}\t{}\t{kmer}", matrix.ids()[row], groups[row], shares.nnz());
    }
    Ok(())
}
