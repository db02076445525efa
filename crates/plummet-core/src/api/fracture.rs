//! How to break a body or a shape.

#[doc(hidden)]
#[macro_export]
macro_rules! fracture_api {
    ($(#[$example:meta])*) => {
        /// How to [shatter](World::shatter) a body or [cut up](Shape::fractured) a shape.
        ///
        $(#[$example])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[must_use]
        pub struct Fracture(pub(crate) rigid::shatter::Breaking);

        impl Fracture {
            /// Into this many cells, from 1 to 10,000, spread evenly.
            pub fn new(count: usize) -> Self {
                Self(rigid::shatter::Breaking { count, impact: None, seed: 0, burst: 0.0 })
            }

            /// Crowds the cells round a point, which may lie outside: chips there, and large pieces far from it. It is in the
            /// world for a body, and in a shape's own frame for a shape.
            pub fn around(self, impact: impl Into<Point>) -> Self {
                Self(rigid::shatter::Breaking { impact: Some(lift(impact.into())), ..self.0 })
            }

            /// Chooses among the patterns; 0 by default.
            pub fn seed(self, seed: u64) -> Self {
                Self(rigid::shatter::Breaking { seed, ..self.0 })
            }

            /// Throws a body's pieces apart at about this speed in m/s, away from the impact or else from the centre of mass.
            /// Their total momentum stays as it was.
            pub fn burst(self, speed: f32) -> Self {
                Self(rigid::shatter::Breaking { burst: speed, ..self.0 })
            }
        }
    };
}
