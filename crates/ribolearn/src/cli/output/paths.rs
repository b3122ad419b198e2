//! Whether two paths are one file, under any names.

use std::{
    fs, io,
    path::{self, Path, PathBuf},
};

use same_file::Handle;

use crate::inputs::is_stdin;

/// Also if neither exists yet, as with a file that is about to be downloaded.
pub fn would_overwrite(output: &Path, input: &Path) -> bool {
    match regular_file(output) {
        Some(file) => reads(input, &file),
        None if output.exists() || is_stdin(input) => false,
        None => destination(output).is_ok_and(|output| destination(input).ok() == Some(output)),
    }
}

/// Whether `input` is `file`, under any name.
pub fn reads(input: &Path, file: &Handle) -> bool {
    let input = if is_stdin(input) { Handle::stdin().ok() } else { regular_file(input) };
    input.as_ref() == Some(file)
}

pub fn is_regular(file: &Handle) -> bool {
    file.as_file().metadata().is_ok_and(|about| about.is_file())
}

/// Where a file written to `path` would be. Links are followed, so that they survive.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    if path.try_exists()? {
        return fs::canonicalize(path);
    }
    let folder = fs::canonicalize(path::absolute(path)?.with_file_name(""))?;
    match fs::read_link(path) {
        Ok(target) => destination(&folder.join(target)),
        Err(_) => Ok(folder.join(path.file_name().unwrap_or_default())),
    }
}

/// Only regular files are opened, since opening a pipe can block or consume it.
pub fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
