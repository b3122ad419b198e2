//! Gene families, as far as shared stretches of protein tell them.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::genes::protein::UNKNOWN;

/// The amino acids of a peptide. Two unrelated proteins of 3,000 rarely share one.
const LENGTH: usize = 7;
/// A peptide with fewer different amino acids is a simple repeat.
const MIN_VARIETY: u32 = 5;
/// A peptide in more genes is a common motif. Leaving it out also keeps the work linear.
const MAX_HOLDERS: usize = 60;
/// The peptides that paralogs share at least.
const MIN_SHARED: usize = 4;
const MAX_PARALOGS: usize = 8;

const ACID_BITS: usize = 5;
/// A key has a peptide, and then its gene in this many bits.
const GENE_BITS: usize = 64 - LENGTH * ACID_BITS;

/// For each of the `proteins`, the others that share most peptides with it.
pub(super) fn find(proteins: &[Vec<u8>]) -> Vec<Vec<usize>> {
    let keys = proteins.par_iter().enumerate().flat_map_iter(|(gene, protein)| {
        let peptides = protein.array_windows().filter_map(number);
        peptides.map(move |peptide| (peptide << GENE_BITS) | gene as u64)
    });
    let mut keys: Vec<_> = keys.collect();
    keys.par_sort_unstable();
    keys.dedup();

    let gene = |key: &u64| (key % (1 << GENE_BITS)) as usize;
    let mut holders = vec![Vec::new(); proteins.len()];
    for same in keys.chunk_by(|a, b| a >> GENE_BITS == b >> GENE_BITS) {
        if (2..=MAX_HOLDERS).contains(&same.len()) {
            same.iter().for_each(|key| holders[gene(key)].push(same));
        }
    }
    let closest = |(own, holders): (usize, Vec<&[u64]>)| {
        let mut others = Vec::from_iter(holders.into_iter().flatten().map(gene));
        others.sort_unstable();
        let mut shared = Vec::from_iter(others.chunk_by(usize::eq));
        shared.retain(|same| same.len() >= MIN_SHARED && same[0] != own);
        shared.sort_by_key(|same| Reverse(same.len()));
        shared.iter().take(MAX_PARALOGS).map(|same| same[0]).collect()
    };
    holders.into_par_iter().enumerate().map(closest).collect()
}

fn number(peptide: &[u8; LENGTH]) -> Option<u64> {
    let digits = peptide.map(|acid| u64::from(acid - b'A'));
    let variety = digits.iter().fold(0_u32, |seen, digit| seen | (1 << digit)).count_ones();
    (variety >= MIN_VARIETY && !peptide.contains(&UNKNOWN))
        .then(|| digits.iter().fold(0, |number, digit| (number << ACID_BITS) | digit))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use ribolearn_core::{Rng, seeded};

    use super::*;

    fn acid(rng: &mut Rng) -> u8 {
        b"ACDEFGHIKLMNPQRSTVWY"[rng.random_range(0..20)]
    }

    #[test]
    fn planted_families_are_found_and_a_repeat_or_a_common_motif_makes_none() {
        let mut rng = seeded(1);
        let mut drawn = |length| Vec::from_iter((0..length).map(|_| acid(&mut rng)));
        let (founders, motif) = ([(); 30].map(|()| drawn(400)), drawn(30));
        let protein = |gene: usize| {
            let mutate = |&own: &u8| if rng.random_bool(0.15) { acid(&mut rng) } else { own };
            let own = Vec::from_iter(founders[gene / 3].iter().map(mutate));
            let repeat = if gene < 9 { &b"QQPQQAQQPPQAAQQQPXXDEFGHXIKL"[..] } else { &[] };
            [&own, repeat, &motif].concat()
        };
        let proteins = Vec::from_iter((0..90).map(protein).chain([Vec::new()]));
        for (gene, mut found) in find(&proteins).into_iter().enumerate() {
            found.sort_unstable();
            let siblings = (0..90).filter(|&other| other != gene && other / 3 == gene / 3);
            assert_eq!(found, Vec::from_iter(siblings));
        }
    }

    #[test]
    fn only_the_closest_paralogs_are_kept() {
        let mut rng = seeded(1);
        let whole = Vec::from_iter((0..400).map(|_| acid(&mut rng)));
        let proteins = Vec::from_iter((1..=20).map(|twentieths| whole[..20 * twentieths].to_vec()));
        assert_eq!(find(&proteins)[19], Vec::from_iter((11..19).rev()));
    }
}
