//! The kinds of joint in 2D, and what the shared joint API asks of them.

use crate::names::*;

/// What a joint leaves free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing.
    Weld,
    /// Turning, which is its main axis: a hinge.
    Revolute,
    /// Sliding along its frames' x.
    Prismatic,
    /// Everything but the distance between two points: a rod.
    Distance,
    /// What you choose, axis by axis.
    ThreeAxis,
    /// Everything but moving two points further apart than a length.
    Cable,
    /// Everything that a rope over two hooks allows. Its main axis is the length of the first side.
    Pulley,
}

/// One of the three ways in which a joint's second frame can move within its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Along x.
    MoveX,
    /// Along y.
    MoveY,
    /// From x towards y. It counts any number of turns.
    Turn,
}

impl Axis {
    /// The moves, then the turn.
    pub const ALL: [Self; 3] = [Self::MoveX, Self::MoveY, Self::Turn];

    pub(crate) fn is_turn(self) -> bool {
        self == Self::Turn
    }
}

impl Joint {
    /// A hinge. Its angle grows as the second body turns from x towards y.
    pub fn revolute(anchor: impl Into<Point>) -> Self {
        Self::anchored(JointKind::Revolute, anchor.into(), Heading::Axis(Vec2::X))
    }

    /// A joint with this frame in the world, and every axis locked until you [free](Joint::free) or
    /// [limit](Joint::limits_on) it. A wheel on its suspension is one.
    pub fn three_axis(anchor: impl Into<Point>, angle: f32) -> Self {
        Self::anchored(JointKind::ThreeAxis, anchor.into(), Heading::Axis(Vec2::from_angle(angle)))
    }
}

impl JointKind {
    /// The kind that is made axis by axis.
    pub(crate) const GENERAL: Self = Self::ThreeAxis;

    /// The axes that can be limited and driven, the main one first.
    pub(crate) fn adjustable(self) -> &'static [Axis] {
        match self {
            Self::Weld => &[],
            Self::Revolute => &[Axis::Turn],
            Self::Prismatic | Self::Distance | Self::Cable | Self::Pulley => &[Axis::MoveX],
            Self::ThreeAxis => &Axis::ALL,
        }
    }

    pub(crate) fn needs_more_than_frames(self) -> bool {
        self == Self::Pulley
    }
}

impl JointRef<'_> {
    /// Where its frame on each body is in the world. A pulley's are at the first hook and on the first body.
    pub fn frames(&self) -> [Pose; 2] {
        [0, 1].map(|side| self.state.outward(self.data().pose(side, self.ends()[side])))
    }

    /// No 2D joint follows a curve.
    pub(crate) fn track(&self) -> Vec<Point> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Heading {
    Axis(Vec2),
}

impl Heading {
    pub(crate) fn rotation(self) -> Result<Quat> {
        let Self::Axis(axis) = self;
        Ok(Quat::in_plane(check::direction("the axis", axis.lifted())?.flat().angle()))
    }
}

/// There is no cone in a plane, and no joint with a placement of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OwnEdit {}
pub(crate) type OwnPlacement = OwnEdit;

impl OwnEdit {
    pub(crate) fn apply(self, _: &JointData, _: &mut Rules<f32>) -> Result<()> {
        match self {}
    }

    pub(crate) fn build(self, _: [Option<&rigid::Body>; 2]) -> Result<JointData> {
        match self {}
    }
}

/// In a plane, the axes are in the user's order, reach any bounds, and cannot swing.
impl JointData {
    pub(crate) fn place_of(&self, axis: Axis) -> usize {
        axis as usize
    }

    pub(crate) fn roll(&mut self) {}

    pub(crate) fn reachable(&self, bounds: [f32; 2]) -> [f32; 2] {
        bounds
    }

    pub(crate) fn swing_share(&self, _: &[f32; 3]) -> f32 {
        0.0
    }
}
