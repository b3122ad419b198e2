//! The free parameters behind the score table.
//!
//! Most faces are too rare to be fitted alone, so a term's score is a sum of parameters that it
//! shares with similar terms. A smaller coefficient holds a parameter closer to zero.

use std::collections::HashMap;

use crate::{
    Error, Scores, WINDOW,
    scores::{MAX_INTERIOR, Role, Term, face, is_large_loop},
};

/// The digits of a face that a parameter depends on, and its coefficient.
const TEMPLATES: [(&[usize], f32); 15] = [
    (&[], 1.0),
    (&[0], 1.0),
    (&[1], 1.0),
    (&[3], 1.0),
    (&[0, 1], 0.5),
    (&[0, 3], 0.5),
    (&[1, 3], 0.5),
    (STACKING, 0.5),
    (&[1, 2], 0.3),
    (&[3, 4], 0.3),
    (&[2, 4], 0.3),
    (&[0, 1, 2], 0.3),
    (&[0, 3, 4], 0.3),
    (&[1, 2, 3, 4], 0.2),
    (&[0, 1, 2, 3, 4], 0.15),
];
/// The pair and the first letter of each strand: in a stack, the two pairs.
const STACKING: &[usize] = &[0, 1, 3];
/// Interior loops with no strand longer than this have a parameter of their own.
const SHAPED: usize = 6;

#[derive(PartialEq, Eq, Hash)]
enum Parameter {
    /// With no role, it is shared by all hairpins.
    Face {
        role: Option<usize>,
        places: &'static [usize],
        digits: Vec<usize>,
    },
    Named(&'static str, usize),
}

/// A sparse linear map from parameters to scores.
#[derive(Default)]
pub(super) struct Features {
    numbers: HashMap<Parameter, usize>,
    /// Term, parameter, coefficient.
    links: Vec<(usize, usize, f32)>,
}

impl Features {
    pub(super) fn new() -> Self {
        let mut features = Self::default();
        features.link_faces();
        features.link_lengths();
        features.link(Term::MultiUnpaired, Parameter::Named("multiloop", 0), 0.2);
        features.link(Term::LonePair, Parameter::Named("lone pair", 0), 3.0);
        features
    }

    pub(super) fn parameter_count(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn scores(&self, parameters: &[f32]) -> Result<Scores, Error> {
        let mut values = vec![0.0; Term::COUNT];
        for &(term, parameter, coefficient) in &self.links {
            values[term] += coefficient * parameters[parameter];
        }
        Scores::new(values)
    }

    /// The gradient by the parameters, from the gradient by the scores.
    pub(super) fn gradient(&self, by_term: &[f32]) -> Vec<f32> {
        let mut gradient = vec![0.0; self.parameter_count()];
        for &(term, parameter, coefficient) in &self.links {
            gradient[parameter] += coefficient * by_term[term];
        }
        gradient
    }

    fn link(&mut self, term: Term, parameter: Parameter, coefficient: f32) {
        let next = self.numbers.len();
        self.links.push((
            term.index(),
            *self.numbers.entry(parameter).or_insert(next),
            coefficient,
        ));
    }

    fn link_faces(&mut self) {
        for (face, role) in (0..face::FACES).flat_map(|face| Role::ALL.map(|role| (face, role))) {
            let all_digits = face::digits(face);
            for (places, coefficient) in TEMPLATES {
                // An unknown letter adds nothing, which makes it about the average of the four.
                if places
                    .iter()
                    .any(|&place| place > 0 && all_digits[place] == usize::from(face::UNKNOWN))
                {
                    continue;
                }
                let coefficient =
                    if role == Role::Stack && places == STACKING { 1.0 } else { coefficient };
                let shared = (role as usize >= Role::Hairpin3 as usize).then_some(None);
                for group in [Some(role as usize)].into_iter().chain(shared) {
                    let digits = places.iter().map(|&place| all_digits[place]).collect();
                    self.link(
                        Term::Face(face, role),
                        Parameter::Face { role: group, places, digits },
                        coefficient,
                    );
                }
            }
        }
    }

    fn link_lengths(&mut self) {
        for length in 0..WINDOW {
            let knots = [7, 8, 9, 10, 12, 15, 20, 30, 50, 100, 200, WINDOW];
            self.link_curve(Term::Hairpin(length), "hairpin", length, &knots, 1.0);
            self.link_curve(
                Term::Span(length),
                "span",
                length,
                &[4, 10, 20, 40, 80, 160, 320],
                0.3,
            );
        }
        let sizes = [1, 2, 3, 4, 5, 6, 8, 10, 14, 20, MAX_INTERIOR];
        for long in 0..=MAX_INTERIOR {
            for short in (0..=long).filter(|&short| is_large_loop(short, long)) {
                let term = Term::Interior(short, long);
                if short == 0 {
                    self.link_curve(term, "bulge", long, &sizes, 1.0);
                } else {
                    self.link_curve(term, "interior", short + long, &sizes, 1.0);
                    self.link_curve(
                        term,
                        "asymmetry",
                        long - short,
                        &[0, 1, 2, 3, 5, 8, 14, 28],
                        1.0,
                    );
                    self.link_curve(term, "short strand", short, &[1, 2, 3, 5], 1.0);
                }
                if long <= SHAPED {
                    self.link(term, Parameter::Named("shape", short * (SHAPED + 1) + long), 0.5);
                }
            }
        }
    }

    /// Adds a piecewise linear function of `x`, with a parameter for its rise after each knot.
    fn link_curve(
        &mut self,
        term: Term,
        name: &'static str,
        x: usize,
        knots: &[usize],
        coefficient: f32,
    ) {
        for (piece, ends) in knots.windows(2).enumerate().filter(|(_, ends)| x > ends[0]) {
            let share = (x.min(ends[1]) - ends[0]) as f32 / (ends[1] - ends[0]) as f32;
            self.link(term, Parameter::Named(name, piece), coefficient * share);
        }
    }
}
