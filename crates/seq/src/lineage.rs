//! The family and the clan that a file gives a record.

use ribolearn_core::text::is_missing;

use crate::Record;

/// A record's family, and the clan of related families that it is in.
///
/// Each comes from the header's `family=NAME` or `clan=NAME`, or else from the Stockholm alignment:
/// its `#=GF AC`, failing that `ID`, and its `#=GF CL`. `-` and `NA` name nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lineage {
    /// Such as `RF00005`.
    pub family: Option<String>,
    /// Such as `CL00001`.
    pub clan: Option<String>,
}

impl Lineage {
    pub(crate) fn of(record: &Record, alignment: &Self) -> Self {
        let named = |key, otherwise: &Option<String>| {
            let name = record.tag(key).filter(|name| is_name(name));
            name.or(otherwise.as_deref()).map(str::to_owned)
        };
        Self { family: named("family", &alignment.family), clan: named("clan", &alignment.clan) }
    }

    /// Takes in the tag and the first word of a `#=GF` line.
    pub(crate) fn annotate(&mut self, tag: &str, name: &str) {
        match tag {
            _ if !is_name(name) => {}
            "AC" => self.family = Some(name.to_owned()),
            "ID" if self.family.is_none() => self.family = Some(name.to_owned()),
            "CL" => self.clan = Some(name.to_owned()),
            _ => {}
        }
    }
}

/// What the header alone says.
impl From<&Record> for Lineage {
    fn from(record: &Record) -> Self {
        Self::of(record, &Self::default())
    }
}

/// Whether `text` names a group, rather than holding the place of none.
pub(crate) fn is_name(text: &str) -> bool {
    text != "-" && !is_missing(text)
}
