//! One trial of one recipe.

mod builder;

use ribolearn::{
    nn::Device,
    pipeline::{
        CrossValidation, HeldOut, Trial,
        genes::{GeneTrial, LeakFreeSweep},
    },
};
use serde::Serialize;

pub use self::builder::JobBuilder;
use super::{recipes::AnyRecipe, study::Data};

/// One way of evaluating a run's recipe.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Arm {
    Published,
    Shuffled,
    LeakFree,
    TestSets,
    Sweep,
}

pub struct JobSpec {
    pub data: Data,
    pub recipe: AnyRecipe,
    pub arm: Arm,
    pub folds: Option<usize>,
    pub repeats: usize,
}

pub struct Job {
    /// A digest of the data, the seed and the settings that its outcomes depend on.
    pub key: String,
    /// Such as `nrc-sizes: 2 to 4 nt, leak-free`.
    pub label: String,
    pub spec: JobSpec,
    pub work: Work,
    /// The index of the first job that shares its preparation, which may be its own.
    pub preparation_owner: usize,
    /// For a network on sequences, the same work for one epoch, from which its time is estimated.
    pub one_epoch_work: Option<Work>,
}

pub enum Work {
    Sequences(Box<CrossValidation<'static>>),
    TestSets(Box<HeldOut<'static>>),
    Genes(Box<GeneTrial<'static>>),
    Sweep(LeakFreeSweep<'static>),
}

impl Job {
    /// The backend that would run its network, if it has one.
    pub fn get_backend(&self) -> Option<&'static str> {
        self.spec.recipe.get_epoch_count().map(|_| Device::current().name())
    }

    pub fn describe_fit(&self, fit: usize) -> String {
        format!("{}, fit {} of {}", self.label, fit + 1, self.work.as_trial().fit_count())
    }
}

impl Work {
    pub fn as_trial(&self) -> &dyn Trial {
        match self {
            Self::Sequences(trial) => &**trial,
            Self::TestSets(trial) => &**trial,
            Self::Genes(trial) => &**trial,
            Self::Sweep(trial) => trial,
        }
    }

    /// As [`GeneTrial::share_preparation`]. Sequences share their folding through the inputs.
    fn share_preparation(&mut self, other: &mut Self) -> bool {
        match (self, other) {
            (Self::Genes(trial), Self::Genes(other)) => trial.share_preparation(other),
            _ => false,
        }
    }
}

impl Arm {
    pub fn label(self) -> &'static str {
        match self {
            Self::Published => "paper's protocol",
            Self::Shuffled => "shuffled labels",
            Self::LeakFree => "leak-free",
            Self::TestSets => "test sets",
            Self::Sweep => "leak-free sweep",
        }
    }
}
