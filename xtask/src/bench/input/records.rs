//! Sequences, some with their structures.

use std::{
    fmt,
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use rand::RngExt;
use ribolearn::{
    core::{Base, Rng, Sequence, Silent, seeded},
    fold,
    seq::Reader,
    structure::Structure,
};
use serde::Serialize;

use super::{Folder, grouped, stem};
use crate::{in_workspace, read_structures};

/// Two lines a record.
pub const FASTA: &str = "records.fa";
/// Three lines a record, if the structures are known.
pub const STRUCTURES: &str = "records.dbn";

#[derive(Clone, PartialEq, Serialize)]
pub enum Records {
    Random {
        count: usize,
        length: usize,
    },
    /// Random bases with planted helices.
    Hairpins {
        count: usize,
        length: usize,
    },
    /// Textbook RNAs with one base in twenty redrawn, and a random record in every hundred.
    Relatives {
        count: usize,
    },
    /// A file's records, repeated as need be.
    Cycled {
        path: PathBuf,
        count: usize,
    },
    /// The same, as we fold them.
    Folded {
        path: PathBuf,
        count: usize,
    },
    Sample {
        path: PathBuf,
        every: usize,
    },
    /// A file of structures.
    Known(PathBuf),
}

impl Records {
    pub fn write(&self, folder: &Folder) -> anyhow::Result<()> {
        let rng = &mut seeded(1);
        let plain = |sequences: &mut dyn Iterator<Item = Sequence>| write(folder, FASTA, sequences);
        let folded = |structures: &mut dyn Iterator<Item = Structure>| {
            let lines = |one: Structure| format!("{}\n{}", one.sequence(), one.dot_bracket());
            write(folder, STRUCTURES, structures.map(lines))
        };
        match *self {
            Self::Random { count, length } => plain(&mut (0..count).map(|_| random(length, rng))),
            Self::Hairpins { count, length } => {
                folded(&mut (0..count).map(|_| hairpins(length, rng)))
            }
            Self::Relatives { count } => {
                let founders = read(&in_workspace("fixtures/textbook.fa"))?;
                plain(&mut (1..=count).zip(founders.iter().cycle()).map(|(number, founder)| {
                    mutated(founder, if number % 100 == 0 { 1.0 } else { 0.05 }, rng)
                }))
            }
            Self::Cycled { ref path, count } => {
                plain(&mut read(path)?.into_iter().cycle().take(count))
            }
            Self::Folded { ref path, count } => {
                // The file is sorted by class, so a few records are taken from all over it.
                let all = read(path)?;
                let some = Vec::from_iter(all.iter().step_by((all.len() / count).max(1)).cloned());
                let structures = fold::Folder::default().fold_each(&some, &Silent);
                let structures = structures.into_iter().collect::<Result<Vec<_>, _>>()?;
                folded(&mut structures.iter().cycle().take(count).cloned())
            }
            Self::Sample { ref path, every } => plain(&mut read(path)?.into_iter().step_by(every)),
            Self::Known(ref path) => folded(&mut read_structures(path)?.into_iter()),
        }
    }
}

impl fmt::Display for Records {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random { count, length } | Self::Hairpins { count, length } => {
                write!(f, "{} × {} nt", grouped(*count), grouped(*length))
            }
            Self::Relatives { count } => write!(f, "{} relatives", grouped(*count)),
            Self::Cycled { path, count } | Self::Folded { path, count } => {
                write!(f, "{} of {}", grouped(*count), stem(path))
            }
            Self::Sample { path, .. } | Self::Known(path) => stem(path).fmt(f),
        }
    }
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Sequence>> {
    Ok(Reader::open(path)?
        .map(|record| record.map(|one| one.sequence))
        .collect::<Result<_, _>>()?)
}

fn write(
    folder: &Folder,
    name: &str,
    records: impl Iterator<Item = impl fmt::Display>,
) -> anyhow::Result<()> {
    let mut file = BufWriter::new(File::create(folder.0.join(name))?);
    for (number, record) in records.enumerate() {
        writeln!(file, ">record{number}\n{record}")?;
    }
    Ok(file.flush()?)
}

fn base(rng: &mut Rng) -> Base {
    Base::ALL[rng.random_range(0..4)]
}

fn random(length: usize, rng: &mut Rng) -> Sequence {
    (0..length).map(|_| base(rng)).collect()
}

fn mutated(founder: &Sequence, chance: f64, rng: &mut Rng) -> Sequence {
    let bases = founder.bases().flatten();
    bases.map(|own| if rng.random_bool(chance) { base(rng) } else { own }).collect()
}

fn hairpins(length: usize, rng: &mut Rng) -> Structure {
    let mut bases = Vec::from_iter((0..length).map(|_| base(rng)));
    let (mut pairs, mut end) = (Vec::new(), 0);
    loop {
        let [gap, stem, turn] = [0..10, 7..13, 4..9].map(|range| rng.random_range(range));
        let start = end + gap;
        end = start + 2 * stem + turn;
        if end > length {
            return Structure::from_pairs(bases.into_iter().collect(), pairs).expect("no overlaps");
        }
        for (i, j) in (start..start + stem).zip((0..end).rev()) {
            // A, C, G, U in reverse are their complements.
            bases[j] = Base::ALL[3 - bases[i] as usize];
            pairs.push((i, j));
        }
    }
}
