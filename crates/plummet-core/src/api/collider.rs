//! The description of a collider to be added.

#[doc(hidden)]
#[macro_export]
macro_rules! collider_api {
    () => {
        /// A shape on a body, with its place, material and group. A bare [`Shape`] converts to one.
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct Collider(pub(crate) ColliderDef<Shape>);

        impl Collider {
            /// Where it is in its body's frame.
            pub fn at(mut self, position: impl Into<Vector>) -> Self {
                self.0.transform.translation = lift(position.into());
                self
            }

            /// In kg/m³, or kg/m² in 2D. A compound's part that has a density of its own keeps it.
            pub fn density(mut self, density: f32) -> Self {
                self.0.density = density;
                self
            }

            /// Its static and its dynamic friction.
            pub fn friction(mut self, friction: f32) -> Self {
                self.0.material = self.0.material.friction(friction);
                self
            }

            /// The share of an impact's speed that it returns, from 0 to 1.
            pub fn restitution(mut self, restitution: f32) -> Self {
                self.0.material = self.0.material.restitution(restitution);
                self
            }

            /// How it grips and bounces.
            pub fn material(mut self, material: Material) -> Self {
                self.0.material = material;
                self
            }

            /// A material for each triangle of a mesh or heightfield, or each segment of a chain: `choices` has each
            /// one's place in `palette`.
            pub fn triangle_materials(mut self, palette: &[Material], choices: &[u16]) -> Self {
                self.0.triangle_materials =
                    Some(TriangleMaterials { palette: palette.into(), choices: choices.into() });
                self
            }

            /// Makes it a conveyor: friction acts as if its surface moved so, in m/s in the collider's frame.
            pub fn surface_velocity(mut self, velocity: impl Into<Vector>) -> Self {
                self.0.surface_velocity = lift(velocity.into());
                self
            }

            /// It pushes only towards `side`, in its own frame. With the side upwards, bodies pass up through it and
            /// land on it.
            pub fn one_way(mut self, side: impl Into<Vector>) -> Self {
                self.0.one_way = Some(lift(side.into()));
                self
            }

            /// It has no mass, and nothing collides with it. It reports who [visits](World::visits) it.
            pub fn sensor(mut self) -> Self {
                self.0.sensor = true;
                self
            }

            /// Its collision group, which is made if it is new.
            pub fn group(mut self, group: impl AsRef<str>) -> Self {
                self.0.group = Some(group.as_ref().into());
                self
            }

            /// A name to [find](World::find_collider) it by.
            pub fn name(mut self, name: impl AsRef<str>) -> Self {
                self.0.name = Some(name.as_ref().into());
                self
            }

            /// Has snapshots hold this name in place of its shape, which you then [hand back](World::restore_with).
            pub fn asset(mut self, name: impl AsRef<str>) -> Self {
                self.0.asset = Some(name.as_ref().into());
                self
            }

            /// A number for your own use.
            pub fn user_data(mut self, data: u64) -> Self {
                self.0.user_data = data;
                self
            }

            /// As the pipeline takes it.
            pub(crate) fn measured_in(self, units: Units) -> ColliderDef<Shape> {
                units.collider_in_metres(ColliderDef { shape: self.0.shape.measured_in(units), ..self.0 })
            }
        }

        impl From<Shape> for Collider {
            fn from(shape: Shape) -> Self {
                Self::new(shape)
            }
        }

        impl From<&Shape> for Collider {
            fn from(shape: &Shape) -> Self {
                Self::new(shape.clone())
            }
        }
    };
}
