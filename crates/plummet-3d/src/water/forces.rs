//! Lift and drag.
//!
//! Both are found once a step, which is stable only if the body is heavy beside the water's stiffness and drag. A body
//! that is too light is lent the mass that it lacks, without its weight, and its bobbing is damped. That is an implicit
//! step in the form of added mass, so contacts and joints see it too, and no state of rest is changed by it.

use super::soak::Dip;
use crate::space::Space3;
use crate::world::State;
use plummet_core::math::Real;
use plummet_core::rigid::{Body, Part};
use plummet_core::{Quat, Vec3};

/// A mass of this many times `stiffness × dt²` takes a dozen steps or more to bob once. Stiffness is reckoned as lift
/// over depth, and that of a cone's tip is three times as much.
const LEAST_MASS: f32 = 4.0;
/// The waves that a slow body makes cost it this many times `√(g × size)` of speed in the law of drag.
const WAVE_MAKING: f32 = 2.0;
/// Puts angular drag on the scale at which 0.1 ends a crate's rocking about as 0.5 ends its bobbing.
const TURNING: f32 = 4.0;
/// A floater is at rest under this share of `√(g × size)`. It then sleeps within 0.1% of its size from its waterline.
const AT_REST: f32 = 5e-4;
/// Thinner boxes round parts count as this thick, in metres, like the flat hulls in them.
const THINNEST: f32 = 1e-3;

/// The sums over a body's wet parts. Each triple of moments is about the body's principal axes.
pub(super) struct Load {
    /// The lift for each kilogram of water displaced, in m/s².
    lift: Vec3,
    /// The side of a cube as large as the boxes round the body's parts, in metres.
    size: f32,
    /// `√(g × size)`, in m/s.
    pace: f32,
    /// In kg.
    displaced: f32,
    force: Vec3,
    torque: Vec3,
    /// In N/m and N m.
    stiffness: (f32, Vec3),
    /// In N s/m and N m s.
    drag: (f32, Vec3),
    /// The water's velocity, times the mass displaced.
    momentum: Vec3,
}

impl Load {
    pub fn new(state: &State, index: u32) -> Self {
        let (body, gravity) = (&state.bodies[index], state.settings.gravity);
        let parts = state.parts_of(index).map(|part| &state.parts[part]);
        let solids = parts.filter(|part| !state.colliders[part.collider].def.sensor);
        let sides = solids.map(|part| part.geometry.bounds(Quat::IDENTITY).size());
        let boxes = sides.map(|size| size.max(Vec3::splat(THINNEST * f32::from(size.min_element() == 0.0))));
        let size = libm::cbrtf(boxes.map(|size| size.x * size.y * size.z).sum::<f32>().lesser(1e18));
        Self {
            lift: gravity * -(body.gravity_scale.greater(0.0) * body.buoyancy_scale),
            size,
            pace: (gravity.length() * size).sqrt(),
            displaced: 0.0,
            force: Vec3::ZERO,
            torque: Vec3::ZERO,
            stiffness: (0.0, Vec3::ZERO),
            drag: (0.0, Vec3::ZERO),
            momentum: Vec3::ZERO,
        }
    }

    pub fn add(&mut self, body: &Body, part: &Part<Space3>, dip: &Dip) {
        let displaced = dip.water.density * dip.volume;
        let lift = self.lift * displaced;
        let radii = radii_squared(body, part, dip.lever);

        let through = body.linear_velocity - dip.velocity;
        let resistance = |speed: f32| displaced / self.size * (WAVE_MAKING * self.pace + 0.5 * speed);
        let linear = dip.water.linear_drag * resistance(through.length());
        let angular = dip.water.angular_drag * TURNING * resistance(body.angular_velocity.length() * self.size);
        self.drag = (self.drag.0 + linear, self.drag.1 + radii * angular);

        let stiffness = lift.length() / dip.depth.greater(1e-9);
        // Lift that acts away from the centre of mass also swings the body like a pendulum.
        let pendulum = Vec3::splat(lift.length() * dip.lever.length()).min(radii * (lift.length() / self.size));
        self.stiffness = (self.stiffness.0 + stiffness, self.stiffness.1 + radii * stiffness + pendulum);
        self.momentum += dip.velocity * displaced;

        self.displaced += displaced;
        self.force += lift - through * linear;
        self.torque += dip.lever.cross(lift);
    }

    /// Whether the water carries the body, and has yet to bring it to rest. The usual test of rest would stop it at
    /// the turn of a slow bob.
    pub fn is_settling(&self, body: &Body) -> bool {
        let speed = body.linear_velocity.length() + body.angular_velocity.length() * self.size;
        let is_carried = self.displaced * body.buoyancy_scale > 0.5 * body.mass || body.gravity_scale <= 0.0;
        (is_carried || self.pace == 0.0) && speed > AT_REST * self.pace.greater(0.1)
    }

    pub fn apply(&self, body: &mut Body, dt: f32) {
        let (spring, springs) = (self.stiffness.0 * (LEAST_MASS * dt), self.stiffness.1 * (LEAST_MASS * dt));
        let mass = body.mass.greater((self.drag.0 + spring) * dt);
        let through = body.linear_velocity - self.momentum / self.displaced.greater(f32::MIN_POSITIVE);
        // What is lent is dragged at the body's own rate, or a light body would coast for ever.
        let coasting = |drag: f32, own: f32, whole: f32| (whole - own) * (drag / own).lesser(0.25 / dt);
        let (sliding, bobbing) = (coasting(self.drag.0, body.mass, mass), spring * (1.0 - body.mass / mass));

        let mut moments = body.moments.max((self.drag.1 + springs) * dt);
        // The solver takes them in rising order.
        moments.y = moments.y.greater(moments.x);
        moments.z = moments.z.greater(moments.y);
        // Each principal axis is braked by itself: a torque that strayed onto a rod's long axis would spin it up.
        let axes = body.rotation * body.principal_axes;
        let up = axes.inverse() * Vec3::Y;
        let rate = |axis: usize| {
            let (drag, own, whole) = (self.drag.1[axis], body.moments[axis], moments[axis]);
            let (rocking, upright) = (springs[axis] * (1.0 - own / whole), up[axis] * up[axis]);
            drag + rocking * (1.0 - upright) + coasting(drag, own, whole) * upright
        };
        let braking = axes * (axes.inverse() * body.angular_velocity).scale([0, 1, 2].map(rate).into());

        body.force += self.force - through.scale(Vec3::new(sliding, bobbing, sliding));
        body.torque += self.torque - braking;
        body.gravity_scale *= body.mass / mass;
        (body.mass, body.moments) = (mass, moments);
    }
}

/// The mean squared distance from each of the body's principal axes of a box like the part's, put at `lever`.
fn radii_squared(body: &Body, part: &Part<Space3>, lever: Vec3) -> Vec3 {
    let to_axes = body.principal_axes.inverse();
    let size = part.geometry.bounds(to_axes * part.transform.rotation).size();
    let lever = to_axes * (body.rotation.inverse() * lever);
    let spread = lever.scale(lever) + size.scale(size) / 12.0;
    Vec3::new(spread.y + spread.z, spread.x + spread.z, spread.x + spread.y)
}
