//! Structures for the copies of a record whose structure was given.
//!
//! If copies were folded and records were not, a model could tell them apart by the source of their
//! pairs. So copies inherit the record's.

use ribolearn_core::Sequence;
use ribolearn_structure::Structure;

/// For a copy with substitutions: the pairs whose bases are unchanged.
pub(crate) fn mutated(record: &Structure, copy: Sequence) -> Structure {
    let letters = record.sequence().bases().zip(copy.bases());
    let is_same = Vec::from_iter(letters.map(|(old, new)| old == new));
    with(copy, record.pairs().filter(|&(i, j)| is_same[i] && is_same[j]))
}

/// For a fragment: the pairs within it. For the record between flanks: all, with the flanks free.
/// For any other sequence: all, again and again until it ends.
pub(crate) fn copied(record: &Structure, copy: Sequence) -> Structure {
    let (old, new) = (record.sequence().as_str(), copy.as_str());
    let (cut, starts) = match (old.find(new), new.find(old)) {
        (Some(cut), _) => (cut, vec![0]),
        (_, Some(flank)) => (0, vec![flank]),
        _ => (0, (0..new.len()).step_by(old.len()).collect()),
    };
    let length = copy.len();
    let moved = starts.into_iter().flat_map(|start| {
        record
            .pairs()
            .filter(|&(i, _)| i >= cut)
            .map(move |(i, j)| (i - cut + start, j - cut + start))
    });
    with(copy, moved.filter(|&(_, j)| j < length))
}

/// For the reverse complement: the mirror image.
pub(crate) fn reversed(record: &Structure) -> Structure {
    let mirror = |position| record.len() - 1 - position;
    with(
        record.sequence().reverse_complement(),
        record.pairs().map(|(i, j)| (mirror(j), mirror(i))),
    )
}

/// For the first and last nucleotides joined into `ends`, half from each: the pairs among them.
pub(crate) fn joined(record: &Structure, ends: Sequence) -> Structure {
    let (half, gap) = (ends.len() / 2, record.len() - ends.len());
    let place =
        |at: usize| if at < half { Some(at) } else { at.checked_sub(gap).filter(|&at| at >= half) };
    with(ends, record.pairs().filter_map(|(i, j)| place(i).zip(place(j))))
}

/// Fewer pairs can take more kinds of bracket. With over 30, nothing is lost by having none.
fn with(sequence: Sequence, pairs: impl Iterator<Item = (usize, usize)>) -> Structure {
    Structure::from_pairs(sequence.clone(), pairs).unwrap_or_else(|_| Structure::unpaired(sequence))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_keep_the_pairs_that_they_have_room_for() {
        let record = Structure::from_dot_bracket("GGAAACCU".parse().unwrap(), "((...)).").unwrap();
        type Rule = fn(&Structure, Sequence) -> Structure;
        let cases: [(Rule, _, _); 7] = [
            (mutated, "GGAUACAU", ".(...).."),
            (copied, "GAAACCU", "(...).."),
            (copied, "UUGGAAACCUA", "..((...)).."),
            (copied, "ACGUACGUACGUAC", "((...))..(...)"),
            (joined, "GGCU", "(.)."),
            (joined, "GGAAACCU", "((...))."),
            (|record, _| reversed(record), "AGGUUUCC", ".((...))"),
        ];
        for (rule, copy, notation) in cases {
            let inherited = rule(&record, copy.parse().unwrap());
            assert_eq!((inherited.sequence().as_str(), inherited.dot_bracket()), (copy, notation));
        }
    }
}
