//! The last guard against tunnelling.
//!
//! The narrow phase has already swept each body along the path that it was on. A body that the solver has sent fast
//! along another path is swept here, and taken back to where it would first be well inside something.

use super::step::Scratch;
use super::tolerance::LIP;
use super::{Body, Space, State, Sweep};
use crate::math::{Aabb, Point, Pose, Quat, Real, Transform, Vec3};
use crate::workers::Team;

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
}

impl<S: Space> State<S> {
    pub(super) fn sweep_strays(&mut self, scratch: &mut Scratch<S>, team: &Team) {
        let Scratch { solver, bodies: strays, workers, keys: stops, .. } = scratch;
        strays.clear();
        let seats = solver.plan.slots.iter().zip(&solver.reports).filter(|(_, report)| report.strayed);
        strays.extend(seats.filter_map(|(&seat, _)| self.awake.bodies.get(seat as usize)));
        team.share(0..strays.len(), 16, |worker, block| {
            let own = &mut *workers.of(worker);
            for &body in &strays[block] {
                let time =
                    self.parts_of(body).fold(1.0, |time, part| self.first_hit(part, &mut own.geometry).lesser(time));
                if time < 1.0 {
                    own.keys.push(u64::from(body) << 32 | u64::from(time.to_bits()));
                }
            }
        });
        workers.drain_sorted(|worker| &mut worker.keys, stops);
        for &stop in stops.iter() {
            let (body, time) = (&mut self.bodies[(stop >> 32) as u32], f32::from_bits(stop as u32));
            let (Pose { position, rotation }, (travel, turn)) = (body.previous, body.last_move());
            body.centre = position + travel * time;
            body.rotation = (Quat::from_rotation_vector(turn * time) * rotation).normalize();
        }
    }

    /// The share of the last step after which a part is well inside something that has stood still; 1 if never.
    fn first_hit(&self, index: u32, scratch: &mut S::Scratch) -> f32 {
        let part = &self.parts[index];
        let (body, mut earliest) = (&self.bodies[part.body], 1.0);
        let origin = body.previous.position;
        let sweep = body.last_sweep(part.centred(body), origin);
        let start = S::bounds(&part.geometry, sweep.start.rotation);
        let start = Aabb { min: start.min + sweep.start.translation, max: start.max + sweep.start.translation };
        let swing = sweep.turn.length().lesser(2.0) * part.extent.turning_reach;
        let depth = (0.25 * part.extent.inner_radius).greater(0.5 * LIP);
        self.broad.trees[0].overlapping(start.padded(swing).swept(sweep.travel).placed(origin), |other_index| {
            let other = &self.parts[other_index];
            if !self.may_collide([index, other_index]) || self.lets_through(other_index, index, sweep.travel) {
                return;
            }
            let obstacle = &self.bodies[other.body];
            let still = obstacle.last_sweep(other.centred(obstacle), origin);
            let [a, b] = [(&other.geometry, &still), (&part.geometry, &sweep)];
            let [a, b] = if other.extent.rank >= part.extent.rank { [a, b] } else { [b, a] };
            earliest = S::impact(a, b, depth, scratch).unwrap_or(1.0).lesser(earliest);
        });
        earliest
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
