//! The list of cases.

mod learning;
mod sequences;

use std::path::{Path, PathBuf};

use anyhow::Context;

pub use self::{
    learning::{classifiers, cnn_lstm, sweep, training},
    sequences::fold,
};
use super::{
    case::{Case, Check, Peer, Side, Stage, Work},
    input::Input,
};
use crate::reproduce::locate;

/// The folder of `--data`, if there is one.
#[derive(Clone, Copy)]
struct Data<'a>(Option<&'a Path>);

impl Data<'_> {
    /// What `real` makes of these files, or without a folder `generated`.
    fn or<T, const N: usize>(
        self,
        generated: T,
        names: [&str; N],
        real: impl FnOnce([PathBuf; N]) -> T,
    ) -> anyhow::Result<T> {
        let Some(folder) = self.0 else { return Ok(generated) };
        let mut paths = names.map(PathBuf::from);
        for (path, name) in paths.iter_mut().zip(names) {
            let absent = || format!("{} lacks {name}", folder.display());
            *path = locate(folder, name).with_context(absent)?;
        }
        Ok(real(paths))
    }
}

pub fn all(data: Option<&Path>) -> anyhow::Result<Vec<Case>> {
    let data = Data(data);
    Ok([sequences::all(data)?, learning::all(data)?, [5_238, 52_376].map(table).into()].concat())
}

/// The cases on tiny inputs, but for those that then repeat another.
pub fn shrunk(cases: Vec<Case>) -> Vec<Case> {
    let mut kept = Vec::<Case>::new();
    for mut case in cases {
        case.input.shrink();
        if !kept.iter().any(|other| other.name() == case.name()) {
            kept.push(case);
        }
    }
    kept
}

fn table(genes: usize) -> Case {
    let peers =
        ["pandas", "pyarrow"].map(|method| peer("table.py", method, &["pandas", "pyarrow"]));
    let check = Check { what: "shapes", tolerance: 0.0 };
    case(Stage::Table, Work::Table, Input::BrainSpan { genes }, &peers, check)
}

/// The library beside `peers`, on every thread.
fn case(stage: Stage, work: Work, input: Input, peers: &[Side], check: Check) -> Case {
    let sides = [&[Side::Library], peers].concat();
    Case { stage, work, input, threads: rayon::current_num_threads(), sides, check }
}

const fn peer(
    script: &'static str,
    method: &'static str,
    packages: &'static [&'static str],
) -> Side {
    Side::Peer(Peer { script, method, packages })
}
