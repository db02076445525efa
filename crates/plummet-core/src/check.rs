//! The tests that every number passes on its way into a world.

use crate::math::{Point, Pose, Quat, Transform, Vec3};
use crate::{Error, ErrorKind, Result};

/// The largest coordinate, in metres.
pub const MAX_COORDINATE: f64 = 1e9;
/// The largest offset within a body, in metres.
pub const MAX_OFFSET: f32 = 1e6;
/// The largest component of a velocity, in m/s or rad/s. The solver holds bodies to it too.
pub const MAX_SPEED: f32 = 1e4;
/// The largest size of any other quantity: products of two stay finite.
pub const MAX_VALUE: f32 = 1e18;

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidValue, message)
}

pub fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

pub fn within(what: &str, value: f32, low: f32, high: f32) -> Result<f32> {
    if (low..=high).contains(&value) {
        return Ok(value);
    }
    Err(invalid(format!("{what} is {value:?}, but must be from {low:?} to {high:?}")))
}

pub fn finite(what: &str, value: f32) -> Result<f32> {
    within(what, value, -MAX_VALUE, MAX_VALUE)
}

pub fn not_negative(what: &str, value: f32) -> Result<f32> {
    within(what, value, 0.0, MAX_VALUE)
}

pub fn positive(what: &str, value: f32) -> Result<f32> {
    within(what, value, 1.0 / MAX_VALUE, MAX_VALUE)
}

/// Each component is at most `limit` in size.
pub fn vector(what: &str, value: Vec3, limit: f32) -> Result<Vec3> {
    if value.to_array().iter().all(|component| component.abs() <= limit) {
        return Ok(value);
    }
    Err(invalid(format!("{what} is {:?}, but must be finite and within ±{limit:?}", value.to_array())))
}

/// Gives the direction at length 1.
pub fn direction(what: &str, value: Vec3) -> Result<Vec3> {
    value.try_normalize().ok_or_else(|| invalid(format!("{what} is {:?}, which has no direction", value.to_array())))
}

pub fn point(what: &str, value: Point) -> Result<Point> {
    if value.to_array().iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE) {
        return Ok(value);
    }
    Err(invalid(format!("{what} is {:?}, but must be finite and within ±{MAX_COORDINATE:e} m", value.to_array())))
}

/// Gives the rotation at length 1. One that already is keeps its bits, so that saved poses come back exactly.
pub fn rotation(what: &str, value: Quat) -> Result<Quat> {
    match value.dot(value) {
        square if (square - 1.0).abs() < 1e-6 => Ok(value),
        square if (1e-12..1e12).contains(&square) => Ok(value.normalize()),
        _ => Err(invalid(format!("{what} is {:?}, which is no rotation", value.to_array()))),
    }
}

pub fn pose(value: Pose) -> Result<Pose> {
    Ok(Pose { position: point("position", value.position)?, rotation: rotation("rotation", value.rotation)? })
}

pub fn transform(value: Transform) -> Result<Transform> {
    let translation = vector("local position", value.translation, MAX_OFFSET)?;
    Ok(Transform { translation, rotation: rotation("local rotation", value.rotation)? })
}
