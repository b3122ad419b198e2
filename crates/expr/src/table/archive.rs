//! BrainSpan's download, as a zip.

use std::io::Read;

use super::{GeneTable, brainspan};
use crate::{
    Error,
    error::{Fault, malformed},
    input::{Archive, damaged_zip, files},
    wording::listed,
};

pub(super) fn read(name: &str, mut archive: Archive) -> Result<GeneTable, Error> {
    let files = files(&mut archive).map_err(|fault| fault.in_file(name))?;
    let folders =
        Vec::from_iter(files.iter().filter_map(|file| file.strip_suffix(brainspan::MATRIX)));
    match folders[..] {
        [folder] => brainspan::read(name, &mut Folder { archive, folder }),
        _ => Err(malformed(format!(
            "the archive holds neither one table nor one BrainSpan download; unpack it and name \
             the table (it holds {})",
            listed(&files)
        ))
        .in_file(name)),
    }
}

struct Folder<'a> {
    archive: Archive,
    folder: &'a str,
}

impl brainspan::Files for Folder<'_> {
    fn open(&mut self, file: &str) -> Result<Box<dyn Read + Send + '_>, Fault> {
        let index = self.archive.index_for_name(&format!("{}{file}", self.folder));
        let index = index.ok_or_else(brainspan::absent)?;
        Ok(Box::new(self.archive.by_index(index).map_err(damaged_zip)?))
    }
}
