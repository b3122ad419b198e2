//! One reader for the three formats.

mod fasta;
mod fastq;
mod format;
mod letters;
mod lines;
mod stockholm;

use std::{
    iter::{self, FusedIterator},
    path::Path,
};

use self::{format::Format, lines::Lines};
use crate::{Cause, Error, Input, Lineage, Record};

/// Streams the records of a FASTA, FASTQ or Stockholm file, and ends after an error.
///
/// It holds one record at a time; for Stockholm, one alignment. Blank lines, `;` and `#` comments,
/// spaces, position numbers and the gaps `-.~_` are skipped. An empty file has no records.
///
/// ```
/// use ribolearn_seq::{Input, Reader};
///
/// let mut reader = Reader::new(Input::new("kinase.fa", ">kinase\nMEELL\n".as_bytes())?)?;
/// let message = reader.next().expect("an error").unwrap_err().to_string();
/// assert!(message.starts_with("kinase.fa: line 2: this is not nucleotide sequence"));
/// # Ok::<(), ribolearn_seq::Error>(())
/// ```
pub struct Reader {
    /// `None` once the records or an error have ended the file.
    parser: Option<Box<dyn Parser>>,
}

/// The reader of one format.
trait Parser: Send {
    /// The next record. A fault lies on the line that [`Self::lines`] has reached.
    fn record(&mut self) -> Result<Option<Record>, Cause>;

    fn lines(&self) -> &Lines;

    /// What the alignment that the last record is from says of itself.
    fn lineage(&self) -> Option<&Lineage> {
        None
    }
}

impl Reader {
    /// Opens a file, or standard input if `path` is `-`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::new(Input::open(path)?)
    }

    /// Tells the format from the first lines of `input`.
    pub fn new(input: Input) -> Result<Self, Error> {
        let mut lines = Lines::new(input);
        let format = Format::detect(&mut lines).map_err(|cause| lines.error(cause))?;
        let parser = format.map(|format| -> Box<dyn Parser> {
            match format {
                Format::Fasta => Box::new(fasta::Fasta::new(lines)),
                Format::Fastq => Box::new(fastq::Fastq::new(lines)),
                Format::Stockholm => Box::new(stockholm::Stockholm::new(lines)),
            }
        });
        Ok(Self { parser })
    }

    /// Each record with its family and clan.
    ///
    /// ```
    /// use ribolearn_seq::{Input, Reader};
    ///
    /// let text = "# STOCKHOLM 1.0\n#=GF AC RF00005\nphe GCGG-AUU\n//\n";
    /// let mut records = Reader::new(Input::new("seed.sto", text.as_bytes())?)?.with_lineages();
    /// let (_, lineage) = records.next().expect("one record")?;
    /// assert_eq!(lineage.family.as_deref(), Some("RF00005"));
    /// # Ok::<(), ribolearn_seq::Error>(())
    /// ```
    pub fn with_lineages(mut self) -> impl Iterator<Item = Result<(Record, Lineage), Error>> {
        iter::from_fn(move || {
            Some(self.next()?.map(|record| {
                let alignment = self.parser.as_ref().and_then(|parser| parser.lineage());
                let lineage = Lineage::of(&record, alignment.unwrap_or(&Lineage::default()));
                (record, lineage)
            }))
        })
    }
}

impl Iterator for Reader {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let parser = self.parser.as_mut()?;
        let item = parser.record().map_err(|cause| parser.lines().error(cause)).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.parser = None;
        }
        item
    }
}

impl FusedIterator for Reader {}
