//! Weighing the evidence by what it says in rehearsal.

use ndarray::{Array2, Axis};
use ribolearn_classic::Choice;
use ribolearn_core::{Context, Progress};
use serde::{Deserialize, Serialize};

use super::{
    lessons::{Lessons, Role},
    options::{Odds, PRIOR, QUICK, Traits},
    prefilter::select_threshold,
    references::References,
    regression::DescriptorRegression,
    rehearsal::{FOLDS, Question, Rehearsal},
    relatives::{balanced, share_out},
};
use crate::Error;

/// How common each [`Role`] is taken to be.
const SHARES: [f64; 4] = [1.0, 0.3, 0.25, 0.25];
/// Bounds on the limit that `false_calls` asks for.
const LIMITS: (f32, f32) = (0.02, 0.5);
/// Meeting `false_rejections` never gives a class to more than this share of the decoys.
const MOST_FALSE_CALLS: f64 = 0.05;
/// Beyond this share of records that align with another class's reverse complement, it is no chance.
const MANY_MIRRORED: f64 = 0.2;
/// More families than this make a class no likelier to have a new one.
const MANY_FAMILIES: usize = 100;

/// How evidence becomes a call.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weighing {
    pub classes: Vec<Traits>,
    /// The weights of the features that need no folding, and of all of them.
    pub quick: [f32; QUICK],
    pub full: [f32; PRIOR.len()],
    /// A record gets `none` if that is more probable than this.
    pub limit: f32,
}

impl Weighing {
    /// Known and new families count alike. Given a `regression`, it also returns the prefilter's
    /// threshold.
    pub fn fit(
        lessons: &Lessons,
        references: Option<&(References, Vec<usize>)>,
        regression: Option<&DescriptorRegression>,
        context: Context,
    ) -> Result<(Self, Option<f32>), Error> {
        let Lessons { labels, kindreds, committee, codes, .. } = lessons;
        let classes = traits(lessons);
        context.progress.start("training", 2 * FOLDS);
        let rehearsal = Rehearsal { lessons, references, regression, classes: &classes, context };
        let (familiar, strange) = (rehearsal.familiar()?, rehearsal.strange()?);
        let mirrored = familiar.iter().filter(|question| question.is_mirrored).count();
        if mirrored as f64
            > MANY_MIRRORED * familiar.iter().filter(|one| one.role == Role::Record).count() as f64
        {
            context.progress.warn("some classes are the reverse complements of others; to tell them apart, use a recipe with `reversed = 0` in `[committee]`");
        }

        // However many copies there are, the prior yields only to records.
        let total = (0..codes.len()).filter(|&row| !lessons.is_none(row)).count() as f64 / 2.0;
        let by_family =
            balanced(labels, kindreds, &Vec::from_iter(0..codes.len()), committee.balance);
        let mut choices = weighted(&familiar, |_| 1.0, total);
        // New families come more often in a class that has many, though users ask of every class.
        let variety = |row: usize| lessons.varieties[labels.codes()[row]].min(MANY_FAMILIES) as f64;
        choices.extend(weighted(&strange, |row| by_family[row] * variety(row).sqrt(), total));
        let full = fit(&choices);
        let predict = |options: &Array2<f32>| Odds::new(options, &full, committee);
        let doubts =
            familiar.iter().map(|one| ((one.row, one.role), predict(&one.choice.options).none));
        let limit = limit(lessons, doubts, context.progress);
        let groups = [&familiar, &strange]
            .map(|questions| estimate_correct_calls(questions, predict, limit));
        let threshold = select_threshold(groups, limit);
        for Choice { options, .. } in &mut choices {
            *options = options.view().split_at(Axis(1), QUICK).0.to_owned();
        }
        Ok((Self { quick: fit(&choices), classes, full, limit }, threshold))
    }
}

/// The prefilter's probability of `none` for each of `questions` that gets its true class.
fn estimate_correct_calls(
    questions: &[Question],
    predict: impl Fn(&Array2<f32>) -> Odds,
    rejection_limit: f32,
) -> Vec<f32> {
    let estimate = |Question { choice, estimated_options, .. }: &Question| {
        let estimated = predict(estimated_options.as_ref()?);
        let exact = predict(&choice.options);
        let classes = exact.classes();
        // The option `none` follows the classes, so it has no entry.
        let true_probability = classes.get(choice.chosen)?;
        let is_best = classes.iter().all(|probability| probability <= true_probability);
        (is_best && exact.none <= rejection_limit).then_some(estimated.none)
    };
    questions.iter().filter_map(estimate).collect()
}

fn traits(Lessons { labels, varieties, classes, .. }: &Lessons) -> Vec<Traits> {
    let each = labels.classes().iter().zip(labels.class_sizes()).zip(varieties);
    let counts = each.filter(|((name, _), _)| classes.binary_search(name).is_ok());
    let logs = counts.map(|((_, size), &variety)| {
        [size, variety.min(MANY_FAMILIES)].map(|count| (count as f32).ln())
    });
    let logs = Vec::from_iter(logs);
    let mean = [0, 1].map(|at| logs.iter().map(|class| class[at]).sum::<f32>() / logs.len() as f32);
    logs.iter().map(|class| [class[0] - mean[0], class[1] - mean[1]]).collect()
}

/// The choices of each role weigh `total` times its share, divided as `of_row` says.
fn weighted(questions: &[Question], of_row: impl Fn(usize) -> f64, total: f64) -> Vec<Choice> {
    let weights =
        share_out(questions.iter().map(|one| (one.role as usize, of_row(one.row))), &SHARES);
    let each = questions.iter().zip(weights);
    each.map(|(question, weight)| Choice {
        weight: (weight * total) as f32,
        ..question.choice.clone()
    })
    .collect()
}

fn fit<const N: usize>(choices: &[Choice]) -> [f32; N] {
    Choice::fit(choices, &PRIOR[..N]).try_into().expect("a weight a feature")
}

/// The probability of `none` above which records get it, from that of each row in each role.
fn limit(
    lessons: &Lessons,
    doubts: impl Iterator<Item = ((usize, Role), f32)>,
    progress: &dyn Progress,
) -> f32 {
    let Lessons { kindreds, committee, examples, .. } = lessons;
    let sizes = kindreds.class_sizes();
    // A record alone in a named family has no known family once it is held out.
    let is_known =
        |row: usize| sizes[kindreds.codes()[row]] > 1 || examples.items()[row].family.is_none();
    let mut by_role = SHARES.map(|_| Vec::new());
    for ((_, role), doubt) in
        doubts.filter(|&((row, role), _)| role != Role::Record || is_known(row))
    {
        by_role[role as usize].push(doubt);
    }
    by_role.iter_mut().for_each(|doubts| doubts.sort_unstable_by(f32::total_cmp));
    let quantile = |role: Role, share: f64| {
        let doubts = &by_role[role as usize];
        doubts.get((share * doubts.len() as f64) as usize).or(doubts.last()).copied()
    };
    let strict = [Role::Decoy, Role::Negative].map(|role| quantile(role, committee.false_calls));
    let strict = strict.into_iter().flatten().fold(LIMITS.1, f32::min).max(LIMITS.0);
    let lenient =
        [(Role::Record, 1.0 - committee.false_rejections), (Role::Decoy, MOST_FALSE_CALLS)];
    let lenient = lenient.into_iter().filter_map(|(role, share)| quantile(role, share));
    let limit = lenient.reduce(f32::min).map_or(strict, |lenient| lenient.max(strict));

    let [called, records] = [Role::Decoy, Role::Record].map(|role| {
        let doubts = &by_role[role as usize];
        100.0 * doubts.partition_point(|&doubt| doubt <= limit) as f64 / doubts.len().max(1) as f64
    });
    progress.note(&format!(
        "held out in training: {records:.1}% of records and {called:.1}% of decoys get a class"
    ));
    limit
}
