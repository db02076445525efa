//! The bare move of a character, for controllers of the user's own.

#[doc(hidden)]
#[macro_export]
macro_rules! slide_api {
    ($(#[$example:meta])*) => {
        /// A shape to move as a character would, with a [`Character`]'s defaults. It is a query, and changes nothing.
        ///
        $(#[$example])*
        #[derive(Clone)]
        #[must_use]
        pub struct MoveAndSlide<'a> {
            world: &'a Rigid<Dimension>,
            sight: Sight,
            query: SlideQuery<Dimension>,
        }

        $crate::debug_view!(MoveAndSlide);

        /// Where a [`MoveAndSlide`] ends.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Moved {
            /// Of the shape's origin.
            pub position: Point,
            /// What holds it up there, if anything does.
            pub ground_state: GroundState,
            /// What it stands on, or the steep slope that it leans on.
            pub ground: Option<Touch>,
            /// What it has run into or ends against, in that order: up to eight.
            pub touches: Vec<Touch>,
        }

        impl World {
            /// A shape whose origin starts at `from`, and goes as much of `travel` as it can. Put the fall of this
            /// frame into `travel`: it is left out while there is ground. It fails if a number is not finite, or if the
            /// shape is faulty or has a mesh, heightfield, chain or plane.
            pub fn move_and_slide(
                &self,
                shape: &Shape,
                from: impl Into<Point>,
                travel: impl Into<Vector>,
            ) -> Result<MoveAndSlide<'_>> {
                let rigid::Settings { units, gravity, .. } = self.rigid.state.settings;
                let query = SlideQuery {
                    probe: Probe::new(shape.clone().measured_in(units))?,
                    from: check::point("the move's start", units.inward(from.into()))?,
                    travel: check::vector("the move's travel", units.inward(travel.into()), check::MAX_OFFSET)?,
                    gait: Gait::default(),
                    up: (-gravity).try_normalize(),
                };
                Ok(MoveAndSlide { world: &self.rigid, sight: Sight::default(), query })
            }
        }

        impl MoveAndSlide<'_> {
            $crate::sight!();

            pub(crate) fn turned(mut self, rotation: Quat) -> Result<Self> {
                self.query.probe.rotate(rotation).map(|()| self)
            }

            /// Which way is up. At first that is against the world's gravity.
            pub fn up(mut self, up: impl Into<Vector>) -> Result<Self> {
                self.query.up = Some(check::direction("the move's up", lift(up.into()))?);
                Ok(self)
            }

            /// Has it slide along everything alike, with no ground, steps or slopes, as it does where there is no
            /// gravity.
            pub fn floating(mut self) -> Self {
                self.query.up = None;
                self
            }

            /// See [`Character::skin`]. The shape ends this far from what stops it.
            pub fn skin(self, width: f32) -> Result<Self> {
                self.gait(|gait, units| gait.skin = units.inward(width))
            }

            /// See [`Character::step_height`].
            pub fn step_height(self, height: f32) -> Result<Self> {
                self.gait(|gait, units| gait.step_height = units.inward(height))
            }

            /// See [`Character::max_slope`].
            pub fn max_slope(self, angle: f32) -> Result<Self> {
                self.gait(|gait, _| gait.max_slope = angle)
            }

            /// See [`Character::stick_to_floor`].
            pub fn stick_to_floor(self, distance: f32) -> Result<Self> {
                self.gait(|gait, units| gait.stick_to_floor = units.inward(distance))
            }

            /// Gets the shape out of what it starts in, moves it, and says where it ends.
            pub fn finish(&self) -> Moved {
                let SlideOutcome { position, footing, touches } = self.query.run(self.world, &self.sight);
                let units = self.world.state.settings.units;
                Moved {
                    position: units.outward(position),
                    ground_state: footing.state,
                    ground: footing.ground.map(|ground| Touch::new(&ground, units)),
                    touches: touches.iter().map(|touch| Touch::new(touch, units)).collect(),
                }
            }

            fn gait(mut self, change: impl FnOnce(&mut Gait, Units)) -> Result<Self> {
                let units = self.world.state.settings.units;
                change(&mut self.query.gait, units);
                self.query.gait.validate(units).map(|()| self)
            }
        }
    };
}
