//! From what the user says of a joint to the rules of its axes.

#[doc(hidden)]
#[macro_export]
macro_rules! joint_rules_api {
    () => {
        /// A new joint that is further than this from where it wants to be, in metres or radians, wakes its bodies.
        const STRAIN: f32 = 0.005;

        /// The largest frequency of a soft limit in Hz, and its largest damping ratio.
        const STIFFEST: f32 = 1e4;

        /// One change to a joint's rules. An axis of `None` is the main one.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Edit {
            Limits(Option<Axis>, f32, f32),
            Motor(Option<Axis>, Option<Motor>),
            /// What only one dimension has.
            Own(OwnEdit),
            /// Limits on all the moves, or all the turns, that are not locked.
            Range {
                turning: bool,
                low: f32,
                high: f32,
            },
            Length(f32),
            Cushion {
                hertz: f32,
                damping_ratio: f32,
            },
            /// Here `None` is every axis that can be driven.
            Friction(Option<Axis>, f32),
            BreakingLoad([f32; 2]),
        }

        impl JointKind {
            pub(crate) fn main_axis(self) -> Option<Axis> {
                self.adjustable().first().copied().filter(|_| self != Self::GENERAL)
            }

            /// Whether its main axis is the distance between two points.
            fn is_radial(self) -> bool {
                matches!(self, Self::Distance | Self::Cable | Self::Pulley)
            }

            pub(crate) fn rules(self) -> Rules<f32> {
                let free = |axis| self.is_radial() || (self != Self::GENERAL && self.adjustable().contains(&axis));
                let axes = Axis::ALL.map(|axis| if free(axis) { AxisRule::free() } else { AxisRule::locked() });
                Rules { axes, radial: f32::from(self.is_radial()), ..Rules::zeroed() }
            }
        }

        impl JointData {
            /// The place of an axis that can be limited and driven, and its units.
            fn adjustable_place(&self, axis: Option<Axis>, units: Units) -> Result<(usize, AxisUnits)> {
                let kind = self.kind;
                match axis.or(kind.main_axis()) {
                    Some(axis) if kind.adjustable().contains(&axis) => {
                        Ok((self.place_of(axis), units.of_axis(axis.is_turn())))
                    }
                    Some(axis) => {
                        Err(check::unsupported(format!("a {kind:?} joint has no {axis:?} to limit or drive")))
                    }
                    None => Err(check::unsupported(format!("a {kind:?} joint has no main axis to limit or drive"))),
                }
            }

            /// If it fails, the joint may be left half changed.
            pub(crate) fn edit(&mut self, edit: Edit, units: Units) -> Result<()> {
                let mut rules = *self.rules();
                match edit {
                    Edit::Limits(axis, low, high) => {
                        let (place, units) = self.adjustable_place(axis, units)?;
                        self.limit(&mut rules.axes[place], [low, high], units)?;
                    }
                    Edit::Range { turning, low, high } => self.limit_all(&mut rules, turning, [low, high], units)?,
                    Edit::Length(length) => {
                        self.limit(&mut rules.axes[0], [self.shortest(length)?, length], units.of_axis(false))?;
                    }
                    Edit::Motor(axis, motor) => {
                        let (place, units) = self.adjustable_place(axis, units)?;
                        rules.axes[place].drive = motor
                            .map_or(Ok(Drive::zeroed()), |motor| motor::checked(motor::in_metres(motor, units)))?;
                        self.powered[place] = rules.axes[place].drive.strength > 0.0;
                    }
                    Edit::Own(edit) => edit.apply(self, &mut rules)?,
                    Edit::Cushion { hertz, damping_ratio } => rules.cushion = self.cushion(hertz, damping_ratio)?,
                    Edit::Friction(axis, friction) => self.set_friction(axis, friction, units)?,
                    Edit::BreakingLoad([force, torque]) => self.set_breaking_load([
                        units.of_axis(false).effort_in(check::within("the breaking force", force, 0.0, f32::INFINITY)?),
                        units.of_axis(true).effort_in(check::within(
                            "the breaking torque",
                            torque,
                            0.0,
                            f32::INFINITY,
                        )?),
                    ]),
                }
                for (place, rule) in rules.axes.iter_mut().enumerate().filter(|&(place, _)| !self.powered[place]) {
                    let rubs = self.friction[place] > 0.0 && !rule.is_locked();
                    rule.drive = if rubs {
                        motor::checked(Motor::speed(0.0).strength(self.friction[place]))?
                    } else {
                        Drive::zeroed()
                    };
                }
                self.set_rules(rules);
                Ok(())
            }

            fn limit(&self, rule: &mut AxisRule<f32>, bounds: [f32; 2], units: AxisUnits) -> Result<()> {
                let [low, high] = bounds.map(|bound| units.position_in(bound));
                let least = if self.kind.is_radial() { 0.0 } else { -check::MAX_OFFSET };
                check::within("the lower limit", low, f32::NEG_INFINITY, check::MAX_OFFSET)?;
                check::within("the upper limit", high, low.max(least), f32::INFINITY)?;
                let [low, high] = self.reachable([low, high]);
                *rule = AxisRule { drive: rule.drive, ..AxisRule::between(low, high) };
                Ok(())
            }

            fn limit_all(&self, rules: &mut Rules<f32>, turning: bool, bounds: [f32; 2], units: Units) -> Result<()> {
                let axes = self.kind.adjustable().iter().filter(|axis| axis.is_turn() == turning);
                let places = axes.map(|&axis| self.place_of(axis));
                let mut places = places.filter(|&place| !self.rules().axes[place].is_locked()).peekable();
                if places.peek().is_none() {
                    let what = if turning { "rotation" } else { "travel" };
                    return Err(check::unsupported(format!("this {:?} joint allows no {what} to bound", self.kind)));
                }
                places.try_for_each(|place| self.limit(&mut rules.axes[place], bounds, units.of_axis(turning)))
            }

            /// The lower limit that goes with a length.
            fn shortest(&self, length: f32) -> Result<f32> {
                check::within("the length", length, 0.0, check::MAX_OFFSET)?;
                match self.kind {
                    JointKind::Distance => Ok(length),
                    JointKind::Cable => Ok(f32::NEG_INFINITY),
                    kind => Err(check::unsupported(format!("a {kind:?} joint has no length"))),
                }
            }

            fn cushion(&self, hertz: f32, damping_ratio: f32) -> Result<[f32; 2]> {
                if self.kind == JointKind::Weld {
                    return Err(check::unsupported("a Weld joint has no limits to soften"));
                }
                let rate = TAU * check::within("the limits' frequency", hertz, 0.0, STIFFEST)?;
                Ok([
                    rate * rate,
                    2.0 * rate * check::within("the limits' damping ratio", damping_ratio, 0.0, STIFFEST)?,
                ])
            }

            fn set_friction(&mut self, axis: Option<Axis>, friction: f32, units: Units) -> Result<()> {
                check::not_negative("the joint's friction", friction)?;
                if self.kind == JointKind::Weld {
                    return Err(check::unsupported("a Weld joint has no axis to give friction"));
                }
                for &axis in if axis.is_some() { axis.as_slice() } else { self.kind.adjustable() } {
                    let (place, units) = self.adjustable_place(Some(axis), units)?;
                    self.friction[place] = units.effort_in(friction);
                }
                Ok(())
            }

            /// See [`Joint::stiffness`].
            fn make_springy(&mut self, stiffness: f32) -> Result<()> {
                let (hertz, damping_ratio) = (1.0 + 8.0 * check::within("the stiffness", stiffness, 0.0, 1.0)?, 0.5);
                let rule = self.rules().axes[0];
                match self.kind {
                    JointKind::Distance | JointKind::Cable if stiffness == 1.0 => Ok(()),
                    JointKind::Distance if rule.is_locked() => {
                        self.edit(Edit::Limits(None, f32::NEG_INFINITY, f32::INFINITY), Units::METRES)?;
                        let spring = Motor::position(rule.low).frequency(hertz, damping_ratio);
                        self.edit(Edit::Motor(None, Some(spring)), Units::METRES)
                    }
                    JointKind::Distance | JointKind::Cable => {
                        self.edit(Edit::Cushion { hertz, damping_ratio }, Units::METRES)
                    }
                    kind => Err(check::unsupported(format!("a {kind:?} joint has no stiffness"))),
                }
            }

            /// Whether a lock, limit, cone or spring would move the bodies from where they are.
            pub(crate) fn is_strained(&self, bodies: [Option<&rigid::Body>; 2]) -> bool {
                let (positions, Rules { axes, .. }) = (self.positions(bodies), self.rules());
                self.swing_share(&positions) > 1.0 + STRAIN
                    || axes.iter().zip(positions).any(|(AxisRule { low, high, drive }, at)| {
                        let pulled =
                            drive.stiffness > 0.0 && drive.strength > 0.0 && (drive.target - at).abs() > STRAIN;
                        pulled || at < low - STRAIN || at > high + STRAIN
                    })
            }
        }

        impl Joint {
            pub(crate) fn build(&self, bodies: [Option<&rigid::Body>; 2], units: Units) -> Result<JointData> {
                let mut data = self.placement.build(self.kind, bodies, units)?;
                if matches!(self.kind, JointKind::Distance | JointKind::Cable) {
                    data.edit(Edit::Length(data.positions(bodies)[0]), Units::METRES)?;
                }
                self.edits.iter().try_for_each(|&edit| data.edit(edit, units))?;
                self.stiffness.map_or(Ok(()), |stiffness| data.make_springy(stiffness))?;
                data.roll();
                // Of the angles that look alike, it starts at the one nearest to its limits.
                let (twist, rule) = (data.positions(bodies)[Vector::AXES.len()], data.rules().axes[Vector::AXES.len()]);
                data.twist = twist + TAU * libm::roundf((twist.clamp(rule.low, rule.high) - twist) / TAU);
                let beyond = |angle: f32| (angle - angle.clamp(rule.low, rule.high)).abs();
                let next = data.twist + if data.twist < rule.low { TAU } else { -TAU };
                data.twist = if beyond(next) < beyond(data.twist) { next } else { data.twist };
                Ok(data)
            }
        }

        impl Placement {
            pub(crate) fn pulley(&self) -> Option<Pulley> {
                if let Self::Pulley(pulley) = self { Some(*pulley) } else { None }
            }

            /// At a point of each body.
            pub(crate) fn between(anchors: [Point; 2]) -> Self {
                Self::World { anchors: Some(anchors), heading: Heading::Axis(Vector::X) }
            }

            fn build(&self, kind: JointKind, bodies: [Option<&rigid::Body>; 2], units: Units) -> Result<JointData> {
                let (frames, origin) = match *self {
                    Self::Own(ref own) => return own.build(bodies),
                    Self::Pulley(pulley) => return pulley.placement(0).build(kind, bodies, units),
                    Self::Local(..) if kind.needs_more_than_frames() => {
                        return Err(check::unsupported(format!("two frames are not enough to make a {kind:?} joint")));
                    }
                    Self::Local(frames, origin) => {
                        let [a, b] = frames.map(|frame| check::transform(units.inward(frame)));
                        ([a?, b?], check::point("the anchor", units.inward(origin))?)
                    }
                    Self::World { anchors, heading } => {
                        Self::frames(anchors.map(|both| both.map(|anchor| units.inward(anchor))), heading, bodies)?
                    }
                };
                Ok(JointData::new(kind, frames, origin, kind.rules()))
            }

            /// The frame on each body, and the origin of the world's end.
            fn frames(
                anchors: Option<[math::Point; 2]>,
                heading: Heading,
                bodies: [Option<&rigid::Body>; 2],
            ) -> Result<([math::Transform; 2], math::Point)> {
                let dynamic = bodies.iter().flatten().rev().min_by_key(|body| !body.is_dynamic());
                let [a, b] = anchors.unwrap_or([dynamic.map_or(math::Point::ORIGIN, |body| body.centre); 2]);
                let anchors = [check::point("the anchor", a)?, check::point("the anchor", b)?];
                let rotation = heading.rotation()?;
                let origin = anchors[usize::from(bodies[1].is_none())];
                let frame = |side: usize| {
                    let base = bodies[side].map_or(math::Pose::from(origin), rigid::Body::pose);
                    math::Pose::new(anchors[side], rotation).relative_to(base)
                };
                Ok(([check::transform(frame(0))?, check::transform(frame(1))?], origin))
            }
        }
    };
}
