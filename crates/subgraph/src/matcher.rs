//! Which of a fixed list of patterns each structure holds.

use std::{fmt, ops::RangeInclusive};

use rayon::prelude::*;
use ribolearn_core::{BitMatrix, Bits, Names, Samples, Transform};
use ribolearn_structure::Structure;
use rustc_hash::FxHashMap;

use crate::{Error, Pattern, catalogue::ShapeId, relabel::labellings, scan::Scanner};

/// Turns structures into a bit for each pattern of its schema.
#[derive(Clone)]
pub struct Matcher {
    schema: Names,
    sizes: RangeInclusive<usize>,
    /// The column of each labelling of a shape, or one past the last column if it has none.
    columns: FxHashMap<ShapeId, Vec<u32>>,
}

impl Matcher {
    /// A matcher whose columns are these [`Pattern`] texts. Fails on a bad or repeated one.
    pub fn from_schema(schema: &Names) -> Result<Self, Error> {
        let none = schema.len() as u32;
        let mut columns = FxHashMap::<_, Vec<_>>::default();
        for (text, column) in schema.iter().zip(0..) {
            let Pattern { shape, bases } = text.parse()?;
            let table =
                columns.entry(shape).or_insert_with(|| vec![none; labellings(shape.size())]);
            if table[usize::from(bases)] != none {
                return Err(Error::Repeated(text.clone()));
            }
            shape.get().equivalents(bases).for_each(|bases| table[usize::from(bases)] = column);
        }
        let sizes = || columns.keys().map(|shape| shape.size());
        let sizes = sizes().min().unwrap_or(1)..=sizes().max().unwrap_or(1);
        Ok(Self { schema: schema.clone(), sizes, columns })
    }

    /// The text of each column's pattern. It is all that [`Self::from_schema`] needs.
    pub fn schema(&self) -> &Names {
        &self.schema
    }

    fn fill_row(&self, scanner: &mut Scanner, structure: &Structure, row: &mut [u64]) {
        // A byte a column and one for all other patterns: marking needs no read and no branch.
        let mut present = vec![0; row.len() * 64 + 1];
        scanner.scan(structure, |part, batch| {
            let Some(columns) = self.columns.get(&part.shape) else { return };
            let (columns, present) = (&columns[..], &mut present[..]);
            for &bases in batch {
                present[columns[usize::from(part.relabel.apply(bases))] as usize] = 1;
            }
        });
        present[self.schema.len()] = 0;
        for (word, flags) in row.iter_mut().zip(present.as_chunks().0) {
            *word = pack(flags);
        }
    }
}

/// One bit from each byte, which must be 0 or 1.
fn pack(flags: &[u8; 64]) -> u64 {
    // The product moves the low bit of each of eight bytes into the top byte.
    let gather =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(|index| gather(flags.as_chunks().0[index])))
}

impl Transform<Samples<Structure>> for Matcher {
    type Output = BitMatrix;
    type Error = Error;

    fn transform(&self, input: &Samples<Structure>) -> Result<BitMatrix, Error> {
        let mut bits = Bits::zeros(input.items().len(), self.schema.len());
        // Few and large shares, because each starts with a scanner that knows no topology.
        let share = input.items().len() / (2 * rayon::current_num_threads());
        let rows = Vec::from_iter(bits.rows_mut()).into_par_iter().zip(input.items());
        rows.with_min_len(share).for_each_init(
            || Scanner::new(self.sizes.clone()),
            |scanner, (row, structure)| self.fill_row(scanner, structure, row),
        );
        let matrix = BitMatrix::new(input.ids().clone(), self.schema.clone(), bits);
        Ok(matrix.expect("the bits were sized from these names"))
    }
}

impl fmt::Debug for Matcher {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Matcher").field("schema", &self.schema).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(schema: &[&str], letters: &str) -> Result<u64, Error> {
        let input = Samples::from_iter([("a", Structure::unpaired(letters.parse().unwrap()))]);
        let matcher = Matcher::from_schema(&schema.iter().copied().collect())?;
        Ok(matcher.transform(&input)?.values().row(0)[0])
    }

    #[test]
    fn columns_follow_the_schema_and_spare_bits_stay_clear() {
        assert_eq!(row(&["CGU", "AA", "A", "AC"], "UGCA"), Ok(0b1101));
        assert_eq!(row(&[], "UGCA"), Ok(0));
    }

    #[test]
    fn a_long_structure_is_scanned_to_its_end() {
        let letters = format!("G{}C", "A".repeat(5000));
        assert_eq!(row(&["AAG", "AAC", "AAU"], &letters), Ok(0b011));
    }

    #[test]
    fn a_repeated_pattern_is_refused() {
        assert_eq!(row(&["AC", "G", "AC"], "A"), Err(Error::Repeated("AC".into())));
    }
}
