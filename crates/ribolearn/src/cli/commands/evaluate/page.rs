//! An assessment as a page with figures.

use ribolearn::{
    figures::{self, Line, metric_label},
    report::{Block, Cell, Document, Section, Table},
};

use super::report::{Figures, Report};

impl Report {
    pub fn page(&self, seed: u64) -> anyhow::Result<Document> {
        let mut overall = Section::new("overall", "Overall").with(self.summary());
        overall.blocks.extend(self.caveat().map(Block::from));
        overall = overall.with(self.overall(seed));
        let lines = Line::of_classes(&self.predictions);
        if !lines.is_empty() {
            let curves = figures::curves("classes", "of each class against the rest", &lines);
            overall.blocks.extend(curves.map(Block::Figure));
        }
        let classes = Section::new("classes", "By class")
            .with(figures::confusion("classes", "of all records", &self.confusion))
            .with(self.by_class(seed));
        let title = format!("Evaluation of recipe {}", self.provenance.recipe.name);
        Ok(Document::new(title, [overall, classes, self.provenance.section()?]))
    }

    fn overall(&self, seed: u64) -> Table {
        let mut table = Table::new("overall", "All classes", ["Metric", "Value (95% interval)"])
            .with_note("All but accuracy, MCC and calibration error are unweighted means over the classes.");
        let intervals = self.predictions.intervals(self.groups.as_ref(), seed);
        for ((name, value), (_, drawn)) in self.metrics.of_calls.named().into_iter().zip(intervals)
        {
            let interval = if name == "accuracy" { self.intervals.accuracy } else { drawn };
            table.push([metric_label(name).into(), (value, interval).into()]);
        }
        let Figures { roc_auc, pr_auc, calibration_error, .. } = self.metrics;
        for (name, value) in
            [("roc_auc", roc_auc), ("pr_auc", pr_auc), ("calibration_error", calibration_error)]
        {
            table.push([metric_label(name).into(), value.into()]);
        }
        table
    }

    fn by_class(&self, seed: u64) -> Table {
        let classes = self.predictions.class_intervals(self.groups.as_ref(), seed);
        let metrics = classes[0].0.named().map(|(name, _)| metric_label(name));
        let columns = ["Class".to_owned(), "Records".to_owned()].into_iter().chain(metrics);
        let rows = classes.into_iter().map(|(class, intervals)| {
            let values = class.named().into_iter().zip(intervals);
            let values = values.map(|((_, value), interval)| Cell::from((value, interval)));
            [class.class.into(), class.support.into()].into_iter().chain(values)
        });
        Table::new("classes", "Each class against the rest, with 95% intervals", columns)
            .with_rows(rows)
    }
}
