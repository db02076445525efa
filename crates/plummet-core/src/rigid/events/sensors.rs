//! Who is inside the sensors.
//!
//! Sensors make no pairs. They have a tree of their own, which each body that has moved or been edited searches along
//! its route; a sensor that has moved or been edited searches the sleepers. What neither search can have changed is
//! not looked at.

use super::route::{Route, Solved};
use super::{Buffers, Side};
use crate::math::Real;
use crate::rigid::broad::push_bounded;
use crate::rigid::solver::Substep;
use crate::rigid::step::{Scratch, WorkerScratch};
use crate::rigid::tolerance::TOUCH_GAP;
use crate::rigid::{BodyKind, Extras, Part, Role, Space, State};
use crate::store::{Id, Stamped, Tracked, mirror_fields};
use crate::tree::Tree;
use crate::workers::Team;

/// A body in a sensor, with the collider by which it came in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Stay {
    pub sensor: Side,
    pub visitor: Side,
}

impl Stay {
    /// What makes two stays the same. They sort as it does.
    pub(super) fn key(&self) -> (Side, Id) {
        (self.sensor, self.visitor.body)
    }

    pub(super) fn bodies(&self) -> [u32; 2] {
        [self.sensor.body.index, self.visitor.body.index]
    }
}

/// The beginning or the end of a stay.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Visit {
    pub stay: Stay,
    pub arrived: bool,
    pub step: u64,
}

/// A part that is in a sensor, or has been during the step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sighting {
    key: (Side, Id),
    gone: bool,
    collider: Id,
}

#[derive(Default)]
pub struct Sensors {
    /// The parts of the sensors on enabled bodies, each boxed with its last route.
    pub(super) tree: Stamped<Tree>,
    /// By the index of a body, in order: the stays that it is either side of.
    pub(super) stays: Tracked<Vec<Stay>>,
    /// The bodies that have been moved, reshaped, refiltered or removed since the last report, with repeats.
    pub(super) edited: Vec<u32>,
}

mirror_fields! {
    impl for Sensors;
    mirror: tree, stays;
    clone: edited
}

impl Sensors {
    fn stays_of(&self, body: u32) -> &[Stay] {
        self.stays.as_slice().get(body as usize).map_or(&[], Vec::as_slice)
    }

    fn has(&self, key: (Side, Id)) -> bool {
        self.stays_of(key.1.index).binary_search_by_key(&key, Stay::key).is_ok()
    }

    pub(super) fn insert(&mut self, stay: Stay) {
        for body in stay.bodies() {
            (self.stays.count()..=body).for_each(|index| self.stays.put(index, Vec::new()));
            let stays = &mut self.stays[body];
            stays.insert(stays.partition_point(|other| *other < stay), stay);
        }
    }

    fn remove(&mut self, stay: Stay) {
        for body in stay.bodies() {
            let stays = &mut self.stays[body];
            stays.remove(stays.partition_point(|other| *other < stay));
        }
    }
}

impl<S: Space> State<S> {
    /// The stays of the last step that a body is either side of, but for those whose sensor or visitor is gone.
    pub fn stays(&self, body: u32) -> impl Iterator<Item = Stay> + '_ {
        let is_there = |side: Side, body: u32| self.bodies[body].enabled || side.role == Role::Soft;
        let present = move |side: Side| self.infos.find(side.body).is_some_and(|body| is_there(side, body));
        let others = self.extras.stays().iter().filter(move |stay| stay.bodies().contains(&body));
        self.events.sensors.stays_of(body).iter().chain(others).copied().filter(move |stay| {
            present(stay.sensor) && present(stay.visitor) && self.colliders.find(stay.sensor.collider).is_some()
        })
    }

    /// Has the next step look at which sensors the body is in, and at who is in its own.
    pub(in crate::rigid) fn note_edited(&mut self, body: u32) {
        let Sensors { tree, edited, .. } = &mut self.events.sensors;
        if !tree.is_empty() && edited.last() != Some(&body) {
            push_bounded(edited, body, self.bodies.count() as usize);
        }
    }

    /// Notes that a part has been given its box.
    pub(in crate::rigid) fn note_boxed(&mut self, part: u32) {
        if self.colliders[self.parts[part].collider].def.sensor {
            self.events.sensors.tree.insert(part, self.broad.boxes[part]);
        }
        self.note_edited(self.parts[part].body);
    }

    pub(in crate::rigid) fn note_unboxed(&mut self, part: u32) {
        self.note_edited(self.parts[part].body);
        if self.is_sensor(part) {
            self.events.sensors.tree.remove(part);
        }
    }

    #[inline]
    fn is_sensor(&self, part: u32) -> bool {
        self.events.sensors.tree.get(part).is_some()
    }

    pub(super) fn report_visits(&mut self, step: &Substep, scratch: &mut Scratch<S>, team: &Team) {
        let Sensors { tree, edited, .. } = &mut self.events.sensors;
        if tree.is_empty() && edited.is_empty() {
            return;
        }
        let Scratch { solver, drifts, workers, bodies: movers, events: buffers, .. } = scratch;
        edited.sort_unstable();
        edited.dedup();
        movers.clone_from(&self.awake.bodies);
        movers.extend(edited.drain(..).filter(|&body| !self.awake.has(body)));
        let solved = Solved { step, drifts, felt: &solver.felt };
        self.move_sensors(movers, solved, buffers);

        team.share(0..movers.len(), 64, |worker, block| {
            let own = &mut *workers.of(worker);
            movers[block].iter().for_each(|&body| self.look_out(body, solved, own));
        });
        workers.drain_sorted(|worker| &mut worker.events.sightings, &mut buffers.sightings);
        buffers.sightings.dedup_by_key(|sighting| sighting.key);
        self.log_visits(movers, buffers);
    }

    fn move_sensors(&mut self, movers: &[u32], solved: Solved, buffers: &mut Buffers) {
        for &body in movers {
            if self.parts_of(body).any(|part| self.is_sensor(part)) {
                let corner = self.route_of(body, solved, &mut buffers.spots).corner;
                self.for_parts_of(body, |state, part| {
                    if state.is_sensor(part) {
                        let route = Route { body: &state.bodies[body], corner };
                        let bounds = route.cover(&state.parts[part], state.broad.boxes[part]);
                        state.events.sensors.tree.update(part, bounds);
                    }
                });
            }
        }
        if self.events.sensors.tree.needs_maintenance() {
            self.events.sensors.tree.maintain();
        }
    }

    /// Finds the sensors that a body has been in, and the sleepers that have been in its own.
    fn look_out(&self, body: u32, solved: Solved, own: &mut WorkerScratch<S>) {
        if !self.bodies[body].enabled {
            return;
        }
        let route = self.route_of(body, solved, &mut own.events.spots);
        for part in self.parts_of(body) {
            let senses = self.is_sensor(part);
            if !senses && route.body.kind == BodyKind::Static {
                continue;
            }
            let tree: &Tree = if senses { &self.broad.trees[0] } else { &self.events.sensors.tree };
            tree.overlapping(route.cover(&self.parts[part], self.broad.boxes[part]), |other| {
                let (own_side, other) = ((part, route), (other, Route::straight(&self.bodies[self.parts[other].body])));
                let (sensor, visitor) = if senses { (own_side, other) } else { (other, own_side) };
                own.events.sightings.extend(self.sight(sensor, visitor, &mut own.geometry));
            });
        }
    }

    fn sight(&self, sensor: (u32, Route), visitor: (u32, Route), scratch: &mut S::Scratch) -> Option<Sighting> {
        let [a, b] = [sensor, visitor].map(|(part, route)| (&self.parts[part], route));
        let unseen = b.1.body.kind == BodyKind::Static || a.0.body == b.0.body || self.is_sensor(visitor.0);
        if unseen || !(a.0.extent.convex || b.0.extent.convex) || self.is_ruled_out([a.0, b.0]) {
            return None;
        }
        let Side { body, collider, .. } = self.side_of(visitor.0);
        let key = (self.side_of(sensor.0), body);
        let (known, size) = (self.events.sensors.has(key), b.0.extent.inner_radius);
        let ranked = if a.0.extent.rank >= b.0.extent.rank { [a, b] } else { [b, a] };
        let [pose_a, pose_b] = ranked.map(|(part, route)| route.body.centred() * part.centred(route.body));
        // A body that rests against the boundary must not come and go with every tremor.
        let margin = TOUCH_GAP.only(known);
        let gone =
            S::overlap(&ranked[0].0.geometry, &ranked[1].0.geometry, pose_b.relative_to(pose_a), margin, scratch)
                .is_none();
        (!gone || (!known && have_crossed(ranked, size, scratch))).then_some(Sighting { key, gone, collider })
    }

    /// Compares the sightings with the stays of the `movers`.
    fn log_visits(&mut self, movers: &[u32], Buffers { sightings, departures, .. }: &mut Buffers) {
        let (sensors, step) = (&mut self.events.sensors, self.clock.steps);
        let unsighted = |stay: &&Stay| sightings.binary_search_by_key(&stay.key(), |sighting| sighting.key).is_err();
        departures.extend(movers.iter().flat_map(|&body| sensors.stays_of(body)).filter(unsighted));
        for &Sighting { key, gone, collider } in sightings.iter() {
            if !sensors.has(key) {
                let stay = Stay {
                    sensor: key.0,
                    visitor: Side { body: key.1, collider, role: self.bodies[key.1.index].role },
                };
                sensors.insert(stay);
                departures.extend(gone.then_some(stay));
                self.events.visits.edit().push(Visit { stay, arrived: true, step });
            }
        }
        departures.sort_unstable();
        departures.dedup();
        for stay in departures.drain(..) {
            sensors.remove(stay);
            self.events.visits.edit().push(Visit { stay, arrived: false, step });
        }
    }
}

/// Whether two parts that are apart now have overlapped during the step. Those that have moved by less than half of
/// the visitor's `size` can only have grazed, and are let go.
fn have_crossed<S: Space>([a, b]: [(&Part<S>, Route); 2], size: f32, scratch: &mut S::Scratch) -> bool {
    let [travel_a, travel_b] = [a, b].map(|(_, route)| route.body.centre - route.body.previous.position);
    let corner = a.1.corner.or(b.1.corner).map(|(share, _)| share);
    let far = corner.is_some() || (travel_b - travel_a).length() + a.1.swing(a.0) + b.1.swing(b.0) > 0.5 * size;
    if !(far && a.1.body.checks_path && b.1.body.checks_path) {
        return false;
    }
    let middle = corner.unwrap_or(1.0);
    [[0.0, middle], [middle, 1.0]].into_iter().filter(|[from, to]| from < to).any(|shares| {
        let origin = b.1.body.centre;
        let [path_a, path_b] = [a, b].map(|(part, route)| route.leg(shares, part.centred(route.body), origin));
        S::overlap(&a.0.geometry, &b.0.geometry, path_a.start.inverse() * path_b.start, 0.0, scratch).is_some()
            || S::impact((&a.0.geometry, &path_a), (&b.0.geometry, &path_b), TOUCH_GAP, scratch).is_some()
    })
}
