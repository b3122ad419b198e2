//! `--groups`

use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use ribolearn::{
    pipeline::{Error, Grouping},
    seq::{GroupTable, Input},
};

use crate::{Usage, inputs::is_stdin};

#[derive(Clone)]
pub enum Groups {
    Keyword(Grouping),
    Table(PathBuf),
}

impl Groups {
    pub fn new(word: PathBuf) -> Self {
        [Grouping::Cluster, Grouping::Family, Grouping::Clan, Grouping::None]
            .into_iter()
            .find(|grouping| word.as_os_str().eq_ignore_ascii_case(grouping.name()))
            .map_or(Self::Table(word), Self::Keyword)
    }

    pub fn table(&self) -> Option<&PathBuf> {
        if let Self::Table(path) = self { Some(path) } else { None }
    }

    pub fn grouping(&self) -> anyhow::Result<Grouping> {
        let path = match self {
            Self::Keyword(grouping) => return Ok(grouping.clone()),
            Self::Table(path) => path,
        };
        let mistyped = "is neither a file nor one of cluster, family, clan and none";
        ensure!(
            is_stdin(path) || path.exists(),
            Usage(format!("--groups: `{}` {mistyped}", path.display()))
        );
        Ok(Grouping::Table(GroupTable::read(Input::open(path)?)?))
    }
}

/// Adds to a refusal of the groups how to do without them.
pub fn with_way_out(error: Error) -> anyhow::Error {
    match error {
        Error::LoneGroups(_) | Error::Groups(_) => {
            anyhow!("{error}; `--groups none` draws folds by record, with relatives on both sides")
        }
        error => error.into(),
    }
}
