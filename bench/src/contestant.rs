//! The engines that are compared, and how each is built and started.

use anyhow::{Context, Result, ensure};
use bench_protocol::{Job, Trace};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const JOLT_TOOLCHAIN: &str = include_str!("../peers/jolt.cmake");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contestant {
    Plummet,
    /// With AVX2.
    Box2d,
    Box3d,
    Rapier,
    /// Eight lanes wide, for x86-64-v3.
    RapierSimd8,
    Jolt,
}

/// Cargo's target directory, which holds this program, the peers' builds and their saved results.
pub fn target_dir() -> Result<PathBuf> {
    Ok(env::current_exe()?.ancestors().nth(2).context("this program is not in a target directory")?.into())
}

impl Contestant {
    /// Every 3D peer that this processor can run.
    pub fn peers() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return vec![Self::Box3d, Self::Rapier, Self::RapierSimd8, Self::Jolt];
        }
        vec![Self::Box3d, Self::Rapier, Self::Jolt]
    }

    /// The peers for a scene that is `flat`, or is not.
    pub fn peers_for(flat: bool) -> Vec<Self> {
        let has_avx2 = Self::peers().contains(&Self::RapierSimd8);
        if flat { Vec::from_iter(has_avx2.then_some(Self::Box2d)) } else { Self::peers() }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Plummet => "Plummet",
            Self::Box2d => "Box2D 3.2 AVX2",
            Self::Box3d => "Box3D 0.1",
            Self::Rapier => "Rapier 0.36",
            Self::RapierSimd8 => "Rapier 0.36 simd8",
            Self::Jolt => "Jolt 5.0",
        }
    }

    /// The builds differ in their flags, so they would overwrite each other in one directory.
    fn build_dir(self) -> Result<PathBuf> {
        Ok(target_dir()?.join(match self {
            Self::RapierSimd8 => "peers-v3",
            Self::Box2d => "peers-2d",
            Self::Box3d => "peers-box3d",
            _ => "peers",
        }))
    }

    /// Brings a peer's program up to date.
    pub fn build(self) -> Result<()> {
        let dir = self.build_dir()?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
        cargo.args(["build", "--package", "bench-peers", "--profile", "peers", "--target-dir"]).arg(&dir);
        match self {
            Self::Plummet => return Ok(()),
            Self::Box2d => cargo.args(["--features", "box2d"]).env("CFLAGS", "-O3 -DNDEBUG"),
            Self::RapierSimd8 => cargo.args(["--features", "rapier-simd8"]).env("RUSTFLAGS", "-C target-cpu=x86-64-v3"),
            // Box3D's crate otherwise builds at -O2 with assertions on.
            Self::Box3d => cargo.args(["--features", "box3d"]).env("CFLAGS", "-O3 -DNDEBUG"),
            Self::Rapier | Self::Jolt => {
                // Kept beside the build, so that another checkout does not rebuild Jolt for a new path.
                let toolchain = dir.join("jolt.cmake");
                if !fs::read_to_string(&toolchain).is_ok_and(|text| text == JOLT_TOOLCHAIN) {
                    fs::create_dir_all(&dir)?;
                    fs::write(&toolchain, JOLT_TOOLCHAIN)?;
                }
                cargo.args(["--features", "jolt,rapier"]).env("CFLAGS", "-O3 -DNDEBUG");
                cargo.env("CMAKE_TOOLCHAIN_FILE", toolchain)
            }
        };
        ensure!(
            cargo.status()?.success(),
            "the peers did not build; they need C and C++ compilers, CMake and libclang"
        );
        Ok(())
    }

    /// Runs a job in a fresh process. Gives nothing if the engine cannot load the scene.
    pub fn run(self, job: &Job) -> Result<Option<Trace>> {
        let peers = self.build_dir()?.join("peers").join("bench-peers");
        let (program, argument) = match self {
            Self::Plummet => (env::current_exe()?, "serve"),
            Self::Box2d => (peers, "box2d"),
            Self::Box3d => (peers, "box3d"),
            Self::Rapier | Self::RapierSimd8 => (peers, "rapier"),
            Self::Jolt => (peers, "jolt"),
        };
        bench_protocol::ask(Command::new(program).arg(argument), job).with_context(|| format!("{} failed", self.name()))
    }
}
