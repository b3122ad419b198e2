//! One model, trained like the built-in one, on everything that users may give it.

use rand::RngExt;
use ribolearn::{
    core::{Rng, Strand, seeded},
    pipeline::{Labelled, Model, Recipe, Rejection},
    report::Table,
    seq::Record,
};

use super::{
    scored::{Scored, Verdict, estimate, fragments, ratio},
    split::HeldOut,
};
use crate::shipped::{
    CONTEXT, Corpus, Files,
    ncypred::{self, NCYPRED},
    negatives::{self, Cutter, GENOME, HITS, LNCRNA, MRNA},
    rfam::{self, FAMILIES, NRC, SEED},
};

const TRUTH: &str = "mrum_truth.bed";
pub const FILES: &[&str] = &[SEED, FAMILIES, NRC, NCYPRED, MRNA, LNCRNA, GENOME, HITS, TRUTH];
const CONFIDENT: f32 = 0.9;
const MAX_FLANK: usize = 20;

pub fn measure(recipe: &Recipe, files: &Files) -> anyhow::Result<Vec<Table>> {
    let (mut corpus, mut rng) = (Corpus::read(files)?, seeded(CONTEXT.seed));
    let mut held = HeldOut::take(&mut corpus, &mut rng);
    // These were chosen for aligning with their families, which would flatter the figures.
    for records in [&mut held.known, &mut held.known_others, &mut held.new.classed] {
        records.retain(|record| !ncypred::is_aligned(record));
    }
    let hits = hits(files, &mut rng)?;
    let model = Model::train(recipe, &corpus.dataset(&recipe.records), CONTEXT)?;
    let cutter = Cutter::new(&corpus.classed, seeded(rng.random()));
    Ok(vec![
        of_no_class(&model, &held, cutter, &mut rng)?,
        of_a_class(&model, &held, &mut rng)?,
        of_the_genome(&model, hits)?,
    ])
}

fn of_no_class(
    model: &Model,
    held: &HeldOut,
    mut cutter: Cutter,
    rng: &mut Rng,
) -> anyhow::Result<Table> {
    let HeldOut { known, known_others, new } = held;
    let shuffle = |one: &Labelled| Labelled { sequence: one.sequence.shuffled(rng), ..one.clone() };
    let sets = [
        ("Whole mRNA", negatives::whole(&new.mrna)),
        ("mRNA windows", cutter.transcripts(&new.mrna)),
        ("Whole lncRNA", negatives::whole(&new.lncrna)),
        ("lncRNA windows", cutter.transcripts(&new.lncrna)),
        ("Genomic windows", cutter.genome(&new.genome)),
        ("Dinucleotide shuffles", known.iter().chain(&new.classed).map(shuffle).collect()),
        ("Other Rfam types, known families", rfam::thinned(known_others)),
        ("Other Rfam types, new families", rfam::thinned(&new.others)),
    ];
    let confident = format!("Share at {CONFIDENT} or more");
    let columns = ["Held out", "Records", "Get a class", "Share (95% interval)", &confident];
    let mut table = Table::new("negatives", "Records of no class", columns);
    for (label, records) in sets {
        let scored = Scored::new(model, &records, Rejection::Allowed)?.screened();
        let (called, all) = (scored.count(Verdict::is_called), scored.0.len());
        let sure = scored.share(|one| one.is_called() && one.call.probability >= Some(CONFIDENT));
        table.push([label.into(), all.into(), called.into(), estimate(called, all), sure.into()]);
    }
    Ok(table)
}

fn of_a_class(model: &Model, held: &HeldOut, rng: &mut Rng) -> anyhow::Result<Table> {
    let columns = [
        "Held out",
        "Records",
        "Rejected",
        "Accuracy",
        "Accuracy of those called",
        "Calibration error",
    ];
    let mut table = Table::new("positives", "Records of the classes", columns).with_note(
        "New families are held out with their clans. A rejected record is wrong, and does not \
         enter the calibration error.",
    );
    for (label, records, rejection) in [
        ("Known families", &held.known, Rejection::Allowed),
        ("Known families, half of each record", &fragments(&held.known, rng), Rejection::Allowed),
        ("New families", &held.new.classed, Rejection::Allowed),
        ("New families, never rejecting", &held.new.classed, Rejection::Never),
    ] {
        let scored = Scored::new(model, records, rejection)?;
        table.push([
            label.into(),
            records.len().into(),
            scored.share(Verdict::is_rejected).into(),
            scored.share(Verdict::is_right).into(),
            ratio(scored.count(Verdict::is_right), scored.count(Verdict::is_called)).into(),
            scored.calibration_error()?.into(),
        ]);
    }
    Ok(table)
}

fn of_the_genome(model: &Model, hits: Vec<(Labelled, Strand)>) -> anyhow::Result<Table> {
    let (records, strands): (Vec<_>, Vec<_>) = hits.into_iter().unzip();
    let scored = Scored::new(model, &records, Rejection::Allowed)?;
    let both = scored.0.iter().zip(strands).filter(|(one, strand)| one.is_right_on(*strand));
    let counts = [records.len(), scored.count(Verdict::is_right), both.count()];
    let caption =
        format!("Hits of {TRUTH}, cut from the plus strand with 0–{MAX_FLANK} nt of flank");
    let table = Table::new("genome", caption, ["Records", "Right class", "Right class and strand"]);
    Ok(table.with_rows([counts.map(Into::into)]))
}

/// The genome's RNAs of the classes as they lie on its plus strand, and the strand of each.
fn hits(files: &Files, rng: &mut Rng) -> anyhow::Result<Vec<(Labelled, Strand)>> {
    let Record { id, sequence: genome, .. } = negatives::genome(files)?;
    let rows = files.table(TRUTH, '\t', |row| {
        let [_, start, end, _, _, strand, class] = row else { return None };
        let span: std::ops::Range<usize> = start.parse().ok()?..end.parse().ok()?;
        let strand =
            [Strand::Plus, Strand::Minus].into_iter().find(|one| one.to_string() == *strand)?;
        genome.as_str().get(span.clone()).map(|_| (span, strand, class.clone()))
    })?;
    let classed = rows.into_iter().filter(|(.., class)| !rfam::is_other(class));
    let cut = classed.map(|(span, strand, class)| {
        let start = span.start.saturating_sub(rng.random_range(0..=MAX_FLANK));
        let end = genome.len().min(span.end + rng.random_range(0..=MAX_FLANK));
        let sequence = genome.slice(start..end);
        (Labelled { id: id.clone(), sequence, class, family: None, clan: None }, strand)
    });
    Ok(cut.collect())
}
