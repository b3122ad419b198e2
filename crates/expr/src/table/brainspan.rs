//! BrainSpan's download: a matrix without names, and a file each for its rows and its columns.

mod metadata;

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use ribolearn_core::text::{decode, decompress};

use super::{GeneTable, blocks::Blocks, delimited, draft::Draft, numbers::Stored};
use crate::{
    Cause, Error, GeneName,
    error::{Fault, malformed},
    identifiers::Identifiers,
    name::Kind,
    sheet::Sheet,
};

pub(super) const MATRIX: &str = "expression_matrix.csv";
const ROWS: &str = "rows_metadata.csv";
const COLUMNS: &str = "columns_metadata.csv";

/// A folder on disk or in an archive.
pub(super) trait Files {
    fn open(&mut self, file: &str) -> Result<Box<dyn Read + Send + '_>, Fault>;
}

pub(super) fn absent() -> Fault {
    malformed(format!("not found; BrainSpan's download is {MATRIX}, {ROWS} and {COLUMNS}"))
}

struct Folder(PathBuf);

impl Folder {
    fn find(&self, file: &str) -> Option<PathBuf> {
        ["", ".gz"]
            .iter()
            .map(|end| self.0.join(format!("{file}{end}")))
            .find(|path| path.is_file())
    }
}

impl Files for Folder {
    fn open(&mut self, file: &str) -> Result<Box<dyn Read + Send + '_>, Fault> {
        Ok(decompress(Box::new(File::open(self.find(file).ok_or_else(absent)?)?))?)
    }
}

/// Reads the download, if `path` is a folder or the matrix beside its metadata.
pub(super) fn open(path: &Path) -> Option<Result<GeneTable, Error>> {
    let name = path.display().to_string();
    if !path.is_dir() {
        let mut folder = Folder(path.parent()?.to_owned());
        let is_matrix = folder.find(MATRIX)? == path;
        return (is_matrix && folder.find(ROWS).or(folder.find(COLUMNS)).is_some())
            .then(|| read(&name, &mut folder));
    }
    let inner = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let has_matrix = |path| Some(Folder(path)).filter(|folder| folder.find(MATRIX).is_some());
    let mut folders = match has_matrix(path.to_owned()) {
        Some(folder) => vec![folder],
        None => inner.filter_map(has_matrix).collect(),
    };
    let problem = match &mut folders[..] {
        [folder] => return Some(read(&name, folder)),
        [] => format!("this folder has no {MATRIX}; name BrainSpan's download, or a table"),
        _ => format!("several folders in this one hold an {MATRIX}; name one of them"),
    };
    Some(Err(malformed(problem).in_file(&name)))
}

pub(super) fn read(name: &str, files: &mut dyn Files) -> Result<GeneTable, Error> {
    let in_file = |file| move |fault: Fault| fault.in_file(&format!("{name}: {file}"));
    let mut text = |file| Ok(io::read_to_string(decode(files.open(file)?))?);
    let rows = text(ROWS).map_err(in_file(ROWS))?;
    let samples = text(COLUMNS).and_then(|text| metadata::samples(&text));
    let samples = samples.map_err(in_file(COLUMNS))?;
    let bytes = files.open(MATRIX).map_err(in_file(MATRIX))?;
    let (genes, draft) = rayon::join(|| metadata::genes(&rows), || matrix(decode(bytes), samples));
    let genes = genes.map_err(in_file(ROWS))?;
    draft.and_then(|draft| named(draft, &genes)?.finish(name)).map_err(in_file(MATRIX))
}

fn matrix(text: impl Read + Send, samples: Vec<String>) -> Result<Draft, Fault> {
    let names = [vec![String::new()], samples].concat();
    let identifiers = Identifiers::numbered(names.len());
    let sheet = Sheet { separator: ',', names, header: None, rows: Vec::new() };
    delimited::parse(&sheet, &identifiers, Blocks::new(text), Stored::Values)
}

fn named(mut draft: Draft, genes: &[GeneName]) -> Result<Draft, Fault> {
    let (expected, found) = (genes.len(), draft.rows.len());
    if found != expected {
        let cut = if found < expected { MATRIX } else { ROWS };
        return Err(malformed(format!(
            "it has {found} rows and {ROWS} has {expected}; does {cut} end early?"
        )));
    }
    for row in &mut draft.rows {
        // The row number has been read as if it were an Entrez id.
        let number = row.name.get(Kind::Entrez).and_then(|number| number.parse::<usize>().ok());
        let gene = number.and_then(|number| genes.get(number - 1));
        let unknown = || Cause::Malformed(format!("the first cell is no row number of {ROWS}"));
        row.name = gene.ok_or_else(|| unknown().at(row.place))?.clone();
    }
    Ok(draft)
}
