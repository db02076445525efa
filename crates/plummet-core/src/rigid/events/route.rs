//! The way that a body has really gone in the last step: straight, or by way of its first impact.

use super::Felt;
use super::reading::Spot;
use crate::math::{Aabb, Point, Pose, Real, Transform};
use crate::rigid::solver::Substep;
use crate::rigid::tolerance::{BOUNCE_SPEED, CONTACT_MARGIN};
use crate::rigid::{Body, Drift, Part, Space, State, Sweep};

/// What the solver has left of the pairs, by seat.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub step: &'a Substep,
    pub drifts: &'a [Drift<f32>],
    pub felt: &'a [Felt],
}

#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub body: &'a Body,
    /// The share of the step at which it was turned aside, and where its centre was then.
    pub corner: Option<(f32, Point)>,
}

impl<'a> Route<'a> {
    pub fn straight(body: &'a Body) -> Self {
        Self { body, corner: None }
    }

    /// Of its centred frame, at a share of the step that is 0, 1 or either route's corner.
    pub fn at(&self, share: f32) -> Pose {
        let even = self.body.previous.lerp(self.body.centred(), share);
        self.corner.filter(|corner| corner.0 == share).map_or(even, |(_, position)| Pose { position, ..even })
    }

    /// The path of a `frame` on the body between two such shares, in world axes about `origin`.
    pub fn leg(&self, shares: [f32; 2], frame: Transform, origin: Point) -> Sweep {
        let [from, to] = shares.map(|share| self.at(share));
        let (pivot, turn) = (from.position - origin, (to.rotation * from.rotation.inverse()).to_rotation_vector());
        Sweep { start: Transform::new(pivot, from.rotation) * frame, pivot, travel: to.position - from.position, turn }
    }

    /// How far the part's surface has been carried by turning.
    pub fn swing<S: Space>(&self, part: &Part<S>) -> f32 {
        self.body.last_turn().lesser(2.0) * part.extent.turning_reach
    }

    /// A box round all the way of a part that is now within `bounds`.
    pub fn cover<S: Space>(&self, part: &Part<S>, bounds: Aabb) -> Aabb {
        let back_to = |position: Point| bounds.padded(self.swing(part)).swept(position - self.body.centre);
        let straight = back_to(self.body.previous.position);
        self.corner.map_or(straight, |(_, corner)| straight.union(back_to(corner)))
    }
}

impl<S: Space> State<S> {
    pub(super) fn route_of(&self, index: u32, solved: Solved, spots: &mut Vec<Spot>) -> Route<'_> {
        let (body, [velocity, _]) = (&self.bodies[index], self.entry_velocities(index));
        let dt = solved.step.h * solved.step.count as f32;
        if (body.linear_velocity - velocity).length() * dt < CONTACT_MARGIN {
            return Route::straight(body);
        }
        let seats = self.parts_of(index).flat_map(|part| self.pairs_of_part(part)).map(|pair| self.pairs.seat_of(pair));
        let struck = seats.filter(|&seat| solved.felt.get(seat).is_some_and(|felt| felt.impulse > 0.0));
        let first = struck
            .map(|seat| {
                let link = (&self.pairs.awake[seat], seat as u32);
                self.read(link, &solved.drifts[seat], solved.felt[seat], solved.step, spots)
            })
            .filter(|reading| reading.contact.speed > BOUNCE_SPEED)
            .fold(dt, |first, reading| first.lesser(reading.time));
        let corner = (0.0 < first && first < dt).then(|| (first / dt, body.previous.position + velocity * first));
        Route { body, corner }
    }
}
