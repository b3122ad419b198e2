//! The GPU against the CPU, whose kernels are tested against burn's. These fail without an adapter.

use std::sync::{Barrier, Mutex, MutexGuard, PoisonError};

use burn::module::{ModuleVisitor, Param};
use burn::tensor::Tensor;
use ndarray::Array2;
use rand::RngExt;
use ribolearn_core::{DenseMatrix, Labels, Names, Rng, Silent, seeded};

use super::{GpuTrainer, run_inference};
use crate::architecture::Architecture;
use crate::inference::run_cpu_inference;
use crate::inputs::{Columns, Inputs};
use crate::network::Network;
use crate::ops::operations;
use crate::ops::stock::Stock;
use crate::training::cpu::CpuTrainer;
use crate::training::optimizer::Rule;
use crate::training::trainer::{Problem, Step, Trainer};
use crate::weights::Source;
use crate::{Autoencoder, Cnn, CnnLstm, GpuCounters, Perceptron, autoencoder, cnn, cnn_lstm};

const ROW_COUNT: usize = 40;
const CLASS_COUNT: usize = 3;
const SGD: Rule = Rule { is_adam: false, is_scaled: false, weight_decay: 0.1 };
const ADAM: Rule = Rule { is_adam: true, is_scaled: false, weight_decay: 0.0 };
const ADAMW: Rule = Rule { is_adam: true, is_scaled: true, weight_decay: 0.1 };

/// The counters belong to the process, so the tests run one at a time.
fn lock_counters() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy)]
struct Case {
    feature_count: usize,
    is_binary: bool,
    has_labels: bool,
    rule: Rule,
    batch_size: usize,
    step_count: usize,
    epoch_count: usize,
}

const CASE: Case = Case {
    feature_count: 30,
    is_binary: false,
    has_labels: true,
    rule: SGD,
    batch_size: 5,
    step_count: 2,
    epoch_count: 3,
};

fn create_names(count: usize) -> Names {
    (0..count).map(|index| index.to_string()).collect()
}

fn create_matrix(case: Case, rng: &mut Rng) -> DenseMatrix {
    let values = Array2::from_shape_fn((ROW_COUNT, case.feature_count), |_| {
        if case.is_binary { f32::from(rng.random_bool(0.3)) } else { rng.random_range(-1.0..1.0) }
    });
    DenseMatrix::new(create_names(ROW_COUNT), create_names(case.feature_count), values).unwrap()
}

fn list_parameters(architecture: &Architecture) -> Vec<Vec<f32>> {
    struct List(Vec<Vec<f32>>);

    impl ModuleVisitor for List {
        fn visit_float<const D: usize>(&mut self, parameter: &Param<Tensor<D>>) {
            self.0.push(crate::backend::values(parameter.val()));
        }
    }

    let mut list = List(Vec::new());
    architecture.visit_parameters(&mut list);
    list.0
}

/// Each epoch's loss and validation outputs, each parameter's change up to the last epoch but one, and
/// the outputs of those weights. `on_start` is called before the first epoch.
fn run_fit<N: Network>(
    network: &N,
    case: Case,
    on_gpu: bool,
    on_start: impl FnOnce(),
) -> Vec<Vec<f32>> {
    let Case { rule, batch_size, step_count, .. } = case;
    let rng = &mut seeded(1);
    let (matrix, variant) = (create_matrix(case, rng), create_matrix(case, rng));
    let columns = Columns::fit(&matrix, case.has_labels).unwrap();
    let inputs = &Inputs { matrix: &matrix, variants: &[variant], columns: &columns };
    let labels = Labels::from_iter((0..ROW_COUNT).map(|row| (row % CLASS_COUNT).to_string()));
    let labels = case.has_labels.then_some(&labels);
    let (validation_rows, steps_per_epoch) = (&[7, 3, 21], step_count);
    let problem = Problem {
        inputs,
        labels,
        label_smoothing: 0.1,
        rule,
        batch_size,
        steps_per_epoch,
        validation_rows,
    };
    let mut trainer: Box<dyn Trainer<N>> = if on_gpu {
        Box::new(GpuTrainer::new(network, &problem).unwrap())
    } else {
        let mut trainer = CpuTrainer::new(network.clone(), &problem);
        // Adam is blind to a gradient's scale, so SGD is compared with burn's own gradients.
        if !rule.is_adam {
            trainer.ops = Box::new(Stock);
        }
        Box::new(trainer)
    };
    on_start();

    let mut results = Vec::new();
    for epoch in 1..=case.epoch_count {
        let steps = Vec::from_iter((0..step_count).map(|_| Step {
            samples: (0..batch_size).map(|_| rng.random_range(0..2 * ROW_COUNT)).collect(),
            random_key: rng.random(),
            learning_rate: if rule.is_adam && !rule.is_scaled { 0.002 } else { 0.03 },
        }));
        let result = trainer.run_epoch(&steps, &Silent).unwrap();
        results.extend([vec![result.loss], result.validation_outputs]);
        if epoch + 1 == case.epoch_count {
            trainer.save_checkpoint().unwrap();
        }
    }
    let trained = trainer.into_network().unwrap();
    let architecture = trained.get_architecture();
    let [before, after] = [&network.get_architecture(), &architecture].map(list_parameters);
    let subtract =
        |(old, new): (Vec<f32>, Vec<f32>)| old.iter().zip(new).map(|(a, b)| b - a).collect();
    results.extend(before.into_iter().zip(after).map(subtract));
    let rows = Vec::from_iter(0..ROW_COUNT);
    let outputs = if on_gpu {
        run_inference(&architecture, inputs)
    } else {
        run_cpu_inference(&architecture, inputs, &rows, &*operations())
    };
    results.push(outputs.unwrap());
    results
}

#[track_caller]
fn assert_devices_agree(network: &impl Network, case: Case) {
    let [found, expected] = [true, false].map(|on_gpu| run_fit(network, case, on_gpu, || ()));
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        let [found, expected] = [found, &expected].map(|values| ndarray::aview1(values));
        let [error, norm] = [&found - &expected, expected.to_owned()]
            .map(|values| values.pow2().mean().unwrap().sqrt());
        // Adam magnifies the rounding of gradients near zero.
        let tolerance = if case.rule.is_adam { 1e-2 * norm + 1e-5 } else { 2e-4 * norm + 2e-7 };
        assert!(error < tolerance, "result {index} of size {norm} has an error of {error}");
    }
}

fn create_cnn(cnn: &Cnn, feature_count: usize) -> cnn::layers::Layers {
    let shapes = cnn::layers::Shapes::new(cnn, feature_count, CLASS_COUNT).unwrap();
    cnn::layers::Layers::new(cnn, &shapes, Source::Random(&mut seeded(2))).unwrap()
}

fn create_cnn_lstm(network: &CnnLstm, feature_count: usize) -> cnn_lstm::layers::Layers {
    let rng = &mut seeded(2);
    cnn_lstm::layers::Layers::new(network, feature_count, CLASS_COUNT, Source::Random(rng)).unwrap()
}

#[test]
fn the_cnn_trains_as_on_the_cpu() {
    let _lock = lock_counters();
    for (kernels, width, hidden, case) in [
        (
            vec![10, 20],
            5,
            150,
            Case { feature_count: 1_101, is_binary: true, batch_size: 34, step_count: 1, ..CASE },
        ),
        (vec![11, 3, 2], 2, 7, Case { rule: ADAMW, ..CASE }),
        (vec![1], 20, 1, Case { batch_size: 1, ..CASE }),
    ] {
        let cnn = Cnn { kernels, width, hidden, ..Cnn::default() };
        assert_devices_agree(&create_cnn(&cnn, case.feature_count), case);
    }
}

#[test]
fn the_cnn_lstm_trains_as_on_the_cpu() {
    let _lock = lock_counters();
    for (lstm_units, feature_count, batch_size, rule) in
        [(5, 300, 3, ADAM), (5, 9, 33, SGD), (5, 1, 1, SGD), (0, 30, 5, SGD), (33, 8, 5, SGD)]
    {
        let network = CnnLstm { kernels: 11, lstm_units, hidden: 20, ..CnnLstm::default() };
        let case = Case { feature_count, batch_size, rule, ..CASE };
        assert_devices_agree(&create_cnn_lstm(&network, feature_count), case);
    }
}

#[test]
fn dense_networks_train_as_on_the_cpu() {
    let _lock = lock_counters();
    for (feature_count, hidden, rule) in [(30, 140, ADAMW), (1_030, 260, SGD)] {
        let (case, rng) = (Case { feature_count, rule, ..CASE }, &mut seeded(2));
        let (schema, classes) = (create_names(feature_count), create_names(CLASS_COUNT));
        let perceptron = Perceptron { hidden, noise: 0.5 };
        assert_devices_agree(
            &perceptron.layers(&schema, &classes, Source::Random(rng)).unwrap(),
            case,
        );
        let settings = Autoencoder { hidden: vec![hidden], code: 9, ..Autoencoder::default() };
        let autoencoder = autoencoder::layers::Layers::new(&settings, feature_count, rng).unwrap();
        assert_devices_agree(&autoencoder, Case { has_labels: false, ..case });
    }
}

#[test]
fn concurrent_fits_share_their_launches_and_keep_their_results() {
    let _lock = lock_counters();
    let cnn = Cnn { kernels: vec![2, 2], width: 3, hidden: 8, ..Cnn::default() };
    let fits =
        [(30, 2, 3), (33, 4, 2), (36, 3, 4)].map(|(feature_count, step_count, epoch_count)| {
            (
                create_cnn(&cnn, feature_count),
                Case { feature_count, step_count, epoch_count, rule: ADAMW, ..CASE },
            )
        });
    let start = GpuCounters::read().launches;
    let expected = fits.each_ref().map(|(network, case)| run_fit(network, *case, true, || ()));
    let (middle, barrier) = (GpuCounters::read().launches, &Barrier::new(fits.len()));
    let found = std::thread::scope(|scope| {
        let threads = fits.each_ref().map(|(network, case)| {
            scope.spawn(move || run_fit(network, *case, true, || _ = barrier.wait()))
        });
        threads.map(|thread| thread.join().unwrap())
    });
    assert_eq!(found, expected);
    assert!(4 * (GpuCounters::read().launches - middle) < 3 * (middle - start));
}

#[test]
fn further_steps_upload_only_their_batch_order_and_wait_for_nothing() {
    let _lock = lock_counters();
    let network = create_cnn(&Cnn { hidden: 8, ..Cnn::default() }, CASE.feature_count);
    let [short, long] = [1, 11].map(|step_count| {
        let start = GpuCounters::read();
        run_fit(&network, Case { step_count, epoch_count: 1, ..CASE }, true, || ());
        let end = GpuCounters::read();
        [
            end.launches - start.launches,
            end.uploaded_bytes - start.uploaded_bytes,
            end.synchronizations - start.synchronizations,
        ]
    });
    let per_step = [0, 1, 2].map(|index| (long[index] - short[index]) as f64 / 10.0);
    assert_eq!(per_step, [11.0, 4.0 * (4 + CASE.batch_size) as f64, 0.0]);
}

#[test]
fn fits_with_different_kernels_take_turns() {
    let _lock = lock_counters();
    let cnn = Cnn { kernels: vec![2, 2], width: 3, hidden: 8, ..Cnn::default() };
    let network = &create_cnn(&cnn, CASE.feature_count);
    let cases = [SGD, ADAMW, SGD].map(|rule| Case { rule, ..CASE });
    let expected = cases.map(|case| run_fit(network, case, true, || ()));
    let found = std::thread::scope(|scope| {
        let threads = cases.map(|case| scope.spawn(move || run_fit(network, case, true, || ())));
        threads.map(|thread| thread.join().unwrap())
    });
    assert_eq!(found, expected);
}
