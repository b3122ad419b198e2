//! A background thread that calls a function periodically.

use std::{
    iter,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

const MAX_LOG_INTERVAL: Duration = Duration::from_secs(60);

/// Dropping it stops the thread.
pub struct Timer {
    _stop: Sender<()>,
}

impl Timer {
    /// After each of `intervals`, calls `callback` with the time since the start. Returns `None` if
    /// no thread can be spawned, which is no reason to stop the work.
    pub fn start(
        mut intervals: impl Iterator<Item = Duration> + Send + 'static,
        callback: impl Fn(Duration) + Send + 'static,
    ) -> Option<Self> {
        let ((stop, stopped), started) = (mpsc::channel(), Instant::now());
        let run = move || {
            while let Some(interval) = intervals.next()
                && stopped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout)
            {
                callback(started.elapsed());
            }
        };
        thread::Builder::new().spawn(run).ok().map(|_| Self { _stop: stop })
    }
}

/// Intervals that double from `first` up to a minute, so that a long run's log stays short.
pub fn list_log_intervals(first: Duration) -> impl Iterator<Item = Duration> {
    iter::successors(Some(first), |interval| Some(MAX_LOG_INTERVAL.min(*interval * 2)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_callback_runs_once_for_each_interval_that_ends_before_the_drop() {
        let (sender, calls) = mpsc::channel();
        let intervals = [Duration::ZERO, Duration::ZERO, Duration::MAX].into_iter();
        let timer = Timer::start(intervals, move |_| sender.send(()).unwrap()).unwrap();
        assert_eq!(calls.iter().take(2).count(), 2);
        drop(timer);
        // The channel closes when the thread ends.
        assert_eq!(calls.iter().count(), 0);
    }

    #[test]
    fn log_intervals_double_up_to_a_minute() {
        let seconds = list_log_intervals(Duration::from_secs(5)).map(|interval| interval.as_secs());
        assert_eq!(Vec::from_iter(seconds.take(6)), [5, 10, 20, 40, 60, 60]);
    }
}
