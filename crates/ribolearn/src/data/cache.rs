//! The folder that downloads go to.

use std::{
    env,
    ffi::OsString,
    io::ErrorKind,
    path::{Path, PathBuf},
    time::Duration,
};

use etcetera::BaseStrategy;
use ribolearn_core::Progress;

use super::{Cause, Dataset, Error, client, partial::Partial, transfer::Transfer};

/// A folder of downloaded files, and where they come from.
#[derive(Clone, Debug)]
pub struct Cache {
    dir: PathBuf,
    mirror: Option<String>,
    timeout: Duration,
}

impl Cache {
    /// A cache in `dir` that fetches from the providers. The folder is made when it is needed.
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        Self { dir: dir.into(), mirror: None, timeout: Duration::from_secs(20) }
    }

    /// The cache that the command uses. `dir` defaults to `RIBOLEARN_CACHE` and then to `ribolearn`
    /// in the user's cache folder; `mirror` defaults to `RIBOLEARN_MIRROR`.
    pub fn locate(dir: Option<&Path>, mirror: Option<&str>) -> Result<Self, Error> {
        let setting = |given: Option<OsString>, variable| {
            given.or_else(|| env::var_os(variable).filter(|value| !value.is_empty()))
        };
        let cache = match setting(dir.map(Into::into), "RIBOLEARN_CACHE") {
            Some(dir) => Self::new(dir),
            None => {
                let folders = etcetera::choose_base_strategy().map_err(|_| Error::NoHome)?;
                Self::new(folders.cache_dir().join("ribolearn"))
            }
        };
        match setting(mirror.map(Into::into), "RIBOLEARN_MIRROR") {
            Some(mirror) => cache.with_mirror(&mirror.to_string_lossy()),
            None => Ok(cache),
        }
    }

    /// Fetches `<url>/<file name>` and never asks the providers.
    pub fn with_mirror(self, url: &str) -> Result<Self, Error> {
        if !client::is_folder(url) {
            return Err(Error::Mirror(url.to_owned()));
        }
        Ok(Self { mirror: Some(url.trim_end_matches('/').to_owned()), ..self })
    }

    /// Sets how long a server may stay silent; 20 seconds by default.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Where the file is, or will be.
    pub fn path(&self, dataset: &Dataset) -> PathBuf {
        self.dir.join(dataset.file)
    }

    /// The address that the file is fetched from.
    pub fn url(&self, dataset: &Dataset) -> String {
        match &self.mirror {
            Some(mirror) => format!("{mirror}/{}", dataset.file),
            None => dataset.url.to_owned(),
        }
    }

    /// Fetches the file unless it is present, and returns its path. A present file that fails its
    /// check is an error and is kept, since it may hold someone's edits.
    ///
    /// The steps of `progress` are bytes. A task of 0 steps is one of unknown size.
    pub fn download(&self, dataset: &Dataset, progress: &dyn Progress) -> Result<PathBuf, Error> {
        let path = self.path(dataset);
        // Before taking the lock, so that a read-only cache can be used.
        match dataset.check.verify(&path) {
            Ok(()) => return Ok(path),
            // Another run may have fetched it since.
            Err(Cause::Disk(error)) if error.kind() == ErrorKind::NotFound => {}
            Err(cause) if path.is_file() => return Err(Error::Unusable { path, cause }),
            Err(_) => {}
        }
        self.fetch_unless(|| dataset.check.verify(&path).is_ok(), dataset, progress)
    }

    /// As [`download`](Self::download), but always fetches. The old file stays until the new one
    /// has passed its check.
    pub fn refresh(&self, dataset: &Dataset, progress: &dyn Progress) -> Result<PathBuf, Error> {
        self.fetch_unless(|| false, dataset, progress)
    }

    /// `has_arrived` is asked under the lock, whose last holder may have fetched the file.
    fn fetch_unless(
        &self,
        has_arrived: impl Fn() -> bool,
        dataset: &Dataset,
        progress: &dyn Progress,
    ) -> Result<PathBuf, Error> {
        let (url, path) = (self.url(dataset), self.path(dataset));
        let waiting =
            || progress.note(&format!("waiting for another download of {}", dataset.name));
        let fetch = || {
            let mut partial = Partial::lock(&self.dir, dataset.file, &url, waiting)?;
            if !has_arrived() {
                let agent = &client::agent(&url, self.timeout);
                Transfer { agent, dataset, progress }.run(&mut partial)?;
                partial.commit(&path)?;
            }
            Ok(())
        };
        match fetch() {
            Ok(()) => Ok(path),
            Err(cause) => Err(Error::Download {
                name: dataset.name.to_owned(),
                url: dataset.url.to_owned(),
                mirror: self.mirror.clone(),
                path,
                cause: Box::new(cause),
            }),
        }
    }
}
