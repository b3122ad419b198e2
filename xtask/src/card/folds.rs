//! Cross-validation with relatives held out together, of the recipe and of changes to it.

use ribolearn::{
    core::seeded,
    pipeline::{Assessment, Dataset, Grouping, Model, Recipe, Rejection},
    report::{Cell, Table},
};

use super::{
    scored::{Scored, Verdict, fragments},
    split,
    variants::{ablations, changed},
};
use crate::shipped::{
    CONTEXT, Files,
    rfam::{self, NRC, SEED},
};

const FOLDS: usize = 5;

pub fn families(recipe: &Recipe, files: &Files) -> anyhow::Result<Vec<Table>> {
    let found = assess(recipe, &files.dataset(NRC)?, Grouping::Family)?;
    let caption = format!("nrc_train_6320, families held out, {FOLDS} folds");
    Ok(vec![by_class("families", caption, &[("default", found)])])
}

pub fn clans(recipe: &Recipe, files: &Files) -> anyhow::Result<Vec<Table>> {
    let records = rfam::published(files, &[SEED])?.into_iter();
    let data = Dataset::new(records.filter(|record| !rfam::is_other(&record.class)));
    let kmers = changed(recipe, "parts", vec!["kmers"].into())?;
    let runs = [
        ("default", assess(recipe, &data, Grouping::Clan)?),
        ("k-mers alone", assess(&kmers, &data, Grouping::Clan)?),
    ];
    let caption = format!("Rfam 14.2 seed, clans held out, {FOLDS} folds");
    Ok(vec![by_class("clans", caption, &runs).with_note("A family in no clan is held out alone.")])
}

pub fn ablation(recipe: &Recipe, files: &Files) -> anyhow::Result<Vec<Table>> {
    let data = files.dataset(NRC)?;
    let columns = ["Recipe", "Cluster folds", "Family folds", "Fragments right"];
    let caption = format!("Accuracy on nrc_train_6320, in {FOLDS} folds");
    let mut table = Table::new("ablation", caption, columns).with_note(
        "Fragments are halves of a held-out tenth of the records; a rejected one is wrong.",
    );
    for (label, recipe) in ablations(recipe)? {
        let mut row = vec![Cell::from(&*label)];
        for grouping in [Grouping::Cluster, Grouping::Family] {
            row.push(assess(&recipe, &data, grouping)?.confusion.metrics().accuracy.into());
        }
        if label == "default" || label.starts_with("altered") {
            row.push(fragments_right(&recipe, &data)?.into());
        }
        eprintln!("{}", Vec::from_iter(row.iter().map(Cell::to_string)).join("\t"));
        table.push(row);
    }
    Ok(vec![table])
}

fn assess(recipe: &Recipe, data: &Dataset, grouping: Grouping) -> anyhow::Result<Assessment> {
    Ok(Assessment::cross_validate(recipe, data, FOLDS, &grouping, CONTEXT)?)
}

fn fragments_right(recipe: &Recipe, data: &Dataset) -> anyhow::Result<Option<f64>> {
    let (mut training, mut rng) = (Vec::from_iter(data.records()), seeded(CONTEXT.seed));
    let halves = fragments(&split::members(&mut training, &mut rng), &mut rng);
    let model = Model::train(recipe, &Dataset::new(training), CONTEXT)?;
    Ok(Scored::new(&model, &halves, Rejection::Allowed)?.share(Verdict::is_right))
}

/// A column for each run. All are of the same records.
fn by_class(name: &str, caption: String, runs: &[(&str, Assessment)]) -> Table {
    let labels = ["Figure", "Records"].into_iter().chain(runs.iter().map(|run| run.0));
    let mut table = Table::new(name, caption, labels);
    let mut push = |figure: &str, records: usize, of: &dyn Fn(&Assessment) -> Cell| {
        table.push(
            [figure.into(), records.into()].into_iter().chain(runs.iter().map(|run| of(&run.1))),
        );
    };
    let all = &runs[0].1.confusion;
    push("Accuracy", all.total(), &|run| {
        let interval = run.predictions.accuracy_interval(run.groups.as_ref(), CONTEXT.seed);
        (run.confusion.metrics().accuracy, interval).into()
    });
    push("Balanced accuracy", all.total(), &|run| run.confusion.metrics().balanced_accuracy.into());
    push("Calibration error", all.total(), &|run| run.predictions.calibration_error().into());
    for (index, class) in all.per_class().iter().enumerate() {
        let recall = |run: &Assessment| run.confusion.per_class()[index].sensitivity.into();
        push(&format!("Recall of {}", class.class), class.support, &recall);
    }
    table.with_note(
        "Classes of a single group are left out. The 95% interval resamples whole groups.",
    )
}
