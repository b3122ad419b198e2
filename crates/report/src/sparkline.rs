//! A small bar chart that is only text.

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A bar for each value, from zero or the least to the greatest, and a dot for NaN.
///
/// ```
/// assert_eq!(ribolearn_report::sparkline(&[0.0, 3.0, f32::NAN, 7.0]), "▁▄·█");
/// ```
pub fn sparkline(values: &[f32]) -> String {
    let [low, high] = [f32::min, f32::max].map(|end| values.iter().copied().fold(0.0, end));
    let bar = |value: f32| BARS[((7.0 * (value - low) / (high - low)).round() as usize).min(7)];
    values.iter().map(|&value| if value.is_nan() { '·' } else { bar(value) }).collect()
}

/// Whether `text` could be a [`sparkline`].
pub(crate) fn is_sparkline(text: &str) -> bool {
    text.contains(BARS) && text.chars().all(|bar| bar == '·' || BARS.contains(&bar))
}
