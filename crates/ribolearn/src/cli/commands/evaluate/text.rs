//! An assessment as plain text.

use std::io::{self, Write};

use super::report::Report;

impl Report {
    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let width =
            self.confusion.classes().iter().map(|class| class.chars().count()).fold(7, usize::max);
        self.write_summary(out)?;
        self.write_metrics(out, width)?;
        self.write_confusion(out, width)
    }

    fn write_summary(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.summary())?;
        let accuracy = self.metrics.of_calls.accuracy;
        let (low, high) = self.intervals.accuracy;
        writeln!(out, "Accuracy {accuracy:.4} (95% interval {low:.4} to {high:.4})")?;
        if let Some(error) = self.metrics.calibration_error {
            writeln!(out, "Calibration error {error:.4}")?;
        }
        self.caveat().map_or(Ok(()), |caveat| writeln!(out, "{caveat}"))
    }

    fn write_metrics(&self, out: &mut impl Write, width: usize) -> io::Result<()> {
        // A single class has no balanced accuracy.
        let mut overall = self.metrics.of_calls.named().to_vec();
        overall.retain(|&(name, _)| name != "balanced_accuracy");
        write!(out, "\n{:width$}  records", "class")?;
        overall.iter().try_for_each(|(name, _)| write!(out, " {name:>11}"))?;
        let mut row = |name: &str, records: usize, figures: &[(&str, f64)]| {
            write!(out, "\n{name:width$} {records:8}")?;
            figures.iter().try_for_each(|(_, figure)| write!(out, " {figure:11.4}"))
        };
        self.per_class.iter().try_for_each(|of| row(&of.class, of.support, &of.named()))?;
        row("overall", self.records, &overall)?;
        writeln!(out)
    }

    fn write_confusion(&self, out: &mut impl Write, width: usize) -> io::Result<()> {
        let (classes, cell) = (self.confusion.classes(), self.records.to_string().len().max(2));
        write!(
            out,
            "\nConfusion matrix: true class by row, predicted by column\n{:cell$} {:width$}",
            "", ""
        )?;
        (1..=classes.len()).try_for_each(|number| write!(out, " {number:cell$}"))?;
        for (number, (class, counts)) in (1..).zip(classes.iter().zip(self.confusion.counts())) {
            write!(out, "\n{number:cell$} {class:width$}")?;
            counts.iter().try_for_each(|count| write!(out, " {count:cell$}"))?;
        }
        writeln!(out)
    }
}
