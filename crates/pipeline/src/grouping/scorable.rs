//! The part of a data set that can be scored with whole groups held out.

use std::borrow::Cow;

use ribolearn_core::{Labels, Progress, Rows};

use crate::{Dataset, Error, Folds, Grouping, Recipe, relatives::groups_in_each_class};

/// The most classes that a warning lists.
const LISTED: usize = 30;

/// Records, and folds that can be drawn of them.
pub(crate) struct Scorable<'a> {
    pub data: Cow<'a, Dataset>,
    pub folds: Folds,
    /// The number of groups that the folds share out.
    pub groups: usize,
    /// The classes of a single group.
    pub left_out: Vec<String>,
}

impl<'a> Scorable<'a> {
    /// Leaves out each class of a single group, and makes no more folds than there are groups. Only
    /// the records that pass the recipe's screen are in a fold, so only their groups count.
    pub(crate) fn new(
        recipe: &Recipe,
        data: &'a Dataset,
        folds: usize,
        grouping: &Grouping,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        recipe.validate()?;
        let (mut usable, _) = recipe.records.partition(data.batch());
        let (labels, mut folds) = (data.labels(), Folds::new(folds));
        let Some(groups) = grouping.groups(data, progress)? else {
            let data = Cow::Borrowed(data);
            return Ok(Self { data, folds, groups: usable.len(), left_out: Vec::new() });
        };
        let counts = groups_in_each_class(&labels.select(&usable), &groups.select(&usable));
        let lone = labels.classes().iter().zip(&counts).filter(|&(_, &count)| count == 1);
        let left_out = Vec::from_iter(lone.map(|(class, _)| class.clone()));
        if !left_out.is_empty() {
            if counts.iter().filter(|&&count| count > 1).count() < 2 {
                return Err(Error::LoneGroups(listed(&left_out)));
            }
            progress.warn(&format!(
                "classes left out for being a single group, which leaves nothing to train on once it is held out: {}",
                listed(&left_out)
            ));
        }
        let is_kept = |&row: &usize| counts[labels.codes()[row]] != 1;
        usable.retain(is_kept);
        let shared_out = Labels::from_iter(groups.select(&usable).names());
        let (count, lopsided) =
            (shared_out.classes().len(), lopsided(&labels.select(&usable), &shared_out).0);
        if !lopsided.is_empty() {
            progress.warn(&format!(
                "classes that are over three quarters one group, which leaves little to train on once it is held out: {}",
                listed(&lopsided)
            ));
        }
        if (2..folds.count).contains(&count) {
            progress.warn(&format!(
                "there are only {count} groups, so there are {count} folds, not {}",
                folds.count
            ));
            folds.count = count;
        }
        let kept = Vec::from_iter((0..data.row_count()).filter(is_kept));
        folds.groups = Some(groups.select(&kept));
        Ok(Self { data: Cow::Owned(data.select(&kept)), folds, groups: count, left_out })
    }
}

/// Each class with more than three quarters of its rows in one group, and that group's code.
pub(super) fn lopsided(labels: &Labels, groups: &Labels) -> (Vec<String>, Vec<usize>) {
    let giant = |(class, rows): (&String, Vec<usize>)| {
        let sizes = groups.select(&rows).class_sizes();
        Some((
            class.clone(),
            sizes.into_iter().position(|size| size > 1 && 4 * size > 3 * rows.len())?,
        ))
    };
    labels.classes().iter().zip(labels.rows_by_class()).filter_map(giant).unzip()
}

pub(super) fn listed(classes: &[String]) -> String {
    match classes.split_at_checked(LISTED) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => classes.join(", "),
    }
}
