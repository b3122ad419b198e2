//! A labelled matrix as files: compressed rows, each row's class and each row's fold.

use ndarray::Array2;
use ribolearn::{
    core::{
        BitMatrix, Bits, DenseMatrix, Labels, Names, Rows, SparseMatrix, Split, Storage, Transform,
    },
    eval::{RepeatedFolds, stratified_folds},
    pipeline::genes::SweepSettings,
    select::{Columns, Sweep, chi_squared},
};
use sprs::CsMat;

use crate::bench::exchange::Folder;

/// The fold in which each row is tested.
pub const FOLDS: &str = "folds";
/// The sizes of a sweep's subsets.
pub const WIDTHS: &str = "widths";

pub struct Labelled {
    pub matrix: SparseMatrix,
    pub labels: Labels,
}

impl Labelled {
    pub fn new(values: CsMat<f32>, labels: Labels) -> anyhow::Result<Self> {
        let names = |count| Names::from_iter((0..count).map(|index| format!("{index}")));
        let matrix = SparseMatrix::new(names(values.rows()), names(values.cols()), values)?;
        Ok(Self { matrix, labels })
    }

    pub fn save(&self, folder: &Folder) -> anyhow::Result<()> {
        self.save_with(&stratified_folds(&self.labels, 5, 1)?, folder)
    }

    fn save_with(&self, splits: &[Split], folder: &Folder) -> anyhow::Result<()> {
        let mut folds = vec![0; self.labels.row_count()];
        for (fold, split) in splits.iter().enumerate() {
            split.test().iter().for_each(|&row| folds[row] = fold);
        }
        let values = self.matrix.values();
        folder.save(FOLDS, &folds)?;
        folder.save("labels", self.labels.codes())?;
        folder.save("shape", &[values.rows(), values.cols()])?;
        folder.save("starts", &values.proper_indptr())?;
        folder.save("columns", values.indices())?;
        folder.save("values", values.data())
    }

    /// Saves what DeepASDPred's sweep hands to its scorer.
    pub fn save_ranked(self, folder: &Folder) -> anyhow::Result<()> {
        let (Self { matrix, labels }, SweepSettings { step, max, folds, .. }) =
            (self, <_>::default());
        let widths = Sweep { step, max, scorer: () }.widths(matrix.schema().len());
        let scores = chi_squared(&matrix, &labels)?;
        let best = Columns::highest(matrix.schema(), &scores, widths[widths.len() - 1])?;
        folder.save(WIDTHS, &widths)?;
        let splits = RepeatedFolds { folds, repeats: 1 }.splits(&labels, 1)?.concat();
        Self { matrix: best.transform(&matrix)?, labels }.save_with(&splits, folder)
    }

    pub fn load(folder: &Folder) -> anyhow::Result<Self> {
        let (shape, codes) = (folder.load("shape")?, folder.load::<usize>("labels")?);
        let (starts, columns) = (folder.load("starts")?, folder.load("columns")?);
        let values = CsMat::new((shape[0], shape[1]), starts, columns, folder.load("values")?);
        // Padded, so that the names sort as the codes do.
        Self::new(values, codes.iter().map(|code| format!("{code:09}")).collect())
    }

    pub fn dense(&self) -> anyhow::Result<DenseMatrix> {
        let (matrix, values) = (&self.matrix, self.matrix.values());
        let mut dense = Array2::zeros(values.shape());
        values.iter().for_each(|(&value, place)| dense[place] = value);
        Ok(DenseMatrix::new(matrix.ids().clone(), matrix.schema().clone(), dense)?)
    }

    /// The matrix as bits, if it has only zeros and ones.
    pub fn bits(&self) -> Option<BitMatrix> {
        let (matrix, values) = (&self.matrix, self.matrix.values());
        let mut bits = Bits::zeros(values.row_count(), values.column_count());
        for (&value, (row, column)) in values {
            (value == 1.0).then(|| bits.set(row, column))?;
        }
        BitMatrix::new(matrix.ids().clone(), matrix.schema().clone(), bits).ok()
    }
}
