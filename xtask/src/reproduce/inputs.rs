//! The data in memory, read once for all the runs that can share it.

use std::collections::BTreeMap;

use ribolearn::{
    core::{Context, Progress, Rows},
    pipeline::{
        Dataset, Folded, Recipe,
        genes::{GeneData, GeneFiles, GeneRecipe},
    },
    seq::Input,
};

use super::{
    digest,
    recipes::AnyRecipe,
    sources::Sources,
    study::{Data, Role},
};

/// What it hands out is needed until the process ends, and so is never freed.
pub struct Inputs<'a> {
    pub sources: &'a Sources,
    context: Context<'a>,
    /// The set to train on, then any to test on.
    sequences: BTreeMap<Data, &'static [Dataset]>,
    folded: Vec<(Data, &'static Folded)>,
    genes: Vec<(GeneRecipe, &'static GeneData)>,
}

impl<'a> Inputs<'a> {
    pub fn new(sources: &'a Sources, seed: u64, progress: &'a dyn Progress) -> Self {
        let context = Context { seed, progress };
        Self { sources, context, sequences: BTreeMap::new(), folded: Vec::new(), genes: Vec::new() }
    }

    pub fn get_seed(&self) -> u64 {
        self.context.seed
    }

    pub fn get_subject(&mut self, data: Data, recipe: &AnyRecipe) -> anyhow::Result<Subject> {
        Ok(match recipe {
            AnyRecipe::Sequences(_) => Subject::Sequences(self.sequences(data)?),
            AnyRecipe::Genes(recipe) => Subject::Genes(self.genes(recipe)?),
        })
    }

    /// One data set for each of [`Data::roles`].
    pub fn sequences(&mut self, data: Data) -> anyhow::Result<&'static [Dataset]> {
        if let Some(known) = self.sequences.get(&data) {
            return Ok(known);
        }
        let mut sets = Vec::new();
        for file in self.sources.of(data.roles()) {
            let set = Dataset::read(Input::open(&file.path)?, None, self.context.progress)?;
            sets.push(if data == Data::Families {
                set.classes_of_several_families()?
            } else {
                set
            });
        }
        for (test, file) in sets.iter().zip(self.sources.of(data.roles())).skip(1) {
            let distinct = !test.rows_absent_from(&sets[0]).is_empty();
            anyhow::ensure!(
                distinct,
                "{}: every sequence is in the training set",
                file.path.display()
            );
        }
        Ok(self.sequences.entry(data).or_insert(sets.leak()))
    }

    pub fn folded(&mut self, data: Data, recipe: &Recipe) -> anyhow::Result<&'static Folded> {
        if let Some((_, known)) =
            self.folded.iter().find(|one| one.0 == data && one.1.suits(recipe))
        {
            return Ok(known);
        }
        let folded =
            &*Box::leak(Box::new(Folded::new(recipe, &self.sequences(data)?[0], self.context)?));
        self.folded.push((data, folded));
        Ok(folded)
    }

    pub fn genes(&mut self, recipe: &GeneRecipe) -> anyhow::Result<&'static GeneData> {
        if let Some((_, known)) = self.genes.iter().find(|one| one.0.reads_like(recipe)) {
            return Ok(known);
        }
        let path = |role| self.sources.0[&role].path.clone();
        let files = GeneFiles {
            labels: path(Role::Labels),
            negatives: None,
            tables: vec![path(Role::Expression)],
            transcripts: vec![path(Role::Transcripts)],
        };
        let genes = &*Box::leak(Box::new(GeneData::read(&files, recipe, self.context.progress)?));
        let same = self.genes.iter().all(|(_, other)| other.features.ids() == genes.features.ids());
        anyhow::ensure!(same, "a gene's transcripts are too short for some recipes' k-mers only");
        self.genes.push((recipe.clone(), genes));
        Ok(genes)
    }
}

/// The data of a run.
#[derive(Clone, Copy)]
pub enum Subject {
    /// The set to train on, then any to test on.
    Sequences(&'static [Dataset]),
    Genes(&'static GeneData),
}

impl Subject {
    pub fn sets(self) -> &'static [Dataset] {
        if let Self::Sequences(sets) = self { sets } else { &[] }
    }

    /// A digest of the id and class of each row, which changes if the files are read differently.
    pub fn digest_rows(self) -> String {
        let tables = match self {
            Self::Sequences(sets) => {
                Vec::from_iter(sets.iter().map(|set| (set.batch().ids(), set.labels())))
            }
            Self::Genes(genes) => vec![(genes.features.ids(), &genes.labels)],
        };
        let rows = tables.into_iter().flat_map(|(ids, labels)| ids.iter().zip(labels.names()));
        digest::of_text(&String::from_iter(rows.map(|(id, class)| format!("{id}\t{class}\n"))))
    }

    /// Such as `6320 sequences of 13 classes`.
    pub fn size(self) -> String {
        match self {
            Self::Sequences(sets) => {
                let (records, classes) = (sets[0].row_count(), sets[0].labels().classes().len());
                format!("{records} sequences of {classes} classes")
            }
            Self::Genes(GeneData { labels, .. }) => {
                format!(
                    "{} genes, {} of them positive",
                    labels.row_count(),
                    labels.class_sizes()[1]
                )
            }
        }
    }
}
