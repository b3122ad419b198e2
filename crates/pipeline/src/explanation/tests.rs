//! Explanations of a model whose classes differ only in a planted motif.

use rand::{Rng, seq::IndexedRandom};
use ribolearn_core::{Base, Context, Sequence, Silent, seeded};
use ribolearn_seq::Input;

use crate::{Dataset, Model};

const MOTIF: &str = "CCUCUUCC";
/// Little but the motif is this frequent, so the model has no chance patterns to learn.
const RECIPE: &str = "classifier = 'logistic'\n[variants]\ncount = 0\n\
                      [subgraphs]\nmin_size = 6\nmax_size = 6\nsupport = 0.45\nclosed = false";

fn random(length: usize, rng: &mut impl Rng) -> String {
    (0..length).map(|_| Base::ALL.choose(rng).unwrap().letter()).collect()
}

fn planted(start: usize, length: usize, rng: &mut impl Rng) -> String {
    random(start, rng) + MOTIF + &random(length - start - MOTIF.len(), rng)
}

#[test]
fn the_weights_and_the_best_subgraph_lie_on_a_planted_motif() {
    let mut rng = seeded(1);
    let records = String::from_iter((0..400).map(|row| {
        let (with, without) = (planted(row % 52, 60, &mut rng), random(60, &mut rng));
        format!(">a{row} with\n{with}\n>b{row} without\n{without}\n")
    }));
    let input = Input::new("records", std::io::Cursor::new(records)).unwrap();
    let data = Dataset::read(input, None, &Silent).unwrap();
    let model = Model::train(&RECIPE.parse().unwrap(), &data, Context::silent(1)).unwrap();

    for start in [0, 7, 20, 33, 41, 52] {
        let sequence: Sequence = planted(start, 60, &mut rng).parse().unwrap();
        let explanation = model.explain(&sequence).unwrap();
        assert_eq!(explanation.call.class.as_deref(), Some("with"));
        let (weights, motif) = (&explanation.weights, start..start + MOTIF.len());
        let peak = (0..weights.len()).max_by(|&a, &b| weights[a].total_cmp(&weights[b]));
        assert!(motif.contains(&peak.unwrap()), "{start}: {weights:?}");

        let best = &explanation.subgraphs[0];
        let inside = best.positions.iter().filter(|position| motif.contains(position));
        assert!(2 * inside.count() >= best.positions.len(), "{start}: {best:?}");
    }
}
