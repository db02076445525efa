//! Pulleys. Each side is a distance joint from its hook, and an inner link shares the rope between the two.

#[doc(hidden)]
#[macro_export]
macro_rules! pulley_api {
    () => {
        /// The largest ratio, and one over the smallest.
        const MAX_THREADING: f32 = 1e3;

        /// A rope from one body, over two hooks that are fixed in the world, to another. See [`Joint::pulley`].
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[must_use]
        pub struct Pulley {
            /// Each side's hook, and the point of its body.
            sides: [[Point; 2]; 2],
            ratio: f32,
            taut: bool,
        }

        impl Pulley {
            /// In the order that the rope runs: a point of the first body, the two hooks, and a point of the second
            /// body.
            pub fn new(
                from: impl Into<Point>,
                over: impl Into<Point>,
                and: impl Into<Point>,
                to: impl Into<Point>,
            ) -> Self {
                Self { sides: [[over.into(), from.into()], [and.into(), to.into()]], ratio: 1.0, taut: false }
            }

            /// How many times the second side is threaded. At 2 it moves half as far, and lifts twice as much.
            pub fn ratio(self, ratio: f32) -> Self {
                Self { ratio, ..self }
            }

            /// The rope never goes slack, so it pushes as well as pulls.
            pub fn taut(self) -> Self {
                Self { taut: true, ..self }
            }

            pub(crate) fn placement(&self, side: usize) -> Placement {
                Placement::between(self.sides[side])
            }

            /// The second side's joint, once everything has been checked.
            pub(crate) fn far_side(&self, state: &State, body: u32) -> Result<JointData> {
                check::within("the pulley's ratio", self.ratio, 1.0 / MAX_THREADING, MAX_THREADING)?;
                let data = Joint::new(JointKind::Pulley, self.placement(1))
                    .build(ends(state, [NONE, body]), state.settings.units)?;
                if self.sides.iter().any(|[hook, end]| hook.distance(*end) < 1e-6) {
                    return Err(check::invalid(
                        "an end of the pulley's rope is at its hook, so that side has no direction",
                    ));
                }
                Ok(data)
            }

            /// Adds the second side and the rope to the `near` side's joint.
            pub(crate) fn thread(&self, state: &mut State, near: u32, far: JointData) -> Result<()> {
                let mut far = rigid::Joint::new([NONE, state.joints[near].joins[1]], far);
                far.listed = false;
                let far = state.add_joint(far)?;
                let mut rope = link_between(state, [near, far], [1.0, self.ratio.into()]);
                (rope.inner, rope.slackens) = (true, !self.taut);
                state.add_link(rope);
                Ok(())
            }
        }

        impl JointRef<'_> {
            /// Of a pulley: the four points of its rope, in the order of [`Pulley::new`].
            pub fn rope(&self) -> Option<[Point; 4]> {
                let [near, far] = self.state.links[self.state.inner_link(self.index)?].joints;
                let points = [(near, 1), (near, 0), (far, 0), (far, 1)].map(|(joint, side)| {
                    let joint = &self.state.joints[joint];
                    self.state.outward(joint.data.pose(side, ends(self.state, joint.bodies)[side]).position)
                });
                Some(points)
            }
        }

        impl JointMut<'_> {
            /// Makes a pulley's rope longer by so many metres, or shorter if that is negative.
            pub fn pay_out(&mut self, length: f32) -> Result<()> {
                let rope = self
                    .state
                    .inner_link(self.index)
                    .ok_or_else(|| check::unsupported("only a pulley has a rope to pay out"))?;
                let link = &self.state.links[rope];
                let span: f64 =
                    link.factors.iter().zip(link.positions).map(|(factor, at)| factor * f64::from(at)).sum();
                let whole = ((span - link.excess) / link.factors[0]) as f32;
                let length =
                    check::within("the length paid out", self.state.inward(length), -whole, check::MAX_OFFSET)?;
                self.state.links[rope].excess -= link.factors[0] * f64::from(length);
                self.state.wake_link(rope);
                Ok(())
            }
        }
    };
}
