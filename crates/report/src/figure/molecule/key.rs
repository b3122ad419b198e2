//! The colours of the weights, and the key to them.

use plotters::style::{RGBColor, WHITE, text_anchor::HPos};

use super::{KNOT, Molecule, blend};
use crate::figure::{
    canvas::{Canvas, INK},
    label::{LINE, Label, greatest},
};

const NEUTRAL: RGBColor = RGBColor(240, 240, 238);
const POSITIVE: RGBColor = RGBColor(200, 30, 20);
const NEGATIVE: RGBColor = RGBColor(20, 90, 180);
/// The key's shades on each side of zero, and the width of each in pixels.
const SHADES: i32 = 8;
const SHADE_WIDTH: f64 = 12.0;

/// A scale with zero in the middle.
pub struct Shading {
    limit: f64,
}

impl Shading {
    pub fn new(weights: impl Iterator<Item = f64>) -> Self {
        Self { limit: greatest(weights.filter(|weight| weight.is_finite()).map(f64::abs)) }
    }

    /// The fill for a weight, and an ink that can be read on it.
    pub fn colours(&self, weight: f64) -> (RGBColor, RGBColor) {
        let share = Some(weight.abs() / self.limit).filter(|share| share.is_finite());
        let (share, full) = (share.unwrap_or(0.0), if weight < 0.0 { NEGATIVE } else { POSITIVE });
        (blend(NEUTRAL, full, share), if share > 0.7 { WHITE } else { INK })
    }
}

/// Draws the key under everything else.
pub fn draw(canvas: &mut Canvas, molecule: &Molecule, shading: &Shading) {
    let (left, mut y) = (canvas.top_left.0, canvas.bottom_right.1 + 1.5 * LINE);
    if shading.limit > 0.0 {
        canvas.text(&Label::line(&molecule.weight_label), (left, y), HPos::Left, INK);
        for shade in -SHADES..=SHADES {
            let fill = shading.colours(shading.limit * f64::from(shade) / f64::from(SHADES)).0;
            let x = left + f64::from(shade + SHADES) * SHADE_WIDTH;
            canvas.rectangle((x, y + 0.7 * LINE), (SHADE_WIDTH, 10.0), fill);
        }
        y += 2.0 * LINE;
        let width = f64::from(2 * SHADES + 1) * SHADE_WIDTH;
        let decimals = (1.0 - shading.limit.log10().floor()).clamp(1.0, 6.0) as usize;
        let end = |sign| format!("{sign}{:.decimals$}", shading.limit);
        let ticks = [
            (end('−'), 0.0, HPos::Left),
            ("0".into(), 0.5, HPos::Center),
            (end('+'), 1.0, HPos::Right),
        ];
        for (text, along, anchor) in ticks {
            canvas.text(&Label::line(text), (left + along * width, y), anchor, INK);
        }
        y += 1.3 * LINE;
    }
    if !molecule.knots.is_empty() {
        canvas.line(&[(left, y), (left + 28.0, y)], KNOT, 1.2);
        canvas.text(&Label::line("Pseudoknot pair"), (left + 35.0, y), HPos::Left, INK);
    }
}
