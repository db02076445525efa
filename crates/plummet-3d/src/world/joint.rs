//! The description of a joint to be made.

use super::joint_rules::Edit;
use super::{Motor, Path, Pulley};
use plummet_core::{Point, Quat, Transform, Vec3};
use std::sync::Arc;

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
}

/// Where a joint is.
#[derive(Clone, Debug)]
pub(super) enum Placement {
    /// In the world, with the bodies as they stand. Without anchors, it is at the second body's centre of mass.
    World {
        anchors: Option<[Point; 2]>,
        heading: Heading,
    },
    /// In each body. The world's end is measured from the point.
    Local([Transform; 2], Point),
    Path(Path),
    Pulley(Pulley),
}

impl Placement {
    pub(super) fn pulley(&self) -> Option<Pulley> {
        if let Self::Pulley(pulley) = self { Some(*pulley) } else { None }
    }

    /// At a point of each body.
    pub(super) fn between(anchors: [Point; 2]) -> Self {
        Self::World { anchors: Some(anchors), heading: Heading::Axis(Vec3::X) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Heading {
    Axis(Vec3),
    Frame(Quat),
}

/// A joint to [connect](super::World::connect) two bodies with. Anchors and axes are given in the world, and the
/// bodies' poses at that moment are the joint's zero.
///
/// ```
/// # use plummet_3d::*;
/// # let mut world = World::new();
/// let door = world.add_body(Body::dynamic(Shape::cuboid(1.0, 2.0, 0.05)).at([0.5, 1.0, 0.0]))?;
/// let hinge = world.connect(None, door, Joint::revolute([0.0, 1.0, 0.0], Vec3::Y).limits(0.0, 2.0))?;
/// world.joint_mut(hinge)?.drive(Motor::position(1.5).strength(300.0))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Joint {
    pub(super) kind: JointKind,
    pub(super) placement: Placement,
    pub(super) edits: Vec<Edit>,
    pub(super) stiffness: Option<f32>,
    pub(super) collide: bool,
    pub(super) name: Option<Arc<str>>,
    pub(super) user_data: u64,
}

impl Joint {
    pub(super) fn new(kind: JointKind, placement: Placement) -> Self {
        Self { kind, placement, edits: Vec::new(), stiffness: None, collide: false, name: None, user_data: 0 }
    }

    fn anchored(kind: JointKind, anchor: Point, heading: Heading) -> Self {
        Self::new(kind, Placement::World { anchors: Some([anchor; 2]), heading })
    }

    fn with(mut self, edit: Edit) -> Self {
        self.edits.push(edit);
        self
    }

    /// Holds two bodies as they are to each other.
    pub fn weld() -> Self {
        Self::new(JointKind::Weld, Placement::World { anchors: None, heading: Heading::Axis(Vec3::X) })
    }

    /// A hinge. Its angle grows as the second body turns anticlockwise, seen with the axis pointing at you.
    pub fn revolute(anchor: impl Into<Point>, axis: impl Into<Vec3>) -> Self {
        Self::anchored(JointKind::Revolute, anchor.into(), Heading::Axis(axis.into()))
    }

    /// A slide. Its position grows as the second body moves along the axis.
    pub fn prismatic(anchor: impl Into<Point>, axis: impl Into<Vec3>) -> Self {
        Self::anchored(JointKind::Prismatic, anchor.into(), Heading::Axis(axis.into()))
    }

    /// A ball and socket. Its main axis is the world's x; use [`Joint::swing_twist`] to choose it.
    pub fn ball(anchor: impl Into<Point>) -> Self {
        Self::swing_twist(anchor, Vec3::X)
    }

    /// A ball and socket whose [cone](Joint::cone) and twist [limits](Joint::limits) are about `axis`.
    pub fn swing_twist(anchor: impl Into<Point>, axis: impl Into<Vec3>) -> Self {
        Self::anchored(JointKind::Ball, anchor.into(), Heading::Axis(axis.into()))
    }

    /// Keeps a point of each body as far apart as they are now. With [limits](Joint::limits) it keeps them within
    /// those instead; add a [motor](Joint::motor) to that for a spring.
    pub fn distance(first: impl Into<Point>, second: impl Into<Point>) -> Self {
        Self::new(JointKind::Distance, Placement::between([first.into(), second.into()]))
    }

    /// Keeps a point of each body no further apart than they are now, or than its [length](Joint::length).
    pub fn cable(first: impl Into<Point>, second: impl Into<Point>) -> Self {
        Self::new(JointKind::Cable, Placement::between([first.into(), second.into()]))
    }

    /// Threads the second body on a curve that moves with the first. The body is held, as it stands, by the point of the
    /// curve that is nearest to its centre of mass. The main axis is the distance from the first point, with whole laps.
    pub fn path(path: Path) -> Self {
        Self::new(JointKind::Path, Placement::Path(path))
    }

    /// Ties two bodies to one rope, so that one rises as the other falls. The main axis is the length from the first body
    /// to its hook, so a motor on it is a winch.
    pub fn pulley(pulley: Pulley) -> Self {
        Self::new(JointKind::Pulley, Placement::Pulley(pulley))
    }

    /// A six-axis joint along the world's axes that leaves these free. See [`Joint::travel`] and [`Joint::rotation`].
    pub fn allowing(axes: impl IntoIterator<Item = Axis>, anchor: impl Into<Point>) -> Self {
        axes.into_iter().fold(Self::six_axis(anchor, Quat::IDENTITY), Self::free)
    }

    /// A joint with this frame in the world, and every axis locked until you [free](Joint::free) or
    /// [limit](Joint::limits_on) it.
    pub fn six_axis(anchor: impl Into<Point>, rotation: impl Into<Quat>) -> Self {
        Self::anchored(JointKind::SixAxis, anchor.into(), Heading::Frame(rotation.into()))
    }

    /// A joint between a frame of each body, or of the world, whose zero is where the two coincide.
    pub fn from_frames(kind: JointKind, first: impl Into<Transform>, second: impl Into<Transform>) -> Self {
        Self::new(kind, Placement::Local([first.into(), second.into()], Point::ORIGIN))
    }

    /// Measures the world's frame in [`Joint::from_frames`] from this point, which keeps it exact far from the origin.
    #[doc(hidden)]
    pub fn world_origin(mut self, point: Point) -> Self {
        if let Placement::Local(_, origin) = &mut self.placement {
            *origin = point;
        }
        self
    }

    /// Bounds the main axis: the angle, slide, twist or distance. An infinite bound leaves that side free, and equal
    /// ones lock it there. An angle may go past half a turn.
    pub fn limits(self, low: f32, high: f32) -> Self {
        self.with(Edit::Limits(None, low, high))
    }

    /// Bounds one axis that the kind of joint leaves free, or any of a six-axis joint.
    pub fn limits_on(self, axis: Axis, low: f32, high: f32) -> Self {
        self.with(Edit::Limits(Some(axis), low, high))
    }

    /// Bounds every axis that it has been left to move along.
    pub fn travel(self, low: f32, high: f32) -> Self {
        self.with(Edit::Range { turning: false, low, high })
    }

    /// Bounds every axis that it has been left to turn about.
    pub fn rotation(self, low: f32, high: f32) -> Self {
        self.with(Edit::Range { turning: true, low, high })
    }

    /// The length of a distance joint or a cable, in metres.
    pub fn length(self, length: f32) -> Self {
        self.with(Edit::Length(length))
    }

    /// Of a distance joint or a cable, from 0 to 1. At 1 it is rigid; below, it is a spring of `1 + 8 × stiffness` Hz with a
    /// damping ratio of 0.5.
    pub fn stiffness(self, stiffness: f32) -> Self {
        Self { stiffness: Some(stiffness), ..self }
    }

    /// Makes its limits and its cone springs, with damping 1 for critical. At 0 Hz they are hard. Locked axes stay so.
    pub fn soft_limits(self, hertz: f32, damping_ratio: f32) -> Self {
        self.with(Edit::Cushion { hertz, damping_ratio })
    }

    /// A constant resistance, in N or N m, on each axis that can be driven, while that has no motor.
    pub fn friction(self, friction: f32) -> Self {
        self.with(Edit::Friction(None, friction))
    }

    /// The friction of one axis.
    pub fn friction_on(self, axis: Axis, friction: f32) -> Self {
        self.with(Edit::Friction(Some(axis), friction))
    }

    /// It is removed and [reported](super::World::broken_joints) after a step in which it has borne more than this
    /// [force](super::JointRef::force) in N, or this [torque](super::JointRef::torque) in N m. Either may be infinite.
    pub fn breaks_at(self, force: f32, torque: f32) -> Self {
        self.with(Edit::BreakingLoad([force, torque]))
    }

    /// Takes all bounds off one axis.
    pub fn free(self, axis: Axis) -> Self {
        self.limits_on(axis, f32::NEG_INFINITY, f32::INFINITY)
    }

    /// The most that the main axis of a ball or six-axis joint may swing, in radians.
    pub fn cone(self, half_angle: f32) -> Self {
        self.elliptical_cone(half_angle, half_angle)
    }

    /// A cone with one half-angle for swings about the frame's y, and another for its z. Either may be infinite.
    pub fn elliptical_cone(self, about_y: f32, about_z: f32) -> Self {
        self.with(Edit::Cone([about_y, about_z]))
    }

    /// Drives the main axis.
    pub fn motor(self, motor: Motor) -> Self {
        self.with(Edit::Motor(None, Some(motor)))
    }

    /// Drives one axis.
    pub fn motor_on(self, axis: Axis, motor: Motor) -> Self {
        self.with(Edit::Motor(Some(axis), Some(motor)))
    }

    /// Whether the two bodies collide with each other. By default they do not.
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// A name to [find](super::World::find_joint) it by.
    pub fn name(self, name: impl AsRef<str>) -> Self {
        Self { name: Some(name.as_ref().into()), ..self }
    }

    /// A number for your own use.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }
}
