//! SFARI Gene's exports, whole or trimmed, in which every gene is positive.

use crate::{
    cell::{folded, label, mostly},
    sheet::{Sheet, filled},
};

/// `syndromic` holds 0 and 1, but both are ASD genes.
const HEADINGS: [&str; 4] = ["geneticcategory", "numberofreports", "syndromic", "eagle"];
const SCORES: [&str; 4] = ["genescore", "sfariscore", "sfarigenescore", "sfaricategory"];

/// Whether `column` is one of SFARI's own, and so holds no labels.
pub(super) fn owns(sheet: &Sheet, column: usize) -> bool {
    let is_score = |cell: &str| {
        let number = cell.trim_end_matches('S').replace(',', ".");
        number.is_empty() || number.parse().is_ok_and(|number: f64| (1.0..7.0).contains(&number))
    };
    // A score of 0 marks a gene that SFARI does not list.
    let cells = || filled(&sheet.rows, column);
    is_headed(sheet, column, &HEADINGS)
        || is_headed(sheet, column, &SCORES)
            && !mostly(cells(), |cell| !is_score(cell))
            && !cells().any(|cell| label(cell) == Some(false))
}

/// Whether some column is SFARI's own, and no score is another's.
pub(super) fn is_export(sheet: &Sheet) -> bool {
    let columns = || 0..sheet.names.len();
    columns().any(|column| owns(sheet, column))
        && columns().all(|column| !is_headed(sheet, column, &SCORES) || owns(sheet, column))
}

/// The column of SFARI's scores.
pub(super) fn scores(sheet: &Sheet) -> Option<usize> {
    (0..sheet.names.len()).find(|&column| is_headed(sheet, column, &SCORES) && owns(sheet, column))
}

/// A gene that is only syndromic counts as a strong candidate.
pub(super) fn grade(cell: &str) -> Option<f32> {
    let number = if cell == "S" { "2" } else { cell.trim_end_matches('S') };
    number.replace(',', ".").parse().ok().filter(|number| (1.0..7.0).contains(number))
}

fn is_headed(sheet: &Sheet, column: usize, headings: &[&str]) -> bool {
    headings.contains(&folded(&sheet.names[column]).as_str())
}
