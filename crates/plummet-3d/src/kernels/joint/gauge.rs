//! A joint's main axis, measured for a link: one at a time, and whether or not the joint itself has anything to move.

use super::{JointData, measure};
use crate::kernels::twist::{Stance, Twist};
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::Body;
use plummet_core::rigid::solver::Gauge;

impl JointData {
    /// Of a hinge, a slide or a distance, whose bodies have come as far as `stances` say.
    pub fn gauge(&self, bodies: [Option<&Body>; 2], stances: [&Stance<f32>; 2], [a, b]: [&Twist<f32>; 2]) -> Gauge {
        let frames = [0, 1].map(|side| stances[side].turn * self.pose(side, bodies[side]).rotation);
        if self.kind == crate::JointKind::Revolute {
            let (angles, [axis, ..]) = measure::angles(frames, 0.0);
            let rows = [[Vec3::ZERO, -axis], [Vec3::ZERO, axis]];
            return Gauge { position: angles.x, is_angle: true, rows, bend: 0.0 };
        }
        let (arms, gap) = self.reach(bodies);
        let mut levers = [0, 1].map(|side| stances[side].turn * arms[side]);
        let gap = gap + (stances[1].travel + (levers[1] - arms[1])) - (stances[0].travel + (levers[0] - arms[0]));
        let (direction, radial) = (frames[0].axes()[0], self.rules().radial > 0.0);
        let direction = gap.try_normalize().filter(|_| radial).unwrap_or(direction);
        if !radial {
            levers[0] += gap;
        }
        let (position, velocity) = (gap.dot(direction), b.at(levers[1]) - a.at(levers[0]));
        let inward = |twist: &Twist<f32>, lever| twist.angular.cross(twist.angular.cross(lever)).dot(direction);
        let veering = match radial {
            true => velocity.cross(direction).length_squared() / position.greater(1e-3),
            false => 2.0 * velocity.cross(a.angular).dot(direction),
        };
        Gauge {
            position,
            is_angle: false,
            rows: [[-direction, direction.cross(levers[0])], [direction, levers[1].cross(direction)]],
            bend: veering + inward(b, levers[1]) - inward(a, levers[0]),
        }
    }

    /// The position that [`JointData::gauge`] gives between steps.
    pub fn gauged_position(&self, bodies: [Option<&Body>; 2]) -> f32 {
        let still = <crate::space::Space3 as plummet_core::rigid::solver::Kernels>::fixed_stance();
        self.gauge(bodies, [&still; 2], [&Twist::zero(); 2]).position
    }
}
