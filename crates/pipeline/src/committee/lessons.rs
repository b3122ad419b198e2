//! A training set, laid out once for the many fits that a committee takes.

use std::borrow::Cow;

use ribolearn_core::{DenseMatrix, Labels, Names, Rows};
use ribolearn_fold::Folder;

use super::{
    Committee, Examples, descriptors,
    examples::{Kind, Specimen},
    prefilter::Prefilter,
    regression::DescriptorRegression,
    relatives::kindreds,
    shape::{Scale, output_name},
};
use crate::{Error, NO_CLASS, relatives::groups_in_each_class};

pub struct Lessons<'a> {
    pub committee: &'a Committee,
    pub examples: &'a Examples,
    pub labels: &'a Labels,
    pub kindreds: Labels,
    /// The number of kindreds in each class of `labels`.
    pub varieties: Vec<usize>,
    /// Those with records, but for `none`, whose code follows theirs.
    pub classes: Names,
    pub codes: Vec<usize>,
    pub items: Vec<Item<'a>>,
    /// Present if a copy or the prefilter needs it.
    pub regression: Option<DescriptorRegression>,
    pub scale: Scale,
    /// The network's inputs and targets: a row for each strand of each item.
    pub inputs: DenseMatrix,
    pub targets: Labels,
}

/// A specimen, with the row of its record and the code of its class.
pub struct Item<'a> {
    pub specimen: &'a Specimen,
    pub row: usize,
    pub role: Role,
    pub truth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A record of a class.
    Record,
    Altered,
    Decoy,
    /// A record of no class, or its altered copy.
    Negative,
}

impl<'a> Lessons<'a> {
    pub fn new(
        committee: &'a Committee,
        folder: &Folder,
        examples: &'a Examples,
        labels: &'a Labels,
        seed: u64,
    ) -> Result<Self, Error> {
        let classes =
            Labels::from_iter(labels.names().filter(|&class| class != NO_CLASS)).classes().clone();
        let none = classes.len();
        if none == 0 {
            return Err(Error::Classes(format!("only `{NO_CLASS}`")));
        }
        let code = |name| classes.binary_search_by_key(&name, String::as_str).unwrap_or(none);
        let codes = Vec::from_iter(labels.names().map(code));
        let mut items = Vec::new();
        for (row, (example, &code)) in examples.items().iter().zip(&codes).enumerate() {
            items.extend(example.specimens.iter().map(|specimen| {
                let (role, truth) = match specimen.kind {
                    Kind::Decoy => (Role::Decoy, none),
                    _ if code == none => (Role::Negative, none),
                    Kind::Altered => (Role::Altered, code),
                    Kind::Record => (Role::Record, code),
                };
                Item { specimen, row, role, truth }
            }));
        }

        let specimens = items.iter().map(|item| item.specimen);
        let needs_regression = Prefilter::is_applicable(committee, examples)
            || specimens.clone().any(|specimen| specimen.is_approximate);
        let fit_regression = || DescriptorRegression::fit(committee, specimens.clone(), seed);
        let regression = needs_regression.then(fit_regression).transpose()?;
        let descriptors = Vec::from_iter(specimens.flat_map(|specimen| {
            let regression = regression.as_ref().filter(|_| specimen.is_approximate);
            specimen.descriptors.iter().map(move |values| match regression {
                Some(regression) => Cow::Owned(regression.predict(values)),
                None => Cow::Borrowed(&values[..]),
            })
        }));
        let described = Vec::from_iter(descriptors.iter().map(AsRef::as_ref));
        let scale = Scale::fit(descriptors::schema(committee, folder)?, &described);
        let strands = committee.strands().len();
        let targets = items.iter().flat_map(|&Item { truth, .. }| {
            [truth, none + usize::from(truth < none)].into_iter().take(strands)
        });
        // Every output is named, even if a small training set leaves it without a row.
        let targets = Labels::from_iter(targets.chain(0..none + strands).map(output_name));
        let targets = targets.select(&Vec::from_iter(0..described.len()));
        let (inputs, kindreds) = (scale.inputs(&described)?, kindreds(examples, labels)?);
        let varieties = groups_in_each_class(labels, &kindreds);
        Ok(Self {
            committee,
            examples,
            labels,
            kindreds,
            varieties,
            classes,
            codes,
            items,
            regression,
            scale,
            inputs,
            targets,
        })
    }

    pub fn is_none(&self, row: usize) -> bool {
        self.codes[row] == self.classes.len()
    }
}
