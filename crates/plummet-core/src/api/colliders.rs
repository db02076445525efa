//! Adding, reading, changing and removing colliders.

#[doc(hidden)]
#[macro_export]
macro_rules! colliders_api {
    () => {
        impl World {
            /// Adds a collider to a body, whose mass follows.
            pub fn add_collider(&mut self, body: BodyHandle, collider: impl Into<Collider>) -> Result<ColliderHandle> {
                let state = &mut self.rigid.state;
                let body = state.find_body(body.0)?;
                let index = state
                    .add_collider(body, collider.into().measured_in(state.settings.units))
                    .map_err(|error| state.blame(body, error))?;
                Ok(ColliderHandle(state.colliders.id(index)))
            }

            /// Removes a collider, and wakes whatever it held up. Its body stays.
            pub fn remove_collider(&mut self, collider: ColliderHandle) -> Result<()> {
                let state = &mut self.rigid.state;
                state.remove_collider(state.find_own_collider(collider.0)?);
                Ok(())
            }

            /// A view of a collider.
            pub fn collider(&self, collider: ColliderHandle) -> Result<ColliderRef<'_>> {
                let state = &self.rigid.state;
                Ok(ColliderRef { index: state.find_collider(collider.0)?, state })
            }

            /// The means to change a collider.
            pub fn collider_mut(&mut self, collider: ColliderHandle) -> Result<ColliderMut<'_>> {
                let state = &mut self.rigid.state;
                Ok(ColliderMut { index: state.find_own_collider(collider.0)?, state })
            }

            /// The colliders of every [listed body](World::bodies), oldest first.
            pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'_>> {
                let state = &self.rigid.state;
                let listed = state
                    .colliders
                    .indices()
                    .filter(|&index| state.bodies[state.colliders[index].body].role == Role::Body);
                listed.map(move |index| ColliderRef { state, index })
            }

            /// The oldest collider of this name.
            pub fn find_collider(&self, name: &str) -> Option<ColliderHandle> {
                self.colliders().find(|collider| collider.name() == Some(name)).map(|collider| collider.handle())
            }
        }

        /// A view of a collider.
        #[derive(Clone, Copy)]
        pub struct ColliderRef<'a> {
            pub(crate) state: &'a State,
            pub(crate) index: u32,
        }

        $crate::debug_view!(ColliderRef, handle, |view| view.handle());

        impl<'a> ColliderRef<'a> {
            fn def(&self) -> &'a ColliderDef<Shape> {
                &self.state.colliders[self.index].def
            }

            /// Its handle.
            pub fn handle(&self) -> ColliderHandle {
                ColliderHandle(self.state.colliders.id(self.index))
            }

            /// The body that it is on.
            pub fn body(&self) -> BodyRef<'a> {
                BodyRef { state: self.state, index: self.state.colliders[self.index].body }
            }

            /// Its shape.
            pub fn shape(&self) -> &'a Shape {
                &self.def().shape
            }

            /// Its place in its body's frame.
            pub fn transform(&self) -> Transform {
                self.state.outward(self.def().transform)
            }

            /// Its place in the world.
            pub fn pose(&self) -> Pose {
                self.state.outward(self.body().data().pose() * self.def().transform)
            }

            /// In kg/m³, or kg/m² in 2D.
            pub fn density(&self) -> f32 {
                self.def().density
            }

            /// How it grips and bounces.
            pub fn material(&self) -> Material {
                self.def().material
            }

            /// In its own frame, in m/s.
            pub fn surface_velocity(&self) -> Vector {
                self.state.outward(self.def().surface_velocity)
            }

            /// The only side that it pushes towards, if there is one.
            pub fn one_way(&self) -> Option<Vector> {
                self.def().one_way.map(lower)
            }

            /// Whether it is a sensor.
            pub fn is_sensor(&self) -> bool {
                self.def().sensor
            }

            /// Its collision group; `"default"` unless it was given one.
            pub fn group(&self) -> &'a str {
                self.state.filter.name(self.state.colliders[self.index].group)
            }

            /// Its name, if it has one.
            pub fn name(&self) -> Option<&'a str> {
                self.def().name.as_deref()
            }

            /// What snapshots hold in place of its shape, if anything.
            pub fn asset(&self) -> Option<&'a str> {
                self.def().asset.as_deref()
            }

            /// The number that you gave it; zero by default.
            pub fn user_data(&self) -> u64 {
                self.def().user_data
            }
        }

        /// The means to change a collider. A change wakes whatever touches it.
        pub struct ColliderMut<'a> {
            state: &'a mut State,
            index: u32,
        }

        $crate::debug_view!(ColliderMut, handle, |view| ColliderHandle(view.state.colliders.id(view.index)));

        /// Whether a change is to what the collider fills or weighs, or only to its surface.
        const SOLID: bool = true;
        const SURFACE: bool = false;

        impl ColliderMut<'_> {
            /// Gives it another shape. Materials per triangle are dropped, and so is an asset name.
            pub fn set_shape(&mut self, shape: Shape) -> Result<()> {
                let shape = shape.measured_in(self.state.settings.units);
                self.edit(SOLID, |def| (def.shape, def.triangle_materials, def.asset) = (shape, None, None))
            }

            /// See [`Collider::asset`].
            pub fn set_asset(&mut self, name: Option<&str>) {
                self.state.colliders[self.index].def.asset = name.map(Arc::from);
            }

            /// Moves it in its body's frame.
            pub fn set_transform(&mut self, transform: impl Into<Transform>) -> Result<()> {
                let transform = self.state.inward(transform.into());
                self.edit(SOLID, |def| def.transform = transform)
            }

            /// In kg/m³, or kg/m² in 2D.
            pub fn set_density(&mut self, density: f32) -> Result<()> {
                self.edit(SOLID, |def| def.density = density)
            }

            /// Whether it is a sensor.
            pub fn set_sensor(&mut self, sensor: bool) -> Result<()> {
                self.edit(SOLID, |def| def.sensor = sensor)
            }

            /// How it grips and bounces.
            pub fn set_material(&mut self, material: Material) -> Result<()> {
                self.edit(SURFACE, |def| def.material = material)
            }

            /// In its own frame, in m/s.
            pub fn set_surface_velocity(&mut self, velocity: impl Into<Vector>) -> Result<()> {
                let velocity = self.state.inward(velocity.into());
                self.edit(SURFACE, |def| def.surface_velocity = velocity)
            }

            /// The only side that it pushes towards; `None` for all.
            pub fn set_one_way(&mut self, side: impl Into<Option<Vector>>) -> Result<()> {
                self.edit(SURFACE, |def| def.one_way = side.into().map(lift))
            }

            /// Moves it to a collision group, which is made if it is new.
            pub fn set_group(&mut self, group: impl AsRef<str>) -> Result<()> {
                self.edit(SURFACE, |def| def.group = Some(group.as_ref().into()))
            }

            /// Gives it a name.
            pub fn set_name(&mut self, name: impl AsRef<str>) {
                self.state.colliders[self.index].def.name = Some(name.as_ref().into());
            }

            /// Gives it a number for your own use.
            pub fn set_user_data(&mut self, data: u64) {
                self.state.colliders[self.index].def.user_data = data;
            }

            fn edit(&mut self, solid: bool, change: impl FnOnce(&mut ColliderDef<Shape>)) -> Result<()> {
                let body = self.state.colliders[self.index].body;
                self.state.edit_collider(self.index, solid, change).map_err(|error| self.state.blame(body, error))
            }
        }
    };
}
