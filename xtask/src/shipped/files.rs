//! The files within the folder of `--data`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use ribolearn::{
    core::text::{decompress, rows},
    pipeline::Dataset,
    seq::{Input, Reader, Record},
};

use super::CONTEXT;
use crate::reproduce::locate;

/// Files by name. Only those that were [found](Self::find) may be read.
pub struct Files(BTreeMap<&'static str, PathBuf>);

impl Files {
    pub fn find(folder: &Path, names: &[&'static str]) -> anyhow::Result<Self> {
        let found = names.iter().filter_map(|&name| Some((name, locate(folder, name)?)));
        let found = BTreeMap::from_iter(found);
        let absent =
            BTreeSet::from_iter(names.iter().copied().filter(|name| !found.contains_key(name)));
        ensure!(
            absent.is_empty(),
            "{} lacks {}",
            folder.display(),
            Vec::from_iter(absent).join(", ")
        );
        Ok(Self(found))
    }

    pub fn path(&self, name: &str) -> &Path {
        &self.0[name]
    }

    pub fn dataset(&self, name: &str) -> anyhow::Result<Dataset> {
        Ok(Dataset::read(Input::open(self.path(name))?, None, CONTEXT.progress)?)
    }

    pub fn records(&self, name: &str) -> anyhow::Result<Vec<Record>> {
        Ok(Reader::new(Input::open(self.path(name))?)?.collect::<Result<_, _>>()?)
    }

    /// What `parse` makes of the cells of each row that is not a comment.
    pub fn table<T>(
        &self,
        name: &str,
        separator: char,
        parse: impl Fn(&[String]) -> Option<T>,
    ) -> anyhow::Result<Vec<T>> {
        let path = self.path(name);
        let read = || io::read_to_string(decompress(Box::new(File::open(path)?))?);
        // cmscan writes lone quotes as ditto marks.
        let text = read().with_context(|| path.display().to_string())?.replace('"', "-");
        let rows = rows(&text, separator).into_iter().filter(|row| !row.cells[0].starts_with('#'));
        let fault = |line| format!("{}: line {line}: not a row of this table", path.display());
        rows.map(|row| parse(&row.cells).with_context(|| fault(row.line))).collect()
    }
}
