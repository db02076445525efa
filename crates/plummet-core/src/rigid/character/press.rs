//! The forces of a character on dynamic bodies: its weight on what it stands on, and its push on what is in its way.

use super::stride::Stride;
use super::{Touch, level};
use crate::math::{Point, Real, Vec3};
use crate::rigid::{Body, Space, State};
use crate::store::NONE;

/// A load that is within this share of the weight of where it is heading lets its support sleep.
const STEADY_LOAD: f32 = 0.02;
/// A loose body takes the weight of at most this many times its own mass. More would press it through the floor.
const HEAVIEST_LOAD: f32 = 30.0;

/// The mass that a body shows to a push along the unit `direction` at `point`, if nothing else holds it. Zero if it is
/// locked that way.
fn apparent_mass(body: &Body, point: Point, direction: Vec3) -> f32 {
    let ([moving, turning], arm) = (body.locks.freedom(), (point - body.centre).cross(direction));
    let yielding = direction.dot(direction.scale(moving)) / body.mass;
    (yielding + arm.dot(body.inertia().inverse_within(turning) * arm)).inverse_or_zero()
}

impl<S: Space> State<S> {
    /// The force that it should exert is its mass times its acceleration against gravity. But that is known only for
    /// the last step, and would fling a light body away. So the load moves towards it by the share that would be exact
    /// on a free body: one that is held takes the whole weight within some steps.
    pub(super) fn weigh_on_ground(&mut self, place: usize, stride: &Stride, dt: f32) {
        let character = &self.characters[place];
        let (earlier, support) = (stride.earlier_ground, stride.carrier);
        let (up, mass, pull) = (character.up, character.build.mass, self.gravity_of(character).length());
        let point = character.footing.support().map_or(stride.anchor, |ground| ground.point);
        let (old, rise) = (character.load, character.rise);
        if earlier != support && earlier != NONE && old > 0.0 {
            self.wake_dynamic(earlier);
        }
        self.characters[place].load = 0.0;
        if support == NONE || !self.bodies[support].is_dynamic() || mass == 0.0 {
            return;
        }
        let mass = if self.infos[support].joints.is_empty() {
            mass.lesser(HEAVIEST_LOAD * self.bodies[support].mass)
        } else {
            mass
        };
        // The next plank of a bridge can take over the load, where a loose stone could not.
        let old = old.only(earlier == support || !self.infos[support].joints.is_empty());
        let (wanted, apparent) =
            (mass * (pull + (rise - stride.earlier_rise) / dt), apparent_mass(&self.bodies[support], point, up));
        let load = (old + (wanted - old) * (apparent / (apparent + mass))).greater(0.0);
        let steady =
            stride.feet == stride.start && (apparent == 0.0 || (wanted - old).abs() <= STEADY_LOAD * mass * pull);
        self.characters[place].load = load;
        if !steady || self.awake.has(support) {
            let rested = self.bodies[support].rested;
            self.press(support, up * -load, point);
            self.bodies[support].rested = rested.only(steady);
        }
    }

    /// Shares its strength among the bodies that it has walked into, and brings none of them past its own speed.
    pub(super) fn push_obstacles(&mut self, place: usize, stride: &Stride, dt: f32) {
        let character = &self.characters[place];
        let (walk, up, strength) = (self.walk_of(character), character.up, character.build.push_strength);
        let weightless = self.gravity_of(character) == Vec3::ZERO;
        let way = |touch: &Touch| -if weightless { touch.normal } else { level(touch.normal, up) };
        let is_pushed = |touch: &Touch| {
            let body = touch.side.body.index;
            body != stride.carrier && self.bodies[body].is_dynamic() && way(touch).dot(walk) > 0.1 * walk.length()
        };
        if strength == 0.0 || !character.touches.iter().any(is_pushed) {
            return;
        }
        let mut pushes = [None; super::touches::MAX_TOUCHES];
        let pushed = character.touches.iter().filter(|touch| is_pushed(touch));
        let (share, velocity) = (strength / pushed.clone().count() as f32, self.wanted_velocity(character));
        for (push, touch) in pushes.iter_mut().zip(pushed) {
            let (body, direction) = (&self.bodies[touch.side.body.index], way(touch).normalize());
            // It pushes level with the body's middle if it can reach that, so that a crate slides and does not tip.
            let heights = [body.centre, touch.point].map(|point| (point - stride.feet).dot(up));
            let lift = (heights[0].within(0.0, character.height) - heights[1]).only(!weightless);
            let point = touch.point + up * lift;
            let lag = (velocity - body.velocity_at(point - body.centre)).dot(direction);
            let force = (apparent_mass(body, point, direction) * lag / dt).lesser(share);
            *push = (force > 0.0).then_some((touch.side.body.index, direction * force, point));
        }
        pushes.into_iter().flatten().for_each(|(body, force, point)| self.press(body, force, point));
    }

    /// For this step alone.
    fn press(&mut self, body: u32, force: Vec3, point: Point) {
        // Only a sum beyond the range of a force is refused, and what the body has already is then more than enough.
        let _ = self.apply_force(body, force, (point - self.bodies[body].centre).cross(force));
    }
}
