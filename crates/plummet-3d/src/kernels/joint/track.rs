//! What a path adds to a joint's six axes: the first frame slides along the curve, beside the second.
//!
//! If the body turns with the curve, each of its turning axes has a share in the first axis, the travel. Holding the
//! body's heading then does no work.

use super::JointData;
use super::axes::Axes;
use super::curve::Station;
use crate::kernels::twist::Coupling;
use plummet_core::lanes::{LANES, Lanes, Record, gather, scatter};
use plummet_core::math::{Quaternion, Vec3, Vector3};
use plummet_core::record;

record! {
    pub struct Track<R> {
        /// The place on the curve, and the lap.
        pub(super) place: [R; 2],
        /// In the world.
        curvature: Vector3<R>,
        /// How far the curve turns the body about each axis, for each metre travelled.
        pub(super) bends: [R; 3],
    }
}

impl<L: Lanes> Axes<L> {
    /// [`Axes::aim`] for paths, where `gap` is from the origin of the curve.
    #[inline(always)]
    pub fn aim_along<'a>(
        &mut self,
        joint_in_lane: impl Fn(usize) -> &'a JointData,
        coupling: &mut Coupling<L>,
        gap: Vector3<L>,
        turns: [Quaternion<L>; 2],
    ) {
        let [base, second] = [turns[0] * self.frames[0], turns[1] * self.frames[1]];
        let (local, [place, laps], none) = (base.inverse() * gap, self.track.place, L::zero());
        let queries = scatter::<[f32; 8], L>(&[local.x, local.y, local.z, place, laps, none, none, none]);
        let mut stations = [Station::zeroed(); LANES];
        for (lane, (station, [x, y, z, place, laps, ..])) in stations.iter_mut().zip(queries).enumerate() {
            let path = joint_in_lane(lane).path.as_ref().expect("joints of this class have paths");
            *station = path.curve.follow(Vec3::new(x, y, z), [place, laps]);
        }
        let station = gather::<Station<f32>, L>(stations.each_ref());

        let (frame, beside) = (base * station.frame, base * (local - station.point));
        let follows = self.tracking.above(L::one());
        let heading = Quaternion::from_parts(
            Vector3::select(follows, frame.vector(), base.vector()),
            L::select(follows, frame.w, base.w),
        );
        coupling.levers[0] += gap;
        for (i, axis) in frame.axes().into_iter().enumerate() {
            (self.directions[i], self.each.positions[i]) = (axis, beside.dot(axis));
        }
        self.each.positions[0] += station.distance;
        self.aim_turns([heading, second]);

        let turning = Vector3::select(follows, base * station.turning, Vector3::zero());
        let [.., x, y, z] = self.directions;
        self.track = Track {
            place: [station.place, station.laps],
            curvature: base * station.curvature,
            bends: [x.dot(turning), y.dot(turning), z.dot(turning)],
        };
    }

    /// The lanes of a batch are all paths, or none is.
    #[inline(always)]
    pub(super) fn is_tracked(&self) -> bool {
        L::any(self.tracking.above(L::zero()))
    }

    /// Gives the turning axes their share in the travel's answers.
    #[inline(always)]
    pub(super) fn bend_answers(&mut self) {
        for (axis, bend) in (3..).zip(self.track.bends) {
            for other in 0..6 {
                self.each.answers[axis][other] -= self.each.answers[0][other] * bend;
            }
            for other in 0..6 {
                self.each.answers[other][axis] -= self.each.answers[other][0] * bend;
            }
        }
    }

    /// Makes the speeds relative to the curve, as it will be `ahead` seconds from now.
    #[inline(always)]
    pub(super) fn bend_speeds(&self, speeds: &mut [L; 6], ahead: L) {
        let travel = speeds[0];
        for (speed, direction) in speeds[1..3].iter_mut().zip(&self.directions[1..]) {
            *speed -= self.track.curvature.dot(*direction) * (travel * travel * ahead);
        }
        for (speed, bend) in speeds[3..].iter_mut().zip(self.track.bends) {
            *speed -= travel * bend;
        }
    }
}
