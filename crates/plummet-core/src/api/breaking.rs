//! The record of joints that have broken.

#[doc(hidden)]
#[macro_export]
macro_rules! breaking_api {
    () => {
        /// A joint that has passed its [breaking load](Joint::breaks_at), and has been removed.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct BrokenJoint {
            /// The handle that it had.
            pub joint: JointHandle,
            /// Its two bodies; `None` is the world.
            pub bodies: [Option<BodyHandle>; 2],
            /// Where it was.
            pub point: Point,
            /// Its last [force](JointRef::force), in newtons.
            pub force: Vector,
            /// Its last [torque](JointRef::torque), in N m.
            pub torque: Spin,
            /// Its name, if it had one.
            pub name: Option<Arc<str>>,
            /// The number that you gave it.
            pub user_data: u64,
        }

        /// The joints that broke during one call, in that order. It does not borrow the world, so a loop over it may
        /// change that.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct BrokenJoints(Vec<BrokenJoint>);

        impl BrokenJoints {
            /// Each of them.
            pub fn iter(&self) -> impl Iterator<Item = BrokenJoint> + Clone + use<> {
                self.clone().into_iter()
            }

            /// How many there are.
            pub fn len(&self) -> usize {
                self.0.len()
            }

            /// Whether there are none.
            pub fn is_empty(&self) -> bool {
                self.0.is_empty()
            }
        }

        impl IntoIterator for BrokenJoints {
            type Item = BrokenJoint;
            type IntoIter = std::vec::IntoIter<BrokenJoint>;
            fn into_iter(self) -> Self::IntoIter {
                self.0.into_iter()
            }
        }

        impl World {
            /// The joints that broke during the last `step` or `advance`.
            pub fn broken_joints(&self) -> BrokenJoints {
                let state = &self.rigid.state;
                let broken = state.broken.iter().map(|broken| BrokenJoint {
                    joint: JointHandle(broken.id),
                    bodies: broken.bodies.map(|body| body.map(BodyHandle)),
                    point: state.outward(broken.point),
                    force: state.outward(broken.load[0]),
                    torque: state.settings.units.torque(broken.load[1]),
                    name: broken.name.clone(),
                    user_data: broken.user_data,
                });
                BrokenJoints(broken.collect())
            }
        }
    };
}
