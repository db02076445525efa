//! The primitive shapes, with their scale baked in.

use glam::{DQuat, DVec3};
use plummet_core::Result;

use super::Reader;
use super::transform::{Placement, turn};
use crate::usd::model::{Fit, Frame, Geometry};
use crate::usd::stage::Prim;

/// The types that end in `_1` have a radius for each end.
const SHAPES: [&str; 9] = ["Capsule", "Capsule_1", "Cone", "Cube", "Cylinder", "Cylinder_1", "Mesh", "Plane", "Sphere"];

/// What a prim collides as.
pub(super) struct Form {
    pub geometry: Geometry,
    /// Where the geometry lies in the prim's frame.
    pub offset: Frame,
    /// What the prim encloses, if it is a closed mesh.
    pub volume: Option<f64>,
}

impl Form {
    pub fn new(geometry: Geometry) -> Self {
        Self { geometry, offset: Frame::IDENTITY, volume: None }
    }

    /// A geometry whose Y axis points this way.
    fn along(direction: DVec3, geometry: Geometry) -> Self {
        Self { offset: Frame::IDENTITY.turned(from_y_to(direction)), ..Self::new(geometry) }
    }
}

impl Reader<'_> {
    pub(super) fn is_shape(&self, prim: usize) -> bool {
        SHAPES.contains(&self.stage.prims[prim].type_name.as_str())
    }

    pub(super) fn shape(&mut self, index: usize, holder: usize, placement: &Placement) -> Result<Form> {
        let prim = &self.stage.prims[index];
        match prim.type_name.as_str() {
            "Mesh" => self.mesh(index, holder, placement),
            "Cube" => Ok(Form::new(cube(prim.size("size", 2.0)?, placement))),
            "Plane" => {
                let normal = placement.stretch.inverse().transpose().col(prim.axis("axis", 2)?).normalize();
                Ok(Form::along(normal, Geometry::Plane))
            }
            "Sphere" => {
                let scale = placement.scale().abs();
                self.note_distortion(index, placement, scale.min_element(), scale.max_element());
                Ok(Form::new(Geometry::Sphere { radius: prim.size("radius", 1.0)? * scale.max_element() }))
            }
            _ => self.turned_shape(index, placement),
        }
    }

    /// A capsule, cylinder or cone.
    fn turned_shape(&mut self, index: usize, placement: &Placement) -> Result<Form> {
        let prim = &self.stage.prims[index];
        let (axis, scale) = (prim.axis("axis", 2)?, placement.scale());
        let [along, one, other] = [0, 1, 2].map(|offset| scale[(axis + offset) % 3].abs());
        let across = one.max(other);
        self.note_distortion(index, placement, one.min(other), across);
        let geometry = match prim.type_name.as_str() {
            "Cone" => {
                Geometry::Cone { radius: prim.size("radius", 1.0)? * across, height: prim.size("height", 2.0)? * along }
            }
            "Capsule" | "Capsule_1" => {
                Geometry::Capsule { radii: radii(prim, 0.5, across)?, length: prim.amount("height", 1.0)? * along }
            }
            _ => Geometry::Cylinder { radii: radii(prim, 1.0, across)?, height: prim.size("height", 2.0)? * along },
        };
        Ok(Form::along(DVec3::AXES[axis] * scale[axis].signum(), geometry))
    }

    fn note_distortion(&mut self, prim: usize, placement: &Placement, least: f64, most: f64) {
        if least < 0.999 * most || placement.is_sheared() {
            self.warn(prim, "a round shape stays round under uneven scale: its radius takes the largest factor");
        }
    }
}

fn radii(prim: &Prim, default: f64, scale: f64) -> Result<[f64; 2]> {
    let names = if prim.type_name.ends_with("_1") { ["radiusBottom", "radiusTop"] } else { ["radius"; 2] };
    Ok([prim.size(names[0], default)? * scale, prim.size(names[1], default)? * scale])
}

fn cube(size: f64, placement: &Placement) -> Geometry {
    if !placement.is_sheared() {
        return Geometry::Cuboid { size: placement.scale().abs() * size };
    }
    let corner = |bits: usize| DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 })) * size;
    let points = (0..8).map(|bits| (placement.stretch * corner(bits)).as_vec3().to_array()).collect();
    Geometry::Mesh { points, triangles: Vec::new(), fit: Fit::Hull }
}

fn from_y_to(direction: DVec3) -> DQuat {
    let halfway = DQuat::from_xyzw(direction.z, 0.0, -direction.x, 1.0 + direction.y);
    if halfway.length_squared() > 1e-20 { halfway.normalize() } else { turn(0, 180.0) }
}
