//! Shapes that slide along a segment.

#[doc(hidden)]
#[macro_export]
macro_rules! sweep_api {
    ($(#[$example:meta])*) => {
        /// A shape to slide through a world without turning. It passes what it only brushes, by less than 0.1 mm.
        ///
        $(#[$example])*
        #[derive(Clone)]
        #[must_use]
        pub struct Sweep<'a> {
            world: &'a Rigid<Dimension>,
            sight: Sight,
            query: SweepQuery<Dimension>,
        }

        $crate::debug_view!(Sweep);

        /// Where a sweep meets a collider.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct SweepHit {
            /// What was hit.
            pub object: Object,
            /// Its collider.
            pub collider: ColliderHandle,
            /// The triangle or segment, on a mesh, heightfield or chain.
            pub triangle: Option<u32>,
            /// On the collider.
            pub point: Point,
            /// Of length 1, out of the collider.
            pub normal: Vector,
            /// How far the shape has gone, in metres.
            pub distance: f32,
            /// The distance as a share of the sweep's length.
            pub fraction: f32,
            /// How deep the shape is in the collider at the start, in metres. Zero if it starts outside.
            pub depth: f32,
        }

        impl World {
            /// A shape whose origin goes from one point to another. It fails if either is not finite, or if the shape
            /// is faulty or has a mesh, heightfield, chain or plane.
            pub fn sweep(&self, shape: &Shape, from: impl Into<Point>, to: impl Into<Point>) -> Result<Sweep<'_>> {
                let units = self.rigid.state.settings.units;
                let [from, to] = [from.into(), to.into()].map(|end| units.inward(end));
                let path = RayQuery::new(from, to, ["the sweep's start", "the sweep's end"])?;
                let query = SweepQuery { probe: Probe::new(shape.clone().measured_in(units))?, path, escaping: false };
                Ok(Sweep { world: &self.rigid, sight: Sight::default(), query })
            }
        }

        impl Sweep<'_> {
            $crate::sight!();

            pub(crate) fn turned(mut self, rotation: Quat) -> Result<Self> {
                self.query.probe.rotate(rotation).map(|()| self)
            }

            /// What the shape starts in stops it only if it goes deeper. Otherwise that is hit at distance zero.
            pub fn escaping(mut self) -> Self {
                self.query.escaping = true;
                self
            }

            /// The nearest hit; of those at the start, the deepest.
            pub fn first(&self) -> Option<SweepHit> {
                self.query.first(self.world, &self.sight).map(|hit| self.describe(&hit))
            }

            /// Whether anything is in the way. This is faster than finding the nearest.
            pub fn is_blocked(&self) -> bool {
                self.query.any(self.world, &self.sight)
            }

            /// The first hit on each collider, nearest first.
            pub fn all(&self) -> Vec<SweepHit> {
                self.query.by_collider(self.world, &self.sight).iter().map(|hit| self.describe(hit)).collect()
            }

            fn describe(&self, hit: &Hit) -> SweepHit {
                let ((object, collider), Hit { triangle, normal, distance, depth, .. }) =
                    (names(self.world, hit), *hit);
                let (point, fraction) = (self.query.path.from + hit.offset, self.query.path.fraction(distance));
                let [distance, depth] = [distance, depth].map(|length| self.world.state.outward(length));
                let (point, normal) = (self.world.state.outward(point), lower(normal));
                SweepHit { object, collider, triangle, point, normal, distance, fraction, depth }
            }
        }
    };
}
