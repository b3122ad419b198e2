//! Lets fits on different threads run as one [`Group`], an epoch at a time.
//!
//! A fit joins the running group between epochs if it has the same kernels and there is memory for
//! it. Otherwise it waits until that group is finished, which bounds the memory in use. Each member
//! submits its epoch and blocks; the last to do so runs them all.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::adapter::Adapter;
use super::group::{FIRST_REGIONS, Group};
use super::program::{Program, Workload};
use crate::DeviceError;

/// The memory of a member that has left is not reused, so a group admits only this many in all.
const MAX_MEMBER_COUNT: usize = 32;

static STATE: Mutex<State> = Mutex::new(State { group: None, members: Vec::new(), generation: 0 });
static STATE_CHANGED: Condvar = Condvar::new();
/// Threads that wait for the lock with other work than an epoch. No epoch starts before them.
static WAITING_COUNT: AtomicUsize = AtomicUsize::new(0);

struct State {
    group: Option<Group>,
    members: Vec<Member>,
    /// The number of groups that have finished.
    generation: usize,
}

struct Member {
    program: Program,
    status: Status,
}

enum Status {
    Idle,
    Submitted(Vec<u32>),
    Completed(Result<Vec<f32>, DeviceError>),
    Detached,
}

const HAS_GROUP: &str = "a group lives as long as its members";

/// Gives the caller the device between two epochs.
pub(super) fn lock_device() -> MutexGuard<'static, impl Sized> {
    lock_state()
}

fn lock_state() -> MutexGuard<'static, State> {
    WAITING_COUNT.fetch_add(1, Ordering::SeqCst);
    let state = STATE.lock().unwrap_or_else(PoisonError::into_inner);
    WAITING_COUNT.fetch_sub(1, Ordering::SeqCst);
    // The woken threads run once the caller has released the lock.
    STATE_CHANGED.notify_all();
    state
}

fn wait_for_change(state: MutexGuard<'static, State>) -> MutexGuard<'static, State> {
    STATE_CHANGED.wait(state).unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn add_member(
        &mut self,
        adapter: &'static Adapter,
        workload: &Workload,
        program: Program,
        data: &mut Vec<u32>,
    ) -> Result<(), DeviceError> {
        let group = match &mut self.group {
            Some(group) => group,
            none => none.insert(Group::new(adapter)?),
        };
        group.add_program(workload, &program, data)?;
        // Compiling the shaders now lets a failure fall back to the CPU.
        if self.members.is_empty() {
            group.record_graphs(&[&program])?;
        }
        self.members.push(Member { program, status: Status::Idle });
        Ok(())
    }

    fn is_ready(&self) -> bool {
        WAITING_COUNT.load(Ordering::SeqCst) == 0
            && self
                .members
                .iter()
                .all(|member| matches!(member.status, Status::Submitted(_) | Status::Detached))
    }

    fn run_epochs(&mut self) {
        let requests =
            Vec::from_iter(self.members.iter().filter_map(|member| match &member.status {
                Status::Submitted(schedule) => Some((&member.program, &schedule[..])),
                _ => None,
            }));
        let results = self.group.as_mut().expect(HAS_GROUP).run_schedules(&requests);
        for Member { program, status } in &mut self.members {
            if let Status::Submitted(_) = status {
                let member_results = results
                    .as_ref()
                    .map(|all| all[program.start.results..program.end.results].to_vec());
                *status = Status::Completed(member_results.map_err(Clone::clone));
            }
        }
    }

    /// Frees the group if it has no member left.
    fn release_group(&mut self, adapter: &Adapter) {
        if self.members.iter().all(|member| matches!(member.status, Status::Detached)) {
            (self.group, self.members) = (None, Vec::new());
            self.generation += 1;
            adapter.release_memory();
        }
    }
}

/// A fit's part in the running group, which it leaves when dropped.
pub(super) struct Membership {
    adapter: &'static Adapter,
    index: usize,
    pub inference_batch_size: usize,
}

impl Membership {
    /// Blocks until the workload is on the device. Fails only if it cannot run there alone.
    pub fn join(
        adapter: &'static Adapter,
        workload: &Workload,
        mut data: Vec<u32>,
    ) -> Result<Self, DeviceError> {
        let (mut state, mut full_generation) = (lock_state(), None);
        loop {
            let (index, last) = (state.members.len(), state.members.last());
            let program =
                Program::new(workload, last.map_or(FIRST_REGIONS, |last| last.program.end));
            let inference_batch_size = program.phases[1].batch_size;
            let is_admitted = |last: &Member| {
                full_generation != Some(state.generation)
                    && index < MAX_MEMBER_COUNT
                    && last.program.has_same_kernels(&program)
            };
            if last.is_none_or(is_admitted) {
                match state.add_member(adapter, workload, program, &mut data) {
                    Ok(()) => return Ok(Self { adapter, index, inference_batch_size }),
                    Err(_) if index > 0 && !data.is_empty() => {
                        full_generation = Some(state.generation)
                    }
                    Err(error) => {
                        state.release_group(adapter);
                        return Err(error);
                    }
                }
            }
            state = wait_for_change(state);
        }
    }

    /// Runs the steps of `schedule`, and returns the program's results.
    pub fn run_schedule(&self, schedule: Vec<u32>) -> Result<Vec<f32>, DeviceError> {
        let mut state = STATE.lock().unwrap_or_else(PoisonError::into_inner);
        state.members[self.index].status = Status::Submitted(schedule);
        loop {
            if state.is_ready() {
                state.run_epochs();
                STATE_CHANGED.notify_all();
            }
            let status = &mut state.members[self.index].status;
            match std::mem::replace(status, Status::Idle) {
                Status::Completed(results) => return results,
                pending => *status = pending,
            }
            state = wait_for_change(state);
        }
    }

    pub fn save_checkpoint(&self) -> Result<(), DeviceError> {
        self.access_parameters(Group::save_checkpoint)
    }

    pub fn read_weights(&self, from_checkpoint: bool) -> Result<Vec<f32>, DeviceError> {
        self.access_parameters(|group, range| group.read_weights(range, from_checkpoint))
    }

    fn access_parameters<T>(&self, access: impl FnOnce(&Group, std::ops::Range<usize>) -> T) -> T {
        let state = lock_state();
        let Program { start, end, .. } = &state.members[self.index].program;
        access(state.group.as_ref().expect(HAS_GROUP), start.parameters..end.parameters)
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let mut state = lock_state();
        state.members[self.index].status = Status::Detached;
        state.group.as_mut().expect(HAS_GROUP).discard_graphs();
        state.release_group(self.adapter);
    }
}
