//! Measuring cases, and saving each one as it is finished.

use std::{fs, io, path::PathBuf};

use anyhow::Context;
use ribolearn::nn::Device;
use serde::{Deserialize, Serialize};

use super::{
    Args,
    case::{Case, Side, Stage},
    exchange::{Folder, Reply, Task},
    machine::Machine,
    process::Process,
    race::{gap, race},
};
use crate::{reproduce::of_text, save};

/// A case whose sides agreed.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub ours: Reply,
    /// Each other side, and how far its answer is from ours.
    pub peers: Vec<(Reply, f64)>,
    pub machine: Machine,
    pub gpu: bool,
}

pub struct Session<'a> {
    args: &'a Args,
    /// One for each number of threads met so far.
    machines: Vec<Machine>,
}

impl<'a> Session<'a> {
    pub fn new(args: &'a Args) -> anyhow::Result<Self> {
        let session = Self { args, machines: Vec::new() };
        // A killed run leaves some behind.
        session.remove_inputs()?;
        Ok(session)
    }

    /// The outcome of this case with these programs. Inputs that the command line names have none.
    pub fn saved(&self, case: &Case) -> anyhow::Result<Option<Outcome>> {
        let text = fs::read(self.path(case)?).ok().filter(|_| self.args.own_data == <_>::default());
        Ok(text.and_then(|text| serde_json::from_slice(&text).ok()))
    }

    pub fn measure(&mut self, case: &Case) -> anyhow::Result<Outcome> {
        eprintln!("{}", case.name());
        let (machine, folder) = (self.machine(case.threads), self.input(case)?);
        let gpu = case.stage == Stage::Network && Device::current() == Device::Wgpu;
        let start = |side| {
            let (folder, work, method) = (folder.clone(), case.work.clone(), String::new());
            let task = Task { folder, work, threads: case.threads, method, gpu };
            Process::start(self.args.programs.command(side, task)?)
        };
        let (mut running, mut stated) = (Vec::new(), Vec::new());
        for side in &case.sides {
            if let Side::Stated { name, seconds, peak, answer } = *side {
                let (name, peak, answer) = (name.into(), Some(peak), vec![answer]);
                stated.push(Reply { name, seconds, peak, answer, ..Reply::default() });
                continue;
            }
            // A peer that finds no GPU is left out.
            running.extend(start(side)?);
        }

        let mut replies = race(&mut running, self.args.quick)?.into_iter().chain(stated);
        let ours = replies.next().context("no side ran")?;
        let peers = replies.map(|peer| gap(case.check, &ours, &peer).map(|gap| (peer, gap)));
        let outcome = Outcome { peers: peers.collect::<Result<_, _>>()?, ours, machine, gpu };
        save(&self.path(case)?, serde_json::to_vec(&outcome)?)?;
        Ok(outcome)
    }

    fn path(&self, case: &Case) -> anyhow::Result<PathBuf> {
        let versions = case.sides.iter().map(|side| self.args.programs.version(side));
        let key = (
            case,
            versions.collect::<Result<Vec<_>, _>>()?,
            Device::current().name(),
            self.args.quick,
        );
        Ok(self.args.out.join(format!("{:.16}.json", of_text(&serde_json::to_string(&key)?))))
    }

    fn machine(&mut self, threads: usize) -> Machine {
        let known = self.machines.iter().find(|machine| machine.threads == threads).cloned();
        known.unwrap_or_else(|| {
            self.machines.push_mut(Machine::measure(threads, self.args.quick)).clone()
        })
    }

    /// Writes a case's input, unless an earlier case had the same.
    fn input(&self, case: &Case) -> anyhow::Result<Folder> {
        let folder = Folder(self.inputs().join(of_text(&serde_json::to_string(&case.input)?)));
        if !folder.0.exists() {
            fs::create_dir_all(&folder.0).with_context(|| folder.0.display().to_string())?;
            case.input.write(&folder).inspect_err(|_| drop(fs::remove_dir_all(&folder.0)))?;
        }
        Ok(folder)
    }

    fn inputs(&self) -> PathBuf {
        self.args.out.join("bench-inputs")
    }

    fn remove_inputs(&self) -> io::Result<()> {
        if self.inputs().exists() { fs::remove_dir_all(self.inputs()) } else { Ok(()) }
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        let _ = self.remove_inputs();
    }
}
