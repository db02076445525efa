//! Keeps the angular momentum of islands that touch nothing outside themselves.
//!
//! Within a step, a contact's levers and its bodies' inertia stay as they were at the start, so its two impulses do
//! not act on quite the same line. On the ground that is lost in the ground's reaction; in flight it would add up.
//! So such an island is given back what is missing, as a turn of the whole, which disturbs none of its constraints.

use super::step::Scratch;
use super::{Body, Locks, Space, State};
use crate::math::{Point, Sym3, Vec3};

/// The sums over one island.
#[derive(Clone, Copy, Default)]
pub struct Tumbler {
    /// Nothing from outside turns the island.
    isolated: bool,
    /// Its first body's place, velocity and gravity scale. The sums are taken relative to the first two.
    first: Option<(Point, Vec3, f32)>,
    mass: f32,
    moment: Vec3,
    momentum: Vec3,
    angular_momentum: Vec3,
    inertia: Sym3,
    /// The angular momentum about the centre of mass before the solve.
    kept: Vec3,
}

impl Tumbler {
    fn add(&mut self, body: &Body) {
        let (origin, velocity, gravity_scale) =
            *self.first.get_or_insert((body.centre, body.linear_velocity, body.gravity_scale));
        self.isolated &= body.gravity_scale == gravity_scale
            && body.locks == Locks::NONE
            && body.damping == [0.0; 2]
            && (body.force, body.torque) == (Vec3::ZERO, Vec3::ZERO);
        let (offset, inertia) = (body.centre - origin, body.inertia());
        let momentum = (body.linear_velocity - velocity) * body.mass;
        self.mass += body.mass;
        self.moment += offset * body.mass;
        self.momentum += momentum;
        self.angular_momentum += offset.cross(momentum) + inertia * body.angular_velocity;
        self.inertia = self.inertia + inertia + Sym3::point_mass(offset, body.mass);
    }

    /// From the first body.
    fn centre(&self) -> Vec3 {
        self.moment / self.mass
    }

    fn about_centre(&self) -> Vec3 {
        self.angular_momentum - self.centre().cross(self.momentum)
    }
}

impl<S: Space> State<S> {
    pub(super) fn note_tumblers(&self, scratch: &mut Scratch<S>) {
        let (islands, tumblers) = (&scratch.solver.plan.islands, &mut scratch.tumblers);
        let is_free = |held: bool, bodies: u32| !held && bodies > 1 && self.settings.drag == 0.0;
        tumblers.clear();
        if islands.all.iter().any(|island| is_free(island.is_held(), island.bodies)) {
            let isolated = islands.all.iter().map(|island| is_free(island.is_held(), island.bodies));
            tumblers.extend(isolated.map(|isolated| Tumbler { isolated, ..Tumbler::default() }));
            self.sum_up(&islands.of_seat, tumblers);
            for tumbler in tumblers.iter_mut().filter(|tumbler| tumbler.isolated) {
                *tumbler = Tumbler { isolated: true, kept: tumbler.about_centre(), ..Tumbler::default() };
            }
        }
    }

    pub(super) fn restore_tumblers(&mut self, scratch: &mut Scratch<S>) {
        let (islands, tumblers) = (&scratch.solver.plan.islands.of_seat, &mut scratch.tumblers);
        if tumblers.is_empty() {
            return;
        }
        self.sum_up(islands, tumblers);
        for (&index, &island) in self.awake.bodies.iter().zip(islands) {
            let tumbler = &tumblers[island as usize];
            let Some((origin, ..)) = tumbler.first.filter(|_| tumbler.isolated) else { continue };
            let inertia = tumbler.inertia + Sym3::point_mass(tumbler.centre(), -tumbler.mass);
            let spin = inertia.inverse() * (tumbler.kept - tumbler.about_centre());
            if spin.is_finite() {
                let body = &mut self.bodies[index];
                body.linear_velocity += spin.cross(body.centre - origin - tumbler.centre());
                body.angular_velocity += spin;
            }
        }
    }

    fn sum_up(&self, island_of_seat: &[u32], tumblers: &mut [Tumbler]) {
        for (&body, &island) in self.awake.bodies.iter().zip(island_of_seat) {
            if tumblers[island as usize].isolated {
                tumblers[island as usize].add(&self.bodies[body]);
            }
        }
    }
}
