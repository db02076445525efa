//! Lines that show what the engine sees, for any renderer to draw.

#[doc(hidden)]
#[macro_export]
macro_rules! debug_api {
    () => {
        /// The length of the marks at contacts and joints, as a share of the size of the smaller body.
        const MARK: f32 = 0.3;

        /// A straight line in the world.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct DebugLine {
            /// One end; of a contact, the point itself.
            pub from: Point,
            /// The other end.
            pub to: Point,
            /// What it shows.
            pub kind: DebugKind,
        }

        /// What a [`DebugLine`] shows, to choose its colour by or to leave it out.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DebugKind {
            /// An edge of a static body's collider.
            Static,
            /// An edge of a kinematic body's collider.
            Kinematic,
            /// An edge of a dynamic body's collider, of a soft body, or a spring, while it is awake.
            Awake,
            /// The same, while it sleeps.
            Asleep,
            /// An edge of a sensor.
            Sensor,
            /// The normal at a point where an awake body is being pushed.
            Contact,
            /// An axis of a joint's frame, or a tie from it to its body's centre or to its other frame. Also a path, a
            /// pulley's rope, and a tie between two linked joints.
            Joint,
        }

        impl World {
            /// The edges of every enabled collider, then the contacts, then the joints, as they are after the last
            /// step.
            pub fn debug_lines(&self) -> Vec<DebugLine> {
                let mut lines = Vec::new();
                self.outline_colliders(&mut lines);
                self.outline_extras(&mut lines);
                self.rigid.state.loaded_points(|bodies, from, normal| {
                    let [from, to] =
                        [from, from + normal * self.mark_length(bodies)].map(|end| self.rigid.state.outward(end));
                    lines.push(DebugLine { from, to, kind: DebugKind::Contact });
                });
                self.outline_joints(&mut lines);
                lines
            }

            fn outline_colliders(&self, lines: &mut Vec<DebugLine>) {
                let state = &self.rigid.state;
                for part in state.parts.indices().map(|index| &state.parts[index]) {
                    let body = BodyRef { state, index: part.body };
                    let kind = match body.kind() {
                        _ if !body.is_enabled() => continue,
                        _ if state.colliders[part.collider].def.sensor => DebugKind::Sensor,
                        BodyKind::Static => DebugKind::Static,
                        BodyKind::Kinematic => DebugKind::Kinematic,
                        BodyKind::Dynamic if body.is_asleep() => DebugKind::Asleep,
                        BodyKind::Dynamic => DebugKind::Awake,
                    };
                    let pose = body.data().pose() * part.transform;
                    let place = |end: Vec3| state.outward(pose.to_world(end));
                    lines.extend(
                        part.geometry.edges().into_iter().map(|ends| ends.map(place)).map(|[from, to]| DebugLine {
                            from,
                            to,
                            kind,
                        }),
                    );
                }
            }

            fn outline_extras(&self, lines: &mut Vec<DebugLine>) {
                let state = &self.rigid.state;
                <<Dimension as rigid::Space>::Extras as rigid::Extras<Dimension>>::edges(state, &mut |ends, asleep| {
                    let [from, to] = ends.map(|end| state.outward(end));
                    let kind = if asleep { DebugKind::Asleep } else { DebugKind::Awake };
                    lines.push(DebugLine { from, to, kind });
                });
            }

            fn outline_joints(&self, lines: &mut Vec<DebugLine>) {
                let mut add =
                    |from, to| lines.extend((from != to).then_some(DebugLine { from, to, kind: DebugKind::Joint }));
                for joint in self.joints() {
                    let (frames, bodies) = (joint.frames(), joint.bodies().map(|body| self.body(body?).ok()));
                    let length: f32 =
                        self.rigid.state.outward(self.mark_length(bodies.iter().flatten().map(|body| body.index)));
                    for (frame, body) in frames.into_iter().zip(bodies) {
                        Vector::AXES.into_iter().for_each(|axis| add(frame.position, frame.to_world(axis * length)));
                        body.into_iter().for_each(|body| add(body.center_of_mass(), frame.position));
                    }
                    match joint.rope() {
                        Some(rope) => rope.windows(2).for_each(|pair| add(pair[0], pair[1])),
                        None => add(frames[0].position, frames[1].position),
                    }
                    joint.track().windows(2).for_each(|pair| add(pair[0], pair[1]));
                }
                for link in self.links() {
                    if let [Ok(first), Ok(second)] = link.joints().map(|joint| self.joint(joint)) {
                        add(first.frames()[1].position, second.frames()[1].position);
                    }
                }
            }

            fn mark_length(&self, bodies: impl IntoIterator<Item = u32>) -> f32 {
                let moving =
                    bodies.into_iter().map(|body| &self.rigid.state.bodies[body]).filter(|body| body.is_dynamic());
                let smallest =
                    moving.map(|body| 2.0 * body.inner_radius).filter(|&size| size > 0.0).min_by(f32::total_cmp);
                MARK * smallest.unwrap_or(1.0)
            }
        }
    };
}
