//! What rays, sweeps and overlaps have in common.

/// The calls that choose what a query sees, for a type with a `world` and a `sight`.
#[doc(hidden)]
#[macro_export]
macro_rules! sight {
    () => {
        /// Leaves out this object. Call it once for each.
        pub fn ignoring(mut self, object: impl Into<Object>) -> Self {
            object.into().id().into_iter().for_each(|body| self.sight.ignore(body));
            self
        }

        /// Sees only what a member of this group would collide with.
        pub fn as_group(mut self, group: &str) -> Self {
            self.sight.group = self.world.state.filter.number(group);
            self
        }

        /// Sees only the members of these groups.
        pub fn in_groups(mut self, groups: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
            let filter = &self.world.state.filter;
            self.sight.only = Some(groups.into_iter().filter_map(|group| filter.number(group.as_ref())).collect());
            self
        }

        /// Sees sensors too.
        pub fn with_sensors(mut self) -> Self {
            self.sight.sensors = true;
            self
        }
    };
}
