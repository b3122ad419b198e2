//! The state of a progress bar as one line of plain text.

use std::time::Duration;

use indicatif::{FormattedDuration, HumanBytes, HumanCount, HumanDuration, ProgressBar};

/// The units of a task's steps, stored as the bar's prefix. Without one, they are abstract steps.
pub const RECORDS: &str = "records";
pub const BYTES: &str = "bytes";

/// Such as `progress 00:00:15 folding: 1,200 of 6,320, about 64 seconds left`.
pub fn format_log_line(bar: &ProgressBar, label: &str, elapsed: Duration) -> String {
    let (task, position, length) = (bar.message(), bar.position(), bar.length().unwrap_or(0));
    let is_complete = bar.is_finished() || (1..=position).contains(&length);
    let state = match (bar.prefix().as_str(), position, length) {
        _ if task.is_empty() || is_complete => "working".to_owned(),
        (RECORDS, ..) => format!("{task} {} records", HumanCount(position)),
        (BYTES, _, 0) => format!("{task}: {}", HumanBytes(position)),
        (BYTES, ..) => format!("{task}: {} of {}", HumanBytes(position), HumanBytes(length)),
        (_, _, 0) => task,
        (_, 0, _) => format!("{task}: 0 of {}", HumanCount(length)),
        _ => {
            let (position, length) = (HumanCount(position), HumanCount(length));
            format!("{task}: {position} of {length}, about {} left", HumanDuration(bar.eta()))
        }
    };
    format!("progress {} {label}{state}", FormattedDuration(elapsed))
}

#[cfg(test)]
mod tests {
    use ribolearn_core::Progress;

    use super::*;
    use crate::terminal::Terminal;

    #[test]
    fn a_line_gives_the_current_task_in_its_unit() {
        let terminal = Terminal::new(true);
        let get_state = || {
            let line = format_log_line(&terminal.bar, "fit 1: ", Duration::from_secs(65));
            line.strip_prefix("progress 00:01:05 fit 1: ").unwrap().to_owned()
        };
        assert_eq!(get_state(), "working");

        terminal.start_counting("classified");
        terminal.advance(12_000);
        assert_eq!(get_state(), "classified 12,000 records");

        terminal.start("folding", 6_320);
        assert_eq!(get_state(), "folding: 0 of 6,320");
        terminal.advance(1_200);
        assert!(get_state().starts_with("folding: 1,200 of 6,320, about "), "{}", get_state());
        terminal.advance(5_120);
        assert_eq!(get_state(), "working");

        terminal.start("mining", 0);
        assert_eq!(get_state(), "mining");

        terminal.in_bytes().start("brainspan", 4 << 20);
        terminal.advance(1 << 20);
        assert_eq!(get_state(), "brainspan: 1.00 MiB of 4.00 MiB");
    }
}
