//! Changes to a world between steps. Each checks all its input before it changes anything.

mod bodies;
mod colliders;
mod mass;
mod motion;
mod settings;
