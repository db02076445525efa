//! The last guard against tunnelling.
//!
//! The narrow phase has already swept each body along the path that it was on. A fast body is swept again here, along
//! the path that the solver has given it, and taken back to where it would first be well inside something. It keeps
//! its velocity, so the next step has the impact.

use super::solver::Report;
use super::step::Scratch;
use super::tolerance::{LIP, SLIM};
use super::{Body, Part, Space, State, Sweep};
use crate::math::{Aabb, Point, Pose, Quat, Real, Transform, Vec3};
use crate::store::NONE;
use crate::workers::Team;

/// A body that is to be taken back. They are applied in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stop {
    body: u32,
    /// The bits of the share of the step, which sort as it does.
    time: u32,
    /// The moving body that it has met, or [`NONE`].
    obstacle: u32,
}

impl Body {
    /// How far it has moved in the last step, and turned, as a rotation vector.
    fn last_move(&self) -> (Vec3, Vec3) {
        (self.centre - self.previous.position, (self.rotation * self.previous.rotation.inverse()).to_rotation_vector())
    }

    /// The last step's path of a frame on the body, in world axes about `origin`.
    fn last_sweep(&self, frame: Transform, origin: Point) -> Sweep {
        let (pivot, (travel, turn)) = (self.previous.position - origin, self.last_move());
        Sweep { start: Transform::new(pivot, self.previous.rotation) * frame, pivot, travel, turn }
    }

    /// At least its turn in the last step, in radians, and about the same for a small one.
    pub(super) fn last_turn(&self) -> f32 {
        let sine = (self.rotation * self.previous.rotation.inverse()).vector().length();
        2.0 * sine * (1.0 + 0.6 * sine * sine)
    }

    /// Whether it may be taken back for another moving body. That would tear open any joint that pulls on it.
    fn gives_way(&self) -> bool {
        self.is_dynamic() && self.checks_path && self.tension == 0.0
    }

    /// The most that any of its surface has advanced in the last step.
    fn last_advance(&self) -> f32 {
        (self.centre - self.previous.position).length() + self.last_turn() * self.turning_reach
    }
}

/// The tree of what has stood still, and of what has moved.
const STILL: usize = 0;
const MOVING: usize = 1;

impl<S: Space> State<S> {
    pub(super) fn sweep_strays(&mut self, dt: f32, scratch: &mut Scratch<S>, team: &Team) {
        let Scratch { solver, bodies: strays, workers, stops, .. } = scratch;
        strays.clear();
        strays.extend(Report::STRAYED.seats_in(&solver.reports).map(|seat| self.awake.bodies[seat]));
        // Scenery has the last word, since a moving obstacle takes the body along for the rest of the step.
        for tree in [MOVING, STILL] {
            team.share(0..strays.len(), 16, |worker, block| {
                let own = &mut *workers.of(worker);
                for &body in &strays[block] {
                    own.stops.extend(
                        self.parts_of(body).filter_map(|part| self.first_hit(part, tree, &mut own.geometry)).min(),
                    );
                }
            });
            workers.drain_sorted(|worker| &mut worker.stops, stops);
            stops.iter().for_each(|stop| self.take_back(stop, dt));
        }
    }

    fn take_back(&mut self, stop: &Stop, dt: f32) {
        let (body, time) = (&self.bodies[stop.body], f32::from_bits(stop.time));
        let (Pose { position, rotation }, (travel, turn)) = (body.previous, body.last_move());
        let mut pose = Pose::new(position + travel * time, Quat::from_rotation_vector(turn * time) * rotation);
        if let Some(obstacle) = self.bodies.as_slice().get(stop.obstacle as usize) {
            pose = obstacle.centred() * pose.relative_to(obstacle.previous.lerp(obstacle.centred(), time));
        }
        let body = &mut self.bodies[stop.body];
        if body.moments.x < SLIM * body.moments.y {
            // Left as it is, a spin about the long axis would become a tumble.
            let [from, to] = [body.rotation, pose.rotation].map(|rotation| rotation * body.principal_axes * Vec3::X);
            body.angular_velocity = Quat::from_arc(from, to) * body.angular_velocity;
        }
        (body.centre, body.rotation) = (pose.position, pose.rotation.normalize());
        if stop.obstacle == NONE {
            // It has not yet fallen through the rest of the step.
            body.linear_velocity -= self.settings.gravity * (body.gravity_scale * (1.0 - time) * dt);
        }
        body.constrain_velocity();
    }

    /// When in the last step a part was first well inside something in one tree.
    fn first_hit(&self, index: u32, tree: usize, scratch: &mut S::Scratch) -> Option<Stop> {
        let part = &self.parts[index];
        let (body, mut first) = (&self.bodies[part.body], None);
        if tree == MOVING && (body.last_advance() < body.inner_radius || !body.gives_way()) {
            return None;
        }
        let origin = body.previous.position;
        let sweep = body.last_sweep(part.centred(body), origin);
        let start = S::bounds(&part.geometry, sweep.start.rotation);
        let start = Aabb { min: start.min + sweep.start.translation, max: start.max + sweep.start.translation };
        let swing = sweep.turn.length().lesser(2.0) * part.extent.turning_reach;
        self.broad.trees[tree].overlapping(start.padded(swing).swept(sweep.travel).placed(origin), |other_index| {
            let other = &self.parts[other_index];
            let (obstacle, moving) = (&self.bodies[other.body], tree == MOVING);
            if (moving && !self.could_cross([part, other])) || !self.may_collide([index, other_index]) {
                return;
            }
            let path = obstacle.last_sweep(other.centred(obstacle), origin);
            if self.lets_through(other_index, index, sweep.travel - path.travel) {
                return;
            }
            if let Some(time) = impact::<S>([(part, &sweep), (other, &path)], body.is_limb(), scratch) {
                let stop =
                    Stop { body: part.body, time: time.to_bits(), obstacle: if moving { other.body } else { NONE } };
                first = Some(first.map_or(stop, |first: Stop| first.min(stop)));
            }
        });
        first
    }

    /// Whether two moving parts have moved enough to pass through each other, and the first is the one to take back.
    fn could_cross(&self, [a, b]: [&Part<S>; 2]) -> bool {
        let [own, other] = [a, b].map(|part| &self.bodies[part.body]);
        let travel = (own.centre - own.previous.position) - (other.centre - other.previous.position);
        let swing = |part: &Part<S>, body: &Body| match part.extent.turning_reach {
            0.0 => 0.0,
            reach => reach * body.last_turn(),
        };
        let closing = travel.length() + swing(a, own) + swing(b, other);
        let urgency = |part: &Part<S>| {
            let body = &self.bodies[part.body];
            (body.gives_way(), body.last_advance() / body.inner_radius.greater(LIP), part.body)
        };
        closing > a.extent.inner_radius + b.extent.inner_radius && urgency(a) > urgency(b)
    }

    /// Whether a one-way side lets `mover` make this `travel` through `obstacle`.
    fn lets_through(&self, obstacle: u32, mover: u32, travel: Vec3) -> bool {
        let open = |part: u32| {
            let (part, def) = (&self.parts[part], &self.colliders[self.parts[part].collider].def);
            def.one_way.map(|side| self.bodies[part.body].rotation * (def.transform.rotation * side))
        };
        let Some(side) = open(obstacle).or(open(mover).map(|side| -side)) else { return false };
        let mut pairs = self.pairs_of_part(mover).map(|pair| &self.pairs.all[pair as usize]);
        travel.dot(side) > -0.5 * travel.length() || pairs.any(|pair| pair.passing && pair.parts.contains(&obstacle))
    }
}

/// When a mover is first well inside an obstacle, or has its middle about to enter it. Without the second test, each
/// step could take it a little deeper than the last. A limb has only the second, since taking it back opens its joints.
fn impact<S: Space>(
    [(mover, sweep), (obstacle, path)]: [(&Part<S>, &Sweep); 2],
    is_limb: bool,
    scratch: &mut S::Scratch,
) -> Option<f32> {
    let depth = (0.25 * mover.extent.inner_radius).greater(0.5 * LIP);
    let [a, b] = [(&obstacle.geometry, path), (&mover.geometry, sweep)];
    let [a, b] = if obstacle.extent.rank >= mover.extent.rank { [a, b] } else { [b, a] };
    let sunk = if is_limb { None } else { S::impact(a, b, depth, scratch) };

    let (end, middle) = (sunk.unwrap_or(1.0), S::bounds(&mover.geometry, Quat::IDENTITY).centre());
    let [from, to] = [0.0, end].map(|time| path.at(time).inverse() * (sweep.at(time) * middle));
    let (length, clearance) = ((to - from).length(), 0.25 * mover.extent.inner_radius);
    let entry = (to - from).try_normalize().and_then(|direction| {
        let (distance, normal, _) = S::cast_ray(&obstacle.geometry, from, direction, length, true)?;
        (distance > 0.0).then(|| (distance - clearance / normal.dot(direction).abs().greater(0.1)).greater(0.0))
    });
    entry.map(|distance| end * distance / length).or(sunk).filter(|&time| time < 1.0)
}
