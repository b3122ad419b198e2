//! Fitting the scores to known structures.

mod example;
mod features;

use rand::seq::SliceRandom;
use rayon::prelude::*;
use ribolearn_core::{Context, seeded};
use ribolearn_structure::Structure;

use self::{example::Example, features::Features};
use crate::{
    Error, Scores,
    partition::{Observer, Partition},
    scores::Term,
};

const EPOCHS: usize = 12;
const BATCH: usize = 32;
/// The first step's size, which falls linearly to zero.
const RATE: f32 = 0.06;
const L2: f32 = 0.005;

impl Scores {
    /// The scores under which the reference `structures` are most likely, by Adam with an L2
    /// penalty. The gradient is each term's expected count less its count in the reference.
    ///
    /// References that look incomplete, or are longer than a window, are left out.
    pub fn fit(
        structures: &[Structure],
        Context { seed, progress }: Context,
    ) -> Result<Self, Error> {
        let mut examples = Vec::from_iter(structures.iter().filter_map(Example::new));
        if examples.is_empty() {
            return Err(Error::NoExamples);
        }
        let features = Features::new();
        progress.note(&format!(
            "{} parameters, {} structures",
            features.parameter_count(),
            examples.len()
        ));
        let mut adam =
            Adam::new(features.parameter_count(), EPOCHS * examples.len().div_ceil(BATCH));
        progress.start("fitting", adam.steps);

        let mut rng = seeded(seed);
        for epoch in 1..=EPOCHS {
            examples.shuffle(&mut rng);
            let mut total = 0.0;
            for batch in examples.chunks(BATCH) {
                let (loss, by_term) =
                    loss_and_gradient(&Partition::new(features.scores(&adam.parameters)?), batch)?;
                adam.step(&features.gradient(&by_term));
                total += loss;
                progress.advance(1);
            }
            progress.note(&format!("epoch {epoch}: loss {:.3}", total / examples.len() as f64));
        }
        features.scores(&adam.parameters)
    }
}

#[derive(Clone)]
struct Counts(Vec<f32>);

impl Observer for Counts {
    const COUNTS_TERMS: bool = true;

    #[inline(always)]
    fn term(&mut self, term: Term, expected: f64) {
        self.0[term.index()] += expected as f32;
    }
}

/// The sum of the negative log-likelihoods, and the gradient of their mean by each score.
fn loss_and_gradient(partition: &Partition, batch: &[Example]) -> Result<(f64, Vec<f32>), Error> {
    let zeros = Counts(vec![0.0; Term::COUNT]);
    let folded: Vec<_> =
        batch.par_iter().map(|example| partition.run(&example.sites, &zeros)).collect();
    let (mut loss, Counts(mut gradient)) = (0.0, zeros);
    for (example, folded) in batch.iter().zip(folded) {
        let (log_partitions, Counts(mut excess)) = folded?;
        loss += log_partitions[example.sites.len()];
        for &term in &example.terms {
            excess[term.index()] -= 1.0;
            loss -= f64::from(partition.scores().get(term));
        }
        gradient
            .iter_mut()
            .zip(excess)
            .for_each(|(sum, excess)| *sum += excess / batch.len() as f32);
    }
    Ok((loss, gradient))
}

struct Adam {
    parameters: Vec<f32>,
    /// The running means of each gradient and of its square.
    moments: Vec<(f32, f32)>,
    done: usize,
    steps: usize,
}

impl Adam {
    const DECAYS: (f32, f32) = (0.9, 0.98);
    /// Large, so that parameters of rare faces take small steps.
    const EPSILON: f32 = 1e-3;

    fn new(parameters: usize, steps: usize) -> Self {
        Self {
            parameters: vec![0.0; parameters],
            moments: vec![(0.0, 0.0); parameters],
            done: 0,
            steps,
        }
    }

    fn step(&mut self, gradient: &[f32]) {
        let rate = RATE * (1.0 - self.done as f32 / self.steps as f32);
        self.done += 1;
        let (first, second) = Self::DECAYS;
        let [first_bias, second_bias] =
            [first, second].map(|decay| 1.0 - decay.powi(self.done as i32));
        for ((parameter, (mean, square)), gradient) in
            self.parameters.iter_mut().zip(&mut self.moments).zip(gradient)
        {
            let gradient = gradient + L2 * *parameter;
            *mean = first * *mean + (1.0 - first) * gradient;
            *square = second * *square + (1.0 - second) * gradient * gradient;
            *parameter -=
                rate * (*mean / first_bias) / ((*square / second_bias).sqrt() + Self::EPSILON);
        }
    }
}
