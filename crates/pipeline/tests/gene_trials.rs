//! What a classifier of genes receives from the steps before it.

#![allow(clippy::unwrap_used)]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ndarray::{Array2, Axis};
use rand::RngExt;
use ribolearn_core::{Labels, Names, Progress, Silent, SparseMatrix, Storage, seeded};
use ribolearn_pipeline::{
    Trial,
    genes::{Design, GeneData, GeneProtocol, GeneRecipe, GeneTrial},
};

const GENE_COUNT: usize = 60;
const PROTOCOLS: [GeneProtocol; 2] = [GeneProtocol::Nested, GeneProtocol::Published];
/// Selects 4 of 8 columns.
const SELECTION: &str = "selection = { step = 0.5, max = 0.5 }";

/// The even columns are noise. The odd ones are informative, the later ones more so, which makes
/// their χ² order the reverse of their input order.
fn generate_values() -> Array2<f32> {
    let mut rng = seeded(1);
    Array2::from_shape_fn((GENE_COUNT, 8), |(gene, column)| {
        let signal = [0.0, 0.7, 0.0, 1.5, 0.0, 3.0, 0.0, 9.0][column];
        rng.random::<f32>() + signal * (gene % 2) as f32
    })
}

fn create_genes(values: &Array2<f32>) -> GeneData {
    let names = |count| Names::from_iter((0..count).map(|index| format!("{index}")));
    let stored = values.to_sparse().into_owned();
    let features = SparseMatrix::new(names(GENE_COUNT), names(values.ncols()), stored).unwrap();
    let labels = Labels::from_iter(["negative", "positive"].repeat(GENE_COUNT / 2));
    GeneData::new(features, labels).unwrap()
}

fn create_trial<'a>(settings: &str, data: &'a GeneData, design: Design) -> GeneTrial<'a> {
    let recipe: GeneRecipe = format!("column_scaling = 'min_max'\n{settings}").parse().unwrap();
    GeneTrial::new(&recipe, data, design, 1).unwrap()
}

#[test]
fn the_network_reads_the_selected_columns_in_their_input_order() {
    let network = "classifier.cnn_lstm = { kernels = 2, lstm_units = 2, training.epochs = 1 }";
    let values = generate_values();
    for protocol in PROTOCOLS {
        let predict = |settings: &str, values: &Array2<f32>| {
            let data = create_genes(values);
            let design = Design { protocol, folds: 2, ..Design::default() };
            let mut outcome = create_trial(settings, &data, design).fit(1, &Silent).unwrap();
            outcome.features = None;
            outcome
        };
        let selected = predict(&format!("{SELECTION}\n{network}"), &values);
        for (columns, is_expected) in [([1, 3, 5, 7], true), ([7, 5, 3, 1], false)] {
            let given = predict(network, &values.select(Axis(1), &columns));
            assert_eq!(selected.is_close_to(&given, 1e-5), is_expected, "{columns:?}");
        }
    }
}

#[derive(Default)]
struct SelectionCounter(AtomicUsize);

impl Progress for SelectionCounter {
    fn start(&self, task: &str, _: usize) {
        self.0.fetch_add(usize::from(task == "selecting"), Relaxed);
    }

    fn advance(&self, _: usize) {}

    fn note(&self, _: &str) {}
}

#[test]
fn classifiers_that_share_a_selection_fit_it_once_and_predict_the_same() {
    let data = create_genes(&generate_values());
    for (protocol, expected_count) in PROTOCOLS.into_iter().zip([6, 1]) {
        let design = Design { protocol, folds: 3, repeats: 2, ..Design::default() };
        let create_trials = || {
            ["logistic", "naive_bayes"].map(|name| {
                create_trial(&format!("{SELECTION}\nclassifier = '{name}'"), &data, design)
            })
        };
        let ([mut first, mut second], counter) = (create_trials(), SelectionCounter::default());
        assert!(second.share_preparation(&mut first));
        let shared = [first, second].map(|trial| trial.run(&counter).unwrap());
        assert_eq!(counter.0.into_inner(), expected_count);
        assert_eq!(shared, create_trials().map(|trial| trial.run(&Silent).unwrap()));
    }
}

#[test]
fn a_selection_is_not_shared_across_rows_labels_or_settings() {
    let [data, other_data] = [1.0, 2.0].map(|scale| create_genes(&(generate_values() * scale)));
    let design = Design::default();
    let mut trial = create_trial(SELECTION, &data, design);
    for mut other in [
        create_trial(SELECTION, &data, Design { protocol: GeneProtocol::Published, ..design }),
        create_trial(SELECTION, &data, Design { shuffle_labels: true, ..design }),
        create_trial(SELECTION, &data, Design { folds: 3, ..design }),
        create_trial(SELECTION, &other_data, design),
        create_trial("[selection]", &data, design),
    ] {
        assert!(!trial.share_preparation(&mut other));
    }
    let [mut logistic, mut knn] = ["logistic", "knn"]
        .map(|name| create_trial(&format!("classifier = '{name}'\n[wrapper]"), &data, design));
    assert!(!logistic.share_preparation(&mut knn));
}
