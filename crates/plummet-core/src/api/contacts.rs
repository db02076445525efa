//! Contact events, and what touches a body.

#[doc(hidden)]
#[macro_export]
macro_rules! contacts_api {
    ($(#[$example:meta])*) => {
        /// An event between two objects, however many of their colliders meet. An end has only its phase, step and
        /// names.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Contact {
            /// Whether it began, persisted or ended.
            pub phase: ContactPhase,
            /// What [`World::steps`] was before the step in which it did.
            pub step: u64,
            /// Of two of one kind, the one with the lower handle. Either may have been removed since.
            pub a: Object,
            /// The other.
            pub b: Object,
            /// Of `a` and of `b`: the two that met hardest, or parted last.
            pub colliders: [ColliderHandle; 2],
            /// The triangle or segment, if one of those is a mesh, heightfield or chain.
            pub triangle: Option<u32>,
            /// The middle of where they met.
            pub point: Point,
            /// Of length 1, from `a` to `b`.
            pub normal: Vector,
            /// How fast they were closing before the step answered it, in m/s.
            pub speed: f32,
            /// What pushed them apart, without friction, in N s: over the step, or all of an impact that two steps
            /// shared.
            pub impulse: f32,
            /// How many points touched.
            pub points: u32,
        }

        impl Contact {
            /// Whether this is one of the two.
            pub fn involves(&self, object: impl Into<Object>) -> bool {
                self.other_than(object).is_some()
            }

            /// Whether these are the two, in either order.
            pub fn is_between(&self, one: impl Into<Object>, other: impl Into<Object>) -> bool {
                self.other_than(one) == Some(other.into())
            }

            /// The other object, if this is one of the two.
            pub fn other_than(&self, object: impl Into<Object>) -> Option<Object> {
                let object = object.into();
                (self.a == object).then_some(self.b).or((self.b == object).then_some(self.a))
            }

            fn new(event: events::Contact, units: Units) -> Self {
                let events::Contact { phase, step, sides, triangle, point, normal, speed, impulse, points } = event;
                let [a, b] = sides.map(|side| Object::of(side.role, side.body));
                let colliders = sides.map(|side| ColliderHandle(side.collider));
                let (point, normal) = (units.outward(point), lower(normal));
                let [speed, impulse] = [speed, impulse].map(|value| units.outward(value));
                Self { phase, step, a, b, colliders, triangle, point, normal, speed, impulse, points }
            }
        }

        /// The contact events of one call, step by step. Neither it nor its iterators borrow the world.
        ///
        $(#[$example])*
        #[derive(Clone)]
        pub struct Contacts(Log<events::Contact>, Units);

        impl Contacts {
            /// All of them. Within a step ends come last, and the order is otherwise that of the handles.
            pub fn iter(&self) -> impl Iterator<Item = Contact> + Clone + use<> {
                let units = self.1;
                self.0.iter().map(move |event| Contact::new(event, units))
            }

            /// Those that began.
            pub fn began(&self) -> impl Iterator<Item = Contact> + Clone + use<> {
                self.in_phase(ContactPhase::Began)
            }

            /// Those that went on, if [asked for](World::set_persisted_contacts).
            pub fn persisted(&self) -> impl Iterator<Item = Contact> + Clone + use<> {
                self.in_phase(ContactPhase::Persisted)
            }

            /// Those that ended.
            pub fn ended(&self) -> impl Iterator<Item = Contact> + Clone + use<> {
                self.in_phase(ContactPhase::Ended)
            }

            fn in_phase(&self, phase: ContactPhase) -> impl Iterator<Item = Contact> + Clone + use<> {
                self.iter().filter(move |contact| contact.phase == phase)
            }
        }

        impl fmt::Debug for Contacts {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }

        impl World {
            /// The contact events of the last `step` or `advance`.
            pub fn contacts(&self) -> Contacts {
                Contacts(self.rigid.state.events.contacts.clone(), self.rigid.state.settings.units)
            }

            /// Whether contacts that go on are reported.
            pub fn persisted_contacts(&self) -> bool {
                self.rigid.state.settings.persisted_contacts
            }

            /// Has every step also report each contact that goes on and is awake. It is off at first.
            pub fn set_persisted_contacts(&mut self, report: bool) {
                self.rigid.state.settings.persisted_contacts = report;
            }
        }

        impl BodyRef<'_> {
            /// What touched it in the last step, asleep or not, in the order of the handles.
            pub fn touching(&self) -> Vec<Object> {
                self.state
                    .touching(self.index)
                    .into_iter()
                    .map(|body| Object::of(self.state.bodies[body.index].role, body))
                    .collect()
            }
        }
    };
}
