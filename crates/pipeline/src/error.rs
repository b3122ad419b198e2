//! The ways in which a stage can fail.

use ribolearn_core::Mismatch;

use crate::{DatasetError, RecipeError};

/// Why training, evaluating or classifying failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The recipe is not valid.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// The recipe's screen passes no record.
    #[error("every record is too short, too long or too ambiguous for the recipe")]
    NothingUsable,
    /// The labels, which the text lists, are all alike or mostly of single records.
    #[error(
        "training needs two classes of at least two records, and on average two records a class, \
         but found {0}; a class is a header's second word, or its entry in the label table"
    )]
    Classes(String),
    /// The training set is past a limit of the recipe.
    #[error("the recipe trains on at most {limit} {what}, but there are {found}")]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// How many there are.
        found: usize,
        /// The most allowed.
        limit: usize,
    },
    /// Records were screened or varied for one recipe, and given to another.
    #[error(
        "the records were folded for a recipe with other `[records]`, `[variants]` or `[committee]`"
    )]
    FoldedOtherwise,
    /// The record with this id does not name its family.
    #[error(
        "`{0}` has no family; add `family=NAME` to its header or `#=GF AC` to its alignment, \
         or start its id with an Rfam accession such as RF00001; rows of features need a table of groups"
    )]
    NoFamily(String),
    /// The table of groups is of other records than those that start with this id.
    #[error(
        "the table of groups has none of these records' ids, such as `{0}`, nor any of their families"
    )]
    NoKeyInTable(String),
    /// The classes that the text lists are each a single group, and too few others are left.
    #[error(
        "holding out groups needs two classes of several groups, but each of these is a single group: {0}"
    )]
    LoneGroups(String),
    /// A model or recipe for features was given sequences.
    #[error("these are sequences, but the model or recipe takes a table of features")]
    NeedsTable,
    /// A model for sequences, or a committee's recipe, was given features.
    #[error(
        "this is a table of features, but the model or recipe takes sequences or structures; `ribolearn train` makes a model from a table"
    )]
    NeedsSequences,
    /// Features were asked of a table, or of a model or recipe for one.
    #[error(
        "features are made from sequences or structures, not from a table or its model or recipe"
    )]
    AlreadyFeatures,
    /// A table lacks features that a model was trained on.
    #[error(
        "the table lacks {count} of the columns of numbers that the model was trained on, the first `{first}`"
    )]
    MissingColumns {
        /// How many.
        count: usize,
        /// The name of the first.
        first: String,
    },
    /// Records cannot be read.
    #[error(transparent)]
    Dataset(#[from] DatasetError),
    /// A sequence file cannot be read.
    #[error(transparent)]
    Sequences(#[from] ribolearn_seq::Error),
    /// Tables or labels cannot be read or joined.
    #[error(transparent)]
    Genes(#[from] ribolearn_expr::Error),
    /// The recipe's features are to come from a source that is missing.
    #[error("the recipe has `features = \"{0}\"`, but no {0} were given")]
    NoSource(&'static str),
    /// The tables hold more separate measures than a profile may.
    #[error(
        "the files give {0} features, and `[similarity]` takes at most 1000; use fewer columns"
    )]
    WideProfile(usize),
    /// Counting k-mers failed.
    #[error(transparent)]
    Kmers(#[from] ribolearn_kmer::Error),
    /// Scaling or selection failed.
    #[error(transparent)]
    Select(#[from] ribolearn_select::Error),
    /// A classifier other than a network failed.
    #[error(transparent)]
    Classic(#[from] ribolearn_classic::Error),
    /// A grid search is not well formed.
    #[error("grid search: {0}")]
    Grid(String),
    /// Two classes cannot be evaluated as asked.
    #[error(transparent)]
    Binary(#[from] ribolearn_eval::BinaryError),
    /// Folding failed.
    #[error(transparent)]
    Fold(#[from] ribolearn_fold::Error),
    /// Mining or matching failed.
    #[error(transparent)]
    Subgraph(#[from] ribolearn_subgraph::Error),
    /// The network failed.
    #[error(transparent)]
    Network(#[from] ribolearn_nn::Error),
    /// The rows cannot be split as asked.
    #[error(transparent)]
    Split(#[from] ribolearn_eval::Error),
    /// The groups cannot be split as asked.
    #[error(transparent)]
    Groups(#[from] ribolearn_eval::GroupError),
    /// Rows or features do not line up.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
}
