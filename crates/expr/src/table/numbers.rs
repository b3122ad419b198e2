//! Cells to numbers, with a tally of what each column held.

use super::notation::{Decimal, is_ambiguous, swap_marks, unusual_number};
use crate::{Cause, Place, cell::is_missing, error::Fault};

const STRAY: &str = "is not a number; write NA for a missing value";
const INFINITE: &str = "is infinite or too large; write NA for a missing value";
const AMBIGUOUS: &str = "is ambiguous: the mark could be decimal or separate thousands; save the numbers without \
     thousands separators and with decimal points, in a file separated by tabs";

/// What a table keeps of its numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stored {
    Values,
    Ranks,
}

/// What the cells of one column were.
#[derive(Default)]
pub(super) struct Tally {
    numbers: usize,
    words: usize,
    /// The words that are `true` or `false`.
    flags: usize,
    first_flaw: Option<Box<(Place, String, &'static str)>>,
    /// The numbers in the order of their rows, if they are to be ranked.
    exact: Option<Vec<f64>>,
}

impl Tally {
    pub(super) fn new(stored: Stored) -> Self {
        Self { exact: (stored == Stored::Ranks).then(Vec::new), ..Self::default() }
    }

    /// Counts `number`, and returns it as it is stored.
    #[inline(always)]
    pub(super) fn accept(&mut self, number: f64, place: Place) -> f32 {
        // Every format is rounded from double precision, so all give the same bits.
        let mut value = number as f32;
        if let Some(exact) = &mut self.exact
            && number.is_finite()
        {
            exact.push(number);
            value = 0.0;
        }
        if value.is_infinite() {
            self.overflow(place, number);
        }
        self.numbers += usize::from(!value.is_nan());
        value
    }

    #[cold]
    fn overflow(&mut self, place: Place, number: f64) {
        self.flaw(place, &format!("{number:e}"), INFINITE);
    }

    fn flaw(&mut self, place: Place, cell: &str, why: &'static str) {
        self.first_flaw.get_or_insert_with(|| Box::new((place, cell.to_owned(), why)));
    }

    /// Adds the tally of later rows.
    pub(super) fn extend(&mut self, later: Self) {
        self.numbers += later.numbers;
        self.words += later.words;
        self.flags += later.flags;
        self.first_flaw = self.first_flaw.take().or(later.first_flaw);
        self.exact.iter_mut().zip(later.exact).for_each(|(exact, later)| exact.extend(later));
    }

    /// Puts the rank of each number into the `cells` of the column, if ranks are stored.
    pub(super) fn rank<'a>(&self, cells: impl Iterator<Item = &'a mut f32>) {
        let Some(exact) = &self.exact else { return };
        let mut sorted = exact.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        for (cell, number) in cells.filter(|cell| cell.is_finite()).zip(exact) {
            // Whole numbers would look like ids.
            *cell = sorted.partition_point(|other| other < number) as f32 + 0.5;
        }
    }

    pub(super) fn is_text(&self) -> bool {
        self.words > self.numbers && !self.is_flags()
    }

    /// Among numbers, `true` is as stray as any word.
    fn is_flags(&self) -> bool {
        self.flags == self.words + self.numbers
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words + self.numbers == 0
    }

    /// The first cell that is neither a number nor missing.
    pub(super) fn fault(&self, column: &str) -> Option<Fault> {
        let (place, cell, why) = self.first_flaw.as_deref().filter(|_| !self.is_flags())?;
        Some(Cause::Number { cell: cell.as_str().into(), column: column.into(), why }.at(*place))
    }
}

/// The number in `cell`, or NaN if there is none.
///
/// polars' CSV reader is not used: it has a pool of its own, pads short rows without a word and
/// knows no line numbers.
#[inline]
pub(super) fn read(cell: &str, decimal: Decimal, tally: &mut Tally, place: Place) -> f32 {
    let swapped: String;
    let cell = if decimal == Decimal::Comma {
        swapped = cell.chars().map(swap_marks).collect();
        &swapped
    } else {
        cell
    };
    match cell.parse() {
        Ok(number) if decimal != Decimal::Unknown => tally.accept(number, place),
        _ => judge(cell, decimal, tally, place),
    }
}

/// The value of a cell that is not plainly a number.
#[cold]
fn judge(cell: &str, decimal: Decimal, tally: &mut Tally, place: Place) -> f32 {
    if is_missing(cell) {
        return f32::NAN;
    }
    let why = if is_ambiguous(cell, ',') || decimal == Decimal::Unknown && is_ambiguous(cell, '.') {
        tally.numbers += 1;
        AMBIGUOUS
    } else if let Some(number) = unusual_number(cell) {
        return tally.accept(number, place);
    } else {
        tally.words += 1;
        STRAY
    };
    match decimal {
        Decimal::Comma => tally.flaw(place, &String::from_iter(cell.chars().map(swap_marks)), why),
        _ => tally.flaw(place, cell, why),
    }
    let flag = ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(cell));
    tally.flags += usize::from(flag.is_some());
    flag.map_or(f32::NAN, |flag| flag as f32)
}
