//! Which records are held out together.

mod clustering;
mod scorable;

use ribolearn_core::{Labels, Progress, Rows};
use ribolearn_seq::GroupTable;

pub(crate) use self::scorable::Scorable;
use crate::{Dataset, Error, NO_CLASS};

/// What cross-validation keeps in one fold, so that a record is not scored by its relatives.
///
/// ```
/// use ribolearn_core::Silent;
/// use ribolearn_pipeline::{Dataset, Grouping};
/// use ribolearn_seq::Input;
///
/// let text = ">a tRNA family=RF00005 clan=CL00001\nGCGG\n>b Vault family=RF00006\nGGCU\n";
/// let data = Dataset::read(Input::new("my.fa", text.as_bytes())?, None, &Silent)?;
/// let groups = Grouping::Clan.groups(&data, &Silent)?.expect("clans are groups");
/// assert!(groups.names().eq(["CL00001", "RF00006"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// Near-identical sequences. A cluster that holds most of a class is split into closer ones.
    /// Rows of features are not grouped.
    #[default]
    Cluster,
    /// Each [family](Dataset::family). Only a record of [`NO_CLASS`] may lack one.
    Family,
    /// Each [clan](Dataset::clan), and each family that is in none.
    Clan,
    /// The group that a table gives the record's id, or else its family. Failing both, the family
    /// is a group of its own, or else the record is.
    Table(GroupTable),
    /// Nothing: the stratified folds of the papers.
    None,
}

impl Grouping {
    /// `cluster`, `family`, `clan`, `table` or `none`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Cluster => "cluster",
            Self::Family => "family",
            Self::Clan => "clan",
            Self::Table(_) => "table",
            Self::None => "none",
        }
    }

    /// Each record's group, unless nothing is grouped.
    pub fn groups(&self, data: &Dataset, progress: &dyn Progress) -> Result<Option<Labels>, Error> {
        let named = match self {
            Self::None => return Ok(None),
            Self::Cluster if data.batch().features().is_some() => {
                progress.warn("a table has no sequences to cluster, so folds are drawn by row; a table of groups keeps relatives together");
                return Ok(None);
            }
            Self::Cluster => return clustering::near_copies(data, progress).map(Some),
            Self::Family => or_families(data, |_| None)?,
            Self::Clan => clans(data, progress)?,
            Self::Table(table) => listed(data, table, progress)?,
        };
        // No file can hold a NUL, so these names are taken by no group.
        let or_alone = |(row, name): (usize, Option<&str>)| {
            name.map_or_else(|| format!("\0{row}"), str::to_owned)
        };
        Ok(Some(named.into_iter().enumerate().map(or_alone).collect()))
    }
}

/// The group that `wider` gives each row, or else its family.
fn or_families<'a>(
    data: &'a Dataset,
    wider: impl Fn(usize) -> Option<&'a str>,
) -> Result<Vec<Option<&'a str>>, Error> {
    let group = |(row, class)| match wider(row).or(data.family(row)) {
        None if class != NO_CLASS => Err(Error::NoFamily(data.sequences().ids()[row].clone())),
        group => Ok(group),
    };
    data.labels().names().enumerate().map(group).collect()
}

fn clans<'a>(data: &'a Dataset, progress: &dyn Progress) -> Result<Vec<Option<&'a str>>, Error> {
    let groups = or_families(data, |row| data.clan(row))?;
    if (0..data.row_count()).all(|row| data.clan(row).is_none()) {
        progress.warn("no record names a clan, so only families are held out; a table of groups can give the clans");
    }
    Ok(groups)
}

fn listed<'a>(
    data: &'a Dataset,
    table: &'a GroupTable,
    progress: &dyn Progress,
) -> Result<Vec<Option<&'a str>>, Error> {
    let ids = data.sequences().ids();
    let keys = |row: usize| [ids[row].as_str()].into_iter().chain(data.family(row));
    let unlisted =
        Vec::from_iter((0..ids.len()).filter(|&row| !keys(row).any(|key| table.lists(key))));
    match unlisted.first().map(|&row| &ids[row]) {
        Some(first) if unlisted.len() == ids.len() => return Err(Error::NoKeyInTable(first.clone())),
        Some(first) => progress.warn(&format!(
            "records that the table of groups lacks, so that each is grouped by its family or stands alone: {}, the first `{first}`",
            unlisted.len()
        )),
        None => {}
    }
    let group = |row| keys(row).find_map(|key| table.get(key)).or(data.family(row));
    Ok((0..ids.len()).map(group).collect())
}
