//! Where soft bodies meet each other or themselves: points against faces, and edges against the segments of ropes.

use super::contact::{Contact, Feeling, Other};
use super::member::Member;
use super::obstacle::MAX_MARGIN;
use super::region::{Region, Scene, Span};
use crate::collide::{nearest_on_segments, sheet};
use crate::soft::form::{Element, Patch};
use plummet_core::Vec3;
use plummet_core::math::{Aabb, Real};
use plummet_core::rigid::mix_materials;

/// For the moves that no velocity foretells, as a share of the two radii.
const SLACK: f32 = 0.5;
/// Two parts of one body meet only once they are this many times nearer than at rest.
const FOLDED: f32 = 1.5;
/// A region keeps at most this many meetings for each point, however crushed it is.
const MOST_FOR_POINT: usize = 24;

/// A patch of one member, and one of another or of the same.
struct Pair<'a> {
    scene: &'a Scene<'a>,
    own: &'a Member,
    other: &'a Member,
    number: u32,
    /// From the other's origin to its own.
    offset: Vec3,
    /// The two radii, and the furthest apart that two middles make a contact.
    radii: f32,
    reach: f32,
    is_self: bool,
}

impl Region {
    pub fn find_meetings(&mut self, number: usize, scene: &Scene) {
        let (own, other) = (&scene.members[self.member], &scene.members[number]);
        let (offset, radii) = (own.offset - other.offset, own.feel.radius + other.feel.radius);
        let reach = |a: &Span, b: &Span| {
            let reach = (1.0 + SLACK) * radii + (a.speed_over(b.velocities) * scene.substep).lesser(MAX_MARGIN);
            Aabb { min: a.places.min + offset, max: a.places.max + offset }
                .padded(reach)
                .overlaps(b.places)
                .then_some(reach)
        };
        let most = MOST_FOR_POINT * own.form.regions[self.part].points.len();
        for (region, form) in other.regions.clone().zip(&other.form.regions) {
            let (whole, spans) =
                scene.spans[scene.span_ends[region] - form.patches.len() - 1..].split_first().expect("it has one");
            if reach(&scene.spans[self.span], whole).is_none() {
                continue;
            }
            for (patch, span) in
                self.patches(own).iter().zip(&scene.spans[self.span + 1..]).filter(|it| reach(it.1, whole).is_some())
            {
                for (across, other_span) in other.form.patches[form.patches.clone()].iter().zip(spans) {
                    let Some(reach) = reach(span, other_span).filter(|_| self.meetings.len() < most) else { continue };
                    let pair = Pair {
                        scene,
                        own,
                        other,
                        number: number as u32,
                        offset,
                        radii,
                        reach,
                        is_self: number == self.member,
                    };
                    pair.find(patch, across, &mut self.meetings);
                }
            }
        }
    }
}

impl Pair<'_> {
    /// Both are from the other's origin.
    fn own_place(&self, point: u32) -> Vec3 {
        self.scene.nodes[self.own.nodes.start + point as usize].place() + self.offset
    }

    fn corners(&self, element: &Element) -> [Vec3; 3] {
        element.corners.map(|corner| self.scene.nodes[self.other.nodes.start + corner as usize].place())
    }

    fn find(&self, patch: &Patch, across: &Patch, found: &mut Vec<Contact>) {
        let near = |point: u32| Aabb::around(self.own_place(point), Vec3::splat(self.reach));
        let own = Aabb::of_points(patch.points.iter().map(|&point| self.own_place(point))).padded(self.reach);
        for element in &across.elements {
            let (corners, bounds) = (self.corners(element), Aabb::of_points(self.corners(element)));
            if !own.overlaps(bounds) {
                continue;
            }
            if self.other.form.is_rope() {
                patch.elements.iter().for_each(|own| self.edges_on_segment(own, element, corners, found));
            } else {
                let points = patch.own.clone().map(|point| point as u32).filter(|&point| near(point).overlaps(bounds));
                found.extend(points.filter_map(|point| self.point_on_face(point, element, corners)));
            }
        }
    }

    fn point_on_face(&self, point: u32, face: &Element, corners: [Vec3; 3]) -> Option<Contact> {
        if self.is_self && face.corners.contains(&point) {
            return None;
        }
        let [a, b, c] = sheet::shares(corners, self.own_place(point));
        self.contact([point, face.corners[0], face.corners[1], face.corners[2]], [1.0, -a, -b, -c], 1)
    }

    fn edges_on_segment(&self, own: &Element, segment: &Element, [from, to, _]: [Vec3; 3], found: &mut Vec<Contact>) {
        // Two ropes find each other, and the earlier counts.
        let [own_node, other_node] =
            [(self.own, own), (self.other, segment)].map(|(it, element)| it.nodes.start + element.corners[0] as usize);
        let sides =
            if self.own.form.is_rope() { usize::from(own_node + usize::from(self.is_self) < other_node) } else { 3 };
        for ends in (0..sides).map(|side| [own.corners[side], own.corners[(side + 1) % 3]]) {
            let [start, end] = ends.map(|end| self.own_place(end));
            let [near, far] = nearest_on_segments([start, end], [from, to]);
            let share = |at: Vec3, from: Vec3, to: Vec3| {
                ((at - from).length() * (to - from).length().inverse_or_zero()).lesser(1.0)
            };
            if (near - far).length_squared() < self.reach * self.reach {
                let (s, t) = (share(near, start, end), share(far, from, to));
                found.extend(self.contact(
                    [ends[0], ends[1], segment.corners[0], segment.corners[1]],
                    [1.0 - s, s, t - 1.0, -t],
                    2,
                ));
            }
        }
    }

    /// The first `own` of the points are its own.
    fn contact(&self, points: [u32; 4], weights: [f32; 4], own: usize) -> Option<Contact> {
        let nodes: [u32; 4] =
            std::array::from_fn(|i| points[i] + if i < own { self.own } else { self.other }.nodes.start as u32);
        let sum = |place: &dyn Fn(usize) -> Vec3| (0..4).fold(Vec3::ZERO, |sum, i| sum + place(i) * weights[i]);
        let apart = sum(&|i| self.scene.nodes[nodes[i] as usize].place()) + self.offset;
        let distance =
            Some(apart.length()).filter(|&distance| distance < self.reach && distance > 1e-3 * self.radii)?;
        if self.is_self
            && sum(&|i| self.own.form.rest[points[i] as usize]).length() < FOLDED * distance.greater(self.radii)
        {
            return None;
        }
        let (friction, none) = (mix_materials(&self.own.material, &self.other.material, 0.0)[1], Vec3::ZERO);
        let (normal, feeling) = (apart / distance, Feeling::of(Other::Member(self.number)));
        let contact = Contact {
            nodes,
            weights,
            normal,
            offset: 0.0,
            friction,
            lightness: 0.0,
            mover: 0,
            lever: none,
            belt: none,
            cradles: false,
            press: 0.0,
            feeling,
        };
        contact.opened(distance - self.radii, self.scene)
    }
}
