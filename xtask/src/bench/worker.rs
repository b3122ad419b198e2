//! The library as a side.

mod learning;
mod network;
mod sequences;

use std::{
    io::{self, Write},
    time::Instant,
};

use anyhow::bail;
use ribolearn::{expr::GeneTable, nn::Device};

use super::{
    case::Work,
    exchange::{Folder, Reply, Task},
    input::brainspan,
};

/// Data this small may stay in a processor's caches, where the memory's bandwidth is no limit.
const CACHED_BYTES: usize = 64 << 20;

/// Does the work once, on an input that is already in memory.
type Run = Box<dyn FnMut() -> anyhow::Result<Reply>>;

pub fn serve(Task { folder, work, .. }: &Task) -> anyhow::Result<()> {
    if let Work::Fold { .. } = work {
        // Handing each record to another thread would be timed too.
        rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    }
    let mut run = match work.clone() {
        Work::Fold { .. } => sequences::fold(folder),
        Work::Mine { max_size } => sequences::mine(max_size, folder),
        Work::Kmers => sequences::kmers(folder),
        Work::Sweep => learning::sweep(folder),
        Work::Classifier(classifier) => learning::classifier(classifier, folder),
        Work::Train(network) => network::training(network, folder),
        Work::Infer(network) => network::inference(network, folder),
        Work::Table => table(folder.clone()),
        Work::Classify { .. } => bail!("only the command classifies"),
    }?;
    writeln!(io::stdout(), "ready")?;
    for request in io::stdin().lines() {
        request?;
        let reply = Reply { name: format!("Itself on {}", Device::current()), ..run()? };
        writeln!(io::stdout(), "{}", serde_json::to_string(&reply)?)?;
    }
    Ok(())
}

/// What `work` makes, and a reply with the time that it took.
fn timed<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<(T, Reply), E> {
    let start = Instant::now();
    let made = work()?;
    Ok((made, Reply { seconds: start.elapsed().as_secs_f64(), ..Reply::default() }))
}

/// The bytes that a pass over data of this size takes from memory.
fn uncached(bytes: usize) -> f64 {
    if bytes > CACHED_BYTES { bytes as f64 } else { 0.0 }
}

fn table(Folder(folder): Folder) -> anyhow::Result<Run> {
    let text = folder.join(brainspan::MATRIX).metadata()?.len() as usize;
    Ok(Box::new(move || {
        let (table, reply) = timed(|| GeneTable::open(&folder))?;
        let (rows, columns) = (table.row_count(), table.columns().len());
        let bytes = uncached(text + rows * columns * size_of::<f32>());
        Ok(Reply { answer: vec![rows as f64, columns as f64], bytes, ..reply })
    }))
}
