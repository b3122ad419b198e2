//! Finding the text of a recipe of either kind, and what can be wrong with it.

use std::{io::Read, path::Path};

use ribolearn_seq::Input;

use crate::{genes, recipe};

/// A recipe file may not be larger, so that a data file named by mistake is refused at once.
const MAX_BYTES: u64 = 1 << 16;

/// Why a recipe cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// The name is neither built in nor a file.
    #[error("no such file, and the built-in recipes are {}", recipe::BUILT_IN.map(|(name, _)| name).join(", "))]
    Unknown,
    /// The name is neither a built-in recipe for genes nor a file.
    #[error("no such file, and the built-in recipes for genes are {}", genes::BUILT_IN.map(|(name, _)| name).join(", "))]
    UnknownForGenes,
    /// The file cannot be read.
    #[error("{0}")]
    Read(ribolearn_seq::Cause),
    /// The file is far larger than any recipe.
    #[error("this is not a recipe: it has more than {MAX_BYTES} bytes")]
    TooLarge,
    /// The text is not TOML, or has a key or type that recipes lack.
    #[error(transparent)]
    Syntax(#[from] toml::de::Error),
    /// A step would have nothing to work on.
    #[error("`{0}` works on tables, which `features = \"transcripts\"` leaves out")]
    NeedsTables(&'static str),
    /// A setting is out of range.
    #[error("in [{table}]: {problem}")]
    Setting {
        /// The TOML table.
        table: &'static str,
        /// What is wrong there.
        problem: String,
    },
}

impl RecipeError {
    pub(crate) fn setting(table: &'static str, problem: impl ToString) -> Self {
        Self::Setting { table, problem: problem.to_string() }
    }
}

/// The built-in text that `path` names, in any letter case, or else that of the file, if it exists.
pub(crate) fn text(path: &Path, built_in: &[(&str, &str)]) -> Result<Option<String>, RecipeError> {
    if let Some((_, text)) =
        built_in.iter().find(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name))
    {
        return Ok(Some(text.to_string()));
    }
    if !path.exists() {
        return Ok(None);
    }
    let input = Input::open(path).map_err(|error| RecipeError::Read(error.cause))?;
    let text = std::io::read_to_string(input.take(MAX_BYTES + 1))
        .map_err(|error| RecipeError::Read(error.into()))?;
    if text.len() as u64 > MAX_BYTES {
        return Err(RecipeError::TooLarge);
    }
    Ok(Some(text))
}

/// The name that a recipe gives itself, or else that of its file.
pub(crate) fn name(own: &str, path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if own.is_empty() { stem.into_owned() } else { own.to_owned() }
}
