//! Gears, pulleys, paths, and what every joint can be given, against closed forms.

mod bad_input;
mod breaking;
mod gears;
mod paths;
mod planes;
mod pulleys;
mod repeatability;
mod springs;
#[allow(dead_code)]
#[path = "../physics/support.rs"]
mod support;
