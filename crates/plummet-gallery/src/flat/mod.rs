//! The scenes of the 2D world.

pub mod blobs;
pub mod breaking;
pub mod chain;
pub mod confetti;
pub mod flock;
pub mod forces;
pub mod joints;
pub mod letters;
pub mod pile;
pub mod platformer;
pub mod pyramid;
pub mod strand;
pub mod tumble;
pub mod wrecker;
