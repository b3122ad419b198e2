//! A ranking as a page: a searchable list for each kind of gene, and the evidence.

use ribolearn::{
    figures,
    pipeline::genes::{GeneRecipe, Kind, RankedGene},
    report::{Block, Cell, Document, Section, Table, sparkline},
};

use super::{super::evidence, Ranked, label, reasons};
use crate::provenance::Provenance;

impl Ranked {
    pub(super) fn page(
        &self,
        facts: &[String],
        provenance: &Provenance<GeneRecipe>,
        seed: u64,
    ) -> anyhow::Result<Document> {
        let (scores, evidence) = self.ranking.assess(&self.genome, seed)?;
        let (metrics, (low, high)) = (scores.metrics(), scores.intervals(seed).roc_auc);
        let mut section =
            Section::new("evidence", "How far to trust the ranks").with(Block::list(facts));
        section.push(format!(
            "On those positives and negatives, the ROC AUC is {:.3} ({low:.3}–{high:.3}) and the PR \
             AUC {:.3}. Known genes are easier to find than the next ones will be.",
            metrics.roc_auc, metrics.pr_auc
        ));
        section.blocks.extend(evidence::blocks(&evidence));
        let lines = evidence::lines(&provenance.recipe.name, &scores, &evidence);
        section
            .blocks
            .extend(figures::curves("genes", "of the held-out scores", &lines).map(Block::Figure));

        let mut sections = Vec::from_iter(
            [Kind::Coding, Kind::LncRna, Kind::Unknown]
                .into_iter()
                .filter_map(|kind| self.list(kind)),
        );
        sections.insert(1, section);
        sections.push(provenance.section()?);
        Ok(Document::new("Ranked genes", sections))
    }

    fn list(&self, kind: Kind) -> Option<Section> {
        let genes = || self.ranking.genes.iter().filter(move |gene| gene.kind == kind);
        let sources = Vec::from_iter(self.genome.coverage(genes().next()?.row).map(|one| one.0));
        let title = match kind {
            Kind::Coding => "Coding genes",
            Kind::LncRna => "lncRNA",
            Kind::Unknown => "Genes of unknown kind",
        };
        let mut section = Section::new(kind.name(), title);
        let (all, own) = (
            self.ranking.class_sizes()[1],
            genes().filter(|gene| gene.label == Some(true)).count(),
        );
        if 2 * own < all {
            let from = if self.genome.background().holds(kind) {
                "other genes"
            } else {
                self.genome.background().name()
            };
            section.push(Block::notice(format!(
                "This list is an extrapolation from {from}. It holds {own} of the {all} positives, \
                 so the figures on this page do not show that its order is right."
            )));
        }

        let ages = self.genome.ages();
        let columns =
            ["Rank", "Symbol", "Gene", "Score", "Label", "Best", "Worst", "Data", "Reasons"];
        let columns = columns
            .into_iter()
            .chain(["Development", "Peak"].into_iter().filter(|_| !ages.is_empty()));
        let caption = format!(
            "{} genes. Click a heading to sort, or search for “unlabelled” to see the candidates.",
            genes().count()
        );
        let mut table = Table::new(kind.name(), caption, columns)
            .with_rows(genes().map(|gene| self.cells(gene)))
            .with_note("Score is the fitted chance that such a gene is labelled positive. Best and Worst are its extreme ranks in single repeats.")
            .with_note(format!("Data has ● for each source with the gene, in this order: {}.", sources.join(", ")))
            .with_note("Reasons are what adds most to the log-odds, or takes most away, next to a typical gene.");
        if !ages.is_empty() {
            table.notes.push(format!(
                "Development is the mean expression at {}, up to the Peak.",
                ages.join(", ")
            ));
        }
        Some(section.with(Block::Searchable(table)))
    }

    fn cells(&self, gene: &RankedGene) -> Vec<Cell> {
        let coverage = self.genome.coverage(gene.row).map(|(_, has)| if has { '●' } else { '○' });
        let mut cells = vec![
            gene.kind_rank.into(),
            gene.symbol.as_deref().into(),
            gene.gene.as_str().into(),
            gene.score.into(),
            label(gene).into(),
            gene.rank_range.0.into(),
            gene.rank_range.1.into(),
            String::from_iter(coverage).into(),
            reasons(gene).into(),
        ];
        let trajectory = self.genome.trajectory(gene.row);
        if let Some(peak) =
            trajectory.iter().copied().reduce(f32::max).filter(|peak| !peak.is_nan())
        {
            cells.extend([sparkline(&trajectory).into(), f64::from(peak).into()]);
        }
        cells
    }
}
