//! A side at work, in a process of its own.

use std::{
    fs,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::Context;

use super::{exchange::Reply, machine::field};

pub struct Process {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    /// Whether the peak of its memory was reset when it became ready, which takes Linux.
    has_peak: bool,
}

impl Process {
    /// Waits until the side is ready. `None` if it says that it cannot do the task here.
    pub fn start(mut command: Command) -> anyhow::Result<Option<Self>> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| command.get_program().display().to_string())?;
        let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let mut process = Self { child, lines, has_peak: false };
        if process.line()? != "ready" {
            return Ok(None);
        }
        let reset = |id: &String| fs::write(format!("/proc/{id}/clear_refs"), "5").is_ok();
        process.has_peak = process.family().iter().all(reset);
        Ok(Some(process))
    }

    /// Has the work done once.
    pub fn ask(&mut self) -> anyhow::Result<Reply> {
        writeln!(self.child.stdin.as_ref().expect("it is piped")).context("a side stopped")?;
        let line = self.line()?;
        serde_json::from_str(&line).with_context(|| format!("a side answered `{line:.200}`"))
    }

    /// The most bytes resident since it was ready, summed over it and its workers.
    pub fn peak(&self) -> Option<f64> {
        let bytes = |id: &String| {
            let kibibytes = field(&format!("/proc/{id}/status"), "VmHWM")?;
            Some(1024.0 * kibibytes.strip_suffix(" kB")?.parse::<f64>().ok()?)
        };
        self.family().iter().map(bytes).sum::<Option<f64>>().filter(|_| self.has_peak)
    }

    fn line(&mut self) -> anyhow::Result<String> {
        Ok(self.lines.next().context("a side stopped")??)
    }

    /// The ids of the process and of its children.
    fn family(&self) -> Vec<String> {
        let id = self.child.id();
        let children = fs::read_to_string(format!("/proc/{id}/task/{id}/children"));
        format!("{id} {}", children.unwrap_or_default())
            .split_whitespace()
            .map(Into::into)
            .collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes its input, at which it exits.
        let _ = self.child.wait();
    }
}
