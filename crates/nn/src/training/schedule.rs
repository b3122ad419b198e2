//! How the learning rate changes during a fit.

/// The share of the steps in which a [`Schedule::Triangle`] rises.
const WARM_UP: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) enum Schedule {
    /// Stays at the peak.
    Constant,
    /// Rises from zero, then falls linearly to zero at the last planned step.
    Triangle,
    /// Stays at `share`, which is multiplied by `factor` after each `patience` epochs of a plateau.
    Plateau { share: f64, factor: f64, patience: usize },
}

impl Schedule {
    /// The share of the peak learning rate at `step` of `steps`.
    pub fn share(self, step: usize, steps: usize) -> f64 {
        match self {
            Self::Constant => 1.0,
            Self::Triangle => {
                let done = (step as f64 + 0.5) / steps as f64;
                (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP))
            }
            Self::Plateau { share, .. } => share,
        }
    }

    /// Ends an epoch that is `waited` epochs after the one with the lowest validation loss.
    pub fn end_epoch(&mut self, waited: usize) {
        if let Self::Plateau { share, factor, patience } = self
            && waited > 0
            && waited.is_multiple_of(*patience)
        {
            *share *= *factor;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_plateau_cuts_the_rate_for_good() {
        let mut schedule = Schedule::Plateau { share: 1.0, factor: 0.5, patience: 2 };
        let shares = [0, 1, 0, 1, 2, 3, 4, 0].map(|waited| {
            schedule.end_epoch(waited);
            schedule.share(0, 1)
        });
        assert_eq!(shares, [1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.25, 0.25]);
    }
}
