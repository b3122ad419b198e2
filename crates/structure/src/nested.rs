//! A structure without its pseudoknots.

use crate::{Structure, dot_bracket::OPENING};

impl Structure {
    /// The pairs in round brackets, and then those of each further kind that cross none so far.
    ///
    /// ```
    /// use ribolearn_structure::Structure;
    ///
    /// let knot = Structure::from_dot_bracket("N".repeat(13).parse()?, "[[(]]..)<...>")?;
    /// assert_eq!(knot.nested().dot_bracket(), "..(....)(...)");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nested(&self) -> Self {
        let notation = self.dot_bracket().as_bytes();
        let mut is_kept = vec![false; self.len()];
        for bracket in OPENING.iter().filter(|bracket| notation.contains(bracket)) {
            // A pair crosses nothing if both of its ends lie in one loop.
            let (mut open, mut loops) = (Vec::new(), Vec::new());
            for (position, &is_kept) in is_kept.iter().enumerate() {
                if is_kept && self.partner(position) > Some(position) {
                    open.push(position);
                } else if is_kept {
                    open.pop();
                }
                loops.push(open.last().copied());
            }
            for (i, j) in self.pairs().filter(|&(i, _)| notation[i] == *bracket) {
                (is_kept[i], is_kept[j]) = (loops[i] == loops[j], loops[i] == loops[j]);
            }
        }
        Self::from_pairs(self.sequence().clone(), self.pairs().filter(|&(i, _)| is_kept[i]))
            .expect("no kept pair crosses another")
    }
}
