//! Layouts, measured pair by pair.

use rand::{Rng, RngExt};
use ribolearn_core::seeded;
use ribolearn_structure::{Layout, Point, Structure};

const TRNA: &str = "(((((((..((((........)))).(((((.......))))).....(((((.......))))))))))))....";

fn layout(notation: &str) -> Layout {
    let sequence = "N".repeat(notation.len()).parse().expect("N is a letter");
    Layout::new(&Structure::from_dot_bracket(sequence, notation).expect("the brackets match"))
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// A loop's inside, with up to `depth` more loops on the way to each hairpin.
fn random_loop(depth: usize, least_helix: usize, rng: &mut impl Rng) -> String {
    let dots = |rng: &mut dyn Rng| ".".repeat([0, 0, 1, 2, 3, 5, 20][rng.random_range(0..7)]);
    let mut notation = dots(rng);
    for _ in 0..[0, 1, 1, 1, 2, 2, 4][rng.random_range(0..7)] * depth.min(1) {
        let (pairs, inside) =
            (rng.random_range(least_helix..9), random_loop(depth - 1, least_helix, rng));
        notation += &["(".repeat(pairs), inside, ")".repeat(pairs), dots(rng)].concat();
    }
    notation
}

fn random_structures(least_helix: usize) -> impl Iterator<Item = String> {
    let mut rng = seeded(1);
    (0..200).map(move |index| random_loop(index % 7, least_helix, &mut rng))
}

#[test]
fn rungs_have_their_length_and_no_nucleotides_overlap() {
    assert!(random_structures(2).any(|notation| notation.len() > 1_000));
    for notation in random_structures(2) {
        let Layout { nucleotides: at, rungs, .. } = layout(&notation);
        assert_eq!((at.len(), rungs.len()), (notation.len(), notation.matches('(').count()));
        for &(i, j) in &rungs {
            assert!((distance(at[i], at[j]) - Layout::RUNG).abs() < 1e-6, "{notation}");
            if rungs.contains(&(i + 1, j - 1)) {
                assert!((distance(at[i], at[i + 1]) - 1.0).abs() < 1e-6, "{notation}");
            }
        }
        for (i, j) in (0..at.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            assert!(distance(at[i], at[j]) > 0.999, "{j} and {i} in {notation}");
        }
    }
}

#[test]
fn the_backbone_is_unbroken_and_never_crosses_itself() {
    let side = |s: &[Point], p: Point| {
        (s[1].0 - s[0].0) * (p.1 - s[0].1) - (s[1].1 - s[0].1) * (p.0 - s[0].0)
    };
    let straddles = |a: &[Point], b: &[Point]| side(a, b[0]) * side(a, b[1]) < -1e-12;
    for notation in random_structures(1).chain(["", ".", "()", "(()())"].map(String::from)) {
        let Layout { backbone, nucleotides, .. } = layout(&notation);
        assert_eq!([backbone.first(), backbone.last()], [nucleotides.first(), nucleotides.last()]);
        let mut rest = backbone.iter();
        assert!(nucleotides.iter().all(|at| rest.any(|bead| bead == at)), "{notation}");
        for (index, step) in backbone.windows(2).enumerate() {
            assert!(distance(step[0], step[1]) < 1.1, "{notation}");
            let crosses = |other| straddles(step, other) && straddles(other, step);
            assert!(!backbone[..index].windows(2).any(crosses), "{notation}");
        }
    }
}

#[test]
fn a_cloverleaf_stands_upright_with_no_link_stretched() {
    let at = layout(TRNA).nucleotides;
    assert!(at.windows(2).all(|link| (distance(link[0], link[1]) - 1.0).abs() < 1e-6));
    assert!((at[0].0 - at[6].0).abs() < 1e-6 && at[0].1 < at[6].1);
    let [d_loop, anticodon, t_loop] = [at[16], at[34], at[56]];
    assert!(d_loop.0 < anticodon.0 && anticodon.0 < t_loop.0);
    assert!(anticodon.1 > d_loop.1.max(t_loop.1));
}

#[test]
fn a_pseudoknot_leaves_the_helices_where_they_were() {
    let (knotted, plain) = (layout("(((.[[..)))..]]"), layout("(((.....)))...."));
    assert_eq!(knotted.nucleotides, plain.nucleotides);
    assert_eq!(knotted.knots, [(4, 14), (5, 13)]);
}
