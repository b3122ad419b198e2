//! Short labels, each put in free space near its nucleotide.

use std::f64::consts::TAU;

use plotters::style::{RGBColor, text_anchor::HPos};

use crate::figure::{
    canvas::{Canvas, Point},
    label::{FONT, Label},
};

const DIRECTIONS: u32 = 24;
/// The lengths of line to try, in pixels.
const LEADS: [f64; 5] = [6.0, 12.0, 20.0, 32.0, 48.0];
/// Half the height of a label.
const HALF_HEIGHT: f64 = 0.6 * FONT;

pub struct Tags {
    /// The centre, half-width and half-height of each box that is in use.
    taken: Vec<(Point, Point)>,
    /// That of a nucleotide.
    radius: f64,
}

/// A place for a label.
struct Spot {
    line: [Point; 2],
    centre: Point,
    /// The distance to the nearest thing, which is negative if they overlap.
    room: f64,
}

impl Tags {
    pub fn new(backbone: &[Point], unit: f64) -> Self {
        let radius = unit / 2.0;
        Self { taken: backbone.iter().map(|&at| (at, (radius, radius))).collect(), radius }
    }

    /// Labels whichever of `anchors` has the most room.
    pub fn attach(&mut self, canvas: &mut Canvas, text: &str, anchors: &[Point], ink: RGBColor) {
        self.write(canvas, text, anchors, ink, f64::MIN);
    }

    pub fn attach_if_clear(
        &mut self,
        canvas: &mut Canvas,
        text: &str,
        anchor: Option<Point>,
        ink: RGBColor,
    ) {
        self.write(canvas, text, anchor.as_slice(), ink, 0.0);
    }

    fn write(&mut self, canvas: &mut Canvas, text: &str, at: &[Point], ink: RGBColor, least: f64) {
        let label = Label::line(text);
        let half = (label.width() / 2.0 + 1.0, HALF_HEIGHT);
        let roomiest = |lead| {
            let ways = at.iter().flat_map(|&at| (0..DIRECTIONS).map(move |way| (at, way)));
            let spots = ways.map(|(at, way)| self.spot(at, way, lead, half));
            spots.max_by(|a, b| a.room.total_cmp(&b.room))
        };
        let mut spots = LEADS.into_iter().filter_map(roomiest);
        let spot = spots.find(|spot| spot.room >= 0.0).or_else(|| roomiest(LEADS[1]));
        if let Some(spot) = spot.filter(|spot| spot.room >= least) {
            canvas.line(&spot.line, ink, 0.9);
            canvas.text(&label, spot.centre, HPos::Center, ink);
            self.taken.push((spot.centre, half));
        }
    }

    fn spot(&self, anchor: Point, way: u32, lead: f64, half: Point) -> Spot {
        let (sin, cos) = (TAU * f64::from(way) / f64::from(DIRECTIONS)).sin_cos();
        let out = |distance: f64| (anchor.0 + distance * cos, anchor.1 + distance * sin);
        let to_edge = (half.0 / cos.abs()).min(half.1 / sin.abs());
        let centre = out(self.radius + lead + to_edge);
        let gap = |&(at, size): &(Point, Point)| {
            let across = (at.0 - centre.0).abs() - size.0 - half.0;
            across.max((at.1 - centre.1).abs() - size.1 - half.1)
        };
        let room = self.taken.iter().map(gap).fold(f64::MAX, f64::min);
        Spot { line: [out(self.radius), out(self.radius + lead)], centre, room }
    }
}
