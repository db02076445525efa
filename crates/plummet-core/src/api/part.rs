//! The members of a compound.

#[doc(hidden)]
#[macro_export]
macro_rules! part_api {
    () => {
        /// A shape in its place within a [compound](Shape::compound).
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        #[must_use]
        pub struct Part {
            /// What it is.
            pub shape: Shape,
            /// Where it is in the compound.
            pub transform: Transform,
            /// In kg/m³, or kg/m² in 2D. Without one it takes that of the part, collider or body that holds it.
            pub density: Option<f32>,
        }

        impl Part {
            /// A shape at the compound's origin.
            pub fn new(shape: Shape) -> Self {
                Self { shape, transform: Transform::IDENTITY, density: None }
            }

            /// Puts the shape's origin here.
            pub fn at(mut self, position: impl Into<Vector>) -> Self {
                self.transform.translation = position.into();
                self
            }

            /// Gives it a density of its own, in kg/m³, or kg/m² in 2D.
            pub fn density(mut self, density: f32) -> Self {
                self.density = Some(density);
                self
            }
        }
    };
}
