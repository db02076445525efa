//! Colliders and their parts as data.

use super::{Body, Extent, Material, Space, TriangleMaterials};
use crate::Result;
use crate::check::{self, MAX_SPEED};
use crate::math::{Transform, Vec3};
use std::sync::Arc;

/// A collider as the user describes it.
#[derive(Clone, Debug)]
pub struct ColliderDef<Shape> {
    pub shape: Shape,
    /// In the body's own frame.
    pub transform: Transform,
    /// In kg/m³.
    pub density: f32,
    pub material: Material,
    pub triangle_materials: Option<TriangleMaterials>,
    /// In the collider's frame, in m/s.
    pub surface_velocity: Vec3,
    /// In the collider's frame: the only way in which it pushes.
    pub one_way: Option<Vec3>,
    pub sensor: bool,
    pub group: Option<Arc<str>>,
    pub name: Option<Arc<str>>,
    /// What snapshots hold in place of the shape.
    pub asset: Option<Arc<str>>,
    pub user_data: u64,
}

impl<Shape> ColliderDef<Shape> {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            transform: Transform::IDENTITY,
            density: 1000.0,
            material: Material::new(),
            triangle_materials: None,
            surface_velocity: Vec3::ZERO,
            one_way: None,
            sensor: false,
            group: None,
            name: None,
            asset: None,
            user_data: 0,
        }
    }

    /// Checks everything, for a body that is `dynamic` or not, and makes directions and rotations unit.
    pub(super) fn validate<S: Space<Shape = Shape>>(&mut self, dynamic: bool) -> Result<()> {
        for piece in S::pieces(&self.shape)? {
            if dynamic && !self.sensor && !S::extent(&piece.geometry, Vec3::ZERO).convex {
                let advice = "give it a convex hull or a convex decomposition, or in 2D an outline";
                return Err(check::unsupported(format!(
                    "a dynamic body cannot be a mesh, heightfield, chain or plane; {advice}"
                )));
            }
        }
        self.transform = check::transform(self.transform)?;
        check::within("density", self.density, 0.0, 1e12)?;
        self.material.validate()?;
        if let Some(materials) = &self.triangle_materials {
            materials.validate(S::triangle_count(&self.shape))?;
        }
        check::vector("surface velocity", self.surface_velocity, MAX_SPEED)?;
        self.one_way = self.one_way.map(|side| check::direction("the one-way side", side)).transpose()?;
        Ok(())
    }

    #[inline]
    pub fn material_of(&self, triangle: u32) -> &Material {
        let chosen = self.triangle_materials.as_ref().and_then(|materials| {
            materials.choices.get(triangle as usize).map(|&choice| &materials.palette[usize::from(choice)])
        });
        chosen.unwrap_or(&self.material)
    }
}

#[derive(Clone)]
pub struct Collider<S: Space> {
    pub body: u32,
    /// The number of `def.group`.
    pub group: u16,
    pub def: ColliderDef<S::Shape>,
}

/// One convex solid or surface of a collider.
#[derive(Clone)]
pub struct Part<S: Space> {
    pub geometry: S::Geometry,
    /// In the body's own frame.
    pub transform: Transform,
    pub extent: Extent,
    /// In kg/m³; zero in a sensor.
    pub density: f32,
    pub body: u32,
    pub collider: u32,
    /// The body's next part.
    pub next: u32,
    /// The head of its list of pairs.
    pub first_pair: u32,
}

impl<S: Space> Part<S> {
    /// The part's frame, from its body's centre of mass.
    #[inline(always)]
    pub fn centred(&self, body: &Body) -> Transform {
        Transform { translation: self.transform.translation - body.local_centre, ..self.transform }
    }
}
