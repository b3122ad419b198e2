//! What `classify` makes of labelled records.

use ndarray::Array2;
use ribolearn::{
    core::{Labels, Names, Probabilities, Rng, Samples, Strand},
    eval::{Predictions, wilson_interval},
    pipeline::{Call, Labelled, Model, NO_CLASS, Rejection, Status},
    report::Cell,
};

use crate::shipped::negatives::piece;

/// A record's true class, and the call on it.
pub struct Verdict {
    pub truth: String,
    pub call: Call,
}

impl Verdict {
    pub fn is_called(&self) -> bool {
        self.call.class.is_some()
    }

    pub fn is_rejected(&self) -> bool {
        !self.is_called()
    }

    pub fn is_right(&self) -> bool {
        self.call.class.as_ref() == Some(&self.truth)
    }

    pub fn is_right_on(&self, strand: Strand) -> bool {
        self.is_right() && self.call.strand == Some(strand)
    }
}

pub struct Scored(pub Vec<Verdict>);

impl Scored {
    pub fn new(model: &Model, records: &[Labelled], rejection: Rejection) -> anyhow::Result<Self> {
        let sequences =
            Samples::from_iter(records.iter().map(|one| (&one.id, one.sequence.clone())));
        let calls = records.iter().zip(model.classify(&sequences, rejection)?);
        Ok(Self(calls.map(|(one, call)| Verdict { truth: one.class.clone(), call }).collect()))
    }

    /// Without the records that fail the screen, which would pass for rejections.
    pub fn screened(mut self) -> Self {
        self.0.retain(|one| one.call.status == Status::Ok);
        self
    }

    pub fn count(&self, holds: impl Fn(&Verdict) -> bool) -> usize {
        self.0.iter().filter(|one| holds(one)).count()
    }

    pub fn share(&self, holds: impl Fn(&Verdict) -> bool) -> Option<f64> {
        ratio(self.count(holds), self.0.len())
    }

    /// The expected calibration error of the records that got a class.
    pub fn calibration_error(&self) -> anyhow::Result<Option<f64>> {
        let called = self.0.iter().filter_map(|Verdict { truth, call }| {
            Some((truth, call.class.as_ref()?, call.probability?))
        });
        let (truth, calls, chances): (Vec<_>, Vec<_>, Vec<_>) = called.collect();
        if calls.is_empty() {
            return Ok(None);
        }
        // Only the probability of the call enters the error, so the others may be 0.
        let (rows, calls) = (Vec::from_iter(0..calls.len()), Labels::from_iter(calls));
        let mut values = Array2::zeros((rows.len(), calls.classes().len()));
        rows.iter().for_each(|&row| values[[row, calls.codes()[row]]] = chances[row]);
        let part =
            Probabilities::new(Names::from_iter(truth.clone()), calls.classes().clone(), values)?;
        let truth = Labels::from_iter(truth);
        Ok(Predictions::new(truth, [(&rows[..], &part)], NO_CLASS)?.calibration_error())
    }
}

pub fn ratio(some: usize, all: usize) -> Option<f64> {
    (all > 0).then(|| some as f64 / all as f64)
}

/// The ratio with its 95% interval.
pub fn estimate(some: usize, all: usize) -> Cell {
    ratio(some, all).map(|ratio| (ratio, wilson_interval(some, all))).into()
}

/// Half of each record, from anywhere in it.
pub fn fragments(records: &[Labelled], rng: &mut Rng) -> Vec<Labelled> {
    let half = |one: &Labelled| Labelled {
        sequence: piece(&one.sequence, one.sequence.len().div_ceil(2), rng),
        ..one.clone()
    };
    records.iter().map(half).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_calibration_error_is_that_of_the_records_that_got_a_class() {
        let model = Model::builtin().unwrap();
        let sequences = Samples::from_iter([("short", "A".parse().unwrap())]);
        let blank = model.classify(&sequences, Rejection::Allowed).unwrap().remove(0);
        let verdict = |(class, probability): (Option<&str>, f32)| {
            let mut call = blank.clone();
            (call.class, call.probability) = (class.map(str::to_owned), Some(probability));
            Verdict { truth: "b".to_owned(), call }
        };
        let calls = [(Some("b"), 0.95), (Some("a"), 0.95), (Some("b"), 0.55), (None, 0.99)];
        let scored = Scored(calls.map(verdict).into());
        // (0.9, 1] has a mean of 0.95 and half right, and (0.5, 0.6] 0.55 and all.
        assert!((scored.calibration_error().unwrap().unwrap() - 0.45).abs() < 1e-6);
        assert_eq!(scored.share(Verdict::is_right), Some(0.5));
        assert_eq!(scored.share(Verdict::is_rejected), Some(0.25));
    }
}
