//! Descriptors of the helices and loops of one nested structure.

use ribolearn_structure::Structure;

use super::{Block, block, divisor};

/// The longest loop of each size of hairpin but the last.
const HAIRPINS: [usize; 3] = [4, 7, 12];
const LARGE_LOOP: usize = 8;

type Pair = (usize, usize);

pub fn blocks(structure: &Structure) -> [Block; 4] {
    let all = divisor(structure.len());
    let log = |count: usize| (count as f32).ln_1p();
    let span = |&(i, j): &Pair| (j + 1 - i) as f32 / all;

    let (mut hairpins, mut interior, mut junctions) = ([0; 4], [0; 5], [0; 3]);
    // An arm is a hairpin with the helices that lead to it without a branch: its pairs, and span.
    let (mut arms, mut arm, mut helices) = (Vec::new(), None, vec![0]);
    for (i, j) in structure.pairs() {
        let inner = branches(structure, i + 1, j);
        let free = j - i - 1 - inner.iter().map(|(i, j)| j + 1 - i).sum::<usize>();
        let (pairs, reach) =
            arm.take().map_or((1, span(&(i, j))), |(pairs, reach)| (pairs + 1, reach));
        *helices.last_mut().expect("one is always open") += 1;
        match inner[..] {
            [] => {
                hairpins[HAIRPINS.partition_point(|&longest| longest < free)] += 1;
                arms.push((pairs, reach));
            }
            [(next, _)] => {
                arm = Some((pairs, reach));
                if free == 0 {
                    continue;
                }
                let (left, right) = (next - i - 1, free - (next - i - 1));
                interior[if left.min(right) == 0 { 0 } else { 1 + usize::from(left == right) }] +=
                    1;
                interior[3] += usize::from(free >= LARGE_LOOP);
                interior[4] += left.abs_diff(right);
            }
            _ => junctions = [junctions[0] + 1, junctions[1].max(inner.len()), junctions[2] + free],
        }
        helices.push(0);
    }

    let counts = hairpins.into_iter().chain(interior).chain([arms.len(), junctions[0]]);
    let densities = counts.map(|count| (100.0 * count as f32 / all).sqrt());
    let (pairs, longest) = (helices.iter().sum::<usize>(), helices.iter().copied().max());
    let outer = branches(structure, 0, structure.len());
    let (first, last) = (outer.first(), outer.last());
    let mut of_arms = vec![log(arms.len())];
    of_arms.extend([arms.first(), arms.last()].map(|arm| log(arm.map_or(0, |arm| arm.0))));
    arms.sort_by_key(|&(pairs, _)| std::cmp::Reverse(pairs));
    arms.resize(3, (0, 0.0));
    of_arms.extend(arms.iter().flat_map(|&(pairs, reach)| [log(pairs), reach]));
    of_arms.push(arms[0].0 as f32 / all);
    [
        block("loops", 1.0, densities.chain([log(junctions[1]), junctions[2] as f32 / all])),
        block(
            "helices",
            1.0,
            [
                pairs as f32 / all,
                log(longest.unwrap_or(0)),
                pairs as f32 / divisor(helices.len() - 1),
            ],
        ),
        block("arms", 1.0, of_arms),
        block(
            "exterior",
            1.0,
            [
                log(outer.len()),
                outer.iter().map(span).sum(),
                outer.iter().map(span).fold(0.0, f32::max),
                first.map_or(0.0, span),
                last.map_or(0.0, span),
                log(first.map_or(structure.len(), |pair| pair.0)),
                log(structure.len() - last.map_or(0, |pair| pair.1 + 1)),
            ],
        ),
    ]
}

/// The outermost pairs from `start` up to `end`.
fn branches(structure: &Structure, mut start: usize, end: usize) -> Vec<Pair> {
    let mut found = Vec::new();
    while start < end {
        let partner = structure.partner(start);
        found.extend(partner.map(|partner| (start, partner)));
        start = partner.unwrap_or(start) + 1;
    }
    found
}
