//! A joint between steps. Every kind is six axes, each locked, limited, powered or free.

use super::curve::{Curve, Station};
use super::measure;
use plummet_core::lanes::Record;
use plummet_core::rigid::Body;
use plummet_core::rigid::solver::AxisRule;
use plummet_core::{Point, Pose, Transform, Vec3, record};
use std::sync::Arc;

/// The class of joints that hold two points together and do nothing else.
pub const BALL: u8 = 0;
const GENERAL: u8 = 1;
/// The class of joints whose first frame slides along a curve.
pub const PATH: u8 = 2;

record! {
    /// What a joint does to its second body, by axis: impulses within a step, and forces between steps.
    pub struct Loads<R> {
        /// Of locks and limits.
        pub holding: [R; 6],
        pub driving: [R; 6],
        pub cone: R,
    }
}

record! {
    /// The rules of a joint. The axes are along the first frame's x, y and z, then the twist about x, then the y and z
    /// of the swing's rotation vector.
    #[derive(PartialEq)]
    pub struct Rules<R> {
        pub axes: [AxisRule<R>; 6],
        /// One over the most that the swing may be about y and about z: the half-axes of an ellipse.
        pub inverse_cone: [R; 2],
        /// 1 if the first axis is the distance between the frames.
        pub radial: R,
        /// The stiffness and damping of the limits and the cone, for each unit of mass; zero if they are hard.
        pub cushion: [R; 2],
        /// 1 if the first axis is the distance along a curve, and 2 if turns are measured from the curve's frame too.
        pub tracking: R,
    }
}

/// A path joint's curve, which is fixed in the first frame.
#[derive(Clone)]
pub struct Rail {
    pub curve: Arc<Curve>,
    /// Where on it the second frame was last, and in which lap.
    pub place: [f32; 2],
}

/// What a ball joint reads and writes comes first.
#[derive(Clone)]
#[repr(C)]
pub struct JointData {
    /// In each body's own frame; for the world, from `origin`.
    pub frames: [Transform; 2],
    pub origin: Point,
    class: u8,
    driven: bool,
    fragile: bool,
    pub loads: Loads<f32>,
    /// Counted on past a full turn, in radians.
    pub twist: f32,
    /// The force and the torque on the second body, over the last step. A plain ball joint does not keep them.
    pub mean_load: [Vec3; 2],
    rules: Rules<f32>,
    breaking_load: [f32; 2],
    pub path: Option<Rail>,
    /// For each axis: whether it has a motor, and the friction that drives it while it has none.
    pub powered: [bool; 6],
    pub friction: [f32; 6],
    /// What the user asked for.
    pub kind: crate::world::JointKind,
    /// The user's axis `i` is axis `(i + 3 - rolled) % 3` here, so that a lone hinge axis is the twist.
    pub rolled: usize,
}

impl JointData {
    pub fn new(kind: crate::world::JointKind, frames: [Transform; 2], origin: Point, rules: Rules<f32>) -> Self {
        let loads = Loads::zeroed();
        let mut joint = Self {
            frames,
            origin,
            class: BALL,
            driven: false,
            fragile: false,
            mean_load: [Vec3::ZERO; 2],
            breaking_load: [f32::INFINITY; 2],
            path: None,
            powered: [false; 6],
            friction: [0.0; 6],
            loads,
            twist: 0.0,
            rules,
            kind,
            rolled: 0,
        };
        joint.set_rules(rules);
        joint
    }

    pub fn rules(&self) -> &Rules<f32> {
        &self.rules
    }

    pub fn set_rules(&mut self, rules: Rules<f32>) {
        let (linear, angular) = rules.axes.split_at(3);
        let ball = linear.iter().all(|axis| *axis == AxisRule::locked())
            && angular.iter().all(|axis| *axis == AxisRule::free())
            && rules.inverse_cone == [0.0; 2];
        self.mean_load = self.load();
        self.class = match rules.tracking > 0.0 {
            true => PATH,
            false if ball && !self.fragile => BALL,
            false => GENERAL,
        };
        self.driven = rules.axes.iter().any(AxisRule::is_driven);
        // What an old rule was doing must not outlive it.
        let bounds = |rules: &Rules<f32>| (rules.axes.map(AxisRule::bounds), rules.inverse_cone);
        if bounds(&rules) != bounds(&self.rules) {
            self.loads = Loads::zeroed();
        }
        for (force, AxisRule { drive, .. }) in self.loads.driving.iter_mut().zip(rules.axes) {
            *force = force.clamp(-drive.strength, drive.strength);
        }
        self.rules = rules;
    }

    pub fn class(&self) -> u8 {
        self.class
    }

    pub fn is_driven(&self) -> bool {
        self.driven
    }

    pub fn is_settling(&self, bodies: [Option<&Body>; 2], dt: f32) -> bool {
        self.rules.axes.iter().any(AxisRule::aims) && {
            let before = self.positions(bodies.map(|body| body.map(Body::earlier)).each_ref().map(Option::as_ref));
            let mut axes = self.rules.axes.iter().zip(before).zip(self.positions(bodies));
            axes.any(|((rule, before), now)| rule.is_settling([before, now], dt))
        }
    }

    pub fn is_fragile(&self) -> bool {
        self.fragile
    }

    pub fn breaking_load(&self) -> [f32; 2] {
        self.breaking_load
    }

    pub fn set_breaking_load(&mut self, load: [f32; 2]) {
        (self.breaking_load, self.fragile) = (load, load != [f32::INFINITY; 2]);
        self.set_rules(self.rules);
    }

    /// The force and the torque on the second body.
    pub fn load(&self) -> [Vec3; 2] {
        let [x, y, z, ..] = self.loads.holding;
        if self.class == BALL { [Vec3::new(x, y, z), Vec3::ZERO] } else { self.mean_load }
    }

    /// Of a path: the place beside the second frame.
    pub fn station(&self, bodies: [Option<&Body>; 2]) -> Option<Station<f32>> {
        let Rail { curve, place } = self.path.as_ref()?;
        Some(curve.follow(self.pose(0, bodies[0]).to_local(self.pose(1, bodies[1]).position), *place))
    }

    /// Where the frame of one side is in the world.
    #[inline]
    pub fn pose(&self, side: usize, body: Option<&Body>) -> Pose {
        body.map_or(Pose::from(self.origin), Body::pose) * self.frames[side]
    }

    /// The arm from each centre of mass to its frame, and the gap from the first frame to the second.
    #[inline(always)]
    pub fn reach(&self, bodies: [Option<&Body>; 2]) -> ([Vec3; 2], Vec3) {
        let end = |side: usize| match bodies[side] {
            Some(body) => (body.centre, body.rotation * (self.frames[side].translation - body.local_centre)),
            None => (self.origin, self.frames[side].translation),
        };
        let ((centre_a, arm_a), (centre_b, arm_b)) = (end(0), end(1));
        ([arm_a, arm_b], (centre_b + arm_b) - (centre_a + arm_a))
    }

    /// Where each axis is now.
    pub fn positions(&self, bodies: [Option<&Body>; 2]) -> [f32; 6] {
        let [a, b] = [0, 1].map(|side| self.pose(side, bodies[side]));
        let gap = a.to_local(b.position);
        let mut linear = if self.rules.radial > 0.0 { Vec3::X * gap.length() } else { gap };
        let mut heading = a.rotation;
        if let Some(Station { point, frame, distance, .. }) = self.station(bodies) {
            linear = frame.inverse() * (gap - point) + Vec3::X * distance;
            heading = if self.rules.tracking > 1.0 { heading * frame } else { heading };
        }
        let angular = measure::angles([heading, b.rotation], self.twist).0;
        [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z]
    }
}
