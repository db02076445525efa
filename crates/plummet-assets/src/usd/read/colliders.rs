//! Which prims collide, and for which body.

use glam::DQuat;
use plummet_core::Result;

use super::Reader;
use super::shapes::Form;
use crate::usd::model::{Collider, Fit, Frame, Geometry, Mass, Motion};

const COLLISION: &str = "PhysicsCollisionAPI";

/// In kg/m³.
const DEFAULT_DENSITY: f64 = 1000.0;

impl Reader<'_> {
    pub(super) fn read_collider(&mut self, index: usize) -> Result<()> {
        let stage = self.stage;
        let prim = &stage.prims[index];
        if !prim.has(COLLISION) || !prim.flag("physics:collisionEnabled", true)? {
            return Ok(());
        }
        if self.is_shape(index) {
            return self.add_collider(index, index);
        }
        // Omniverse has written the API on a parent, for all the shapes below it.
        let below = || stage.subtree(index).skip(1);
        let in_own_body = |shape| {
            stage
                .lineage(shape)
                .take_while(|&above| above != index)
                .all(|between| !stage.prims[between].has("PhysicsRigidBodyAPI"))
        };
        let shapes: Vec<_> = below().filter(|&shape| self.is_shape(shape) && in_own_body(shape)).collect();
        let kind = if prim.type_name.is_empty() { "prim" } else { &prim.type_name };
        if shapes.is_empty() || below().any(|other| stage.prims[other].has(COLLISION)) {
            self.warn(index, format!("{COLLISION} is ignored here: the {kind} has no shape of its own"));
            return Ok(());
        }
        self.warn(index, format!("{COLLISION} belongs on shapes, not on this {kind}: the shapes below it collide"));
        self.owner(index)?;
        shapes.into_iter().try_for_each(|shape| self.add_collider(shape, index))
    }

    /// `holder` is the prim that has the CollisionAPI.
    pub(super) fn add_collider(&mut self, prim: usize, holder: usize) -> Result<()> {
        let placement = self.placement(prim)?;
        let Form { mut geometry, offset, volume } = self.shape(prim, holder, &placement)?;
        let body = self.owner(holder)?;
        if self.model.bodies[body].motion == Motion::Dynamic {
            match &mut geometry {
                Geometry::Plane => {
                    self.warn(prim, "a plane has no end and cannot be part of a dynamic body: it is left out");
                    return Ok(());
                }
                Geometry::Mesh { fit: fit @ Fit::Exact, .. } => {
                    self.warn(prim, "a dynamic body cannot be a triangle mesh: its convex decomposition is used");
                    *fit = Fit::Decomposition;
                }
                _ => {}
            }
        }
        let material = self.material(prim)?;
        let density = self.stated_density(prim, body)?.or(material.and_then(|material| material.density));
        let collider = Collider {
            path: self.stage.prims[prim].path.clone(),
            body,
            frame: self.model.bodies[body].frame.inverse() * placement.frame * offset,
            geometry: self.share(geometry),
            density: density.unwrap_or(DEFAULT_DENSITY),
            volume,
            mass: seen_from(offset, self.stated_mass(prim, &placement)?),
            surface: material.map(|material| material.surface),
            group: None,
            colour: self.colour(prim),
        };
        self.model.bodies[body].colliders.push(self.model.colliders.len());
        self.model.colliders.push(collider);
        self.collider_prims.push(prim);
        Ok(())
    }

    /// The collider's own density, or else its body's.
    fn stated_density(&self, collider: usize, body: usize) -> Result<Option<f64>> {
        let body = self.stage.find(&self.model.bodies[body].path);
        for prim in [collider].into_iter().chain(body).map(|prim| &self.stage.prims[prim]) {
            if prim.has("PhysicsMassAPI") && prim.amount("physics:density", 0.0)? > 0.0 {
                return Ok(Some(prim.amount("physics:density", 0.0)? * self.model.units.density()));
            }
        }
        Ok(None)
    }

    /// Stores equal geometries once, so that the instances of a mesh share one hull or decomposition.
    fn share(&mut self, geometry: Geometry) -> usize {
        let key = postcard::to_allocvec(&geometry).expect("plain data serialises");
        let geometries = &mut self.model.geometries;
        *self.geometry_indices.entry(key).or_insert_with(|| {
            geometries.push(geometry);
            geometries.len() - 1
        })
    }

    /// The first display colour on the prim or above it. A flawed one is as good as none.
    fn colour(&self, prim: usize) -> Option<[f32; 3]> {
        self.stage.lineage(prim).find_map(|prim| {
            let colours = self.stage.prims[prim].numbers("primvars:displayColor").ok()??;
            colours.first_chunk().map(|colour| colour.map(|channel| channel as f32))
        })
    }
}

fn seen_from(frame: Frame, mass: Mass) -> Mass {
    let inverse = frame.inverse();
    let turned = |(moments, axes): (_, DQuat)| (moments, inverse.rotation * axes);
    Mass { centre: mass.centre.map(|centre| inverse.apply(centre)), inertia: mass.inertia.map(turned), ..mass }
}
