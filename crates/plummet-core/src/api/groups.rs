//! What collides with what: rules between named groups, and single ignored pairs.

#[doc(hidden)]
#[macro_export]
macro_rules! groups_api {
    () => {
        impl World {
            /// Lets two groups, or one group's own members, pass through each other. Groups are made when first named,
            /// up to 4,096 of them; colliders that name none are in `"default"`.
            pub fn ignore_collisions(&mut self, a: &str, b: &str) -> Result<()> {
                self.rigid.state.set_groups_collide([a, b], false)
            }

            /// Withdraws the rule between two groups.
            pub fn allow_collisions(&mut self, a: &str, b: &str) -> Result<()> {
                self.rigid.state.set_groups_collide([a, b], true)
            }

            /// Whether no rule keeps two groups from colliding.
            pub fn groups_collide(&self, a: &str, b: &str) -> bool {
                let filter = &self.rigid.state.filter;
                filter.number(a).zip(filter.number(b)).is_none_or(|groups| filter.groups_collide(groups.into()))
            }

            /// The groups' names.
            pub fn groups(&self) -> impl Iterator<Item = &str> {
                self.rigid.state.filter.groups()
            }

            /// Each two groups that pass through each other.
            pub fn ignored_groups(&self) -> impl Iterator<Item = [&str; 2]> {
                self.rigid.state.filter.rules()
            }

            /// Gives a group a name that is not taken. Its members and rules stay.
            pub fn rename_group(&mut self, old: &str, new: &str) -> Result<()> {
                self.rigid.state.rename_group(old, new)
            }

            /// Removes a group and its rules. Its members join the default group.
            pub fn remove_group(&mut self, name: &str) -> Result<()> {
                self.rigid.state.remove_group(name)
            }

            /// Sets whether two bodies pass through each other, whatever their groups.
            pub fn set_bodies_ignored(&mut self, a: BodyHandle, b: BodyHandle, ignored: bool) -> Result<()> {
                let state = &mut self.rigid.state;
                state.set_ignored(Ignored::Bodies([state.find_body(a.0)?, state.find_body(b.0)?]), ignored)
            }

            /// Sets whether two colliders pass through each other, whatever their groups.
            pub fn set_colliders_ignored(&mut self, a: ColliderHandle, b: ColliderHandle, ignored: bool) -> Result<()> {
                let state = &mut self.rigid.state;
                state.set_ignored(Ignored::Colliders([state.find_collider(a.0)?, state.find_collider(b.0)?]), ignored)
            }

            /// Each two bodies that have been set to pass through each other.
            pub fn ignored_bodies(&self) -> impl Iterator<Item = [BodyHandle; 2]> {
                let state = &self.rigid.state;
                state.filter.ignored().filter_map(|pair| match pair {
                    Ignored::Bodies(ends) => Some(ends.map(|index| BodyHandle(state.infos.id(index)))),
                    Ignored::Colliders(_) => None,
                })
            }

            /// Each two colliders that have been set to pass through each other.
            pub fn ignored_colliders(&self) -> impl Iterator<Item = [ColliderHandle; 2]> {
                let state = &self.rigid.state;
                state.filter.ignored().filter_map(|pair| match pair {
                    Ignored::Colliders(ends) => Some(ends.map(|index| ColliderHandle(state.colliders.id(index)))),
                    Ignored::Bodies(_) => None,
                })
            }
        }
    };
}
