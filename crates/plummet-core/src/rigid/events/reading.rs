//! Where and how hard two parts have met, from their manifolds and their motion at the start of the step.

use super::{Contact, ContactPhase, Felt};
use crate::lanes::prefetch;
use crate::math::{Real, Vec3};
use crate::rigid::pairs::Link;
use crate::rigid::solver::Substep;
use crate::rigid::tolerance::{BOUNCE_SPEED, RELEASE_GAP, TOUCH_GAP};
use crate::rigid::{Body, Drift, Space, State, UNUSED};

/// What one pair has to say.
#[derive(Clone, Copy)]
pub struct Reading {
    pub contact: Contact,
    pub pair: u32,
    /// The pair's, if it is awake.
    pub seat: u32,
    /// When the parts met, in seconds from the start of the step.
    pub time: f32,
    /// They are still closing, and will land in the next substep.
    pub arriving: bool,
}

impl Reading {
    /// The place and the normal of the hardest, with the totals of all.
    pub fn merge(readings: &[Self]) -> Contact {
        let merged = readings.iter().map(|reading| (reading.contact, reading.contact.impulse));
        let merged = merged.reduce(|(sum, hardest), (next, impulse)| {
            let leader = if impulse > hardest { next } else { sum };
            let (speed, points) = (sum.speed.greater(next.speed), sum.points + next.points);
            (Contact { speed, points, impulse: sum.impulse + impulse, ..leader }, hardest.greater(impulse))
        });
        merged.expect("there is a reading").0
    }
}

/// A point of a manifold at the start of the step, in A's axes.
#[derive(Clone, Copy)]
pub struct Spot {
    /// From B's centre.
    lever: Vec3,
    gap: f32,
    /// In m/s.
    closing: f32,
    manifold: usize,
}

impl Spot {
    fn gap_at(&self, time: f32) -> f32 {
        self.gap - self.closing * time
    }

    fn landing(&self) -> f32 {
        match (self.gap <= TOUCH_GAP, self.closing > 0.0) {
            (true, _) => 0.0,
            (false, true) => self.gap / self.closing,
            (false, false) => f32::MAX,
        }
    }
}

/// B's linear and angular motion as A sees it.
struct Motion([Vec3; 2]);

impl Motion {
    fn closing(&self, normal: Vec3, lever: Vec3) -> f32 {
        -normal.dot(self.0[0] + self.0[1].cross(lever))
    }
}

impl Body {
    fn velocities(&self) -> [Vec3; 2] {
        [self.linear_velocity, self.angular_velocity]
    }
}

impl<S: Space> State<S> {
    /// The linear and angular velocity that a body came into this step with.
    pub(super) fn entry_velocities(&self, index: u32) -> [Vec3; 2] {
        let body = &self.bodies[index];
        if body.is_dynamic() && self.awake.has(index) { body.entry } else { body.velocities() }
    }

    /// Asks for what will be read next. `link` gives the one that is so many ahead.
    #[inline]
    pub(super) fn prefetch_readings<'a>(&self, link: impl Fn(usize) -> Option<&'a Link>) {
        if let Some(link) = link(4) {
            prefetch(&self.pairs.all[link.pair as usize].parts);
            prefetch(&self.pairs.manifolds[link.manifolds as usize]);
            link.bodies.iter().for_each(|&body| prefetch(&self.bodies[body]));
        }
        if let Some(link) = link(2) {
            self.pairs.all[link.pair as usize].parts.iter().for_each(|&part| self.parts.prefetch(part));
        }
    }

    /// Reads a pair that has a manifold.
    pub(super) fn read(
        &self,
        (link, seat): (&Link, u32),
        drift: &Drift<f32>,
        felt: Felt,
        step: &Substep,
        spots: &mut Vec<Spot>,
    ) -> Reading {
        let ([a, b], manifolds) = (link.bodies.map(|body| &self.bodies[body]), self.pairs.manifolds_of(link));
        let between = b.previous.position - a.previous.position;
        let motion = |[[linear_a, angular_a], [linear_b, angular_b]]: [[Vec3; 2]; 2]| {
            let world = [linear_b - linear_a - angular_a.cross(between), angular_b - angular_a];
            Motion(world.map(|vector| drift.rotation.inverse() * vector))
        };
        let entry = link.bodies.map(|body| self.entry_velocities(body));
        self.find_spots(link, &Motion([drift.moved, drift.turned]), &motion(entry), spots);

        let time = spots.iter().map(Spot::landing).fold(step.h * step.count as f32, f32::lesser);
        let Landing { manifold, lever, speed, points } = Landing::of(spots, time);
        let manifold = &manifolds[manifold];
        let still_closing = motion([a.velocities(), b.velocities()]).closing(manifold.normal, lever);
        let reach = -TOUCH_GAP..TOUCH_GAP + 1.5 * still_closing * step.h;

        let [first, second] = self.pairs.all[link.pair as usize].parts.map(|part| self.side_of(part));
        let contact = Contact {
            phase: ContactPhase::Began,
            step: self.clock.steps,
            sides: [first.min(second), first.max(second)],
            triangle: manifold.triangle(),
            point: b.previous.position + (drift.rotation * lever + entry[1][0] * time),
            normal: drift.rotation * if first < second { manifold.normal } else { -manifold.normal },
            speed,
            impulse: felt.impulse,
            points,
        };
        Reading {
            contact,
            pair: link.pair,
            seat,
            time,
            arriving: still_closing > BOUNCE_SPEED && reach.contains(&felt.gap),
        }
    }

    /// `moved` is how far B has gone since the manifolds were made.
    fn find_spots(&self, link: &Link, moved: &Motion, velocity: &Motion, spots: &mut Vec<Spot>) {
        spots.clear();
        for (index, manifold) in self.pairs.manifolds_of(link).iter().enumerate() {
            let points = manifold.offsets().into_iter().zip(manifold.separations).enumerate();
            spots.extend(points.filter(|&(i, (_, gap))| i == 0 || gap < UNUSED).map(|(_, (offset, gap))| {
                let (lever, normal) = (manifold.levers[1] + offset, manifold.normal);
                let (gap, closing) = (gap - moved.closing(normal, lever), velocity.closing(normal, lever));
                Spot { lever, gap, closing, manifold: index }
            }));
        }
    }
}

/// The spots that touch at one moment, taken together.
struct Landing {
    /// That of the lowest, and the mean lever of its spots.
    manifold: usize,
    lever: Vec3,
    /// The highest at which any closes.
    speed: f32,
    points: u32,
}

impl Landing {
    fn of(spots: &[Spot], time: f32) -> Self {
        let lower = |best: Spot, &spot: &Spot| if spot.gap_at(time) < best.gap_at(time) { spot } else { best };
        let lowest = spots.iter().fold(spots[0], lower);
        let limit = lowest.gap_at(time).greater(0.0) + RELEASE_GAP;
        let (mut sum, mut shared, mut points, mut speed) = (Vec3::ZERO, 0.0, 0, 0.0);
        for spot in spots.iter().filter(|spot| spot.gap_at(time) <= limit) {
            (points, speed) = (points + 1, spot.closing.greater(speed));
            if spot.manifold == lowest.manifold {
                (sum, shared) = (sum + spot.lever, shared + 1.0);
            }
        }
        Self { manifold: lowest.manifold, lever: sum * shared.inverse_or_zero(), speed, points }
    }
}
