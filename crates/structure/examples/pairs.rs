//! Reads dot-bracket records and lists their base pairs, counted from 1.

use ribolearn_structure::{ReadError, Reader};

const RECORDS: &str = "\
>hairpin
GGGGCGCAAGCCCC
(((((....)))))
>pseudoknot
GGAACCAACCAAGG
((..[[..))..]]
";

fn main() -> Result<(), ReadError> {
    for record in Reader::new(RECORDS.as_bytes()) {
        let record = record?;
        let pairs = record.structure.pairs().map(|(i, j)| format!("{}-{}", i + 1, j + 1));
        println!("{}\t{}", record.header, Vec::from_iter(pairs).join(" "));
    }
    Ok(())
}
