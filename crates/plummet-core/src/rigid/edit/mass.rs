//! A body's mass, centre of mass and inertia, from its parts and from what the user has set.

use crate::Result;
use crate::math::{Quat, Real, Sym3, Vec3};
use crate::rigid::{BodyKind, MassDef, Space, State};

/// A body with nothing to weigh is 1 kg, and turns like a ball of this radius in metres.
const NOMINAL_RADIUS: f32 = 0.1;
/// The least moment of inertia as a share of the largest. Beyond it `f32` cannot invert the tensor.
const THINNEST: f32 = 1e-5;
/// What the densities give is held to the range of a mass that is set, in kg.
const MASSES: (f64, f64) = (1e-12, 1e15);

/// A body's mass and how it is spread, in its own frame.
pub struct Weight {
    pub mass: f32,
    pub centre: Vec3,
    /// The principal moments in rising order, and their axes.
    pub inertia: (Vec3, Quat),
}

impl<S: Space> State<S> {
    pub fn set_mass(&mut self, body: u32, mass: MassDef) -> Result<()> {
        mass.validate()?;
        self.infos[body].mass = mass;
        self.reweigh(body);
        Ok(())
    }

    /// Scenery may have very many parts, and no step reads its weight, so that is found only when asked for.
    pub fn weight(&self, index: u32) -> Weight {
        let body = &self.bodies[index];
        match body.kind {
            BodyKind::Static => self.weigh(index),
            _ => Weight { mass: body.mass, centre: body.local_centre, inertia: (body.moments, body.principal_axes) },
        }
    }

    /// Follows a change to the body's parts or mass through to its pairs and its sleep.
    pub(super) fn reweigh(&mut self, body: u32) {
        if self.bodies[body].kind == BodyKind::Static {
            return;
        }
        let centre = self.bodies[body].local_centre;
        self.update_mass(body);
        self.awake.changed |= self.awake.has(body);
        if self.bodies[body].is_dynamic() || self.bodies[body].local_centre != centre {
            self.refresh_pairs(body, |_| true);
            self.refit_body(body);
            self.wake_dynamic(body);
        }
    }

    fn weigh(&self, index: u32) -> Weight {
        let def = self.infos[index].mass;
        let (natural, centre, spread) = self.weigh_parts(index);
        let mass = def.mass.unwrap_or(if natural > 0.0 { natural.clamp(MASSES.0, MASSES.1) as f32 } else { 1.0 });
        let (moments, axes) = match def.inertia {
            Some((moments, axes)) => Sym3::from_principal(moments, axes.normalize()).principal(),
            None if natural > 0.0 => {
                let (moments, axes) = spread.principal();
                (moments * mass, axes)
            }
            None => (Vec3::splat(0.4 * mass * NOMINAL_RADIUS * NOMINAL_RADIUS), Quat::IDENTITY),
        };
        let moments = moments.max(Vec3::splat(THINNEST * moments.z));
        Weight { mass, centre: def.centre.unwrap_or(centre), inertia: (moments, axes) }
    }

    /// Leaves the body's own frame where it is, and every point of it as fast as it was.
    pub(super) fn update_mass(&mut self, index: u32) {
        let Weight { mass, centre, inertia } = self.weigh(index);
        let body = &mut self.bodies[index];
        let (pose, shift) = (body.pose(), centre - body.local_centre);
        (body.mass, (body.moments, body.principal_axes)) = (mass, inertia);
        if shift != Vec3::ZERO {
            body.linear_velocity = body.velocity_at(pose.rotation * shift);
            body.constrain_velocity();
            body.local_centre = centre;
            body.place(pose);
        }
        self.update_extents(index);
    }

    /// The same for a body whose centre of mass is known.
    pub(in crate::rigid) fn weigh_in_place(&mut self, index: u32) {
        let Weight { mass, inertia, .. } = self.weigh(index);
        let body = &mut self.bodies[index];
        (body.mass, (body.moments, body.principal_axes)) = (mass, inertia);
        self.update_extents(index);
    }

    /// The mass, the centre of mass, and the inertia of each kilogram about that, in the body's frame. Parts count by
    /// their share of the mass, so that no size or density can overflow.
    fn weigh_parts(&self, body: u32) -> (f64, Vec3, Sym3) {
        let solids = || {
            self.parts_of(body).map(|part| &self.parts[part]).filter_map(|part| {
                let unit = S::unit_mass(&part.geometry)?;
                let mass = f64::from(unit.volume) * f64::from(part.density);
                (mass > 0.0).then_some((mass, part.transform, unit))
            })
        };
        let total: f64 = solids().map(|(mass, ..)| mass).sum();
        let share = |mass: f64| (mass / total) as f32;
        let centre = solids().fold(Vec3::ZERO, |sum, (mass, frame, unit)| sum + frame * unit.centre * share(mass));
        let spread = solids().fold(Sym3::default(), |sum, (mass, frame, unit)| {
            let own = unit.inertia.scaled(share(mass) / unit.volume).rotated(frame.rotation);
            sum + own + Sym3::point_mass(frame * unit.centre - centre, share(mass))
        });
        (total, centre, spread)
    }

    fn update_extents(&mut self, body: u32) {
        let (centre, mut inner_radius, mut reach) = (self.bodies[body].local_centre, f32::MAX, 0.0);
        self.for_parts_of(body, |state, part| {
            let part = &mut state.parts[part];
            part.extent = S::extent(&part.geometry, part.transform.inverse() * centre);
            (inner_radius, reach) =
                (inner_radius.lesser(part.extent.inner_radius), reach.greater(part.extent.turning_reach));
        });
        let inner_radius = if inner_radius == f32::MAX { NOMINAL_RADIUS } else { inner_radius };
        (self.bodies[body].inner_radius, self.bodies[body].turning_reach) = (inner_radius, reach);
    }
}
