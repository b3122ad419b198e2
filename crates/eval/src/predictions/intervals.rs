//! Intervals, from resampling rows or whole groups of them.

use ribolearn_core::{Labels, Names, Rows};

use super::Predictions;
use crate::{
    ClassMetrics, Confusion,
    bootstrap::{around_the_first, central, resample},
};

impl Predictions {
    /// The 95% interval of the accuracy: Wilson's, widened to take in that from resampling whole
    /// `groups`.
    ///
    /// # Panics
    ///
    /// If `groups` is of other rows.
    pub fn accuracy_interval(&self, groups: Option<&Labels>, seed: u64) -> (f64, f64) {
        let wilson = self.confusion().accuracy_interval();
        let Some(groups) = groups else { return wilson };
        let hits = Vec::from_iter(self.hits());
        let units = groups.rows_by_class().into_iter().filter(|rows| !rows.is_empty());
        let tally = |rows: Vec<usize>| (rows.iter().filter(|&&row| hits[row]).count(), rows.len());
        let (right, all): (Vec<_>, Vec<_>) = units.map(tally).unzip();
        let (low, high) = central(resample(&[Vec::from_iter(0..all.len())], seed, |copies| {
            let drawn = |of: &[usize]| of.iter().zip(copies).map(|(a, b)| a * b).sum::<usize>();
            drawn(&right) as f64 / drawn(&all) as f64
        }));
        (low.min(wilson.0), high.max(wilson.1))
    }

    /// The 95% bootstrap interval of each of [`Metrics::named`](crate::Metrics::named). A resample
    /// draws whole `groups`, since related rows are right or wrong together; without any, rows.
    ///
    /// # Panics
    ///
    /// If `groups` is of other rows.
    pub fn intervals(&self, groups: Option<&Labels>, seed: u64) -> [(&'static str, (f64, f64)); 7] {
        let figures = self.resampled(groups, seed, Confusion::metrics);
        std::array::from_fn(|figure| {
            let values = figures.iter().map(|one| one.named()[figure].1);
            (figures[0].named()[figure].0, central(values.collect()))
        })
    }

    /// Each class's figures, with the interval of each of [`ClassMetrics::named`] in turn.
    pub fn class_intervals(
        &self,
        groups: Option<&Labels>,
        seed: u64,
    ) -> Vec<(ClassMetrics, [(f64, f64); 6])> {
        let resamples = self.resampled(groups, seed, Confusion::per_class).concat();
        let with_intervals = |class: ClassMetrics| {
            let drawn = Vec::from_iter(resamples.iter().filter(|one| one.class == class.class));
            let intervals = std::array::from_fn(|figure| {
                central(drawn.iter().map(|one| one.named()[figure].1).collect())
            });
            (class, intervals)
        };
        self.confusion().per_class().into_iter().map(with_intervals).collect()
    }

    /// How far the accuracy exceeds that of `other` on the same rows, with the 95% interval from
    /// resampling both alike. Its spread is multiplied by √2, to allow for the luck of training.
    pub fn lead(
        &self,
        other: &Self,
        groups: Option<&Labels>,
        seed: u64,
    ) -> Option<(f64, (f64, f64))> {
        (self.truth == other.truth).then(|| {
            let pairs = self
                .resampled(groups, seed, Confusion::metrics)
                .into_iter()
                .zip(other.resampled(groups, seed, Confusion::metrics));
            let leads = pairs.map(|(ours, theirs)| ours.accuracy - theirs.accuracy);
            let accuracy = |of: &Self| of.confusion().metrics().accuracy;
            let lead = accuracy(self) - accuracy(other);
            (lead, around_the_first([lead].into_iter().chain(leads).collect(), -1.0))
        })
    }

    fn resampled<T: Send>(
        &self,
        groups: Option<&Labels>,
        seed: u64,
        measure: fn(&Confusion) -> T,
    ) -> Vec<T> {
        let alone = || (0..self.truth.row_count()).map(|row| vec![row]).collect();
        let mut units: Vec<_> = groups.map_or_else(alone, Labels::rows_by_class);
        units.retain(|rows| !rows.is_empty());
        let classes = self.confusion().classes().clone();
        let [truth, calls] = [&self.truth, &self.calls].map(|labels| places(labels, &classes));
        resample(&[Vec::from_iter(0..units.len())], seed, |copies| {
            let mut counts = vec![vec![0; classes.len()]; classes.len()];
            for (rows, copies) in units.iter().zip(copies) {
                rows.iter().for_each(|&row| counts[truth[row]][calls[row]] += copies);
            }
            measure(&Confusion { classes: classes.clone(), counts })
        })
    }
}

/// The index of each row's class among the sorted `classes`.
fn places(labels: &Labels, classes: &Names) -> Vec<usize> {
    labels.names().map(|name| classes.partition_point(|class| class.as_str() < name)).collect()
}
