use rand::{RngExt, seq::IndexedRandom};
use ribolearn_core::{Rng, seeded};
use ribolearn_seq::LabelTable;

use super::*;

fn mutate(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.random_range(1..5) {
        let start = rng.random_range(0..=bytes.len());
        let end = bytes.len().min(start + rng.random_range(0..8));
        let replacement = match rng.random_range(0..4) {
            0 => vec![],
            1 => vec![rng.random()],
            2 => vec![*b">@+#;/\"',\t \r\n(1".choose(rng).unwrap()],
            _ => bytes[start / 2..end].to_vec(),
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

#[test]
fn a_mutated_file_gives_records_or_an_error_that_names_it() {
    let mut originals = Vec::from([FASTA, FASTQ, STOCKHOLM].map(Vec::from));
    originals.extend(["A title\n#id,class\n1,a,\"x\"\n2,b,y\n", "a x\nb y\n"].map(Vec::from));
    originals.extend(COMPRESSIONS.map(|format| compress(FASTA, format)));
    let mut rng = seeded(1);
    let (mut accepted, mut refused) = (0, 0);
    for original in originals.iter().cycle().take(20_000) {
        let bytes = mutate(original, &mut rng);
        let table = input(&bytes).and_then(LabelTable::read);
        for error in [records(&bytes).err(), table.err()] {
            assert!(error.as_ref().is_none_or(|error| error.to_string().starts_with("in: ")));
            *(if error.is_some() { &mut refused } else { &mut accepted }) += 1;
        }
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} accepted, {refused} refused");
}
