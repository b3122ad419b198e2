use ribolearn_core::{Predict, Rows};

use super::*;

#[test]
fn settings_left_out_of_toml_are_the_defaults_and_unknown_ones_are_refused() {
    let cnn: Cnn = toml::from_str("hidden = 12\ntraining.epochs = 1").unwrap();
    assert_eq!(cnn, quick());
    assert!(toml::from_str::<Cnn>("hiden = 12").is_err());
    assert!(toml::from_str::<Cnn>("training.epoch = 1").is_err());
}

#[test]
fn a_nonsensical_setting_is_named() {
    for setting in [
        "kernels = []",
        "kernels = [10, 0]",
        "width = 0",
        "width = 9223372036854775807",
        "hidden = 0",
        "dropout = 1.0",
        "dropout = nan",
        "training.weight_decay = -1.0",
        "training.epochs = 0",
        "training.batch_size = 0",
        "training.learning_rate = 0.0",
        "training.learning_rate = nan",
        "training.learning_rate = inf",
        "training.label_smoothing = -0.1",
        "training.validation_fraction = 1.0",
        "training.patience = 0",
    ] {
        let error = fit(&toml::from_str(setting).unwrap(), &data(6, 20, 1)).unwrap_err();
        assert!(
            matches!(error, Error::Setting { name, .. } if setting.contains(name)),
            "{setting}"
        );
    }
}

#[test]
fn too_few_features_are_refused() {
    for found in [0, 15] {
        let error = fit(&quick(), &data(6, found, 1)).unwrap_err();
        assert_eq!(error, Error::TooFewFeatures { needed: 16, found });
    }
}

#[test]
fn only_classes_with_rows_count() {
    let (matrix, labels) = data(6, 20, 1);
    for (rows, classes) in [(&[][..], 0), (&[0, 3], 1)] {
        let error = fit(&quick(), &(matrix.select(rows), labels.select(rows))).unwrap_err();
        assert_eq!(error, Error::TooFewClasses(classes));
    }
}

#[test]
fn labels_must_match_the_rows() {
    let error = fit(&quick(), &(data(6, 20, 1).0, data(5, 20, 1).1)).unwrap_err();
    assert_eq!(error.to_string(), "expected 6 labels, found 5");
}

#[test]
fn an_oversized_network_is_refused_before_it_is_allocated() {
    let wide = data(3, 100_000, 1);
    let error = fit(&Cnn::default(), &wide).unwrap_err();
    assert!(matches!(error, Error::TooLarge { what: "parameters", .. }));
    let error = fit(&Cnn { kernels: vec![1024, 1], ..quick() }, &wide).unwrap_err();
    assert!(matches!(error, Error::TooLarge { what: "activations", .. }));
}

#[test]
fn a_value_that_is_not_finite_is_located() {
    let (clean, labels) = data(6, 20, 1);
    let mut values = clean.values().clone();
    values[[4, 7]] = f32::NAN;
    let expected = Error::NonFiniteInput { id: "4".into(), feature: "7".into() };
    let dirty = (matrix(values), labels.clone());
    assert_eq!(fit(&quick(), &dirty).unwrap_err(), expected);
    assert_eq!(fit(&quick(), &(clean, labels)).unwrap().predict(&dirty.0).unwrap_err(), expected);
}

#[test]
fn overflow_in_training_is_divergence() {
    let (bits, labels) = data(6, 40, 1);
    let huge = bits.values().mapv(|bit| (2.0 * bit - 1.0) * f32::MAX);
    assert_eq!(fit(&quick(), &(matrix(huge), labels)).unwrap_err(), Error::Diverged { epoch: 1 });
}
