//! The columns of the tables as features: which, and under what names.

use ndarray::Array2;
use ribolearn_core::{DenseMatrix, Names};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Member, leaks, remarks::Remarks};
use crate::{Error, GeneTable};

pub(super) struct Features<'a> {
    tables: &'a [GeneTable],
    /// The columns in use, for each table.
    columns: Vec<Vec<usize>>,
}

impl<'a> Features<'a> {
    /// The columns in which any of `members` has a value.
    pub(super) fn new(
        tables: &'a [GeneTable],
        members: &[Member],
        remarks: &mut [Remarks],
    ) -> Result<Self, Error> {
        let mut columns = Vec::new();
        for (index, table) in tables.iter().enumerate() {
            let has_value = |&column: &usize| {
                members.is_empty()
                    || members.iter().any(|member| !member.holdings.rows[index][column].is_nan())
            };
            columns.push(remarks[index].filled_columns(table, has_value)?);
        }
        Ok(Self { tables, columns })
    }

    /// The first table in which `member` lacks a value.
    pub(super) fn gap(&self, member: &Member) -> Option<&'a str> {
        let mut rows = self.columns.iter().zip(&member.holdings.rows);
        let index =
            rows.position(|(columns, row)| columns.iter().any(|&column| row[column].is_nan()))?;
        Some(self.tables[index].name())
    }

    pub(super) fn matrices(
        &self,
        genes: &Names,
        members: &[Member],
        remarks: &mut [Remarks],
    ) -> Result<Vec<DenseMatrix>, Error> {
        let labels = Vec::from_iter(members.iter().map(|member| member.positive));
        let matrix = |(index, schema): (usize, Names)| {
            let (table, columns) = (&self.tables[index], &self.columns[index]);
            let value =
                |(row, column): (usize, usize)| members[row].holdings.rows[index][columns[column]];
            let values = Array2::from_shape_fn((members.len(), columns.len()), value);
            leaks::check(table, columns, values.view(), &labels, &mut remarks[index])?;
            Ok(DenseMatrix::new(genes.clone(), schema, values)
                .expect("every row and column is named"))
        };
        self.schemas().into_iter().enumerate().map(matrix).collect()
    }

    /// A name that several tables use is led by its table's, and one that repeats is numbered.
    fn schemas(&self) -> Vec<Names> {
        let names = |index: usize| {
            self.columns[index].iter().map(move |&column| &self.tables[index].columns()[column])
        };
        let mut users = FxHashMap::<_, FxHashSet<_>>::default();
        for index in 0..self.tables.len() {
            names(index).for_each(|name| _ = users.entry(name).or_default().insert(index));
        }
        let mut taken = FxHashSet::default();
        let mut unique = |table: &GeneTable, name: &String| {
            let file = table
                .name()
                .trim_end_matches(['/', '\\'])
                .rsplit(['/', '\\'])
                .next()
                .unwrap_or_default();
            let base = if users[name].len() > 1 { format!("{file}:{name}") } else { name.clone() };
            let (mut name, mut number) = (base.clone(), 1);
            while !taken.insert(name.clone()) {
                number += 1;
                name = format!("{base} ({number})");
            }
            name
        };
        let tables = self.tables.iter().enumerate();
        tables
            .map(|(index, table)| names(index).map(|name| unique(table, name)).collect())
            .collect()
    }
}
