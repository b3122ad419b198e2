//! One shard's file, a record at a time.

use std::{
    fmt,
    fs::File,
    hash::{DefaultHasher, Hasher},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    mem,
    path::PathBuf,
};

use anyhow::{Context, ensure};
use ribolearn::seq::Input;

use super::form::Form;

const BUFFER_BYTES: usize = 1 << 15;

/// It is displayed as its path.
pub struct Part {
    pub form: Form,
    /// A table's first line, or nothing.
    pub header: String,
    input: Input,
    /// The first line of a file without a header, until its record is read.
    held: String,
    records: usize,
    hasher: DefaultHasher,
}

impl Part {
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let bytes = BufReader::with_capacity(BUFFER_BYTES, Reopened { path, offset: 0 });
        let (mut input, mut held) = (Input::new(&name, bytes)?, String::new());
        input.read_line(&mut held).with_context(|| name.clone())?;
        let form = Form::of(&held)
            .with_context(|| format!("{name}: this is not the output of `classify` or `fold`"))?;
        let header = if form == Form::Tsv { mem::take(&mut held) } else { String::new() };
        Ok(Self { form, header, input, held, records: 0, hasher: DefaultHasher::new() })
    }

    /// Puts the next record's lines in `record`, unless the file has ended.
    pub fn read(&mut self, record: &mut String) -> anyhow::Result<bool> {
        record.clear();
        record.push_str(&mem::take(&mut self.held));
        let mut is_whole = true;
        for _ in usize::from(!record.is_empty())..self.form.lines_a_record() {
            is_whole &= self.input.read_line(record).with_context(|| self.to_string())? > 0;
        }
        if record.is_empty() {
            return Ok(false);
        }
        self.records += 1;
        ensure!(is_whole && record.ends_with('\n'), "{}: this record is cut short", self.place());
        let is_record = match self.form {
            Form::Tsv => *record != self.header,
            form => Form::of(record) == Some(form),
        };
        ensure!(is_record, "{}: a record should start here", self.place());
        self.hasher.write(record.as_bytes());
        Ok(true)
    }

    /// The file and line of the last record read.
    pub fn place(&self) -> String {
        let before = (self.records - 1) * self.form.lines_a_record() + self.header.lines().count();
        format!("{self}: line {}", before + 1)
    }

    /// A hash of the records read, if there are any.
    pub fn digest(&self) -> Option<u64> {
        (self.records > 0).then(|| self.hasher.finish())
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.input.name())
    }
}

/// A file that is open only while it is read, since shards may outnumber a process's handles.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let count = file.read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}
