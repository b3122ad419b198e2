//! A folder of generated files with the names and layouts of the real ones.

use std::{collections::BTreeMap, fs};

use rand::{RngExt, seq::IndexedRandom};
use ribolearn::core::{Base, Rng, Sequence, seeded};
use tempfile::{TempDir, tempdir};

/// The records of each family, and the length of each.
pub const MEMBERS: usize = 4;
pub const LENGTH: usize = 60;
/// Where the genome has a tRNA: on the plus strand, then on the minus strand.
pub const HITS: [usize; 2] = [5_000, 19_970];

fn random(length: usize, rng: &mut Rng) -> Sequence {
    (0..length).map(|_| *Base::ALL.choose(rng).unwrap()).collect()
}

fn mutated(sequence: &Sequence, chance: f64, rng: &mut Rng) -> Sequence {
    let change =
        |base| if rng.random_bool(chance) { *Base::ALL.choose(rng).unwrap() } else { base };
    sequence.bases().flatten().map(change).collect()
}

/// Two classes of six related families, which pair up in clans, and one class of one family.
pub fn folder() -> TempDir {
    let (rng, mut files) = (&mut seeded(1), BTreeMap::<_, String>::new());
    let mut add = |names: &[&'static str], text: String| {
        names.iter().for_each(|&name| *files.entry(name).or_default() += &text);
    };
    let mut genome = random(40_000, rng).to_string();
    for (number, (class, families)) in [("tRNA", 6), ("miRNA", 6), ("IRES", 1)].iter().enumerate() {
        let ancestor = random(LENGTH, rng);
        for index in 0..*families {
            let (family, founder) = (format!("RF900{number}{index}"), mutated(&ancestor, 0.2, rng));
            let clan = format!("CL{number}{}", index / 2);
            add(&["rfam14.2_families.tsv"], format!("{family}\tid\tGene;\t{class}\t{clan}\t4\n"));
            let mut record = || format!(">{family}_x {class}\n{}\n", mutated(&founder, 0.1, rng));
            for _ in 0..MEMBERS {
                add(&["rfam14.2_seed.fa", "nrc_train_6320.fa", "ncypred_train.fa"], record());
            }
            add(&["nrc_test_distinct_2253.fa", "nrc_test_2600.fa", "ncypred_test.fa"], record());
        }
        let strands = [("+", ancestor.clone()), ("-", ancestor.reverse_complement())];
        for (start, (strand, hit)) in HITS.into_iter().zip(strands).filter(|_| *class == "tRNA") {
            let end = start + LENGTH;
            genome.replace_range(start..end, hit.as_str());
            let (from, to) = if strand == "+" { (start + 1, end) } else { (end, start + 1) };
            add(
                &["mrum_cmscan.tblout"],
                format!("#\n1 tRNA RF chr - - cm 1 60  {from} {to} \" -\n"),
            );
            add(&["mrum_truth.bed"], format!("chr\t{start}\t{end}\ttRNA\t50\t{strand}\ttRNA\n"));
        }
    }
    add(&["mrum_truth.bed"], "chr\t0\t50\tSRP\t50\t+\tother:Gene\n".to_owned());
    add(&["mrum_genome.fa"], format!(">chr\n{genome}\n"));
    for (family, records, length) in [
        ("RF01852", 4, LENGTH),
        ("RF02554", 2, LENGTH),
        ("RF80001", 50, LENGTH),
        ("RF80002", 160, 30),
        ("RF80003", 5, 1_001),
    ] {
        let founder = random(length, rng);
        for member in 0..records {
            let sequence = mutated(&founder, 0.4, rng);
            add(
                &["rfam14.2_seed.fa"],
                format!(">other{member} other:Gene family={family}\n{sequence}\n"),
            );
        }
    }
    for gene in 0..20 {
        // Isoforms share an exon. Only the mRNAs' ids tell that they are of one gene.
        let (coding, other) = (random(100, rng), random(if gene < 4 { 100 } else { 0 }, rng));
        for isoform in 0..2 {
            let ends = [random(20, rng), random(80, rng)];
            add(&["negatives_mrna.fa"], format!(">G{gene}.{isoform}\n{coding}{}\n", ends[0]));
            add(&["negatives_lncrna.fa"], format!(">T{gene}{isoform}.1\n{other}{}\n", ends[1]));
        }
    }
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}
