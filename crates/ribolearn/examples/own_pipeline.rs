//! A new pipeline from the single crates: k-mers and a featuriser of its own, then scaling, χ²
//! selection and logistic regression, cross-validated.
//!
//! It reads the labelled FASTA file that its argument names, or else generates one.

use std::{env, error::Error, io::Cursor, path::Path};

use ribolearn_classic::{FittedLogistic, Logistic};
use ribolearn_core::{
    Context, Fit, Labels, Mismatch, Names, Predict, Probabilities, Samples, Sequence, SparseMatrix,
    Transform, seeded,
};
use ribolearn_eval::{evaluate_splits, stratified_folds};
use ribolearn_kmer::Kmers;
use ribolearn_select::{Columns, Scaler, Scaling, chi_squared};
use ribolearn_seq::{Input, Reader};

type Failure = Box<dyn Error>;

/// Cuts a sequence into equal zones, and counts the stems of `length` pairs between each two.
struct Stems {
    length: usize,
    zones: usize,
}

impl Transform<Samples<Sequence>> for Stems {
    type Output = SparseMatrix;
    type Error = Mismatch;

    fn transform(&self, sequences: &Samples<Sequence>) -> Result<SparseMatrix, Mismatch> {
        let Self { length, zones } = *self;
        let mut counts = sprs::TriMat::new((sequences.items().len(), zones * zones));
        for (row, sequence) in sequences.items().iter().enumerate() {
            let zone = |position| position * zones / sequence.len();
            for end in length..=sequence.len() {
                let partner = sequence.slice(end - length..end).reverse_complement();
                for (gap, _) in sequence.as_str()[end..].match_indices(partner.as_str()) {
                    counts.add_triplet(row, zone(end - length) * zones + zone(end + gap), 1.0);
                }
            }
        }
        let names = (0..zones * zones).map(|at| format!("stem_{}_{}", at / zones, at % zones));
        SparseMatrix::new(sequences.ids().clone(), names.collect(), counts.to_csr())
    }
}

/// All that learns from the data, so that each fold fits it on its training rows alone.
struct Learner {
    columns: usize,
}

struct Fitted {
    scaler: Scaler,
    columns: Columns,
    classifier: FittedLogistic,
}

impl Fit<SparseMatrix> for Learner {
    type Fitted = Fitted;
    type Error = Failure;

    fn fit(&self, rows: &SparseMatrix, labels: &Labels, cx: Context) -> Result<Fitted, Failure> {
        let scaler = Scaling::MinMax.fit(rows, labels, cx)?;
        let rows = scaler.transform(rows)?;
        let columns = Columns::highest(rows.schema(), &chi_squared(&rows, labels)?, self.columns)?;
        let classifier = Logistic::default().fit(&columns.transform(&rows)?, labels, cx)?;
        Ok(Fitted { scaler, columns, classifier })
    }
}

impl Predict<SparseMatrix> for Fitted {
    type Error = Failure;

    fn predict(&self, rows: &SparseMatrix) -> Result<Probabilities, Failure> {
        let rows = self.columns.transform(&self.scaler.transform(rows)?)?;
        Ok(self.classifier.predict(&rows)?)
    }
}

fn main() -> Result<(), Failure> {
    let input = match env::args_os().nth(1) {
        Some(path) => Input::open(Path::new(&path))?,
        None => Input::new("generated", Cursor::new(generated()?))?,
    };
    let records = Reader::new(input)?.collect::<Result<Vec<_>, _>>()?;
    let labels: Option<Labels> = records.iter().map(|record| record.label()).collect();
    let labels = labels.ok_or("each header needs a class as its second word")?;
    let sequences = Samples::from_iter(records.into_iter().map(|one| (one.id, one.sequence)));

    let kmers = Kmers { k: 3, ..Kmers::default() }.transform(&sequences)?;
    let stems = Stems { length: 6, zones: 4 }.transform(&sequences)?;
    let both = SparseMatrix::new(
        sequences.ids().clone(),
        Names::concat(&[kmers.schema(), stems.schema()]),
        sprs::hstack(&[kmers.values().view(), stems.values().view()]).into_csr(),
    )?;

    let (learner, folds) = (Learner { columns: 20 }, stratified_folds(&labels, 5, 1)?);
    for (name, matrix) in [("3-mers", kmers), ("3-mers and stems", both)] {
        let found = evaluate_splits(&learner, &matrix, &labels, &folds, Context::silent(1))?;
        println!("{name}: accuracy {:.2}", found.confusion.metrics().accuracy);
    }
    Ok(())
}

/// Two classes of the same four pieces, whose stems are nested in one and side by side in the other.
fn generated() -> Result<String, Failure> {
    let (letters, mut rng): (Sequence, _) = ("AACAGAUCCGCUGGUUA".parse()?, seeded(1));
    let records = (0..100).map(|number| {
        let [a, b] = [(); 2].map(|()| letters.shuffled(&mut rng));
        let [a_pair, b_pair] = [&a, &b].map(Sequence::reverse_complement);
        match number % 2 {
            0 => format!(">r{number} nested\n{a}N{b}N{b_pair}N{a_pair}\n"),
            _ => format!(">r{number} side_by_side\n{a}N{a_pair}N{b}N{b_pair}\n"),
        }
    });
    Ok(records.collect())
}
