//! Keeping the transforms of an ECS, or of any scene graph, in step with a world.

#[doc(hidden)]
#[macro_export]
macro_rules! bridge_api {
    () => {
        /// Tells an ECS which bodies have moved. Its cost goes with those alone, and a steady frame allocates nothing.
        ///
        /// Call [`Bridge::push_kinematics`] before each step, [`Bridge::pull_bodies`] after it, and
        /// [`Bridge::write_transforms`] once a frame. A body's `user_data` is the place for its entity.
        #[derive(Clone, Debug, Default)]
        pub struct Bridge {
            /// The bodies whose last pose has not been written.
            moved: Vec<BodyHandle>,
            /// By a body's index: the generation that is listed.
            listed: Vec<Option<u32>>,
            targets: Vec<(BodyHandle, Pose)>,
        }

        impl Bridge {
            /// With nothing to write yet.
            pub fn new() -> Self {
                Self::default()
            }

            /// [Sends](BodyMut::move_to) kinematic bodies to these poses over the next step, and says how many. It skips
            /// those that stand there already, are of another kind, or are gone. If a pose is bad, none is sent.
            pub fn push_kinematics(
                &mut self,
                world: &mut World,
                poses: impl IntoIterator<Item = (BodyHandle, Pose)>,
            ) -> Result<usize> {
                self.targets.clear();
                for (handle, pose) in poses {
                    let can_be_sent = |it: &BodyRef| it.kind() == BodyKind::Kinematic && !it.data().role.is_stand_in();
                    let Some(body) = world.live_body(handle).filter(can_be_sent) else { continue };
                    let target = $crate::check::pose(body.state.inward(pose));
                    let target = target.map_err(|error| body.state.blame(body.index, error))?;
                    self.targets
                        .extend((body.data().is_moving() || !body.data().is_at(target)).then_some((handle, pose)));
                }
                self.targets.iter().try_for_each(|&(body, pose)| world.body_mut(body)?.move_to(pose))?;
                Ok(self.targets.len())
            }

            /// Notes the bodies that the last step has moved, and says how many. Those of a ragdoll count too.
            pub fn pull_bodies(&mut self, world: &World) -> usize {
                world.rigid.moved_bodies().map(|body| self.note(BodyHandle(body))).count()
            }

            /// Notes every body, for after a rollback, a restore, or a teleport of one that is not dynamic, and says how many.
            pub fn pull_all(&mut self, world: &World) -> usize {
                world.rigid.all_bodies().map(|body| self.note(BodyHandle(body))).count()
            }

            /// The bodies that wait to be written. Each has its previous and its current pose at
            /// [`BodyRef::pose_between_steps`] 0 and 1.
            pub fn moved<'a>(&'a self, world: &'a World) -> impl Iterator<Item = BodyRef<'a>> {
                self.moved.iter().filter_map(|&handle| world.live_body(handle))
            }

            /// Gives `write` each of those with its pose at this `blend`, and says how many. A pose has no scale, so the
            /// entity keeps its own. A body that has come to rest is given once more, and then left alone.
            pub fn write_transforms(
                &mut self,
                world: &World,
                blend: f32,
                mut write: impl FnMut(BodyRef, Pose),
            ) -> usize {
                let (mut count, mut kept) = (0, 0);
                for place in 0..self.moved.len() {
                    if let Some(ahead) = self.moved.get(place + 8).and_then(|&ahead| world.live_body(ahead)) {
                        ahead.data().prefetch_poses();
                        ahead.state.infos.prefetch(ahead.index);
                    }
                    let handle = self.moved[place];
                    let entry = &mut self.listed[handle.0.index as usize];
                    // The index may have passed to another body, whose entry this now is.
                    if entry.take_if(|generation| *generation == handle.0.generation).is_none() {
                        continue;
                    }
                    let Some(body) = world.live_body(handle) else { continue };
                    write(body, body.pose_between_steps(blend));
                    count += 1;
                    if body.state.awake.has(body.index) || body.data().has_moved() {
                        (*entry, self.moved[kept], kept) = (Some(handle.0.generation), handle, kept + 1);
                    }
                }
                self.moved.truncate(kept);
                count
            }

            #[inline]
            fn note(&mut self, handle: BodyHandle) {
                let index = handle.0.index as usize;
                if index >= self.listed.len() {
                    self.listed.resize(index + 1, None);
                }
                if self.listed[index].replace(handle.0.generation) != Some(handle.0.generation) {
                    self.moved.push(handle);
                }
            }
        }

        impl World {
            /// As `body`, but with no error to allocate.
            #[inline]
            fn live_body(&self, body: BodyHandle) -> Option<BodyRef<'_>> {
                let state = &self.rigid.state;
                state.infos.find(body.0).map(|index| BodyRef { state, index })
            }
        }
    };
}
