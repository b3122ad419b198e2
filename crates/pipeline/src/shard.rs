//! One machine's share of a run.

use std::{fmt, str::FromStr};

/// Share `I` of `N`, written `I/N` with `I` from 1. Items are dealt to the shares in turn, so their
/// number need not be known, and the shares' sizes differ by one at most.
///
/// ```
/// use ribolearn_pipeline::Shard;
///
/// let shard: Shard = "2/3".parse()?;
/// assert_eq!(Vec::from_iter((0..8).filter(|&item| shard.holds(item))), [1, 4, 7]);
/// assert!("0/3".parse::<Shard>().is_err());
/// # Ok::<(), ribolearn_pipeline::ShardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

/// Text that names no [`Shard`].
#[derive(Debug, thiserror::Error)]
#[error("a shard is written I/N, with I from 1 to N, such as 3/8")]
#[non_exhaustive]
pub struct ShardError;

impl Shard {
    /// Whether the item at `place`, from 0, is in this share.
    pub fn holds(self, place: usize) -> bool {
        place % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(ShardError),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}
