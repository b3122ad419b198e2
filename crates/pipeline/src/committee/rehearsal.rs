//! Asking about training records that the parts of a committee have not seen.

use ndarray::Array2;
use rayon::prelude::*;
use ribolearn_classic::Choice;
use ribolearn_core::{Context, Labels, Rows, Split};
use ribolearn_eval::grouped_folds;
use ribolearn_nn::FittedPerceptron;

use super::{
    lessons::{Lessons, Role},
    options::{Evidence, Traits, options},
    references::References,
    regression::DescriptorRegression,
    shape::{Opinion, predict_opinions},
};
use crate::Error;

pub const FOLDS: usize = 4;
/// The most options that one rehearsal scores.
const MAX_OPTIONS: usize = 1_200_000;

/// A held-out specimen.
pub struct Question {
    /// The row of its record.
    pub row: usize,
    pub role: Role,
    /// Whether it is a record whose reverse complement aligns best with another class.
    pub is_mirrored: bool,
    pub choice: Choice,
    /// The options of `choice` as the prefilter estimates them, if there is one.
    pub estimated_options: Option<Array2<f32>>,
}

pub struct Rehearsal<'a> {
    pub lessons: &'a Lessons<'a>,
    /// With the training row of each.
    pub references: Option<&'a (References, Vec<usize>)>,
    pub regression: Option<&'a DescriptorRegression>,
    pub classes: &'a [Traits],
    pub context: Context<'a>,
}

impl Rehearsal<'_> {
    /// Questions on records whose relatives stay in training, though their exact copies do not.
    pub fn familiar(&self) -> Result<Vec<Question>, Error> {
        let Lessons { examples, codes, .. } = self.lessons;
        let rows = examples.items().iter().zip(codes);
        self.run(rows.map(|(example, code)| format!("{code} {}", example.sequence())).collect())
    }

    /// Questions on records whose whole kindred is held out. A class of one kindred has none to
    /// offer, and is never held out whole.
    pub fn strange(&self) -> Result<Vec<Question>, Error> {
        let Lessons { labels, kindreds, varieties, .. } = self.lessons;
        let is_new = |row: usize| varieties[labels.codes()[row]] > 1;
        let group = |(row, kindred): (usize, &usize)| {
            if is_new(row) { kindred.to_string() } else { format!("row {row}") }
        };
        let mut questions = self.run(kindreds.codes().iter().enumerate().map(group).collect())?;
        questions.retain(|question| is_new(question.row));
        Ok(questions)
    }

    fn run(&self, groups: Labels) -> Result<Vec<Question>, Error> {
        let Context { seed, progress } = self.context;
        let splits =
            grouped_folds(self.lessons.labels, &groups, FOLDS.min(groups.classes().len()), seed)?;
        let ask = |(fold, split)| {
            self.ask(split, seed.wrapping_add(1 + fold as u64)).inspect(|_| progress.advance(1))
        };
        let folds: Result<Vec<_>, _> = splits.par_iter().enumerate().map(ask).collect();
        Ok(folds?.into_iter().flatten().collect())
    }

    /// Trains without the test rows of `split`, and gathers the evidence on their specimens.
    fn ask(&self, split: &Split, seed: u64) -> Result<Vec<Question>, Error> {
        let (lessons, none) = (self.lessons, self.classes.len());
        let learners = lessons.teach(split.train(), seed)?;
        let mut is_held = vec![false; lessons.codes.len()];
        split.test().iter().for_each(|&row| is_held[row] = true);
        let mut is_taught = Vec::from_iter((0..=none).map(|class| class == none));
        split.train().iter().for_each(|&row| is_taught[lessons.codes[row]] = true);

        let (items, strands) = (&lessons.items, lessons.committee.strands().len());
        let is_fair = |&at: &usize| is_held[items[at].row] && is_taught[items[at].truth];
        let every = (items.len() * strands * none).div_ceil(MAX_OPTIONS);
        let asked = Vec::from_iter((0..items.len()).filter(is_fair).step_by(every));
        let rows = Vec::from_iter(asked.iter().flat_map(|at| at * strands..(at + 1) * strands));
        let network = learners.network.as_ref();
        let outputs =
            network.map(|network| network.log_probabilities(&lessons.inputs.select(&rows)));
        let outputs = outputs.transpose()?;

        let evidence = |(strand, output)| {
            let mut evidence = Evidence::of_kmers(strand, none, &learners);
            if let Some((references, rows)) = self.references {
                evidence.align(strand, references, |reference| !is_held[rows[reference]]);
            }
            evidence.opinion =
                outputs.as_ref().map(|all| Opinion::new(all.values().row(output), none));
            evidence
        };
        let estimated_opinions = match self.regression.zip(network) {
            Some((regression, network)) => self.estimate_opinions(regression, network, &asked)?,
            None => Vec::new(),
        };
        let question = |(place, &at): (usize, &usize)| {
            let item = &items[at];
            let each = item.specimen.strands.iter().zip(place * strands..).map(evidence);
            let mut each = Vec::from_iter(each);
            let mirror = self
                .references
                .zip(each.get(1))
                .and_then(|((all, _), minus)| all.nearest_class(&minus.hits));
            let is_mirrored = item.role == Role::Record
                && mirror.is_some_and(|class| class != item.truth && class != none);
            let exact_options = options(&each, self.classes);
            let chosen = if item.truth < none { item.truth } else { exact_options.nrows() - 1 };
            let opinions = estimated_opinions.get(place * strands..(place + 1) * strands);
            let estimated_options = opinions.map(|opinions| {
                each.iter_mut()
                    .zip(opinions)
                    .for_each(|(strand, opinion)| strand.opinion = Some(opinion.clone()));
                options(&each, self.classes)
            });
            Question {
                row: item.row,
                role: item.role,
                is_mirrored,
                choice: Choice { options: exact_options, chosen, weight: 0.0 },
                estimated_options,
            }
        };
        Ok(asked.par_iter().enumerate().map(question).collect())
    }

    /// The network's output for the estimated descriptors of each strand of the given items.
    fn estimate_opinions(
        &self,
        regression: &DescriptorRegression,
        network: &FittedPerceptron,
        item_indices: &[usize],
    ) -> Result<Vec<Opinion>, Error> {
        let Lessons { committee, items, scale, .. } = self.lessons;
        let strands =
            item_indices.par_iter().flat_map_iter(|&index| &items[index].specimen.strands);
        let descriptors = strands.map(|strand| regression.estimate_descriptors(committee, strand));
        let descriptors = descriptors.collect::<Result<Vec<_>, _>>()?;
        predict_opinions(network, scale, &descriptors, self.classes.len())
    }
}
