//! What a model makes of a record, and the call that follows.

use ndarray::Array2;
use ribolearn_core::{Names, Probabilities, Strand};

use crate::{Error, NO_CLASS, Status};

/// Whether a record that passes the screen may be left without a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It gets none if it is unlike the classes that were trained on.
    Allowed,
    /// It is taken to have a class, and gets the most probable.
    Never,
}

impl Rejection {
    /// An evaluation allows it only if some of its records truly have no class.
    pub(crate) fn in_scoring(truth: &Names) -> Self {
        if truth.iter().any(|class| class == NO_CLASS) { Self::Allowed } else { Self::Never }
    }
}

/// The verdict on one record.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Call {
    /// The most probable class, unless the record was screened out or rejected.
    pub class: Option<String>,
    /// The probability of that class.
    pub probability: Option<f32>,
    /// Whether the record passed the screen.
    pub status: Status,
    /// The strand that has the class, if the model reads both.
    pub strand: Option<Strand>,
    /// The most probable class but [`class`](Self::class). For a rejected record, the best of all.
    pub runner_up: Option<String>,
    /// The probability of that.
    pub runner_up_probability: Option<f32>,
    /// The training family that aligns best, if any aligns far better than chance.
    pub nearest_family: Option<String>,
}

impl Call {
    /// The call that names nothing.
    pub(crate) fn blank(status: Status) -> Self {
        let (class, runner_up, nearest_family) = (None, None, None);
        let (probability, runner_up_probability) = (None, None);
        Self {
            class,
            probability,
            status,
            strand: None,
            runner_up,
            runner_up_probability,
            nearest_family,
        }
    }
}

/// A model's view of a record that passes its screen.
pub(crate) struct Verdict {
    /// The probability of each class, given that the record has one.
    pub shares: Vec<f32>,
    /// The probability that it has none, and the most that is not rejected.
    pub none: f32,
    pub limit: f32,
    /// The strand of the best class.
    pub strand: Option<Strand>,
    pub family: Option<String>,
}

impl Verdict {
    /// A row is rejected if `none` is its most probable class.
    pub fn of_classifier(probabilities: &Probabilities) -> Vec<Self> {
        let none = probabilities.schema().iter().position(|class| class == NO_CLASS);
        let verdicts = probabilities.values().rows().into_iter().map(|row| {
            let mut shares = row.to_vec();
            let none = none.map_or(0.0, |none| std::mem::take(&mut shares[none]));
            let best = shares.iter().copied().fold(0.0, f32::max);
            shares
                .iter_mut()
                .for_each(|share| *share /= (1.0 - none).max(best).max(f32::MIN_POSITIVE));
            Self { shares, none, limit: best, strand: None, family: None }
        });
        verdicts.collect()
    }

    /// The classes from the most probable down. Ties keep their order.
    pub fn ranking(&self) -> Vec<usize> {
        let mut classes = Vec::from_iter(0..self.shares.len());
        classes.sort_by(|&a, &b| self.shares[b].total_cmp(&self.shares[a]));
        classes
    }

    pub fn call(self, classes: &Names, rejection: Rejection) -> Call {
        let may_reject = rejection == Rejection::Allowed;
        let of_any = if may_reject { 1.0 - self.none } else { 1.0 };
        let ranking = self.ranking().into_iter().filter(|&class| classes[class] != NO_CLASS);
        let mut named = ranking.map(|class| (classes[class].clone(), self.shares[class] * of_any));
        let best = if may_reject && self.none > self.limit { None } else { named.next() };
        let (strand, (class, probability)) = (self.strand.filter(|_| best.is_some()), best.unzip());
        let (runner_up, runner_up_probability) = named.next().unzip();
        let (status, nearest_family) = (Status::Ok, self.family);
        Call {
            class,
            probability,
            status,
            strand,
            runner_up,
            runner_up_probability,
            nearest_family,
        }
    }

    /// The probability of each class and then of `none`, which add up to 1.
    pub fn joint(&self) -> Vec<f32> {
        self.shares.iter().map(|share| share * (1.0 - self.none)).chain([self.none]).collect()
    }

    /// What an evaluation scores. It takes a row's largest value for the call and its probability,
    /// so whatever is more probable than the call is lowered to just below it.
    pub fn scores(&self, rejection: Rejection) -> Vec<f32> {
        if rejection == Rejection::Never {
            return self.shares.clone();
        }
        let joint = self.joint();
        let called = if self.none > self.limit { self.shares.len() } else { self.ranking()[0] };
        let capped = |at: usize| {
            if at == called { joint[at] } else { joint[at].min(joint[called].next_down().max(0.0)) }
        };
        (0..joint.len()).map(capped).collect()
    }
}

/// The [`Verdict::scores`] of each record.
pub(crate) fn scores(
    verdicts: &[Verdict],
    ids: &Names,
    classes: &Names,
    rejection: Rejection,
) -> Result<Probabilities, Error> {
    let none = (rejection == Rejection::Allowed).then_some(NO_CLASS);
    let schema = Names::from_iter(classes.iter().map(String::as_str).chain(none));
    let values = verdicts.iter().flat_map(|verdict| verdict.scores(rejection)).collect();
    let values = Array2::from_shape_vec((verdicts.len(), schema.len()), values);
    Ok(Probabilities::new(ids.clone(), schema, values.expect("a value a class"))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_score_is_the_call_with_the_probability_that_it_is_given() {
        let verdict = |none, limit| Verdict {
            shares: vec![0.25, 0.75],
            none,
            limit,
            strand: None,
            family: None,
        };
        let scores = |none, limit| verdict(none, limit).scores(Rejection::Allowed);
        assert_eq!(scores(0.0, 0.125), [0.25, 0.75, 0.0]);
        assert_eq!(scores(0.25, 0.125), [0.1875, 0.25_f32.next_down(), 0.25]);
        assert_eq!(scores(0.5, 0.75), [0.125, 0.375, 0.375_f32.next_down()]);
        let call = verdict(0.5, 0.75).call(&Names::from_iter(["a", "b"]), Rejection::Allowed);
        assert_eq!((call.probability, call.runner_up_probability), (Some(0.375), Some(0.125)));
    }
}
