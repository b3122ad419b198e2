//! What a transcript codes for.

use ribolearn_core::Base;

/// The standard code, with bases in the order ACGU.
const CODE: &[u8; 64] = b"KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF";
/// Stands for a codon with an ambiguous base.
pub(super) const UNKNOWN: u8 = b'X';

/// The amino acids of the longest frame from a start codon to a stop codon or the end.
pub(super) fn longest(letters: &str) -> Vec<u8> {
    let frames = [0, 1, 2].map(|skipped| {
        let (codons, _) = letters.as_bytes().get(skipped..).unwrap_or_default().as_chunks();
        Vec::from_iter(codons.iter().map(translate))
    });
    let runs = frames.iter().flat_map(|frame| frame.split(|&acid| acid == b'*'));
    let proteins = runs.filter_map(|run| Some(&run[run.iter().position(|&acid| acid == b'M')?..]));
    proteins.max_by_key(|protein| protein.len()).unwrap_or_default().to_vec()
}

fn translate(codon: &[u8; 3]) -> u8 {
    let digit = |letter: u8| Base::from_letter(letter).map(|base| base as usize);
    let number = codon.iter().try_fold(0, |number, &letter| Some(4 * number + digit(letter)?));
    number.map_or(UNKNOWN, |number| CODE[number])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_runs_from_a_start_to_a_stop_in_step_with_it() {
        assert_eq!(longest("CCAUGCUAACCUGAGGG"), b"MLT");
        assert_eq!(longest("AUGUAGGAUGNNNUGGUUUA"), b"MXWF");
        assert!(longest("CCCCCCCCCUAA").is_empty() && longest("A").is_empty());
    }

    #[test]
    fn the_code_is_that_of_the_textbook_table() {
        let textbook = b"FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG";
        for (at, &acid) in textbook.iter().enumerate() {
            assert_eq!(translate(&[at / 16, at / 4 % 4, at % 4].map(|at| b"UCAG"[at])), acid);
        }
    }
}
