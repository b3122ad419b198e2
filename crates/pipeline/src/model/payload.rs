//! Tensors as safetensors, with a manifest as JSON in the metadata.

use std::collections::HashMap;

use half::{f16, slice::HalfFloatSliceExt};
use ndarray::ArrayD;
use ribolearn_core::Tensors;
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde::de::DeserializeOwned;

use super::{FileError, damaged};

const MANIFEST_KEY: &str = "ribolearn";
/// The one tensor of bytes.
const SEQUENCES: &str = "references.sequences";

// Tensors are cast to and from the little-endian bytes that safetensors specifies.
const _: () = assert!(cfg!(target_endian = "little"));

/// Stores a tensor in half precision when that loses nothing.
pub(super) fn encode(
    tensors: &Tensors,
    sequences: Option<Vec<u8>>,
    manifest: String,
) -> Result<Vec<u8>, safetensors::SafeTensorError> {
    let narrow = |&value: &f32| Some(f16::from_f32(value)).filter(|half| half.to_f32() == value);
    let bytes = |tensor: &ArrayD<f32>| match tensor.iter().map(narrow).collect::<Option<Vec<f16>>>()
    {
        Some(halves) => (Dtype::F16, bytemuck::cast_slice(&halves).to_vec()),
        None => (Dtype::F32, tensor.iter().flat_map(|value| value.to_le_bytes()).collect()),
    };
    let encoded = Vec::from_iter(tensors.values().map(bytes));
    let views = tensors.iter().zip(&encoded).map(|((name, tensor), (dtype, bytes))| {
        TensorView::new(*dtype, tensor.shape().to_vec(), bytes).map(|view| (name.as_str(), view))
    });
    let views = views.chain(sequences.iter().map(|bytes| {
        TensorView::new(Dtype::U8, vec![bytes.len()], bytes).map(|view| (SEQUENCES, view))
    }));
    let metadata = HashMap::from([(MANIFEST_KEY.to_owned(), manifest)]);
    safetensors::serialize(views.collect::<Result<Vec<_>, _>>()?, Some(metadata))
}

pub(super) fn decode<M: DeserializeOwned>(
    payload: &[u8],
) -> Result<(Tensors, Option<&[u8]>, M), FileError> {
    // This checks that the tensors fill the rest exactly. `SafeTensors::deserialize` would hide the
    // metadata, and so have the header parsed twice.
    let (length, header) = SafeTensors::read_metadata(payload).map_err(damaged)?;
    let data = &payload[size_of::<u64>() + length..];
    let manifest = header.metadata().as_ref().and_then(|metadata| metadata.get(MANIFEST_KEY));
    let manifest = serde_json::from_str(manifest.ok_or_else(|| damaged("it has no manifest"))?)
        .map_err(damaged)?;

    let (mut tensors, mut sequences) = (Tensors::new(), None);
    for (name, info) in header.tensors() {
        let bytes = &data[info.data_offsets.0..info.data_offsets.1];
        let values = match info.dtype {
            Dtype::U8 if name == SEQUENCES => {
                sequences = Some(bytes);
                continue;
            }
            Dtype::F32 => bytemuck::pod_collect_to_vec(bytes),
            Dtype::F16 => bytemuck::pod_collect_to_vec::<u8, f16>(bytes).to_f32_vec(),
            other => return Err(damaged(format!("tensor `{name}` holds {other:?}"))),
        };
        tensors.insert(name, ArrayD::from_shape_vec(&info.shape[..], values).map_err(damaged)?);
    }
    Ok((tensors, sequences, manifest))
}
