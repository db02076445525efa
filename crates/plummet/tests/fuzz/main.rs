//! Seeded calls on the whole interface of both worlds, with sound and hostile arguments. None may panic or hang, a
//! refused one changes nothing, and everything stays finite and repeatable.
//!
//! `PLUMMET_FUZZ_CALLS` sets the count of calls in each dimension, and `PLUMMET_FUZZ_SEED` the first seed.

#![allow(clippy::duplicate_mod, reason = "`shared` is compiled once for each dimension")]

#[macro_use]
mod choices;
mod campaign;
mod dice;
mod flat;
mod handles;
mod solid;
