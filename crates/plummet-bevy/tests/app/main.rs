//! The plugin in a headless Bevy `App`.

mod actors;
mod churn;
mod components;
mod flat;
mod hierarchy;
mod joints;
mod meshes;
mod messages;
mod motion;
mod support;
