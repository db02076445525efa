//! A joint's main axis, measured for a link: one at a time, and whether or not the joint itself has anything to move.

use super::JointData;
use crate::JointKind;
use crate::kernels::twist::{Stance, Twist};
use crate::space::Space2;
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::Body;
use plummet_core::rigid::solver::{Gauge, Kernels};

impl JointData {
    /// Of a hinge, a slide or a distance, whose bodies have come as far as `stances` say.
    pub fn gauge(&self, bodies: [Option<&Body>; 2], stances: [&Stance<f32>; 2], [a, b]: [&Twist<f32>; 2]) -> Gauge {
        let (heading, turn) = self.bearing(bodies);
        if self.kind == JointKind::Revolute {
            let position = (turn + (stances[1].spun - stances[0].spun)).wrapped_to(0.0);
            return Gauge {
                position,
                is_angle: true,
                rows: [[Vec3::ZERO, -Vec3::Z], [Vec3::ZERO, Vec3::Z]],
                bend: 0.0,
            };
        }
        let (arms, gap) = self.reach(bodies);
        let mut levers = [0, 1].map(|side| stances[side].turn * arms[side]);
        let gap = gap + (stances[1].travel + (levers[1] - arms[1])) - (stances[0].travel + (levers[0] - arms[0]));
        let radial = self.rules().radial > 0.0;
        let direction = gap.try_normalize().filter(|_| radial).unwrap_or(stances[0].turn * heading);
        if !radial {
            levers[0] += gap;
        }
        let (position, sideways) = (gap.dot(direction), direction.cross(b.at(levers[1]) - a.at(levers[0])));
        let veering = sideways * if radial { sideways / position.greater(1e-3) } else { 2.0 * a.angular };
        let outward = levers[0] * (a.angular * a.angular) - levers[1] * (b.angular * b.angular);
        let [first, second] = levers.map(|lever| [direction.lifted(), Vec3::Z * lever.cross(direction)]);
        Gauge {
            position,
            is_angle: false,
            rows: [first.map(|row| -row), second],
            bend: veering + outward.dot(direction),
        }
    }

    /// The position that [`JointData::gauge`] gives between steps.
    pub fn gauged_position(&self, bodies: [Option<&Body>; 2]) -> f32 {
        self.gauge(bodies, [&Space2::fixed_stance(); 2], [&Twist::zero(); 2]).position
    }
}
