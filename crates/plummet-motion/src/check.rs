//! The tests that numbers pass on their way in. Their limits keep every product in a step finite.

pub use plummet_core::check::{invalid, within};
use plummet_core::{Error, ErrorKind, Result, Vec2};

/// The largest component of a position or a velocity.
pub const MAX_COORDINATE: f32 = 1e9;
/// The shortest length.
pub const MIN_LENGTH: f32 = 1e-6;
/// The most bodies or nodes.
pub const MAX_POINTS: usize = 10_000_000;

pub fn vector(what: &str, value: Vec2) -> Result<Vec2> {
    if value.x.abs() <= MAX_COORDINATE && value.y.abs() <= MAX_COORDINATE {
        return Ok(value);
    }
    Err(invalid(format!("{what} is {:?}, but must be finite and within ±{MAX_COORDINATE:e}", value.to_array())))
}

pub fn length(what: &str, value: f32) -> Result<f32> {
    within(what, value, MIN_LENGTH, MAX_COORDINATE)
}

/// A count of something that must happen at least once.
pub fn repeats(what: &str, value: u32, most: u32) -> Result<u32> {
    if (1..=most).contains(&value) {
        return Ok(value);
    }
    Err(invalid(format!("{what} is {value}, but must be from 1 to {most}")))
}

pub fn count(things: &str, count: usize, most: usize) -> Result<usize> {
    if count <= most {
        return Ok(count);
    }
    Err(Error::new(ErrorKind::LimitExceeded, format!("{count} {things} are more than the limit of {most}")))
}

pub fn index(thing: &str, index: usize, count: usize) -> Result<usize> {
    if index < count {
        return Ok(index);
    }
    Err(invalid(format!("there is no {thing} {index}: the count is {count}")))
}
