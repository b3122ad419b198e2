//! The cases whose input is a labelled matrix.

use std::path::PathBuf;

use ribolearn::{
    classic::{Boosting, Forest, Logistic, NaiveBayes, Neighbours, Svm},
    nn::{Autoencoder, Cnn, CnnLstm, Device},
    pipeline::Classifier,
};

use super::{Case, Check, Data, Input, Side, Stage, Work, case, peer};
use crate::bench::{
    case::Network,
    input::{Cells, Matrix},
};

const PYTORCH: Side = peer("network.py", "", &["scipy", "torch"]);
const CDS: &str = "human_cds.fa.gz";
const WIDE: [&str; 3] = ["labels_deepasdpred.csv", "brainspan_prenatal_frontal72_rpkm.tsv.gz", CDS];
const TALL: [&str; 3] = ["sfari_2017.csv", "brainspan_prenatal237.tsv.gz", CDS];

pub(super) fn all(data: Data) -> anyhow::Result<Vec<Case>> {
    let genes = |recipe: &'static str| {
        move |[labels, table, transcripts]: [PathBuf; 3]| Matrix::Genes {
            labels,
            tables: vec![table],
            transcripts: vec![transcripts],
            recipe: recipe.into(),
        }
    };
    let kmers = |rows| random(rows, 65_600, Cells::Sparse);
    let sweeps = [
        random(700, 6_560, Cells::Sparse),
        data.or(kmers(1_390), WIDE, genes("deepasdpred"))?,
        data.or(kmers(6_300), TALL, genes("deepasdpred"))?,
        kmers(13_900),
    ];
    let subgraphs = |[path]: [_; 1]| Matrix::Subgraphs(path);
    let matrices = [
        data.or(random(1_390, 136, Cells::Dense), WIDE, genes("logistic"))?,
        random(13_900, 136, Cells::Dense),
        random(1_264, 6_485, Cells::Bits),
        data.or(random(6_320, 6_485, Cells::Bits), ["nrc_train_6320.fa.gz"], subgraphs)?,
    ];
    Ok([sweeps.map(sweep).into(), networks(), classifiers(&matrices)].concat())
}

fn random(rows: usize, columns: usize, cells: Cells) -> Matrix {
    Matrix::Random { rows, columns, cells }
}

pub fn sweep(matrix: Matrix) -> Case {
    let check = Check { what: "ROC AUCs", tolerance: 0.005 };
    let peers = [peer("sweep.py", "", &["scikit-learn"])];
    case(Stage::Sweep, Work::Sweep, Input::Ranked(matrix), &peers, check)
}

pub fn classifiers(matrices: &[Matrix]) -> Vec<Case> {
    let peers = [peer("classifiers.py", "", &["lightgbm", "scikit-learn"])];
    let mut cases = Vec::new();
    // The first three fit the same model. The others differ in their draws, bins or objective.
    for (classifier, tolerance) in [
        (Classifier::Svm(Svm::default()), 0.02),
        (Classifier::Neighbours(Neighbours::default()), 0.02),
        (Classifier::NaiveBayes(NaiveBayes::default()), 0.005),
        (Classifier::Logistic(Logistic::default()), 0.03),
        (Classifier::Forest(Forest::default()), 0.08),
        (Classifier::Boosting(Boosting { trees: 30, ..Boosting::default() }), 0.08),
    ] {
        cases.extend(matrices.iter().map(|matrix| {
            let (work, input) =
                (Work::Classifier(classifier.clone()), Input::Matrix(matrix.clone()));
            case(Stage::Classifiers, work, input, &peers, Check { what: "accuracy", tolerance })
        }));
    }
    cases
}

/// Each network is trained for one epoch on all the rows.
fn networks() -> Vec<Case> {
    let mut cnn = Cnn { reorder: false, ..Cnn::default() };
    (cnn.training.epochs, cnn.training.validation_fraction) = (1, 0.0);
    let autoencoder = Network::Autoencoder(Autoencoder { epochs: 1, ..Autoencoder::default() });
    let perceptron = Network::Perceptron { hidden: 128, noise: 1.1 };
    let mut cases = Vec::new();
    for (network, cells, shapes) in [
        (Network::Cnn(cnn), Cells::Bits, &[(1_024, 650), (10_240, 650), (6_320, 6_485)][..]),
        (cnn_lstm(), Cells::Sparse, &[(1_024, 500), (10_240, 500), (1_024, 6_800)]),
        (autoencoder, Cells::Dense, &[(1_390, 524), (13_900, 524)]),
        (perceptron, Cells::Bits, &[(6_400, 200), (64_000, 200)]),
    ] {
        let matrices = shapes.iter().map(|&(rows, columns)| random(rows, columns, cells));
        cases.extend(matrices.clone().map(|matrix| training(network.clone(), matrix)));
        cases.extend(matrices.map(|matrix| {
            let (work, input) = (Work::Infer(network.clone()), Input::Matrix(matrix));
            case(
                Stage::Network,
                work,
                input,
                &get_network_peers(),
                Check { what: "outputs", tolerance: 1e-4 },
            )
        }));
    }
    cases
}

fn get_network_peers() -> Vec<Side> {
    let flex = (Device::current() != Device::Flex).then_some(Side::LibraryOnFlex);
    [PYTORCH].into_iter().chain(flex).collect()
}

pub fn cnn_lstm() -> Network {
    let mut network = CnnLstm::default();
    (network.training.epochs, network.training.validation_fraction) = (1, 0.0);
    Network::CnnLstm(network)
}

pub fn training(network: Network, matrix: Matrix) -> Case {
    let check = Check { what: "loss", tolerance: 5e-4 };
    case(Stage::Network, Work::Train(network), Input::Matrix(matrix), &get_network_peers(), check)
}
