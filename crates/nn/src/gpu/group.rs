//! Programs with the same kernels, which share their buffers and their launches.

use std::ops::Range;

use burn_cubecl::cubecl::client::Graph;

use super::adapter::{Adapter, Buffer, convert_error};
use super::kernels::task::TABLE_HEADER_LENGTH;
use super::kernels::{Buffers, Kernel, copy_words};
use super::program::{Launch, Program, Regions, Workload};
use super::schedule::COUNTER_COUNT;
use crate::{DeviceError, GpuCounters};

/// Where the first program of a group starts.
pub(super) const FIRST_REGIONS: Regions =
    Regions { schedule: COUNTER_COUNT, data: 0, parameters: 0, work: 0, results: 0 };

pub(super) struct Group {
    adapter: &'static Adapter,
    buffers: Buffers,
    /// The best weights so far, in the layout of the parameters.
    checkpoint: Buffer,
    /// The recorded step of each phase, for the programs that last ran.
    graphs: Vec<Option<Graph>>,
}

impl Group {
    pub fn new(adapter: &'static Adapter) -> Result<Self, DeviceError> {
        let [tasks, schedule, data, parameters, means, squares, work, results, checkpoint] =
            adapter.run_task(|| Ok([1; 9].map(|length| adapter.allocate_buffer(length))))?;
        let buffers = Buffers { tasks, schedule, data, parameters, means, squares, work, results };
        Ok(Self { adapter, buffers, checkpoint, graphs: Vec::new() })
    }

    /// Grows the buffers for `program`, which follows all earlier ones, and uploads its weights and
    /// `data`. If an allocation fails, earlier programs can still run and `data` is unchanged.
    pub fn add_program(
        &mut self,
        workload: &Workload,
        program: &Program,
        data: &mut Vec<u32>,
    ) -> Result<(), DeviceError> {
        let (adapter, Program { start, end, .. }) = (self.adapter, program);
        if end.get_maximum() > adapter.capacity {
            return Err(DeviceError::TooSmall {
                found: end.get_maximum(),
                limit: adapter.capacity,
            });
        }
        adapter.check_architecture(workload.architecture)?;
        self.discard_graphs();
        let is_adam = workload.training.is_some_and(|config| config.rule.is_adam);
        let moments_end = if is_adam { end.parameters } else { 0 };
        let has_checkpoint = workload.training.is_some() && workload.inference_count > 0;
        let Self { buffers, checkpoint, .. } = self;
        // The words to keep, if the contents matter, and the length needed.
        for (buffer, preserved_length, length) in [
            (&mut buffers.work, None, end.work),
            (&mut buffers.schedule, None, end.schedule),
            (&mut buffers.results, None, end.results),
            (&mut buffers.data, Some(start.data), end.data),
            (&mut buffers.parameters, Some(start.parameters), end.parameters),
            (&mut buffers.means, Some(start.parameters), moments_end),
            (&mut buffers.squares, Some(start.parameters), moments_end),
            (checkpoint, Some(start.parameters), if has_checkpoint { end.parameters } else { 0 }),
        ] {
            if length > buffer.length {
                let grown = adapter.run_task(|| Ok(adapter.allocate_buffer(length)))?;
                if let Some(preserved_length) = preserved_length {
                    copy_words(adapter, buffer, preserved_length, &grown, 0..length)?;
                }
                *buffer = grown;
                adapter.release_memory();
            }
        }
        let weights = workload.parameters.to_words();
        adapter.run_task(|| {
            adapter.write_words(&buffers.parameters, start.parameters, weights);
            adapter.write_words(&buffers.data, start.data, std::mem::take(data));
            // A failed upload loses the device, which only a read reports.
            match workload.training {
                Some(_) => adapter.read_values(&buffers.parameters, 0..1).map(drop),
                None => Ok(()),
            }
        })
    }

    /// Must be called when the set of running programs changes.
    pub fn discard_graphs(&mut self) {
        self.graphs.clear();
    }

    /// Records each phase's launches for `programs`, unless that is already done.
    pub fn record_graphs(&mut self, programs: &[&Program]) -> Result<(), DeviceError> {
        if !self.graphs.is_empty() {
            return Ok(());
        }
        let (adapter, mut table) = (self.adapter, Vec::new());
        let phases = [0, 1].map(|phase| append_tasks(&mut table, programs, phase));
        self.buffers.tasks = adapter.run_task(|| Ok(adapter.allocate_buffer(table.len())))?;
        self.graphs = adapter.run_task(|| {
            let client = &adapter.client;
            adapter.write_words(&self.buffers.tasks, 0, table);
            let record = |launches: Vec<MergedLaunch>| {
                if launches.is_empty() {
                    return Ok(None);
                }
                client.graph_prepare().and_then(|()| client.start_capture())?;
                for MergedLaunch { kernel, start, workgroup_count, task_count } in launches {
                    kernel.launch(client, &self.buffers, start, workgroup_count, task_count);
                }
                client.stop_capture().map(Some)
            };
            phases.into_iter().map(record).collect::<Result<_, _>>().map_err(convert_error)
        })?;
        Ok(())
    }

    /// Runs every step of each program's schedule, and returns the whole results buffer.
    pub fn run_schedules(
        &mut self,
        requests: &[(&Program, &[u32])],
    ) -> Result<Vec<f32>, DeviceError> {
        let programs = Vec::from_iter(requests.iter().map(|request| request.0));
        self.record_graphs(&programs)?;
        let (adapter, buffers) = (self.adapter, &self.buffers);
        let mut schedule = vec![0; buffers.schedule.length];
        for (program, words) in requests {
            schedule[program.start.schedule..program.end.schedule].copy_from_slice(words);
        }
        adapter.run_task(|| {
            adapter.write_words(&buffers.schedule, 0, schedule);
            for (phase, graph) in self.graphs.iter().enumerate() {
                let Some(graph) = graph else { continue };
                let step_count =
                    programs.iter().map(|program| program.phases[phase].step_count).max();
                let launch_count = programs[0].phases[phase].launches.len();
                for _ in 0..step_count.unwrap_or(0) {
                    // SAFETY: The graphs are discarded before any of their buffers is replaced, and
                    // `run_task` puts every use of those buffers on the stream that recorded them.
                    #[expect(
                        unsafe_code,
                        reason = "a replay skips most of a launch's cost on the host"
                    )]
                    unsafe { graph.replay() }.map_err(convert_error)?;
                    GpuCounters::update(|counters| counters.launches += launch_count);
                }
            }
            adapter.read_values(&buffers.results, 0..buffers.results.length)
        })
    }

    pub fn save_checkpoint(&self, range: Range<usize>) -> Result<(), DeviceError> {
        copy_words(self.adapter, &self.buffers.parameters, range.end, &self.checkpoint, range)
    }

    pub fn read_weights(
        &self,
        range: Range<usize>,
        from_checkpoint: bool,
    ) -> Result<Vec<f32>, DeviceError> {
        let buffer = if from_checkpoint { &self.checkpoint } else { &self.buffers.parameters };
        self.adapter.run_task(|| self.adapter.read_values(buffer, range))
    }
}

/// A launch with the tasks of several programs, whose table is at `start`.
struct MergedLaunch {
    kernel: Kernel,
    start: usize,
    workgroup_count: usize,
    task_count: usize,
}

/// Appends the task table of each launch of `phase`.
fn append_tasks(table: &mut Vec<u32>, programs: &[&Program], phase: usize) -> Vec<MergedLaunch> {
    let launches = &programs[0].phases[phase].launches;
    let first_counter = phase * programs[0].phases[0].launches.len();
    assert!(first_counter + launches.len() <= COUNTER_COUNT, "each launch needs a step counter");
    let merge = |(index, launch): (usize, &Launch)| {
        let (kernel, field_count) = launch.get_signature();
        let mut merged =
            MergedLaunch { kernel, start: table.len(), workgroup_count: 0, task_count: 0 };
        let next = (index + 1) % launches.len();
        let header: [usize; TABLE_HEADER_LENGTH] =
            [first_counter + index, first_counter + next, usize::from(next == 0), 2 + field_count];
        table.extend(header.map(|word| word as u32));
        for phase in programs.iter().map(|program| &program.phases[phase]) {
            for task in &phase.launches[index].tasks {
                table.extend([phase.sequence as u32, task.workgroup_count as u32]);
                table.extend(&task.fields);
                merged.workgroup_count = merged.workgroup_count.max(task.workgroup_count);
                merged.task_count += 1;
            }
        }
        merged
    };
    launches.iter().enumerate().map(merge).collect()
}
