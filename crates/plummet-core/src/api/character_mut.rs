//! Steering and changing a character.

#[doc(hidden)]
#[macro_export]
macro_rules! character_mut_api {
    () => {
        /// The means to steer and change a character.
        pub struct CharacterMut<'a> {
            pub(crate) state: &'a mut State,
            pub(crate) place: usize,
        }

        $crate::debug_view!(CharacterMut, handle, |view| CharacterRef { state: view.state, place: view.place }
            .handle());

        impl CharacterMut<'_> {
            /// Has it walk at this velocity over its ground, or through the air, until told otherwise. The part along
            /// its up counts only while it has no gravity.
            pub fn walk(&mut self, velocity: impl Into<Vector>) -> Result<()> {
                self.edit(|state, place| state.set_walk(place, state.inward(velocity.into())))
            }

            /// Has it jump in the next step, if it is on the ground then. Otherwise the jump is dropped.
            pub fn jump(&mut self) {
                self.state.characters[self.place].jumping = true;
            }

            /// Sets its speed along its up, on the ground or off it: for a spring, a second jump, or a jump cut short.
            /// On the ground, a speed into the ground does nothing.
            pub fn set_vertical_speed(&mut self, speed: f32) -> Result<()> {
                self.edit(|state, place| state.set_rise(place, state.inward(speed)))
            }

            /// Puts its feet there at once, and ends its jump or fall. The next step gets it out of what it overlaps.
            pub fn teleport(&mut self, position: impl Into<Point>) -> Result<()> {
                self.edit(|state, place| state.teleport_character(place, state.inward(position.into())))
            }

            /// Has it be this tall from the next step on. Its feet stay where they are.
            pub fn crouch(&mut self, height: f32) -> Result<()> {
                self.edit(|state, place| state.crouch(place, state.inward(height)))
            }

            /// Has it take its full height in the first step in which there is room.
            pub fn stand(&mut self) {
                self.state.characters[self.place].crouch = None;
            }

            /// See [`Character::step_height`].
            pub fn set_step_height(&mut self, height: f32) -> Result<()> {
                self.rebuild(|build, units| build.gait.step_height = units.inward(height))
            }

            /// See [`Character::max_slope`].
            pub fn set_max_slope(&mut self, angle: f32) -> Result<()> {
                self.rebuild(|build, _| build.gait.max_slope = angle)
            }

            /// See [`Character::stick_to_floor`].
            pub fn set_stick_to_floor(&mut self, distance: f32) -> Result<()> {
                self.rebuild(|build, units| build.gait.stick_to_floor = units.inward(distance))
            }

            /// See [`Character::push_strength`].
            pub fn set_push_strength(&mut self, force: f32) -> Result<()> {
                self.rebuild(|build, units| build.push_strength = units.inward(force))
            }

            /// See [`Character::mass`].
            pub fn set_mass(&mut self, mass: f32) -> Result<()> {
                self.rebuild(|build, _| build.mass = mass)
            }

            /// See [`Character::jump_speed`].
            pub fn set_jump_speed(&mut self, speed: f32) -> Result<()> {
                self.rebuild(|build, units| build.jump_speed = units.inward(speed))
            }

            /// Gives it a gravity of its own. In the next step it turns about its middle to stand against that.
            pub fn set_gravity(&mut self, gravity: impl Into<Vector>) -> Result<()> {
                self.rebuild(|build, units| build.gravity = Some(units.inward(gravity.into())))
            }

            /// Has it follow the world's gravity again.
            pub fn use_world_gravity(&mut self) {
                self.rebuild(|build, _| build.gravity = None).expect("the rest has been checked");
            }

            /// Moves it to a collision group.
            pub fn set_group(&mut self, group: impl AsRef<str>) -> Result<()> {
                self.edit(|state, place| {
                    let collider = state.infos[state.characters[place].body].colliders[0];
                    state.edit_collider(collider, false, |def| def.group = Some(group.as_ref().into()))
                })
            }

            /// Gives it a name.
            pub fn set_name(&mut self, name: impl AsRef<str>) {
                self.state.infos[self.state.characters[self.place].body].name = Some(name.as_ref().into());
            }

            /// Sets your number.
            pub fn set_user_data(&mut self, user_data: u64) {
                self.state.infos[self.state.characters[self.place].body].user_data = user_data;
            }

            fn rebuild(&mut self, change: impl FnOnce(&mut character::Build, Units)) -> Result<()> {
                self.edit(|state, place| state.rebuild_character(place, change))
            }

            pub(crate) fn edit(&mut self, change: impl FnOnce(&mut State, usize) -> Result<()>) -> Result<()> {
                change(self.state, self.place)
                    .map_err(|error| self.state.blame(self.state.characters[self.place].body, error))
            }
        }
    };
}
