//! A few numbers that stand for a gene's row in a table, or for its transcript.

use std::borrow::Cow;

use ndarray::{Array2, ArrayView1, Axis};
use ribolearn_core::{DenseMatrix, SparseMatrix};
use ribolearn_select::{normal_scores, principal_components};

use crate::genes::genome::measures::{self, Role};

/// A table of expression has at least this many columns, and any table with more than the second
/// number is summarised like one.
const COLUMNS: (usize, usize) = (6, 256);
/// How much more a measure counts than one of the many numbers that describe a pattern.
pub(super) const MEASURE: Weight = Weight::Fixed(2.0);
/// What a column of constraint counts, if its table has up to this many. More of them share that.
const CONSTRAINT: (f32, f32) = (3.0, 7.0);
const PLAIN: Weight = Weight::Fixed(1.0);
const LENGTH: &str = "length";

/// One number for each gene, or NaN.
pub(super) struct Feature {
    /// What an explanation calls it, along with others.
    pub group: String,
    pub weight: Weight,
    pub values: Vec<f32>,
}

#[derive(Clone, Copy)]
pub(super) enum Weight {
    Fixed(f32),
    /// Of an axis of expression, along which a gene's log values vary by this much a column.
    BySpread(f32),
}

/// An axis along which genes differ more counts more, whatever its table.
pub(super) fn weights(features: &[Feature]) -> Vec<f32> {
    let spreads = Vec::from_iter(features.iter().filter_map(|feature| match feature.weight {
        Weight::BySpread(spread) => Some(spread),
        Weight::Fixed(_) => None,
    }));
    let mean = (spreads.iter().sum::<f32>() / spreads.len() as f32).max(f32::MIN_POSITIVE);
    let weight = |feature: &Feature| match feature.weight {
        Weight::Fixed(weight) => weight,
        Weight::BySpread(spread) => (spread / mean).powf(0.6),
    };
    features.iter().map(weight).collect()
}

impl Feature {
    fn new(group: &str, weight: Weight, values: ArrayView1<f32>) -> Self {
        Self { group: group.to_owned(), weight, values: values.to_vec() }
    }
}

/// Lengths and constraint are told by their headings, and the other columns may be expression. The
/// `usual` rows set the scales.
pub(super) fn of_table(
    name: &str,
    table: &DenseMatrix,
    usual: &[usize],
    components: usize,
) -> Vec<Feature> {
    let roles = measures::roles(table);
    let rest = Vec::from_iter((0..roles.len()).filter(|&at| roles[at].is_none()));
    let others = match rest.len() == roles.len() {
        true => Cow::Borrowed(table.values()),
        false => {
            Cow::Owned(table.values().select(Axis(1), &rest).as_standard_layout().into_owned())
        }
    };
    let is_summarised =
        rest.len() > COLUMNS.1 || rest.len() >= COLUMNS.0 && is_expression(&others, usual);
    let mut features = match is_summarised {
        true => of_expression(name, &others, usual, components.min(rest.len() / 4)),
        false => Vec::new(),
    };
    let width = roles.iter().filter(|&&role| role == Some(Role::Constraint)).count();
    let constraint = Weight::Fixed(CONSTRAINT.0 * (CONSTRAINT.1 / width as f32).min(1.0).sqrt());
    let columns = table.schema().iter().zip(table.values().columns()).zip(roles);
    features.extend(columns.filter_map(|((heading, values), role)| match role {
        Some(Role::Length) => Some(Feature::new(LENGTH, MEASURE, values)),
        Some(_) => Some(Feature::new("constraint", constraint, values)),
        None => (!is_summarised).then(|| Feature::new(heading, MEASURE, values)),
    }));
    let implied = measures::implied_length(table);
    features.extend(implied.map(|values| Feature {
        group: LENGTH.into(),
        weight: MEASURE,
        values,
    }));
    features
}

/// `kmers` has a row for each gene that has a length.
pub(super) fn of_transcripts(
    lengths: Vec<f32>,
    kmers: &SparseMatrix,
    usual: &[usize],
    components: usize,
) -> Vec<Feature> {
    let mut roots = Array2::from_elem((lengths.len(), kmers.schema().len()), f32::NAN);
    let rows = (0..lengths.len()).filter(|&row| !lengths[row].is_nan());
    for (row, counts) in rows.zip(kmers.values().outer_iterator()) {
        roots.row_mut(row).fill(0.0);
        counts.iter().for_each(|(kmer, count)| roots[[row, kmer]] = count.sqrt());
    }
    let axes = principal_components(&roots, usual, components.min(roots.ncols() / 2));
    let axes = axes.columns().into_iter().map(|axis| Feature::new("sequence", PLAIN, axis));
    axes.chain([Feature { group: LENGTH.into(), weight: MEASURE, values: lengths }]).collect()
}

/// Whether the columns are samples of one quantity, by their mean rank correlation.
fn is_expression(values: &Array2<f32>, usual: &[usize]) -> bool {
    let spaced = usual.iter().copied().step_by(usual.len().div_ceil(2_000).max(1));
    let mut sample = values.select(Axis(0), &Vec::from_iter(spaced));
    let rows = Vec::from_iter(0..sample.nrows());
    normal_scores(&mut sample, &rows);
    let (mut shared, mut own) = (0.0, 0.0);
    for row in sample.rows() {
        let known = || row.iter().filter(|value| !value.is_nan());
        let squares = known().map(|value| value * value).sum::<f32>();
        shared += known().sum::<f32>().powi(2) - squares;
        own += squares * (known().count() as f32 - 1.0);
    }
    shared > 0.5 * own
}

/// The mean and the spread of a gene's log values, and the principal components of their pattern.
fn of_expression(name: &str, values: &Array2<f32>, usual: &[usize], axes: usize) -> Vec<Feature> {
    // Below the typical value the logarithm turns linear, so that noise near zero counts little.
    let cells = usual.iter().flat_map(|&row| values.row(row).into_iter().map(|value| value.abs()));
    let mut sizes = Vec::from_iter(cells.filter(|&size| size > 0.0));
    let middle = sizes.len() / 2;
    let typical = if sizes.is_empty() {
        1.0
    } else {
        *sizes.select_nth_unstable_by(middle, f32::total_cmp).1
    };
    // Unlike `min`, `clamp` keeps a NaN.
    let mut logs =
        values.mapv(|value| (value.abs() / typical).clamp(0.0, f32::MAX).ln_1p().copysign(value));

    let (mut means, mut spreads) = (Vec::new(), Vec::new());
    for mut row in logs.rows_mut() {
        let known = || row.iter().filter(|value| !value.is_nan());
        let count = known().count();
        let is_measured = 5 * count >= 4 * row.len();
        let mean = if is_measured { known().sum::<f32>() / count as f32 } else { f32::NAN };
        row.mapv_inplace(|value| if value.is_nan() { mean } else { value } - mean);
        means.push(mean);
        spreads.push((row.dot(&row) / count as f32).sqrt());
    }
    let (pattern, axes) = (format!("pattern in {name}"), principal_components(&logs, usual, axes));
    let level = Feature { group: format!("level in {name}"), weight: PLAIN, values: means };
    let spread = Feature { group: pattern.clone(), weight: PLAIN, values: spreads };
    let axes = axes.columns().into_iter().map(|axis| {
        let squares = usual.iter().map(|&row| axis[row].powi(2)).filter(|square| !square.is_nan());
        let cells = (squares.clone().count() * values.ncols()).max(1);
        Feature::new(&pattern, Weight::BySpread((squares.sum::<f32>() / cells as f32).sqrt()), axis)
    });
    [level, spread].into_iter().chain(axes).collect()
}
