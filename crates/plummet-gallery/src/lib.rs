//! Example scenes, a file each, written against Plummet's public API alone.

mod bagatelle;
mod burst;
mod chain;
mod contraption;
mod crates;
mod flotsam;
mod hanging_rods;
mod imported;
mod island;
mod rockslide;
mod sieve;
mod sightlines;
mod stack;
mod tensegrity;
mod trigger;
mod tumble;
mod viewer;
mod wheel;
mod windmill;
mod workshop;

pub use viewer::{scenery_viewer, viewer};

use plummet_sketch::{Program, Sketch};

/// Every scene, in the order that `plummet list` shows them.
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
        Program::new("flotsam", flotsam::Flotsam::setup),
        Program::new("rockslide", rockslide::Rockslide::setup),
        Program::new("imported", imported::Yard::setup),
        Program::new("sieve", sieve::Sieve::setup),
        Program::new("trigger", trigger::Trigger::setup),
        Program::new("sightlines", sightlines::Sightlines::setup),
        Program::new("bagatelle", bagatelle::Bagatelle::setup),
    ]
}

/// The scene of this name.
pub fn scene(name: &str) -> Option<Program> {
    scenes().into_iter().find(|scene| scene.name() == name)
}
