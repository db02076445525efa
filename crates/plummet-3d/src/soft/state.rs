//! Soft bodies as data.

use super::SoftMesh;
use super::cape::Cape;
use super::feel::Feel;
use super::form::Form;
use super::pace::Pace;
use super::tethers::Tether;
use crate::world::State;
use plummet_core::math::{Aabb, Real};
use plummet_core::rigid::Digest;
use plummet_core::rigid::events::{Side, Stay};
use plummet_core::store::{Arena, Id, Mirror, NONE, Tracked};
use plummet_core::{Point, Quat, Vec3};
use std::sync::Arc;

/// A body's points are kept within about this many of its sizes from its origin.
const STRAY: f32 = 1.0;

/// One point, from its body's origin.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Vec3,
    /// Before the last step.
    pub previous: Vec3,
    pub velocity: Vec3,
}

/// One segment of a rope.
#[derive(Clone, Copy)]
pub struct Rod {
    /// With y along it.
    pub frame: Quat,
    /// In N.
    pub tension: f32,
}

/// What holds a point.
#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    /// It is at this place, or on its way there.
    Pin(Point),
    /// It is pinned to its place on the skin.
    Skin,
    /// At a place in a body's frame.
    Tie(Id, Vec3),
}

/// What a soft body has one of.
#[derive(Clone)]
pub struct Whole {
    /// Its stand-in.
    pub side: Side,
    pub mesh: SoftMesh,
    pub form: Arc<Form>,
    pub feel: Feel,
    pub origin: Point,
    /// A point on a spring, and where that pulls it.
    pub grab: Option<(u32, Point)>,
    /// For the next step, and the part of that which lasts for the whole of the open call. In N.
    pub force: Vec3,
    pub standing_force: Vec3,
    /// How far each end of a rope is still to be twisted, in radians.
    pub twists: [f32; 2],
    pub pace: Pace,
    /// For how many seconds it has been at rest.
    pub rested: f32,
    /// If it sleeps, a digest of what was near it when it fell asleep.
    pub sleep: Option<u64>,
    /// These follow from the rest. The tethers are `None` until a step needs them.
    pub bounds: Aabb,
    pub tethers: Option<Arc<[Tether]>>,
}

pub struct Soft {
    pub whole: Whole,
    pub spots: Vec<Spot>,
    pub rods: Vec<Rod>,
    /// How much longer than at rest each edge may be for now, in metres; empty if none may.
    pub slack: Vec<f32>,
    /// In the order of their points.
    pub holds: Vec<(u32, Hold)>,
    pub cape: Cape,
    /// Of each patch, from the origin and without the radius.
    pub boxes: Vec<Aabb>,
}

impl Clone for Soft {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.whole.clone(), Vec::new());
        copy.clone_from(self);
        copy
    }

    /// Without allocating.
    fn clone_from(&mut self, source: &Self) {
        let Self { whole, spots, rods, slack, holds, cape, boxes } = self;
        whole.clone_from(&source.whole);
        spots.clone_from(&source.spots);
        rods.clone_from(&source.rods);
        slack.clone_from(&source.slack);
        holds.clone_from(&source.holds);
        cape.copy(&source.cape);
        boxes.clone_from(&source.boxes);
    }
}

impl Whole {
    pub fn new(side: Side, (mesh, form): (SoftMesh, Arc<Form>), feel: Feel, origin: Point) -> Self {
        let (force, standing_force, bounds) = (Vec3::ZERO, Vec3::ZERO, Aabb::EMPTY);
        Self {
            side,
            mesh,
            form,
            feel,
            origin,
            grab: None,
            force,
            standing_force,
            twists: [0.0; 2],
            pace: Pace::default(),
            rested: 0.0,
            sleep: None,
            bounds,
            tethers: None,
        }
    }
}

impl Soft {
    pub fn new(whole: Whole, spots: Vec<Spot>) -> Self {
        Self {
            whole,
            spots,
            rods: Vec::new(),
            slack: Vec::new(),
            holds: Vec::new(),
            cape: Cape::default(),
            boxes: Vec::new(),
        }
    }

    pub fn wake(&mut self) {
        (self.whole.sleep, self.whole.rested) = (None, 0.0);
    }

    pub fn place_of(&self, point: u32) -> Point {
        self.whole.origin + self.spots[point as usize].at
    }

    pub fn hold_of(&self, point: u32) -> Option<Hold> {
        self.holds.binary_search_by_key(&point, |hold| hold.0).ok().map(|place| self.holds[place].1)
    }

    pub fn set_hold(&mut self, point: u32, hold: Option<Hold>) {
        let old = self.hold_of(point);
        if old.map(|it| std::mem::discriminant(&it)) != hold.map(|it| std::mem::discriminant(&it)) {
            self.whole.tethers = None;
        }
        let place = self.holds.partition_point(|hold| hold.0 < point);
        self.holds.splice(place..place + usize::from(old.is_some()), hold.map(|hold| (point, hold)));
    }

    /// The bodies that it is tied to, with repeats.
    pub fn tied_to(&self) -> impl Iterator<Item = u32> {
        self.holds.iter().filter_map(|hold| if let Hold::Tie(body, _) = hold.1 { Some(body.index) } else { None })
    }

    /// Brings the boxes up to date.
    pub fn measure(&mut self) {
        let boxes = self
            .whole
            .form
            .patches
            .iter()
            .map(|it| Aabb::of_points(it.points.iter().map(|&i| self.spots[i as usize].at)));
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.whole.bounds = self.boxes.iter().fold(Aabb::EMPTY, |all, &one| all.union(one));
    }

    /// The same after a move, which may have taken it far from its origin.
    pub fn follow_points(&mut self) {
        let stray = self.whole.bounds.centre();
        if stray.length() > STRAY * self.whole.form.size && self.whole.bounds.min.x <= self.whole.bounds.max.x {
            self.whole.origin += stray;
            self.spots.iter_mut().for_each(|spot| (spot.at, spot.previous) = (spot.at - stray, spot.previous - stray));
        }
        self.measure();
    }

    /// In kg/m³.
    pub fn density(&self) -> f32 {
        let Whole { feel, form, .. } = &self.whole;
        feel.density.or(form.volume.map(|volume| (feel.mass / volume.abs()).greater(1e-2))).unwrap_or(1000.0)
    }
}

#[derive(Default)]
pub(crate) struct Softs {
    pub all: Arena<Soft>,
    /// For each body up to the last stand-in, its soft body or [`NONE`].
    by_body: Tracked<u32>,
    /// The pairs whose contact has begun and not ended, and who is in a sensor. Both are in order.
    pub bonds: Vec<[Side; 2]>,
    pub stays: Vec<Stay>,
    /// In order: the force and the torque that each body had from soft bodies in the last substep.
    pub(super) loads: Vec<(Id, [Vec3; 2])>,
    /// In how many steps the pins and skins are due at their targets.
    pub(super) steps_left: f32,
}

impl Mirror for Softs {
    fn mirror(&mut self, source: &Self, related: bool) {
        let Self { all, by_body, bonds, stays, loads, steps_left } = self;
        all.mirror(&source.all, related);
        by_body.mirror(&source.by_body, related);
        bonds.clone_from(&source.bonds);
        stays.clone_from(&source.stays);
        loads.clone_from(&source.loads);
        *steps_left = source.steps_left;
    }
}

impl Softs {
    pub(super) fn insert(&mut self, mut soft: Soft) {
        soft.measure();
        let body = soft.whole.side.body.index;
        (self.by_body.count()..body).for_each(|body| self.by_body.put(body, NONE));
        self.by_body.put(body, self.all.insert(soft));
    }

    /// The one whose stand-in this is.
    pub(super) fn find(&self, body: Id) -> Option<u32> {
        let index = self.by_body.as_slice().get(body.index as usize).copied().filter(|&index| index != NONE);
        index.filter(|&index| self.all[index].whole.side.body == body)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Soft> {
        self.all.indices().map(|index| &self.all[index])
    }

    /// Edits those that are `chosen`, and leaves the rest unstamped for checkpoints.
    pub(super) fn edit_each(&mut self, chosen: impl Fn(&Soft) -> bool, edit: impl Fn(&mut Soft)) {
        for index in self.by_body.as_slice().iter().copied().filter(|&index| index != NONE) {
            if chosen(&self.all[index]) {
                edit(&mut self.all[index]);
            }
        }
    }

    /// The share of their remaining ways that pins and skins go in this step.
    pub(super) fn share(&self) -> f32 {
        if self.steps_left > 1.001 { 1.0 / self.steps_left } else { 1.0 }
    }

    pub fn wake_all(&mut self) {
        self.edit_each(|_| true, Soft::wake);
    }

    pub fn begin_call(&mut self, covered: f32) {
        self.steps_left = covered;
        self.edit_each(|soft| soft.whole.force != Vec3::ZERO, |soft| soft.whole.standing_force = soft.whole.force);
    }

    pub fn end_call(&mut self) {
        let is_pushed = |soft: &Soft| soft.whole.force != Vec3::ZERO || soft.whole.standing_force != Vec3::ZERO;
        self.edit_each(is_pushed, |soft| (soft.whole.force, soft.whole.standing_force) = (Vec3::ZERO, Vec3::ZERO));
    }

    pub fn touching(&self, body: Id) -> impl Iterator<Item = Id> {
        let bonds = self.bonds.iter().filter(move |sides| sides.iter().any(|side| side.body == body));
        bonds.map(move |sides| sides[usize::from(sides[0].body == body)].body)
    }

    pub fn digest(&self, digest: &mut impl Digest) {
        for Soft { whole, spots, rods, .. } in self.iter() {
            digest.object("soft body", whole.side.body, None);
            digest.field("origin", whole.origin.to_array());
            digest.field("points", spots.iter().flat_map(|spot| spot.at.to_array()));
            digest.field("velocities", spots.iter().flat_map(|spot| spot.velocity.to_array()));
            digest.field("frames", rods.iter().flat_map(|rod| rod.frame.to_array()));
            digest.field("asleep", [u8::from(whole.sleep.is_some())]);
        }
    }

    pub fn edges(&self, add: &mut dyn FnMut([Point; 2], bool)) {
        for soft in self.iter() {
            soft.whole
                .form
                .edges
                .iter()
                .for_each(|edge| add(edge.ends.map(|end| soft.place_of(end)), soft.whole.sleep.is_some()));
        }
    }
}

/// Wakes whatever a soft body touches or is tied to.
pub(super) fn wake_partners(state: &mut State, index: u32) {
    let softs = &state.extras.softs;
    let tied = softs.all[index].tied_to().map(|body| state.infos.id(body));
    for other in softs.touching(softs.all[index].whole.side.body).chain(tied).collect::<Vec<_>>() {
        state.extras.softs.find(other).into_iter().for_each(|other| state.extras.softs.all[other].wake());
        state.infos.find(other).into_iter().for_each(|other| state.wake_dynamic(other));
    }
}

/// Runs before a body is removed. A soft body goes with its stand-in, and a tie with its body.
pub(crate) fn forget_body(state: &mut State, body: u32) {
    if state.extras.softs.all.count() == 0 {
        return;
    }
    let id = state.infos.id(body);
    if let Some(index) = state.extras.softs.find(id) {
        wake_partners(state, index);
        state.extras.softs.all.remove(index);
        state.extras.softs.by_body[body] = NONE;
    }
    state.extras.softs.edit_each(
        |soft| soft.tied_to().any(|tied| tied == body),
        |soft| {
            soft.holds.retain(|hold| !matches!(hold.1, Hold::Tie(tied, _) if tied == id));
            soft.wake();
        },
    );
}
