//! Ray casts.

#[doc(hidden)]
#[macro_export]
macro_rules! ray_api {
    ($(#[$example:meta])*) => {
        /// A segment to cast through a world. It sees every edit at once.
        ///
        $(#[$example])*
        #[derive(Clone)]
        #[must_use]
        pub struct Ray<'a> {
            world: &'a Rigid<Dimension>,
            sight: Sight,
            query: RayQuery,
        }

        $crate::debug_view!(Ray);

        /// Where a ray meets a collider.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct RayHit {
            /// What was hit.
            pub object: Object,
            /// Its collider.
            pub collider: ColliderHandle,
            /// The triangle or segment, on a mesh, heightfield or chain.
            pub triangle: Option<u32>,
            /// Where.
            pub point: Point,
            /// Of length 1, facing the ray.
            pub normal: Vector,
            /// From the ray's start, in metres.
            pub distance: f32,
            /// The distance as a share of the ray's length.
            pub fraction: f32,
        }

        impl World {
            /// The segment between two points, ready to be cast. It fails if either is not finite.
            pub fn ray(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Ray<'_>> {
                let [from, to] = [from.into(), to.into()].map(|end| self.rigid.state.inward(end));
                let query = RayQuery::new(from, to, ["the ray's start", "the ray's end"])?;
                Ok(Ray { world: &self.rigid, sight: Sight::default(), query })
            }
        }

        impl Ray<'_> {
            $crate::sight!();

            /// A ray that starts inside a shape hits it where it leaves, and not at distance zero.
            pub fn hollow(mut self) -> Self {
                self.query.solid = false;
                self
            }

            /// The nearest hit.
            pub fn first(&self) -> Option<RayHit> {
                self.query.first(self.world, &self.sight).map(|hit| self.describe(&hit))
            }

            /// Whether anything is in the way. This is faster than finding the nearest.
            pub fn is_blocked(&self) -> bool {
                self.query.any(self.world, &self.sight)
            }

            /// The first hit on each collider, nearest first.
            pub fn all(&self) -> Vec<RayHit> {
                self.query.by_collider(self.world, &self.sight).iter().map(|hit| self.describe(hit)).collect()
            }

            fn describe(&self, hit: &Hit) -> RayHit {
                let ((object, collider), Hit { triangle, normal, distance, .. }) = (names(self.world, hit), *hit);
                let (point, fraction) = (self.query.from + hit.offset, self.query.fraction(distance));
                let (point, distance) = (self.world.state.outward(point), self.world.state.outward(distance));
                RayHit { object, collider, triangle, point, normal: lower(normal), distance, fraction }
            }
        }

        /// What has been hit.
        fn names(Rigid { state, .. }: &Rigid<Dimension>, hit: &Hit) -> (Object, ColliderHandle) {
            let object = Object::of(state.bodies[hit.body].role, state.infos.id(hit.body));
            (object, ColliderHandle(state.colliders.id(hit.collider)))
        }
    };
}
