//! Expression by age, from tables whose columns name one.

use std::{cmp::Reverse, collections::BTreeMap};

use ndarray::Array2;
use ribolearn_core::DenseMatrix;

/// BrainSpan's units, youngest first.
const UNITS: [&str; 3] = ["pcw", "mos", "yrs"];

#[derive(Clone, Debug)]
pub(super) struct Development {
    pub ages: Vec<String>,
    /// Genes × ages, or NaN.
    values: Array2<f32>,
}

impl Development {
    /// A gene's values come from the table with the most ages among those that have it.
    pub fn new(tables: &[(String, DenseMatrix)]) -> Self {
        let mut dated = Vec::from_iter(tables.iter().map(|(_, table)| {
            let mut columns = BTreeMap::<_, Vec<_>>::new();
            for (column, name) in table.schema().iter().enumerate() {
                age(name).inspect(|&age| columns.entry(age).or_default().push(column));
            }
            (table.values(), columns)
        }));
        dated.retain(|(_, columns)| columns.len() > 2);
        dated.sort_by_key(|(_, columns)| Reverse(columns.len()));
        let mut ages = Vec::from_iter(dated.iter().flat_map(|(_, all)| all.keys().copied()));
        ages.sort_unstable();
        ages.dedup();

        let genes = tables.first().map_or(0, |(_, table)| table.values().nrows());
        let mut values = Array2::from_elem((genes, ages.len()), f32::NAN);
        for (gene, mut means) in values.rows_mut().into_iter().enumerate() {
            let found = dated.iter().find(|(all, _)| all.row(gene).iter().any(|x| !x.is_nan()));
            let Some((table, columns)) = found else { continue };
            for (mean, age) in means.iter_mut().zip(&ages) {
                let all = columns.get(age).into_iter().flatten().map(|&at| table[[gene, at]]);
                let known = all.filter(|value| !value.is_nan());
                *mean = known.clone().sum::<f32>() / known.count() as f32;
            }
        }
        let ages = ages.iter().map(|&(unit, number)| format!("{number} {}", UNITS[unit]));
        Self { ages: ages.collect(), values }
    }

    /// The gene's mean at each age.
    pub fn of(&self, gene: usize) -> Vec<f32> {
        if self.ages.is_empty() { Vec::new() } else { self.values.row(gene).to_vec() }
    }
}

/// The unit and the number in a name such as `H376.IIA.51_8pcw_Ocx` or `13 yrs`.
fn age(name: &str) -> Option<(usize, u16)> {
    let name = name.to_ascii_lowercase();
    UNITS.iter().enumerate().find_map(|(unit, word)| {
        let before = name[..name.find(word)?].trim_end_matches([' ', '_', '.', '-']);
        let number = before.rsplit(|c: char| !c.is_ascii_digit()).next()?;
        Some((unit, number.parse().ok()?))
    })
}
