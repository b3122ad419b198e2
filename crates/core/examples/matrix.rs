//! Builds a matrix, splits its rows, and shows how other features are refused.

use ndarray::array;
use ribolearn_core::{DenseMatrix, Labels, Mismatch, Names, Rows, Split, seeded};

fn main() -> Result<(), Mismatch> {
    let ids = Names::from_iter(["phe", "let-7", "gly", "mir-21"]);
    let values = array![[76.0, 0.54], [80.0, 0.42], [74.0, 0.59], [72.0, 0.49]];
    let matrix = DenseMatrix::new(ids, Names::from_iter(["length", "gc"]), values)?;
    let labels = Labels::from_iter(["tRNA", "miRNA", "tRNA", "miRNA"]);

    let split = Split::stratified(&labels, 0.5, &mut seeded(1));
    println!("fit on {}", matrix.select(split.train()).ids().join(" and "));
    println!("score on {}", matrix.select(split.test()).ids().join(" and "));

    if let Err(mismatch) = matrix.require_schema(&Names::from_iter(["gc", "length"])) {
        println!("swapped columns are refused: {mismatch}");
    }
    Ok(())
}
