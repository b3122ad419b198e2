//! The programs that the sides are.

use std::{
    env,
    ffi::OsString,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};
use ribolearn::nn::Device;

use super::{case::Side, exchange::Task};
use crate::{in_workspace, reproduce::of_path};

#[derive(clap::Args)]
pub struct Programs {
    /// A Python that has the peers [default: one in target/peers, into which they are installed]
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
    /// The `ribolearn` to time [default: a release build of this workspace]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

impl Programs {
    /// What starts a side, once whatever it needs is installed or built.
    pub fn command(&self, side: &Side, mut task: Task) -> anyhow::Result<Command> {
        let mut command = match side {
            Side::Library | Side::LibraryOnFlex | Side::Stated { .. } => {
                let mut command = Command::new(env::current_exe()?);
                let is_set_aside = Device::current() == Device::Wgpu && !task.gpu;
                let uses_flex = is_set_aside || *side == Side::LibraryOnFlex;
                let device = if uses_flex { Device::Flex } else { Device::current() };
                command.args(["bench", "--device", device.name(), "--serve"]);
                command
            }
            Side::Command(threads) => {
                (task.threads, task.method) = (*threads, self.program()?.display().to_string());
                self.script("classify.py", &[])?
            }
            Side::Peer(peer) => {
                task.method = peer.method.into();
                self.script(peer.script, peer.packages)?
            }
        };
        let pools = ["RAYON", "OMP", "MKL", "OPENBLAS"].map(|pool| format!("{pool}_NUM_THREADS"));
        command.envs(pools.map(|pool| (pool, task.threads.to_string())));
        command.arg(serde_json::to_string(&task)?);
        Ok(command)
    }

    /// Text that changes when the program of a side does.
    pub fn version(&self, side: &Side) -> anyhow::Result<String> {
        let built = |path: PathBuf| {
            let time = path.metadata().and_then(|file| file.modified());
            anyhow::Ok(format!("{:?}", time.with_context(|| path.display().to_string())?))
        };
        match side {
            Side::Library | Side::LibraryOnFlex | Side::Stated { .. } => built(env::current_exe()?),
            Side::Command(_) => built(self.program()?),
            Side::Peer(_) => Ok(format!("{:?} {}", self.python, of_path(&peers(""))?)),
        }
    }

    fn script(&self, name: &str, packages: &[&str]) -> anyhow::Result<Command> {
        let mut command = Command::new(self.python.clone().map_or_else(|| install(packages), Ok)?);
        command.arg("-B").arg(peers(name));
        Ok(command)
    }

    fn program(&self) -> anyhow::Result<PathBuf> {
        if let Some(program) = &self.program {
            return Ok(program.clone());
        }
        let cargo = env::var_os("CARGO").unwrap_or(OsString::from("cargo"));
        let build = ["build", "--release", "--quiet", "--package", "ribolearn"];
        succeed(Command::new(cargo).args(build).current_dir(in_workspace("")))?;
        Ok(env::current_exe()?.with_file_name("ribolearn"))
    }
}

/// A Python with the pinned versions of `packages`. PyTorch is gigabytes, so none is fetched early.
fn install(packages: &[&str]) -> anyhow::Result<PathBuf> {
    let environment = in_workspace("target/peers");
    let python = environment.join("bin/python");
    if !environment.join("bin/pip").exists() {
        succeed(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    }
    if !packages.is_empty() {
        let pip = "-m pip install --quiet --disable-pip-version-check --constraint".split(' ');
        succeed(Command::new(&python).args(pip).arg(peers("requirements.txt")).args(packages))?;
    }
    Ok(python)
}

fn peers(name: &str) -> PathBuf {
    in_workspace("xtask/peers").join(name)
}

fn succeed(command: &mut Command) -> anyhow::Result<()> {
    let status = command.stdout(Stdio::null()).status().with_context(|| format!("{command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
