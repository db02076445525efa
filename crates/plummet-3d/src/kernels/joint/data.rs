//! A joint between steps. Every kind is six axes, each locked, limited, powered or free.

use super::measure;
use plummet_core::lanes::Record;
use plummet_core::rigid::Body;
use plummet_core::{Point, Pose, Transform, Vec3, record};

/// The class of joints that hold two points together and do nothing else.
pub const BALL: u8 = 0;
const GENERAL: u8 = 1;

/// The bound of an axis that has none. Finite, so that it can be multiplied.
pub const UNBOUNDED: f32 = 1e18;

record! {
    /// A motor, which pushes with `stiffness × (target - position) + damping × (speed - velocity)`.
    #[derive(Debug, PartialEq)]
    pub struct Drive<R> {
        pub stiffness: R,
        pub damping: R,
        pub target: R,
        pub speed: R,
        /// The largest force or torque; zero for no motor.
        pub strength: R,
        /// 1 if the gains are for each unit of the mass that the axis moves.
        pub per_mass: R,
    }
}

record! {
    /// What one axis may do. It is locked if its bounds are both zero.
    #[derive(Debug, PartialEq)]
    pub struct AxisRule<R> {
        pub low: R,
        pub high: R,
        pub drive: Drive<R>,
    }
}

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
    }
}

impl AxisRule<f32> {
    pub fn between(low: f32, high: f32) -> Self {
        Self { low: low.max(-UNBOUNDED), high: high.min(UNBOUNDED), drive: Drive::zeroed() }
    }

    pub fn locked() -> Self {
        Self::between(0.0, 0.0)
    }

    pub fn free() -> Self {
        Self::between(-UNBOUNDED, UNBOUNDED)
    }

    pub fn is_locked(&self) -> bool {
        self.low == self.high
    }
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
    pub loads: Loads<f32>,
    /// Counted on past a full turn, in radians.
    pub twist: f32,
    rules: Rules<f32>,
    /// What the user asked for.
    pub kind: crate::world::JointKind,
    /// The user's axis `i` is axis `(i + 3 - rolled) % 3` here, so that a lone hinge axis is the twist.
    pub rolled: usize,
}

impl JointData {
    pub fn new(kind: crate::world::JointKind, frames: [Transform; 2], origin: Point, rules: Rules<f32>) -> Self {
        let loads = Loads::zeroed();
        let mut joint = Self { frames, origin, class: BALL, driven: false, loads, twist: 0.0, rules, kind, rolled: 0 };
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
        self.class = if ball { BALL } else { GENERAL };
        self.driven = rules.axes.iter().any(|axis| axis.drive.speed != 0.0 && axis.drive.strength > 0.0);
        // What an old rule was doing must not outlive it.
        let bounds = |rules: &Rules<f32>| {
            (rules.axes.map(|axis| (axis.is_locked(), axis.high - axis.low < 2.0 * UNBOUNDED)), rules.inverse_cone)
        };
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
        let linear = if self.rules.radial > 0.0 { Vec3::X * gap.length() } else { gap };
        let angular = measure::angles([a.rotation, b.rotation], self.twist).0;
        [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z]
    }
}
