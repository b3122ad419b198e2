//! Files that are looked up in a census once it is made, so that they cannot change it.

use ndarray::{Array2, aview1};
use ribolearn_core::{DenseMatrix, Progress};

use super::Census;
use crate::{
    Error, GeneLabels, GeneName, GeneTable, error::malformed, name::Kind, wording::warning,
};

impl Census {
    /// For each gene, whether `later` adds it as a positive. It is `None` for a gene that was
    /// labelled already, under any name, and for one that either list may or may not mean.
    pub fn additions(
        &self,
        later: &GeneLabels,
        progress: &dyn Progress,
    ) -> Result<Vec<Option<bool>>, Error> {
        later.require_class(true)?;
        later.warnings.iter().for_each(|warning| progress.warn(warning));
        let is_open = |row: usize| self.labels[row].is_none() && !self.ambiguous[row];
        let mut added =
            Vec::from_iter((0..self.genes.len()).map(|row| is_open(row).then_some(false)));
        let (mut unmatched, mut lost) = (Vec::new(), Vec::new());
        for entry in later.entries.iter().filter(|entry| entry.positive == Some(true)) {
            let is_old = entry.name.keys().any(|key| self.listed.contains(&key));
            match self.candidates(&entry.name)[..] {
                [row] if !is_old => added[row] = added[row].and(Some(true)),
                _ => {
                    unmatched.push(&entry.name);
                    lost.extend((!is_old).then(|| entry.name.shown()));
                }
            }
        }
        self.possible_matches(&unmatched).into_iter().for_each(|row| added[row] = None);
        let what = "positives that match no single gene are left out";
        warning(later.name(), what, lost).inspect(|warning| progress.warn(warning));
        if !added.contains(&Some(true)) {
            let problem = "it adds no gene of the tables or transcripts to those labelled already";
            return Err(malformed(problem).in_file(later.name()));
        }
        Ok(added)
    }

    /// The values of `table` for these genes, with NaN where it has none, or rows that differ.
    pub fn look_up(
        &self,
        table: &GeneTable,
        progress: &dyn Progress,
    ) -> Result<DenseMatrix, Error> {
        table.warnings.iter().for_each(|warning| progress.warn(warning));
        let mut found = vec![Vec::new(); self.genes.len()];
        for row in &table.rows {
            if let [gene] = self.candidates(&row.name)[..] {
                found[gene].push(row);
            }
        }
        if found.iter().all(Vec::is_empty) {
            let problem = "none of its genes is in the tables or transcripts";
            return Err(malformed(problem).in_file(table.name()));
        }
        let mut values = Array2::from_elem((found.len(), table.columns().len()), f32::NAN);
        for (mut values, rows) in values.rows_mut().into_iter().zip(found) {
            if let [first, others @ ..] = &rows[..]
                && others.iter().all(|other| other.has_values_of(first))
            {
                values.assign(&aview1(&first.values));
            }
        }
        let matrix = DenseMatrix::new(self.genes.clone(), table.columns().clone(), values);
        Ok(matrix.expect("every row and column is named"))
    }

    /// The rows that any of `names` may mean, even if a spreadsheet made a date of it.
    pub(super) fn possible_matches(&self, names: &[&GeneName]) -> Vec<usize> {
        let mut rows = Vec::from_iter(names.iter().flat_map(|name| self.candidates(name)));
        if names.iter().any(|name| name.date().is_some() && name.keys().next().is_none()) {
            let at_risk = self.rows.iter().filter(|one| self.registry.is_at_risk(*one.0));
            rows.extend(at_risk.map(|one| *one.1));
        }
        rows
    }

    /// The rows that `name` may mean: by its id, unless its symbol is only another gene's.
    fn candidates(&self, name: &GeneName) -> Vec<usize> {
        let rows = |genes: &[usize]| {
            Vec::from_iter(genes.iter().filter_map(|gene| self.rows.get(gene).copied()))
        };
        let mut by_id = rows(&self.registry.find(name).into_genes());
        let by_symbol = name.key(Kind::Symbol).map(|key| rows(self.registry.named(&key)));
        if let Some(others) = by_symbol.filter(|rows| !rows.iter().any(|row| by_id.contains(row))) {
            by_id.extend(others);
        }
        by_id
    }
}
