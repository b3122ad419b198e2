//! The group of each record or family, from a table.

use std::collections::HashMap;

use super::{
    Fault,
    headings::{Headings, columns},
    layout::Layout,
    read,
    table::Table,
};
use crate::{Cause, Error, Input, lineage::is_name};

const HEADINGS: Headings = Headings {
    id: &["id", "accession"],
    class: &["group", "clan", "cluster", "family"],
    advice: Some("name one of them `id` and one `group` in a header"),
};

/// Groups by key, which is a record's id or a family's name.
///
/// It is laid out like a [`LabelTable`](super::LabelTable). The keys are under `id` and `accession`,
/// or else under `family`. The groups are under `group`, or else under the one of `clan`, `cluster`
/// and `family` that is there. `-`, `NA` and an empty cell are no group.
///
/// ```
/// use ribolearn_seq::{GroupTable, Input};
///
/// let text = "accession,id,clan\nRF00005,tRNA,CL00001\nRF00006,Vault,-\n";
/// let table = GroupTable::read(Input::new("families.csv", text.as_bytes())?)?;
/// assert_eq!(table.get("RF00005"), Some("CL00001"));
/// assert!(table.lists("Vault") && table.get("Vault").is_none());
/// # Ok::<(), ribolearn_seq::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupTable {
    /// Each key's group, and the line that first gave it.
    groups: HashMap<String, Option<(String, usize)>>,
}

impl GroupTable {
    /// Reads a whole table. It fails if a key has two groups.
    pub fn read(input: Input) -> Result<Self, Error> {
        read(input, Self::parse)
    }

    /// Whether `key` has a row, with or without a group.
    pub fn lists(&self, key: &str) -> bool {
        self.groups.contains_key(key)
    }

    /// The group of `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.groups.get(key)?.as_ref().map(|(group, _)| group.as_str())
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        let table = Table::parse(text, HEADINGS)?;
        let (keys, class) = names_in_use(&table);
        let mut found = Self { groups: HashMap::new() };
        for key in keys {
            let layout = Layout::of(&table, Headings { id: &[key], class, ..HEADINGS })?;
            for row in &table.rows[layout.first_row..] {
                let entered =
                    layout.pick(row).and_then(|(key, group)| found.enter(key, group, row.line));
                entered.map_err(|cause| (cause, Some(row.line)))?;
            }
        }
        if found.groups.is_empty() {
            return Err((Cause::Malformed("no row holds an id and a group".into()), None));
        }
        Ok(found)
    }

    fn enter(&mut self, key: &str, group: &str, line: usize) -> Result<(), Cause> {
        if !is_name(key) {
            return Ok(());
        }
        let known = self.groups.entry(key.to_owned()).or_default();
        if is_name(group) {
            let (earlier, earlier_line) = known.get_or_insert_with(|| (group.to_owned(), line));
            if earlier != group {
                return Err(Cause::Malformed(format!(
                    "`{key}` has group `{group}` here but `{earlier}` on line {earlier_line}"
                )));
            }
        }
        Ok(())
    }
}

/// The heading of each column of keys, and those that the column of groups may have.
fn names_in_use(table: &Table) -> (Vec<&'static str>, &'static [&'static str]) {
    let has = |name: &str| {
        table.rows.iter().any(|row| row.cells.len() > 1 && !columns(&[name], row).is_empty())
    };
    let keys = Vec::from_iter(HEADINGS.id.iter().copied().filter(|key| has(key)));
    let groups = if has("group") { &["group"] } else { HEADINGS.class };
    let above_families = groups.strip_suffix(&["family"]).unwrap_or(groups);
    if !keys.is_empty() {
        (keys, groups)
    } else if has("family") && above_families.iter().any(|name| has(name)) {
        (vec!["family"], above_families)
    } else {
        (vec!["id"], groups)
    }
}
