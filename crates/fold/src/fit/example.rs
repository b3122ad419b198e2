//! A reference structure, made into one that the model can express.

use ribolearn_structure::Structure;

use crate::{
    WINDOW,
    scores::{MIN_HAIRPIN, Site, Term, loops},
};

/// Most references are a family's consensus laid over one member, and lack that member's own
/// helices. Those with a smaller share of paired positions would teach that helices are unstable.
const MIN_PAIRED: f64 = 0.4;
/// A larger share of pairs that cannot form shows that the consensus does not fit the member.
const MAX_IMPOSSIBLE: f64 = 0.1;

pub(super) struct Example {
    pub(super) sites: Vec<Site>,
    pub(super) terms: Vec<Term>,
}

impl Example {
    /// The possible pairs that are written `()`, with each helix extended by the Watson–Crick pairs
    /// that a consensus leaves out. `None` if the reference is unfit to learn from.
    pub(super) fn new(structure: &Structure) -> Option<Self> {
        let sites = Site::all(structure.sequence());
        let (letters, notation) =
            (structure.sequence().as_str().as_bytes(), structure.dot_bracket().as_bytes());
        let (pairs, impossible): (Vec<_>, Vec<_>) = structure
            .pairs()
            .filter(|&(i, _)| notation[i] == b'(')
            .partition(|&(i, j)| j - i > MIN_HAIRPIN && sites[i].pairs_with(sites[j]));
        if sites.len() > WINDOW
            || (2 * pairs.len()) as f64 <= MIN_PAIRED * sites.len() as f64
            || impossible.len() as f64 > MAX_IMPOSSIBLE * (pairs.len() + impossible.len()) as f64
        {
            return None;
        }

        let mut partners = vec![None; sites.len()];
        for &(i, j) in &pairs {
            (partners[i], partners[j]) = (Some(j), Some(i));
        }
        for (&(i, j), direction) in pairs.iter().flat_map(|pair| [(pair, 1), (pair, -1)]) {
            let step = |&(i, j): &(usize, usize)| {
                i.checked_add_signed(direction).zip(j.checked_add_signed(-direction))
            };
            for (i, j) in std::iter::successors(step(&(i, j)), step) {
                let free =
                    |k: usize| partners.get(k) == Some(&None) && !b"[]{}<>".contains(&notation[k]);
                if !(j > i + MIN_HAIRPIN
                    && free(i)
                    && free(j)
                    && matches!(&[letters[i], letters[j]], b"AU" | b"UA" | b"CG" | b"GC"))
                {
                    break;
                }
                (partners[i], partners[j]) = (Some(j), Some(i));
            }
        }
        Some(Self { terms: loops::terms(&sites, &partners), sites })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(letters: &str, notation: &str) -> Option<Vec<usize>> {
        let structure = Structure::from_dot_bracket(letters.parse().unwrap(), notation).unwrap();
        Example::new(&structure).map(|example| example.terms.into_iter().map(Term::index).collect())
    }

    #[test]
    fn helices_grow_by_watson_crick_pairs_only() {
        let letters = "GAGGGGCGAAAGCCCCUU";
        let extended = terms(letters, ".((((((....)))))).").unwrap();
        assert_eq!(terms(letters, "..((((......)))).."), Some(extended.clone()));
        assert_ne!(terms(letters, "(((((((....)))))))"), Some(extended));
    }

    #[test]
    fn sparse_and_ill_fitting_references_are_left_out() {
        assert_eq!(terms("GGAAAAAAAAACC", "((.........))"), None);
        assert_eq!(terms("GGGAAAAAAAACCC", "(((((....)))))"), None);
    }
}
