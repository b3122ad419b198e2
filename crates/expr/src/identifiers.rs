//! Which columns name the genes, and which only look like measurements.

use ribolearn_core::text::Row;
use rustc_hash::FxHashSet;

use crate::{
    GeneName,
    cell::{integer, is_number, is_value, label, mostly},
    error::{Fault, malformed},
    heading::Heading,
    name::is_ensembl,
    sheet::filled,
};

pub(crate) struct Identifiers {
    id: Option<usize>,
    symbol: Option<usize>,
    entrez: Option<usize>,
    /// Row numbers, other ids and annotation.
    pub ignored: Vec<usize>,
    /// The columns that remain.
    pub others: Vec<usize>,
}

impl Identifiers {
    /// Judges by the `names` of the columns and by the first `rows`.
    pub(crate) fn find(names: &[String], rows: &[Row]) -> Result<Self, Fault> {
        let column =
            |(index, name): (usize, &String)| Column { index, heading: Heading::of(name), rows };
        let columns = Vec::from_iter(names.iter().enumerate().map(column));
        let is_headless = names.iter().all(String::is_empty);
        let first =
            |test: &dyn Fn(&Column) -> bool| columns.iter().find(|c| test(c)).map(|c| c.index);
        let headed = |headings: &[Heading], test: &dyn Fn(&Column) -> bool| {
            headings.iter().find_map(|&heading| first(&|c| c.heading == heading && test(c)))
        };

        let is_ids = |c: &Column| mostly(c.cells(), is_ensembl);
        // gnomAD 4 has as many Entrez ids in the same column.
        let has_ids = |c: &Column| mostly(c.cells().filter(|cell| !is_number(cell)), is_ensembl);
        let ensembl = headed(&[Heading::Gene], &is_ids)
            .or_else(|| first(&is_ids))
            .or_else(|| headed(&[Heading::Gene], &has_ids));
        let id = ensembl.or_else(|| headed(&[Heading::Gene, Heading::Blank], &|c| c.is_words()));
        let is_symbols = |c: &Column| Some(c.index) != id && c.is_words() && !is_ids(c);
        let symbol = headed(&[Heading::Symbol], &|c| Some(c.index) != id)
            .or_else(|| headed(&[Heading::Name, Heading::Gene], &is_symbols))
            .or_else(|| ensembl.and(headed(&[Heading::Blank], &|c| is_symbols(c) && c.is_varied())))
            // GCT keeps the symbol under `Description`.
            .or_else(|| {
                first(&|c| {
                    names[c.index].eq_ignore_ascii_case("description")
                        && is_symbols(c)
                        && c.is_varied()
                })
            });
        // Beside an Ensembl id, a numeric `gene_id` is the provider's own, as in BrainSpan.
        let is_entrez =
            |c: &Column| c.is_integers() && (id.or(symbol).is_none() || !c.counts_rows());
        let entrez = headed(&[Heading::Entrez], &|c| Some(c.index) != id)
            .or_else(|| headed(&[Heading::Gene], &is_entrez).filter(|_| id.is_none()));
        let id = match id.or(symbol).or(entrez) {
            Some(_) => id,
            None => first(&|c| c.heading != Heading::Annotation && c.is_words())
                .or_else(|| first(&|c| c.is_words() && c.is_varied()))
                .or_else(|| {
                    first(&|c| c.index == 0 && c.is_integers() && c.is_varied() && !c.counts_rows())
                }),
        };
        let Some(gene) = [id, symbol, entrez].into_iter().flatten().min() else {
            let is_bare = is_headless && columns.first().is_some_and(Column::counts_rows);
            return Err(malformed(if is_bare {
                "the rows have numbers but no genes; if this is BrainSpan's expression_matrix.csv, \
                 name the zip or the folder that also holds its metadata"
            } else {
                "no column holds gene ids or symbols; name it `gene` in a header"
            }));
        };

        let is_ignored = |c: &Column| match c.heading {
            Heading::Entrez | Heading::Symbol => true,
            Heading::Gene | Heading::Name | Heading::Annotation => !c.is_fractions(),
            Heading::Blank if !is_headless && c.is_integers() && c.is_varied() => true,
            // R calls the row names of a file that it has read back `X`.
            _ if c.index == 0 && gene == 1 => {
                c.counts_rows() && rows.len() > 2 || names[0] == "X" && c.is_integers()
            }
            _ => c.counts_rows() && rows.len() >= 10,
        };
        let (ignored, others) = (0..columns.len())
            .filter(|&index| ![id, symbol, entrez].contains(&Some(index)))
            .partition(|&index| is_ignored(&columns[index]));
        Ok(Self { id, symbol, entrez, ignored, others })
    }

    /// A row number, and values in the rest of `width` columns.
    pub(crate) fn numbered(width: usize) -> Self {
        let others = (1..width).collect();
        Self { id: None, symbol: None, entrez: Some(0), ignored: Vec::new(), others }
    }

    /// The columns of the id, the symbol and the Entrez id.
    pub(crate) fn columns(&self) -> [Option<usize>; 3] {
        [self.id, self.symbol, self.entrez]
    }

    /// The gene of a row, given its `cell` in any column.
    pub(crate) fn name<'a>(&self, cell: impl Fn(usize) -> &'a str) -> GeneName {
        let [id, symbol, entrez] = self.columns().map(|column| column.map(&cell));
        GeneName::new(id, symbol, entrez)
    }
}

struct Column<'a> {
    index: usize,
    heading: Heading,
    rows: &'a [Row],
}

impl Column<'_> {
    fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        filled(self.rows, self.index)
    }

    /// Whether the cells could be ids. Under a heading that says so, one word is enough.
    fn is_words(&self) -> bool {
        match self.heading {
            Heading::Gene => self.cells().any(|cell| !is_value(cell)),
            _ => mostly(self.cells(), |cell| !is_value(cell) && !cell.contains(' ')),
        }
    }

    fn is_integers(&self) -> bool {
        let mut numbers = self.cells().filter(|cell| is_number(cell)).peekable();
        numbers.peek().is_some() && numbers.all(|cell| integer(cell).is_some())
    }

    fn is_fractions(&self) -> bool {
        mostly(self.cells(), is_number) && !self.is_integers()
    }

    fn is_varied(&self) -> bool {
        2 * FxHashSet::from_iter(self.cells()).len() > self.cells().count()
            && !self.cells().all(|cell| label(cell).is_some())
    }

    /// Whether the cells count up from 0 or 1.
    fn counts_rows(&self) -> bool {
        let counts_from =
            |start| self.cells().map(integer).eq((start..).take(self.rows.len()).map(Some));
        counts_from(0) || counts_from(1)
    }
}
