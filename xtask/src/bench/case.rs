//! What is measured: some work on an input, by us and by others.

use clap::ValueEnum;
use ribolearn::{
    nn::{Autoencoder, Cnn, CnnLstm, Device},
    pipeline::Classifier,
};
use serde::{Deserialize, Serialize};

use super::input::Input;

/// The cases of one table.
#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize)]
pub enum Stage {
    /// Folding, beside ViennaRNA
    Fold,
    /// Mining subgraphs
    Mine,
    /// The 8-mer matrix, beside NumPy and scikit-learn
    Kmers,
    /// DeepASDPred's selection sweep, beside scikit-learn
    Sweep,
    /// Training and applying each network, beside PyTorch
    Network,
    /// The classic classifiers, beside scikit-learn and LightGBM
    Classifiers,
    /// Reading a BrainSpan folder, beside pandas and PyArrow
    Table,
    /// The command `ribolearn classify`
    Classify,
}

impl Stage {
    pub fn name(self) -> String {
        self.to_possible_value().expect("no stage is skipped").get_name().into()
    }

    /// The page is of the default backend, which only the networks depend on.
    pub fn is_documented(self) -> bool {
        Device::current() == Device::Flex || self != Self::Network
    }
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Case {
    pub stage: Stage,
    pub work: Work,
    pub input: Input,
    pub threads: usize,
    /// Ours, and then what it is compared with.
    pub sides: Vec<Side>,
    pub check: Check,
}

impl Case {
    pub fn name(&self) -> String {
        format!("{}: {}", self.work.name(), self.input)
    }
}

/// Peers read their settings from its JSON, so both sides have the same ones.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "settings", rename_all = "snake_case")]
pub enum Work {
    Fold { window: usize },
    Mine { max_size: usize },
    Kmers,
    Sweep,
    Train(Network),
    Infer(Network),
    Classifier(Classifier),
    Table,
    Classify { pipe: bool },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Network {
    Cnn(Cnn),
    CnnLstm(CnnLstm),
    Autoencoder(Autoencoder),
    Perceptron { hidden: usize, noise: f32 },
}

impl Work {
    pub fn name(&self) -> String {
        match self {
            Self::Fold { .. } => "fold".into(),
            Self::Mine { max_size } => format!("sizes 4–{max_size}"),
            Self::Kmers => "8-mers".into(),
            Self::Sweep => "sweep".into(),
            Self::Train(network) => format!("{} training", network.name()),
            Self::Infer(network) => format!("{} inference", network.name()),
            Self::Classifier(classifier) => classifier.name().replace('_', " "),
            Self::Table => "read".into(),
            Self::Classify { pipe } => if *pipe { "from a pipe" } else { "from a file" }.into(),
        }
    }
}

impl Network {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Cnn(_) => "Cnn",
            Self::CnnLstm(_) => "CnnLstm",
            Self::Autoencoder(_) => "Autoencoder",
            Self::Perceptron { .. } => "Perceptron",
        }
    }
}

/// Who does the work.
#[derive(Clone, PartialEq, Serialize)]
pub enum Side {
    /// The library.
    Library,
    /// The library on `flex`, beside which any other device is measured.
    LibraryOnFlex,
    /// The `ribolearn` command, on so many threads.
    Command(usize),
    /// A script of xtask/peers.
    Peer(Peer),
    /// A figure from elsewhere.
    Stated { name: &'static str, seconds: f64, peak: f64, answer: f64 },
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Peer {
    pub script: &'static str,
    /// Which of the script's ways to use.
    pub method: &'static str,
    pub packages: &'static [&'static str],
}

/// What the sides answer, and how far apart any number of their answers may be.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Check {
    pub what: &'static str,
    pub tolerance: f64,
}
