//! What is in a region, or at a point.

#[doc(hidden)]
#[macro_export]
macro_rules! overlap_api {
    ($(#[$example:meta])*) => {
        /// A shape or a point to try against a world.
        ///
        $(#[$example])*
        #[derive(Clone)]
        #[must_use]
        pub struct Overlap<'a> {
            world: &'a Rigid<Dimension>,
            sight: Sight,
            region: Region,
        }

        $crate::debug_view!(Overlap);

        #[derive(Clone)]
        enum Region {
            Shape(OverlapQuery<Dimension>),
            Point(PointQuery),
        }

        /// An object that a shape overlaps, or that holds a point.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct OverlapHit {
            /// What was found.
            pub object: Object,
            /// Its deepest collider.
            pub collider: ColliderHandle,
            /// The triangle or segment, on a mesh, heightfield or chain.
            pub triangle: Option<u32>,
            /// On the collider. For a point, the point itself.
            pub point: Point,
            /// The shape's shortest way out of the collider, of length 1. Zero for a point.
            pub normal: Vector,
            /// How long that way is, in metres.
            pub depth: f32,
        }

        impl World {
            /// A shape with its origin at a point. It fails if that is not finite, or if the shape is faulty or has a
            /// mesh, heightfield, chain or plane.
            pub fn overlap(&self, shape: &Shape, at: impl Into<Point>) -> Result<Overlap<'_>> {
                let at = check::point("the overlap's position", self.rigid.state.inward(at.into()))?;
                let probe = Probe::new(shape.clone().measured_in(self.rigid.state.settings.units))?;
                let region = Region::Shape(OverlapQuery { probe, at });
                Ok(Overlap { world: &self.rigid, sight: Sight::default(), region })
            }

            /// A point, to find what holds it. Meshes, heightfields and chains have no inside. It fails if the point is
            /// not finite.
            pub fn point(&self, at: impl Into<Point>) -> Result<Overlap<'_>> {
                let region = Region::Point(PointQuery(check::point("the point", self.rigid.state.inward(at.into()))?));
                Ok(Overlap { world: &self.rigid, sight: Sight::default(), region })
            }
        }

        impl Overlap<'_> {
            $crate::sight!();

            pub(crate) fn turned(mut self, rotation: Quat) -> Result<Self> {
                let rotation = check::rotation("the query's rotation", rotation)?;
                if let Region::Shape(query) = &mut self.region {
                    query.probe.rotate(rotation)?;
                }
                Ok(self)
            }

            /// Whether anything is there. This is faster than finding all.
            pub fn is_blocked(&self) -> bool {
                match &self.region {
                    Region::Shape(query) => query.any(self.world, &self.sight),
                    Region::Point(query) => query.any(self.world, &self.sight),
                }
            }

            /// One entry for each object, in the order of their handles.
            pub fn all(&self) -> Vec<OverlapHit> {
                let (origin, hits) = match &self.region {
                    Region::Shape(query) => (query.at, query.by_body(self.world, &self.sight)),
                    Region::Point(query) => (query.0, query.by_body(self.world, &self.sight)),
                };
                let describe = |hit: &Hit| {
                    let ((object, collider), Hit { triangle, normal, depth, .. }) = (names(self.world, hit), *hit);
                    let (point, depth) =
                        (self.world.state.outward(origin + hit.offset), self.world.state.outward(depth));
                    OverlapHit { object, collider, triangle, point, normal: lower(normal), depth }
                };
                hits.iter().map(describe).collect()
            }
        }
    };
}
