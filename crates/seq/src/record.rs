//! A sequence with its header.

use ribolearn_core::Sequence;

use crate::Gene;

/// One record of a sequence file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The header's first word, or `unnamed` if it has none. Ids may repeat.
    pub id: String,
    /// The rest of the header; in Stockholm, the sequence's `#=GS … DE` text.
    pub description: String,
    /// The nucleotides, without gaps.
    pub sequence: Sequence,
    /// The line of the header, from 1; in Stockholm, the sequence's first line.
    pub line: usize,
}

impl Record {
    /// The header's second word, which names the class in a training file. `key=value` words are
    /// passed over.
    pub fn label(&self) -> Option<&str> {
        self.description.split_whitespace().find(|word| key_and_value(word).is_none())
    }

    /// The value of the header's first `key=value` word that has one. The key may be in any case.
    pub(crate) fn tag(&self, key: &str) -> Option<&str> {
        let mut tags = self.description.split_whitespace().filter_map(key_and_value);
        tags.find(|(found, value)| found.eq_ignore_ascii_case(key) && !value.is_empty())
            .map(|(_, value)| value)
    }

    /// The gene that the header names, in any of the dialects listed at [`Gene`].
    ///
    /// ```
    /// use ribolearn_seq::{Input, Reader};
    ///
    /// let text = ">NM_002299.4 LCT [organism=Homo sapiens] [GeneID=3938]\nAACAGUUCC\n";
    /// let mut reader = Reader::new(Input::new("rna.fna", text.as_bytes())?)?;
    /// let gene = reader.next().expect("one record")?.gene();
    /// assert_eq!(gene.symbol.as_deref(), Some("LCT"));
    /// assert_eq!(gene.entrez.as_deref(), Some("3938"));
    /// # Ok::<(), ribolearn_seq::Error>(())
    /// ```
    pub fn gene(&self) -> Gene {
        Gene::of(self)
    }

    /// The id and the description, without the leading `>`.
    pub fn header(&self) -> String {
        match self.description.as_str() {
            "" => self.id.clone(),
            description => format!("{} {description}", self.id),
        }
    }
}

fn key_and_value(word: &str) -> Option<(&str, &str)> {
    let is_key = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    word.split_once('=').filter(|(key, _)| !key.is_empty() && key.chars().all(is_key))
}
