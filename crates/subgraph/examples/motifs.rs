//! Mines the subgraphs that most of four structures hold, and looks for them in a fifth.

use std::error::Error;

use ribolearn_core::{Names, Samples, Transform};
use ribolearn_structure::Structure;
use ribolearn_subgraph::{Matcher, Miner};

fn hairpin(letters: &str) -> Result<Structure, Box<dyn Error>> {
    Ok(Structure::from_dot_bracket(letters.parse()?, "(((....)))")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let known = ["GGCGAAAGCC", "GGCGCAAGCC", "AGCGAAAGCU", "GGAGAAAUCC"].map(hairpin);
    let known = known.into_iter().collect::<Result<Vec<_>, _>>()?;
    let found = Miner { support: 0.75, ..Miner::default() }.mine(&known)?;

    let names: Names = found.iter().map(|frequent| frequent.pattern.to_string()).collect();
    let new = Samples::from_iter([("new", hairpin("GGCUUCGGCC")?)]);
    let held = Matcher::from_schema(&names)?.transform(&new)?;

    println!("pattern\tsupport\tin_new");
    for (column, frequent) in found.iter().enumerate() {
        println!("{}\t{}\t{}", frequent.pattern, frequent.support, held.values().get(0, column));
    }
    Ok(())
}
