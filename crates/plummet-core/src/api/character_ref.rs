//! Reading a character.

#[doc(hidden)]
#[macro_export]
macro_rules! character_ref_api {
    () => {
        /// Something that a character, or a shape that slides, has met.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Touch {
            /// What it is. It may have been removed since.
            pub object: Object,
            /// Its collider.
            pub collider: ColliderHandle,
            /// The triangle or segment, on a mesh, heightfield or chain.
            pub triangle: Option<u32>,
            /// On the collider.
            pub point: Point,
            /// Of length 1, out of the collider. For ground that is the edge of a step, it is the tread's.
            pub normal: Vector,
            /// Of the collider's surface at the point, a conveyor's included. It is zero for another character.
            pub velocity: Vector,
        }

        impl Touch {
            fn new(touch: &character::Touch, units: Units) -> Self {
                let character::Touch { side, triangle, point, normal, velocity, .. } = *touch;
                let (object, collider) = (Object::of(side.role, side.body), ColliderHandle(side.collider));
                let (point, normal, velocity) = (units.outward(point), lower(normal), units.outward(velocity));
                Self { object, collider, triangle, point, normal, velocity }
            }
        }

        /// A view of a character. What it touches and stands on is as the last step left it.
        #[derive(Clone, Copy)]
        pub struct CharacterRef<'a> {
            pub(crate) state: &'a State,
            pub(crate) place: usize,
        }

        impl<'a> CharacterRef<'a> {
            pub(crate) fn data(&self) -> &'a character::Character {
                &self.state.characters[self.place]
            }

            pub(crate) fn stand_in(&self) -> &'a rigid::Body {
                &self.state.bodies[self.data().body]
            }

            /// Its handle.
            pub fn handle(&self) -> CharacterHandle {
                CharacterHandle(self.state.infos.id(self.data().body))
            }

            /// Where its feet are.
            pub fn position(&self) -> Point {
                self.state.outward(self.stand_in().centre)
            }

            /// Where to draw its feet after [`World::advance`].
            pub fn interpolated_position(&self) -> Point {
                self.position_between_steps(self.state.clock.blend)
            }

            /// The same for a clock of your own: its feet before the last step at 0, and after it at 1.
            pub fn position_between_steps(&self, blend: f32) -> Point {
                self.as_body().pose_between_steps(blend).position
            }

            pub(crate) fn as_body(&self) -> BodyRef<'a> {
                BodyRef { state: self.state, index: self.data().body }
            }

            /// Of length 1: against the last gravity that it has had, or along y if it has had none.
            pub fn up(&self) -> Vector {
                lower(self.data().up)
            }

            /// What it is trying to do: its walk, its ground's velocity, and its jump or fall.
            pub fn wanted_velocity(&self) -> Vector {
                self.state.outward(self.state.wanted_velocity(self.data()))
            }

            /// What it has done: how far it has moved in the last step, over the step's length.
            pub fn actual_velocity(&self) -> Vector {
                self.state.outward(self.data().actual_velocity)
            }

            /// What holds it up, if anything does.
            pub fn ground_state(&self) -> GroundState {
                self.data().footing.state
            }

            /// Whether it stands on something that it can walk on.
            pub fn is_on_ground(&self) -> bool {
                self.ground_state() == GroundState::OnGround
            }

            /// What it stands on, or the steep slope that it slides down.
            pub fn ground(&self) -> Option<Touch> {
                self.data().footing.ground.map(|ground| Touch::new(&ground, self.state.settings.units))
            }

            /// What it has run into or rested against in the last step, its ground included: up to eight.
            pub fn touches(&self) -> impl Iterator<Item = Touch> + use<'a> {
                let units = self.state.settings.units;
                self.data().touches.iter().map(move |touch| Touch::new(touch, units))
            }

            /// The capsule that stands in for it, which hits and events name. It cannot be changed or removed.
            pub fn collider(&self) -> ColliderRef<'a> {
                ColliderRef { state: self.state, index: self.state.infos[self.data().body].colliders[0] }
            }

            /// Its radius.
            pub fn radius(&self) -> f32 {
                self.state.outward(self.data().build.radius)
            }

            /// From its feet to its top, as it is now.
            pub fn height(&self) -> f32 {
                self.state.outward(self.data().height)
            }

            /// Whether it is short of its full height, be it only for lack of room.
            pub fn is_crouching(&self) -> bool {
                self.data().height < self.data().build.height
            }

            /// See [`Character::step_height`].
            pub fn step_height(&self) -> f32 {
                self.state.outward(self.data().build.gait.step_height)
            }

            /// See [`Character::max_slope`].
            pub fn max_slope(&self) -> f32 {
                self.data().build.gait.max_slope
            }

            /// See [`Character::stick_to_floor`].
            pub fn stick_to_floor(&self) -> f32 {
                self.state.outward(self.data().build.gait.stick_to_floor)
            }

            /// See [`Character::skin`].
            pub fn skin(&self) -> f32 {
                self.state.outward(self.data().build.gait.skin)
            }

            /// See [`Character::push_strength`].
            pub fn push_strength(&self) -> f32 {
                self.state.outward(self.data().build.push_strength)
            }

            /// See [`Character::mass`].
            pub fn mass(&self) -> f32 {
                self.data().build.mass
            }

            /// See [`Character::jump_speed`].
            pub fn jump_speed(&self) -> f32 {
                self.state.outward(self.data().build.jump_speed)
            }

            /// Its own gravity, or else the world's.
            pub fn gravity(&self) -> Vector {
                self.state.outward(self.state.gravity_of(self.data()))
            }

            /// Its collision group.
            pub fn group(&self) -> &'a str {
                self.collider().group()
            }

            /// Its name, if it has one.
            pub fn name(&self) -> Option<&'a str> {
                self.state.infos[self.data().body].name.as_deref()
            }

            /// Your number.
            pub fn user_data(&self) -> u64 {
                self.state.infos[self.data().body].user_data
            }
        }

        impl fmt::Debug for CharacterRef<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut all = f.debug_struct("CharacterRef");
                all.field("handle", &self.handle()).field("position", &self.position());
                all.field("ground_state", &self.ground_state()).finish_non_exhaustive()
            }
        }
    };
}
