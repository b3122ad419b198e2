//! Tables of records in Parquet.

use std::io::{self, Write};

use polars::prelude::{
    ArrowDataType, ArrowField, ArrowSchema, CompatLevel, NamedFrom, PolarsResult, Series,
};
use polars_parquet::write::{
    CompressionOptions, Compressor, DynIter, DynStreamingIterator, Encoding,
    FallibleStreamingIterator, FileWriter, KeyValue, StatisticsOptions, Version, WriteOptions,
    array_to_columns,
};
use rayon::prelude::*;

use super::{
    SampleTable, VERSION,
    columns::{Numbers, assemble, candidates},
    require_version,
};
use crate::{
    error::{Fault, malformed},
    table::{
        numbers::{Stored, Tally},
        parquet::{
            decode::{Column, File},
            values,
        },
    },
};

/// The key of the file's metadata that holds the version.
const MARK: &str = "ribolearn_features";
const PANDAS_INDEX: &str = r#""index_columns": [""#;
/// From here on, double precision skips whole numbers.
const INEXACT: f64 = (1_u64 << 53) as f64;

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<SampleTable, Fault> {
    let file = File::open(bytes)?;
    let note = |key: &str| {
        file.metadata
            .key_value_metadata()
            .iter()
            .flatten()
            .find(|it| it.key == key)?
            .value
            .as_deref()
    };
    note(MARK).map(require_version).transpose()?;

    let mut names = Vec::from_iter(file.fields().iter().map(|field| field.name.trim().to_owned()));
    // pandas stores a named index as the last column. Without its name, it is that of row names.
    let index = note("pandas").and_then(|json| json.split_once(PANDAS_INDEX)?.1.split('"').next());
    if let Some(&column) = candidates(&names).iter().find(|&&at| Some(&*names[at]) == index) {
        names[column].clear();
    }
    let decode = |column: usize| file.column(&file.fields()[column]);
    let numbers = |column| {
        Ok(decode(column)?.map(|cells| {
            let mut tally = Tally::new(Stored::Values);
            let values = values(&cells, &mut tally);
            Numbers::new(column, tally, values.into_iter())
        }))
    };
    let numbers: Vec<Result<_, Fault>> = candidates(&names).into_par_iter().map(numbers).collect();
    let numbers = numbers.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    let texts = |column: usize| match decode(column)? {
        Some(Column::Texts(texts)) => Ok(texts),
        Some(Column::Numbers(all)) if !all.iter().any(|one| one.abs() >= INEXACT) => {
            Ok(all.iter().map(f64::to_string).collect())
        }
        _ => Err(malformed(format!("store the column `{}` as text", file.fields()[column].name))),
    };
    assemble(name, &names, file.metadata.num_rows, numbers, texts)
}

/// A column at a time, since the table may be far too large as a dense frame.
pub(super) fn write(table: &SampleTable, out: impl Write) -> io::Result<()> {
    let (matrix, by_column) = (&table.matrix, table.matrix.values().to_csc());
    let rows = by_column.rows();
    let classes = Vec::from_iter((0..rows).map(|row| table.class(row)));
    let mut texts = vec![Series::new("id".into(), &matrix.ids()[..])];
    texts.extend(table.has_classes().then(|| Series::new("class".into(), classes)));
    let fields = texts.iter().map(|text| text.field().to_arrow(CompatLevel::newest()));
    let number = |name: &String| ArrowField::new(name.into(), ArrowDataType::Float32, true);
    let schema = ArrowSchema::from_iter(fields.chain(matrix.schema().iter().map(number)));
    if schema.len() < texts.len() + by_column.cols() {
        return Err(io::Error::other("each feature needs a name of its own, not `id` or `class`"));
    }

    let numbers = by_column.outer_iterator().map(|column| {
        let mut dense = vec![0.0_f32; rows];
        column.scatter(&mut dense);
        Series::new("".into(), dense)
    });
    let options = WriteOptions {
        statistics: StatisticsOptions::empty(),
        version: Version::V1,
        compression: CompressionOptions::Zstd(None),
        data_page_size: None,
    };
    let write = || -> PolarsResult<u64> {
        let mut writer = FileWriter::try_new(out, schema, options)?;
        let kinds = writer.parquet_schema().fields().to_vec();
        let columns = texts.into_iter().chain(numbers).zip(kinds).map(|(series, kind)| {
            let array = series.rechunk().to_arrow(0, CompatLevel::newest());
            let pages = array_to_columns(array, kind, options, &[Encoding::Plain])?.remove(0);
            let pages = pages.collect::<PolarsResult<Vec<_>>>()?.into_iter().map(Ok);
            let compressed = Compressor::new(pages, options.compression, Vec::new());
            Ok(DynStreamingIterator::new(compressed.map_err(Into::into)))
        });
        writer.write(rows as u64, DynIter::new(columns))?;
        writer.end(Some(vec![KeyValue { key: MARK.into(), value: Some(VERSION.to_string()) }]))
    };
    write().map(drop).map_err(io::Error::other)
}
