//! Ragdolls, characters and cars.

mod cars;
mod ragdolls;
mod walkers;

use super::trial::{Clock, Trial};

pub const TRIALS: [Trial; 3] = [ragdolls::TRIAL, walkers::TRIAL, cars::TRIAL];
