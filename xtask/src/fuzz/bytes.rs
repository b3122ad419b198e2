//! Mutations of any bytes.

use std::ops::Range;

use rand::{RngExt, seq::IndexedRandom};
use ribolearn::core::Rng;

/// What the text formats give a meaning to, and numbers at the ends of their types.
const TOKENS: &str = "\n|\r|\t| |>|@|+|#|;|.|-|~|(|)|[|]|{|}|<|A|a|N|é|\u{feff}|\u{a0}|//\n|#=GS |\
                      #=GF |# STOCKHOLM 1.0\n|=|\"|0|1|-1|nan|inf|4294967296|18446744073709551615";

/// `input` with a few parts removed, repeated or replaced, some by parts of `donor`.
pub fn mutate(input: &[u8], donor: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut bytes, tokens) = (input.to_vec(), Vec::from_iter(TOKENS.split('|')));
    for _ in 0..rng.random_range(1..4) {
        let part = part(&bytes, rng);
        let replacement = match rng.random_range(0..6) {
            0 => Vec::new(),
            1 => vec![rng.random()],
            2 => bytes[part.clone()].repeat(2),
            3 => donor[self::part(donor, rng)].to_vec(),
            _ => tokens.choose(rng).expect("there are tokens").as_bytes().to_vec(),
        };
        bytes.splice(part, replacement);
    }
    bytes
}

/// No byte, one, or the rest of a line.
fn part(bytes: &[u8], rng: &mut Rng) -> Range<usize> {
    let start = rng.random_range(0..=bytes.len());
    let line = bytes[start..].split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    start..start + line.len().min([0, 1, 1, usize::MAX][rng.random_range(0..4)])
}
