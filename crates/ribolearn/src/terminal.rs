//! Progress and messages on standard error, for the command and for `cargo xtask`.

mod log_line;
mod timer;

use std::{
    io::{self, Write},
    iter,
    sync::Arc,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use ribolearn_core::Progress;

use self::{
    log_line::{BYTES, RECORDS, format_log_line},
    timer::{Timer, list_log_intervals},
};

/// Work that ends sooner logs no progress.
const FIRST_LOG_DELAY: Duration = Duration::from_secs(5);
/// The same for one of several concurrent subtasks.
const FIRST_SUBTASK_LOG_DELAY: Duration = Duration::from_secs(30);
const REDRAW_INTERVAL: Duration = Duration::from_secs(1);

/// Draws a bar if standard error is a terminal, and otherwise logs a progress line periodically.
/// Notes are printed above the bar.
#[derive(Clone)]
pub struct Terminal {
    /// The state of the current task.
    bar: ProgressBar,
    /// The bar that is cleared while a line is printed: `bar`, or that of a subtask's parent.
    visible_bar: ProgressBar,
    quiet: bool,
    counts_bytes: bool,
    _timer: Option<Arc<Timer>>,
}

impl Terminal {
    /// With `quiet`, only warnings are printed.
    pub fn new(quiet: bool) -> Self {
        let target =
            if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let bar = ProgressBar::with_draw_target(None, target).with_finish(ProgressFinish::AndClear);
        let bar = bar.with_style(parse_style(""));
        let timer = match (quiet, bar.is_hidden()) {
            (true, _) => None,
            (_, true) => start_logging(&bar, &bar, String::new(), FIRST_LOG_DELAY),
            (_, false) => start_redrawing(&bar),
        };
        Self { visible_bar: bar.clone(), bar, quiet, counts_bytes: false, _timer: timer }
    }

    /// The progress of one of several concurrent subtasks, as log lines that contain `label`.
    pub fn create_subtask(&self, label: &str) -> Self {
        let (bar, label) = (ProgressBar::hidden(), format!("{label}: "));
        let start = || start_logging(&bar, &self.visible_bar, label, FIRST_SUBTASK_LOG_DELAY);
        Self { _timer: (!self.quiet).then(start).flatten(), bar, ..self.clone() }
    }

    /// The same bar, for tasks whose steps are bytes.
    pub fn in_bytes(&self) -> Self {
        Self { counts_bytes: true, ..self.clone() }
    }

    /// Starts a task whose number of records is not known.
    pub fn start_counting(&self, task: &str) {
        self.bar.set_prefix(RECORDS);
        self.bar.set_style(parse_style("{msg} {human_pos} records, {elapsed}"));
        self.bar.set_message(task.to_owned());
    }

    /// Runs `print` with the bar cleared.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.visible_bar.suspend(print)
    }

    /// Clears the bar until the next task starts.
    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

fn print_line(visible_bar: &ProgressBar, line: &str) {
    // One write, so that processes sharing a log do not interleave. A closed standard error is no
    // reason to lose the result.
    let _ = visible_bar.suspend(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// Logs the state of `bar` periodically, first after `delay`.
fn start_logging(
    bar: &ProgressBar,
    visible_bar: &ProgressBar,
    label: String,
    delay: Duration,
) -> Option<Arc<Timer>> {
    let (bar, visible_bar) = (bar.downgrade(), visible_bar.downgrade());
    let log = move |elapsed| {
        if let Some((bar, visible_bar)) = bar.upgrade().zip(visible_bar.upgrade()) {
            print_line(&visible_bar, &format_log_line(&bar, &label, elapsed));
        }
    };
    Timer::start(list_log_intervals(delay), log).map(Arc::new)
}

/// Keeps the times on `bar` current during a long step.
fn start_redrawing(bar: &ProgressBar) -> Option<Arc<Timer>> {
    let bar = bar.downgrade();
    let redraw = move |_| {
        let active = bar.upgrade().filter(|bar| !bar.is_finished() && !bar.message().is_empty());
        active.iter().for_each(ProgressBar::tick);
    };
    Timer::start(iter::repeat(REDRAW_INTERVAL), redraw).map(Arc::new)
}

fn parse_style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}

impl Progress for Terminal {
    /// With 0 `steps`, the length of the task is unknown.
    fn start(&self, task: &str, steps: usize) {
        self.bar.reset();
        self.bar.set_length(steps as u64);
        self.bar.set_prefix(if self.counts_bytes { BYTES } else { "" });
        self.bar.set_style(parse_style(match (self.counts_bytes, steps) {
            (false, 0) => "{msg}, {elapsed}",
            (false, _) => "{msg} {wide_bar} {percent}%, {eta} left",
            (true, 0) => "{msg} {bytes}, {bytes_per_sec}",
            (true, _) => "{msg} {wide_bar} {bytes} of {total_bytes}, {bytes_per_sec}, {eta} left",
        }));
        self.bar.set_message(task.to_owned());
    }

    fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }

    fn note(&self, message: &str) {
        if !self.quiet {
            print_line(&self.visible_bar, message);
        }
    }

    fn warn(&self, message: &str) {
        print_line(&self.visible_bar, &format!("warning: {message}"));
    }
}
