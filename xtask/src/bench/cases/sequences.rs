//! The cases whose input is sequences or structures.

use ribolearn::fold::WINDOW;

use super::{Case, Check, Data, Input, Side, Stage, Work, case, peer};
use crate::bench::input::Records;

/// MoSS 8.3 with `-m4 -n6` on the 389 structures of `MOSS_SAMPLE`: CPU time on one AMD EPYC core.
const MOSS: Side =
    Side::Stated { name: "MoSS 8.3, as stated", seconds: 7.0, peak: 199e6, answer: 6_457.0 };
const MOSS_SAMPLE: &str = "mining/nrc_sample.ipknot.dbn";

pub(super) fn all(data: Data) -> anyhow::Result<Vec<Case>> {
    let hairpins = [(100, 100), (4, 500), (1, 3_000)];
    let folding = hairpins.map(|(count, length)| fold(Records::Hairpins { count, length }));
    Ok([folding.into(), mining(data)?, kmers(), classify(data)?].concat())
}

pub fn fold(records: Records) -> Case {
    let vienna = |method| peer("vienna.py", method, &["ViennaRNA"]);
    let mut peers = vec![vienna("whole")];
    if matches!(records, Records::Hairpins { length, .. } if length > WINDOW) {
        peers.push(vienna("windows"));
    }
    // The two models differ, so only planted helices are sure to be found by both.
    let tolerance = if matches!(records, Records::Hairpins { .. }) { 0.2 } else { 1.0 };
    let (work, check) = (Work::Fold { window: WINDOW }, Check { what: "F1", tolerance });
    Case { threads: 1, ..case(Stage::Fold, work, Input::Records(records), &peers, check) }
}

fn mining(data: Data) -> anyhow::Result<Vec<Case>> {
    let mine = |max_size, records, peers: &[Side]| {
        let (work, check) = (Work::Mine { max_size }, Check { what: "subgraphs", tolerance: 0.0 });
        Case { threads: 1, ..case(Stage::Mine, work, Input::Records(records), peers, check) }
    };
    let stated = |[path]: [_; 1]| vec![mine(6, Records::Known(path), &[MOSS])];
    let mut cases = data.or(Vec::new(), [MOSS_SAMPLE], stated)?;
    for max_size in [6, 8] {
        for count in [632, 6_320, 63_200] {
            let generated = Records::Hairpins { count, length: 160 };
            let real = |[path]: [_; 1]| Records::Folded { path, count };
            cases.push(mine(max_size, data.or(generated, ["nrc_train_6320.fa.gz"], real)?, &[]));
        }
        cases.push(mine(max_size, Records::Hairpins { count: 340, length: 3_000 }, &[]));
    }
    Ok(cases)
}

fn kmers() -> Vec<Case> {
    let peers =
        ["tuned", "rolling", "sklearn"].map(|method| peer("kmers.py", method, &["scikit-learn"]));
    // scikit-learn is far the slower, so it runs on two inputs only.
    let sizes = [(1_400, 1_500, 3), (14_000, 1_500, 3), (140_000, 1_500, 2)];
    let lengths = [(140_000, 150, 2), (140, 150_000, 2)];
    let count = |(count, length, rivals): (usize, usize, usize)| {
        let input = Input::Records(Records::Random { count, length });
        let check = Check { what: "checksums", tolerance: 0.0 };
        case(Stage::Kmers, Work::Kmers, input, &peers[..rivals], check)
    };
    sizes.into_iter().chain(lengths).map(count).collect()
}

fn classify(data: Data) -> anyhow::Result<Vec<Case>> {
    let classify = |pipe, records, threads: &[usize]| Case {
        stage: Stage::Classify,
        work: Work::Classify { pipe },
        input: Input::Records(records),
        threads: threads[0],
        sides: threads.iter().copied().map(Side::Command).collect(),
        check: Check { what: "outputs", tolerance: 0.0 },
    };
    let real = |name, generated, count| {
        data.or(generated, [name], |[path]| Records::Cycled { path, count })
    };
    let known = |count| real("nrc_test_2600.fa.gz", Records::Relatives { count }, count);
    let files = [
        Records::Relatives { count: 3 },
        known(2_600)?,
        known(26_000)?,
        Records::Random { count: 2_600, length: 150 },
        real("negatives_lncrna.fa.gz", Records::Random { count: 260, length: 3_000 }, 260)?,
    ];
    let piped =
        [100_000, 1_000_000].map(|count| classify(true, Records::Relatives { count }, &[2]));
    Ok(files.map(|records| classify(false, records, &[2, 1])).into_iter().chain(piped).collect())
}
