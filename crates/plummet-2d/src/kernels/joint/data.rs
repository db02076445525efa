//! A joint between steps. Every kind is three axes, each locked, limited, powered or free.

use crate::JointKind;
use plummet_core::lanes::Record;
use plummet_core::math::{Real, Vec2};
use plummet_core::rigid::Body;
use plummet_core::rigid::solver::AxisRule;
use plummet_core::{Point, Pose, Transform, Vec3, record};

/// The class of joints that hold two points together and do nothing else.
pub const PIN: u8 = 0;
const GENERAL: u8 = 1;
/// The place of the turn among the axes.
pub const TURN: usize = 2;

record! {
    /// What a joint does to its second body, by axis: impulses within a step, and forces between steps.
    pub struct Loads<R> {
        /// Of locks and limits.
        pub holding: [R; 3],
        pub driving: [R; 3],
    }
}

record! {
    /// The rules of a joint. The axes are along the first frame's x and y, and then the turn.
    #[derive(PartialEq)]
    pub struct Rules<R> {
        pub axes: [AxisRule<R>; 3],
        /// 1 if the first axis is the distance between the frames.
        pub radial: R,
        /// The stiffness and damping of the limits, for each unit of mass; zero if they are hard.
        pub cushion: [R; 2],
    }
}

#[derive(Clone)]
pub struct JointData {
    /// In each body's own frame; for the world, from `origin`.
    pub frames: [Transform; 2],
    pub origin: Point,
    class: u8,
    pub loads: Loads<f32>,
    /// The turn, counted on past a full one, in radians.
    pub twist: f32,
    /// The force and the torque on the second body, over the last step. A plain pin does not keep them.
    pub mean_load: [Vec3; 2],
    rules: Rules<f32>,
    breaking_load: [f32; 2],
    /// For each axis: whether it has a motor, and the friction that drives it while it has none.
    pub powered: [bool; 3],
    pub friction: [f32; 3],
    /// What the user asked for.
    pub kind: JointKind,
    /// If it is a spring between particles: its rest length in metres, and its stiffness.
    pub spring: Option<[f32; 2]>,
}

impl JointData {
    pub fn new(kind: JointKind, frames: [Transform; 2], origin: Point, rules: Rules<f32>) -> Self {
        let (loads, mean_load, breaking_load) = (Loads::zeroed(), [Vec3::ZERO; 2], [f32::INFINITY; 2]);
        let (powered, friction) = ([false; 3], [0.0; 3]);
        let mut joint = Self {
            frames,
            origin,
            class: PIN,
            loads,
            twist: 0.0,
            mean_load,
            rules,
            breaking_load,
            powered,
            friction,
            kind,
            spring: None,
        };
        joint.set_rules(rules);
        joint
    }

    pub fn rules(&self) -> &Rules<f32> {
        &self.rules
    }

    pub fn set_rules(&mut self, rules: Rules<f32>) {
        let pin = rules.axes == [AxisRule::locked(), AxisRule::locked(), AxisRule::free()] && !self.is_fragile();
        self.mean_load = self.load();
        self.class = if pin { PIN } else { GENERAL };
        if rules.axes.map(AxisRule::bounds) != self.rules.axes.map(AxisRule::bounds) {
            self.loads = Loads::zeroed();
        }
        for (force, rule) in self.loads.driving.iter_mut().zip(rules.axes) {
            *force = force.within(-rule.drive.strength, rule.drive.strength);
        }
        self.rules = rules;
    }

    pub fn class(&self) -> u8 {
        self.class
    }

    pub fn is_driven(&self) -> bool {
        self.class != PIN && self.rules.axes.iter().any(AxisRule::is_driven)
    }

    pub fn is_settling(&self, bodies: [Option<&Body>; 2], dt: f32) -> bool {
        self.rules.axes.iter().any(AxisRule::aims) && {
            let before = self.positions(bodies.map(|body| body.map(Body::earlier)).each_ref().map(Option::as_ref));
            let now = self.positions(bodies);
            (0..3).any(|axis| self.rules.axes[axis].is_settling([before[axis], now[axis]], dt))
        }
    }

    pub fn is_fragile(&self) -> bool {
        self.breaking_load != [f32::INFINITY; 2]
    }

    pub fn breaking_load(&self) -> [f32; 2] {
        self.breaking_load
    }

    pub fn set_breaking_load(&mut self, load: [f32; 2]) {
        self.breaking_load = load;
        self.set_rules(self.rules);
    }

    /// The force and the torque on the second body.
    pub fn load(&self) -> [Vec3; 2] {
        let [x, y, _] = self.loads.holding;
        if self.class == PIN { [Vec3::new(x, y, 0.0), Vec3::ZERO] } else { self.mean_load }
    }

    /// Where the frame of one side is in the world.
    #[inline]
    pub fn pose(&self, side: usize, body: Option<&Body>) -> Pose {
        body.map_or(Pose::from(self.origin), Body::pose) * self.frames[side]
    }

    /// The arm from each centre of mass to its frame, and the gap from the first frame to the second.
    #[inline(always)]
    pub fn reach(&self, bodies: [Option<&Body>; 2]) -> ([Vec2; 2], Vec2) {
        let [(a, arm_a), (b, arm_b)] = [0, 1].map(|side| {
            let anchor = self.frames[side].translation;
            bodies[side].map_or((self.origin, anchor.flat()), |body| {
                (body.centre, body.rotation.flat() * (anchor - body.local_centre).flat())
            })
        });
        ([arm_a, arm_b], (b.flat() + arm_b) - (a.flat() + arm_a))
    }

    /// The first frame's x axis, and the turn from there to the second frame.
    #[inline(always)]
    pub fn bearing(&self, bodies: [Option<&Body>; 2]) -> (Vec2, f32) {
        let [a, b] = [0, 1].map(|side| {
            let frame = self.frames[side].rotation.flat();
            bodies[side].map_or(frame, |body| body.rotation.flat() * frame)
        });
        (a.heading(), (a.inverse() * b).angle().wrapped_to(self.twist))
    }

    /// Where each axis is now.
    pub fn positions(&self, bodies: [Option<&Body>; 2]) -> [f32; 3] {
        let ((heading, turn), (_, gap)) = (self.bearing(bodies), self.reach(bodies));
        if self.rules.radial > 0.0 { [gap.length(), 0.0, turn] } else { [heading.dot(gap), heading.cross(gap), turn] }
    }
}
