use ndarray::{ArrayD, array};
use ribolearn_core::{Mismatch, Predict, Tensors};

use super::*;

#[test]
fn a_fitted_network_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<FittedCnn>();
    shareable::<ribolearn_nn::FittedCnnLstm>();
}

#[test]
fn a_rows_probabilities_sum_to_one_and_ignore_the_other_rows() {
    assert_rows_are_independent(&fit(&quick(), &data(12, 300, 1)).unwrap());
}

#[test]
fn a_reloaded_network_gives_the_same_probabilities() {
    let data = data(12, 300, 1);
    let fitted = fit(&quick(), &data).unwrap();
    let loaded =
        FittedCnn::from_tensors(&quick(), names(300), data.1.classes().clone(), fitted.tensors());
    assert_eq!(loaded.unwrap().predict(&data.0).unwrap(), fitted.predict(&data.0).unwrap());
}

#[test]
fn other_features_are_refused() {
    let fitted = fit(&quick(), &data(6, 20, 1)).unwrap();
    let error = fitted.predict(&data(6, 21, 1).0).unwrap_err();
    assert!(matches!(error, Error::Mismatch(Mismatch::Count { expected: 20, found: 21, .. })));
}

/// Two kernels of width 2 on five features, then one hidden unit and two classes.
fn stored() -> (Cnn, Tensors) {
    let tensors = [
        ("input.mean", array![0.0, 0.0, 0.5, 0.0, 0.0].into_dyn()),
        (
            "input.order",
            (array![[1.0], [0.0], [2.0], [3.0], [4.0]] * array![1.0, 0.0, 0.0, 0.0]).into_dyn(),
        ),
        ("conv1.weight", array![[[1.0, -2.0]], [[0.0, 1.0]]].into_dyn()),
        ("conv1.bias", array![0.25, 0.0].into_dyn()),
        ("hidden.weight", array![[0.1, 0.2, 0.3, 0.4]].into_dyn()),
        ("hidden.bias", array![-0.5].into_dyn()),
        ("output.weight", array![[2.0], [0.0]].into_dyn()),
        ("output.bias", array![0.0, 1.0].into_dyn()),
    ];
    let cnn = Cnn { kernels: vec![2], width: 2, hidden: 1, ..Cnn::default() };
    (cnn, tensors.into_iter().map(|(name, tensor)| (name.into(), tensor)).collect())
}

fn load(edit: impl FnOnce(&mut Tensors)) -> Result<FittedCnn, Error> {
    let (cnn, mut tensors) = stored();
    edit(&mut tensors);
    FittedCnn::from_tensors(&cnn, names(5), names(2), tensors)
}

#[test]
fn stored_tensors_mean_what_the_documentation_says() {
    let fitted = load(|_| ()).unwrap();
    assert_eq!((fitted.tensors(), fitted.parameter_count()), (stored().1, 15));

    // The centred, reordered row is 1, 0, 0.5, 0, 1; its maps are 1, -1, 0.5, -2 and 0, 0.5, 0, 1.
    let pooled = [1.25, 0.75, 0.5, 1.0].map(f32::tanh);
    let hidden =
        (0.1 * pooled[0] + 0.2 * pooled[1] + 0.3 * pooled[2] + 0.4 * pooled[3] - 0.5).tanh();
    let expected = 1.0 / (1.0 + (1.0 - 2.0 * (hidden + 1.0)).exp());
    let found = fitted.predict(&matrix(array![[0.0, 1.0, 1.0, 0.0, 1.0]])).unwrap();
    assert!((found.values()[[0, 0]] - expected).abs() < 1e-5);
}

#[test]
fn a_tensor_that_does_not_fit_is_named() {
    let message = |edit: fn(&mut Tensors)| load(edit).unwrap_err().to_string();
    assert_eq!(message(|all| drop(all.remove("conv1.bias"))), "tensor `conv1.bias` is missing");
    assert_eq!(
        message(|all| drop(all.insert("extra".into(), ArrayD::zeros(vec![1])))),
        "tensor `extra` is not part of this network"
    );
    assert_eq!(
        message(|all| drop(all.insert("hidden.weight".into(), ArrayD::zeros(vec![4, 1])))),
        "tensor `hidden.weight` has shape [4, 1], expected [1, 4]"
    );
    assert_eq!(
        message(|all| all.get_mut("input.order").unwrap()[[0, 1]] = 1.0),
        "tensor `input.order` does not list every feature once"
    );
}

#[test]
fn damaged_weights_give_an_error_and_no_probabilities() {
    let fitted = load(|all| all.get_mut("hidden.bias").unwrap().fill(f32::NAN)).unwrap();
    let error = fitted.predict(&matrix(Array2::zeros((1, 5)))).unwrap_err();
    assert_eq!(error, Error::NonFiniteOutput { id: "0".into() });
}
