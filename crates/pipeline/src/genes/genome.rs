//! Every gene of the files, with what is known of it.

mod development;
mod kind;
mod learner;
pub(super) mod measures;

use std::path::Path;

use ribolearn_core::{DenseMatrix, Labels, Progress, Rows};
use ribolearn_expr::{Census, Dropped, GeneTable, NEGATIVE, POSITIVE, Reason};

pub use self::kind::{Background, Kind};
pub(super) use self::learner::Learner;
use self::{development::Development, measures::Measure};
use super::{GeneFiles, GeneRecipe, Loss, inputs::Inputs, similarity::Profiles};
use crate::Error;

/// The genes that have a value in any table, or a transcript.
#[derive(Clone, Debug)]
pub struct Genome {
    /// Without its tables.
    pub(super) census: Census,
    pub(super) kinds: Vec<Kind>,
    background: Background,
    /// The label that each gene trains with: its own, or that of an assumed negative.
    pub(super) training: Vec<Option<bool>>,
    /// The name of each source, and whether it has each gene.
    coverage: Vec<(String, Vec<bool>)>,
    pub(super) measures: Vec<Measure>,
    development: Development,
    /// Only an evaluation, which makes its own features, goes without.
    pub(super) learner: Option<Learner>,
}

impl Genome {
    /// Joins the files by gene, and makes the features of `recipe`. No label has a part in them.
    pub fn read(
        files: &GeneFiles,
        recipe: &GeneRecipe,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let inputs = Inputs::read(files, recipe, progress)?;
        let census = Census::assemble(inputs.sources(), progress)?;
        let genome = Self::of(&inputs, census, recipe, true, progress)?;
        Loss::count(genome.dropped()).iter().for_each(|loss| progress.warn(&loss.to_string()));
        Ok(genome)
    }

    pub(super) fn of(
        inputs: &Inputs,
        mut census: Census,
        recipe: &GeneRecipe,
        is_for_ranking: bool,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let names = inputs.tables.iter().map(|table| short_name(table.name()));
        let tables = Vec::from_iter(names.zip(std::mem::take(&mut census.tables)));
        let transcripts = inputs.transcripts.as_ref();
        let kinds = kind::of_genes(&census, &tables, transcripts, progress);
        let background = Background::choose(&kinds, &census);
        if census.negatives_assumed && background != Background::Coding {
            progress.warn(kind::UNKNOWN_BACKGROUND);
        }
        let usual = Vec::from_iter((0..kinds.len()).filter(|&row| background.holds(kinds[row])));
        let mut training = census.labels.clone();
        // Both classes come from the background, or else lying outside it would mark a positive.
        let is_assuming = census.negatives_assumed;
        for (row, label) in training.iter_mut().enumerate().filter(|_| is_assuming) {
            if background.holds(kinds[row]) {
                *label = label.or(census.assumable[row].then_some(false));
            } else if let Some(positive) = label.take() {
                census.dropped.push(left_out(&census, row, positive, Reason::OutsideBackground));
            }
        }

        let has = |(name, table): &(String, DenseMatrix)| {
            let rows = table.values().rows().into_iter();
            (name.clone(), rows.map(|row| row.iter().any(|value| !value.is_nan())).collect())
        };
        let mut coverage = Vec::from_iter(tables.iter().map(has));
        let has_records = census.transcripts.iter().map(|records| !records.is_empty());
        coverage.extend(transcripts.map(|_| ("transcripts".to_owned(), has_records.collect())));

        let learner = match &recipe.similarity {
            Some(_) => Some(Learner::Similarity(
                Profiles::read(inputs, &census, &tables, &usual, recipe)?.into(),
            )),
            None if is_for_ranking => {
                Some(Learner::steps(inputs, &census, &tables, recipe, progress)?)
            }
            None => None,
        };
        for (row, label) in training.iter_mut().enumerate() {
            if learner.as_ref().is_some_and(|learner| !learner.can_score(row))
                && let Some(positive) = label.take().and(census.labels[row])
            {
                census.dropped.push(left_out(&census, row, positive, Reason::Incomplete));
            }
        }
        let measures =
            measures::find(&tables, transcripts.map(|all| all.lengths(&census.transcripts)));
        let development = Development::new(&tables);
        Ok(Self { census, kinds, background, training, coverage, measures, development, learner })
    }

    /// Reads a table of other predictors, a column each, which evaluations then show beside their
    /// own figures. A higher score must mean a likelier positive. Nothing is fitted on them.
    pub fn compare_with(&mut self, scores: &Path, progress: &dyn Progress) -> Result<(), Error> {
        let table = GeneTable::open_ranks(scores)?;
        let scores = self.census.look_up(&table, progress)?;
        self.measures.extend(measures::predictors(&short_name(table.name()), &scores));
        Ok(())
    }

    /// The labelled genes that no fit trains on.
    pub fn dropped(&self) -> &[Dropped] {
        &self.census.dropped
    }

    /// Whether no file named negatives, so that the genes of the background stand in.
    pub fn negatives_assumed(&self) -> bool {
        self.census.negatives_assumed
    }

    /// The genes that count as usual.
    pub fn background(&self) -> Background {
        self.background
    }

    /// The name of each table, then `transcripts` if there are any, and whether it has the gene of
    /// this [`row`](super::RankedGene::row).
    pub fn coverage(&self, row: usize) -> impl Iterator<Item = (&str, bool)> {
        self.coverage.iter().map(move |(name, has)| (name.as_str(), has[row]))
    }

    /// The ages in the columns' names, such as `8 pcw`, youngest first.
    pub fn ages(&self) -> &[String] {
        &self.development.ages
    }

    /// The gene's mean value at each of [`Self::ages`], or NaN, all from one table.
    pub fn trajectory(&self, row: usize) -> Vec<f32> {
        self.development.of(row)
    }

    /// The rows that train, and their labels.
    pub(super) fn labelled(&self) -> (Vec<usize>, Labels) {
        labelled(self.training.iter().copied())
    }

    pub(super) fn learner(&self) -> &Learner {
        self.learner.as_ref().expect("a genome that is read has one")
    }
}

/// The rows that have a label, and those labels, which know both classes even if one has no row.
pub(super) fn labelled(labels: impl Iterator<Item = Option<bool>>) -> (Vec<usize>, Labels) {
    let known = labels.enumerate().filter_map(|(row, label)| Some((row, usize::from(label?))));
    let (rows, codes): (Vec<_>, Vec<_>) = known.unzip();
    (rows, Labels::from_iter([NEGATIVE, POSITIVE]).select(&codes))
}

fn left_out(census: &Census, row: usize, positive: bool, reason: Reason) -> Dropped {
    Dropped {
        gene: census.genes[row].clone(),
        symbol: census.symbols[row].clone(),
        positive,
        reason,
    }
}

/// A file's name without its folder and endings.
fn short_name(path: &str) -> String {
    let mut name = Path::new(path);
    let is_format = |ending: &std::ffi::OsStr| {
        ending.to_str().is_some_and(|ending| ending.starts_with(char::is_alphabetic))
    };
    for _ in 0..2 {
        if name.extension().is_some_and(is_format) {
            name = name.file_stem().map_or(name, Path::new);
        }
    }
    name.file_name().map_or(path.into(), |name| name.to_string_lossy().into())
}
