//! Sensor events, and who is inside.

#[doc(hidden)]
#[macro_export]
macro_rules! sensors_api {
    ($(#[$example:meta])*) => {
        /// An object has come into a sensor, or has left it. Whatever it names may have been removed since.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Visit {
            /// Whether it came in.
            pub arrived: bool,
            /// What [`World::steps`] was before the step in which it did.
            pub step: u64,
            /// The body that has the sensor.
            pub sensor: BodyHandle,
            /// The sensor itself.
            pub sensor_collider: ColliderHandle,
            /// Who came or left.
            pub visitor: Object,
            /// The collider by which the visitor came in.
            pub visitor_collider: ColliderHandle,
        }

        /// The sensor events of one call, step by step. Neither it nor its iterators borrow the world.
        ///
        $(#[$example])*
        #[derive(Clone)]
        pub struct Visits(Log<events::Visit>);

        impl Visits {
            /// All of them. Within a step departures come last, and the order is otherwise that of the handles.
            pub fn iter(&self) -> impl Iterator<Item = Visit> + Clone + use<> {
                self.0.iter().map(|events::Visit { stay: Stay { sensor, visitor }, arrived, step }| Visit {
                    arrived,
                    step,
                    sensor: BodyHandle(sensor.body),
                    sensor_collider: ColliderHandle(sensor.collider),
                    visitor: Object::of(visitor.role, visitor.body),
                    visitor_collider: ColliderHandle(visitor.collider),
                })
            }

            /// Those who came in.
            pub fn arrivals(&self) -> impl Iterator<Item = Visit> + Clone + use<> {
                self.iter().filter(|visit| visit.arrived)
            }

            /// Those who left.
            pub fn departures(&self) -> impl Iterator<Item = Visit> + Clone + use<> {
                self.iter().filter(|visit| !visit.arrived)
            }
        }

        impl fmt::Debug for Visits {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }

        impl World {
            /// The sensor events of the last `step` or `advance`.
            pub fn visits(&self) -> Visits {
                Visits(self.rigid.state.events.visits.clone())
            }
        }

        fn visitors(state: &State, body: u32, wanted: impl Fn(&Stay) -> bool) -> Vec<Object> {
            let mut all: Vec<Object> =
                state.stays(body).filter(wanted).map(|stay| Object::of(stay.visitor.role, stay.visitor.body)).collect();
            all.sort_unstable();
            all.dedup();
            all
        }

        impl BodyRef<'_> {
            /// Who was inside any of its sensors after the last step, asleep or not, in the order of the handles.
            pub fn visitors(&self) -> Vec<Object> {
                visitors(self.state, self.index, |stay| stay.sensor.body.index == self.index)
            }
        }

        impl ColliderRef<'_> {
            /// Who was inside this sensor after the last step, asleep or not, in the order of the handles.
            pub fn visitors(&self) -> Vec<Object> {
                visitors(self.state, self.state.colliders[self.index].body, |stay| {
                    stay.sensor.collider.index == self.index
                })
            }
        }
    };
}
