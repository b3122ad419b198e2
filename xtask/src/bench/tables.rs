//! A stage's outcomes as a table.

use ribolearn::report::{Cell, Table};

use super::{
    case::{Case, Stage},
    exchange::Reply,
    input::grouped,
    machine::Machine,
    session::Outcome,
};

const COLUMNS: [&str; 14] = [
    "Work",
    "Input",
    "Seconds",
    "MB",
    "Records a second",
    "Peer",
    "Its seconds",
    "Its MB",
    "Ratio",
    "Answers",
    "Share of the limit",
    "Launches a step",
    "Bytes uploaded a step",
    "Waits a step",
];

/// A row for each peer of each case, without the columns that would be empty.
pub fn of(stage: Stage, outcomes: &[(&Case, Outcome)]) -> Table {
    let rows = Vec::from_iter(outcomes.iter().flat_map(|(case, outcome)| rows(case, outcome)));
    let is_filled = |&column: &usize| rows.iter().any(|row| row[column] != Cell::Blank);
    let filled = Vec::from_iter((0..COLUMNS.len()).filter(is_filled));
    let mut table = Table::new(stage.name(), "", filled.iter().map(|&column| COLUMNS[column]))
        .with_rows(rows.iter().map(|row| filled.iter().map(|&column| row[column].clone())));
    if outcomes.iter().any(|(_, outcome)| outcome.gpu) {
        table.notes.push("We run on wgpu, and PyTorch on CUDA. MB is main memory alone.".into());
    }
    for (_, Outcome { machine, .. }) in outcomes {
        let Machine { description, threads, operations, bytes } = machine;
        let (plural, gigaflops) = (if *threads == 1 { "" } else { "s" }, operations / 1e9);
        let note = format!(
            "{description}. The limits of {threads} thread{plural}: {gigaflops:.0} GFLOP/s and {:.0} GB/s.",
            bytes / 1e9
        );
        if !table.notes.contains(&note) {
            table.notes.push(note);
        }
    }
    table
}

fn rows(case: &Case, outcome: &Outcome) -> Vec<[Cell; 14]> {
    let (ours, what) = (&outcome.ours, case.check.what);
    let megabytes = |side: &Reply| side.peak.map(|bytes| grouped((bytes / 1e6).round() as usize));
    let format_count = |index: usize| ours.gpu_step.map(|counts| figure(counts[index]));
    let row = |peer: Option<&(Reply, f64)>| {
        let answers = match (&ours.answer[..], peer) {
            ([ours], Some((theirs, _))) => {
                Some(format!("{what} {} and {}", figure(*ours), figure(theirs.answer[0])))
            }
            ([ours], None) => Some(format!("{what} {}", figure(*ours))),
            ([], _) | (_, None) => None,
            (_, Some((_, 0.0))) => Some(format!("equal {what}")),
            (_, Some((_, gap))) => Some(format!("{what} within {gap:.1e}")),
        };
        let peer = peer.map(|(peer, _)| peer);
        [
            Some(case.work.name()),
            Some(case.input.to_string()),
            Some(figure(ours.seconds)),
            megabytes(ours),
            ours.records.map(|records| figure(records / ours.seconds)),
            peer.map(|peer| peer.name.clone()),
            peer.map(|peer| figure(peer.seconds)),
            peer.and_then(megabytes),
            peer.map(|peer| format!("{}x", figure(peer.seconds / ours.seconds))),
            answers,
            share(outcome),
            format_count(0),
            format_count(1),
            format_count(2),
        ]
        .map(Cell::from)
    };
    if outcome.peers.is_empty() {
        vec![row(None)]
    } else {
        outcome.peers.iter().map(Some).map(row).collect()
    }
}

/// The time that the binding limit allows, as a share of the time taken.
fn share(Outcome { ours, machine, gpu, .. }: &Outcome) -> Option<String> {
    let (computing, moving) = (ours.operations / machine.operations, ours.bytes / machine.bytes);
    let (least, limit) =
        if computing > moving { (computing, "arithmetic") } else { (moving, "memory") };
    (least > 0.0 && !gpu).then(|| format!("{:.0}% of {limit}", 100.0 * least / ours.seconds))
}

/// Three significant digits, or a whole number.
fn figure(value: f64) -> String {
    if value >= 100.0 || value == 0.0 {
        return grouped(value.round() as usize);
    }
    format!("{value:.*}", (2.0 - value.log10().floor()) as usize)
}

#[test]
fn the_slower_limit_binds() {
    let machine = Machine { description: "".into(), threads: 1, operations: 100.0, bytes: 10.0 };
    let of = |operations, bytes| {
        let ours = Reply { seconds: 4.0, operations, bytes, ..Reply::default() };
        share(&Outcome { ours, peers: Vec::new(), machine: machine.clone(), gpu: false })
    };
    assert_eq!(of(200.0, 10.0).unwrap(), "50% of arithmetic");
    assert_eq!(of(200.0, 30.0).unwrap(), "75% of memory");
    assert_eq!(of(0.0, 0.0), None);
}
