//! The class of each id, from a table.

mod groups;
mod headings;
mod layout;
mod table;

use std::{collections::HashMap, io::Read};

use ribolearn_core::text::is_missing;

pub use self::groups::GroupTable;
use self::{headings::Headings, layout::Layout, table::Table};
use crate::{Cause, Error, Input};

const HEADINGS: Headings = Headings { id: &["id"], class: &["class", "label"], advice: None };

/// Classes by id.
///
/// Tabs, semicolons, commas or spaces separate the columns. A header that names `id` and `class` or
/// `label` picks those; otherwise they are the first two, and any others must hold numbers.
/// Titles, `#` comments, empty rows, quotes
/// and padding are skipped. An empty or `NA` class is no label.
///
/// ```
/// use ribolearn_seq::{Input, LabelTable};
///
/// let text = "My RNAs\n\nClass;Length;ID\ntRNA;76;a\nNA;120;b\n";
/// let table = LabelTable::read(Input::new("labels.csv", text.as_bytes())?)?;
/// assert_eq!(table.get("a"), Some("tRNA"));
/// assert_eq!(table.get("b"), None);
/// # Ok::<(), ribolearn_seq::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LabelTable {
    /// Each id's class, and the line that first gave it.
    classes: HashMap<String, (String, usize)>,
}

/// A fault and its line.
type Fault = (Cause, Option<usize>);

impl LabelTable {
    /// Reads a whole table. It fails if an id has two classes, or none has any.
    pub fn read(input: Input) -> Result<Self, Error> {
        read(input, Self::parse)
    }

    /// The class of `id`.
    pub fn get(&self, id: &str) -> Option<&str> {
        self.classes.get(id).map(|(class, _)| class.as_str())
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        let table = Table::parse(text, HEADINGS)?;
        let layout = Layout::of(&table, HEADINGS)?;
        let mut classes = HashMap::new();
        for row in &table.rows[layout.first_row..] {
            let (id, class) = layout.pick(row).map_err(|cause| (cause, Some(row.line)))?;
            if id.is_empty() || is_missing(class) {
                continue;
            }
            let (earlier_class, earlier_line) =
                classes.entry(id.to_owned()).or_insert_with(|| (class.to_owned(), row.line));
            if earlier_class != class {
                let conflict = Cause::ConflictingClasses {
                    id: id.into(),
                    class: class.into(),
                    earlier_class: earlier_class.as_str().into(),
                    earlier_line: *earlier_line,
                };
                return Err((conflict, Some(row.line)));
            }
        }
        if classes.is_empty() {
            return Err((Cause::Malformed("no row holds an id and a class".into()), None));
        }
        Ok(Self { classes })
    }
}

/// What `parse` makes of the whole of `input`.
fn read<T>(mut input: Input, parse: fn(&str) -> Result<T, Fault>) -> Result<T, Error> {
    let mut text = String::new();
    let read = input.read_to_string(&mut text).map_err(|error| (error.into(), None));
    read.and_then(|_| parse(&text)).map_err(|(cause, line)| cause.at(input.name(), line))
}
