//! Saving a world, and comparing two.

#[doc(hidden)]
#[macro_export]
macro_rules! snapshot_api {
    () => {
        impl World {
            /// Everything in the world, as bytes. To go back within one run, a [checkpoint](World::checkpoint) is
            /// far quicker.
            pub fn snapshot(&self) -> Snapshot {
                self.rigid.state.snapshot()
            }

            /// Replaces everything in the world but its thread count and SIMD level. The handles of the snapshot's
            /// world are then valid here.
            ///
            /// # Errors
            /// If the snapshot is damaged, is of the other dimension, or names [assets](World::restore_with). The
            /// world is then as it was.
            pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
                match State::from_snapshot(snapshot, &mut |_, _| None)? {
                    (state, warnings) if warnings.is_empty() => self.rigid.adopt(state),
                    _ => {
                        let assets: Vec<&str> = snapshot.assets().collect();
                        let cause = format!("the snapshot needs the assets {assets:?}; use `restore_with`");
                        return Err(check::unsupported(cause));
                    }
                }
                Ok(())
            }

            /// [`World::restore`] for a snapshot that names [assets](Collider::asset). `resolver` is asked once for
            /// each. If one is missing or has changed, the rest is restored, woken, and finds its contacts anew.
            pub fn restore_with(
                &mut self,
                snapshot: &Snapshot,
                mut resolver: impl FnMut(&str) -> Option<Shape>,
            ) -> Result<Vec<AssetWarning>> {
                self.restore_resolving(snapshot, &mut |name, units| Some(resolver(name)?.measured_in(units)))
            }

            /// Not generic, so that it is compiled once.
            fn restore_resolving(
                &mut self,
                snapshot: &Snapshot,
                resolver: rigid::archive::Resolver<Dimension>,
            ) -> Result<Vec<AssetWarning>> {
                let (state, warnings) = State::from_snapshot(snapshot, resolver)?;
                self.rigid.adopt(state);
                Ok(warnings)
            }

            /// Takes a snapshot and [saves](Snapshot::save) it.
            pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
                self.snapshot().save(path)
            }

            /// A new world, [restored](World::restore) from a file.
            pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
                let (snapshot, mut world) = (Snapshot::load(&path)?, Self::new());
                world.restore(&snapshot).map_err(|error| error.about(path.as_ref().display()))?;
                Ok(world)
            }

            /// Why two worlds' [hashes](World::hash) differ: the oldest object, and its first field, that does.
            pub fn first_difference(&self, other: &Self) -> Option<Difference> {
                let rigid::Mismatch { label, body, field, values } = self.rigid.state.mismatch(&other.rigid.state)?;
                let object = body.map(|(role, id)| Object::of(role, id));
                Some(Difference { object, label, field, values })
            }
        }

        /// Where two worlds [first differ](World::first_difference). It prints as a sentence.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Difference {
            /// The body or particle, if it is one and the first world has it.
            pub object: Option<Object>,
            /// Its kind and its name or handle, such as `body "crate"`.
            pub label: String,
            /// `position`, `rotation`, `linear_velocity`, `angular_velocity` or `asleep`; a soft body's `points` or
            /// `velocities`; a path's `banked_for`; or `exists`, if only one world has the object.
            pub field: &'static str,
            /// The field's numbers in each world, in SI units. A position is of the centre of mass, a rotation is a
            /// quaternion, and a flag is 0 or 1.
            pub values: [Vec<f64>; 2],
        }

        impl fmt::Display for Difference {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let ([own, other], Self { label, field, .. }) = (&self.values, self);
                let first = own.iter().zip(other).position(|(a, b)| a.to_bits() != b.to_bits());
                match first.filter(|_| own.len() > 4) {
                    Some(i) => write!(f, "{label}: {field}[{i}] is {:?} here and {:?} there", own[i], other[i]),
                    None => write!(f, "{label}: {field} is {own:?} here and {other:?} there"),
                }
            }
        }
    };
}
