//! Single numbers that predict disease genes on their own: length, constraint, and others' scores.

use ndarray::ArrayView1;
use ribolearn_core::DenseMatrix;

const LENGTHS: [&str; 5] = ["genelength", "cdslength", "transcriptlength", "txlength", "length"];
/// With the sign that makes a constrained gene score high, best first.
const CONSTRAINTS: [(&str, f32); 5] =
    [("loeuf", -1.0), ("oelofupper", -1.0), ("lofoeciupper", -1.0), ("pli", 1.0), ("lofpli", 1.0)];
/// Words in the headings of gnomAD's other measures, such as `oe_mis` and `syn.z_score`.
const CONSTRAINT_WORDS: [&str; 9] =
    ["loeuf", "pli", "pnull", "lof", "lofs", "mis", "misz", "syn", "caf"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Length,
    Constraint,
    Predictor,
}

#[derive(Clone, Debug)]
pub struct Measure {
    pub role: Role,
    pub name: String,
    /// Where it was read.
    pub source: String,
    /// For each gene, or NaN.
    pub scores: Vec<f32>,
}

/// Every measure of length and of constraint, the more direct ones first.
pub fn find(tables: &[(String, DenseMatrix)], of_transcripts: Option<Vec<f32>>) -> Vec<Measure> {
    let length =
        |source, scores| Measure { role: Role::Length, name: "length".into(), source, scores };
    let mut found = Vec::new();
    for (file, table) in tables {
        let stated = LENGTHS.iter().find_map(|name| column(table, name));
        found.extend(stated.map(|(name, all)| length(format!("{name} in {file}"), all.to_vec())));
        found.extend(constraint(table).map(|(name, scores)| Measure {
            role: Role::Constraint,
            name: "constraint".into(),
            source: format!("{name} in {file}"),
            scores,
        }));
    }
    found.extend(of_transcripts.map(|scores| length("the longest transcript".into(), scores)));
    for (file, table) in tables {
        found.extend(
            implied_length(table).map(|scores| length(format!("implied by {file}"), scores)),
        );
    }
    found
}

/// A measure for each column.
pub fn predictors(file: &str, table: &DenseMatrix) -> impl Iterator<Item = Measure> {
    table.schema().iter().zip(table.values().columns()).map(move |(name, scores)| Measure {
        role: Role::Predictor,
        name: name.clone(),
        source: file.into(),
        scores: scores.to_vec(),
    })
}

/// The heading and the scores of the table's best measure of constraint.
pub fn constraint(table: &DenseMatrix) -> Option<(&str, Vec<f32>)> {
    CONSTRAINTS.iter().find_map(|&(name, sign)| {
        column(table, name).map(|(name, all)| (name, all.iter().map(|one| sign * one).collect()))
    })
}

/// A number that grows with the coding length. gnomAD's missense Z is about (expected − observed)
/// / √expected, so Z / (1 − observed / expected) is about √expected.
pub fn implied_length(table: &DenseMatrix) -> Option<Vec<f32>> {
    let either = |names: [&str; 2]| names.iter().find_map(|name| Some(column(table, name)?.1));
    let (scores, ratios) = (either(["misz", "miszscore"])?, either(["oemis", "misoe"])?);
    // Near a ratio of 1, the table's rounding is all that is left.
    let root = |(z, ratio): (&f32, &f32)| {
        if (1.0 - ratio).abs() > 0.002 { z / (1.0 - ratio) } else { f32::NAN }
    };
    Some(scores.iter().zip(ratios).map(root).collect())
}

/// For each column, whether it is a length, a measure of constraint, or neither.
pub fn roles(table: &DenseMatrix) -> Vec<Option<Role>> {
    let has_constraint = constraint(table).is_some();
    // gnomAD 2 counts loss-of-function alleles under headings that could mean anything elsewhere.
    let has_alleles = column(table, "classiccaf").is_some();
    let role = |heading: &String| {
        let name = folded(heading);
        let mut words = heading.split(|c: char| !c.is_ascii_alphanumeric()).map(folded);
        let is_of_alleles = ["n_sites", "max_af", "defined", "p"].contains(&heading.as_str())
            || heading.starts_with("p_");
        let is_constraint = CONSTRAINTS.iter().any(|known| known.0 == name)
            || words.any(|word| CONSTRAINT_WORDS.contains(&word.as_str()))
            || heading == "pRec"
            || has_alleles && is_of_alleles;
        let length = LENGTHS.contains(&name.as_str()).then_some(Role::Length);
        length.or((has_constraint && is_constraint).then_some(Role::Constraint))
    };
    table.schema().iter().map(role).collect()
}

fn column<'a>(table: &'a DenseMatrix, name: &str) -> Option<(&'a str, ArrayView1<'a, f32>)> {
    let at = table.schema().iter().position(|heading| folded(heading) == name)?;
    Some((&table.schema()[at], table.values().column(at)))
}

fn folded(heading: &str) -> String {
    heading.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
