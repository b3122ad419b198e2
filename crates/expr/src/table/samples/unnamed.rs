//! Another program's libsvm, which names neither rows nor columns.

use std::collections::BTreeSet;

use sprs::{CsMat, CsVec};

use super::{SampleTable, libsvm::entry, numbered};
use crate::{Cause, error::Fault};

/// A column is named after its number as written, so files may count from 0 or from 1.
pub(super) const PREFIX: &str = "libsvm:";

/// Whether the first row with more than a class is one of such a file.
pub(super) fn recognises(head: &str) -> bool {
    let mut telling = lines(head).filter(|(_, line)| line.parse::<f64>().is_err());
    telling.next().is_some_and(|(_, line)| row(line).is_some())
}

pub(super) fn read(text: &str) -> Result<SampleTable, Fault> {
    let (mut numbers, mut classes, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    for (number, line) in lines(text) {
        let unlike = "expected a class's number and ascending `column:value` pairs";
        let (class, entries) =
            row(line).ok_or_else(|| Cause::Malformed(unlike.into()).on_line(number))?;
        numbers.push(number);
        classes.push(class.to_string());
        rows.push(entries);
    }
    let used = Vec::from_iter(BTreeSet::from_iter(rows.iter().flatten().map(|entry| entry.0)));
    let mut values = CsMat::empty(sprs::CSR, used.len());
    for entries in rows {
        let placed = |(column, value)| (used.partition_point(|&other| other < column), value);
        let (places, data) = entries.into_iter().filter(|it| it.1 != 0.0).map(placed).unzip();
        values = values.append_outer_csvec(CsVec::new(used.len(), places, data).view());
    }
    let features = used.iter().map(|column| format!("{PREFIX}{column}")).collect();
    let table = SampleTable::checked([numbered(numbers.len()), features, classes], values)?;
    Ok(SampleTable { lines: numbers, ..table })
}

/// The lines that hold more than a comment, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bare = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty())
}

/// The class, as a number so that `+1` is `1.0`, and the entries.
fn row(line: &str) -> Option<(f64, Vec<(usize, f32)>)> {
    let mut words = line.split_whitespace();
    let class = words.next()?.parse().ok().filter(|class: &f64| class.is_finite())?;
    let entries: Vec<_> = words.map(entry).collect::<Option<_>>()?;
    entries.is_sorted_by(|one, next| one.0 < next.0).then_some((class, entries))
}
