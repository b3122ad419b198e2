//! Columns that give the labels away.

use ndarray::ArrayView2;

use super::remarks::Remarks;
use crate::{Cause, Error, GeneTable, error::Fault};

/// The agreement with the labels, as balanced accuracy, above which a flag is suspicious.
const NEAR_COPY: f64 = 0.9;

/// A separation is reported if shuffled labels would give one in a table less often than this.
const CHANCE: f64 = 0.01;

/// A gene's value in one column, and whether the gene is positive.
type Cell = (f32, bool);

/// Fails if one of these `columns` of `table` has `values` that equal the `labels`, and notes those
/// that come close. Each is judged on the rows where it has a value.
pub(super) fn check(
    table: &GeneTable,
    columns: &[usize],
    values: ArrayView2<f32>,
    labels: &[bool],
    remarks: &mut Remarks,
) -> Result<(), Error> {
    for (column, &number) in values.columns().into_iter().zip(columns) {
        let cells = column.iter().copied().zip(labels.iter().copied());
        let cells = Vec::from_iter(cells.filter(|cell| !cell.0.is_nan()));
        if [true, false].into_iter().any(|class| of_class(&cells, class).next().is_none()) {
            continue;
        }
        let is_beyond_chance = values.ncols() as f64 * chance_of_separation(&cells) < CHANCE;
        // The few values of a sparse column may match the labels by luck.
        match agreement(&cells).filter(|_| is_beyond_chance || cells.len() == labels.len()) {
            Some(1.0) => {
                let name = table.columns()[number].clone();
                return Err(Fault::from(Cause::LabelsAsFeature(name)).in_file(table.name()));
            }
            Some(NEAR_COPY..) => _ = remarks.near_copies.insert(number),
            _ if is_beyond_chance && separates(&cells) => _ = remarks.separating.insert(number),
            _ => {}
        }
    }
    Ok(())
}

/// How well a column of two values matches the labels either way round, from 0.5 to 1.
fn agreement(cells: &[Cell]) -> Option<f64> {
    let first = cells.first()?.0;
    let second = cells.iter().find(|cell| cell.0 != first)?.0;
    // Any two genes differ in two values.
    let is_flag = cells.len() > 2 || first.min(second) == 0.0 && first.max(second) == 1.0;
    if !is_flag || cells.iter().any(|&(value, _)| value != first && value != second) {
        return None;
    }
    let share_of_first = |positive| {
        let class = || of_class(cells, positive);
        class().filter(|&value| value == first).count() as f64 / class().count() as f64
    };
    Some(0.5 + (share_of_first(true) - share_of_first(false)).abs() / 2.0)
}

/// Whether the range of one class holds no value of the other.
fn separates(cells: &[Cell]) -> bool {
    [true, false].into_iter().any(|positive| {
        let class = || of_class(cells, positive);
        let range = class().fold(f32::MAX, f32::min)..=class().fold(f32::MIN, f32::max);
        !of_class(cells, !positive).any(|value| range.contains(&value))
    })
}

/// The share of all orders of the labels in which one class is an unbroken run.
fn chance_of_separation(cells: &[Cell]) -> f64 {
    let (genes, positives) = (cells.len(), of_class(cells, true).count());
    let orders = (1..=positives).map(|step| (genes - positives + step) as f64 / step as f64);
    genes as f64 / orders.product::<f64>()
}

fn of_class(cells: &[Cell], positive: bool) -> impl Iterator<Item = f32> {
    cells.iter().filter(move |cell| cell.1 == positive).map(|cell| cell.0)
}
