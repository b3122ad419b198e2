//! What every network demands of its size and of its labels.

use ribolearn_core::{Labels, Mismatch, Rows};

use crate::Error;
use crate::error::require;

/// The height of every CPU batch outside training. A matrix product's order of summation depends on
/// its shape, so padding to one height makes a row's result independent of the other rows.
pub(crate) const INFERENCE_ROWS: usize = 64;
pub(crate) const MAX_PARAMETERS: usize = 200_000_000;
pub(crate) const MAX_ACTIVATIONS: usize = 500_000_000;

/// Fails unless the kernels' `width` and the dense layer's `hidden` units are in range.
pub(crate) fn require_layers(width: usize, hidden: usize) -> Result<(), Error> {
    require((1..=256).contains(&width), "width", "from 1 to 256")?;
    require((1..=65_536).contains(&hidden), "hidden", "from 1 to 65536")
}

/// Fails if a network would take too much memory. It computes `activations`
/// values for each row, and `remedies` name the settings that lower its parameters and those values.
pub(crate) fn require_size(
    parameters: usize,
    activations: usize,
    batch_size: usize,
    remedies: [&'static str; 2],
) -> Result<(), Error> {
    let activations = activations.saturating_mul(batch_size.max(INFERENCE_ROWS));
    for (what, found, limit, remedy) in [
        ("parameters", parameters, MAX_PARAMETERS, remedies[0]),
        ("activations", activations, MAX_ACTIVATIONS, remedies[1]),
    ] {
        if found > limit {
            return Err(Error::TooLarge { what, found, limit, remedy });
        }
    }
    Ok(())
}

/// Fails unless each of `rows` has a label and two classes have rows.
pub(crate) fn require_labels(rows: usize, labels: &Labels) -> Result<(), Error> {
    Mismatch::require_count("labels", rows, labels.row_count())?;
    let present = labels.class_sizes().into_iter().filter(|&rows| rows > 0).count();
    if present < 2 { Err(Error::TooFewClasses(present)) } else { Ok(()) }
}
