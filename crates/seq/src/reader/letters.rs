//! The nucleotides on a line of sequence.

use std::{array, sync::LazyLock};

use ribolearn_core::Sequence;

use super::lines::is_space;
use crate::Cause;

const GAPS: [char; 4] = ['-', '.', '~', '_'];

/// Whether [`Sequence`] accepts each byte.
static IS_CODE: LazyLock<[bool; 256]> =
    LazyLock::new(|| array::from_fn(|byte| Sequence::new(&[byte as u8]).is_ok()));

/// Appends the nucleotide codes of `line`, without its spaces, gaps and position numbers.
pub(super) fn push_letters(line: &str, letters: &mut Vec<u8>) -> Result<(), Cause> {
    let is_code = &*IS_CODE;
    if line.bytes().all(|byte| is_code[usize::from(byte)]) {
        letters.extend_from_slice(line.as_bytes());
        return Ok(());
    }

    let words = || line.split(is_space).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse::<u64>().ok();
    // A ruler of positions ascends, and the scores of a `.qual` file do not.
    if words().all(|word| number(word).is_some()) && !words().map(number).is_sorted_by(|a, b| a < b)
    {
        return Err(Cause::Malformed("this is not nucleotide sequence, but numbers".into()));
    }
    for character in words().filter(|word| number(word).is_none()).flat_map(str::chars) {
        match u8::try_from(character) {
            Ok(byte) if is_code[usize::from(byte)] => letters.push(byte),
            _ if GAPS.contains(&character) => {}
            _ => return Err(diagnose(line, character)),
        }
    }
    Ok(())
}

/// The likeliest reason why `line` holds `character`.
fn diagnose(line: &str, character: char) -> Cause {
    let is_structure =
        line.starts_with(['(', '[', '{', '.']) || line.contains("((") || line.contains("<<");
    match character {
        '(' | ')' | '[' | '{' | '<' if is_structure => Cause::DotBracket,
        '>' => Cause::Malformed("a `>` header must start its own line".into()),
        _ if character.is_ascii_alphabetic() => Cause::Protein(character),
        _ => Cause::Character(character),
    }
}
