//! Where soft bodies meet rigid ones: their points against the surface, and its corners against their edges.

use super::contact::{Contact, Pusher, Surface};
use super::member::Member;
use super::{Island, Points};
use crate::geometry::Geometry;
use crate::soft::rim::{Bounds, Rim};
use crate::soft::state::Soft;
use crate::space::Space2;
use crate::world::State;
use plummet_core::math::{Real, Rot2};
use plummet_core::rigid::{Material, Part, Space, mix_materials};
use plummet_core::{Vec2, Vec3};

/// As shares of the spacing: the room that a point leaves, which tells it which side of a chain it is on, and how far
/// the body's own rules may move it in a substep.
const SKIN: f32 = 0.03;
const SLOP: f32 = 0.5;

/// A part of a rigid body that one member may touch. Places are from that member's origin, at the start of the step.
pub struct Obstacle {
    member: usize,
    geometry: Geometry,
    convex: bool,
    /// The centre of mass, the arm from there to the part's frame, and how that is turned.
    centre: Vec2,
    arm: Vec2,
    rotation: Rot2,
    /// Which host it belongs to, if it is dynamic; if not, it keeps this velocity and spin.
    host: Option<usize>,
    velocity: Vec3,
    friction: f32,
    /// In the part's frame.
    surface_velocity: Vec2,
    one_way: Option<Vec2>,
}

/// Where an obstacle is at one moment.
#[derive(Clone, Copy)]
struct Frame {
    centre: Vec2,
    origin: Vec2,
    rotation: Rot2,
}

impl Frame {
    fn to_local(self, point: Vec2) -> Vec2 {
        self.rotation.inverse() * (point - self.origin)
    }

    fn to_member(self, local: Vec2) -> Vec2 {
        self.origin + self.rotation * local
    }
}

impl Obstacle {
    pub fn new(state: &State, part: &Part<Space2>, soft: &Soft, member: usize, host: Option<usize>) -> Self {
        let (body, collider) = (&state.bodies[part.body], &state.colliders[part.collider].def);
        let in_part =
            |vector: Vec3| (part.transform.rotation.inverse() * (collider.transform.rotation * vector)).flat();
        Self {
            member,
            geometry: part.geometry.clone(),
            convex: !matches!(part.geometry, Geometry::Chain(_)),
            centre: body.centre.flat() - soft.whole.origin,
            arm: (body.rotation * part.centred(body).translation).flat(),
            rotation: (body.rotation * part.transform.rotation).flat(),
            host,
            velocity: Vec3::new(body.linear_velocity.x, body.linear_velocity.y, body.angular_velocity.z),
            friction: mix_materials(&Material::new().friction(soft.whole.feel.friction), &collider.material, 0.0)[1],
            surface_velocity: in_part(collider.surface_velocity),
            one_way: collider.one_way.map(in_part),
        }
    }

    /// At the start and the end of a substep, in which a host makes this move.
    fn frames(&self, pushers: &[Pusher], moved: fn(&Pusher) -> Vec3, [elapsed, h]: [f32; 2]) -> [Frame; 2] {
        let own = (self.velocity * elapsed, self.velocity * h);
        let (shift, travel) = self.host.map_or(own, |host| (pushers[host].shift, moved(&pushers[host])));
        [shift, shift + travel].map(|shift| {
            let (centre, turn) =
                (self.centre + shift.flat(), if shift.z == 0.0 { Rot2::IDENTITY } else { Rot2::by(shift.z) });
            Frame { centre, origin: centre + turn * self.arm, rotation: turn * self.rotation }
        })
    }

    /// Where and with what normal a move within its frame first meets it from outside.
    fn crossing(&self, from: Vec2, to: Vec2) -> Option<(Vec2, Vec2)> {
        let direction = (to - from).try_normalize()?;
        let (distance, normal, _) =
            Space2::cast_ray(&self.geometry, from.lifted(), direction.lifted(), from.distance(to), true)?;
        (distance > 0.0).then(|| (from + direction * distance, normal.flat()))
    }
}

/// One member and one obstacle during a substep.
struct Approach<'a> {
    member: &'a Member,
    obstacle: &'a Obstacle,
    frames: [Frame; 2],
    points: &'a Points,
    rim: Rim<'a>,
    h: f32,
}

impl Island {
    /// Scenery comes last among the obstacles, so that nothing is left pushed into it.
    pub(super) fn find_obstacles(&mut self, h: f32) {
        for obstacle in &self.obstacles {
            let member = &self.members[obstacle.member];
            let frames = obstacle.frames(&self.pushers, |pusher| pusher.travel, [self.elapsed, h]);
            let approach = Approach {
                member,
                obstacle,
                frames,
                points: &self.points,
                rim: member.rim(&self.points, &self.boxes),
                h,
            };
            if approach.may_touch(member.bounds) {
                approach.find_corners(&mut self.contacts);
                let spans =
                    member.form.spans.iter().zip(approach.rim.boxes).filter(|(_, bounds)| approach.may_touch(**bounds));
                self.contacts
                    .extend(spans.flat_map(|(span, _)| span.clone()).filter_map(|point| approach.at_point(point)));
            }
        }
    }

    /// A chain has no inside to be pushed out of, so a point that has been forced across one goes back.
    pub(super) fn stay_behind_chains(&mut self, h: f32) {
        for obstacle in self.obstacles.iter().filter(|obstacle| !obstacle.convex && obstacle.one_way.is_none()) {
            let [start, end] = obstacle.frames(&self.pushers, Pusher::moved, [self.elapsed, h]);
            for i in self.members[obstacle.member].points.clone().filter(|&i| self.points.lightness[i] > 0.0) {
                let from = start.to_local(self.points.starts[i]);
                if obstacle.crossing(from, end.to_local(self.points.positions[i])).is_some() {
                    self.points.positions[i] = end.to_member(from);
                }
            }
        }
    }
}

impl Approach<'_> {
    /// Whether anything within a box of the member may reach the obstacle.
    fn may_touch(&self, bounds: Bounds) -> bool {
        let (centre, radius) = self.path(bounds);
        self.obstacle.geometry.nearest(centre, radius).is_some()
    }

    /// A circle in the obstacle's frame round all that a box of the member may reach.
    fn path(&self, bounds: Bounds) -> (Vec2, f32) {
        let ((centre, radius), [start, end]) = (bounds.circle(), self.frames);
        let (from, to) = (start.to_local(centre), end.to_local(centre + self.member.travel));
        let swing = (end.rotation.heading() - start.rotation.heading()).length() * radius;
        (
            (from + to) * 0.5,
            radius + 0.5 * from.distance(to) + swing + self.member.scatter + SLOP * self.member.form.spacing,
        )
    }

    /// It looks where the point is heading. From where it starts, the corner of a flush neighbour would be in its way.
    fn at_point(&self, point: usize) -> Option<Contact> {
        let (point, spacing, [start, end]) = (self.member.points.start + point, self.member.form.spacing, self.frames);
        let (from, to) = (start.to_local(self.points.starts[point]), end.to_local(self.points.positions[point]));
        let nearest = |place: Vec2| {
            let (distance, normal) = self.obstacle.geometry.nearest(place, SLOP * spacing)?;
            Some((place - normal * distance, normal))
        };
        // A tangent that the point starts behind is of no use.
        let ahead = || nearest(to).filter(|&(foot, normal)| normal.dot(from - foot) > 0.0);
        let (foot, normal) = self.obstacle.crossing(from, to).or_else(ahead).or_else(|| nearest(from))?;
        let room = normal.dot(from - foot) - SKIN * spacing;
        let surface = self.surface(foot, start.rotation * normal, room)?;
        Some(Contact::new([(point, 1.0), (point, 0.0), (point, 0.0)], surface, self.h))
    }

    fn find_corners(&self, contacts: &mut Vec<Contact>) {
        let (Member { form, bounds, travel, scatter, .. }, [start, end]) = (self.member, self.frames);
        let (centre, extent) = self.path(*bounds);
        self.obstacle.geometry.for_each_corner(
            centre - Vec2::splat(extent),
            centre + Vec2::splat(extent),
            |corner, radius| {
                let place = start.to_member(corner);
                let closing = end.to_member(corner) - place - *travel;
                let reach = radius + closing.length() + scatter + SLOP * form.spacing;
                if bounds.distance_squared(place) > reach * reach {
                    return;
                }
                // For a fast corner, the nearest edge need not be one that it hits.
                let near = match closing.length() > form.spacing {
                    true => self.rim.first_crossed(place, radius, closing),
                    // Where the nearest place is a point, that has a contact of its own.
                    false => (self.rim.nearest(place, 0..form.spans.len(), f32::MAX, |_| true)).filter(|near| {
                        near.distance < 0.0 || (near.distance < reach && 0.0 < near.along && near.along < 1.0)
                    }),
                };
                contacts.extend(near.and_then(|near| {
                    let foot = corner - start.rotation.inverse() * near.normal * radius;
                    let ([a, b], surface) = (
                        near.ends.map(|end| self.member.points.start + end),
                        self.surface(foot, -near.normal, near.distance - radius)?,
                    );
                    Some(Contact::new([(a, 1.0 - near.along), (b, near.along), (b, 0.0)], surface, self.h))
                }));
            },
        );
    }

    /// At `foot`, in the obstacle's frame. There is none where a one-way collider lets the member through.
    fn surface(&self, foot: Vec2, normal: Vec2, room: f32) -> Option<Surface> {
        let (obstacle, [start, end]) = (self.obstacle, self.frames);
        let is_open = |side: Vec2| normal.dot(start.rotation * side) < 0.5 || room < -0.25 * self.member.form.spacing;
        if obstacle.one_way.is_some_and(is_open) {
            return None;
        }
        let (place, tangent) = (start.to_member(foot), normal.perpendicular());
        let carried = tangent * (tangent.dot(start.rotation * obstacle.surface_velocity) * self.h);
        let host = obstacle.host.map(|host| (host, place - start.centre));
        Some(Surface {
            normal,
            room,
            travel: end.to_member(foot) - place + carried,
            friction: obstacle.friction.greater(0.0),
            host,
        })
    }
}
