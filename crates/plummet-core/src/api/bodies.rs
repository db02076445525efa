//! Adding, finding and removing bodies.

#[doc(hidden)]
#[macro_export]
macro_rules! bodies_api {
    () => {
        impl World {
            /// Removes a body with its colliders and joints, and wakes whatever it held up.
            pub fn remove_body(&mut self, body: BodyHandle) -> Result<()> {
                let state = &mut self.rigid.state;
                state.remove_body(state.find_body(body.0)?);
                Ok(())
            }

            /// A view of a body.
            pub fn body(&self, body: BodyHandle) -> Result<BodyRef<'_>> {
                let state = &self.rigid.state;
                Ok(BodyRef { index: state.find_body(body.0)?, state })
            }

            /// The means to change a body.
            pub fn body_mut(&mut self, body: BodyHandle) -> Result<BodyMut<'_>> {
                let state = &mut self.rigid.state;
                Ok(BodyMut { index: state.find_body(body.0)?, state })
            }

            /// Every body that you have added, oldest first.
            pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
                let state = &self.rigid.state;
                state.bodies_in(Role::Body).map(move |index| BodyRef { state, index })
            }

            /// The oldest body of this name.
            pub fn find_body(&self, name: &str) -> Option<BodyHandle> {
                self.bodies().find(|body| body.name() == Some(name)).map(|body| body.handle())
            }

            /// Puts an endless level floor at this height, or moves the one there is. It is a static body that listings
            /// leave out; remove it like any other.
            pub fn set_ground(&mut self, height: f64) -> Result<BodyHandle> {
                let position = Point { y: height, ..Point::ORIGIN };
                if let Some(ground) = self.ground() {
                    self.body_mut(ground)?.set_position(position)?;
                    return Ok(ground);
                }
                let ground = self.add_body(self.floor().at(position).name("ground").role(Role::Ground))?;
                self.rigid.state.ground = Some(ground.0.index);
                Ok(ground)
            }

            /// The ground, if there is one.
            pub fn ground(&self) -> Option<BodyHandle> {
                self.rigid.state.ground.map(|index| BodyHandle(self.rigid.state.infos.id(index)))
            }
        }
    };
}
