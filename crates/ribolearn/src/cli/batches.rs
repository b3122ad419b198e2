//! Streaming records through all threads, in order and in bounded memory.
//!
//! One thread of the pool reads and writes, and works on batches like the others when it is far
//! enough ahead. So no thread waits for the end of a batch, and no further core is used.

use std::{
    collections::VecDeque,
    iter,
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use rayon::Yield;
use ribolearn::{pipeline::Entry, seq::Record};

/// A batch ends at this many records or bytes.
const BATCH_RECORDS: usize = 256;
const BATCH_BYTES: usize = 250_000;
/// How far reading runs ahead of writing, for each thread. A record costs some bytes of its own.
const AHEAD_BYTES: usize = 1_000_000;
const RECORD_BYTES: usize = 200;
/// How long the reading thread waits for a result before it looks for work again.
const PATIENCE: Duration = Duration::from_millis(1);

/// Hands `finish` what `work` makes of each batch, in order and at least once. The batches before
/// a faulty record's are finished, so what is written does not depend on the number of threads.
pub fn stream<T: Send>(
    records: impl Iterator<Item = anyhow::Result<Entry>> + Send,
    work: impl Fn(Vec<Entry>) -> anyhow::Result<T> + Sync,
    mut finish: impl FnMut(T) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let (work, stopped) = (&work, &AtomicBool::new(false));
    let (mut batches, room) = (batches(records), AHEAD_BYTES * rayon::current_num_threads());
    rayon::scope_fifo(|scope| {
        let (mut pending, mut ahead) = (VecDeque::new(), 0);
        loop {
            while ahead < room
                && let Some((batch, bytes)) = batches.next()
            {
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn_fifo(move |_| {
                    if !stopped.load(Relaxed) {
                        // Nobody receives after a failure.
                        let _ = sender.send(batch.and_then(work));
                    }
                });
                pending.push_back((receiver, bytes));
                ahead += bytes;
            }
            let Some((oldest, bytes)) = pending.pop_front() else { return Ok(()) };
            work_until(&oldest)
                .and_then(&mut finish)
                .inspect_err(|_| stopped.store(true, Relaxed))?;
            ahead -= bytes;
        }
    })
}

/// Each batch with its size. The last is not full, and so may be empty, or is an error.
fn batches(
    records: impl Iterator<Item = anyhow::Result<Entry>>,
) -> impl Iterator<Item = (anyhow::Result<Vec<Entry>>, usize)> {
    let mut unread = Some(records);
    iter::from_fn(move || {
        let (mut records, mut batch, mut bytes) = (unread.take()?, Vec::new(), 0);
        while batch.len() < BATCH_RECORDS && bytes < BATCH_BYTES {
            let record = match records.next() {
                Some(Ok(record)) => record,
                Some(Err(error)) => return Some((Err(error), bytes)),
                None => return Some((Ok(batch), bytes)),
            };
            let Record { id, description, sequence, .. } = &record.record;
            bytes += RECORD_BYTES + id.len() + description.len() + sequence.len();
            batch.push(record);
        }
        unread = Some(records);
        Some((Ok(batch), bytes))
    })
}

/// Runs the pool's tasks until `result` is there.
fn work_until<T>(result: &Receiver<anyhow::Result<T>>) -> anyhow::Result<T> {
    let mut wait = Duration::ZERO;
    loop {
        match result.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) => {
                let has_worked = rayon::yield_now() == Some(Yield::Executed);
                wait = if has_worked { Duration::ZERO } else { PATIENCE };
            }
            // The scope passes on the panic of a task that sent nothing.
            other => return other?,
        }
    }
}
