//! Files of dot-bracket and BPSEQ records.

mod bpseq;
mod lines;
mod recognise;

use std::io::{self, BufRead};

use ribolearn_core::{InvalidLetter, Sequence};

use self::lines::Lines;
pub use self::{bpseq::BpseqError, recognise::holds_structures};
use crate::{NotationError, Structure, dot_bracket};

/// What alignments put where a sequence has no nucleotide.
const GAPS: &[u8] = b"-.~_";

/// A structure with its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The header line without its `>`, or else the name in a comment above the record, or empty.
    pub header: String,
    /// The structure.
    pub structure: Structure,
}

/// Why a file is not records of structures. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A sequence holds something else than nucleotides.
    #[error("line {0}: {1}")]
    Sequence(usize, InvalidLetter),
    /// A structure is malformed.
    #[error("line {0}: {1}")]
    Notation(usize, NotationError),
    /// A record stops after its sequence.
    #[error("line {0}: the sequence has no dot-bracket structure after it")]
    NoStructure(usize),
    /// A structure stands where a sequence belongs.
    #[error("line {0}: expected a `>` header or a sequence")]
    NoSequence(usize),
    /// BPSEQ rows are malformed.
    #[error("line {0}: {1}")]
    Bpseq(usize, BpseqError),
}

/// Reads records of a `>` header, a sequence and its structure, or of BPSEQ rows.
///
/// Sequence and structure may each be wrapped. Gap columns are dropped, with their pairs. Blank
/// lines and `#` or `;` comments are skipped, and so is what ViennaRNA's programs add: energies, and
/// further structures after the first.
///
/// ```
/// use ribolearn_structure::Reader;
///
/// let text = ">hairpin\nGGGAAACCC\n(((...))) ( -1.20)\n";
/// let records: Vec<_> = Reader::new(text.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(records[0].structure.pairs().count(), 3);
/// # Ok::<(), ribolearn_structure::ReadError>(())
/// ```
pub struct Reader<R: BufRead> {
    lines: Lines<R>,
    line: usize,
}

impl<R: BufRead> Reader<R> {
    /// Reads from decompressed text.
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), line: 0 }
    }

    /// The line, from 1, on which the last record starts.
    pub fn line(&self) -> usize {
        self.line
    }

    fn record(&mut self) -> Result<Option<Record>, ReadError> {
        let Some(&(line, _)) = self.lines.peek(0)? else { return Ok(None) };
        self.line = line;
        let name = self.lines.name();
        let is_title = self.lines.peek(1)?.is_some_and(|(_, next)| bpseq::is_first_row(next));
        let header = self
            .lines
            .next_if(|line| line.starts_with('>') || is_title && bpseq::row(line).is_none())?
            .map(|(_, line)| title(&line).to_owned());
        let structure = match self.lines.peek(0)? {
            Some((_, line)) if bpseq::row(line).is_some() => bpseq::read(&mut self.lines)?,
            _ => self.dot_bracket()?,
        };
        Ok(Some(Record { header: header.or(name).unwrap_or_default(), structure }))
    }

    fn dot_bracket(&mut self) -> Result<Structure, ReadError> {
        let (mut columns, mut last_line) = (Vec::new(), 0);
        while let Some((number, line)) =
            self.lines.next_if(|line| !line.starts_with('>') && !is_notation(line))?
        {
            let words = line.split_whitespace().filter(|word| {
                word.parse::<f64>().is_err() || word.starts_with(char::is_alphabetic)
            });
            let letters = String::from_iter(words).into_bytes();
            let masked = Vec::from_iter(
                letters.iter().map(|letter| if GAPS.contains(letter) { b'N' } else { *letter }),
            );
            Sequence::new(&masked).map_err(|error| ReadError::Sequence(number, error))?;
            columns.extend(letters);
            last_line = number;
        }
        if columns.is_empty()
            && let Some((number, _)) = self.lines.next_if(|line| !line.starts_with('>'))?
        {
            return Err(ReadError::NoSequence(number));
        }

        let (mut notation, mut open) = (String::new(), 0);
        while notation.len() < columns.len() {
            // `>` starts a header, unless a wrapped structure is waiting to close a `<`.
            let Some((number, line)) =
                self.lines.next_if(|line| open > 0 || !line.starts_with('>'))?
            else {
                break;
            };
            let part = line.split_whitespace().next().unwrap_or_default();
            open += part.matches('<').count() as isize - part.matches('>').count() as isize;
            notation.push_str(part);
            last_line = number;
        }
        if notation.is_empty() && !columns.is_empty() {
            return Err(ReadError::NoStructure(last_line));
        }
        let is_extra = |line: &str| {
            !line.starts_with('>') && is_notation(line) || line.starts_with("frequency of mfe")
        };
        while self.lines.next_if(is_extra)?.is_some() {}

        without_gaps(&columns, notation).map_err(|error| ReadError::Notation(last_line, error))
    }
}

/// A header without its `>`, and without the energy that RNAstructure puts before the name.
fn title(line: &str) -> &str {
    let header = line.strip_prefix('>').unwrap_or(line).trim_start();
    let energy_and_name = header.strip_prefix("ENERGY = ").map(str::trim_start);
    energy_and_name.map_or(header, |rest| rest.split_once(' ').unwrap_or_default().1.trim_start())
}

/// Letters are brackets too and gaps look like dots, so it takes another bracket or no letter.
fn is_notation(line: &str) -> bool {
    let word =
        line.split_whitespace().find(|word| word.parse::<usize>().is_err()).unwrap_or_default();
    word.contains(['(', ')', '[', ']', '{', '}', '<', '>', ',', ':'])
        || !word.contains(char::is_alphabetic)
}

fn without_gaps(columns: &[u8], notation: String) -> Result<Structure, NotationError> {
    // Gaps are no letters, so this holds for every record that is not from an alignment.
    if let Ok(sequence) = Sequence::new(columns) {
        return Structure::from_dot_bracket(sequence, &notation);
    }
    let is_gap = |column: usize| GAPS.contains(&columns[column]);
    let pairs = dot_bracket::parse(&notation, columns.len())?;
    let mut symbols = notation.into_bytes();
    for (i, j) in pairs.into_iter().filter(|&(i, j)| is_gap(i) || is_gap(j)) {
        (symbols[i], symbols[j]) = (b'.', b'.');
    }
    let kept = (0..columns.len()).filter(|&column| !is_gap(column));
    let (letters, notation): (Vec<_>, String) =
        kept.map(|column| (columns[column], char::from(symbols[column]))).unzip();
    Structure::from_dot_bracket(Sequence::new(&letters).expect("each line was checked"), &notation)
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.record().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Record>, String> {
        Reader::new(text.as_bytes()).collect::<Result<_, _>>().map_err(|error| error.to_string())
    }

    #[test]
    fn the_way_a_file_is_saved_does_not_change_its_records() {
        let clean = read(">a x\nGGAACCAACCAAGG\n((..<<..))..>>\n>b\nACGU\n....\n").unwrap();
        assert_eq!(clean.len(), 2);
        for variant in [
            "\r\n> a x \r\nggaaccaaccaagg\r\n((..[[..))..]] (-3.10)\r\n\r\n>b\r\nACGT\r\n....",
            ">a x\nGGAACCAACCAAGG\nAA..((..aa..))\n>b\nACGU\n....\n",
            ">a x\nGGAACCAACCAAGG\nAA::<<__aa,,\n>>\n>b\nACGU\n::::\n",
            ">a x\n-GGAACCAACC..AAGG\n(((..[[..)))...]]\n; aligned\n>b\nAC-GU\n.....\n",
            ">a x\nGGAACCAACCAAGG -3.1 1.0\n((..[[..))..]] -3.1\n{(,.....)}.... [ -3.4]\n \
             frequency of mfe structure in ensemble 0.6\n>b\nACGU\n....\n....\n",
            "# made by hand\n>a x\nGGAACC\nAACCAA\nGG\n((..<<\n..))..\n>>\n>b\nACGU\n::::\n\n",
        ] {
            assert_eq!(read(variant).unwrap(), clean);
        }
    }

    #[test]
    fn headers_and_nucleotides_may_be_absent() {
        assert_eq!(read("ACGU\n....\nGAAAC\n(...)\n").unwrap().len(), 2);
        let lengths = read(">a\n\n\n>b\nA\n.\n").unwrap().into_iter().map(|r| r.structure.len());
        assert_eq!(Vec::from_iter(lengths), [0, 1]);
    }

    #[test]
    fn faults_name_their_line() {
        for (text, message) in [
            (">a\nACGU\n>b\nACGU\n", "line 2: the sequence has no dot-bracket structure after it"),
            (">a\nACGU\n...\n>b\n", "line 3: the structure has 3 positions but the sequence has 4"),
            (">a\nACGU\n\n(...\n", "line 4: `(` at position 1 has no matching bracket"),
            (">a\nACJU\n....\n", "line 2: `J` at position 3 is not a nucleotide code"),
            ("<html>\n", "line 1: expected a `>` header or a sequence"),
        ] {
            assert_eq!(read(text).unwrap_err(), message);
        }
    }
}
