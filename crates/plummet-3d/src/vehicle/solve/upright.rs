//! The torques that hold a chassis up: a rider's balance, and the limit on tilt. Nothing takes their reaction.

use super::row::{Hosts, Row};
use crate::vehicle::machine::{Hull, Machine};
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::Body;

/// Of the critically damped spring that brings the lean to where it is wanted, in rad/s.
const BALANCE_RATE: f32 = 20.0;
/// Its largest torque, over that of the vehicle's weight when it lies on its side.
const BALANCE_STRENGTH: f32 = 3.0;

#[derive(Clone, Copy)]
struct Balance {
    row: Row,
    /// How far it should lean further to the right, in radians.
    error: f32,
    /// About the line through the tyres, in kg m².
    inertia: f32,
    strength: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Upright {
    balance: Option<Balance>,
    /// With the angle that is left before the limit.
    limit: Option<(Row, f32)>,
}

impl Balance {
    fn new(machine: &Machine, chassis: &Body, up: Vec3, gravity: f32) -> Option<Self> {
        let [left, top, _] = chassis.rotation.axes();
        let heading = left.cross(up).try_normalize().filter(|_| machine.hull.tuning.balances && top.dot(up) > 0.0)?;
        let lowest = machine.wheels().map(|wheel| wheel.place().y - wheel.radius).fold(f32::MAX, Real::lesser);
        let height = (chassis.local_centre.y - lowest).abs().greater(chassis.inner_radius);
        Some(Self {
            row: Row::about(heading),
            error: machine.wanted_lean(gravity) - libm::asinf(left.dot(up).within(-1.0, 1.0)),
            inertia: heading.dot(chassis.inertia() * heading) + chassis.mass * height * height,
            strength: BALANCE_STRENGTH * chassis.mass * gravity * height,
        })
    }
}

impl Upright {
    /// Up is against `gravity`, and without that there is none.
    pub fn new(machine: &Machine, chassis: &Body, gravity: Vec3) -> Self {
        let Some(up) = (-gravity).try_normalize() else { return Self::default() };
        let limit = machine.hull.tuning.max_tilt.map(|most| {
            let top = chassis.rotation * Vec3::Y;
            let axis = top.cross(up);
            let row = Row::about(axis.try_normalize().unwrap_or_else(|| up.perpendicular()));
            (row, most - libm::atan2f(axis.length(), top.dot(up)))
        });
        Self { balance: Balance::new(machine, chassis, up, gravity.length()), limit }
    }

    pub fn start(&self, hull: &mut Hull, hosts: &mut Hosts) {
        let rows = [self.balance.map(|balance| balance.row), self.limit.map(|limit| limit.0)];
        for (row, torque) in rows.into_iter().zip([&mut hull.lean_torque, &mut hull.tilt_torque]) {
            match row {
                Some(row) => row.push(*torque, hosts),
                None => *torque = 0.0,
            }
        }
    }

    pub fn balance(&self, hull: &mut Hull, hosts: &mut Hosts) {
        let Some(Balance { row, error, inertia, strength }) = &self.balance else { return };
        let pull = inertia * BALANCE_RATE * BALANCE_RATE * (error - row.travel(hosts, 0.0));
        let damping = inertia * BALANCE_RATE * (BALANCE_RATE * hosts.h).greater(2.0);
        let torque = row.damped(hull.lean_torque, pull, damping, row.mobility(row, hosts), hosts);
        row.set(&mut hull.lean_torque, torque.within(-strength, *strength), hosts);
    }

    pub fn limit(&self, hull: &mut Hull, recovering: bool, hosts: &mut Hosts) {
        let Some((row, gap)) = &self.limit else { return };
        row.stop(&mut hull.tilt_torque, gap + row.travel(hosts, 0.0), recovering, row.mobility(row, hosts), hosts);
    }
}
