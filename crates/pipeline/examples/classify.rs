//! Classifies a tRNA, its reverse complement and a repeat with the built-in model.

use ribolearn_core::{Samples, Sequence};
use ribolearn_pipeline::{Model, NO_CLASS, Rejection};

const PHE: &str = "GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let phe: Sequence = PHE.parse()?;
    let sequences = Samples::from_iter([
        ("reversed", phe.reverse_complement()),
        ("phe", phe),
        ("repeat", "CAG".repeat(25).parse()?),
    ]);
    let calls = Model::builtin()?.classify(&sequences, Rejection::Allowed)?;
    for (id, call) in sequences.ids().iter().zip(calls) {
        println!("{id}\t{}", call.class.as_deref().unwrap_or(NO_CLASS));
    }
    Ok(())
}
