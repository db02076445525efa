//! The scenes do what they say, and do it the same way however they are run.

mod asking;
mod behaviour;
mod flat;
mod motion;
mod repeatability;
mod soft;
