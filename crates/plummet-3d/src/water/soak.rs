//! Finds what is under water, and lends the solver those bodies with the water's forces on them.

use super::Water;
use super::forces::Load;
use super::waves::Swell;
use crate::geometry::{Geometry, Skin};
use crate::space::Space3;
use crate::world::State;
use plummet_core::rigid::{Body, Part};
use plummet_core::{Pose, Quat, Vec3};

/// In metres: more than a flat hull is thick, which its box leaves out.
const MARGIN: f32 = 1e-3;

/// Buffers that a step reuses. Nothing in them changes a later step's result.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The bodies in water in the last step, by rising seat.
    wet: Vec<Lent>,
    /// By part.
    skins: Vec<Skin>,
}

impl Scratch {
    pub fn is_wet(&self, seat: usize) -> bool {
        self.wet.binary_search_by_key(&seat, |lent| lent.seat).is_ok()
    }
}

/// What a body had before the water changed it for a step.
struct Lent {
    seat: usize,
    mass: f32,
    moments: Vec3,
    gravity_scale: f32,
    force: Vec3,
    torque: Vec3,
}

/// The share of one part that is under water.
pub(super) struct Dip<'a> {
    pub water: &'a Water,
    /// In m³.
    pub volume: f32,
    /// From the body's centre of mass to that volume's.
    pub lever: Vec3,
    /// Of the part's lowest point, in metres.
    pub depth: f32,
    /// Of the water round it.
    pub velocity: Vec3,
}

/// Where a part is, compared with the water.
enum Place<'a> {
    Dry,
    /// Dry, but a wave may reach it.
    Splashed,
    /// With whether the waves can change how much of it is under.
    Wet(Dip<'a>, bool),
}

/// With the body's centre of mass at `pose`. The surface is taken as its tangent plane at the part's centre.
fn place<'a>(state: &'a State, part: &Part<Space3>, pose: Pose, time: f64, skin: &mut Skin) -> Place<'a> {
    let Geometry::Convex(convex) = &part.geometry else { return Place::Dry };
    let frame = pose * part.centred(&state.bodies[part.body]);
    let bounds = part.geometry.bounds(frame.rotation);
    let centre = frame.position + bounds.centre();
    let Some(water) = state.extras.waters.at(centre) else { return Place::Dry };
    let (above, reach) = ((centre.y - water.level) as f32, 0.5 * bounds.size().y + water.amplitude());
    if above > reach + MARGIN || state.colliders[part.collider].def.sensor {
        return Place::Dry;
    }
    let in_swell = above > -reach && water.waves.is_some_and(|waves| waves.amplitude > 0.0 && waves.speed != 0.0);
    let Swell { height, slope, rise } = water.waves.map_or(Swell::default(), |waves| waves.swell(centre, time));
    // Under the troughs, a tangent plane must not bare the ends of a long part.
    let normal = if above > -reach { (Vec3::Y - slope).normalize() } else { Vec3::Y };
    let (up, offset) = (frame.rotation.inverse() * normal, normal.dot(bounds.centre()) + normal.y * (height - above));
    let Some((volume, middle)) = convex.below(up, offset, skin) else {
        return if in_swell { Place::Splashed } else { Place::Dry };
    };
    let rise = water.waves.map_or(0.0, |waves| rise * waves.reach(height - above - 0.5 * bounds.size().y));
    let (lever, velocity) = (frame.to_world(middle) - pose.position, water.flow + Vec3::Y * rise);
    Place::Wet(Dip { water, volume, lever, depth: offset - convex.lowest(up), velocity }, in_swell)
}

pub(super) fn submerged_volume(state: &State, body: u32) -> f32 {
    let (pose, mut skin) = (state.bodies[body].centred(), Skin::default());
    state.parts_of(body).fold(0.0, |sum, part| {
        match place(state, &state.parts[part], pose, state.clock.time, &mut skin) {
            Place::Wet(dip, _) => sum + dip.volume,
            _ => sum,
        }
    })
}

/// The solver holds a force steady for a whole step, which adds no energy only if it is the force of the step's middle.
fn halfway(body: &Body, dt: f32) -> Pose {
    let turn = Quat::from_rotation_vector(body.angular_velocity * (0.5 * dt));
    Pose::new(body.centre + body.linear_velocity * (0.5 * dt), (turn * body.rotation).normalize())
}

/// The water's load on a body if it has one, and whether the swell keeps the body awake.
fn load_on(state: &State, index: u32, dt: f32, skins: &mut Vec<Skin>) -> (Option<Load>, bool) {
    let (pose, time) = (halfway(&state.bodies[index], dt), state.clock.time + 0.5 * f64::from(dt));
    let (mut load, mut stirred) = (None, false);
    for part in state.parts_of(index) {
        // Most solids need no skin, and the list need not grow for them.
        let (slot, part, mut none) = (part as usize, &state.parts[part], Skin::default());
        let skinned = matches!(&part.geometry, Geometry::Convex(convex) if convex.needs_skin());
        if skinned && skins.len() <= slot {
            skins.resize_with(slot + 1, Skin::default);
        }
        match place(state, part, pose, time, if skinned { &mut skins[slot] } else { &mut none }) {
            Place::Dry => {}
            Place::Splashed => stirred = true,
            Place::Wet(dip, in_swell) => {
                load.get_or_insert_with(|| Load::new(state, index)).add(&state.bodies[index], part, &dip);
                stirred |= in_swell;
            }
        }
    }
    (load, stirred)
}

/// Puts the water's forces on the awake bodies.
pub(crate) fn immerse(state: &mut State, dt: f32) {
    state.extras.water_scratch.wet.clear();
    if state.extras.waters.is_empty() {
        return;
    }
    let mut scratch = std::mem::take(&mut state.extras.water_scratch);
    scratch.wet.reserve(state.awake.bodies.len());
    for seat in 0..state.awake.bodies.len() {
        let index = state.awake.bodies[seat];
        if !state.bodies[index].is_dynamic() {
            continue;
        }
        let (load, stirred) = load_on(state, index, dt, &mut scratch.skins);
        let body = &mut state.bodies[index];
        if stirred || load.as_ref().is_some_and(|load| load.is_settling(body)) {
            body.rested = 0.0;
        }
        if let Some(load) = load {
            let Body { mass, moments, gravity_scale, force, torque, .. } = *body;
            scratch.wet.push(Lent { seat, mass, moments, gravity_scale, force, torque });
            load.apply(body, dt);
        }
    }
    state.extras.water_scratch = scratch;
}

/// Gives the bodies back what they had before [`immerse`].
pub(crate) fn release(state: &mut State) {
    for &Lent { seat, mass, moments, gravity_scale, force, torque } in &state.extras.water_scratch.wet {
        let body = &mut state.bodies[state.awake.bodies[seat]];
        (body.mass, body.moments, body.gravity_scale) = (mass, moments, gravity_scale);
        (body.force, body.torque) = (force, torque);
    }
}
