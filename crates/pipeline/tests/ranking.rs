//! Ranking every gene: what may and may not move a score.

#![allow(clippy::unwrap_used)]

use std::{fmt::Write, fs, path::PathBuf};

use rand::RngExt;
use ribolearn_core::{Context, Silent, seeded};
use ribolearn_eval::Ranking;
use ribolearn_pipeline::genes::{
    Design, GeneAssessment, GeneData, GeneFiles, GeneRanking, GeneRecipe, Genome, RankedGene,
};
use tempfile::TempDir;

const GENES: usize = 1_500;
const CHANCE: std::ops::RangeInclusive<f64> = 0.44..=0.56;

fn id(gene: usize) -> String {
    format!("ENSG9{gene:010}")
}

fn is_positive(gene: usize) -> bool {
    gene.is_multiple_of(3)
}

fn write(folder: &TempDir, name: &str, text: &str) -> PathBuf {
    fs::write(folder.path().join(name), text).unwrap();
    folder.path().join(name)
}

/// A whole table; one of expression, which alone has symbols; and one of measures with gaps. The
/// last two have these shares of the negatives and the positives. `signal` raises each positive.
fn files(shares: [f64; 2], signal: f64, seed: u64) -> (GeneFiles, TempDir) {
    let (folder, mut rng) = (TempDir::new().unwrap(), seeded(seed));
    let [mut labels, mut whole, mut partial, mut measures] =
        ["gene,label", "gene,a,b", "gene,symbol,c,d,e,f,g,h,i,j", "gene,k,l"]
            .map(|row| format!("{row}\n"));
    for gene in 0..GENES {
        let (class, id) = (usize::from(is_positive(gene)), id(gene));
        let level = rng.random_range(0.0..3.0) + signal * class as f64;
        let [a, b, k, l, cells @ ..] =
            [(); 12].map(|()| (level + rng.random::<f64>()).exp().floor());
        writeln!(labels, "{id},{class}").unwrap();
        writeln!(whole, "{id},{a},{b}").unwrap();
        if rng.random_bool(shares[class]) {
            writeln!(partial, "{id},KIN{gene},{}", cells.map(|one| one.to_string()).join(","))
                .unwrap();
        }
        let l = if rng.random_bool(shares[class]) { l.to_string() } else { "NA".into() };
        writeln!(measures, "{id},{k},{l}").unwrap();
    }
    let tables = [("whole", whole), ("partial", partial), ("measures", measures)];
    let tables = tables.map(|(name, text)| write(&folder, name, &text)).into();
    (
        GeneFiles { labels: write(&folder, "labels", &labels), tables, ..GeneFiles::default() },
        folder,
    )
}

fn rank(files: &GeneFiles, recipe: &str) -> Vec<RankedGene> {
    rank_by(files, &GeneRecipe::find(recipe).unwrap())
}

fn rank_by(files: &GeneFiles, recipe: &GeneRecipe) -> Vec<RankedGene> {
    let genome = Genome::read(files, recipe, &Silent).unwrap();
    let design = Design { folds: 3, repeats: 2, ..Design::default() };
    GeneRanking::new(recipe, &genome, design, Context::silent(1)).unwrap().genes
}

fn roc_auc(genes: &[RankedGene], is_sought: impl Fn(&RankedGene) -> bool) -> f64 {
    Ranking::new(genes.iter().map(|gene| (gene.score, is_sought(gene)))).unwrap().roc_auc()
}

/// Where gaps nearly tell the label, any chance difference between patterns of gaps moves one draw's
/// area by about 0.05. So the mean of many must be at chance.
fn mean_area(shares: [f64; 2], area: impl Fn(&GeneFiles) -> f64) -> f64 {
    (0..16).map(|seed| area(&files(shares, 0.0, seed).0)).sum::<f64>() / 16.0
}

#[test]
fn coverage_that_gives_the_label_away_is_not_used() {
    for shares in [[0.15, 0.9], [0.9, 0.15], [0.5, 1.0], [1.0, 0.0]] {
        let area = mean_area(shares, |files| {
            let genes = rank(files, "default");
            assert_eq!(genes.len(), GENES);
            roc_auc(&genes, |gene| is_positive(gene.row))
        });
        assert!(CHANCE.contains(&area), "{shares:?}: {area}");
    }
}

#[test]
fn nor_is_it_used_when_a_bag_has_room_for_few_of_the_negatives() {
    let mut recipe = GeneRecipe::find("default").unwrap();
    recipe.similarity.as_mut().unwrap().max_genes = 660;
    for shares in [[0.15, 0.9], [0.9, 0.15]] {
        let area = mean_area(shares, |files| {
            roc_auc(&rank_by(files, &recipe), |gene| is_positive(gene.row))
        });
        assert!(CHANCE.contains(&area), "{shares:?}: {area}");
    }
}

#[test]
fn nor_is_it_used_by_an_evaluation_of_incomplete_genes() {
    let recipe = GeneRecipe::find("default").unwrap();
    let design = Design { folds: 3, ..Design::default() };
    let area = mean_area([0.15, 0.9], |files| {
        let data = GeneData::of_genome(Genome::read(files, &recipe, &Silent).unwrap()).unwrap();
        GeneAssessment::new(&recipe, &data, design, Context::silent(1)).unwrap().metrics.roc_auc
    });
    assert!(CHANCE.contains(&area), "{area}");
}

#[test]
fn symbols_that_only_the_list_gives_make_no_family() {
    let (mut files, folder) = files([1.0, 1.0], 0.0, 6);
    let list = (0..GENES).step_by(3).map(|gene| format!("{},KIN{gene}\n", id(gene)));
    files.labels = write(&folder, "list", &format!("gene,symbol\n{}", String::from_iter(list)));
    files.tables.remove(1);
    let area = roc_auc(&rank(&files, "default"), |gene| gene.label.is_some());
    assert!(CHANCE.contains(&area), "{area}");
}

#[test]
fn paralogs_of_positives_score_high_unless_families_are_ignored() {
    let ((mut files, folder), mut rng) = (files([1.0, 1.0], 0.0, 8), seeded(8));
    // Each founder's genes are of one class. Only their proteins, and no silent base, are alike.
    let stems = ["GC", "CG", "GG", "CU", "CC", "UC", "AC", "GU"];
    let founders = [(); 150].map(|()| [(); 150].map(|()| stems[rng.random_range(0..8)]));
    let record = |gene: usize| {
        let codon = |stem| format!("{stem}{}", ['A', 'C', 'G', 'U'][rng.random_range(0..4)]);
        format!(">{}\nAUG{}\n", id(gene), founders[gene % 150].map(codon).concat())
    };
    files.transcripts = vec![write(&folder, "cds", &String::from_iter((0..GENES).map(record)))];
    files.tables.truncate(1);
    let plain = write(&folder, "plain.toml", "[kmers]\nk = 3\n[similarity]\nfamily = 0");
    let area = |recipe| roc_auc(&rank(&files, recipe), |gene| is_positive(gene.row));
    let areas = ["default", plain.to_str().unwrap()].map(area);
    assert!(areas[0] > 0.95 && areas[1] < 0.85, "{areas:?}");
}

#[test]
fn hidden_positives_score_like_listed_ones_and_above_the_rest() {
    let (mut files, folder) = files([0.7, 0.7], 2.0, 7);
    let list = String::from_iter((0..GENES).step_by(6).map(|gene| id(gene) + "\n"));
    files.labels = write(&folder, "list", &list);
    for recipe in ["default", "logistic"] {
        let genes = rank(&files, recipe);
        assert_eq!(genes.len() == GENES, recipe == "default");
        let among = |keep: fn(&RankedGene) -> bool| {
            Vec::from_iter(genes.iter().filter(|gene| keep(gene)).cloned())
        };
        let found = roc_auc(&among(|gene| gene.label.is_none()), |gene| is_positive(gene.row));
        assert!(found > 0.88, "{recipe}: {found}");
        let favour = roc_auc(&among(|gene| is_positive(gene.row)), |gene| gene.label.is_some());
        assert!((favour - 0.5).abs() < 0.08, "{recipe}: {favour}");
    }
}

#[test]
fn the_reasons_name_what_sets_the_positives_apart_and_add_up_to_the_score() {
    let (folder, mut rng) = (TempDir::new().unwrap(), seeded(8));
    let mut table = String::from("gene,signal,noise\n");
    for gene in 0..300 {
        let signal = rng.random::<f32>() + f32::from(is_positive(gene)) * 0.7;
        writeln!(table, "{},{signal},{}", id(gene), rng.random::<f32>()).unwrap();
    }
    let list = String::from_iter((0..300).step_by(3).map(|gene| id(gene) + "\n"));
    let (labels, tables) = (write(&folder, "list", &list), vec![write(&folder, "table", &table)]);
    let genes = rank(&GeneFiles { labels, tables, ..GeneFiles::default() }, "default");
    let origin = |gene: &RankedGene| {
        let effects: f32 = gene.reasons.iter().map(|reason| reason.effect).sum();
        (gene.score / (1.0 - gene.score)).ln() - f64::from(effects)
    };
    assert!(genes.iter().all(|gene| (origin(gene) - origin(&genes[0])).abs() < 0.5));
    for (gene, sign) in [(&genes[0], 1.0), (&genes[299], -1.0)] {
        assert!(
            gene.reasons[0].features == "signal" && sign * gene.reasons[0].effect > 1.0,
            "{gene:?}"
        );
    }
}

#[test]
fn genes_like_the_surest_positives_come_first() {
    // The positives lie at both ends of one measure, and those at one end have the better score.
    let folder = TempDir::new().unwrap();
    let table = String::from_iter((0..400).map(|gene| format!("{},{gene}.5\n", id(gene))));
    let tables = vec![write(&folder, "table", &format!("gene,measure\n{table}"))];
    for scores in [["1", "4"], ["5", "S"]] {
        let row = |gene: usize| format!("{},{}\n", id(gene), scores[gene / 200]);
        let rows = String::from_iter((0..80).chain(320..400).step_by(2).map(row));
        let labels = write(&folder, "sfari", &format!("ensembl-id,gene-score\n{rows}"));
        let files = GeneFiles { labels, tables: tables.clone(), ..GeneFiles::default() };
        let is_at_the_surer_end = |gene: &RankedGene| (gene.row < 200) == (scores[0] == "1");
        assert!(rank(&files, "default")[..50].iter().all(is_at_the_surer_end), "{scores:?}");
    }
}
