//! The built-in recipes of the methods that preceded DeepASDPred, on generated genes.

#![allow(clippy::unwrap_used)]

use std::{fmt::Write, fs};

use rand::{RngExt, seq::IndexedRandom};
use ribolearn_core::{Context, Fit, Silent, seeded};
use ribolearn_pipeline::{
    Classifier,
    genes::{Design, Features, GeneAssessment, GeneData, GeneFiles, GeneRecipe, Search},
};
use tempfile::TempDir;

const METHODS: [&str; 4] = ["cogill2016", "gok2019", "wang2020", "lin2020"];
const GENES: usize = 400;
const SAMPLES: usize = 10;

/// The built-in recipe, with less of whatever takes time.
fn quick(name: &str) -> GeneRecipe {
    let mut recipe = GeneRecipe::find(name).unwrap();
    if let Some(wrapper) = &mut recipe.wrapper {
        (wrapper.folds, wrapper.max_genes) = (2, 150);
        match &mut wrapper.search {
            Search::BestFirst(how) => how.patience = 1,
            Search::Genetic(how) => {
                (how.min_features, how.max_features, how.generations) = (2, 3, 3)
            }
            _ => {}
        }
    }
    recipe.autoencoder.iter_mut().for_each(|how| (how.code, how.epochs) = (4, 4));
    recipe.importance.iter_mut().for_each(|how| how.forest.trees = 40);
    if let Classifier::Forest(how) = &mut recipe.classifier {
        how.trees = 40;
    }
    recipe
}

/// Positives have `raised` added to two samples, and end in `motif`. Gene 0 has no transcript.
fn files(raised: f64, motif: &str) -> (GeneFiles, TempDir) {
    let (mut rng, folder) = (seeded(1), TempDir::new().unwrap());
    let header = String::from_iter((0..SAMPLES).map(|sample| format!(",s{sample}")));
    let (mut labels, mut table, mut fasta) =
        (String::new(), format!("gene{header}"), String::new());
    for gene in 0..=GENES {
        let class = gene % 2;
        writeln!(labels, "G{gene},{class}").unwrap();
        write!(table, "\nG{gene}").unwrap();
        for sample in 0..SAMPLES {
            let planted = if class == 1 && [3, 6].contains(&sample) { raised } else { 0.0 };
            write!(table, ",{}", (rng.random::<f64>() + planted).exp()).unwrap();
        }
        let mut bases =
            String::from_iter((0..200).map(|_| ['A', 'C', 'G', 'T'].choose(&mut rng).unwrap()));
        bases.replace_range(200 - class * motif.len().., &motif.repeat(class));
        if gene > 0 {
            writeln!(fasta, ">G{gene}\n{bases}").unwrap();
        }
    }
    let [labels, table, fasta] =
        [("l.csv", labels), ("t.csv", table), ("t.fa", fasta)].map(|(name, text)| {
            fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        });
    (GeneFiles { labels, tables: vec![table], transcripts: vec![fasta], negatives: None }, folder)
}

fn roc_auc(recipe: &GeneRecipe, files: &GeneFiles) -> f64 {
    let data = GeneData::read(files, recipe, &Silent).unwrap();
    let design = Design { folds: 3, ..Design::default() };
    GeneAssessment::new(recipe, &data, design, Context::silent(1)).unwrap().metrics.roc_auc
}

#[test]
fn each_method_finds_a_signal_in_expression_and_none_in_noise() {
    let (planted, noise) = (files(0.8, ""), files(0.0, ""));
    for name in METHODS {
        let [found, chance] = [&planted, &noise].map(|(files, _)| roc_auc(&quick(name), files));
        assert!(found > 0.9 && (0.41..0.59).contains(&chance), "{name}: {found}, {chance}");
    }
}

#[test]
fn only_wang2020_finds_a_signal_in_transcripts() {
    let (files, _folder) = files(0.0, &"ACG".repeat(6));
    for name in METHODS {
        let found = roc_auc(&quick(name), &files);
        assert!(if name == "wang2020" { found > 0.95 } else { found < 0.59 }, "{name}: {found}");
    }
}

#[test]
fn wang2020_keeps_a_code_and_some_kmers_of_whichever_sources_it_is_given() {
    let ((both, _folder), recipe) = (files(0.8, ""), quick("wang2020"));
    let tables = GeneFiles { transcripts: Vec::new(), ..both.clone() };
    let transcripts = GeneFiles { tables: Vec::new(), ..both.clone() };
    assert!(roc_auc(&recipe, &tables) > 0.9);
    for (files, kept) in [(both, Some(4 + 25)), (tables, None), (transcripts, Some(25))] {
        let data = GeneData::read(&files, &recipe, &Silent).unwrap();
        let fitted = recipe.fit(&data.features, &data.labels, Context::silent(1)).unwrap();
        assert_eq!(fitted.preparation().selected(), kept);
    }
}

#[test]
fn every_step_can_be_in_one_recipe() {
    let text = "haar = true\nkmers.k = 3\nautoencoder = { code = 4, epochs = 4 }\n\
                importance = { among = 'transcripts', keep = 6, forest.trees = 10 }\n\
                selection = { step = 0.2, max = 0.8 }\n\
                wrapper = { scorer = 'boosting', folds = 2, search.best_first.max_features = 2 }";
    assert!(roc_auc(&text.parse().unwrap(), &files(0.8, "").0) > 0.9);
}

#[test]
fn a_source_that_gives_no_features_still_limits_the_genes() {
    let ((files, _folder), mut recipe) = (files(0.0, ""), GeneRecipe::find("logistic").unwrap());
    for (features, columns) in
        [(Features::All, SAMPLES + 64), (Features::Tables, SAMPLES), (Features::Transcripts, 64)]
    {
        recipe.features = features;
        let data = GeneData::read(&files, &recipe, &Silent).unwrap();
        assert_eq!(data.features.values().shape(), (GENES, columns));
    }
    let fault = GeneData::read(&GeneFiles { transcripts: Vec::new(), ..files }, &recipe, &Silent);
    assert!(fault.unwrap_err().to_string().ends_with("no transcripts were given"));
}

#[test]
fn gok2019_reads_wavelets() {
    let (files, _folder) = files(0.0, "");
    let [wavelets, plain] = ["gok2019", "lin2020"]
        .map(|name| GeneData::read(&files, &quick(name), &Silent).unwrap().features);
    let sum: f32 = plain.values().outer_view(0).unwrap().data().iter().sum();
    assert!((wavelets.values().data()[0] - sum / (SAMPLES as f32).sqrt()).abs() < 1e-5);
}
