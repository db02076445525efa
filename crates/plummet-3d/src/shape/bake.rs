//! From a shape as described to checked pieces.

use super::{Form, MAX_DEPTH, Part, Piece, Shape, ShapeKind};
use crate::geometry::{Convex, Core, Geometry, MAX_COORDINATE, invalid_shape};
use plummet_core::math::Real;
use plummet_core::{Error, ErrorKind, Quat, Result, Transform, Vec3};
use std::ops::RangeInclusive;
use std::sync::Arc;

const MAX_PIECES: usize = 100_000;
/// How long a solid may be, in metres. Inertia goes with the fifth power of this, and must fit an `f32`.
const SOLID_LENGTHS: RangeInclusive<f32> = 1e-6..=1e6;
/// A box's rounding takes at most this part of its thinnest side, so that its core still has six faces.
const MOST_ROUNDING: f32 = 0.9999;
/// A capsule is a sphere if its smaller end sticks out of the larger by less than this part of that one's radius.
const SWALLOWED: f32 = 1e-5;

impl Shape {
    /// Its solids and surfaces, with scale baked in and compounds taken apart. Worked out once for all its clones.
    pub(crate) fn pieces(&self) -> Result<Arc<[Piece]>> {
        let check = || self.baked().and_then(|pieces| pieces.iter().try_for_each(check_size).map(|()| pieces));
        self.0.checked.get_or_init(check).clone()
    }

    fn baked(&self) -> Result<Arc<[Piece]>> {
        self.0.baked.get_or_init(|| self.bake()).clone()
    }

    fn bake(&self) -> Result<Arc<[Piece]>> {
        if self.0.depth > MAX_DEPTH {
            return Err(Error::new(ErrorKind::LimitExceeded, format!("a compound is nested over {MAX_DEPTH} deep")));
        }
        let geometry = match &self.0.form {
            Form::Simple(ShapeKind::Plane) => Geometry::Plane,
            Form::Simple(kind) => return Ok(Arc::new([simple_piece(*kind)?])),
            Form::Hull { hull, radius } => {
                Geometry::Convex(Convex { core: Core::Hull(hull.clone()), rounding: *radius })
            }
            Form::Surface(surface) => Geometry::Surface(surface.clone()),
            Form::Compound(parts) => return flatten(parts),
            Form::Scaled { shape, scale } => {
                check_scale(*scale)?;
                return shape.baked()?.iter().map(|piece| piece.scaled(*scale)).collect();
            }
        };
        Ok(Arc::new([Piece { geometry, transform: Transform::IDENTITY, density: None }]))
    }
}

fn simple_piece(kind: ShapeKind) -> Result<Piece> {
    let (convex, height) = match kind {
        ShapeKind::Cuboid { size } => (cuboid(size, 0.0)?, 0.0),
        ShapeKind::RoundedCuboid { size, radius } => {
            (cuboid(size, size_or_zero("a rounded box's radius", radius)?)?, 0.0)
        }
        ShapeKind::Sphere { radius } => capsule(size("a sphere's radius", radius)?, radius, 0.0),
        ShapeKind::Capsule { radius, length } => {
            capsule(size("a capsule's radius", radius)?, radius, size_or_zero("a capsule's length", length)?)
        }
        ShapeKind::TaperedCapsule { bottom, top, length } => capsule(
            size("a tapered capsule's bottom radius", bottom)?,
            size("a tapered capsule's top radius", top)?,
            size_or_zero("a tapered capsule's length", length)?,
        ),
        ShapeKind::Cylinder { radius, height } => {
            (frustum(size("a cylinder's radius", radius)?, radius, size("a cylinder's height", height)?), 0.0)
        }
        ShapeKind::Cone { radius, height } => {
            (frustum(size("a cone's radius", radius)?, 0.0, size("a cone's height", height)?), 0.0)
        }
        ShapeKind::TaperedCylinder { bottom, top, height } => {
            size_or_zero("a tapered cylinder's bottom radius", bottom)?;
            size_or_zero("a tapered cylinder's top radius", top)?;
            size("a tapered cylinder's larger radius", bottom.greater(top))?;
            (frustum(bottom, top, size("a tapered cylinder's height", height)?), 0.0)
        }
        _ => unreachable!("the other kinds have forms of their own"),
    };
    Ok(Piece { geometry: Geometry::Convex(convex), transform: (Vec3::Y * height).into(), density: None })
}

fn cuboid(extents: Vec3, radius: f32) -> Result<Convex> {
    let half = Vec3::new(
        size("a box's size along x", extents.x)?,
        size("a box's size along y", extents.y)?,
        size("a box's size along z", extents.z)?,
    ) * 0.5;
    if radius > half.min_element() {
        let side = extents.min_element();
        return Err(invalid_shape(format!(
            "a rounded box's radius is {radius}, over half its shortest side of {side}"
        )));
    }
    let rounding = radius.lesser(MOST_ROUNDING * half.min_element());
    Ok(Convex { core: Core::Cuboid { half: half - Vec3::splat(rounding) }, rounding })
}

/// A capsule, or its larger end where that holds the other, and the height of its origin.
fn capsule(bottom: f32, top: f32, length: f32) -> (Convex, f32) {
    let (half_length, larger) = (0.5 * length, bottom.greater(top));
    if length - (bottom - top).abs() <= SWALLOWED * larger {
        (Convex { core: Core::Point, rounding: larger }, if bottom > top { -half_length } else { half_length })
    } else if bottom == top {
        (Convex { core: Core::Segment { half_length }, rounding: top }, 0.0)
    } else {
        (Convex { core: Core::TwoSpheres { half_length, bottom, top }, rounding: 0.0 }, 0.0)
    }
}

fn frustum(bottom: f32, top: f32, height: f32) -> Convex {
    Convex { core: Core::Frustum { half_height: 0.5 * height, bottom, top }, rounding: 0.0 }
}

fn flatten(parts: &[Part]) -> Result<Arc<[Piece]>> {
    if parts.is_empty() {
        return Err(invalid_shape("a compound has no parts"));
    }
    let mut pieces = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let name_part = |error: Error| error.about(format_args!("part {index}"));
        let (place, own) = (checked_place(part).map_err(name_part)?, part.shape.baked().map_err(name_part)?);
        if pieces.len() + own.len() > MAX_PIECES {
            return Err(Error::new(ErrorKind::LimitExceeded, format!("a compound has over {MAX_PIECES} pieces")));
        }
        pieces.extend(own.iter().map(|piece| Piece {
            geometry: piece.geometry.clone(),
            transform: place * piece.transform,
            density: piece.density.or(part.density),
        }));
    }
    Ok(pieces.into())
}

/// A part's transform with its rotation at unit length, if the part's own numbers are sound.
fn checked_place(part: &Part) -> Result<Transform> {
    let Transform { translation, rotation } = part.transform;
    let fault = match part.density {
        Some(density) if !(density > 0.0 && density.is_finite()) => {
            format!("the density {density} is not positive and finite")
        }
        _ if !translation.is_finite() => format!("the position {:?} is not finite", translation.to_array()),
        _ if !rotation.dot(rotation).is_normal() => format!("{:?} is not a rotation", rotation.to_array()),
        _ => return Ok(Transform { translation, rotation: rotation.normalize() }),
    };
    Err(Error::new(ErrorKind::InvalidValue, fault))
}

fn check_scale(scale: Vec3) -> Result<()> {
    if scale.abs().to_array().into_iter().all(is_size) {
        return Ok(());
    }
    Err(invalid_shape(format!(
        "the scale is {:?}; each factor must be from 1e-9 to 1e9, of either sign",
        scale.to_array()
    )))
}

fn check_size(piece: &Piece) -> Result<()> {
    let (size, place) = (piece.geometry.bounds(Quat::IDENTITY).size(), piece.transform.translation);
    let (longest, shortest) = (size.max_element(), size.min_element());
    let (least, most) = SOLID_LENGTHS.into_inner();
    let fault = match &piece.geometry {
        _ if !place.is_finite() || place.abs().max_element() > most => {
            format!("a part is at {:?}; it must be within {most:e} m of its shape's origin", place.to_array())
        }
        Geometry::Convex(Convex { core, .. })
            if !size.is_finite()
                || !SOLID_LENGTHS.contains(&longest)
                || (shortest < least && !matches!(core, Core::Hull(_))) =>
        {
            format!("a solid measures {:?}; its sides must be from {least:e} to {most:e} m", size.to_array())
        }
        Geometry::Surface(_) if !size.is_finite() || !is_size(0.5 * longest) => {
            format!("a surface measures {:?}; it must reach from 1e-9 to 1e9 m", size.to_array())
        }
        _ => return Ok(()),
    };
    Err(invalid_shape(fault))
}

fn is_size(value: f32) -> bool {
    (1.0 / MAX_COORDINATE..=MAX_COORDINATE).contains(&value)
}

fn size(name: &str, value: f32) -> Result<f32> {
    match value {
        _ if is_size(value) => Ok(value),
        _ if value > 0.0 && value.is_finite() => {
            Err(invalid_shape(format!("{name} is {value:e}, which is out of all scale")))
        }
        _ => Err(invalid_shape(format!("{name} is {value}; it must be positive and finite"))),
    }
}

pub(super) fn size_or_zero(name: &str, value: f32) -> Result<f32> {
    match value {
        _ if (0.0..1.0).contains(&value) => Ok(value.abs()),
        _ if value > 0.0 => size(name, value),
        _ => Err(invalid_shape(format!("{name} is {value}; it must be zero or more"))),
    }
}
