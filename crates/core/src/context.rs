//! What a long-running stage gets from its caller: a seed and somewhere to report progress.

use rand::SeedableRng;

/// The random generator of every stage. Its stream is the same on all platforms and releases.
pub type Rng = rand_chacha::ChaCha8Rng;

/// A generator that depends on `seed` alone.
pub fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// Receives progress, so that stages know nothing of the terminal.
pub trait Progress: Sync {
    /// A task of `steps` steps begins, and the one before it is over.
    fn start(&self, task: &str, steps: usize);

    /// `steps` more steps of the current task are done.
    fn advance(&self, steps: usize);

    /// A line worth keeping, such as an epoch's loss.
    fn note(&self, message: &str);

    /// Something that changes what the result means, such as records left out.
    fn warn(&self, message: &str) {
        self.note(message);
    }
}

/// Discards progress.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Progress for Silent {
    fn start(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
    fn note(&self, _: &str) {}
}

/// The circumstances of one fit.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The source of all randomness.
    pub seed: u64,
    /// Where progress goes.
    pub progress: &'a dyn Progress,
}

impl Context<'static> {
    /// A context that reports nothing.
    pub fn silent(seed: u64) -> Self {
        Self { seed, progress: &Silent }
    }
}
