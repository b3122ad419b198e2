//! A nested structure, taken apart into its loops.

use super::{MAX_INTERIOR, Role, SMALL_LOOPS, Site, Term};

/// The terms of a nested structure whose pairs are all possible, each as often as it occurs.
///
/// An interior loop beyond the size limit counts as the largest of its proportions.
pub(crate) fn terms(sites: &[Site], partners: &[Option<usize>]) -> Vec<Term> {
    let inward = |(i, j): (usize, usize), role| Term::Face(sites[i].face(sites[j]), role);
    let outward = |(i, j): (usize, usize), role| Term::Face(sites[j].face(sites[i]), role);
    let mut terms = Vec::new();
    terms.extend(
        branches(partners, 0, partners.len()).into_iter().map(|pair| outward(pair, Role::Exterior)),
    );

    for (i, j) in partners.iter().enumerate().filter_map(|(i, j)| Some((i, j.filter(|&j| i < j)?)))
    {
        terms.push(Term::Span(j - i));
        let stacked_outside = i > 0 && partners[i - 1] == Some(j + 1);
        if !stacked_outside && partners[i + 1] != Some(j - 1) {
            terms.push(Term::LonePair);
        }
        match branches(partners, i + 1, j)[..] {
            [] => {
                terms.extend([inward((i, j), Role::hairpin(j - i - 1)), Term::Hairpin(j - i - 1)])
            }
            [(p, q)] if (p, q) == (i + 1, j - 1) => terms.push(inward((i, j), Role::Stack)),
            [(p, q)] => {
                let (five, three) = (p - i - 1, j - q - 1);
                let clamp = |side| side * MAX_INTERIOR / (five + three).max(MAX_INTERIOR);
                match SMALL_LOOPS.iter().find(|small| (small.1, small.2) == (five, three)) {
                    Some(&(role, ..)) => terms.push(inward((i, j), role)),
                    None => terms.extend([
                        inward((i, j), Role::Interior),
                        outward((p, q), Role::Interior),
                        Term::Interior(clamp(five), clamp(three)),
                    ]),
                }
            }
            ref inner => {
                terms.push(inward((i, j), Role::MultiClosing));
                terms.extend(inner.iter().map(|&pair| outward(pair, Role::MultiBranch)));
                let unpaired = j - i - 1 - inner.iter().map(|(p, q)| q - p + 1).sum::<usize>();
                terms.extend(std::iter::repeat_n(Term::MultiUnpaired, unpaired));
            }
        }
    }
    terms
}

/// The outermost pairs in `start..end`.
pub(crate) fn branches(
    partners: &[Option<usize>],
    mut start: usize,
    end: usize,
) -> Vec<(usize, usize)> {
    let mut branches = Vec::new();
    while start < end {
        branches.extend(partners[start].map(|partner| (start, partner)));
        start = partners[start].unwrap_or(start) + 1;
    }
    branches
}
