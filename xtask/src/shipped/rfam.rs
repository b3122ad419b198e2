//! The records of Rfam and nRC, in the classes of the built-in model.

use std::collections::{BTreeMap, HashMap, HashSet};

use ribolearn::pipeline::{Labelled, NO_CLASS};

use super::Files;

pub const SEED: &str = "rfam14.2_seed.fa.gz";
pub const FAMILIES: &str = "rfam14.2_families.tsv";
pub const NRC: &str = "nrc_train_6320.fa.gz";

/// Families whose class is not the one in their file.
const RECLASSED: [(&str, &[&str]); 5] = [
    // tRNA-Sec
    ("tRNA", &["RF01852"]),
    // mtPerm-5S
    ("5S_rRNA", &["RF02547"]),
    // Domains 1 to 4 of group II introns
    ("Intron_gpII", &["RF01998", "RF01999", "RF02001", "RF02003", "RF02004", "RF02005", "RF02012"]),
    // drz-agam-1 and -2-2, which nRC labels riboswitch
    ("ribozyme", &["RF01787", "RF01788"]),
    // Rfam now describes these as riboswitches: c-di-GMP-I, guanidine-II, glutamine-II, SAM-II
    // with long loops, guanidine-III, azaaromatic, THF-II, nadA and xanthine.
    (
        "riboswitch",
        &[
            "RF01051", "RF01068", "RF01704", "RF01726", "RF01763", "RF01764", "RF02977", "RF03013",
            "RF03054",
        ],
    ),
];

/// Two mitochondrial RNAs that are only "5S-like", and families that Rfam has since taken out of
/// their class: five Giardia miRNAs, the ribozyme RAGATH-8 and the riboswitch AAC_AAD_leader.
const DOUBTFUL: [&str; 9] = [
    "RF02554", "RF02555", "RF02335", "RF02336", "RF02337", "RF02338", "RF02339", "RF02687",
    "RF02912",
];

/// How many records a family of no class gives: as a rule, if it has more than `LARGE`, and of
/// those longer than `LONG`.
const USUAL_QUOTA: usize = 12;
const LARGE: usize = 150;
const LONG_QUOTA: usize = 3;
const LONG: usize = 1_000;

/// Whether this is the label of an Rfam type outside the classes.
pub fn is_other(class: &str) -> bool {
    class.starts_with("other:")
}

/// The records of `files` as they are published, with Rfam's clans.
pub fn published(files: &Files, names: &[&str]) -> anyhow::Result<Vec<Labelled>> {
    let clans = files.table(FAMILIES, '\t', |row| Some((row[0].clone(), row.get(4)?.clone())))?;
    let clans = HashMap::<_, _>::from_iter(clans.into_iter().filter(|(_, clan)| clan != "-"));
    let mut records = Vec::new();
    for name in names {
        records.extend(files.dataset(name)?.records().map(|record| Labelled {
            clan: record.family.as_ref().and_then(|family| clans.get(family)).cloned(),
            ..record
        }));
    }
    Ok(records)
}

/// Each sequence once: those of a class, and those of other types as [`NO_CLASS`].
pub fn relabelled(files: &Files) -> anyhow::Result<(Vec<Labelled>, Vec<Labelled>)> {
    let records = published(files, &[SEED, NRC])?.into_iter().filter_map(relabel);
    let (mut classed, mut others): (Vec<_>, Vec<_>) =
        records.partition(|record| record.class != NO_CLASS);
    let mut seen = HashSet::new();
    for records in [&mut classed, &mut others] {
        records.retain(|record| seen.insert(record.sequence.clone()));
    }
    Ok((classed, others))
}

fn relabel(mut record: Labelled) -> Option<Labelled> {
    let family = record.family.as_deref().unwrap_or_default();
    if let Some((class, _)) = RECLASSED.iter().find(|(_, families)| families.contains(&family)) {
        record.class = (*class).to_owned();
    } else if is_other(&record.class) {
        record.class = NO_CLASS.to_owned();
    }
    (!DOUBTFUL.contains(&family)).then_some(record)
}

/// A few records of each family, evenly spaced in its alignment.
pub fn thinned(others: &[Labelled]) -> Vec<Labelled> {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    others.iter().for_each(|record| families.entry(&record.family).or_default().push(record));
    let thin = |family: Vec<_>| {
        let quota = if family.len() > LARGE { LARGE } else { USUAL_QUOTA };
        let (long, short): (Vec<&Labelled>, Vec<_>) = spread(family, quota)
            .into_iter()
            .partition(|one: &&Labelled| one.sequence.len() > LONG);
        short.into_iter().chain(spread(long, LONG_QUOTA))
    };
    families.into_values().flat_map(thin).cloned().collect()
}

fn spread<T: Copy>(items: Vec<T>, most: usize) -> Vec<T> {
    let count = most.min(items.len());
    (0..count).map(|index| items[(2 * index + 1) * items.len() / (2 * count)]).collect()
}
