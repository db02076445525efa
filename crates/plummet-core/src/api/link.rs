//! Gears and racks: links that tie the motions of two joints together.

#[doc(hidden)]
#[macro_export]
macro_rules! link_api {
    ($(#[$example:meta])*) => {
        /// The largest ratio of two speeds that a link can have. Beyond it the slower is lost in the rounding of the
        /// faster.
        const MAX_GEARING: f32 = 1e6;

        /// A tie between two joints, to [link](World::link) them with. Their positions at that moment belong together.
        ///
        $(#[$example])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[must_use]
        pub struct Link {
            form: Form,
            reversed: bool,
        }

        #[derive(Clone, Copy, Debug, PartialEq)]
        enum Form {
            Gear([u32; 2]),
            Rack(f32),
        }

        impl Link {
            /// Two hinges whose wheels have so many teeth, and turn opposite ways about their axes.
            pub fn gear(first_teeth: u32, second_teeth: u32) -> Self {
                Self { form: Form::Gear([first_teeth, second_teeth]), reversed: false }
            }

            /// A hinge and a slide, in either order. The slide moves so many metres for each turn, backwards if that is
            /// negative.
            pub fn rack_and_pinion(travel_per_turn: f32) -> Self {
                Self { form: Form::Rack(travel_per_turn), reversed: false }
            }

            /// The second joint goes the other way. So a gear becomes a belt, or a wheel inside a ring.
            pub fn reversed(self) -> Self {
                Self { reversed: !self.reversed, ..self }
            }

            /// What the joints' positions are multiplied by, for a sum that stays the same.
            fn factors(self, kinds: [JointKind; 2], units: Units) -> Result<[f64; 2]> {
                use JointKind::{Prismatic, Revolute};
                let [first, second] = match (self.form, kinds) {
                    (Form::Gear(teeth), [Revolute, Revolute]) => {
                        for count in teeth {
                            check::within("the number of teeth", count as f32, 1.0, MAX_GEARING)?;
                        }
                        teeth.map(f64::from)
                    }
                    (Form::Rack(travel), [Revolute, Prismatic] | [Prismatic, Revolute]) => {
                        let travel = units.inward(travel);
                        check::within(
                            "the size of the travel for each turn",
                            travel.abs(),
                            1.0 / MAX_GEARING,
                            MAX_GEARING,
                        )?;
                        kinds
                            .map(|kind| if kind == Revolute { -f64::from(travel) / std::f64::consts::TAU } else { 1.0 })
                    }
                    (form, [a, b]) => {
                        let needs = match form {
                            Form::Gear(_) => "a gear needs two Revolute joints",
                            Form::Rack(_) => "a rack and pinion needs a Revolute and a Prismatic joint",
                        };
                        return Err(check::unsupported(format!("{needs}, not a {a:?} and a {b:?} joint")));
                    }
                };
                Ok([first, if self.reversed { -second } else { second }])
            }
        }

        impl World {
            /// Ties the motions of two joints together. The link ends with either of them.
            pub fn link(&mut self, first: JointHandle, second: JointHandle, link: Link) -> Result<LinkHandle> {
                let state = &mut self.rigid.state;
                let joints = [state.find_joint(first.0)?, state.find_joint(second.0)?];
                if first == second {
                    return Err(check::unsupported("a link needs two different joints"));
                }
                let factors = link.factors(joints.map(|joint| state.joints[joint].data.kind), state.settings.units)?;
                let index = state.add_link(link_between(state, joints, factors));
                Ok(LinkHandle(state.links.id(index)))
            }

            /// Removes a link, and wakes its bodies.
            pub fn unlink(&mut self, link: LinkHandle) -> Result<()> {
                let state = &mut self.rigid.state;
                state.remove_link(state.find_link(link.0)?);
                Ok(())
            }

            /// A view of a link.
            pub fn link_ref(&self, link: LinkHandle) -> Result<LinkRef<'_>> {
                let state = &self.rigid.state;
                Ok(LinkRef { index: state.find_link(link.0)?, state })
            }

            /// Every link, oldest first.
            pub fn links(&self) -> impl Iterator<Item = LinkRef<'_>> {
                let state = &self.rigid.state;
                state
                    .links
                    .indices()
                    .filter(|&index| !state.links[index].inner)
                    .map(move |index| LinkRef { state, index })
            }
        }

        /// A link between two joints as they now are.
        pub(crate) fn link_between(state: &State, joints: [u32; 2], factors: [f64; 2]) -> rigid::Link {
            let position =
                |joint: u32| state.joints[joint].data.gauged_position(ends(state, state.joints[joint].bodies));
            rigid::Link::new(joints, factors, joints.map(position))
        }

        /// A view of a link.
        #[derive(Clone, Copy)]
        pub struct LinkRef<'a> {
            state: &'a State,
            index: u32,
        }

        $crate::debug_view!(LinkRef, handle, |view| view.handle());

        impl LinkRef<'_> {
            /// Its handle.
            pub fn handle(&self) -> LinkHandle {
                LinkHandle(self.state.links.id(self.index))
            }

            /// Its two joints.
            pub fn joints(&self) -> [JointHandle; 2] {
                self.state.links[self.index].joints.map(|joint| JointHandle(self.state.joints.id(joint)))
            }

            /// How far the second joint moves for each radian or metre of the first.
            pub fn ratio(&self) -> f32 {
                let [first, second] = self.state.links[self.index].factors;
                let [from, to] = self.measures();
                to.position_out((-first / second) as f32) / from.position_out(1.0)
            }

            /// The torque or force that it gave each joint's axis in the last step.
            pub fn loads(&self) -> [f32; 2] {
                let link = &self.state.links[self.index];
                [0, 1].map(|side| self.measures()[side].effort_out(link.factors[side] as f32 * link.load))
            }

            fn measures(&self) -> [AxisUnits; 2] {
                let turns = |joint: u32| self.state.joints[joint].data.kind == JointKind::Revolute;
                self.state.links[self.index].joints.map(|joint| self.state.settings.units.of_axis(turns(joint)))
            }
        }
    };
}
