//! A wheel's spring, damper and bump stop.
//!
//! All act along the ground's normal, and the spring is as far compressed as the unloaded wheel would be sunk. So it
//! stores energy at any angle, and has its frequency whatever the caster.

use super::row::{Hosts, Row, Support};
use crate::vehicle::machine::{Corner, Forces};
use crate::vehicle::probe::Footing;
use plummet_core::math::Real;
use std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub struct Strut {
    row: Row,
    mobility: f32,
    /// In N/m and N s/m.
    stiffness: f32,
    damping: f32,
    incline: f32,
    /// Along the normal, in metres: at the start of the step, at present, and at the bump stop.
    first_depth: f32,
    depth: f32,
    deepest: f32,
}

impl Strut {
    /// For a wheel that carries `mass`, and has an anti-roll bar this stiff.
    pub fn new(corner: &Corner, footing: &Footing, support: Support, [mass, bar]: [f32; 2], hosts: &Hosts) -> Self {
        let (wheel, row) = (&corner.wheel, Row::along(footing.ground.normal, footing.levers, support));
        let rate = TAU * wheel.suspension_frequency;
        let (stiffness, depth) = (mass * rate * rate, (wheel.suspension_length - footing.length) * footing.incline);
        // The kick repeats the last force, which makes the spring lead by a substep. That damps it already.
        let damping = 2.0 * mass * rate * wheel.suspension_damping - hosts.h * stiffness;
        Self {
            row,
            mobility: row.mobility(&row, hosts),
            stiffness,
            // With less damping than this, a spring too stiff for the substep would gain energy.
            damping: damping.greater(hosts.h * (stiffness + 2.0 * bar)),
            incline: footing.incline,
            first_depth: depth,
            depth,
            deepest: wheel.suspension_travel * footing.incline,
        }
    }

    pub fn start(&self, forces: &Forces, hosts: &mut Hosts) {
        self.row.push(forces.load(), hosts);
    }

    pub fn follow(&mut self, hosts: &Hosts, elapsed: f32) {
        self.depth = self.first_depth - self.row.travel(hosts, elapsed);
    }

    /// How far the spring is compressed along the normal, in metres.
    pub fn compression(&self) -> f32 {
        self.depth.within(0.0, self.deepest)
    }

    /// The same along the strut.
    pub fn rise(&self) -> f32 {
        self.compression() / self.incline
    }

    /// `bar` is the anti-roll bar's force.
    pub fn spring(&self, forces: &mut Forces, bar: f32, hosts: &mut Hosts) {
        let pull = self.stiffness * self.compression() + bar;
        let force = self.row.damped(forces.spring, pull, self.damping, self.mobility, hosts);
        self.row.set(&mut forces.spring, force.greater(0.0).only(self.depth > 0.0), hosts);
    }

    pub fn stop(&self, forces: &mut Forces, recovering: bool, hosts: &mut Hosts) {
        self.row.stop(&mut forces.stop, self.deepest - self.depth, recovering, self.mobility, hosts);
    }
}
