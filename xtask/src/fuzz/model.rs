//! Model files that are wrong inside, and have the right checksum.

use std::collections::HashMap;

use ndarray::Array2;
use rand::{RngExt, seq::IndexedMutRandom};
use ribolearn::{
    core::{Rng, Samples, Sequence, SparseMatrix, Storage},
    pipeline::{Batch, Model, Rejection},
};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde_json::Value;

use super::tree;

const HEADER_BYTES: usize = 32;
const MANIFEST: &str = "ribolearn";
const VALUES: [f32; 10] = [f32::NAN, f32::INFINITY, 3e38, -3e38, 1e-40, 0.0, -1.0, 0.5, 1.0, 6e4];
/// The same kinds of value in half precision.
const HALVES: [u16; 9] = [0x7e00, 0x7c00, 0x7bff, 0xfbff, 1, 0, 0xbc00, 0x3800, 0x3c00];

/// The first of the model files in `bytes`.
pub fn first(bytes: &[u8]) -> Option<&[u8]> {
    bytes.get(..HEADER_BYTES + u64::from_le_bytes(*bytes.get(20..)?.first_chunk()?) as usize)
}

struct Tensor {
    name: String,
    dtype: Dtype,
    shape: Vec<usize>,
    bytes: Vec<u8>,
}

fn parts(file: &[u8]) -> Option<(Value, Vec<Tensor>)> {
    let payload = file.get(HEADER_BYTES..)?;
    let (_, header) = SafeTensors::read_metadata(payload).ok()?;
    let manifest = serde_json::from_str(header.metadata().as_ref()?.get(MANIFEST)?).ok()?;
    let mut views = SafeTensors::deserialize(payload).ok()?.tensors();
    views.sort_by(|one, other| one.0.cmp(&other.0));
    let owned = |(name, view): (String, TensorView)| Tensor {
        name,
        dtype: view.dtype(),
        shape: view.shape().to_vec(),
        bytes: view.data().to_vec(),
    };
    Some((manifest, views.into_iter().map(owned).collect()))
}

/// Changes the manifest or a tensor, or else any bytes.
pub fn mutate(file: &[u8], donor: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let (mut manifest, mut tensors) = parts(file)?;
    let donor = parts(donor)?.0;
    for _ in 0..rng.random_range(1..3) {
        match rng.random_range(0..20) {
            0 => tensors.retain(|_| rng.random_bool(0.8)),
            1..9 => tree::mutate(&mut manifest, &donor, rng),
            _ => tensors.choose_mut(rng)?.mutate(rng),
        }
    }
    let mut payload = payload(&manifest, &tensors)?;
    if rng.random_bool(0.1) {
        let at = rng.random_range(0..payload.len().min(2_000));
        payload[at] = rng.random();
    }
    Some(sealed(file, &payload))
}

fn payload(manifest: &Value, tensors: &[Tensor]) -> Option<Vec<u8>> {
    let views = tensors.iter().filter_map(|Tensor { name, dtype, shape, bytes }| {
        Some((name, TensorView::new(*dtype, shape.clone(), bytes).ok()?))
    });
    let metadata = HashMap::from([(MANIFEST.to_owned(), manifest.to_string())]);
    safetensors::serialize(views, Some(metadata)).ok()
}

/// A file with the magic and version of `file`.
fn sealed(file: &[u8], payload: &[u8]) -> Vec<u8> {
    let checksum = crc32fast::hash(&[&file[16..20], payload].concat());
    let length = payload.len() as u64;
    [&file[..20], &length.to_le_bytes(), &checksum.to_le_bytes(), payload].concat()
}

impl Tensor {
    fn mutate(&mut self, rng: &mut Rng) {
        let Self { dtype, shape, bytes, .. } = self;
        let value = match dtype {
            Dtype::F32 => VALUES[rng.random_range(0..VALUES.len())].to_le_bytes().to_vec(),
            Dtype::F16 => HALVES[rng.random_range(0..HALVES.len())].to_le_bytes().to_vec(),
            _ => vec![rng.random()],
        };
        let count = bytes.len() / value.len();
        let [one, other] = [(); 2].map(|()| value.len() * rng.random_range(0..count.max(1)));
        match (rng.random_range(0..8), shape.choose_mut(rng)) {
            (0, Some(size)) => *size = [0, 1, *size / 2, *size + 1][rng.random_range(0..4)],
            (1, _) if rng.random() => shape.reverse(),
            (1, _) => shape.push(1),
            (2, _) => bytes.clear(),
            _ if count == 0 => {}
            (3 | 4, _) => bytes.copy_within(other..other + value.len(), one),
            _ => bytes[one..one + value.len()].copy_from_slice(&value),
        }
        let length = shape.iter().product::<usize>() * value.len();
        bytes.extend(value.repeat(length.saturating_sub(bytes.len()) / value.len()));
        bytes.truncate(length);
    }
}

/// A model that opens gives probabilities or an error, and can be written and opened again.
pub fn check(file: &[u8]) -> Result<(), String> {
    let model = Model::read(file).map_err(|error| error.to_string())?;
    let calls = model.classify_batch(&records_for(&model), Rejection::Never);
    for call in calls.map_err(|error| error.to_string())? {
        let mut probabilities = call.probability.iter().chain(&call.runner_up_probability);
        assert!(probabilities.all(|value| (0.0..=1.001).contains(value)), "{call:?}");
    }
    let mut written = Vec::new();
    model.write(&mut written).expect("memory takes any model");
    assert_eq!(Model::read(&written[..]).err().map(|error| error.to_string()), None);
    Ok(())
}

fn records_for(model: &Model) -> Batch {
    if model.recipe().table.is_some() {
        let (features, width) = (model.features().clone(), model.features().len());
        let values = Array2::from_shape_fn((3, width), |(row, _)| [0.0, 2.5, f32::NAN][row]);
        let (ids, values) = (vec!["id".to_owned(); 3].into(), values.to_sparse().into_owned());
        return SparseMatrix::new(ids, features, values).expect("a name each").into();
    }
    let sequences = ["GGGGCGCAAGCCCCAUAGCUAGCGAAAGCUAGCAAAUGCC", "ACGUNNNNACGUACGUAAAA", ""];
    let parse = |letters: &str| ("id", letters.parse::<Sequence>().expect("nucleotides"));
    Samples::from_iter(sequences.map(parse)).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fuzz::{Target, seeds};

    /// Such models opened, and were then written in a form that did not.
    #[test]
    fn a_recipe_of_another_method_is_damage() {
        let file = &seeds::of(Target::Models).unwrap()[1];
        let (manifest, tensors) = parts(file).unwrap();
        let open = |manifest: &Value| check(&sealed(file, &payload(manifest, &tensors).unwrap()));
        assert_eq!(open(&manifest), Ok(()));
        let (mut lacking, mut added) = (manifest.clone(), manifest);
        lacking["recipe"].as_object_mut().unwrap().remove("classifier");
        added["recipe"]["committee"] = serde_json::json!({});
        for changed in [lacking, added] {
            assert!(open(&changed).unwrap_err().contains("its recipe is of another method"));
        }
    }
}
