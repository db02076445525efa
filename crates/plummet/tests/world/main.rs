//! The world's interface, used as a program would use it.

mod bad_input;
mod bodies;
mod bridge;
mod clock;
mod colliders;
mod contacts;
mod groups;
mod joints;
mod kinematic;
mod ledger;
#[path = "../../../plummet-portable/src/plough.rs"]
mod plough;
mod queries;
mod rays;
mod rollback;
mod saving;
mod scale;
mod sensors;
mod sleep;
mod snapshots;
mod support;
mod views;
