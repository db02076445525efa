//! From the steering input to each wheel's angle, or each track's speed.

use super::machine::Machine;
use super::solve::UNDERSTEER;
use super::{Side, Wheel};
use plummet_core::math::Real;
use plummet_core::{Quat, Vec3};

/// A rider closes the gap to the wanted turn at this rate, per second.
const RIDER_RATE: f32 = 4.0;
/// And takes at least this many seconds from upright to full lean, since the tyres have to push the bike over.
const LEAN_TIME: f32 = 0.6;
/// The share of the tyres' grip that a rider spends on turning.
const RIDER_GRIP: f32 = 0.75;

impl Machine {
    /// For the coming step, with the chassis turned by `rotation`, under gravity of this strength.
    pub fn steer(&mut self, rotation: Quat, gravity: f32, dt: f32) {
        if self.hull.tracked {
            self.steer_tracks();
        } else if self.hull.tuning.balances {
            self.choose_curvature(gravity, dt);
            self.steer_forks(rotation, gravity);
        } else {
            self.steer_axles();
        }
    }

    /// The inner track stops at half lock, and runs backwards beyond that.
    fn steer_tracks(&mut self) {
        let steering = self.hull.controls.steering;
        let inner = if steering > 0.0 { Side::Right } else { Side::Left };
        for corner in &mut self.corners {
            corner.ratio = if corner.wheel.side() == Some(inner) { 1.0 - 2.0 * steering.abs() } else { 1.0 };
        }
    }

    /// The z of the line on which the centre of a turn lies.
    fn pivot(&self) -> f32 {
        let fixed = self.wheels().filter(|wheel| wheel.max_steer == 0.0);
        let (sum, count) = fixed.fold((0.0, 0.0), |(sum, count), wheel| (sum + wheel.place().z, count + 1.0));
        if count > 0.0 { sum / count } else { 0.5 * self.span().iter().sum::<f32>() }
    }

    /// Ackermann's geometry: the inner wheel turns further, so that both circle one centre. Wheels that all steer one
    /// way stay parallel.
    fn steer_axles(&mut self) {
        let (pivot, steering) = (self.pivot(), self.hull.controls.steering);
        let crabs = [1.0, -1.0].into_iter().any(|way| self.wheels().all(|wheel| wheel.max_steer * way > 0.0));
        for corner in &mut self.corners {
            let (place, angle) = (corner.wheel.place(), steering * corner.wheel.max_steer);
            corner.posture.steer = if angle == 0.0 || crabs || (place.z - pivot).abs() < 0.1 * corner.wheel.radius {
                angle
            } else {
                let (sine, cosine) = libm::sincosf(angle);
                libm::atan2f(sine, cosine + sine * place.x / (place.z - pivot))
            };
        }
    }

    /// Full steering asks for the tightest turn that the fork, the lean and the grip allow.
    fn choose_curvature(&mut self, gravity: f32, dt: f32) {
        let grips = self.corners.iter().filter_map(|corner| Some(corner.ground?.friction[0]));
        let Some(friction) = grips.reduce(Real::lesser) else { return };
        let (pivot, hull) = (self.pivot(), self.hull);
        let lock = |wheel: &Wheel| {
            libm::tanf(wheel.max_steer.abs().lesser(1.4)) * (wheel.place().z - pivot).abs().inverse_or_zero()
        };
        let sideways = gravity * libm::tanf(hull.tuning.max_lean).lesser(RIDER_GRIP * friction);
        let by_fork = self.wheels().map(lock).fold(0.0, Real::greater);
        let tightest = by_fork.lesser(sideways / (hull.speed * hull.speed).greater(1e-6));
        let change = (hull.controls.steering * tightest - hull.curvature) * (RIDER_RATE * dt).lesser(1.0);
        let most = tightest * dt / LEAN_TIME;
        self.hull.curvature = (hull.curvature + change.within(-most, most)).within(-tightest, tightest);
    }

    /// Turns each fork so that its wheel rolls along the curve, whatever the lean and the caster.
    fn steer_forks(&mut self, rotation: Quat, gravity: f32) {
        let (pivot, curvature) = (self.pivot(), self.hull.curvature);
        let slip = UNDERSTEER * libm::tanf(self.wanted_lean(gravity)) * self.hull.speed.signum();
        for corner in self.corners.iter_mut().filter(|corner| corner.wheel.max_steer != 0.0) {
            let (wheel, place) = (&corner.wheel, corner.wheel.place());
            let normal = corner.ground.map_or(Vec3::Y, |ground| rotation.inverse() * ground.normal);
            let ahead = Vec3::X.cross(normal);
            let path =
                ahead * (1.0 + curvature * place.x) - normal.cross(ahead) * (curvature * (place.z - pivot) + slip);
            let angle = libm::atan2f(-path.x, Vec3::X.cross(wheel.strut()).dot(path));
            corner.posture.steer = angle.within(-wheel.max_steer.abs(), wheel.max_steer.abs());
        }
    }

    /// The lean to the right at which gravity balances the turn, in radians.
    pub fn wanted_lean(&self, gravity: f32) -> f32 {
        let (hull, most) = (&self.hull, self.hull.tuning.max_lean);
        libm::atan2f(hull.speed * hull.speed * hull.curvature, gravity).within(-most, most)
    }
}
