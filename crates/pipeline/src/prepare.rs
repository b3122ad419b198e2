//! The steps of a recipe that learn nothing, and so run once before any split.

use ribolearn_core::{Augmented, Context, Labels, Progress, Rows, Samples, Sequence, seeded};
use ribolearn_fold::Folder;
use ribolearn_structure::Structure;

use crate::{Batch, Dataset, Error, Recipe, Screen, inherited, table::copy_of_labels};

/// The most classes that a message lists.
const LISTED: usize = 15;

/// The records that pass the recipe's screen, and their rows in `data`. Fails at once, rather than
/// after folding, if there is nothing to learn from.
pub(crate) fn screen(
    recipe: &Recipe,
    data: &Dataset,
    progress: &dyn Progress,
) -> Result<(Dataset, Vec<usize>), Error> {
    recipe.validate()?;
    let rows = passing(&recipe.records, data.batch(), "train on", progress)?;
    let usable = data.select(&rows);
    let classes = usable.labels().rows_by_class();
    let repeated = classes.iter().filter(|rows| rows.len() > 1).count();
    if repeated < 2 || 2 * classes.len() > usable.row_count() {
        return Err(Error::Classes(census(usable.labels())));
    }
    if let Some(name) = usable.batch().features().and_then(|it| copy_of_labels(it, usable.labels()))
    {
        progress.warn(&format!(
            "the column `{name}` has one value for each class; remove it if it is made from the labels"
        ));
    }
    progress.note(&census(usable.labels()));
    Ok((usable, rows))
}

/// The rows that pass `screen`. A warning says that the others are unfit to serve `purpose`.
pub(crate) fn passing(
    screen: &Screen,
    batch: &Batch,
    purpose: &str,
    progress: &dyn Progress,
) -> Result<Vec<usize>, Error> {
    let (rows, screened_out) = screen.partition(batch);
    if rows.is_empty() {
        return Err(Error::NothingUsable);
    }
    if let Some(first) = screened_out.first().map(|&row| &batch.ids()[row]) {
        progress.warn(&format!(
            "records too short, too long or too ambiguous to {purpose}: {}, the first `{first}`",
            screened_out.len()
        ));
    }
    Ok(rows)
}

/// Such as `5 records: miRNA (2), tRNA (3)`.
fn census(labels: &Labels) -> String {
    let sizes = labels.classes().iter().zip(labels.rows_by_class());
    let mut listed =
        Vec::from_iter(sizes.take(LISTED).map(|(class, rows)| format!("{class} ({})", rows.len())));
    if labels.classes().len() > LISTED {
        listed.push(format!("and {} more classes", labels.classes().len() - LISTED));
    }
    format!("{} records: {}", labels.row_count(), listed.join(", "))
}

/// The structures that were given, or else predicted ones.
pub(crate) fn structures(
    folder: &Folder,
    batch: &Batch,
    progress: &dyn Progress,
) -> Result<Samples<Structure>, Error> {
    if let Some(given) = batch.structures() {
        return Ok(given.clone());
    }
    progress.start("folding", batch.row_count());
    Ok(folder.fold_all(batch.sequences(), progress)?)
}

/// The structures of the records and of their mutated copies.
pub(crate) fn fold(
    recipe: &Recipe,
    folder: &Folder,
    data: &Dataset,
    Context { seed, progress }: Context,
) -> Result<Augmented<Samples<Structure>>, Error> {
    let (original, mut rng) = (data.sequences().clone(), seeded(seed));
    let variant = |_| {
        let mutated =
            original.items().iter().map(|sequence| recipe.variants.mutate(sequence, &mut rng));
        Samples::new(original.ids().clone(), mutated.collect())
    };
    let variants = (0..recipe.variants.count).map(variant).collect::<Result<Vec<_>, _>>()?;
    if let Some(given) = data.batch().structures() {
        let inherit = |copies: &Samples<Sequence>| {
            let each = given.items().iter().zip(copies.items());
            let each = each.map(|(record, copy)| inherited::mutated(record, copy.clone()));
            given.ids().iter().zip(each).collect()
        };
        return Ok(Augmented {
            original: given.clone(),
            variants: variants.iter().map(inherit).collect(),
        });
    }

    progress.start("folding", original.row_count() * (1 + recipe.variants.count));
    Ok(Augmented { original, variants }
        .try_map(|sequences| folder.fold_all(sequences, progress))?)
}
