//! DeepASDPred at the paper's size, on generated files. It is alone in its process, whose peak
//! memory it reads.

#![allow(clippy::unwrap_used)]

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use rand::RngExt;
use ribolearn_core::{Context, Rows, Silent, seeded};
use ribolearn_pipeline::genes::{Design, GeneAssessment, GeneData, GeneFiles, GeneRecipe};

const LABELLED: usize = 2_595;
const SAMPLES: usize = 524;
/// About as many as GENCODE's coding genes and their transcripts.
const GENES: usize = 20_000;
const TRANSCRIPTS: usize = 110_000;

fn generate(folder: &Path) -> io::Result<GeneFiles> {
    let paths = ["labels.csv", "table.csv", "gencode.fa"].map(|name| folder.join(name));
    let [mut labels, mut table, mut fasta] =
        paths.each_ref().map(|path| BufWriter::new(File::create(path).unwrap()));
    let mut rng = seeded(1);

    writeln!(labels, "ENSG,Gene Type")?;
    writeln!(table, "gene{}", String::from_iter((0..SAMPLES).map(|at| format!(",s{at}"))))?;
    for gene in 0..LABELLED {
        writeln!(labels, "ENSG9{gene:010},{}", u8::from(gene < 1_005))?;
        let values = (0..SAMPLES).map(|_| format!(",{:.3}", rng.random_range(0.0..50.0)));
        writeln!(table, "ENSG9{gene:010}{}", String::from_iter(values))?;
    }

    let genome = Vec::from_iter((0..1 << 24).map(|_| b"ACGT"[rng.random_range(0..4)]));
    for transcript in 0..TRANSCRIPTS {
        let (gene, length) = (transcript % GENES, rng.random_range(100..5_000));
        let ids = format!("ENST9{transcript:010}.2|ENSG9{gene:010}.14|-|-|G{gene}-201|G{gene}");
        writeln!(fasta, ">{ids}|{length}|UTR5:1-60|CDS:61-{length}|")?;
        for line in genome[rng.random_range(0..genome.len() - length)..][..length].chunks(60) {
            fasta.write_all(line).and_then(|()| writeln!(fasta))?;
        }
    }
    [labels, table, fasta].iter_mut().try_for_each(Write::flush)?;
    let [labels, table, fasta] = paths;
    Ok(GeneFiles { labels, negatives: None, tables: vec![table], transcripts: vec![fasta] })
}

#[test]
fn the_widest_subset_of_the_papers_matrix_trains_in_under_2_gb() {
    let folder = tempfile::tempdir().unwrap();
    let widest = "column_scaling = 'min_max'\n[selection]\nstep = 0.2\n\
                  [classifier.cnn_lstm.training]\nepochs = 2";
    let recipe: GeneRecipe = widest.parse().unwrap();
    let data = GeneData::read(&generate(folder.path()).unwrap(), &recipe, &Silent).unwrap();
    assert_eq!((data.features.row_count(), data.features.schema().len()), (LABELLED, 66_060));

    let design = Design { folds: 2, ..Design::default() };
    let found = GeneAssessment::new(&recipe, &data, design, Context::silent(1)).unwrap();
    assert_eq!(found.selected_features, [13_212; 2]);
    assert!((0.44..=0.56).contains(&found.metrics.roc_auc), "{:?}", found.metrics);

    if cfg!(target_os = "linux") {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
        let bytes = 1024 * peak.unwrap().parse::<u64>().unwrap();
        assert!(bytes < 2_000_000_000, "{bytes} bytes");
    }
}
