//! Early stopping.

/// Tracks the lowest validation loss.
pub(super) struct EarlyStopping {
    patience: usize,
    lowest_loss: f32,
    pub epochs_since_best: usize,
}

impl EarlyStopping {
    pub fn new(patience: usize) -> Self {
        Self { patience, lowest_loss: f32::INFINITY, epochs_since_best: 0 }
    }

    /// Records an epoch, and returns whether it is the best so far.
    pub fn record_loss(&mut self, loss: f32) -> bool {
        let is_best = loss < self.lowest_loss;
        self.lowest_loss = self.lowest_loss.min(loss);
        self.epochs_since_best = if is_best { 0 } else { self.epochs_since_best + 1 };
        is_best
    }

    pub fn should_stop(&self) -> bool {
        self.epochs_since_best >= self.patience
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_improvement_resets_the_count() {
        let mut stopping = EarlyStopping::new(2);
        let epochs = [3.0, 4.0, 2.0, 2.0, 2.5]
            .map(|loss| (u8::from(stopping.record_loss(loss)), u8::from(stopping.should_stop())));
        assert_eq!(epochs, [(1, 0), (0, 0), (1, 0), (0, 0), (0, 1)]);
    }
}
