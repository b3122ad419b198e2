//! Running fits concurrently on the threads of rayon's pool.

use std::{
    fs,
    num::NonZero,
    sync::{
        Barrier, Mutex, TryLockError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use rayon::Yield;

/// The peak memory of the largest network of the experiments, rounded up.
const BYTES_PER_FIT: u64 = 2 << 30;
const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(1);

/// How many tasks run at once. The pool's other threads help with their parallel loops.
#[derive(Clone, Copy)]
pub struct Workers {
    pub count: usize,
}

impl Workers {
    /// `requested`, or as many as the available memory allows, and at most one for each thread.
    pub fn new(requested: Option<NonZero<usize>>) -> Self {
        let affordable = || read_available_bytes().map(|bytes| (bytes / BYTES_PER_FIT) as usize);
        let count = requested.map(NonZero::get).or_else(affordable).unwrap_or(usize::MAX);
        Self { count: count.clamp(1, rayon::current_num_threads()) }
    }

    /// Starts `tasks` in order, and returns their results in order.
    ///
    /// The tasks are not rayon jobs, so a thread that waits inside one never steals another. That
    /// bounds the memory, and lets a task hold a lock across a parallel loop.
    pub fn map<T: Sync, R: Send>(self, tasks: &[T], run: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let (next, barrier) = (AtomicUsize::new(0), Barrier::new(rayon::current_num_threads()));
        let results_by_thread = rayon::broadcast(|thread| {
            // No thread may enter its loop from within a job that it stole from another.
            barrier.wait();
            let run_next = || {
                let index = (thread.index() < self.count).then(|| next.fetch_add(1, Relaxed))?;
                Some((index, run(tasks.get(index)?)))
            };
            Vec::from_iter(std::iter::from_fn(run_next))
        });
        let mut results = Vec::from_iter(results_by_thread.into_iter().flatten());
        results.sort_unstable_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// Calls `run` with `mutex` locked. While another task holds it, this thread runs rayon jobs.
pub fn run_exclusively<R>(mutex: &Mutex<()>, run: impl FnOnce() -> R) -> R {
    loop {
        let guard = mutex.try_lock();
        if !matches!(guard, Err(TryLockError::WouldBlock)) {
            return run();
        }
        if rayon::yield_now() != Some(Yield::Executed) {
            thread::sleep(LOCK_POLL_INTERVAL);
        }
    }
}

/// The lower of Linux's available memory and the container's limit, if either is known.
fn read_available_bytes() -> Option<u64> {
    let read_number = |path: &str, prefix: &str| {
        let text = fs::read_to_string(path).ok()?;
        let line = text.lines().find_map(|line| line.strip_prefix(prefix))?;
        line.split_whitespace().next()?.parse::<u64>().ok()
    };
    let available = read_number("/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024);
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    limits.into_iter().filter_map(|path| read_number(path, "")).chain(available).min()
}

#[cfg(test)]
mod tests {
    use rayon::{ThreadPoolBuilder, prelude::*};

    use super::*;

    #[test]
    fn as_many_tasks_run_at_once_as_there_are_workers_and_no_more() {
        let (running, peak, barrier) = (AtomicUsize::new(0), AtomicUsize::new(0), Barrier::new(3));
        let mutex = Mutex::new(());
        let run = |&task: &usize| {
            peak.fetch_max(running.fetch_add(1, Relaxed) + 1, Relaxed);
            barrier.wait();
            let sum = run_exclusively(&mutex, || (0..1_000).into_par_iter().sum::<usize>());
            running.fetch_sub(1, Relaxed);
            task + sum
        };
        let pool = ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let tasks = Vec::from_iter(0..12);
        let results = pool.install(|| Workers::new(NonZero::new(3)).map(&tasks, run));
        assert_eq!(results, Vec::from_iter(499_500..499_512));
        assert_eq!(peak.into_inner(), 3);
    }
}
