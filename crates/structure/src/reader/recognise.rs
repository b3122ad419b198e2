//! Telling structures from sequences alone, and from tables.

use std::io::{self, BufRead};

use super::{bpseq, lines::Lines};

/// The lines without a header after which a file is taken for something else.
const HEADLESS_LINES: usize = 100;

/// Whether `text` starts with dot-bracket or BPSEQ records. It reads until a line decides: for
/// FASTA, that is the second header.
///
/// ```
/// use ribolearn_structure::holds_structures;
///
/// assert!(holds_structures(">a\nGAAAC\n(...)\n".as_bytes())?);
/// assert!(!holds_structures(">aligned\nGAAAC\n...AC\n".as_bytes())?);
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn holds_structures(text: impl BufRead) -> io::Result<bool> {
    let mut lines = Lines::new(text);
    // Dots alone may be an alignment's gaps, unless every record has one for each letter.
    let (mut letters, mut dots, mut has_dotted) = (0, 0, false);
    let (mut headless, mut is_headed) = (0, false);
    while let Some((_, line)) = lines.next_if(|_| true)? {
        let word = line.split_whitespace().next().unwrap_or_default();
        let is_mark = |mark: char| mark.is_ascii_alphabetic() || "()[]{}<>.,:_-~".contains(mark);
        if line.starts_with('>') {
            if is_headed && letters != dots {
                return Ok(false);
            }
            has_dotted |= dots > 0;
            (letters, dots, is_headed) = (0, 0, true);
        } else if bpseq::row(&line).is_some() {
            return Ok(true);
        } else if word.chars().all(|mark| ".:".contains(mark)) {
            dots += word.len();
        } else if word.contains(['(', '[', '{', '<']) {
            // Without a header, only a sequence above tells this from a cell of a table.
            let least = if is_headed { 1 } else { word.len() };
            return Ok(letters >= least && word.chars().all(is_mark));
        } else if !is_headed && (line.starts_with('@') || word.contains([',', ';'])) {
            return Ok(false);
        } else if is_headed || word == line {
            letters += word.len();
        }
        headless += usize::from(!is_headed);
        if headless > HEADLESS_LINES {
            break;
        }
    }
    Ok(letters == dots && (has_dotted || dots > 0))
}
