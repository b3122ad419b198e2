//! Parquet columns as numbers or texts.
//!
//! Columns are decoded one by one and as plain types: polars' own frames would need a Cargo feature
//! for each small integer, date and list, and would fail on the whole file without it.

use std::{fmt::Display, io::Cursor, sync::Arc};

use polars::prelude::{
    ArrayRef, ArrowDataType, ArrowField, DataType, ParquetReader, SerReader, Series,
};
use polars_parquet::{
    parquet::page::CompressedPage,
    read::{BasicDecompressor, FileMetadata, PageReader, RowGroupMetadata, column_iter_to_arrays},
};

use crate::{
    error::{Fault, malformed},
    table::unwind::quietly,
    wording::quoted,
};

pub(crate) enum Column {
    /// NaN where missing.
    Numbers(Vec<f64>),
    Texts(Vec<String>),
}

impl Column {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(texts) => texts.len(),
        }
    }

    pub(super) fn text(&self, row: usize) -> String {
        match self {
            Self::Numbers(numbers) => numbers[row].to_string(),
            Self::Texts(texts) => texts[row].clone(),
        }
    }
}

pub(crate) struct File<'a> {
    bytes: &'a [u8],
    pub metadata: Arc<FileMetadata>,
    fields: Vec<ArrowField>,
}

impl<'a> File<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        if !bytes.ends_with(b"PAR1") {
            return Err(malformed("the file ends early, inside its Parquet data"));
        }
        guarded(|| {
            let mut reader = ParquetReader::new(Cursor::new(bytes));
            let fields = reader.schema().map_err(damaged)?.iter_values().cloned().collect();
            Ok(Self { bytes, metadata: reader.get_metadata().map_err(damaged)?.clone(), fields })
        })
    }

    pub(crate) fn fields(&self) -> &[ArrowField] {
        &self.fields
    }

    /// The column, with a cell for every row, unless it holds neither numbers nor text.
    pub(crate) fn column(&self, field: &ArrowField) -> Result<Option<Column>, Fault> {
        if matches!(field.dtype(), ArrowDataType::Float16 | ArrowDataType::Decimal(..)) {
            return Err(malformed(format!(
                "the column {} holds decimals or half floats; store it as float32 or float64",
                quoted(&field.name)
            )));
        }
        let Some(dtype) = plain_type(field.dtype()) else { return Ok(None) };
        let is_text = dtype == ArrowDataType::Utf8View;
        let field = ArrowField::new(field.name.clone(), dtype, field.is_nullable);
        guarded(|| {
            let series = self.series(&field)?;
            Ok(Some(if is_text {
                let texts = series.str().map_err(damaged)?.iter();
                Column::Texts(texts.map(|text| text.unwrap_or_default().trim().into()).collect())
            } else {
                let numbers = series.cast(&DataType::Float64).map_err(damaged)?;
                let numbers = numbers.f64().map_err(damaged)?.iter();
                Column::Numbers(numbers.map(|number| number.unwrap_or(f64::NAN)).collect())
            }))
        })
    }

    fn series(&self, field: &ArrowField) -> Result<Series, Fault> {
        let mut arrays = Vec::new();
        for group in &self.metadata.row_groups {
            arrays.extend(self.arrays(field, group)?);
        }
        let series = Series::try_from((field, arrays)).map_err(damaged)?;
        if series.len() != self.metadata.num_rows {
            return Err(damaged("its row counts differ"));
        }
        Ok(series)
    }

    fn arrays(&self, field: &ArrowField, group: &RowGroupMetadata) -> Result<Vec<ArrayRef>, Fault> {
        let chunk = group.columns_under_root_iter(&field.name).and_then(|mut all| all.next());
        let chunk = chunk.ok_or_else(|| damaged("a column is absent"))?;
        let range = chunk.byte_range();
        let bytes = self.bytes.get(range.start as usize..range.end as usize);
        let bytes = bytes.ok_or_else(|| damaged("a column lies outside it"))?;
        let pages =
            || PageReader::new(Cursor::new(bytes.to_vec().into()), chunk, Vec::new(), usize::MAX);

        // The decoder reserves memory by these counts, and a failed allocation cannot be caught.
        let mut in_pages = 0_usize;
        for page in pages() {
            if let CompressedPage::Data(page) = page.map_err(damaged)? {
                in_pages = in_pages.saturating_add(page.num_values());
            }
        }
        if in_pages != group.num_rows() || usize::try_from(chunk.num_values()) != Ok(in_pages) {
            return Err(damaged("its row counts differ"));
        }
        let (pages, stored) = (
            BasicDecompressor::new(pages(), Vec::new()),
            &chunk.descriptor().descriptor.primitive_type,
        );
        Ok(column_iter_to_arrays(vec![pages], vec![stored], field.clone(), None)
            .map_err(damaged)?
            .0)
    }
}

/// The type as which a column of `dtype` is decoded.
fn plain_type(dtype: &ArrowDataType) -> Option<ArrowDataType> {
    use ArrowDataType::*;
    match dtype {
        Dictionary(_, values, _) => plain_type(values),
        Utf8 | LargeUtf8 | Utf8View | BinaryView => Some(Utf8View),
        Int8 | Int16 | UInt8 | UInt16 => Some(Int32),
        Int32 | Int64 | UInt32 | UInt64 | Float32 | Float64 | Boolean => Some(dtype.clone()),
        _ => None,
    }
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    quietly(work).unwrap_or_else(|| Err(damaged("it cannot be decoded")))
}

fn damaged(why: impl Display) -> Fault {
    malformed(format!("the Parquet file is damaged ({why})"))
}
