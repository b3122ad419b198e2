//! Mutations of JSON and TOML that keep their syntax.

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};
use ribolearn::core::Rng;
use serde_json::{Value, json};

/// Replaces one part of `tree`, perhaps by the same part of `donor`.
pub fn mutate(tree: &mut Value, donor: &Value, rng: &mut Rng) {
    if rng.random_bool(0.85) {
        let child = match tree {
            Value::Object(map) => map.iter_mut().choose(rng).map(|(key, it)| (it, &donor[key])),
            Value::Array(items) => items.iter_mut().choose(rng).map(|it| (it, &donor[0])),
            _ => None,
        };
        if let Some((child, donor)) = child {
            return mutate(child, donor, rng);
        }
    }
    match (rng.random_range(0..5), tree) {
        (0, tree) if !donor.is_null() => *tree = donor.clone(),
        (1 | 2, Value::Object(map)) => map.retain(|_, _| rng.random_bool(0.8)),
        (_, Value::Object(map)) => {
            let added = donor.as_object().and_then(|donor| donor.iter().choose(rng));
            map.extend(added.map(|(key, value)| (key.clone(), value.clone())));
        }
        (1 | 2, Value::Array(items)) => items.truncate(rng.random_range(0..=items.len())),
        (3, Value::Array(items)) => items.extend(items.choose(rng).cloned()),
        (_, Value::Array(items)) => items.reverse(),
        (_, Value::Bool(flag)) => *flag = !*flag,
        (1 | 2, Value::String(text)) => {
            let bytes = super::bytes::mutate(text.as_bytes(), b"AC(G1)U2", rng);
            *text = String::from_utf8_lossy(&bytes).into_owned();
        }
        (_, Value::String(text)) => *text = ["", "none", "A"][rng.random_range(0..3)].into(),
        (_, tree) => {
            let near = tree.as_i64().unwrap_or(0).saturating_add(rng.random_range(-2..=2));
            let edges =
                json!([near, near, 0, 1, 65_536, u32::MAX, i64::MAX, -1.0, 1e-40, 3e38, 1e300]);
            *tree = edges[rng.random_range(0..11)].clone();
        }
    }
}

/// `None` if either text is not TOML, or the mutant cannot be written as such.
pub fn mutate_toml(input: &[u8], donor: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let (mut tree, donor) = (toml::from_slice(input).ok()?, toml::from_slice(donor).ok()?);
    (0..rng.random_range(1..4)).for_each(|_| mutate(&mut tree, &donor, rng));
    toml::to_string(&tree).ok().map(String::into_bytes)
}
