//! Why a file could not be downloaded.

use std::{io, path::PathBuf};

use ureq::http::StatusCode;

/// Why a file could not be downloaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no home folder to hold the cache.
    #[error("there is no home folder; set RIBOLEARN_CACHE to a folder for the data")]
    NoHome,
    /// The mirror's address is unusable.
    #[error("the mirror `{0}` is not the http:// or https:// address of a folder")]
    Mirror(String),
    /// A file is present, but fails its check.
    #[error("{}: {cause}; it is left as it is: use --refresh to replace it", path.display())]
    Unusable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Cause,
    },
    /// One download failed.
    #[error(
        "cannot download {name}{}: {cause}\n  Try again, or fetch {url}\n  some other way and save it as {}",
        mirror.as_ref().map(|mirror| format!(" from {mirror}")).unwrap_or_default(),
        path.display()
    )]
    Download {
        /// The data set.
        name: String,
        /// Its address at its provider.
        url: String,
        /// The mirror that was asked instead.
        mirror: Option<String>,
        /// Where the file belongs.
        path: PathBuf,
        /// What went wrong.
        cause: Box<Cause>,
    },
}

impl Error {
    /// Whether no answer came, so that other downloads would likely wait and fail too.
    pub fn is_offline(&self) -> bool {
        matches!(self, Self::Download { cause, .. }
            if matches!(**cause, Cause::Unreachable(_) | Cause::TimedOut))
    }
}

/// What went wrong with one download.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// There was no connection, or no answer on it.
    #[error("the server cannot be reached ({0})")]
    Unreachable(String),
    /// The server fell silent.
    #[error("the connection timed out")]
    TimedOut,
    /// The answer was not the file.
    #[error("the server answered {}", status_text(*.0))]
    Status(u16),
    /// The redirects led nowhere.
    #[error("the server redirects without end, or to no address")]
    Redirects,
    /// Only a part of the file came.
    #[error("the connection broke before the end of the file")]
    Cut,
    /// The file failed its [`Check`](super::Check).
    #[error("{0}")]
    Invalid(String),
    /// The cache cannot be read or written.
    #[error("the cache folder cannot be used ({0})")]
    Disk(io::Error),
}

fn status_text(status: u16) -> String {
    StatusCode::from_u16(status).map_or_else(|_| status.to_string(), |known| known.to_string())
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::Disk(error)
    }
}

impl From<ureq::Error> for Cause {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(_) => Self::TimedOut,
            ureq::Error::TooManyRedirects | ureq::Error::RedirectFailed => Self::Redirects,
            ureq::Error::Io(error) => Self::Unreachable(error.to_string()),
            error => Self::Unreachable(error.to_string()),
        }
    }
}
