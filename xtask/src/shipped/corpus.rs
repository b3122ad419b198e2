//! The training set of the built-in model.

use ribolearn::{
    core::seeded,
    pipeline::{Dataset, Labelled, NO_CLASS, Screen, Status},
};

use super::{
    CONTEXT, Files,
    ncypred::{self, NCYPRED},
    negatives::{self, Cutter, GENOME, HITS, LNCRNA, MRNA, Source},
    rfam::{self, FAMILIES, NRC, SEED},
};

/// What the training set is made from. Whatever is taken out of it reaches no training record.
pub struct Corpus {
    /// The records of the classes.
    pub classed: Vec<Labelled>,
    /// Those of Rfam's other types.
    pub others: Vec<Labelled>,
    pub mrna: Vec<Source>,
    pub lncrna: Vec<Source>,
    pub genome: Vec<Source>,
}

impl Corpus {
    pub const FILES: &[&str] = &[SEED, FAMILIES, NRC, NCYPRED, MRNA, LNCRNA, GENOME, HITS];

    pub fn read(files: &Files) -> anyhow::Result<Self> {
        let (mut classed, mut others) = rfam::relabelled(files)?;
        for record in ncypred::in_families(files, &[&classed[..], &others].concat())? {
            if record.class == NO_CLASS { others.push(record) } else { classed.push(record) }
        }
        Ok(Self {
            classed,
            others,
            mrna: negatives::transcripts(files, MRNA)?,
            lncrna: negatives::transcripts(files, LNCRNA)?,
            genome: negatives::stretches(files)?,
        })
    }

    pub fn dataset(&self, screen: &Screen) -> Dataset {
        let mut cutter = Cutter::new(&self.classed, seeded(CONTEXT.seed));
        let parts = [
            self.classed.clone(),
            rfam::thinned(&self.others),
            negatives::whole(&self.mrna),
            negatives::whole(&self.lncrna),
            cutter.transcripts(&self.mrna),
            cutter.transcripts(&self.lncrna),
            cutter.genome(&self.genome),
        ];
        let passes = |record: &Labelled| screen.status(&record.sequence) == Status::Ok;
        Dataset::new(parts.into_iter().flatten().filter(passes))
    }
}
