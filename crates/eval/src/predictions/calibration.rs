//! Whether a probability means what it says.

use super::Predictions;

const BINS: usize = 10;

impl Predictions {
    /// The expected calibration error of the most probable class.
    ///
    /// Rows fall by its probability into 10 bins of equal width, each of which includes its upper
    /// edge. The error is the gap between a bin's mean probability and its accuracy, averaged over
    /// the rows. Unscored rows have no probability and are left out; if all are, it is `None`.
    pub fn calibration_error(&self) -> Option<f64> {
        let (mut gaps, mut rows) = ([0.0; BINS], 0_usize);
        for (hit, confidence) in self.hits().zip(&self.confidences) {
            let Some(confidence) = *confidence else { continue };
            let bin = ((confidence * BINS as f32).ceil() as usize).clamp(1, BINS) - 1;
            gaps[bin] += f64::from(confidence) - f64::from(hit);
            rows += 1;
        }
        (rows > 0).then(|| gaps.into_iter().map(f64::abs).sum::<f64>() / rows as f64)
    }
}
