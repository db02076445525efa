//! The contacts of soft bodies and their visits to sensors, as events.

use super::gather::{Work, with_work};
use super::query;
use super::solver::Touch;
use crate::collide;
use crate::world::State;
use plummet_core::Point;
use plummet_core::math::Real;
use plummet_core::rigid::events::{Contact, ContactPhase, Side, Stay};
use plummet_core::rigid::tolerance::{RELEASE_GAP, TOUCH_GAP};
use plummet_core::store::Id;

#[derive(Default)]
pub struct Reports {
    /// Of this step, each with its place in the world.
    pub touches: Vec<(Touch, Point)>,
    merged: Vec<(usize, Touch, Point)>,
    contacts: Vec<Contact>,
    bonds: Vec<[Side; 2]>,
    stays: Vec<Stay>,
    scratch: collide::Scratch,
}

fn bodies(sides: &[Side; 2]) -> [Id; 2] {
    sides.map(|side| side.body)
}

/// Whether a party is there and has not been looked at in this step: a soft body that sleeps, or any other body.
fn is_unchanged(state: &State, side: Side) -> bool {
    match state.extras.softs.find(side.body) {
        Some(index) => state.extras.softs.all[index].whole.sleep.is_some(),
        None => state.infos.find(side.body).is_some(),
    }
}

pub(crate) fn report(state: &mut State) {
    if state.extras.softs.all.count() == 0
        && !(state.extras.softs.bonds.is_empty() && state.extras.softs.stays.is_empty())
    {
        state.extras.soft_work.provide();
    }
    with_work(state, |work, state| {
        work.reports.report_contacts(state);
        work.report_visits(state);
    });
}

impl Reports {
    /// Leaves one touch for each two bodies, in order, with the lower first.
    fn merge(&mut self) {
        self.merged.clear();
        for (order, (mut touch, place)) in
            self.touches.drain(..).enumerate().filter(|(_, it)| it.0.sides[0] != it.0.sides[1])
        {
            if touch.sides[1] < touch.sides[0] {
                (touch.sides, touch.normal) = ([touch.sides[1], touch.sides[0]], -touch.normal);
            }
            self.merged.push((order, Touch { point: Default::default(), ..touch }, place));
        }
        self.merged.sort_unstable_by_key(|(order, touch, _)| (bodies(&touch.sides), *order));
        self.merged.dedup_by(|(_, later, place), (_, first, origin)| {
            let is_same = bodies(&later.sides) == bodies(&first.sides);
            if is_same {
                first.merge(&Touch { point: *place - *origin, ..*later });
            }
            is_same
        });
    }

    fn report_contacts(&mut self, state: &mut State) {
        self.merge();
        let (old, step) = (&state.extras.softs.bonds, state.clock.steps);
        self.contacts.clear();
        self.bonds.clear();
        self.bonds.extend(old.iter().filter(|sides| sides.iter().all(|&side| is_unchanged(state, side))));
        for &(_, Touch { sides, point, normal, impulse, speed, gap, points }, origin) in &self.merged {
            let is_known = old.binary_search_by_key(&bodies(&sides), bodies).is_ok();
            let is_sound =
                impulse.is_finite() && speed.is_finite() && (origin + point).is_finite() && normal.is_finite();
            if is_sound && (impulse > 0.0 || gap < if is_known { RELEASE_GAP } else { TOUCH_GAP }) {
                let phase = if is_known { ContactPhase::Persisted } else { ContactPhase::Began };
                let (point, normal, points) = (origin + point, -normal.normalize(), points.max(1));
                let contact = Contact { phase, step, sides, triangle: None, point, normal, speed, impulse, points };
                self.contacts.extend((!is_known || state.settings.persisted_contacts).then_some(contact));
                self.bonds.push(sides);
            }
        }
        self.bonds.sort_unstable_by_key(bodies);
        let ended = old.iter().filter(|sides| self.bonds.binary_search_by_key(&bodies(sides), bodies).is_err());
        self.contacts.extend(ended.map(|&sides| Contact::ended(sides, step)));
        state.extras.softs.bonds.clone_from(&self.bonds);
        state.log_contacts(&self.contacts);
    }
}

impl Work {
    fn report_visits(&mut self, state: &mut State) {
        let (Reports { stays, scratch, .. }, old) = (&mut self.reports, &state.extras.softs.stays);
        stays.clear();
        stays.extend(old.iter().filter(|stay| is_unchanged(state, stay.visitor) && is_unchanged(state, stay.sensor)));
        for entry in self.entries.iter().filter(|entry| entry.place.is_some()) {
            let soft = &state.extras.softs.all[entry.index];
            for &part in &self.parts[entry.sensors.clone()] {
                let stay = Stay { sensor: state.side_of(part), visitor: soft.whole.side };
                let (part, margin) = (&state.parts[part], TOUCH_GAP.only(old.binary_search(&stay).is_ok()));
                let pose = state.bodies[part.body].centred() * part.centred(&state.bodies[part.body]);
                stays.extend(query::is_within(soft, (&part.geometry, pose), margin, scratch).then_some(stay));
            }
        }
        stays.sort_unstable();
        stays.dedup();
        std::mem::swap(stays, &mut state.extras.softs.stays);
        for i in 0..state.extras.softs.stays.len() {
            let stay = state.extras.softs.stays[i];
            stays.binary_search(&stay).err().into_iter().for_each(|_| state.log_visit(stay, true));
        }
        for &stay in &*stays {
            state.extras.softs.stays.binary_search(&stay).err().into_iter().for_each(|_| state.log_visit(stay, false));
        }
    }
}
