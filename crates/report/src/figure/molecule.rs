//! A folded RNA, drawn from coordinates.

mod key;
mod tags;

use plotters::style::{RGBColor, WHITE};

use self::{key::Shading, tags::Tags};
use super::{
    canvas::{Canvas, GREY, INK, Point},
    label::greatest,
};

/// The most pixels for one unit of the coordinates, and for the longer side of the drawing.
const LARGEST_UNIT: f64 = 20.0;
const LARGEST_SIDE: f64 = 960.0;
/// The least pixels of backbone between two position numbers.
const NUMBER_SPACING: f64 = 150.0;
/// Members of an outline that are this many units apart, or fewer, are enclosed together.
const ADJACENT: f64 = 1.7;
const KNOT: RGBColor = RGBColor(150, 110, 190);
/// None is near the reds and blues of the weights.
const OUTLINES: [RGBColor; 5] = [
    RGBColor(0, 130, 90),
    RGBColor(170, 120, 0),
    RGBColor(180, 50, 160),
    RGBColor(0, 160, 175),
    RGBColor(100, 140, 0),
];

/// A folded RNA. Coordinates run right and up, in units of about one backbone link. A large one
/// shrinks to fit a page. Indices past the last nucleotide are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Molecule {
    /// The nucleotides, from 5′ to 3′.
    pub nucleotides: Vec<Nucleotide>,
    /// The path of the backbone, which labels keep clear of.
    pub backbone: Vec<(f64, f64)>,
    /// The pairs of the helices, as indices.
    pub rungs: Vec<(usize, usize)>,
    /// The pairs of pseudoknots, which are drawn as lines across.
    pub knots: Vec<(usize, usize)>,
    /// The groups of nucleotides to outline.
    pub outlines: Vec<Outline>,
    /// What the weights measure, for the key.
    pub weight_label: String,
}

/// One nucleotide of a [`Molecule`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nucleotide {
    /// Its letter.
    pub letter: char,
    /// Its centre.
    pub at: (f64, f64),
    /// Red if positive and blue if negative, on a scale that the largest one sets.
    pub weight: f64,
}

/// A labelled group of nucleotides in a [`Molecule`].
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// A few characters.
    pub label: String,
    /// The indices of the nucleotides.
    pub members: Vec<usize>,
}

pub fn draw(molecule: &Molecule) -> Canvas {
    let (unit, pixels) = fit(molecule);
    let centres = Vec::from_iter(molecule.nucleotides.iter().map(|base| pixels(base.at)));
    let centre = |index: usize| centres.get(index).copied().flatten();
    let backbone = Vec::from_iter(molecule.backbone.iter().copied().filter_map(&pixels));
    // Rounded, to keep the file short.
    let size = |units: f64| (units * unit * 10.0).round().max(3.0) / 10.0;

    let mut canvas = Canvas::default();
    let mut groups = Vec::new();
    for (outline, colour) in molecule.outlines.iter().zip(OUTLINES.into_iter().cycle()) {
        let members = Vec::from_iter(outline.members.iter().copied().filter_map(centre));
        for (radius, colour) in [(size(0.6) + 2.0, colour), (size(0.6), blend(WHITE, colour, 0.15))]
        {
            enclose(&mut canvas, &members, ADJACENT * unit, radius, colour);
        }
        groups.push((&outline.label, members, colour));
    }
    for (pairs, colour, width) in [(&molecule.knots, KNOT, 0.06), (&molecule.rungs, INK, 0.09)] {
        for ends in pairs.iter().filter_map(|&(i, j)| Some([centre(i)?, centre(j)?])) {
            canvas.line(&ends, colour, size(width).max(0.6));
        }
    }
    if !backbone.is_empty() {
        canvas.line(&backbone, GREY, size(0.07).max(0.6));
    }
    let shading = Shading::new(molecule.nucleotides.iter().map(|base| base.weight));
    for (base, at) in molecule.nucleotides.iter().zip(&centres) {
        let (Some(at), (fill, ink)) = (*at, shading.colours(base.weight)) else { continue };
        canvas.dot(at, size(0.46), fill);
        canvas.letter(base.letter, at, size(0.6), ink);
    }

    let mut tags = Tags::new(&backbone, unit);
    let ends = [centre(0), centres.last().copied().flatten()];
    for (mark, end) in ["5′", "3′"].into_iter().zip(ends) {
        tags.attach(&mut canvas, mark, end.as_slice(), INK);
    }
    for (label, members, colour) in groups {
        tags.attach(&mut canvas, label, &members, colour);
    }
    let mut steps = [10, 20, 50, 100, 200, 500].into_iter();
    let step = steps.find(|&step| step as f64 * unit >= NUMBER_SPACING).unwrap_or(1_000);
    for position in (step..=centres.len()).step_by(step) {
        tags.attach_if_clear(&mut canvas, &position.to_string(), centre(position - 1), GREY);
    }
    key::draw(&mut canvas, molecule, &shading);
    canvas
}

/// The pixels in a unit, and the pixel of each finite point.
fn fit(molecule: &Molecule) -> (f64, impl Fn(Point) -> Option<Point>) {
    let is_finite = |(x, y): &Point| x.is_finite() && y.is_finite();
    let points = molecule.nucleotides.iter().map(|base| base.at);
    let points = Vec::from_iter(points.chain(molecule.backbone.iter().copied()).filter(is_finite));
    let left = points.iter().map(|at| at.0).fold(f64::MAX, f64::min);
    let top = points.iter().map(|at| at.1).fold(f64::MIN, f64::max);
    let side = greatest(points.iter().map(|(x, y)| (x - left).max(top - y)));
    let unit = LARGEST_UNIT.min(LARGEST_SIDE / side);
    (unit, move |at| Some(at).filter(is_finite).map(|(x, y)| ((x - left) * unit, (top - y) * unit)))
}

/// Fills all that is within `radius` of a member, or of the line between two within `reach`.
fn enclose(canvas: &mut Canvas, members: &[Point], reach: f64, radius: f64, colour: RGBColor) {
    for (index, &a) in members.iter().enumerate() {
        canvas.dot(a, radius, colour);
        for &b in members[..index].iter().filter(|b| (a.0 - b.0).hypot(a.1 - b.1) <= reach) {
            canvas.line(&[a, b], colour, 2.0 * radius);
        }
    }
}

fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share) as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
