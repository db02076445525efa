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

/// The largest frequency of a soft limit in Hz, and its largest damping ratio.
const STIFFEST: f32 = 1e4;

/// One change to a joint's rules. An axis of `None` is the main one.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Limits(Option<Axis>, f32, f32),
    Motor(Option<Axis>, Option<Motor>),
    Cone([f32; 2]),
    /// Limits on all the moves, or all the turns, that are not locked.
    Range {
        turning: bool,
        low: f32,
        high: f32,
    },
    Length(f32),
    Cushion {
        hertz: f32,
        damping_ratio: f32,
    },
    /// Here `None` is every axis that can be driven.
    Friction(Option<Axis>, f32),
    BreakingLoad([f32; 2]),
}

impl JointKind {
    /// The axes that can be limited and driven, the main one first.
    pub(super) fn adjustable(self) -> &'static [Axis] {
        match self {
            Self::Weld => &[],
            Self::Revolute => &[Axis::TurnX],
            Self::Prismatic | Self::Distance | Self::Cable | Self::Path | Self::Pulley => &[Axis::MoveX],
            Self::Ball => &[Axis::TurnX, Axis::TurnY, Axis::TurnZ],
            Self::SixAxis => &Axis::ALL,
        }
    }

    pub(super) fn main_axis(self) -> Option<Axis> {
        self.adjustable().first().copied().filter(|_| self != Self::SixAxis)
    }

    /// Whether its main axis is the distance between two points.
    fn is_radial(self) -> bool {
        matches!(self, Self::Distance | Self::Cable | Self::Pulley)
    }

    pub(super) fn rules(self) -> Rules<f32> {
        let free = |axis| self.is_radial() || (self != Self::SixAxis && self.adjustable().contains(&axis));
        let axes = Axis::ALL.map(|axis| if free(axis) { AxisRule::free() } else { AxisRule::locked() });
        Rules { axes, radial: f32::from(self.is_radial()), ..Rules::zeroed() }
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

    /// If it fails, the joint may be left half changed.
    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        let mut rules = *self.rules();
        match edit {
            Edit::Limits(axis, low, high) => self.limit(&mut rules.axes[self.adjustable_place(axis)?], low, high)?,
            Edit::Range { turning, low, high } => self.limit_all(&mut rules, turning, low, high)?,
            Edit::Length(length) => self.limit(&mut rules.axes[0], self.shortest(length)?, length)?,
            Edit::Motor(axis, motor) => {
                let place = self.adjustable_place(axis)?;
                rules.axes[place].drive = motor.map_or(Ok(Drive::zeroed()), Motor::checked)?;
                self.powered[place] = rules.axes[place].drive.strength > 0.0;
            }
            Edit::Cone(angles) => rules.inverse_cone = self.inverse_cone(angles)?,
            Edit::Cushion { hertz, damping_ratio } => rules.cushion = self.cushion(hertz, damping_ratio)?,
            Edit::Friction(axis, friction) => self.set_friction(axis, friction)?,
            Edit::BreakingLoad([force, torque]) => self.set_breaking_load([
                check::within("the breaking force", force, 0.0, f32::INFINITY)?,
                check::within("the breaking torque", torque, 0.0, f32::INFINITY)?,
            ]),
        }
        for (place, rule) in rules.axes.iter_mut().enumerate().filter(|&(place, _)| !self.powered[place]) {
            let rubs = self.friction[place] > 0.0 && !rule.is_locked();
            rule.drive =
                if rubs { Motor::speed(0.0).strength(self.friction[place]).checked()? } else { Drive::zeroed() };
        }
        self.set_rules(rules);
        Ok(())
    }

    fn limit(&self, rule: &mut AxisRule<f32>, low: f32, high: f32) -> Result<()> {
        let least = if self.kind.is_radial() { 0.0 } else { -check::MAX_OFFSET };
        check::within("the lower limit", low, f32::NEG_INFINITY, check::MAX_OFFSET)?;
        check::within("the upper limit", high, low.max(least), f32::INFINITY)?;
        let [low, high] = match self.path.as_ref().filter(|path| !path.curve.looping) {
            Some(path) => [low, high].map(|bound| bound.clamp(0.0, path.curve.length())),
            None => [low, high],
        };
        *rule = AxisRule { drive: rule.drive, ..AxisRule::between(low, high) };
        Ok(())
    }

    fn limit_all(&self, rules: &mut Rules<f32>, turning: bool, low: f32, high: f32) -> Result<()> {
        let places = self.kind.adjustable().iter().map(|&axis| self.place_of(axis));
        let mut places =
            places.filter(|&place| (place >= 3) == turning && !self.rules().axes[place].is_locked()).peekable();
        if places.peek().is_none() {
            let what = if turning { "rotation" } else { "travel" };
            return Err(check::unsupported(format!("this {:?} joint allows no {what} to bound", self.kind)));
        }
        places.try_for_each(|place| self.limit(&mut rules.axes[place], low, high))
    }

    /// The lower limit that goes with a length.
    fn shortest(&self, length: f32) -> Result<f32> {
        check::within("the length", length, 0.0, check::MAX_OFFSET)?;
        match self.kind {
            JointKind::Distance => Ok(length),
            JointKind::Cable => Ok(f32::NEG_INFINITY),
            kind => Err(check::unsupported(format!("a {kind:?} joint has no length"))),
        }
    }

    fn inverse_cone(&self, angles: [f32; 2]) -> Result<[f32; 2]> {
        if !self.kind.adjustable().contains(&Axis::TurnY) || self.rolled != 0 {
            return Err(check::unsupported("only a joint whose main axis can swing has a cone"));
        }
        let inverse = |angle| {
            check::within("the cone's half-angle", angle, 0.0, f32::INFINITY)
                .map(|angle| 1.0 / angle.max(NARROWEST_CONE))
        };
        Ok([inverse(angles[0])?, inverse(angles[1])?])
    }

    fn cushion(&self, hertz: f32, damping_ratio: f32) -> Result<[f32; 2]> {
        if self.kind == JointKind::Weld {
            return Err(check::unsupported("a Weld joint has no limits to soften"));
        }
        let rate = TAU * check::within("the limits' frequency", hertz, 0.0, STIFFEST)?;
        Ok([rate * rate, 2.0 * rate * check::within("the limits' damping ratio", damping_ratio, 0.0, STIFFEST)?])
    }

    fn set_friction(&mut self, axis: Option<Axis>, friction: f32) -> Result<()> {
        check::not_negative("the joint's friction", friction)?;
        if self.kind == JointKind::Weld {
            return Err(check::unsupported("a Weld joint has no axis to give friction"));
        }
        for &axis in if axis.is_some() { axis.as_slice() } else { self.kind.adjustable() } {
            self.friction[self.adjustable_place(Some(axis))?] = friction;
        }
        Ok(())
    }

    /// See [`Joint::stiffness`].
    fn make_springy(&mut self, stiffness: f32) -> Result<()> {
        let (hertz, damping_ratio) = (1.0 + 8.0 * check::within("the stiffness", stiffness, 0.0, 1.0)?, 0.5);
        let rule = self.rules().axes[0];
        match self.kind {
            JointKind::Distance | JointKind::Cable if stiffness == 1.0 => Ok(()),
            JointKind::Distance if rule.is_locked() => {
                self.edit(Edit::Limits(None, f32::NEG_INFINITY, f32::INFINITY))?;
                self.edit(Edit::Motor(None, Some(Motor::position(rule.low).frequency(hertz, damping_ratio))))
            }
            JointKind::Distance | JointKind::Cable => self.edit(Edit::Cushion { hertz, damping_ratio }),
            kind => Err(check::unsupported(format!("a {kind:?} joint has no stiffness"))),
        }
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
        self.powered.chunks_mut(3).for_each(|axes| axes.rotate_left(self.rolled));
        self.friction.chunks_mut(3).for_each(|axes| axes.rotate_left(self.rolled));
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
        let mut data = self.placement.build(self.kind, bodies)?;
        if matches!(self.kind, JointKind::Distance | JointKind::Cable) {
            data.edit(Edit::Length(data.positions(bodies)[0]))?;
        }
        self.edits.iter().try_for_each(|&edit| data.edit(edit))?;
        self.stiffness.map_or(Ok(()), |stiffness| data.make_springy(stiffness))?;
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
    fn build(&self, kind: JointKind, bodies: [Option<&Body>; 2]) -> Result<JointData> {
        let (frames, origin) = match *self {
            Self::Path(ref path) => return path.build(bodies),
            Self::Pulley(pulley) => return pulley.placement(0).build(kind, bodies),
            Self::Local(..) if matches!(kind, JointKind::Path | JointKind::Pulley) => {
                return Err(check::unsupported(format!("two frames are not enough to make a {kind:?} joint")));
            }
            Self::Local([a, b], origin) => {
                ([check::transform(a)?, check::transform(b)?], check::point("the anchor", origin)?)
            }
            Self::World { anchors, heading } => Self::frames(anchors, heading, bodies)?,
        };
        Ok(JointData::new(kind, frames, origin, kind.rules()))
    }

    /// The frame on each body, and the origin of the world's end.
    fn frames(
        anchors: Option<[Point; 2]>,
        heading: Heading,
        bodies: [Option<&Body>; 2],
    ) -> Result<([Transform; 2], Point)> {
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
