//! Running fits concurrently, so that a GPU trains them together.

use std::{ops::Range, panic::resume_unwind, thread};

use ribolearn_core::Progress;

/// Bounds the memory of the folds' training sets.
const MAX_CONCURRENT_FITS: usize = 10;

/// The result of `fit` for each of `indices`, or the error of the first that fails.
///
/// The threads mostly wait for the GPU, so they are not rayon's, which still do the work on the CPU.
pub(crate) fn run_concurrently<T: Send, E: Send>(
    indices: Range<usize>,
    progress: &dyn Progress,
    fit: impl Fn(usize, &dyn Progress) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    progress.start("fitting the other folds", indices.len());
    let run_fit =
        &|index| fit(index, &FitMessages { index, progress }).inspect(|_| progress.advance(1));
    let mut results = Vec::new();
    for chunk in Vec::from_iter(indices).chunks(MAX_CONCURRENT_FITS) {
        thread::scope(|scope| {
            let threads =
                Vec::from_iter(chunk.iter().map(|&index| scope.spawn(move || run_fit(index))));
            for thread in threads {
                results.push(thread.join().unwrap_or_else(|panic| resume_unwind(panic))?);
            }
            Ok(())
        })?;
    }
    Ok(results)
}

/// Names the fit in its notes, and drops its steps, of which concurrent fits have no common count.
struct FitMessages<'a> {
    index: usize,
    progress: &'a dyn Progress,
}

impl Progress for FitMessages<'_> {
    fn start(&self, _: &str, _: usize) {}

    fn advance(&self, _: usize) {}

    fn note(&self, message: &str) {
        self.progress.note(&format!("fit {}: {message}", self.index + 1));
    }

    fn warn(&self, message: &str) {
        self.progress.warn(message);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use ribolearn_core::Silent;

    use super::*;

    #[test]
    fn fits_overlap_and_keep_their_order() {
        let barrier = Barrier::new(MAX_CONCURRENT_FITS);
        let indices = 1..2 * MAX_CONCURRENT_FITS + 1;
        let results = run_concurrently(indices.clone(), &Silent, |index, _| {
            barrier.wait();
            Ok::<_, ()>(index)
        });
        assert_eq!(results, Ok(indices.collect()));
    }

    #[test]
    fn the_first_error_is_returned() {
        let fit = |index, _: &dyn Progress| if index < 2 { Ok(()) } else { Err(index) };
        assert_eq!(run_concurrently(0..5, &Silent, fit), Err(2));
    }
}
