//! Which character separates the cells.

use ribolearn_core::text::{Row, SEPARATORS, rows};

use super::is_comment;
use crate::{
    cell::{is_number, is_value, mostly},
    heading::Heading,
    name::is_ensembl,
};

/// The first separator that frees recognisable cells in about as many rows as any does.
///
/// Counting separators would not do: decimal commas and descriptions hold them too.
pub(super) fn find(text: &str) -> char {
    let candidates = Vec::from_iter(SEPARATORS.into_iter().chain([' ']));
    let start = text.match_indices('\n').nth(1000).map_or(text, |(end, _)| &text[..end]);
    let votes = |&separator: &char| {
        let rows = if start.contains(separator) { rows(start, separator) } else { Vec::new() };
        rows.iter().filter(|row| is_split_well(row)).count()
    };
    let votes = Vec::from_iter(candidates.iter().map(votes));
    let most = votes.iter().copied().max().unwrap_or_default();
    let chosen = votes.iter().position(|&votes| 2 * votes > most);
    let is_common =
        |&separator: &char| mostly(start.lines(), |line| line.trim().contains(separator));
    chosen
        .or_else(|| candidates.iter().position(is_common))
        .map_or(SEPARATORS[0], |index| candidates[index])
}

fn is_split_well(Row { cells, .. }: &Row) -> bool {
    // `CHD8 1,5` at the comma leaves `CHD8 1`.
    let is_cut_in_a_number = cells[0].rsplit_once(' ').is_some_and(|(_, last)| is_number(last))
        && cells.get(1).is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()));
    let is_known =
        |cell: &String| is_value(cell) || is_ensembl(cell) || Heading::marks_header(cell);
    cells.len() > 1 && !is_comment(&cells[0]) && !is_cut_in_a_number && cells.iter().any(is_known)
}
