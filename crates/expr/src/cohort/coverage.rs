//! Where each gene is in the tables and among the transcripts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Reason, Sources,
    registry::{Found, Gene, Registry},
};
use crate::{GeneName, GeneTable, name::Kind, table::GeneRow};

/// The positions of each gene in one file.
struct Index {
    positions: FxHashMap<Gene, Vec<usize>>,
    /// Genes that a name in the file may or may not stand for.
    unclear: FxHashSet<Gene>,
}

impl Index {
    /// Of a gene's positions, only those whose names have the lowest `rank` are kept.
    fn new<R: Ord>(
        names: &[&GeneName],
        registry: &Registry,
        rank: impl Fn(&GeneName) -> R,
    ) -> Self {
        let mut index = Self { positions: FxHashMap::default(), unclear: FxHashSet::default() };
        for (position, name) in names.iter().enumerate() {
            match registry.find(name) {
                Found::One(gene) => index.positions.entry(gene).or_default().push(position),
                Found::Unclear(genes) => index.unclear.extend(genes),
            }
        }
        for positions in index.positions.values_mut() {
            let best = positions.iter().map(|&position| rank(names[position])).min();
            positions.retain(|&position| Some(rank(names[position])) == best);
        }
        index
    }

    fn get(&self, gene: Gene, absent: impl FnOnce() -> Reason) -> Result<&[usize], Reason> {
        match self.positions.get(&gene) {
            Some(positions) => Ok(positions),
            None if self.unclear.contains(&gene) => Err(Reason::AmbiguousSymbol),
            None => Err(absent()),
        }
    }
}

pub(super) struct Coverage<'a> {
    tables: Vec<(&'a GeneTable, Index)>,
    transcripts: Option<(&'a str, Index)>,
}

/// What the sources hold for one gene.
#[derive(Default)]
pub(super) struct Holdings<'a> {
    /// Its row in each table.
    pub rows: Vec<&'a [f32]>,
    pub transcripts: Vec<usize>,
}

impl<'a> Coverage<'a> {
    pub(super) fn new(sources: &Sources<'a>, registry: &Registry) -> Self {
        // The X copy wins, and then a row that states the Ensembl id.
        let rank = |name: &GeneName| (name.is_y_copy(), name.get(Kind::Ensembl).is_none());
        let table = |table: &'a GeneTable| (table, Index::new(&table.genes(), registry, rank));
        let transcripts = sources.transcripts.map(|(file, names)| {
            (file, Index::new(&Vec::from_iter(names), registry, GeneName::is_y_copy))
        });
        Self { tables: sources.tables.iter().map(table).collect(), transcripts }
    }

    pub(super) fn holdings(&self, gene: Gene) -> Result<Holdings<'a>, Reason> {
        let rows = (0..self.tables.len()).map(|table| Ok(&self.row(table, gene)?.values[..]));
        let rows = rows.collect::<Result<_, _>>()?;
        Ok(Holdings { rows, transcripts: self.records(gene)?.to_vec() })
    }

    /// The row of `gene` in the table of this number.
    pub(super) fn row(&self, table: usize, gene: Gene) -> Result<&'a GeneRow, Reason> {
        let (table, ref index) = self.tables[table];
        let positions = index.get(gene, || Reason::NotInTable(table.name().to_owned()))?;
        let first = &table.rows[positions[0]];
        if !positions[1..].iter().all(|&row| table.rows[row].has_values_of(first)) {
            return Err(Reason::SeveralRows(table.name().to_owned()));
        }
        Ok(first)
    }

    /// The transcripts of `gene`, if any were given.
    pub(super) fn records(&self, gene: Gene) -> Result<&[usize], Reason> {
        let Some((file, index)) = &self.transcripts else { return Ok(&[]) };
        index.get(gene, || Reason::NoTranscript((*file).to_owned()))
    }

    /// Whether any table or transcript is surely of `gene`.
    pub(super) fn is_known(&self, gene: Gene) -> bool {
        let indices = self.tables.iter().map(|(_, index)| index);
        let mut indices = indices.chain(self.transcripts.iter().map(|(_, index)| index));
        indices.any(|index| index.positions.contains_key(&gene))
    }
}
