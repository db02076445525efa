//! From what the user says of a joint to the rules of its six axes.

use super::joint::{Heading, Placement};
use super::{Axis, Joint, JointKind, Motor};
use crate::kernels::joint::{AxisRule, Drive, JointData, Rules};
use plummet_core::lanes::Record;
use plummet_core::rigid::Body;
use plummet_core::{Point, Pose, Quat, Result, Transform, check};
use std::f32::consts::TAU;

/// The narrowest cone, in radians. Its inverse has to be finite.
const NARROWEST_CONE: f32 = 1e-3;
/// A new joint that is further than this from where it wants to be, in metres or radians, wakes its bodies.
const STRAIN: f32 = 0.005;

/// One change to a joint's rules. An axis of `None` is the main one.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Limits(Option<Axis>, f32, f32),
    Motor(Option<Axis>, Option<Motor>),
    Cone([f32; 2]),
}

impl JointKind {
    /// The axes that can be limited and driven, the main one first.
    fn adjustable(self) -> &'static [Axis] {
        match self {
            Self::Weld => &[],
            Self::Revolute => &[Axis::TurnX],
            Self::Prismatic | Self::Distance => &[Axis::MoveX],
            Self::Ball => &[Axis::TurnX, Axis::TurnY, Axis::TurnZ],
            Self::SixAxis => &Axis::ALL,
        }
    }

    pub(super) fn main_axis(self) -> Option<Axis> {
        self.adjustable().first().copied().filter(|_| self != Self::SixAxis)
    }

    pub(super) fn rules(self) -> Rules<f32> {
        let free = |axis| self == Self::Distance || (self != Self::SixAxis && self.adjustable().contains(&axis));
        let axes = Axis::ALL.map(|axis| if free(axis) { AxisRule::free() } else { AxisRule::locked() });
        Rules { axes, inverse_cone: [0.0; 2], radial: f32::from(self == Self::Distance) }
    }
}

impl JointData {
    /// The place of one of the user's axes among the six.
    pub(super) fn place_of(&self, axis: Axis) -> usize {
        axis as usize / 3 * 3 + (axis as usize + 3 - self.rolled) % 3
    }

    fn adjustable_place(&self, axis: Option<Axis>) -> Result<usize> {
        match axis.or(self.kind.main_axis()) {
            Some(axis) if self.kind.adjustable().contains(&axis) => Ok(self.place_of(axis)),
            Some(axis) => Err(check::unsupported(format!("a {:?} joint has no {axis:?} to limit or drive", self.kind))),
            None => Err(check::unsupported(format!("a {:?} joint has no main axis to limit or drive", self.kind))),
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        let mut rules = *self.rules();
        match edit {
            Edit::Limits(axis, low, high) => {
                let rule = &mut rules.axes[self.adjustable_place(axis)?];
                let least = if self.kind == JointKind::Distance { 0.0 } else { -check::MAX_OFFSET };
                check::within("the lower limit", low, f32::NEG_INFINITY, check::MAX_OFFSET)?;
                check::within("the upper limit", high, low.max(least), f32::INFINITY)?;
                *rule = AxisRule { drive: rule.drive, ..AxisRule::between(low, high) };
            }
            Edit::Motor(axis, motor) => {
                rules.axes[self.adjustable_place(axis)?].drive = motor.map_or(Ok(Drive::zeroed()), Motor::checked)?;
            }
            Edit::Cone(angles) => {
                if !self.kind.adjustable().contains(&Axis::TurnY) || self.rolled != 0 {
                    return Err(check::unsupported("only a joint whose main axis can swing has a cone"));
                }
                for (inverse, angle) in rules.inverse_cone.iter_mut().zip(angles) {
                    *inverse =
                        1.0 / check::within("the cone's half-angle", angle, 0.0, f32::INFINITY)?.max(NARROWEST_CONE);
                }
            }
        }
        self.set_rules(rules);
        Ok(())
    }

    /// Whether a lock, limit, cone or spring would move the bodies from where they are.
    pub(super) fn is_strained(&self, bodies: [Option<&Body>; 2]) -> bool {
        let (positions, Rules { axes, inverse_cone, .. }) = (self.positions(bodies), self.rules());
        let swing = [0, 1].map(|axis| positions[4 + axis] * inverse_cone[axis]);
        swing[0] * swing[0] + swing[1] * swing[1] > 1.0 + STRAIN
            || axes.iter().zip(positions).any(|(AxisRule { low, high, drive }, at)| {
                let pulled = drive.stiffness > 0.0 && drive.strength > 0.0 && (drive.target - at).abs() > STRAIN;
                pulled || at < low - STRAIN || at > high + STRAIN
            })
    }

    /// Makes a lone turning axis the twist, which alone can count whole turns.
    fn roll(&mut self) {
        let mut rules = *self.rules();
        self.rolled = match [3, 4, 5].map(|axis| rules.axes[axis] == AxisRule::locked()) {
            [true, false, true] if rules.inverse_cone == [0.0; 2] => 1,
            [true, true, false] if rules.inverse_cone == [0.0; 2] => 2,
            _ => return,
        };
        rules.axes.chunks_mut(3).for_each(|axes| axes.rotate_left(self.rolled));
        self.set_rules(rules);
        let roll = self.rolling();
        self.frames.iter_mut().for_each(|frame| frame.rotation = frame.rotation * roll);
    }

    /// From the user's frames to those here.
    pub(super) fn rolling(&self) -> Quat {
        let third = Quat::from_xyzw(0.5, 0.5, 0.5, 0.5);
        [Quat::IDENTITY, third, third.inverse()][self.rolled]
    }
}

impl Joint {
    pub(super) fn build(&self, bodies: [Option<&Body>; 2]) -> Result<JointData> {
        let (frames, origin) = self.placement.frames(bodies)?;
        let mut data = JointData::new(self.kind, frames, origin, self.kind.rules());
        if self.kind == JointKind::Distance {
            let length = data.positions(bodies)[0];
            data.edit(Edit::Limits(None, length, length))?;
        }
        self.edits.iter().try_for_each(|&edit| data.edit(edit))?;
        data.roll();
        // Of the angles that look alike, it starts at the one nearest to its limits.
        let (twist, rule) = (data.positions(bodies)[3], data.rules().axes[3]);
        data.twist = twist + TAU * libm::roundf((twist.clamp(rule.low, rule.high) - twist) / TAU);
        let beyond = |angle: f32| (angle - angle.clamp(rule.low, rule.high)).abs();
        let next = data.twist + if data.twist < rule.low { TAU } else { -TAU };
        data.twist = if beyond(next) < beyond(data.twist) { next } else { data.twist };
        Ok(data)
    }
}

impl Placement {
    /// The frame on each body, and the origin of the world's end.
    fn frames(self, bodies: [Option<&Body>; 2]) -> Result<([Transform; 2], Point)> {
        let (anchors, heading) = match self {
            Self::Local([a, b], origin) => {
                return Ok(([check::transform(a)?, check::transform(b)?], check::point("the anchor", origin)?));
            }
            Self::World { anchors, heading } => (anchors, heading),
        };
        let dynamic = bodies.iter().flatten().rev().min_by_key(|body| !body.is_dynamic());
        let [a, b] = anchors.unwrap_or([dynamic.map_or(Point::ORIGIN, |body| body.centre); 2]);
        let anchors = [check::point("the anchor", a)?, check::point("the anchor", b)?];
        let rotation = match heading {
            Heading::Axis(axis) => Quat::from_arc(crate::Vec3::X, check::direction("the axis", axis)?),
            Heading::Frame(rotation) => check::rotation("the frame's rotation", rotation)?,
        };
        let origin = anchors[usize::from(bodies[1].is_none())];
        let frame = |side: usize| {
            Pose::new(anchors[side], rotation).relative_to(bodies[side].map_or(Pose::from(origin), Body::pose))
        };
        Ok(([check::transform(frame(0))?, check::transform(frame(1))?], origin))
    }
}
