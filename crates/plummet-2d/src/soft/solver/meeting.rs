//! Where soft bodies meet each other and themselves: each point against the nearest edge of the other.
//!
//! The search looks at the start of the substep, when every point is still on its proper side.

use super::contact::{Contact, Surface};
use super::member::Member;
use super::{Island, Points};
use crate::soft::rim::{Bounds, Near};
use plummet_core::Vec2;
use plummet_core::math::Real;

/// As shares of the spacing: the room that two bodies leave between them, and how far their own rules may move a point
/// towards the other in a substep.
const SKIN: f32 = 0.1;
const SLOP: f32 = 0.4;
/// Edges this few points away along a ring are too close to collide with a point.
const ADJACENT: usize = 2;

struct Search<'a> {
    points: &'a Points,
    boxes: &'a [Bounds],
    contacts: &'a mut Vec<Contact>,
    h: f32,
}

impl Island {
    pub(super) fn find_meetings(&mut self, h: f32) {
        let mut search = Search { points: &self.points, boxes: &self.boxes, contacts: &mut self.contacts, h };
        for member in &self.members {
            search.within(member);
        }
        for [a, b] in self.pairs.iter().map(|pair| pair.map(|member| &self.members[member])) {
            search.between(a, b);
            search.between(b, a);
        }
    }
}

impl Search<'_> {
    fn between(&mut self, own: &Member, other: &Member) {
        let (spacing, closing) = (own.form.spacing.lesser(other.form.spacing), own.travel - other.travel);
        let reach = (SKIN + SLOP) * spacing + closing.length() + own.scatter + other.scatter;
        let (offset, friction) = (own.origin - other.origin, (own.feel.friction * other.feel.friction).sqrt());
        let (zone, rim) = (other.bounds.padded(-offset, reach), other.rim(self.points, self.boxes));
        if !zone.overlaps(own.bounds) {
            return;
        }
        let spans = own.form.spans.iter().zip(&self.boxes[own.spans.clone()]);
        for point in spans.filter(|(_, bounds)| zone.overlaps(**bounds)).flat_map(|(span, _)| span.clone()) {
            let (point, place) = (own.points.start + point, self.points.starts[own.points.start + point]);
            if zone.distance_squared(place) == 0.0
                && let Some(near) = rim.nearest(place + offset, 0..rim.boxes.len(), f32::MAX, |_| true)
                && near.distance < reach
            {
                self.add(point, other, near, SKIN * spacing, friction);
            }
        }
    }

    /// Each ring against the others, so that holes stay holes, and against itself if that is asked for.
    fn within(&mut self, member: &Member) {
        let (form, rim) = (&*member.form, member.rim(self.points, self.boxes));
        let reach = form.spacing + 2.0 * member.scatter;
        for (own, ring) in form.rings.iter().enumerate() {
            for (index, other) in form.rings.iter().enumerate() {
                if index == own && !member.feel.self_collision {
                    continue;
                }
                let zone = rim.boxes[other.spans.clone()].iter().fold(Bounds::EMPTY, |sum, &span| sum.union(span));
                let spans = ring.spans.clone().filter(|&span| zone.padded(Vec2::ZERO, reach).overlaps(rim.boxes[span]));
                for point in spans.flat_map(|span| form.spans[span].clone()) {
                    let count = ring.points.len();
                    let is_apart =
                        |edge: usize| index != own || (edge + count + ADJACENT + 1 - point) % count > 2 * ADJACENT + 1;
                    let Some(near) = rim.nearest(rim.points[point], other.spans.clone(), reach, is_apart) else {
                        continue;
                    };
                    let (inside, thickness) = match index == own {
                        true => (near.distance < 0.0, own_thickness(member, point, &near)),
                        false => (form.is_on_material_side(own, index), form.clearance),
                    };
                    let near =
                        if inside { Near { distance: -near.distance, normal: -near.normal, ..near } } else { near };
                    self.add(member.points.start + point, member, near, thickness, member.feel.friction);
                }
            }
        }
    }

    fn add(&mut self, point: usize, other: &Member, near: Near, skin: f32, friction: f32) {
        let [a, b] = near.ends.map(|end| other.points.start + end);
        let surface =
            Surface { normal: near.normal, room: near.distance - skin, travel: Vec2::ZERO, friction, host: None };
        self.contacts.push(Contact::new([(point, 1.0), (a, near.along - 1.0), (b, -near.along)], surface, self.h));
    }
}

/// Half the spacing, but for a point and an edge that were made closer than that, as at a narrow tip.
fn own_thickness(member: &Member, point: usize, near: &Near) -> f32 {
    let rest = &member.form.rest;
    0.5 * member.form.spacing.lesser(rest[point].distance(rest[near.ends[0]].lerp(rest[near.ends[1]], near.along)))
}
