//! Sparse text: a class's number and `column:value` pairs on each line, with names in comments.

use std::io::{self, Write};

use ribolearn_core::{Labels, Storage};
use sprs::{CsMat, CsVec};

use super::{SampleTable, VERSION, require_version};
use crate::{
    Cause,
    error::{Fault, malformed},
    wording::quoted,
};

/// What the first line holds before the version.
const MARK: &str = "# ribolearn_features ";
const NO_CLASS: &str = "-1";

pub(super) fn recognises(head: &str) -> bool {
    head.trim_start().starts_with(MARK)
}

pub(super) fn entry(word: &str) -> Option<(usize, f32)> {
    let (column, value) = word.split_once(':')?;
    Some((column.parse().ok()?, value.parse().ok()?))
}

pub(super) fn write(table: &SampleTable, mut out: impl Write) -> io::Result<()> {
    let (ids, features) = (table.matrix.ids(), table.matrix.schema());
    let classes = Labels::from_iter((0..ids.len()).filter_map(|row| table.class(row)));
    let classes = classes.classes();
    let mut names = ids.iter().chain(features.iter()).chain(classes.iter());
    if let Some(name) = names.find(|name| name.contains(['\n', '\r'])) {
        return Err(io::Error::other(format!("{} holds a line break", quoted(name))));
    }
    writeln!(out, "{MARK}{VERSION}\n# rows {}", ids.len())?;
    (0..).zip(classes.iter()).try_for_each(|(at, name)| writeln!(out, "# class {at} {name}"))?;
    (1..).zip(features.iter()).try_for_each(|(at, name)| writeln!(out, "# feature {at} {name}"))?;
    for (row, values) in table.matrix.values().to_sparse().outer_iterator().enumerate() {
        match classes.binary_search(&table.classes[row]) {
            Ok(class) => write!(out, "{class}")?,
            Err(_) => write!(out, "{NO_CLASS}")?,
        }
        values.iter().try_for_each(|(column, value)| write!(out, " {}:{value}", column + 1))?;
        // Readers take the last column that they meet for the width.
        if row == 0 && features.len().checked_sub(1) != values.indices().last().copied() {
            write!(out, " {}:0", features.len())?;
        }
        writeln!(out, " # {}", ids[row])?;
    }
    Ok(())
}

pub(super) fn read(text: &str) -> Result<SampleTable, Fault> {
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).peekable();
    let mut take = |start: &str| {
        lines.next_if(|(_, line)| line.starts_with(start)).map(|(_, line)| &line[start.len()..])
    };
    require_version(take(MARK).unwrap_or_default())?;
    let promised = take("# rows ").and_then(|rows| rows.parse::<usize>().ok());
    let mut names = |kind, first: usize| {
        Vec::from_iter(
            (first..).map_while(|at| take(&format!("# {kind} {at} ")).map(str::to_owned)),
        )
    };
    let (known, features) = (names("class", 0), names("feature", 1));

    let (mut ids, mut classes, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    let mut values = CsMat::empty(sprs::CSR, features.len());
    for (number, line) in lines {
        let unlike = "expected a known class's number, ascending `column:value` pairs and `# id`";
        let (id, class, entries) = row(line, &known, features.len())
            .ok_or_else(|| Cause::Malformed(unlike.into()).on_line(number))?;
        values = values.append_outer_csvec(entries.view());
        ids.push(id.to_owned());
        classes.push(class.to_owned());
        numbers.push(number);
    }
    if promised != Some(ids.len()) {
        return Err(malformed("the file does not end where `# rows` says; is it cut short?"));
    }
    Ok(SampleTable { lines: numbers, ..SampleTable::checked([ids, features, classes], values)? })
}

/// The id, the class and the values.
fn row<'a>(
    line: &'a str,
    classes: &'a [String],
    width: usize,
) -> Option<(&'a str, &'a str, CsVec<f32>)> {
    let (numbers, id) = line.split_once(" #")?;
    let mut words = numbers.split_whitespace();
    let class = match words.next()? {
        NO_CLASS => "",
        number => classes.get(number.parse::<usize>().ok()?)?,
    };
    let (mut columns, mut values) = (Vec::new(), Vec::new());
    for entry in words.map(entry).filter(|entry| !matches!(entry, Some((_, 0.0)))) {
        let (column, value) = entry?;
        columns.push(column.checked_sub(1)?);
        values.push(value);
    }
    Some((id.trim_start(), class, CsVec::try_new(width, columns, values).ok()?))
}
