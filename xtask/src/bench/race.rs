//! Sides in turn, and whether they agree.

use std::time::{Duration, Instant};

use anyhow::ensure;

use super::{case::Check, exchange::Reply, process::Process};

const TURNS: usize = 3;
/// Within a turn, a side repeats the work for this long.
const TURN: Duration = Duration::from_millis(150);
/// A turn's first run may meet cold memory, so it counts only if it is too long to repeat.
const WARM_UP: Duration = Duration::from_secs(6);
/// A side whose counted runs have taken this long gets no more turns.
const ENOUGH: Duration = Duration::from_secs(3);

/// Each side's median reply, with its peak. With `quick`, each works once.
pub fn race(sides: &mut [Process], quick: bool) -> anyhow::Result<Vec<Reply>> {
    let mut runs = vec![(Vec::new(), Duration::ZERO); sides.len()];
    for _ in 0..if quick { 1 } else { TURNS } {
        for (side, (replies, spent)) in sides.iter_mut().zip(&mut runs) {
            if *spent < ENOUGH {
                *spent += take_turn(side, quick, replies)?;
            }
        }
    }
    let median = |(side, (mut replies, _)): (&Process, (Vec<Reply>, _))| {
        let peak = replies.iter().filter_map(|reply| reply.peak).reduce(f64::max);
        replies.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Reply { peak: peak.or(side.peak()), ..replies.swap_remove((replies.len() - 1) / 2) }
    };
    Ok(sides.iter().zip(runs).map(median).collect())
}

/// Adds the runs that count to `replies`, and returns the time that they took.
fn take_turn(
    side: &mut Process,
    quick: bool,
    replies: &mut Vec<Reply>,
) -> anyhow::Result<Duration> {
    let cold = Instant::now();
    let first = side.ask()?;
    if quick || cold.elapsed() > WARM_UP {
        replies.push(first);
        return Ok(cold.elapsed());
    }
    let warm = Instant::now();
    replies.push(side.ask()?);
    while warm.elapsed() < TURN {
        replies.push(side.ask()?);
    }
    Ok(warm.elapsed())
}

/// The largest difference between two answers, which must be within the tolerance.
pub fn gap(check: Check, ours: &Reply, theirs: &Reply) -> anyhow::Result<f64> {
    let (Check { what, tolerance }, name) = (check, &theirs.name);
    let counts = [ours, theirs].map(|side| side.answer.len());
    ensure!(counts[0] == counts[1], "we disagree with {name} on the number of {what}: {counts:?}");
    let mut largest = 0.0_f64;
    for (ours, theirs) in ours.answer.iter().zip(&theirs.answer) {
        let gap = (ours - theirs).abs();
        ensure!(gap <= tolerance, "we disagree with {name} on the {what}: {ours} and {theirs}");
        largest = largest.max(gap);
    }
    Ok(largest)
}
