//! A scaler as two numbers a column.

use ribolearn_core::Names;

use super::Scaler;

impl Scaler {
    /// What is subtracted from each column, and what the rest is divided by, in single precision.
    pub fn shifts_and_divisors(&self) -> [Vec<f32>; 2] {
        let mut shifts = vec![0.0; self.divisors.len()];
        self.shifts.iter().for_each(|&(column, shift)| shifts[column] = shift);
        [shifts, self.divisors.iter().map(|&divisor| divisor as f32).collect()]
    }

    /// Rebuilds a scaler from [`Self::shifts_and_divisors`], if they suit `schema`.
    pub fn from_parts(schema: Names, [shifts, divisors]: [Vec<f32>; 2]) -> Option<Self> {
        let is_valid = [shifts.len(), divisors.len()] == [schema.len(); 2]
            && shifts.iter().all(|shift| shift.is_finite())
            && divisors.iter().all(|&divisor| divisor > 0.0);
        let shifts = shifts.into_iter().enumerate().filter(|&(_, shift)| shift != 0.0).collect();
        let divisors = divisors.into_iter().map(f64::from).collect();
        is_valid.then_some(Self { schema, shifts, divisors })
    }
}
