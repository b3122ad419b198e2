//! What a figure shows.

mod canvas;
mod confusion;
mod label;
mod legend;
mod lines;
mod molecule;
mod points;
mod scale;

pub use self::molecule::{Molecule, Nucleotide, Outline};
use crate::Error;

/// A value, with the low and the high end of its interval if it has one.
pub type Estimate = (f64, Option<(f64, f64)>);

/// A chart with its caption.
///
/// ```
/// use ribolearn_report::{Axis, Chart, Figure, Series, Stroke};
///
/// let chance = Series::new("Chance", [(0.0, 0.0), (1.0, 1.0)]).with_stroke(Stroke::Reference);
/// let chart = Chart::Lines {
///     x: Axis::unit("False positive rate"),
///     y: Axis::unit("True positive rate"),
///     series: vec![Series::new("Forest", [(0.0, 0.0), (0.2, 0.7), (1.0, 1.0)]), chance],
/// };
/// assert!(Figure::new("roc", "ROC curves", chart).svg()?.contains("<title>ROC curves</title>"));
/// # Ok::<(), ribolearn_report::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The stem of the figure's file.
    pub name: String,
    /// What the figure shows.
    pub caption: String,
    /// What is drawn.
    pub chart: Chart,
}

/// What is drawn. Values that are not finite are left out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Chart {
    /// Curves over two numeric axes. Up to 14 of them differ in colour or dashes.
    Lines {
        /// The horizontal axis.
        x: Axis,
        /// The vertical axis.
        y: Axis,
        /// The curves.
        series: Vec<Series>,
    },
    /// A dot with an error bar for each group in each category. Categories run down the page.
    Points {
        /// The axis of the values.
        y: Axis,
        /// The names of the categories.
        categories: Vec<String>,
        /// The groups.
        groups: Vec<Group>,
    },
    /// A confusion matrix, shaded by share of the row. Past 40 classes it shows no counts.
    Confusion {
        /// The names of the rows and of the columns.
        classes: Vec<String>,
        /// A row for each true class, with a count for each predicted one.
        counts: Vec<Vec<usize>>,
    },
    /// A folded RNA, with its nucleotides coloured by weight.
    Molecule(Molecule),
}

/// A numeric axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// What it measures.
    pub label: String,
    /// Its ends, which move out to any data beyond them. Without them it fits the data.
    pub range: Option<(f64, f64)>,
}

/// One curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// Its entry in the legend; it has none if this is empty.
    pub label: String,
    /// Its points, as `(x, y)` in drawing order.
    pub points: Vec<(f64, f64)>,
    /// How it is drawn.
    pub stroke: Stroke,
}

/// How a curve is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// A line.
    Solid,
    /// A dashed line.
    Dashed,
    /// A thin grey line, such as that of chance.
    Reference,
    /// Dots alone.
    Marks,
}

/// The dots of one colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// Its entry in the legend; it has none if this is empty.
    pub label: String,
    /// Its estimate in each category, where it has one.
    pub values: Vec<Option<Estimate>>,
}

impl Figure {
    /// Makes a figure.
    pub fn new(name: impl Into<String>, caption: impl Into<String>, chart: Chart) -> Self {
        Self { name: name.into(), caption: caption.into(), chart }
    }

    /// The chart as a standalone SVG image, whose title is the caption.
    pub fn svg(&self) -> Result<String, Error> {
        Ok(self.draw().0)
    }

    /// The image and its width in pixels.
    pub(crate) fn draw(&self) -> (String, u32) {
        let canvas = match &self.chart {
            Chart::Lines { x, y, series } => lines::draw(x, y, series),
            Chart::Points { y, categories, groups } => points::draw(y, categories, groups),
            Chart::Confusion { classes, counts } => confusion::draw(classes, counts),
            Chart::Molecule(molecule) => molecule::draw(molecule),
        };
        canvas.finish(&self.caption)
    }
}

impl Axis {
    /// Makes an axis that fits its data.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), range: None }
    }

    /// Makes an axis from `low` to `high`.
    pub fn between(label: impl Into<String>, low: f64, high: f64) -> Self {
        Self { label: label.into(), range: Some((low, high)) }
    }

    /// Makes an axis from 0 to 1.
    pub fn unit(label: impl Into<String>) -> Self {
        Self::between(label, 0.0, 1.0)
    }
}

impl Series {
    /// Makes a solid line.
    pub fn new(label: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { label: label.into(), points: points.into_iter().collect(), stroke: Stroke::Solid }
    }

    /// The series drawn another way.
    #[must_use]
    pub fn with_stroke(self, stroke: Stroke) -> Self {
        Self { stroke, ..self }
    }
}

impl Group {
    /// Makes a group.
    pub fn new(
        label: impl Into<String>,
        values: impl IntoIterator<Item = Option<Estimate>>,
    ) -> Self {
        Self { label: label.into(), values: values.into_iter().collect() }
    }
}
