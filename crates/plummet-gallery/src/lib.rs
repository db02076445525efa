//! Example scenes, a file each, written against Plummet's public API alone.
//!
//! Read the source, or run them with the `plummet` command. The crate's items serve that command and are no promise:
//! they may change in any release.

mod bagatelle;
mod burst;
mod cape;
mod cast;
mod chain;
mod contraption;
mod crates;
mod crawler;
mod double_pendulum;
mod drape;
mod driving;
mod fabric;
mod flat;
mod flotsam;
mod galaxies;
mod graph;
mod hanging_net;
mod hanging_rods;
mod heap;
mod imported;
mod island;
mod joyride;
mod mannequin;
mod motorbike;
mod raft;
mod ragdoll;
mod rigging;
mod rockslide;
mod sieve;
mod sightlines;
mod stack;
mod stroll;
mod tensegrity;
mod tentacles;
mod trigger;
mod tumble;
mod viewer;
#[cfg(test)]
mod watched;
mod wheel;
mod windmill;
mod workshop;
mod yard;

#[doc(hidden)]
pub use viewer::{scenery_viewer, snapshot_viewer, viewer};

use plummet_sketch::{Program, Sketch};

/// Every scene, in the order that `plummet list` shows them.
#[doc(hidden)]
pub fn scenes() -> Vec<Program> {
    vec![
        Program::new("stack", stack::Stack::setup),
        Program::new("tumble", tumble::Tumble::setup),
        Program::new("chain", chain::Chain::setup),
        Program::new("crates", crates::Crates::setup),
        Program::new("windmill", windmill::Windmill::setup),
        Program::new("contraption", contraption::Contraption::setup),
        Program::new("workshop", workshop::Workshop::setup),
        Program::new("hanging-rods", hanging_rods::HangingRods::setup),
        Program::new("burst", burst::Burst::setup),
        Program::new("tensegrity", tensegrity::Sculptures::setup),
        Program::new("ragdoll", ragdoll::Puppets::setup),
        Program::new("flotsam", flotsam::Flotsam::setup),
        Program::new("rockslide", rockslide::Rockslide::setup),
        Program::new("imported", imported::Yard::setup),
        Program::new("sieve", sieve::Sieve::setup),
        Program::new("trigger", trigger::Trigger::setup),
        Program::new("sightlines", sightlines::Sightlines::setup),
        Program::new("bagatelle", bagatelle::Bagatelle::setup),
        Program::new("heap", heap::Heap::setup),
        Program::new("stroll", stroll::Stroll::setup),
        Program::new("joyride", joyride::Joyride::setup),
        Program::new("motorbike", motorbike::Motorbike::setup),
        Program::new("crawler", crawler::Crawler::setup),
        Program::new("drape", drape::Drape::setup),
        Program::new("cape", cape::Cape::setup),
        Program::new("rigging", rigging::Rigging::setup),
        Program::new("raft", raft::Raft::setup),
        Program::new("hanging-net", hanging_net::HangingNet::setup),
        Program::new("yard", yard::Yard::setup),
        Program::new("confetti", flat::confetti::Confetti::setup),
        Program::new("flock", flat::flock::Flock::setup),
        Program::new("pile", flat::pile::Pile::setup),
        Program::new("strand", flat::strand::Strand::setup),
        Program::new("tumble-2d", flat::tumble::Tumble::setup),
        Program::new("pyramid-2d", flat::pyramid::Pyramid::setup),
        Program::new("chain-2d", flat::chain::Chains::setup),
        Program::new("joints-2d", flat::joints::Joints::setup),
        Program::new("forces-2d", flat::forces::Forces::setup),
        Program::new("break", flat::breaking::Break::setup),
        Program::new("wrecker", flat::wrecker::Wrecker::setup),
        Program::new("blobs", flat::blobs::Blobs::setup),
        Program::new("letters", flat::letters::Letters::setup),
        Program::new("platformer", flat::platformer::Platformer::setup),
        Program::new("tentacles", tentacles::Tentacles::setup),
        Program::new("double-pendulum", double_pendulum::Pendulums::setup),
        Program::new("galaxies", galaxies::Galaxies::setup),
        Program::new("graph", graph::Graph::setup),
    ]
}

/// The scene of this name.
#[doc(hidden)]
pub fn scene(name: &str) -> Option<Program> {
    scenes().into_iter().find(|scene| scene.name() == name)
}
