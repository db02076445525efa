//! The description of a character, and adding, finding and removing one.

#[doc(hidden)]
#[macro_export]
macro_rules! character_api {
    ($(#[$example:meta])*) => {
        $crate::handles! {
            /// Names a character of one world.
            CharacterHandle,
        }

        impl Object {
            /// The handle, if it is a character.
            pub fn character(self) -> Option<CharacterHandle> {
                self.id().map(CharacterHandle).filter(|&character| self == Self::Character(character))
            }
        }

        impl From<CharacterHandle> for Object {
            fn from(character: CharacterHandle) -> Self {
                Self::Character(character)
            }
        }

        /// An upright capsule that walks where it is told, and that nothing knocks over. Its up is against its gravity.
        ///
        /// Lengths, speeds and forces are in the world's unit of length. The defaults are the same in every unit.
        ///
        $(#[$example])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct Character {
            pub(crate) def: CharacterDef,
        }

        impl Character {
            /// One of this radius, and of this height from its feet to its top.
            pub fn new(radius: f32, height: f32) -> Self {
                Self { def: CharacterDef::new(radius, height) }
            }

            /// Where its feet are.
            pub fn at(mut self, position: impl Into<Point>) -> Self {
                self.def.position = lift(position.into());
                self
            }

            /// The tallest step that it walks up: 0.4 m at first.
            pub fn step_height(mut self, height: f32) -> Self {
                self.def.step_height = Some(height);
                self
            }

            /// The steepest slope that it walks on, in radians: 50° at first, and at most 89°.
            pub fn max_slope(mut self, angle: f32) -> Self {
                self.def.max_slope = Some(angle);
                self
            }

            /// The furthest that it is pulled down after a floor that falls away: 0.5 m at first.
            pub fn stick_to_floor(mut self, distance: f32) -> Self {
                self.def.stick_to_floor = Some(distance);
                self
            }

            /// The gap that its capsule keeps from what it walks on and into: 0.02 m at first.
            pub fn skin(mut self, width: f32) -> Self {
                self.def.skin = Some(width);
                self
            }

            /// The most force with which it pushes what is in its way: 100 N at first.
            pub fn push_strength(mut self, force: f32) -> Self {
                self.def.push_strength = Some(force);
                self
            }

            /// The mass with which it presses on what it stands on: 70 kg at first.
            pub fn mass(mut self, mass: f32) -> Self {
                self.def.mass = mass;
                self
            }

            /// The speed at which a jump leaves the ground: 4 m/s at first.
            pub fn jump_speed(mut self, speed: f32) -> Self {
                self.def.jump_speed = Some(speed);
                self
            }

            /// A gravity of its own, in place of the world's. With none at all, it walks in any direction.
            pub fn gravity(mut self, gravity: impl Into<Vector>) -> Self {
                self.def.gravity = Some(lift(gravity.into()));
                self
            }

            /// Its collision group.
            pub fn group(mut self, group: impl AsRef<str>) -> Self {
                self.def.group = Some(group.as_ref().into());
                self
            }

            /// A name to find it by.
            pub fn name(mut self, name: impl AsRef<str>) -> Self {
                self.def.name = Some(name.as_ref().into());
                self
            }

            /// A number of your own.
            pub fn user_data(mut self, user_data: u64) -> Self {
                self.def.user_data = user_data;
                self
            }
        }

        impl World {
            /// Adds a character. It fails if a number is out of range, or if it is shorter than it is wide.
            pub fn add_character(&mut self, character: Character) -> Result<CharacterHandle> {
                let state = &mut self.rigid.state;
                let stand_in = state.add_character(character.def)?;
                Ok(CharacterHandle(state.infos.id(stand_in)))
            }

            /// Removes a character, and wakes what it stood on or held up.
            pub fn remove_character(&mut self, character: CharacterHandle) -> Result<()> {
                let state = &mut self.rigid.state;
                state.remove_body(state.characters[state.find_character(character.0)?].body);
                Ok(())
            }

            /// A view of a character.
            pub fn character(&self, character: CharacterHandle) -> Result<CharacterRef<'_>> {
                let state = &self.rigid.state;
                Ok(CharacterRef { place: state.find_character(character.0)?, state })
            }

            /// The means to steer and change a character.
            pub fn character_mut(&mut self, character: CharacterHandle) -> Result<CharacterMut<'_>> {
                let state = &mut self.rigid.state;
                Ok(CharacterMut { place: state.find_character(character.0)?, state })
            }

            /// Every character, oldest first.
            pub fn characters(&self) -> impl Iterator<Item = CharacterRef<'_>> {
                let state = &self.rigid.state;
                let stand_ins = state.bodies_in(Role::Character).take(state.characters.len());
                stand_ins.filter_map(move |body| Some(CharacterRef { state, place: state.character_of(body)? }))
            }

            /// The oldest character of this name.
            pub fn find_character(&self, name: &str) -> Option<CharacterHandle> {
                self.characters().find(|character| character.name() == Some(name)).map(|character| character.handle())
            }
        }
    };
}
