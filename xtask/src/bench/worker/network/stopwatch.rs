//! Timing a fit's steps alone, as the peer does: not making the weights or checking the rows.

use std::{sync::Mutex, time::Instant};

use anyhow::Context;
use ribolearn::{core::Progress, nn::GpuCounters};

use super::Reply;

#[derive(Default)]
pub struct Stopwatch {
    /// The start, and then each report of finished steps.
    samples: Mutex<Vec<Sample>>,
    notes: Mutex<String>,
}

#[derive(Clone, Copy)]
struct Sample {
    time: Instant,
    counters: GpuCounters,
    step_count: usize,
}

impl Stopwatch {
    /// The number of steps, and a reply with their time, mean loss and GPU operations.
    pub fn read(self) -> anyhow::Result<(usize, Reply)> {
        let (samples, notes) = (self.samples.into_inner()?, self.notes.into_inner()?);
        let [start, .., end] = samples[..] else { anyhow::bail!("the fit took no step") };
        let loss =
            notes.split_once("loss ").and_then(|(_, rest)| rest.lines().next()?.parse().ok());
        let step_count: usize = samples.iter().map(|sample| sample.step_count).sum();
        let (before, after) = (start.counters, end.counters);
        let counts = [
            after.launches - before.launches,
            after.uploaded_bytes - before.uploaded_bytes,
            after.synchronizations - before.synchronizations,
        ];
        let reply = Reply {
            seconds: (end.time - start.time).as_secs_f64(),
            answer: vec![loss.context("no loss")?],
            gpu_step: (before != after).then(|| counts.map(|n| n as f64 / step_count as f64)),
            ..Reply::default()
        };
        Ok((step_count, reply))
    }
}

impl Progress for Stopwatch {
    fn start(&self, _: &str, _: usize) {
        self.advance(0);
    }

    fn advance(&self, step_count: usize) {
        let sample = Sample { time: Instant::now(), counters: GpuCounters::read(), step_count };
        self.samples.lock().expect("nothing panicked").push(sample);
    }

    fn note(&self, note: &str) {
        *self.notes.lock().expect("nothing panicked") += &format!("{note}\n");
    }
}
