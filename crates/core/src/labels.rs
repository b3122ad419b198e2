//! The class of each sample.

use std::collections::BTreeSet;

use crate::{Names, Rows};

/// One class a row, stored as an index into the sorted class names.
///
/// ```
/// use ribolearn_core::Labels;
///
/// let labels = Labels::from_iter(["tRNA", "miRNA", "tRNA"]);
/// assert_eq!(labels.classes()[..], ["miRNA", "tRNA"]);
/// assert_eq!(labels.codes(), [1, 0, 1]);
/// assert_eq!(labels.class_sizes(), [1, 2]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels {
    classes: Names,
    codes: Vec<usize>,
}

impl Labels {
    /// The sorted class names. [`Rows::select`] keeps them all, even those left without a row.
    pub fn classes(&self) -> &Names {
        &self.classes
    }

    /// Each row's index into [`Self::classes`].
    pub fn codes(&self) -> &[usize] {
        &self.codes
    }

    /// Each row's class name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.codes.iter().map(|&code| self.classes[code].as_str())
    }

    /// The number of rows of each class.
    pub fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.classes.len()];
        self.codes.iter().for_each(|&code| sizes[code] += 1);
        sizes
    }

    /// The rows of each class.
    pub fn rows_by_class(&self) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.classes.len()];
        for (row, &code) in self.codes.iter().enumerate() {
            rows[code].push(row);
        }
        rows
    }
}

impl<S: AsRef<str>> FromIterator<S> for Labels {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let names: Vec<S> = names.into_iter().collect();
        let classes: Names = BTreeSet::from_iter(names.iter().map(S::as_ref)).into_iter().collect();
        let code = |name: &S| classes.partition_point(|class| class.as_str() < name.as_ref());
        Self { codes: names.iter().map(code).collect(), classes }
    }
}

impl Rows for Labels {
    fn row_count(&self) -> usize {
        self.codes.len()
    }

    fn select(&self, rows: &[usize]) -> Self {
        Self {
            classes: self.classes.clone(),
            codes: rows.iter().map(|&row| self.codes[row]).collect(),
        }
    }
}
