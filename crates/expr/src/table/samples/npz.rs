//! A zip of the arrays that `scipy.sparse.load_npz` reads, and of names.

use std::io::{self, Read, Write};

use ribolearn_core::Storage;
use sprs::CsMat;
use zip::{DateTime, System, ZipWriter, write::SimpleFileOptions};

use super::{SampleTable, VERSION, npy::Array, require_version};
use crate::{
    error::{Fault, malformed},
    input::{Archive, damaged_zip},
};

/// The array that holds the version.
const MARK: &str = "ribolearn_features";

pub(super) fn write(table: &SampleTable, out: impl Write) -> io::Result<()> {
    let (matrix, values) = (&table.matrix, table.matrix.values().to_sparse());
    let long =
        |all: &[usize]| Array::numbers("<i8", all.iter().map(|&it| (it as i64).to_le_bytes()));
    let columns = values.indices().iter().map(|&column| (column as i32).to_le_bytes());
    let mut zip = ZipWriter::new_stream(out);
    let mut add = |name: &str, array: Array| {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .large_file(array.size() > i32::MAX as usize);
        zip.start_file(format!("{name}.npy"), options)?;
        array.write(&mut zip)
    };
    add(MARK, Array::text(&VERSION.to_string()))?;
    add("format", Array::text("csr"))?;
    add("shape", long(&[values.rows(), values.cols()]))?;
    add("indptr", long(&values.proper_indptr()))?;
    add("indices", Array::numbers("<i4", columns))?;
    add("data", Array::numbers("<f4", values.data().iter().map(|value| value.to_le_bytes())))?;
    add("ids", Array::texts(matrix.ids()))?;
    add("features", Array::texts(matrix.schema()))?;
    if table.has_classes() {
        add("classes", Array::texts(&table.classes))?;
    }
    zip.finish()?;
    Ok(())
}

pub(super) fn read(mut archive: Archive) -> Result<SampleTable, Fault> {
    let holds = |name| archive.index_for_name(&format!("{name}.npy")).is_some();
    if !holds(MARK) {
        return Err(malformed(
            "the archive is neither one table nor an .npz file that `ribolearn features` wrote, \
             which names its rows and columns; save the table as CSV or Parquet",
        ));
    }
    let (has_classes, archive) = (holds("classes"), &mut archive);
    require_version(&member(archive, MARK, Array::to_texts)?.concat())?;
    let ids = member(archive, "ids", Array::to_texts)?;
    let features = member(archive, "features", Array::to_texts)?;
    let classes = match has_classes {
        true => member(archive, "classes", Array::to_texts)?,
        false => vec![String::new(); ids.len()],
    };
    let starts = numbers(archive, "indptr", "<i8", |bytes| u64::from_le_bytes(bytes) as usize)?;
    let columns = numbers(archive, "indices", "<i4", |bytes| u32::from_le_bytes(bytes) as usize)?;
    let values = numbers(archive, "data", "<f4", f32::from_le_bytes)?;
    let values = (starts.first() == Some(&0))
        .then(|| CsMat::try_new((ids.len(), features.len()), starts, columns, values).ok())
        .flatten()
        .ok_or_else(|| malformed("the file is damaged: its arrays do not make a matrix"))?;
    SampleTable::checked([ids, features, classes], values)
}

fn numbers<const N: usize, T>(
    archive: &mut Archive,
    name: &str,
    kind: &str,
    number: fn([u8; N]) -> T,
) -> Result<Vec<T>, Fault> {
    member(archive, name, |array| {
        Some(array.as_numbers(kind)?.iter().copied().map(number).collect())
    })
}

fn member<T>(
    archive: &mut Archive,
    name: &str,
    convert: impl Fn(&Array) -> Option<T>,
) -> Result<T, Fault> {
    let mut bytes = Vec::new();
    let mut file = archive.by_name(&format!("{name}.npy")).map_err(damaged_zip)?;
    file.read_to_end(&mut bytes).map_err(|error| damaged_zip(error.into()))?;
    let unlike =
        || malformed(format!("the array `{name}` is not as `ribolearn features` writes it"));
    Array::read(&bytes).and_then(|array| convert(&array)).ok_or_else(unlike)
}
