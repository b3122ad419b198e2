//! Files in, cohorts out.

mod brainspan;
mod cohorts;
mod labels;
mod mutations;
mod tables;

use std::{
    io::{Cursor, Write},
    path::Path,
    sync::Mutex,
};

use ribolearn_core::Progress;
use ribolearn_expr::{Cohort, Error, GeneLabels, GeneName, GeneTable, Sources};

/// The table that most tests spell in other ways, and its labels.
const TABLE: &str = "gene\ts1\ts2\nENSG01\t6.08\t-3\nENSG02\t0\t100\nENSG03\t12.5\t7\n";
const LABELS: &str = "gene,label\nENSG01,1\nENSG02,0\nENSG03,1\n";
/// The same from pandas and pyarrow, in two row groups: the ids are the unnamed index, `symbol` is
/// a category, `s2` is int8 and `seen` is a timestamp.
const PARQUET: &[u8] = include_bytes!("pandas.parquet");

/// Opens `bytes` as a file called `name`, which is what messages are left with.
fn opened<T>(name: &str, bytes: &[u8], open: fn(&Path) -> Result<T, Error>) -> Result<T, String> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    std::fs::write(folder.path().join(name), bytes).expect("a temporary file");
    open(&folder.path().join(name)).map_err(plain)
}

/// `message` without the folders of its paths.
fn plain(message: impl ToString) -> String {
    let temporary = std::env::temp_dir().display().to_string();
    let name =
        |word: &str| match Path::new(word).file_name().filter(|_| word.starts_with(&temporary)) {
            Some(name) => name.display().to_string(),
            None => word.to_owned(),
        };
    Vec::from_iter(message.to_string().split(' ').map(name)).join(" ")
}

fn table(bytes: impl AsRef<[u8]>) -> Result<GeneTable, String> {
    opened("table", bytes.as_ref(), GeneTable::open)
}

fn labels(bytes: impl AsRef<[u8]>) -> Result<GeneLabels, String> {
    opened("labels", bytes.as_ref(), GeneLabels::open)
}

#[derive(Default)]
struct Warnings(Mutex<String>);

impl Progress for Warnings {
    fn start(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
    fn note(&self, _: &str) {}
    fn warn(&self, message: &str) {
        self.0.lock().expect("no panic").push_str(&(plain(message) + "\n"));
    }
}

#[derive(Debug)]
struct Outcome {
    cohort: Cohort,
    warnings: String,
}

impl Outcome {
    /// Such as `A+ B-`.
    fn genes(&self) -> String {
        let genes = self.cohort.genes.iter().zip(self.cohort.labels.codes());
        Vec::from_iter(genes.map(|(gene, &code)| format!("{gene}{}", ["-", "+"][code]))).join(" ")
    }

    fn dropped(&self) -> Vec<String> {
        let line = |gene: &ribolearn_expr::Dropped| {
            plain(format!("{}{} {}", gene.gene, if gene.positive { "+" } else { "-" }, gene.reason))
        };
        self.cohort.dropped.iter().map(line).collect()
    }

    fn values(&self) -> Vec<f32> {
        self.cohort.tables.iter().flat_map(|table| table.values().iter().copied()).collect()
    }

    #[track_caller]
    fn assert_is_clean_table(&self, context: &str) {
        assert_eq!(self.genes(), "ENSG01+ ENSG02- ENSG03+", "{context:?}");
        assert_eq!(self.values(), [6.08, -3.0, 0.0, 100.0, 12.5, 7.0], "{context:?}");
        assert_eq!(self.dropped(), [""; 0], "{context:?}");
    }
}

fn assemble(
    positives: &str,
    negatives: Option<&str>,
    tables: &[GeneTable],
    transcripts: Option<&[GeneName]>,
) -> Result<Outcome, String> {
    let (negatives, warnings) = (negatives.map(labels).transpose()?, Warnings::default());
    let sources = Sources {
        labels: &labels(positives)?,
        negatives: negatives.as_ref(),
        tables,
        transcripts: transcripts.map(|names| ("cds.fa", names)),
    };
    let cohort = Cohort::assemble(sources, &warnings).map_err(plain)?;
    Ok(Outcome { cohort, warnings: warnings.0.into_inner().expect("no panic") })
}

fn join(labels: &str, bytes: impl AsRef<[u8]>) -> Result<Outcome, String> {
    assemble(labels, None, &[table(bytes)?], None)
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).expect("memory")
}

fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(name.as_ref(), zip::write::SimpleFileOptions::default())
            .expect("memory");
        archive.write_all(bytes.as_ref()).expect("memory");
    }
    archive.finish().expect("memory").into_inner()
}

#[track_caller]
fn assert_holds(message: &str, part: &str) {
    assert!(message.contains(part), "{message:?} lacks {part:?}");
}
