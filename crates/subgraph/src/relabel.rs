//! Packed bases, and their rearrangement when vertices are renumbered.

/// Two bits a vertex with the last vertex lowest, so that numeric order is alphabetical order.
pub(crate) type Bases = u16;

/// The number of ways to put bases on `size` vertices.
pub(crate) fn labellings(size: usize) -> usize {
    1 << (2 * size)
}

/// Where the bits of `vertex` start, among `size` vertices.
pub(crate) fn shift(vertex: usize, size: usize) -> usize {
    2 * (size - 1 - vertex)
}

/// Picks and reorders bases, with one look-up for each byte.
pub(crate) struct Relabel([[Bases; 256]; 2]);

impl Relabel {
    /// Takes the bases of `size` vertices to those of `vertices`, in that order.
    pub fn new(size: usize, vertices: &[usize]) -> Self {
        let mut tables = [[0; 256]; 2];
        for (position, &vertex) in vertices.iter().enumerate() {
            let (from, to) = (shift(vertex, size), shift(position, vertices.len()));
            for (entry, byte) in tables[from / 8].iter_mut().zip(0..256) {
                *entry |= (byte >> (from % 8) & 3) << to;
            }
        }
        Self(tables)
    }

    #[inline]
    pub fn apply(&self, bases: Bases) -> Bases {
        let [low, high] = bases.to_le_bytes();
        self.0[0][usize::from(low)] | self.0[1][usize::from(high)]
    }
}
