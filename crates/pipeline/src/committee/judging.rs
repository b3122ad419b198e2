//! Applying a committee: the cheap evidence first, and the rest only where that leaves doubt.

use rayon::prelude::*;
use ribolearn_core::Sequence;
use ribolearn_fold::Folder;

use super::{
    FittedCommittee, Given,
    options::{Evidence, Odds, options},
    shape::predict_opinions,
};
use crate::{Error, Rejection, verdict::Verdict};

/// The records of one parallel task. The network pads its last batch, so small chunks waste work.
const CHUNK: usize = 128;

/// Once a call is sure, a strand is not aligned if its k-mers promise under this share of the
/// other's. The two strands of a hairpin promise about the same.
const UNPROMISING: f32 = 0.5;

/// What a bit of alignment adds to the log odds of a strand. Both strands of a hairpin align far
/// beyond chance, where the options' features hardly tell them apart.
const STRAND_BIT: f32 = 0.25;

/// How much of the evidence is gathered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// As much as the call needs, where a clear negative needs no accurate class.
    Prefiltered,
    /// As much as naming the class needs.
    Enough,
    /// All of it, so that similar sequences are judged alike.
    Full,
}

impl From<Rejection> for Depth {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Allowed => Self::Prefiltered,
            Rejection::Never => Self::Enough,
        }
    }
}

/// A record on its way through the cascade.
struct Query {
    strands: Vec<Sequence>,
    evidence: Vec<Evidence>,
    /// Set by the stage that decides the call.
    odds: Option<Odds>,
}

impl FittedCommittee {
    pub fn judge(
        &self,
        folder: &Folder,
        sequences: &[Sequence],
        given: Option<Given>,
        depth: Depth,
    ) -> Result<Vec<Verdict>, Error> {
        let chunks = sequences.par_chunks(CHUNK).enumerate().with_max_len(1).map(|(at, chunk)| {
            let given = given.map(|all| Given { structures: &all.structures[at * CHUNK..], ..all });
            self.judge_chunk(folder, chunk, given, depth)
        });
        let chunks: Result<Vec<_>, _> = chunks.collect();
        Ok(chunks?.into_iter().flatten().collect())
    }

    fn judge_chunk(
        &self,
        folder: &Folder,
        sequences: &[Sequence],
        given: Option<Given>,
        depth: Depth,
    ) -> Result<Vec<Verdict>, Error> {
        let start_query = |sequence| {
            let strands = self.settings.read(sequence);
            let (evidence, odds) = self.glance(&strands, depth);
            Query { strands, evidence, odds }
        };
        let mut queries: Vec<_> = sequences.par_iter().with_max_len(1).map(start_query).collect();
        // The prefilter ignores `given`, so that folding the records first changes no call.
        if let (Some(prefilter), Depth::Prefiltered) = (&self.prefilter, depth) {
            let estimate = |strand: &Sequence| {
                prefilter.regression.estimate_descriptors(&self.settings, strand)
            };
            self.run_stage(
                &mut queries,
                |_, strands| strands.iter().map(estimate).collect(),
                |odds| odds.none > prefilter.threshold,
            )?;
        }
        self.run_stage(
            &mut queries,
            |row, strands| self.settings.describe_strands(folder, strands, given, row),
            |_| true,
        )?;
        let verdict = |Query { evidence, odds, .. }| {
            self.verdict(&odds.expect("the last stage decides every query"), &evidence)
        };
        Ok(queries.into_iter().map(verdict).collect())
    }

    /// Scores the undecided `queries` on the descriptors that `describe` gives for a row and its
    /// strands, and keeps the odds that `is_decisive` accepts.
    fn run_stage(
        &self,
        queries: &mut [Query],
        describe: impl Fn(usize, &[Sequence]) -> Result<Vec<Vec<f32>>, Error> + Sync,
        is_decisive: impl Fn(&Odds) -> bool,
    ) -> Result<(), Error> {
        let mut undecided = Vec::from_iter(
            queries.iter_mut().enumerate().filter(|(_, query)| query.odds.is_none()),
        );
        if let Some(network) = &self.learners.network {
            // Idle threads take single records, since a long one costs as much as many short ones.
            let described = undecided.par_iter().with_max_len(1);
            let described: Vec<_> =
                described.map(|(row, query)| describe(*row, &query.strands)).collect();
            let described = described.into_iter().collect::<Result<Vec<_>, _>>()?;
            let descriptors = Vec::from_iter(described.into_iter().flatten());
            let opinions =
                predict_opinions(network, &self.scale, &descriptors, self.classes.len())?;
            let strands = undecided.iter_mut().flat_map(|(_, query)| &mut query.evidence);
            strands.zip(opinions).for_each(|(strand, opinion)| strand.opinion = Some(opinion));
        }
        for (_, query) in undecided {
            query.odds = Some(self.odds(&query.evidence, &self.weighing.full)).filter(&is_decisive);
        }
        Ok(())
    }

    /// The evidence that needs no folding, and its odds if they settle the call.
    fn glance(&self, strands: &[Sequence], depth: Depth) -> (Vec<Evidence>, Option<Odds>) {
        let of_kmers = |strand| Evidence::of_kmers(strand, self.classes.len(), &self.learners);
        let mut evidence = Vec::from_iter(strands.iter().map(of_kmers));
        let promises = Vec::from_iter(evidence.iter().map(Evidence::promise));
        let mut order = Vec::from_iter(0..strands.len());
        order.sort_by(|&a, &b| promises[b].total_cmp(&promises[a]));
        let sure = self.settings.sure as f32;
        for (turn, &at) in order.iter().enumerate() {
            if let Some(references) = &self.references {
                evidence[at].align(&strands[at], references, |_| true);
            }
            let next =
                order.get(turn + 1).filter(|&&next| promises[next] >= UNPROMISING * promises[at]);
            if next.is_none() && depth != Depth::Full && sure < 1.0 {
                let odds = self.odds(&evidence, &self.weighing.quick);
                if odds.best() > sure {
                    return (evidence, Some(odds));
                }
            }
        }
        (evidence, None)
    }

    fn odds(&self, evidence: &[Evidence], weights: &[f32]) -> Odds {
        Odds::new(&options(evidence, &self.weighing.classes), weights, &self.settings)
    }

    fn verdict(&self, odds: &Odds, evidence: &[Evidence]) -> Verdict {
        let hits = evidence.iter().flat_map(|strand| &strand.hits);
        let mut verdict = Verdict {
            shares: odds.classes().to_vec(),
            none: odds.none,
            limit: self.weighing.limit,
            strand: None,
            family: self.references.as_ref().and_then(|known| known.nearest_family(hits)),
        };
        let class = verdict.ranking()[0];
        let weight = |(share, strand): (&f32, &Evidence)| {
            share.ln() + STRAND_BIT * strand.supports[class].bits
        };
        if let [plus, minus] =
            Vec::from_iter(odds.shares.column(class).iter().zip(evidence).map(weight))[..]
        {
            verdict.strand = Some(self.settings.strands()[usize::from(minus > plus)]);
        }
        verdict
    }
}
