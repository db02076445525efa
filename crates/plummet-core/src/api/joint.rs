//! The description of a joint to be made.

#[doc(hidden)]
#[macro_export]
macro_rules! joint_api {
    ($(#[$example:meta])*) => {
        /// Where a joint is.
        #[derive(Clone, Debug)]
        pub(crate) enum Placement {
            /// In the world, with the bodies as they stand. Without anchors, it is at the second body's centre of mass.
            World {
                anchors: Option<[Point; 2]>,
                heading: Heading,
            },
            /// In each body. The world's end is measured from the point.
            Local([Transform; 2], Point),
            /// What only one dimension has.
            Own(OwnPlacement),
            Pulley(Pulley),
        }

        /// A joint to [connect](World::connect) two bodies with. Anchors and axes are given in the world, and the
        /// bodies' poses at that moment are the joint's zero.
        ///
        $(#[$example])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct Joint {
            pub(crate) kind: JointKind,
            pub(crate) placement: Placement,
            pub(crate) edits: Vec<Edit>,
            pub(crate) stiffness: Option<f32>,
            pub(crate) collide: bool,
            pub(crate) name: Option<Arc<str>>,
            pub(crate) user_data: u64,
        }

        impl Joint {
            pub(crate) fn new(kind: JointKind, placement: Placement) -> Self {
                Self { kind, placement, edits: Vec::new(), stiffness: None, collide: false, name: None, user_data: 0 }
            }

            pub(crate) fn anchored(kind: JointKind, anchor: Point, heading: Heading) -> Self {
                Self::new(kind, Placement::World { anchors: Some([anchor; 2]), heading })
            }

            pub(crate) fn with(mut self, edit: Edit) -> Self {
                self.edits.push(edit);
                self
            }

            /// Holds two bodies as they are to each other.
            pub fn weld() -> Self {
                Self::new(JointKind::Weld, Placement::World { anchors: None, heading: Heading::Axis(Vector::X) })
            }

            /// A slide. Its position grows as the second body moves along the axis.
            pub fn prismatic(anchor: impl Into<Point>, axis: impl Into<Vector>) -> Self {
                Self::anchored(JointKind::Prismatic, anchor.into(), Heading::Axis(axis.into()))
            }

            /// Keeps a point of each body as far apart as they are now. With [limits](Joint::limits) it keeps them
            /// within those instead; add a [motor](Joint::motor) to that for a spring.
            pub fn distance(first: impl Into<Point>, second: impl Into<Point>) -> Self {
                Self::new(JointKind::Distance, Placement::between([first.into(), second.into()]))
            }

            /// Keeps a point of each body no further apart than they are now, or than its [length](Joint::length).
            pub fn cable(first: impl Into<Point>, second: impl Into<Point>) -> Self {
                Self::new(JointKind::Cable, Placement::between([first.into(), second.into()]))
            }

            /// Ties two bodies to one rope, so that one rises as the other falls. The main axis is the length from the
            /// first body to its hook, so a motor on it is a winch.
            pub fn pulley(pulley: Pulley) -> Self {
                Self::new(JointKind::Pulley, Placement::Pulley(pulley))
            }

            /// A joint along the world's axes that leaves these free. See [`Joint::travel`] and [`Joint::rotation`].
            pub fn allowing(axes: impl IntoIterator<Item = Axis>, anchor: impl Into<Point>) -> Self {
                axes.into_iter()
                    .fold(Self::anchored(JointKind::GENERAL, anchor.into(), Heading::Axis(Vector::X)), Self::free)
            }

            /// A joint between a frame of each body, or of the world, whose zero is where the two coincide.
            pub fn from_frames(kind: JointKind, first: impl Into<Transform>, second: impl Into<Transform>) -> Self {
                Self::new(kind, Placement::Local([first.into(), second.into()], Point::ORIGIN))
            }

            /// Bounds the main axis: the angle, slide, twist or distance. An infinite bound leaves that side free, and
            /// equal ones lock it there. An angle may go past half a turn.
            pub fn limits(self, low: f32, high: f32) -> Self {
                self.with(Edit::Limits(None, low, high))
            }

            /// Bounds one axis that the kind of joint leaves free, or any of a joint that is made axis by axis.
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

            /// Of a distance joint or a cable, from 0 to 1. At 1 it is rigid; below, it is a spring of `1 + 8 ×
            /// stiffness` Hz with a damping ratio of 0.5.
            pub fn stiffness(self, stiffness: f32) -> Self {
                Self { stiffness: Some(stiffness), ..self }
            }

            /// Makes its limits, and any cone, springs, with damping 1 for critical. At 0 Hz they are hard. Locked axes
            /// stay so.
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

            /// It is removed and [reported](World::broken_joints) after a step in which it has borne more than this
            /// [force](JointRef::force) in N, or this [torque](JointRef::torque) in N m. Either may be infinite.
            pub fn breaks_at(self, force: f32, torque: f32) -> Self {
                self.with(Edit::BreakingLoad([force, torque]))
            }

            /// Takes all bounds off one axis.
            pub fn free(self, axis: Axis) -> Self {
                self.limits_on(axis, f32::NEG_INFINITY, f32::INFINITY)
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
            pub fn collides(self, collide: bool) -> Self {
                Self { collide, ..self }
            }

            /// A name to [find](World::find_joint) it by.
            pub fn name(self, name: impl AsRef<str>) -> Self {
                Self { name: Some(name.as_ref().into()), ..self }
            }

            /// A number for your own use.
            pub fn user_data(self, user_data: u64) -> Self {
                Self { user_data, ..self }
            }
        }
    };
}
