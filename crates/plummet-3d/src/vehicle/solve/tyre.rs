//! A tyre's friction, solved at once with its wheel's spin and brake. A wheel is so much lighter than its load that
//! relaxing them in turn would let a braked vehicle creep.
//!
//! A rolling tyre slips in proportion to its force and its speed, so a standing one does not slip at all. The force
//! is held within a circle, and there opposes the slip.

use super::drivetrain::Spin;
use super::row::{Hosts, Row, Support};
use crate::vehicle::machine::{Corner, Rotor};
use crate::vehicle::probe::Footing;
use plummet_core::Vec3;
use plummet_core::math::Real;

/// The force over the load for each unit of slip. Steered tyres are softer, so that a car runs wide rather than spins.
const STIFFNESS: f32 = 25.0;
const STEERED_STIFFNESS: f32 = 16.0;
/// How many radians further a steered tyre slips than the others, for each g of a turn.
pub const UNDERSTEER: f32 = 1.0 / STEERED_STIFFNESS - 1.0 / STIFFNESS;
/// Slip is measured against at least this speed, in m/s.
const CRAWL: f32 = 1.0;
/// The share of its rotor's mobility that keeps a tyre's equations solvable when the chassis has locks.
const SLACK: f32 = 1e-6;
const NEWTON_STEPS: usize = 3;

/// A symmetric matrix over forwards and sideways.
#[derive(Clone, Copy)]
struct Mobility {
    along: f32,
    across: f32,
    mixed: f32,
}

impl Mobility {
    fn plus(self, along: f32, across: f32) -> Self {
        Self { along: self.along + along, across: self.across + across, ..self }
    }

    /// The force that changes the slip by this much. Scaled first, so that no mass can overflow the determinant.
    fn solve(self, [forward, side]: [f32; 2]) -> [f32; 2] {
        let scale = 1.0 / (self.along + self.across);
        let [along, across, mixed] = [self.along, self.across, self.mixed].map(|term| term * scale);
        let scale = scale / (along * across - mixed * mixed).greater(1e-9);
        [(across * forward - mixed * side) * scale, (along * side - mixed * forward) * scale]
    }

    /// The force of at most `limit` that stops the `slip`, or else opposes what is left of it. That is the trust-region
    /// problem, and this is Newton's method on the inverse of the force's size.
    fn resist(self, slip: [f32; 2], limit: f32) -> [f32; 2] {
        let (mut loosened, wanted) = (self, slip.map(|slip| -slip));
        let mut force = loosened.solve(wanted);
        for _ in 0..NEWTON_STEPS {
            let size = length(force);
            if size <= 1.001 * limit {
                break;
            }
            let unit = force.map(|part| part / size);
            let bend = loosened.solve(unit);
            let more = (size / limit - 1.0) / (unit[0] * bend[0] + unit[1] * bend[1]);
            loosened = loosened.plus(more, more);
            force = loosened.solve(wanted);
        }
        let size = length(force);
        if size > limit { force.map(|part| part * (limit / size)) } else { force }
    }
}

fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}

#[derive(Clone, Copy)]
pub struct Tyre {
    /// Forwards and to the left.
    rows: [Row; 2],
    first_directions: [Vec3; 2],
    normal: Vec3,
    mobility: Mobility,
    /// The inverse of its stiffness; zero for a track.
    softness: f32,
}

impl Tyre {
    pub fn new(corner: &Corner, footing: &Footing, support: Support, tracked: bool, hosts: &Hosts) -> Self {
        let normal = footing.ground.normal;
        let forward = footing.axle.cross(normal).normalize();
        let first_directions = [forward, normal.cross(forward)];
        let rows @ [ahead, aside] = first_directions.map(|direction| Row::along(direction, footing.levers, support));
        let [along, across, mixed] =
            [[ahead, ahead], [aside, aside], [ahead, aside]].map(|[a, b]| a.mobility(&b, hosts));
        let stiffness = if corner.wheel.max_steer == 0.0 { STIFFNESS } else { STEERED_STIFFNESS };
        let softness = (1.0 / stiffness).only(!tracked);
        Self { rows, first_directions, normal, mobility: Mobility { along, across, mixed }, softness }
    }

    pub fn push(&self, force: [f32; 2], hosts: &mut Hosts) {
        self.rows.iter().zip(force).for_each(|(row, force)| row.push(force, hosts));
    }

    /// Forwards over the ground, in m/s.
    pub fn speed(&self, hosts: &Hosts) -> f32 {
        self.rows[0].speed(hosts)
    }

    /// Turns with the chassis, and turns the `force` that is acting too. Else a bend would be a jolt in each step.
    pub fn follow(&mut self, force: [f32; 2], hosts: &mut Hosts) {
        let ([forward, left], turn) = (self.first_directions, hosts.all[0].shift[1].dot(self.normal));
        let scale = 1.0 / (1.0 + turn * turn).sqrt();
        self.push(force.map(|part| -part), hosts);
        self.rows[0].direction = (forward + left * turn) * scale;
        self.rows[1].direction = (left - forward * turn) * scale;
        self.push(force, hosts);
    }

    /// `friction` is its coefficient.
    pub fn grip(&self, corner: &mut Corner, friction: f32, (rotor, spin): (&mut Rotor, &Spin), hosts: &mut Hosts) {
        let (old, load, ratio, own) = (corner.forces.tyre, corner.forces.load(), corner.ratio, self.mobility);
        let speeds = self.rows.each_ref().map(|row| row.speed(hosts));
        // The speeds as they would be without the tyre and the brake.
        let forward = speeds[0] - own.along * old[0] - own.mixed * old[1];
        let side = speeds[1] - own.mixed * old[0] - own.across * old[1];
        let free = rotor.speed + (ratio * old[0] - rotor.brake) * spin.mobility;

        let give = self.softness * speeds[0].abs() * load.inverse_or_zero() + SLACK * spin.mobility;
        // A force too small to change the wheel's speed counts as none.
        let (soft, limit) = (own.plus(give, give), friction * load);
        let resist = |mobility: Mobility, slip| match limit * spin.mobility > 1e-9 {
            true => mobility.resist(slip, limit),
            false => [0.0; 2],
        };
        let mut force = resist(soft, [forward, side]);
        let holding = ratio * force[0] - free / spin.mobility;
        (rotor.brake, rotor.speed) = (holding.within(-spin.brake, spin.brake), 0.0);
        if rotor.brake != holding {
            let braked = free + rotor.brake * spin.mobility;
            force = resist(soft.plus(ratio * ratio * spin.mobility, 0.0), [forward - ratio * braked, side]);
            rotor.speed = braked - ratio * force[0] * spin.mobility;
        }
        self.push([force[0] - old[0], force[1] - old[1]], hosts);
        corner.forces.tyre = force;
    }

    /// The speed of sliding over that of rolling or of travel, up to 1.
    pub fn slip(&self, tread_speed: f32, hosts: &Hosts) -> f32 {
        let [forward, side] = self.rows.each_ref().map(|row| row.speed(hosts));
        let scale = length([forward, side]).greater(tread_speed.abs()).greater(CRAWL);
        (length([forward - tread_speed, side]) / scale).lesser(1.0)
    }
}
