//! Progress and warnings on standard error, and what a report needs of them.

use std::{
    collections::BTreeSet,
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use ribolearn::{core::Progress, terminal::Terminal};

/// Shows the current task, records warnings, and prints each distinct warning once.
pub struct Monitor {
    terminal: Terminal,
    printed: Arc<Mutex<BTreeSet<String>>>,
    warnings: Mutex<BTreeSet<String>>,
    /// When the latest task started, and the time from then to its latest step.
    latest_task: Mutex<(Instant, Duration)>,
}

impl Monitor {
    pub fn new() -> Self {
        Self::with_terminal(Terminal::new(false), Arc::default())
    }

    /// A monitor for one of several concurrent fits.
    pub fn create_subtask(&self, label: &str) -> Self {
        Self::with_terminal(self.terminal.create_subtask(label), self.printed.clone())
    }

    fn with_terminal(terminal: Terminal, printed: Arc<Mutex<BTreeSet<String>>>) -> Self {
        let latest_task = Mutex::new((Instant::now(), Duration::ZERO));
        Self { terminal, printed, warnings: Mutex::default(), latest_task }
    }

    pub fn print(&self, line: &str) {
        self.terminal.note(line);
    }

    /// Clears the progress bar.
    pub fn finish(&self) {
        self.terminal.finish();
    }

    /// The warnings since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        mem::take(&mut *lock(&self.warnings)).into_iter().collect()
    }

    pub fn get_latest_task_duration(&self) -> Duration {
        lock(&self.latest_task).1
    }
}

/// Ignores poisoning: the panic that caused it ends the run anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Progress for Monitor {
    fn start(&self, task: &str, steps: usize) {
        *lock(&self.latest_task) = (Instant::now(), Duration::ZERO);
        self.terminal.start(task, steps);
    }

    fn advance(&self, steps: usize) {
        self.terminal.advance(steps);
        let mut task = lock(&self.latest_task);
        task.1 = task.0.elapsed();
    }

    fn note(&self, _: &str) {}

    fn warn(&self, message: &str) {
        lock(&self.warnings).insert(message.to_owned());
        if lock(&self.printed).insert(message.to_owned()) {
            self.terminal.warn(message);
        }
    }
}
