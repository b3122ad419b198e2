//! An assessment of genes as a page with figures.

use ribolearn::{
    figures::{self, Line, Sweeps, metric_label},
    pipeline::genes::GeneAssessment,
    report::{Block, Document, Section, Table},
};

use super::{evidence, report::Report};

impl Report {
    /// `leak_free` is the curve of the recipe's sweep, if it has one.
    pub fn page(&self, leak_free: &[(usize, f64)]) -> anyhow::Result<Document> {
        let GeneAssessment { design, scores, shuffled, curve, shuffled_curve, evidence, .. } =
            &self.assessment;
        let (mut section, mut summary) = (Section::new("results", "Results"), Vec::new());
        if design.shuffle_labels {
            section.push(Block::notice("The labels were shuffled, so there is nothing to find."));
        }
        if self.saw_test_genes() {
            section.push(Block::notice(
                "Scaling and selection saw the test genes, so these figures do not hold for new genes.",
            ));
        }
        self.write_summary(&mut summary)?;
        section.push(Block::list(String::from_utf8(summary)?.lines()));
        section.push(self.table());
        section.blocks.extend(evidence::blocks(evidence));

        let name = &self.provenance.recipe.name;
        let control =
            shuffled.iter().map(|one| Line::new("Shuffled labels", one.curves()).dashed());
        let lines =
            Vec::from_iter(evidence::lines(name, scores, evidence).into_iter().chain(control));
        section
            .blocks
            .extend(figures::curves("genes", "averaged over the folds", &lines).map(Block::Figure));
        let calls = if design.repeats > 1 { "summed over the repeats" } else { "of all genes" };
        section.push(figures::confusion("genes", calls, &scores.confusion()));
        if !leak_free.is_empty() {
            let sweeps = Sweeps { on_all: curve, shuffled: shuffled_curve, leak_free };
            section.push(figures::selection("genes", "of the χ² sweep", self.features, sweeps));
        }
        Ok(Document::new(
            format!("Evaluation of recipe {name}"),
            [section, self.provenance.section()?],
        ))
    }

    fn table(&self) -> Table {
        let GeneAssessment { metrics, intervals, shuffled, shuffled_roc_auc, .. } =
            &self.assessment;
        let columns = ["Metric", "Value (95% interval)"].into_iter();
        let columns = columns.chain(shuffled.as_ref().map(|_| "Shuffled labels"));
        let mut table = Table::new("metrics", "The cross-validated figures", columns);
        let control = shuffled.as_ref().map(|scores| scores.metrics().named());
        for (at, (name, value)) in metrics.named().into_iter().enumerate() {
            let cells = [metric_label(name).into(), (value, intervals.named()[at].1).into()];
            table.push(cells.into_iter().chain(control.map(|control| control[at].1.into())));
        }
        if let Some(all) = shuffled_roc_auc.as_ref().filter(|all| all.shuffles.len() > 1) {
            let (runs, mean, p) = (all.shuffles.len(), all.mean, all.p_value);
            table.notes.push(format!(
                "The first of {runs} shuffles is shown. Their mean ROC AUC is {mean:.3}, and p = {p:.4}."
            ));
        }
        table
    }
}
