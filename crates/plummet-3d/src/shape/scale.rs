//! Baking a scale into a piece.
//!
//! A scale along a compound's axes reaches a turned piece as a general linear map. If the images of the piece's axes
//! are still at right angles, or can be made so by turning a round piece within its own symmetry, the map is a scale
//! in the piece's frame and then a turn. Otherwise it shears, and is applied to vertices.

use super::Piece;
use crate::geometry::{Convex, Core, Geometry, Hull, Stretched, Surface};
use plummet_core::{Quat, Result, Transform, Vec3};
use std::sync::Arc;

/// Factors that differ by less than this part are equal, and so are angles in radians.
const TOLERANCE: f32 = 1e-5;
/// How many straight pieces a sheared solid has to a full circle.
const SIDES_WHEN_SHEARED: usize = 24;

/// Where a linear map takes X, Y and Z.
type Images = [Vec3; 3];

impl Piece {
    pub(super) fn scaled(&self, scale: Vec3) -> Result<Self> {
        let rotation = self.transform.rotation;
        let (geometry, rotation) = match &self.geometry {
            Geometry::Plane => {
                let normal = rotation * Vec3::Y;
                let normal = Vec3::new(normal.x / scale.x, normal.y / scale.y, normal.z / scale.z);
                (Geometry::Plane, Quat::from_arc(Vec3::Y, normal))
            }
            Geometry::Convex(convex) => scale_solid(convex, rotation, scale)?,
            Geometry::Surface(surface) => scale_surface(surface, rotation, scale)?,
        };
        let transform = Transform { translation: self.transform.translation.scale(scale), rotation };
        Ok(Self { geometry, transform, density: self.density })
    }
}

fn scale_solid(convex: &Convex, rotation: Quat, scale: Vec3) -> Result<(Geometry, Quat)> {
    let (base, own_scale) = match &convex.core {
        Core::Stretched(stretched) => (&stretched.base, stretched.scale),
        _ => (convex, Vec3::ONE),
    };
    let mut images = [0, 1, 2].map(|axis| rotation.axes()[axis].scale(scale) * own_scale[axis]);
    square_up(&mut images, symmetries(&base.core));
    let (convex, rotation) = match split(images, rotation) {
        Some((scale, rotation)) => (stretch(base, scale)?, rotation),
        None => (hull_of(&base.triangles(SIDES_WHEN_SHEARED).0, images)?, Quat::IDENTITY),
    };
    Ok((Geometry::Convex(convex), rotation))
}

fn scale_surface(surface: &Arc<Surface>, rotation: Quat, scale: Vec3) -> Result<(Geometry, Quat)> {
    let images = rotation.axes().map(|axis| axis.scale(scale));
    let (surface, rotation) = match (&**surface, split(images, rotation)) {
        (Surface::Heightfield(field), Some((scale, rotation))) => {
            // A field's front is always its top, so one that is mirrored in y is turned over about x instead.
            let (sign, turn) =
                if scale.y < 0.0 { (-1.0, Quat::from_xyzw(1.0, 0.0, 0.0, 0.0)) } else { (1.0, Quat::IDENTITY) };
            (Surface::Heightfield(field.scaled(scale.scale(Vec3::new(1.0, sign, sign)))), rotation * turn)
        }
        _ => {
            let (vertices, mut triangles) = Geometry::Surface(surface.clone()).triangles(SIDES_WHEN_SHEARED);
            if scale.x * scale.y * scale.z < 0.0 {
                triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
            (Surface::mesh(&mapped(&vertices, images), &triangles)?, Quat::IDENTITY)
        }
    };
    Ok((Geometry::Surface(Arc::new(surface)), rotation))
}

/// The pairs of axes in whose plane a core can turn without changing.
fn symmetries(core: &Core) -> &'static [(usize, usize)] {
    match core {
        Core::Point => &[(0, 1), (0, 2), (1, 2)],
        Core::Segment { .. } | Core::Frustum { .. } | Core::TwoSpheres { .. } => &[(0, 2)],
        Core::Cuboid { .. } | Core::Hull(_) | Core::Stretched(_) => &[],
    }
}

/// Turns pairs of axes until their images are at right angles: Hestenes's singular value decomposition.
fn square_up(images: &mut Images, pairs: &[(usize, usize)]) {
    const SWEEPS: usize = 8;
    for &(i, j) in pairs.iter().cycle().take(SWEEPS * pairs.len()) {
        let (a, b) = (images[i], images[j]);
        if !at_right_angles(a, b) {
            let (sin, cos) = libm::sincosf(0.5 * libm::atanf(2.0 * a.dot(b) / (a.dot(a) - b.dot(b))));
            (images[i], images[j]) = (a * cos + b * sin, b * cos - a * sin);
        }
    }
}

fn at_right_angles(a: Vec3, b: Vec3) -> bool {
    a.normalize().dot(b.normalize()).abs() <= TOLERANCE
}

/// The map as a scale followed by a rotation that is close to `old`; none if it shears.
fn split([x, y, z]: Images, old: Quat) -> Option<(Vec3, Quat)> {
    if !(at_right_angles(x, y) && at_right_angles(y, z) && at_right_angles(z, x)) {
        return None;
    }
    let mut scale = Vec3::from([x, y, z].map(Vec3::length));
    let mut axes = [x / scale.x, y / scale.y, z / scale.z];
    for axis in 0..3 {
        let wanted = if axis < 2 { old.axes()[axis] } else { axes[0].cross(axes[1]) };
        if axes[axis].dot(wanted) < 0.0 {
            (axes[axis], scale[axis]) = (-axes[axis], -scale[axis]);
        }
    }
    Some((scale, Quat::from_axes(axes)))
}

/// A solid that is not yet stretched, under a scale along its own axes.
fn stretch(base: &Convex, scale: Vec3) -> Result<Convex> {
    let size = scale.abs();
    let alike = |a: f32, b: f32| (a - b).abs() <= TOLERANCE * a;
    let keeps_its_kind = match base.core {
        Core::Cuboid { .. } | Core::Hull(_) if base.rounding == 0.0 => true,
        Core::Frustum { .. } => alike(size.x, size.z),
        _ => alike(size.x, size.z) && alike(size.x, size.y),
    };
    if keeps_its_kind {
        return resize(base, scale);
    }
    let base = resize(base, scale.to_array().map(f32::signum).into())?;
    Ok(Convex { core: Core::Stretched(Arc::new(Stretched { base, scale: size })), rounding: 0.0 })
}

/// A solid under a scale that leaves its circles round.
fn resize(convex: &Convex, scale: Vec3) -> Result<Convex> {
    let size = scale.abs();
    let ends = |bottom: f32, top: f32| {
        if scale.y < 0.0 { (top * size.x, bottom * size.x) } else { (bottom * size.x, top * size.x) }
    };
    let core = match convex.core {
        Core::Segment { half_length } => Core::Segment { half_length: half_length * size.y },
        Core::Cuboid { half } => Core::Cuboid { half: half.scale(size) },
        Core::Hull(ref hull) if scale != Vec3::ONE => {
            hull_of(&hull.vertices, [Vec3::X * scale.x, Vec3::Y * scale.y, Vec3::Z * scale.z])?.core
        }
        Core::Frustum { half_height, bottom, top } => {
            let (bottom, top) = ends(bottom, top);
            Core::Frustum { half_height: half_height * size.y, bottom, top }
        }
        Core::TwoSpheres { half_length, bottom, top } => {
            let (bottom, top) = ends(bottom, top);
            Core::TwoSpheres { half_length: half_length * size.x, bottom, top }
        }
        Core::Point | Core::Hull(_) | Core::Stretched(_) => convex.core.clone(),
    };
    Ok(Convex { core, rounding: convex.rounding * size.x })
}

fn hull_of(points: &[Vec3], images: Images) -> Result<Convex> {
    let hull = Hull::from_points(&mapped(points, images)).map_err(|error| error.about("once scaled"))?;
    Ok(Convex { core: Core::Hull(Arc::new(hull)), rounding: 0.0 })
}

fn mapped(points: &[Vec3], [x, y, z]: Images) -> Vec<Vec3> {
    points.iter().map(|point| x * point.x + y * point.y + z * point.z).collect()
}
