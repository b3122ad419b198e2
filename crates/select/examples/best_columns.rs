//! Fits a scaler and a χ² selection on training rows, and applies both to other rows.

use ndarray::array;
use ribolearn_core::{Context, Fit, Labels, Names, Rows, SparseMatrix, Storage, Transform};
use ribolearn_select::{Columns, Error, Scaling, chi_squared};

fn main() -> Result<(), Error> {
    let values = array![[5., 0., 1.], [6., 1., 0.], [5., 8., 1.], [6., 9., 1.], [7., 6., 0.]];
    let matrix = SparseMatrix::new(
        Names::from_iter(["a", "b", "c", "d", "new"]),
        Names::from_iter(["noise", "signal", "weak"]),
        values.to_sparse().into_owned(),
    )?;
    let (train, test) = (matrix.select(&[0, 1, 2, 3]), matrix.select(&[4]));
    let labels = Labels::from_iter(["no", "no", "yes", "yes"]);

    let scaler = Scaling::MinMax.fit(&train, &labels, Context::silent(1))?;
    let scores = chi_squared(&scaler.transform(&train)?, &labels)?;
    let columns = Columns::highest(train.schema(), &scores, 2)?;

    let selected = columns.transform(&scaler.transform(&test)?)?;
    println!("χ² of {:?}: {scores:.2?}", &train.schema()[..]);
    println!("{:?} of the new row: {:.2}", &columns.names()[..], selected.values().to_dense());
    Ok(())
}
