//! Folds yeast's tRNA-Phe and lists its surest pairs, counted from 1.

use ribolearn_core::Sequence;
use ribolearn_fold::Folder;

const PHE: &str = "GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sequence: Sequence = PHE.parse()?;
    let folder = Folder::default();
    println!("{sequence}\n{}", folder.fold(&sequence)?.dot_bracket());
    for pair in folder.ensemble(&sequence, 0.8)?.pairs {
        println!("{}\t{}\t{:.2}", pair.i + 1, pair.j + 1, pair.probability);
    }
    Ok(())
}
