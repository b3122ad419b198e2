//! Bases at two bits each, compared 32 at a time.

use super::text::Code;

/// Four bases a byte, the first in the low bits. An unknown base becomes an A.
pub fn pack(codes: &[Code]) -> Vec<u8> {
    let byte = |four: &[Code; 4]| {
        let bits = u32::from_le_bytes(four.map(Code::cast_unsigned)) & 0x0303_0303;
        (bits | bits >> 6 | bits >> 12 | bits >> 18) as u8
    };
    codes.as_chunks().0.iter().map(byte).collect()
}

pub fn unpack(packed: &[u8]) -> Vec<Code> {
    let four = |&byte: &u8| {
        let bits = u32::from(byte);
        ((bits | bits << 6 | bits << 12 | bits << 18) & 0x0303_0303)
            .to_le_bytes()
            .map(u8::cast_signed)
    };
    packed.iter().map(four).collect::<Vec<_>>().into_flattened()
}

/// Arbitrary bases in place of unknown ones, which as A would favour references rich in it.
#[inline(always)]
pub fn scrambled(mut codes: Vec<Code>) -> Vec<Code> {
    for (at, code) in (0u32..).zip(&mut codes) {
        let arbitrary = (at.wrapping_mul(at).wrapping_mul(0x9E37_79B9) >> 30) as Code;
        *code = if *code < 0 { arbitrary } else { *code };
    }
    codes
}

/// The 32 bases from a whole byte on.
#[inline(always)]
pub fn bytes(packed: &[u8], first: usize) -> u64 {
    packed[first..first + 8].try_into().map_or(0, u64::from_le_bytes)
}

/// The 32 bases from `position` on.
#[inline(always)]
pub fn word(packed: &[u8], position: usize) -> u64 {
    let wide = u128::from(packed[position / 4 + 8]) << 64 | u128::from(bytes(packed, position / 4));
    (wide >> (position % 4 * 2)) as u64
}

/// Transitions plus twice the transversions, from the exclusive or of two words.
#[inline(always)]
pub fn differences(changed: u64) -> u32 {
    (changed | (changed >> 1 & 0x5555_5555_5555_5555)).count_ones()
}
