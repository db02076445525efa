//! Figures, and the ragdolls that are made of them.

mod bad_input;
mod falling;
mod figures;
mod living;
#[allow(dead_code)]
#[path = "../../../plummet-gallery/src/mannequin.rs"]
mod mannequin;
#[cfg(feature = "gltf")]
mod samples;
#[allow(dead_code)]
#[path = "../physics/support.rs"]
mod support;
mod trials;
