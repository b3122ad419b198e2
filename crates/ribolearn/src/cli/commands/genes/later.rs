//! `ribolearn genes evaluate --later-labels`

use std::{io::Write, path::Path};

use ribolearn::{
    core::Context,
    figures,
    pipeline::genes::{
        Additions, AllGenes, GeneRanking, GeneRecipe, Genome, LaterAssessment, Loss,
    },
    report::{Block, Document, Section, Table},
};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Beside,
    evaluate::Args,
    evidence, rank,
    report::{METRICS_HEADING, metric_row},
    sources,
};
use crate::provenance::Provenance;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    assessment: LaterAssessment,
    protocol: Value,
    training: Value,
    negatives_assumed: bool,
    dropped: Vec<Loss>,
    provenance: Provenance<GeneRecipe>,
}

/// Returns what is to be printed.
pub fn run(args: &Args, later: &Path, beside: Beside, context: Context) -> anyhow::Result<Vec<u8>> {
    let (recipe, design) = (args.sources.recipe()?, args.design(rank::FOLDS, rank::REPEATS));
    let mut genome = Genome::read(&args.sources.files(), &recipe, context.progress)?;
    sources::list(genome.dropped(), beside.dropped)?;
    let added = Additions::read(later, &genome, context.progress)?;
    args.compare.iter().try_for_each(|scores| genome.compare_with(scores, context.progress))?;
    context.progress.start("ranking", 0);
    let ranking = GeneRanking::new(&recipe, &genome, design, context)?;
    let assessment = LaterAssessment::new(&ranking, &genome, &added, context.seed)?;

    let mut facts = rank::training(&ranking, &genome, &recipe, design);
    facts.extend(scope(&assessment));
    let (mut protocol, sizes) = (serde_json::to_value(design)?, ranking.class_sizes());
    protocol["kind"] = "later_labels".into();
    let report = Report {
        assessment,
        protocol,
        training: json!({ "positives": sizes[1], "negatives": sizes[0] }),
        negatives_assumed: genome.negatives_assumed(),
        dropped: Loss::count(genome.dropped()),
        provenance: Provenance::new(recipe, context.seed),
    };
    if let Some(out) = beside.page {
        out.publish(&report.page(&facts)?)?;
    }
    let mut text = Vec::new();
    if args.json {
        writeln!(text, "{}", serde_json::to_string_pretty(&report)?)?;
        return Ok(text);
    }
    writeln!(text, "{}\n\n{METRICS_HEADING}", facts.join("\n"))?;
    for (name, value, interval) in report.areas() {
        writeln!(text, "{}", metric_row(name, value, interval))?;
    }
    evidence::write(&report.assessment.evidence, &mut text)?;
    Ok(text)
}

fn scope(assessment: &LaterAssessment) -> Vec<String> {
    let LaterAssessment { positives, genes: scored, background, all_genes, .. } = assessment;
    let kinds = background.name();
    let mut facts =
        vec![format!("Scored: {positives} added genes, among {scored} unlabelled {kinds}")];
    let AllGenes { genes, positives, roc_auc, pr_auc, .. } = all_genes;
    if genes > scored {
        facts.push(format!(
            "With genes of any kind, most of them easy negatives: {positives} among {genes}, \
             ROC AUC {roc_auc:.4}, PR AUC {pr_auc:.4}"
        ));
    }
    facts
}

impl Report {
    fn areas(&self) -> [(&'static str, f64, (f64, f64)); 2] {
        let LaterAssessment { metrics, intervals, .. } = &self.assessment;
        [
            ("roc_auc", metrics.roc_auc, intervals.roc_auc),
            ("pr_auc", metrics.pr_auc, intervals.pr_auc),
        ]
    }

    fn page(&self, facts: &[String]) -> anyhow::Result<Document> {
        let LaterAssessment { scores, evidence, .. } = &self.assessment;
        let rows = self.areas().map(|(name, value, interval)| {
            [figures::metric_label(name).into(), (value, interval).into()]
        });
        let table = Table::new("metrics", "The added genes", ["Metric", "Value (95% interval)"]);
        let mut section =
            Section::new("results", "Results").with(Block::list(facts)).with(table.with_rows(rows));
        section.blocks.extend(evidence::blocks(evidence));
        let name = &self.provenance.recipe.name;
        let lines = evidence::lines(name, scores, evidence);
        section
            .blocks
            .extend(figures::curves("later", "of the added genes", &lines).map(Block::Figure));
        let title = format!("Recipe {name} on genes that were found later");
        Ok(Document::new(title, [section, self.provenance.section()?]))
    }
}
