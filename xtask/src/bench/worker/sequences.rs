//! Folding, mining and counting k-mers.

use ribolearn::{
    core::{Samples, Sequence, Transform},
    fold::{self, WINDOW},
    kmer::{Kmers, Values},
    subgraph::Miner,
};

use super::{Folder, Reply, Run, timed, uncached};
use crate::{
    bench::input::records::{FASTA, STRUCTURES, read},
    read_structures,
};

pub fn fold(Folder(folder): &Folder) -> anyhow::Result<Run> {
    let (mut known, mut sequences) = (Vec::new(), Vec::new());
    if folder.join(STRUCTURES).exists() {
        known = read_structures(&folder.join(STRUCTURES))?;
        sequences.extend(known.iter().map(|known| known.sequence().clone()));
    } else {
        sequences = read(&folder.join(FASTA))?;
    }
    let operations = sequences.iter().map(|sequence| operations(sequence.len())).sum();
    let folder = fold::Folder::default();
    Ok(Box::new(move || {
        let fold_each = || sequences.iter().map(|sequence| folder.fold(sequence)).collect();
        let (found, reply): (Vec<_>, _) = timed::<_, fold::Error>(fold_each)?;
        let scores = found.iter().zip(&known).map(|(found, known)| found.f1(known));
        let f1 = scores.reduce(|a, b| a + b).map(|sum| sum / known.len() as f64);
        Ok(Reply { answer: Vec::from_iter(f1), operations, ..reply })
    }))
}

/// Of one inside and one outside pass: three sums over each segment's splits, and two over the
/// interior loops, of up to 30 nucleotides, of the 6 segments in 16 whose ends can pair.
fn operations(length: usize) -> f64 {
    let (windows, n) = (length.saturating_sub(WINDOW).div_ceil(WINDOW / 2) + 1, length.min(WINDOW));
    let of_span = |span: usize| {
        let sizes = span.saturating_sub(5).min(31);
        let (splits, loops) = (span.saturating_sub(8), sizes * (sizes + 1) / 2);
        (n - span) as f64 * (3.0 * splits as f64 + 2.0 * 6.0 / 16.0 * loops as f64)
    };
    2.0 * windows as f64 * (0..n).map(of_span).sum::<f64>()
}

pub fn mine(max_size: usize, Folder(folder): &Folder) -> anyhow::Result<Run> {
    let structures = read_structures(&folder.join(STRUCTURES))?;
    Ok(Box::new(move || {
        let (found, reply) = timed(|| Miner { max_size, ..Miner::default() }.mine(&structures))?;
        Ok(Reply {
            answer: vec![found.len() as f64],
            records: Some(structures.len() as f64),
            ..reply
        })
    }))
}

pub fn kmers(Folder(folder): &Folder) -> anyhow::Result<Run> {
    let sequences: Samples<_> =
        read(&folder.join(FASTA))?.into_iter().map(|one| ("", one)).collect();
    let bases: usize = sequences.items().iter().map(Sequence::len).sum();
    let kmers = Kmers { values: Values::Counts, ..Kmers::default() };
    Ok(Box::new(move || {
        let (matrix, reply) = timed(|| kmers.transform(&sequences))?;
        let counts = matrix.values();
        let mut answer = vec![counts.nnz() as f64, 0.0, 0.0];
        for (&count, (row, column)) in counts {
            answer[1] += f64::from(count) * column as f64;
            answer[2] += row as f64;
        }
        let bytes = uncached(bases + counts.nnz() * (size_of::<usize>() + size_of::<f32>()));
        Ok(Reply { answer, bytes, ..reply })
    }))
}
