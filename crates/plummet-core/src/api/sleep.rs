//! Sleep events.

#[doc(hidden)]
#[macro_export]
macro_rules! sleep_api {
    () => {
        /// A dynamic body has fallen asleep, or has woken.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct SleepChange {
            /// Whether it fell asleep.
            pub asleep: bool,
            /// What [`World::steps`] was before the step that reports it.
            pub step: u64,
            /// The body.
            pub body: BodyHandle,
            /// The body's, at that time.
            pub user_data: u64,
        }

        /// The sleep events of one call, step by step. Neither it nor its iterators borrow the world.
        #[derive(Clone)]
        pub struct SleepChanges(Log<events::SleepChange>);

        impl SleepChanges {
            /// All of them. Within a step the order is that of the handles.
            pub fn iter(&self) -> impl Iterator<Item = SleepChange> + Clone + use<> {
                self.0.iter().map(|events::SleepChange { body, user_data, asleep, step }| SleepChange {
                    asleep,
                    step,
                    body: BodyHandle(body),
                    user_data,
                })
            }

            /// Those who fell asleep.
            pub fn slept(&self) -> impl Iterator<Item = SleepChange> + Clone + use<> {
                self.iter().filter(|change| change.asleep)
            }

            /// Those who woke.
            pub fn woke(&self) -> impl Iterator<Item = SleepChange> + Clone + use<> {
                self.iter().filter(|change| !change.asleep)
            }
        }

        impl fmt::Debug for SleepChanges {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }

        impl World {
            /// The sleep events of the last `step` or `advance`.
            pub fn sleep_changes(&self) -> SleepChanges {
                SleepChanges(self.rigid.state.events.sleep.clone())
            }
        }
    };
}
