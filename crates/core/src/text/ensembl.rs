//! Ensembl's stable ids, which headers and tables both hold.

/// `ENS`, a species, a letter for the kind of feature, and a number, in any letter case.
///
/// ```
/// let id = ribolearn_core::text::EnsemblId::starting("ensmusg00000053754.2").expect("an id");
/// assert_eq!((id.number, id.rest, id.is_gene()), ("00000053754", ".2", true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnsemblId<'a> {
    /// All before the number.
    pub letters: &'a str,
    /// The digits.
    pub number: &'a str,
    /// All after it, such as a version.
    pub rest: &'a str,
}

impl<'a> EnsemblId<'a> {
    /// The id that `text` starts with. A symbol such as `ENSAP1` differs only by its short number.
    pub fn starting(text: &'a str) -> Option<Self> {
        text.get(..3).filter(|start| start.eq_ignore_ascii_case("ENS"))?;
        let (letters, tail) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        let (number, rest) = tail.split_at(tail.bytes().take_while(u8::is_ascii_digit).count());
        (!number.is_empty()).then_some(Self { letters, number, rest })
    }

    /// Whether it names a gene, rather than a transcript or a protein.
    pub fn is_gene(self) -> bool {
        self.letters.ends_with(['G', 'g']) || self.is_y_copy()
    }

    /// Before release 25, GENCODE marked a gene's Y copy with an R in place of the first zero.
    pub fn is_y_copy(self) -> bool {
        self.letters.eq_ignore_ascii_case("ENSGR")
    }
}
