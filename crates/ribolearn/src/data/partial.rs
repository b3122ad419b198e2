//! A download in progress, which only one process may touch.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

/// The first bytes of a file, and where they came from.
pub struct Partial {
    path: PathBuf,
    url: String,
    /// The address, then the server's version of the file. This is also the lock, and so is never
    /// removed: a process waiting for it would hold a lock that the next one cannot see.
    origin: File,
}

impl Partial {
    /// Takes over the download of `url` into `dir`, calling `waiting` if another process has it.
    pub fn lock(dir: &Path, file: &str, url: &str, waiting: impl FnOnce()) -> io::Result<Self> {
        let dir = dir.join(".partial");
        fs::create_dir_all(&dir)?;
        let lock = dir.join(format!("{file}.lock"));
        let origin =
            File::options().read(true).write(true).create(true).truncate(false).open(lock)?;
        match origin.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                waiting();
                origin.lock()?;
            }
            Err(TryLockError::Error(error)) => return Err(error),
        }
        Ok(Self { path: dir.join(file), url: url.to_owned(), origin })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// The number of bytes so far.
    pub fn size(&self) -> u64 {
        fs::metadata(&self.path).map_or(0, |metadata| metadata.len())
    }

    /// The version that the bytes are of, which is empty if the server named none. `None` if they
    /// came from another address.
    pub fn version(&mut self) -> Option<String> {
        let mut text = String::new();
        self.origin.rewind().and_then(|()| self.origin.read_to_string(&mut text)).ok()?;
        let version = text.strip_prefix(&self.url)?.strip_prefix('\n')?.strip_suffix('\n')?;
        (!version.contains(char::is_control)).then(|| version.to_owned())
    }

    /// Starts again from nothing. The bytes go first, so that a crash cannot mislabel them.
    pub fn restart(&mut self, version: &str) -> io::Result<()> {
        self.discard()?;
        self.origin.set_len(0)?;
        self.origin.rewind()?;
        writeln!(self.origin, "{}\n{version}", self.url)
    }

    pub fn discard(&mut self) -> io::Result<()> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        }
    }

    /// The file, open at its end.
    pub fn append(&self) -> io::Result<File> {
        File::options().append(true).create(true).open(&self.path)
    }

    /// Replaces `target` in one step.
    pub fn commit(self, target: &Path) -> io::Result<()> {
        self.append()?.sync_all()?;
        fs::rename(&self.path, target)
    }
}
