//! Rigid bodies, and the mass that bodies and colliders state.

use glam::DVec3;
use plummet_core::Result;

use super::Reader;
use super::transform::{Placement, quaternion};
use crate::usd::model::{Body, Mass, Motion};

impl Reader<'_> {
    /// Makes the prim a body if it is one. Otherwise it belongs to its parent's body.
    pub(super) fn read_body(&mut self, index: usize) -> Result<()> {
        let prim = &self.stage.prims[index];
        self.body_of[index] = prim.parent.and_then(|parent| self.body_of[parent]);
        if !prim.has("PhysicsRigidBodyAPI") {
            return Ok(());
        }
        if !prim.flag("physics:rigidBodyEnabled", true)? {
            return self.owner(index).map(drop);
        }
        let units = self.model.units;
        let vector = |name| prim.finite(name).map(|v| units.upright() * DVec3::from(v.unwrap_or_default()));
        let body = Body {
            motion: if prim.flag("physics:kinematicEnabled", false)? { Motion::Kinematic } else { Motion::Dynamic },
            linear_velocity: vector("physics:velocity")? * units.metres,
            angular_velocity: vector("physics:angularVelocity")? * 1_f64.to_radians(),
            asleep: prim.flag("physics:startsAsleep", false)?,
            mass: self.stated_mass(index, &self.placement(index)?)?,
            ..self.static_body(index)?
        };
        self.add_body(index, body);
        Ok(())
    }

    /// The body that a prim belongs to. If there is none, the prim becomes a static body.
    pub(super) fn owner(&mut self, prim: usize) -> Result<usize> {
        match self.body_of[prim] {
            Some(body) => Ok(body),
            None => self.static_body(prim).map(|body| self.add_body(prim, body)),
        }
    }

    fn add_body(&mut self, prim: usize, body: Body) -> usize {
        self.model.bodies.push(body);
        *self.body_of[prim].insert(self.model.bodies.len() - 1)
    }

    fn static_body(&self, prim: usize) -> Result<Body> {
        Ok(Body {
            path: self.stage.prims[prim].path.clone(),
            motion: Motion::Static,
            frame: self.placement(prim)?.frame,
            linear_velocity: DVec3::ZERO,
            angular_velocity: DVec3::ZERO,
            asleep: false,
            mass: Mass::default(),
            colliders: Vec::new(),
        })
    }

    /// A prim's MassAPI, in the frame of its placement.
    pub(super) fn stated_mass(&self, prim: usize, placement: &Placement) -> Result<Mass> {
        let (prim, units) = (&self.stage.prims[prim], self.model.units);
        if !prim.has("PhysicsMassAPI") {
            return Ok(Mass::default());
        }
        let moments = DVec3::from(prim.finite("physics:diagonalInertia")?.unwrap_or_default());
        if moments.min_element() < 0.0 {
            return Err(prim.fault("physics:diagonalInertia", "cannot be negative"));
        }
        let centre = prim.unbounded("physics:centerOfMass")?.map(DVec3::from);
        let axes = quaternion(prim, "physics:principalAxes")?;
        Ok(Mass {
            mass: Some(prim.amount("physics:mass", 0.0)? * units.kilograms).filter(|mass| *mass > 0.0),
            centre: centre.filter(|centre| centre.is_finite()).map(|centre| placement.stretch * centre),
            inertia: (moments != DVec3::ZERO).then(|| (moments * units.moment(), axes)),
        })
    }
}
