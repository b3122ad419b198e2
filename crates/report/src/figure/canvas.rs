//! A drawing that grows to hold whatever is put on it.
//!
//! It writes its own elements, since plotters's SVG has only whole pixels, no dash patterns and a
//! size fixed beforehand.

use plotters::style::{RGBColor, text_anchor::HPos};

use super::label::{FONT, LINE, Label};
use crate::text::one_line;

pub const INK: RGBColor = RGBColor(28, 33, 38);
pub const GREY: RGBColor = RGBColor(130, 138, 146);
pub const GRID: RGBColor = RGBColor(230, 233, 236);

const FAMILY: &str = "Helvetica, Arial, 'Liberation Sans', Arimo, sans-serif";
const MARGIN: f64 = 6.0;

/// Pixels right of and below the corner of the plot.
pub type Point = (f64, f64);

#[derive(Default)]
pub struct Canvas {
    elements: Vec<String>,
    pub top_left: Point,
    pub bottom_right: Point,
}

impl Canvas {
    pub fn line(&mut self, path: &[Point], colour: RGBColor, width: f64) {
        self.dashes(path, colour, width, "none");
    }

    pub fn dashes(&mut self, path: &[Point], colour: RGBColor, width: f64, pattern: &str) {
        let (path, colour) = (self.path(path), hex(colour));
        self.elements.push(format!(
            "<path d='{path}' fill='none' stroke='{colour}' stroke-width='{width}' \
             stroke-dasharray='{pattern}'/>"
        ));
    }

    pub fn dot(&mut self, (x, y): Point, radius: f64, colour: RGBColor) {
        self.hold((x, y));
        let colour = hex(colour);
        self.elements
            .push(format!("<circle cx='{x:.1}' cy='{y:.1}' r='{radius}' fill='{colour}'/>"));
    }

    pub fn polygon(&mut self, corners: &[Point], colour: RGBColor) {
        let path = self.path(corners);
        self.elements.push(format!("<path d='{path}Z' fill='{}'/>", hex(colour)));
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, colour: RGBColor) {
        self.polygon(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour);
    }

    /// Writes level lines, centred on the height of `at`.
    pub fn text(&mut self, label: &Label, at: Point, anchor: HPos, colour: RGBColor) {
        self.write(label, anchor, colour, "", |along, down| (at.0 + along, at.1 + down));
    }

    /// Writes one character, centred on `at`, in a font of `size` pixels.
    pub fn letter(&mut self, letter: char, (x, y): Point, size: f64, colour: RGBColor) {
        self.hold((x - size, y - size));
        self.hold((x + size, y + size));
        self.elements.push(format!(
            "<text x='{x:.1}' y='{:.1}' font-size='{size:.1}' text-anchor='middle' \
             fill='{}'>{}</text>",
            y + 0.36 * size,
            hex(colour),
            escaped(&one_line(&letter.to_string()))
        ));
    }

    /// Writes lines that read upwards.
    pub fn upright_text(&mut self, label: &Label, at: Point, anchor: HPos) {
        self.write(label, anchor, INK, " rotate(-90)", |along, down| (at.0 + down, at.1 - along));
    }

    fn write(
        &mut self,
        label: &Label,
        anchor: HPos,
        colour: RGBColor,
        turn: &str,
        place: impl Fn(f64, f64) -> Point,
    ) {
        let (anchor, start) = match anchor {
            HPos::Left => ("start", 0.0),
            HPos::Center => ("middle", -label.width() / 2.0),
            HPos::Right => ("end", -label.width()),
        };
        let top = -label.height() / 2.0;
        self.hold(place(start, top));
        self.hold(place(start + label.width(), -top));
        for (index, line) in label.lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            let (x, y) = place(0.0, top + (index as f64 + 0.5) * LINE + 0.35 * FONT);
            self.elements.push(format!(
                "<text transform='translate({x:.1} {y:.1}){turn}' text-anchor='{anchor}' \
                 fill='{}'>{}</text>",
                hex(colour),
                escaped(line)
            ));
        }
    }

    fn path(&mut self, points: &[Point]) -> String {
        points.iter().for_each(|&point| self.hold(point));
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        format!("M{}", points.join(" "))
    }

    fn hold(&mut self, (x, y): Point) {
        self.top_left = (self.top_left.0.min(x), self.top_left.1.min(y));
        self.bottom_right = (self.bottom_right.0.max(x), self.bottom_right.1.max(y));
    }

    /// The image and its width in pixels.
    pub fn finish(self, title: &str) -> (String, u32) {
        let (x, y) = ((self.top_left.0 - MARGIN).floor(), (self.top_left.1 - MARGIN).floor());
        let width = (self.bottom_right.0 + MARGIN - x).ceil();
        let height = (self.bottom_right.1 + MARGIN - y).ceil();
        let size = format!("width='{width}' height='{height}'");
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' {size} viewBox='{x} {y} {width} {height}' \
             role='img' font-family=\"{FAMILY}\" font-size='{FONT}' stroke-linejoin='round' \
             text-rendering='geometricPrecision'>\n\
             <title>{}</title>\n<rect x='{x}' y='{y}' {size} fill='#ffffff'/>\n{}\n</svg>\n",
            escaped(&one_line(title)),
            self.elements.join("\n")
        );
        (svg, width as u32)
    }
}

fn hex(RGBColor(red, green, blue): RGBColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
