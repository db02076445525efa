//! The description of a body to be added.

#[doc(hidden)]
#[macro_export]
macro_rules! body_api {
    () => {
        impl Body {
            /// A body that forces and contacts move, from a shape or a collider.
            pub fn dynamic(collider: impl Into<Collider>) -> Self {
                Self::new(BodyKind::Dynamic).collider(collider)
            }

            /// A body that you move, and that pushes and carries dynamic ones.
            pub fn kinematic(collider: impl Into<Collider>) -> Self {
                Self::new(BodyKind::Kinematic).collider(collider)
            }

            /// A static body: scenery.
            pub fn fixed(collider: impl Into<Collider>) -> Self {
                Self::new(BodyKind::Static).collider(collider)
            }

            /// Adds a collider.
            pub fn collider(mut self, collider: impl Into<Collider>) -> Self {
                self.colliders.push(collider.into());
                self
            }

            /// Where the body's own frame is.
            pub fn at(mut self, position: impl Into<Point>) -> Self {
                self.def.start.pose.position = lift(position.into());
                self
            }

            /// Its position and rotation at once.
            pub fn pose(mut self, pose: impl Into<Pose>) -> Self {
                self.def.start.pose = lift(pose.into());
                self
            }

            /// The velocity of its centre of mass, in m/s.
            pub fn linear_velocity(mut self, velocity: impl Into<Vector>) -> Self {
                self.def.start.linear_velocity = lift(velocity.into());
                self
            }

            /// Its mass in kg, in place of what the densities give. The inertia is scaled to match.
            pub fn mass(mut self, mass: f32) -> Self {
                self.def.mass.mass = Some(mass);
                self
            }

            /// Its centre of mass, in its own frame.
            pub fn center_of_mass(mut self, center: impl Into<Vector>) -> Self {
                self.def.mass.centre = Some(lift(center.into()));
                self
            }

            /// The rates, per second, at which it loses speed and spin.
            pub fn damping(mut self, linear: f32, angular: f32) -> Self {
                self.def.damping = [linear, angular];
                self
            }

            /// What gravity is multiplied by for this body.
            pub fn gravity_scale(mut self, scale: f32) -> Self {
                self.def.gravity_scale = scale;
                self
            }

            /// The world axes that it may not move along or turn about.
            pub fn locks(mut self, locks: Locks) -> Self {
                self.def.locks = lift(locks);
                self
            }

            /// It starts asleep, and waits for something to wake it.
            pub fn asleep(mut self) -> Self {
                self.def.start.asleep = true;
                self
            }

            /// It never sleeps.
            pub fn keep_awake(mut self) -> Self {
                self.def.keep_awake = true;
                self
            }

            /// It starts out of the simulation.
            pub fn disabled(mut self) -> Self {
                self.def.enabled = false;
                self
            }

            /// Whether its path is swept, so that it cannot pass through things. On by default.
            pub fn checks_path(mut self, checks: bool) -> Self {
                self.def.checks_path = checks;
                self
            }

            /// A name to [find](World::find_body) it by.
            pub fn name(mut self, name: impl AsRef<str>) -> Self {
                self.def.name = Some(name.as_ref().into());
                self
            }

            /// A number for your own use.
            pub fn user_data(mut self, data: u64) -> Self {
                self.def.user_data = data;
                self
            }

            /// The density of the colliders added so far, in kg/m³, or kg/m² in 2D.
            pub fn density(self, density: f32) -> Self {
                self.on_colliders(|collider| collider.density(density))
            }

            /// The friction of the colliders added so far.
            pub fn friction(self, friction: f32) -> Self {
                self.on_colliders(|collider| collider.friction(friction))
            }

            /// The restitution of the colliders added so far.
            pub fn restitution(self, restitution: f32) -> Self {
                self.on_colliders(|collider| collider.restitution(restitution))
            }

            /// The material of the colliders added so far.
            pub fn material(self, material: Material) -> Self {
                self.on_colliders(|collider| collider.material(material))
            }

            /// The collision group of the colliders added so far.
            pub fn group(self, group: impl AsRef<str>) -> Self {
                self.on_colliders(|collider| collider.group(&group))
            }

            pub(crate) fn role(mut self, role: Role) -> Self {
                self.def.role = role;
                self
            }

            /// Adds it as far as the pipeline knows it.
            pub(crate) fn add_to(self, state: &mut State) -> Result<u32> {
                let units = state.settings.units;
                let colliders = self.colliders.into_iter().map(|collider| collider.measured_in(units));
                state.add_body(units.body_in_metres(self.def), colliders.collect())
            }

            fn on_colliders(self, change: impl FnMut(Collider) -> Collider) -> Self {
                Self { colliders: self.colliders.into_iter().map(change).collect(), ..self }
            }
        }
    };
}
