//! `ribolearn genes rank`

mod page;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use ribolearn::{
    core::Context,
    expr::{NEGATIVE, POSITIVE},
    pipeline::genes::{Design, GeneRanking, GeneRecipe, Genome, Loss, RankedGene, Reason},
    report::spreadsheet_text,
};

use super::{
    Beside,
    sources::{self, Sources},
};
use crate::{provenance::Provenance, table};

pub const FOLDS: u16 = 5;
pub const REPEATS: u16 = 5;

/// Score every gene by how much it resembles a disease's known genes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ribolearn genes rank --labels my_genes.txt --table expression.tsv -o ranked.tsv
  ribolearn genes rank --labels sfari.csv --table brainspan.zip gnomad.tsv \\
      --transcripts coding.fa.gz lncrna.fa.gz -o ranked.tsv --report ranked.html")]
pub struct Args {
    #[command(flatten)]
    pub sources: Sources,

    /// Deal the genes to this many folds, and score each by a fit on the others
    #[arg(long, value_name = "K", default_value_t = FOLDS, value_parser = clap::value_parser!(u16).range(2..))]
    folds: u16,

    /// Deal them this many times, and average
    #[arg(long, value_name = "N", default_value_t = REPEATS, value_parser = clap::value_parser!(u16).range(1..=1_000))]
    repeats: u16,

    /// Also write an HTML page with searchable lists, and the evidence for them
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

pub struct Ranked {
    ranking: GeneRanking,
    genome: Genome,
}

pub fn run(args: &Args, beside: Beside, context: Context) -> anyhow::Result<Ranked> {
    let recipe = args.sources.recipe()?;
    let genome = Genome::read(&args.sources.files(), &recipe, context.progress)?;
    sources::list(genome.dropped(), beside.dropped)?;
    let design =
        Design { folds: args.folds.into(), repeats: args.repeats.into(), ..Design::default() };
    context.progress.start("ranking", 0);
    let ranking = GeneRanking::new(&recipe, &genome, design, context)?;
    let facts = training(&ranking, &genome, &recipe, design);
    context.progress.note(&facts[0]);
    let ranked = Ranked { ranking, genome };
    if let Some(out) = beside.page {
        out.publish(&ranked.page(&facts, &Provenance::new(recipe, context.seed), context.seed)?)?;
    }
    Ok(ranked)
}

/// What a ranking was fitted on and how, a fact a line.
pub fn training(
    ranking: &GeneRanking,
    genome: &Genome,
    recipe: &GeneRecipe,
    Design { folds, repeats, shuffle_labels, .. }: Design,
) -> Vec<String> {
    let (sizes, genes) = (ranking.class_sizes(), ranking.genes.len());
    let others = match genome.negatives_assumed() {
        true => format!("other {}, assumed negative", genome.background().name()),
        false => "negatives".to_owned(),
    };
    let labels = if shuffle_labels { ", on shuffled labels" } else { "" };
    let facts = [
        format!("{genes} genes ranked, from {} positives and {} {others}", sizes[1], sizes[0]),
        format!(
            "Recipe {} in {repeats} × {folds} folds{labels}; no fit scores a gene that it saw",
            recipe.name
        ),
    ];
    facts.into_iter().chain(Loss::count(genome.dropped()).iter().map(Loss::to_string)).collect()
}

impl Ranked {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let columns = "rank gene symbol score label kind kind_rank best_rank worst_rank coverage missing reasons";
        table::write_row(out, &Vec::from_iter(columns.split(' ')))?;
        let text =
            |text: &str| spreadsheet_text(if text.is_empty() { "NA" } else { text }).into_owned();
        for (rank, gene) in (1_usize..).zip(&self.ranking.genes) {
            let coverage = || self.genome.coverage(gene.row);
            let missing = Vec::from_iter(coverage().filter(|one| !one.1).map(|one| one.0));
            let cells: [&str; 12] = [
                &rank.to_string(),
                &text(&gene.gene),
                &text(gene.symbol.as_deref().unwrap_or_default()),
                &(gene.score as f32).to_string(),
                label(gene),
                gene.kind.name(),
                &gene.kind_rank.to_string(),
                &gene.rank_range.0.to_string(),
                &gene.rank_range.1.to_string(),
                &format!("{:.2}", 1.0 - missing.len() as f64 / coverage().count() as f64),
                &text(&missing.join("; ")),
                &text(&reasons(gene)),
            ];
            table::write_row(out, &cells)?;
        }
        Ok(())
    }
}

fn label(gene: &RankedGene) -> &'static str {
    match gene.label {
        Some(true) => POSITIVE,
        Some(false) => NEGATIVE,
        None if gene.is_ambiguous => "ambiguous",
        None => "unlabelled",
    }
}

fn reasons(gene: &RankedGene) -> String {
    let shown = |Reason { features, effect, is_estimated, .. }: &Reason| {
        format!("{features}{} {effect:+.2}", if *is_estimated { " (estimated)" } else { "" })
    };
    Vec::from_iter(gene.reasons.iter().map(shown)).join("; ")
}
