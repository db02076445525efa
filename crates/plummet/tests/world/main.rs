//! The world's interface, used as a program would use it.

mod bad_input;
mod bodies;
mod clock;
mod colliders;
mod fuzz;
mod groups;
mod joints;
mod kinematic;
mod rays;
mod rollback;
mod saving;
mod sleep;
mod support;
