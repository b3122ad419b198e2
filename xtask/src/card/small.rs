//! Training on a few records of each class.

use rand::seq::IndexedRandom;
use ribolearn::{
    core::{Rows, seeded},
    pipeline::{Dataset, Labelled, Model, Recipe, Rejection},
    report::{Cell, Table},
};

use super::scored::{Scored, Verdict};
use crate::shipped::{CONTEXT, Files, rfam::NRC};

const SIZES: [usize; 2] = [20, 100];
const DRAWS: u64 = 3;

pub fn measure(recipe: &Recipe, files: &Files) -> anyhow::Result<Vec<Table>> {
    let data = files.dataset(NRC)?;
    let caption = format!("Trained on a few records of nrc_train_6320, mean of {DRAWS} draws");
    let columns = [
        "Records a class",
        "Accuracy, never rejecting",
        "Calibration error",
        "Rejected",
        "Shuffles that get a class",
    ];
    let mut table = Table::new("small", caption, columns)
        .with_note("Scored on the rest of the file, less copies of the drawn records.");
    for size in SIZES {
        let draws = (0..DRAWS).map(|draw| figures(recipe, &data, size, draw));
        let draws = draws.collect::<anyhow::Result<Vec<_>>>()?;
        let mean = |index: usize| {
            let sum: Option<f64> = draws.iter().map(|figures| figures[index]).sum();
            Cell::from(sum.map(|sum| sum / DRAWS as f64))
        };
        table.push([size.into(), mean(0), mean(1), mean(2), mean(3)]);
    }
    Ok(vec![table])
}

fn figures(
    recipe: &Recipe,
    data: &Dataset,
    size: usize,
    draw: u64,
) -> anyhow::Result<[Option<f64>; 4]> {
    let (mut rng, classes) = (seeded(draw), data.labels().rows_by_class());
    let drawn = classes.iter().flat_map(|rows| rows.sample(&mut rng, size).copied());
    let training = data.select(&Vec::from_iter(drawn));
    let rest = Vec::from_iter(data.select(&data.rows_absent_from(&training)).records());
    let model = Model::train(recipe, &training, CONTEXT)?;
    let shuffle =
        |one: &Labelled| Labelled { sequence: one.sequence.shuffled(&mut rng), ..one.clone() };
    let shuffles = Vec::from_iter(rest.iter().step_by(4).map(shuffle));
    let forced = Scored::new(&model, &rest, Rejection::Never)?;
    Ok([
        forced.share(Verdict::is_right),
        forced.calibration_error()?,
        Scored::new(&model, &rest, Rejection::Allowed)?.share(Verdict::is_rejected),
        Scored::new(&model, &shuffles, Rejection::Allowed)?.share(Verdict::is_called),
    ])
}
