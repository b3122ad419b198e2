//! The classifiers that a recipe can name.

mod combinations;
mod fitted;
mod grid;

use ribolearn_classic::{
    BayesNet, Boosting, FittedBayesNet, FittedBoosting, FittedForest, FittedLogistic,
    FittedNaiveBayes, FittedNeighbours, FittedSvm, Forest, Logistic, NaiveBayes, Neighbours, Svm,
};
use ribolearn_core::{
    Augmented, Context, FeatureMatrix, Fit, Labels, Names, Predict, Probabilities, Storage, Tensors,
};
use ribolearn_nn::{Cnn, CnnLstm, FittedCnn, FittedCnnLstm};
use serde::{Deserialize, Serialize};

pub use fitted::FittedClassifier;
pub(crate) use fitted::rounded_to_half;
pub use grid::Grid;

use crate::Error;

/// Makes the enums of the settings and of the fitted types, and every `match` over all of them.
macro_rules! methods {
    ($($(#[$doc:meta])* $name:literal: $Method:ident => $Fitted:ident,)*) => {
        /// What turns features into the probability of each class.
        ///
        /// ```
        /// use ribolearn_pipeline::{Classifier, Recipe};
        ///
        /// let recipe: Recipe = "[classifier.boosting]\ntrees = 20".parse()?;
        /// assert!(matches!(recipe.classifier, Some(Classifier::Boosting(how)) if how.trees == 20));
        /// # Ok::<(), ribolearn_pipeline::RecipeError>(())
        /// ```
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Classifier {
            $($(#[$doc])* #[serde(rename = $name)] $Method($Method),)*
            /// Another of these, with the best of several settings.
            #[serde(rename = "grid")]
            Grid(Grid),
        }

        enum Fitted {
            $($Method(Box<$Fitted>),)*
        }

        impl Classifier {
            /// What a recipe calls it.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$Method(_) => $name,)*
                    Self::Grid(_) => "grid",
                }
            }

            /// Fails if a setting is out of range, whatever the data.
            pub fn validate(&self) -> Result<(), Error> {
                match self {
                    $(Self::$Method(settings) => Ok(settings.validate()?),)*
                    Self::Grid(grid) => grid.validate(),
                }
            }
        }

        impl<S: Storage> Fit<FeatureMatrix<S>> for Classifier {
            type Fitted = FittedClassifier;
            type Error = Error;

            fn fit(
                &self,
                features: &FeatureMatrix<S>,
                labels: &Labels,
                context: Context,
            ) -> Result<FittedClassifier, Error> {
                let fitted = match self {
                    $(Self::$Method(how) => Fitted::$Method(how.fit(features, labels, context)?.into()),)*
                    Self::Grid(grid) => return grid.search(features, labels, context),
                };
                Ok(FittedClassifier::new(self, labels.classes(), fitted))
            }
        }

        impl Fitted {
            fn load(how: &Classifier, schema: Names, classes: Names, tensors: Tensors) -> Result<Self, Error> {
                Ok(match how {
                    $(Classifier::$Method(how) => {
                        Self::$Method($Fitted::from_tensors(how, schema, classes, tensors)?.into())
                    })*
                    Classifier::Grid(_) => return Err(Error::Grid("only its winner is stored".into())),
                })
            }

            fn tensors(&self) -> Tensors {
                match self {
                    $(Self::$Method(fitted) => fitted.tensors(),)*
                }
            }

            fn predict<S: Storage>(&self, features: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
                match self {
                    $(Self::$Method(fitted) => Ok(fitted.predict(features)?),)*
                }
            }
        }
    };
}

methods! {
    /// L2 logistic regression.
    "logistic": Logistic => FittedLogistic,
    /// Gradient-boosted trees.
    "boosting": Boosting => FittedBoosting,
    /// The network of DeepASDPred.
    "cnn_lstm": CnnLstm => FittedCnnLstm,
    /// The network of nRC.
    "cnn": Cnn => FittedCnn,
    /// A support vector machine.
    "svm": Svm => FittedSvm,
    /// The k nearest neighbours.
    "knn": Neighbours => FittedNeighbours,
    /// A random forest.
    "forest": Forest => FittedForest,
    /// Naive Bayes.
    "naive_bayes": NaiveBayes => FittedNaiveBayes,
    /// A Bayesian network.
    "bayes_net": BayesNet => FittedBayesNet,
}

impl Default for Classifier {
    fn default() -> Self {
        Self::Logistic(Logistic::default())
    }
}

impl Classifier {
    /// Whether it trains on the copies in [`Augmented`] rows.
    pub(crate) fn takes_variants(&self) -> bool {
        matches!(self, Self::Cnn(_)) || matches!(self, Self::Grid(grid) if grid.searches("cnn"))
    }
}

/// Only [`Classifier::Cnn`], alone or in a grid, trains on the copies.
impl<S: Storage> Fit<Augmented<FeatureMatrix<S>>> for Classifier {
    type Fitted = FittedClassifier;
    type Error = Error;

    fn fit(
        &self,
        features: &Augmented<FeatureMatrix<S>>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedClassifier, Error> {
        match self {
            Self::Cnn(cnn) => {
                let fitted = Fitted::Cnn(cnn.fit(features, labels, context)?.into());
                Ok(FittedClassifier::new(self, labels.classes(), fitted))
            }
            Self::Grid(grid) => grid.search(features, labels, context),
            _ => self.fit(&features.original, labels, context),
        }
    }
}

#[cfg(test)]
mod tests;
