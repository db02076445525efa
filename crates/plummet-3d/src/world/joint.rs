//! The kinds of joint in 3D, and the calls that make those which 2D lacks.

use super::Path;
use crate::names::*;

/// What a joint leaves free. The main axis is its frames' x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing.
    Weld,
    /// Turning about the main axis: a hinge.
    Revolute,
    /// Sliding along the main axis.
    Prismatic,
    /// All turning. Its twist is about the main axis.
    Ball,
    /// Everything but the distance between two points.
    Distance,
    /// What you choose, axis by axis.
    SixAxis,
    /// Everything but moving two points further apart than a length.
    Cable,
    /// Travel along a curve, which is its main axis, and whatever turning its alignment allows.
    Path,
    /// Everything that a rope over two hooks allows. Its main axis is the length of the first side.
    Pulley,
}

/// One of the six ways in which a joint's second frame can move within its first.
///
/// A turn is taken as a twist about x and a swing of x. `TurnY` and `TurnZ` are the parts of the swing's rotation
/// vector, which is at most half a turn. The twist, or an axis that is the only one to turn, counts any number of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Along x.
    MoveX,
    /// Along y.
    MoveY,
    /// Along z.
    MoveZ,
    /// About x.
    TurnX,
    /// About y.
    TurnY,
    /// About z.
    TurnZ,
}

impl Axis {
    /// The moves, then the turns.
    pub const ALL: [Self; 6] = [Self::MoveX, Self::MoveY, Self::MoveZ, Self::TurnX, Self::TurnY, Self::TurnZ];

    pub(crate) fn is_turn(self) -> bool {
        self as usize >= 3
    }
}

pub(crate) type OwnPlacement = Path;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Heading {
    Axis(Vec3),
    Frame(Quat),
}

impl Heading {
    pub(crate) fn rotation(self) -> Result<Quat> {
        match self {
            Self::Axis(axis) => Ok(Quat::from_arc(Vec3::X, check::direction("the axis", axis)?)),
            Self::Frame(rotation) => check::rotation("the frame's rotation", rotation),
        }
    }
}

impl Joint {
    /// A hinge. Its angle grows as the second body turns anticlockwise, seen with the axis pointing at you.
    pub fn revolute(anchor: impl Into<Point>, axis: impl Into<Vec3>) -> Self {
        Self::anchored(JointKind::Revolute, anchor.into(), Heading::Axis(axis.into()))
    }

    /// A ball and socket. Its main axis is the world's x; use [`Joint::swing_twist`] to choose it.
    pub fn ball(anchor: impl Into<Point>) -> Self {
        Self::swing_twist(anchor, Vec3::X)
    }

    /// A ball and socket whose [cone](Joint::cone) and twist [limits](Joint::limits) are about `axis`.
    pub fn swing_twist(anchor: impl Into<Point>, axis: impl Into<Vec3>) -> Self {
        Self::anchored(JointKind::Ball, anchor.into(), Heading::Axis(axis.into()))
    }

    /// Threads the second body on a curve that moves with the first. The body is held, as it stands, by the point of the
    /// curve that is nearest to its centre of mass. The main axis is the distance from the first point, with whole laps.
    pub fn path(path: Path) -> Self {
        Self::new(JointKind::Path, Placement::Own(path))
    }

    /// A joint with this frame in the world, and every axis locked until you [free](Joint::free) or
    /// [limit](Joint::limits_on) it.
    pub fn six_axis(anchor: impl Into<Point>, rotation: impl Into<Quat>) -> Self {
        Self::anchored(JointKind::SixAxis, anchor.into(), Heading::Frame(rotation.into()))
    }

    /// Measures the world's frame in [`Joint::from_frames`] from this point, which keeps it exact far from the origin.
    #[doc(hidden)]
    pub fn world_origin(mut self, point: Point) -> Self {
        if let Placement::Local(_, origin) = &mut self.placement {
            *origin = point;
        }
        self
    }

    /// The most that the main axis of a ball or six-axis joint may swing, in radians.
    pub fn cone(self, half_angle: f32) -> Self {
        self.elliptical_cone(half_angle, half_angle)
    }

    /// A cone with one half-angle for swings about the frame's y, and another for its z. Either may be infinite.
    pub fn elliptical_cone(self, about_y: f32, about_z: f32) -> Self {
        self.with(Edit::Own(OwnEdit::Cone([about_y, about_z])))
    }
}
