//! The weighted sums that a Hessian is made of, for either layout.

use std::array;

use fearless_simd::{Level, dispatch};
use ndarray::Array2;

use super::gram::gram;
use crate::{
    block::PANEL,
    logistic::matrix::{Layout, Matrix},
};

/// For each of `count` columns, its mean and its sum of squares about that mean.
pub fn moments(matrix: &Matrix, count: usize, weights: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let total: f64 = weights.iter().sum();
    let centre = |(sum, squares): (f64, f64)| (sum / total, (squares - sum * sum / total).max(0.0));
    match &matrix.layout {
        Layout::Dense(dense) => {
            let squares = dense.column_sums(weights, |value| value * value);
            dense.column_sums(weights, |value| value).into_iter().zip(squares).map(centre).unzip()
        }
        Layout::Sparse(columns, _) => {
            let sums = |index| {
                columns.column(index).iter().fold((0.0, 0.0), |(sum, squares), entry| {
                    let weighted = weights[entry.row as usize] * f64::from(entry.value);
                    (sum + weighted, squares + weighted * f64::from(entry.value))
                })
            };
            (0..count).map(sums).map(centre).unzip()
        }
    }
}

/// Each row's sum of squares over the `chosen` columns.
pub fn row_squares(matrix: &Matrix, chosen: &[usize]) -> Vec<f64> {
    match &matrix.layout {
        Layout::Dense(dense) => {
            let mut factors = vec![0.0; matrix.len()];
            chosen.iter().for_each(|&index| factors[index] = 1.0);
            dense.row_sums(&factors, |value| value * value)
        }
        Layout::Sparse(columns, _) => {
            let mut sums = vec![0.0; matrix.rows];
            for entry in chosen.iter().flat_map(|&index| columns.column(index)) {
                sums[entry.row as usize] += f64::from(entry.value).powi(2);
            }
            sums
        }
    }
}

/// The lower triangle of the sums of products of the ascending `chosen` columns about their means.
pub fn covariances(
    matrix: &Matrix,
    chosen: &[usize],
    means: &[f64],
    weights: &[f64],
) -> Array2<f64> {
    let roots = Vec::from_iter(weights.iter().map(|weight| weight.sqrt()));
    gram(matrix.rows, chosen.len(), |rows, first, panel| {
        let own: [_; PANEL] = array::from_fn(|lane| chosen[(first + lane).min(chosen.len() - 1)]);
        let means = own.map(|index| means[index]);
        let centre = |values: [f32; PANEL], root: f64| {
            array::from_fn(|lane| (f64::from(values[lane]) - means[lane]) * root)
        };
        match &matrix.layout {
            Layout::Dense(dense) => {
                let adjoin = own.is_sorted_by(|one, next| one + 1 == *next);
                dispatch!(Level::new(), _ => for (out, row) in panel.iter_mut().zip(rows) {
                    let values = dense.row(row);
                    *out = match values[own[0]..].first_chunk() {
                        Some(&values) if adjoin => centre(values, roots[row]),
                        _ => centre(array::from_fn(|lane| values[own[lane]]), roots[row]),
                    };
                });
            }
            Layout::Sparse(columns, _) => {
                for (out, &root) in panel.iter_mut().zip(&roots[rows.clone()]) {
                    *out = centre([0.0; PANEL], root);
                }
                for (lane, column) in own.map(|index| columns.column(index)).iter().enumerate() {
                    let start = column.partition_point(|entry| (entry.row as usize) < rows.start);
                    let entries =
                        column[start..].iter().map(|entry| (entry.row as usize, entry.value));
                    for (row, value) in entries.take_while(|entry| entry.0 < rows.end) {
                        panel[row - rows.start][lane] =
                            (f64::from(value) - means[lane]) * roots[row];
                    }
                }
            }
        }
    })
}
