//! Short decimals to numbers, in arithmetic that the compiler spreads over SIMD lanes.
//!
//! Fifteen digits and their power of ten are exact in double precision, so their quotient is rounded
//! correctly (Clinger 1990).

/// The most bytes in a cell.
const WIDTH: usize = 16;

/// The masks of the last 0 to 16 bytes of a word.
static LAST_BYTES: [u128; WIDTH + 1] = {
    let (mut masks, mut count) = ([0; WIDTH + 1], 1);
    while count <= WIDTH {
        masks[count] = u128::MAX << (8 * (WIDTH - count));
        count += 1;
    }
    masks
};

/// A cell after leading zeros, in two halves that begin at their lowest byte. Digits are 0 to 9.
#[derive(Clone, Copy)]
pub(super) struct Word([u64; 2]);

impl Word {
    /// No decimal.
    pub(super) const OTHER: Self = Self([u64::MAX; 2]);

    /// The cell of this `length` that ends `text`. One at the very start of a line is passed over.
    #[inline(always)]
    pub(super) fn new(text: &[u8], length: usize) -> Self {
        let (Some(&bytes), 1..=WIDTH) = (text.last_chunk(), length) else { return Self::OTHER };
        let word = u128::from_le_bytes(bytes) ^ u128::from_le_bytes([b'0'; WIDTH]);
        let word = word & LAST_BYTES[length];
        Self([word as u64, (word >> 64) as u64])
    }

    /// NaN unless the cell is digits, perhaps with one decimal `mark` before the last.
    #[inline(always)]
    pub(super) fn value(self, mark: u8) -> f64 {
        let (front, back) = (Half::new(self.0[0], mark), Half::new(self.0[1], mark));
        let (in_front, in_back) = (front.mark != 0, back.mark != 0);
        let is_plain =
            front.is_plain & back.is_plain & !(in_front & in_back) & (back.mark >> 56 == 0);

        // The digits before the mark move up over it.
        let before = if in_front | in_back { front.mark.wrapping_sub(1) } else { 0 };
        let (moved_front, moved_back) =
            (front.digits & before, back.digits & back.mark.saturating_sub(1));
        let first = front.digits ^ moved_front | moved_front << 8;
        let second = back.digits ^ moved_back | moved_back << 8 | moved_front >> 56;

        // Read as a digit, the mark has the place value of the divisor.
        let power = number(front.mark | back.mark) * if in_front { 1e8 } else { 1.0 };
        let value =
            (number(first) * 1e8 + number(second)) / if in_front | in_back { power } else { 1.0 };
        if is_plain { value } else { f64::NAN }
    }
}

struct Half {
    /// With 0 in place of the mark.
    digits: u64,
    /// With 1 in place of the mark, and otherwise 0.
    mark: u64,
    /// Whether there are only digits and at most one mark.
    is_plain: bool,
}

impl Half {
    #[inline(always)]
    fn new(bytes: u64, mark: u8) -> Self {
        let every = |byte| u64::from_le_bytes([byte; 8]);
        let others = (bytes.wrapping_add(every(0x80 - 10)) | bytes) >> 7 & every(1);
        let mask = (others << 8).wrapping_sub(others);
        let are_marks = (bytes ^ every(mark ^ b'0')) & mask == 0;
        let is_plain = are_marks & (others & others.wrapping_sub(1) == 0);
        Self { digits: bytes & !mask, mark: others, is_plain }
    }
}

/// The number that eight digits make.
#[inline(always)]
fn number(digits: u64) -> f64 {
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100).wrapping_add(pairs >> 16);
    f64::from(((fours & 0xffff) * 10_000 + (fours >> 32 & 0xffff)) as i32)
}
