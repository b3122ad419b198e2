//! Where a command's result goes.

mod paths;

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{self, Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use ribolearn::report::Document;
use same_file::Handle;

use self::paths::{destination, is_regular, reads, regular_file, would_overwrite};
use crate::{Usage, inputs::is_stdin};

const COMPRESSED: [&str; 5] = ["gz", "bgz", "bz2", "xz", "zst"];
const STDOUT: &str = "standard output";

/// Standard output, or a file that changes only on [`Output::commit`]. Errors name it.
pub struct Output {
    name: String,
    sink: BufWriter<Sink>,
    /// Whether the run goes on if nobody reads this any more, since it has another result to write.
    is_beside: bool,
}

enum Sink {
    Stdout(io::Stdout),
    /// A pipe or a device, which a rename would destroy.
    Special(File),
    /// With its path, free of links.
    Atomic(AtomicWriteFile, PathBuf),
}

impl Output {
    /// Fails if `path` is one of `inputs`.
    pub fn create(path: Option<&Path>, inputs: &[&Path]) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| !is_stdin(path)) else {
            let file = Handle::stdout().ok().filter(is_regular);
            if let Some(input) =
                file.and_then(|file| inputs.iter().find(|input| reads(input, &file)))
            {
                let input = input.display();
                return Err(Usage(format!("{input}: this input is also {STDOUT}")).into());
            }
            return Ok(Self::new(STDOUT.to_owned(), Sink::Stdout(io::stdout())));
        };
        let name = path.display().to_string();
        if name.ends_with(path::is_separator) || path.is_dir() {
            return Err(Usage(format!("{name}: the output must be a file, not a folder")).into());
        }
        if path
            .extension()
            .is_some_and(|extension| COMPRESSED.iter().any(|known| extension == *known))
        {
            return Err(Usage(format!(
                "{name}: output is not compressed; pipe it to a compressor instead"
            ))
            .into());
        }
        if inputs.iter().any(|input| would_overwrite(path, input)) {
            return Err(Usage(format!("{name}: the output would overwrite an input")).into());
        }
        let sink = Sink::open(path).map_err(|error| named(&name, error))?;
        Ok(Self::new(name, sink))
    }

    fn new(name: String, sink: Sink) -> Self {
        Self { name, sink: BufWriter::new(sink), is_beside: false }
    }

    /// A further output, which may be none of `others` or `inputs`.
    pub fn beside(others: &[&Self], path: &Path, inputs: &[&Path]) -> anyhow::Result<Self> {
        let new = Self::create(Some(path), inputs)?;
        let clashes = |other: &&Self| match (other.sink.get_ref(), new.sink.get_ref()) {
            (Sink::Stdout(_), Sink::Stdout(_)) => true,
            (Sink::Atomic(_, one), Sink::Atomic(_, other)) => one == other,
            _ => false,
        };
        if others.iter().any(clashes) {
            return Err(Usage(format!("{}: each output needs a file of its own", new.name)).into());
        }
        Ok(Self { is_beside: true, ..new })
    }

    /// Writes a page and commits it.
    pub fn publish(mut self, document: &Document) -> anyhow::Result<()> {
        self.write_all(document.html()?.as_bytes())?;
        Ok(self.commit()?)
    }

    /// Whether the user named a file.
    pub fn is_named(&self) -> bool {
        self.name != STDOUT
    }

    /// What follows the last dot of the file's name.
    pub fn extension(&self) -> Option<&str> {
        Path::new(&self.name).extension()?.to_str()
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        match self.sink.into_parts().0 {
            Sink::Atomic(file, _) => file.commit().map_err(|error| named(&self.name, error)),
            Sink::Stdout(_) | Sink::Special(_) => Ok(()),
        }
    }

    /// Names a failed write, or counts it as `done` if it does not matter.
    fn settle<T>(&self, written: io::Result<T>, done: T) -> io::Result<T> {
        match written {
            Err(error) if self.is_beside && error.kind() == io::ErrorKind::BrokenPipe => Ok(done),
            other => other.map_err(|error| named(&self.name, error)),
        }
    }
}

fn named(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{name}: {error}"))
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return File::create(path).map(Self::Special);
        }
        if regular_file(path) == Some(Handle::stdout()?) {
            return Ok(Self::Stdout(io::stdout()));
        }
        let path = destination(path)?;
        Ok(Self::Atomic(AtomicWriteFile::open(&path)?, path))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Special(file) => file,
            Self::Atomic(file, _) => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.sink.write(bytes);
        self.settle(written, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.sink.flush();
        self.settle(flushed, ())
    }
}
