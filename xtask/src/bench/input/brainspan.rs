//! A generated folder like BrainSpan's download.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use rand::RngExt;
use ribolearn::core::seeded;

pub const SAMPLES: usize = 524;
pub const MATRIX: &str = "expression_matrix.csv";

/// Half the values are zero, and the others have six decimals.
pub fn write(genes: usize, folder: &Path) -> io::Result<()> {
    let create = |name| File::create(folder.join(name)).map(BufWriter::new);
    let mut columns = create("columns_metadata.csv")?;
    let about = "donor_id,donor_name,age,gender,structure_id,structure_acronym,structure_name";
    writeln!(columns, "column_num,{about}")?;
    for sample in 1..=SAMPLES {
        writeln!(columns, r#"{sample},{sample},"H{sample}","8 pcw","M",1,"DFC","cortex""#)?;
    }

    let (mut rows, mut matrix) = (create("rows_metadata.csv")?, create(MATRIX)?);
    let mut rng = seeded(1);
    writeln!(rows, "row_num,gene_id,ensembl_gene_id,gene_symbol,entrez_id")?;
    for gene in 1..=genes {
        writeln!(rows, r#"{gene},{gene},"ENSG9{gene:010}","GENERATED{gene}",{gene}"#)?;
        write!(matrix, "{gene}")?;
        for _ in 0..SAMPLES {
            match rng.random_range(-13.0..5.0f64) {
                ..-4.0 => write!(matrix, ",0")?,
                logarithm => write!(matrix, ",{:.6}", logarithm.exp())?,
            }
        }
        writeln!(matrix)?;
    }
    [columns, rows, matrix].iter_mut().try_for_each(Write::flush)
}
