//! The node and edge list format of MoSS.

use std::io::{self, Write};

use crate::Frequent;

/// Writes patterns as MoSS does, numbered from 1, with their support among `graph_count` graphs.
///
/// ```
/// use ribolearn_subgraph::{Frequent, write_nel};
///
/// let mut text = Vec::new();
/// write_nel(&[Frequent { pattern: "AC".parse()?, support: 79 }], 389, &mut text)?;
/// assert_eq!(text, b"n 1 A\nn 2 C\ne 1 2 -\ng 1\ns 2 1 79 20.308483 0 0.0\n\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_nel(patterns: &[Frequent], graph_count: usize, mut out: impl Write) -> io::Result<()> {
    for (Frequent { pattern, support }, number) in patterns.iter().zip(1..) {
        for (base, vertex) in pattern.bases().zip(1..) {
            writeln!(out, "n {vertex} {}", base.letter())?;
        }
        for (a, b) in pattern.edges() {
            writeln!(out, "e {} {} -", a + 1, b + 1)?;
        }
        let (vertices, edges) = (pattern.vertex_count(), pattern.edge_count());
        let percent = (100.0 * *support as f64 / graph_count as f64) as f32;
        // The zeros are the support in MoSS's second group of graphs, which is empty here.
        writeln!(out, "g {number}\ns {vertices} {edges} {support} {percent:?} 0 0.0\n")?;
    }
    Ok(())
}
