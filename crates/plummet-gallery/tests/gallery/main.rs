//! The scenes do what they say, and do it the same way however they are run.

mod asking;
mod behaviour;
mod figures;
mod flat;
mod machines;
mod motion;
mod particles;
mod repeatability;
mod rigs;
mod soft;
mod travel;
