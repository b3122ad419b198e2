//! How closely two genes are related, by symbol and by protein.
//!
//! Each gene has a few weighted tags, and kinship is their dot product, so it is a valid kernel.

use std::collections::BTreeMap;

use super::family::Family;

/// The kinship of genes with the same stem, the same three first characters, or the same paralogs.
const STEM: f32 = 1.0;
const START: f32 = 1.0 / 3.0;
const PARALOGS: f32 = 2.5;

/// What the files tell of a gene's relatives.
#[derive(Clone, Debug, Default)]
pub(super) struct Kin {
    pub family: Option<Family>,
    /// Their rows, if it has a transcript to find them by.
    pub paralogs: Option<Vec<usize>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Tag {
    Stem(u32),
    Start(u32),
    Gene(usize),
}

impl Kin {
    /// Of the gene in this `row`.
    fn tags(&self, row: usize) -> impl Iterator<Item = (Tag, f32)> {
        let of_symbol =
            |[stem, start]: Family| [(Tag::Stem(stem), STEM), (Tag::Start(start), START)];
        let paralogs = self.paralogs.as_deref().unwrap_or_default();
        let genes = paralogs.iter().copied().chain((!paralogs.is_empty()).then_some(row));
        let of_protein =
            genes.map(|gene| (Tag::Gene(gene), PARALOGS / (paralogs.len() + 1) as f32));
        let squares = self.family.into_iter().flat_map(of_symbol).chain(of_protein);
        squares.map(|(tag, square)| (tag, square.sqrt()))
    }
}

/// The genes of a bag that have each tag, with its weight.
pub(super) struct Relatives(BTreeMap<Tag, Vec<(usize, f32)>>);

impl Relatives {
    /// From the row and the kin of each gene.
    pub fn new(genes: &[(usize, Kin)]) -> Self {
        let mut holders = BTreeMap::<_, Vec<_>>::new();
        for (at, (row, kin)) in genes.iter().enumerate() {
            kin.tags(*row)
                .for_each(|(tag, weight)| holders.entry(tag).or_default().push((at, weight)));
        }
        Self(holders)
    }

    /// Places in the bag, with terms that add up to the kinship of each.
    pub fn of(&self, row: usize, kin: &Kin) -> impl Iterator<Item = (usize, f32)> {
        kin.tags(row).flat_map(|(tag, own)| {
            self.0.get(&tag).into_iter().flatten().map(move |&(at, weight)| (at, own * weight))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{super::family::families, *};

    #[test]
    fn kinship_adds_up_the_stem_the_start_and_the_share_of_paralogs() {
        let names = ["SCN1A", "SCNN1B", "H2AX", "H3F3A", ""].map(|name| Some(name.to_owned()));
        let paralogs = [Some(vec![4]), None, Some(vec![]), Some(vec![0, 1, 2]), Some(vec![0])];
        let kin = families(&names).into_iter().zip(paralogs);
        let genes =
            Vec::from_iter(kin.map(|(family, paralogs)| Kin { family, paralogs }).enumerate());
        let distant = PARALOGS / 8_f32.sqrt();
        for (row, expected) in [
            (0, [STEM + START + PARALOGS, START, 0.0, distant, PARALOGS]),
            (2, [0.0, 0.0, STEM + START, STEM, 0.0]),
        ] {
            let mut errors = expected;
            Relatives::new(&genes).of(row, &genes[row].1).for_each(|(at, term)| errors[at] -= term);
            assert!(errors.iter().all(|error| error.abs() < 1e-6), "{row}: {errors:?}");
        }
    }
}
