//! Where soft bodies meet rigid ones: by their points, and by their faces and segments wherever a shape could poke
//! between the points.

use super::contact::{Contact, Feeling, Other, Rest};
use super::member::Member;
use super::region::{Scene, Span, Tile};
use super::{Mover, Tools};
use crate::collide::sheet::{self, Nearness};
use crate::collide::{self, Hint};
use crate::geometry::{Convex, Core, Geometry};
use crate::soft::form::{Element, Patch};
use crate::soft::state::Soft;
use crate::world::State;
use plummet_core::math::{Aabb, Real};
use plummet_core::rigid::events::Side;
use plummet_core::rigid::{Gap, mix_materials};
use plummet_core::{Quat, Transform, Vec3};

/// How far a patch and an obstacle may move before their contacts are found anew, in metres.
const SLACK: f32 = 0.012;
/// Between its points, a soft body may come nearer by so many metres, or by half its radius. So a contact there is found
/// before it has to push, and comes and goes without a jolt.
const LEEWAY: f32 = 0.005;
/// No search reaches further than this many metres for a substep's travel.
pub const MAX_MARGIN: f32 = 4.0;
/// A one-way collider pushes within 60° of its side, and only what is not yet this many metres into it.
const ONE_WAY: [f32; 2] = [0.5, 0.005];

/// A part of a rigid body that one member may touch. Places are from that member's origin.
pub struct Obstacle {
    pub side: Side,
    pub mover: usize,
    geometry: Geometry,
    /// At the start of the step: the centre of mass, and the part's frame from there in world axes.
    start: (Vec3, Transform),
    /// The same now, with the part's frame from the origin, its box, and a box round its points' velocities.
    centre: Vec3,
    pose: Transform,
    bounds: Aabb,
    velocities: Aabb,
    turning_reach: f32,
    friction: f32,
    /// In the part's frame.
    belt: Vec3,
    one_way: Option<Vec3>,
    /// Whether it could reach through the member's stand-off between its points.
    pokes: bool,
}

fn leeway(radius: f32) -> f32 {
    LEEWAY.lesser(0.5 * radius)
}

impl Obstacle {
    pub fn new(state: &State, index: u32, soft: &Soft, mover: usize) -> Self {
        let (part, whole) = (&state.parts[index], &soft.whole);
        let (body, def) = (&state.bodies[part.body], &state.colliders[part.collider].def);
        let in_part = |vector: Vec3| part.transform.rotation.inverse() * (def.transform.rotation * vector);
        let (centre, frame) =
            (body.centre - whole.origin, Transform::new(Vec3::ZERO, body.rotation) * part.centred(body));
        let edge = whole.form.longest_edge;
        let sag = match &part.geometry {
            Geometry::Plane => 0.0,
            Geometry::Convex(convex) if convex.rounding > 0.0 => edge * edge / (3.0 * convex.rounding),
            _ => 0.5 * edge,
        };
        Self {
            side: state.side_of(index),
            mover,
            geometry: part.geometry.clone(),
            start: (centre, frame),
            centre,
            pose: frame,
            bounds: Aabb::EMPTY,
            velocities: Aabb::EMPTY,
            turning_reach: part.extent.turning_reach,
            friction: mix_materials(&state.colliders[whole.side.collider.index].def.material, &def.material, 0.0)[1],
            belt: in_part(def.surface_velocity),
            one_way: def.one_way.map(in_part),
            pokes: sag > if whole.form.is_rope() { leeway(whole.feel.radius) } else { whole.feel.radius },
        }
    }

    /// At the start of a substep.
    pub fn follow(&mut self, mover: &Mover) {
        self.centre = self.start.0 + mover.shift[0];
        self.pose = Transform::new(self.centre, Quat::from_rotation_vector(mover.shift[1])) * self.start.1;
        let Aabb { min, max } = self.geometry.bounds(self.pose.rotation);
        self.bounds = Aabb { min: min + self.pose.translation, max: max + self.pose.translation };
        self.velocities =
            Aabb::around(mover.velocity[0], Vec3::splat(0.6 * mover.velocity[1].length() * self.turning_reach));
    }
}

/// One patch and one obstacle.
struct Approach<'a> {
    scene: &'a Scene<'a>,
    member: &'a Member,
    patch: &'a Patch,
    obstacle: &'a Obstacle,
    number: u32,
    /// Into the obstacle's frame.
    inward: Transform,
    /// The widest gap that makes a contact.
    margin: f32,
}

impl Scene<'_> {
    /// The obstacles that a patch may reach, each with its number and how far the two may close in this substep.
    fn within_reach<'a>(&'a self, member: &'a Member, span: &'a Span) -> impl Iterator<Item = (usize, f32)> + 'a {
        let closing =
            |number: usize| (span.speed_over(self.obstacles[number].velocities) * self.substep).lesser(MAX_MARGIN);
        let all = member.obstacles.clone().map(move |number| (number, closing(number)));
        all.filter(|&(number, closing)| {
            span.places.padded(member.feel.radius + SLACK + closing).overlaps(self.obstacles[number].bounds)
        })
    }

    /// How much of a patch's slack this substep may use up.
    pub fn approach(&self, member: &Member, span: &Span) -> f32 {
        self.within_reach(member, span).fold(0.0, |most, (_, closing)| closing.greater(most))
    }

    /// Finds a patch's contacts. Its region starts at the member's point `first`.
    pub fn fill(
        &self,
        tile: &mut Tile,
        member: &Member,
        (patch, span): (&Patch, &Span),
        first: usize,
        tools: &mut Tools,
    ) {
        // With nothing within reach it has no slack, and so looks again as soon as something is.
        tile.slack = 0.0;
        for (number, closing) in self.within_reach(member, span) {
            let obstacle = &self.obstacles[number];
            let (inward, margin) = (obstacle.pose.inverse(), SLACK + closing);
            let approach = Approach { scene: self, member, patch, obstacle, number: number as u32, inward, margin };
            tile.slack = if tile.slack < 0.0 { tile.slack } else { 0.5 * SLACK };
            if approach.may_touch(span.places, tools) {
                approach.find_at_points(tile, first, tools);
                patch.elements.iter().filter(|_| obstacle.pokes).for_each(|it| approach.find_between(it, tile, tools));
            }
        }
    }
}

impl Approach<'_> {
    /// In the obstacle's frame.
    fn place(&self, point: u32) -> Vec3 {
        self.inward * self.scene.nodes[self.member.nodes.start + point as usize].place()
    }

    fn may_touch(&self, bounds: Aabb, tools: &mut Tools) -> bool {
        let Geometry::Surface(surface) = &self.obstacle.geometry else {
            let reach = 0.5 * bounds.size().length() + self.member.feel.radius + self.margin;
            let (dot, at) =
                (Convex { core: Core::Point, rounding: 0.0 }, Transform::from(self.inward * bounds.centre()));
            return collide::overlap(&self.obstacle.geometry, &dot, at, reach, &mut tools.geometry).is_some();
        };
        let (half, mut found) =
            (Vec3::splat(0.5 * bounds.size().length() + self.member.feel.radius + self.margin), false);
        surface.near(Aabb::around(self.inward * bounds.centre(), half), |_| found = true);
        found || surface.is_heightfield()
    }

    /// Also lists how far each point is from the obstacle, and those of other patches if its faces will need them.
    fn find_at_points(&self, tile: &mut Tile, first: usize, tools: &mut Tools) {
        let (ball, own) = (Convex { core: Core::Point, rounding: self.member.feel.radius }, self.patch.own.len());
        tools.gaps.clear();
        for (i, &point) in self.patch.points.iter().enumerate().take(if self.obstacle.pokes { usize::MAX } else { own })
        {
            let (place, hint) = (self.place(point), &mut Hint::default());
            let (gap, patches) =
                collide::contacts(&self.obstacle.geometry, &ball, place.into(), self.margin, hint, &mut tools.geometry);
            tools.gaps.push(gap);
            for patch in patches.iter().filter(|_| i < own) {
                let nearness = Nearness { point: place, normal: patch.normal, distance: patch.points[0].separation };
                match self.obstacle.mover == 0 && self.obstacle.belt == Vec3::ZERO {
                    true => self.add_rest(point, first, nearness, tile),
                    false => self.add([point; 3], [1.0, 0.0, 0.0], nearness, tile),
                }
            }
        }
    }

    /// Whether the element may be nearer to the obstacle than its corners, and within the margin.
    fn may_poke(&self, corners: [Vec3; 3], gaps: [Gap; 3]) -> Option<f32> {
        let nearest =
            gaps.iter().fold(f32::MAX, |least, gap| gap.distance.lesser(least)) - 0.5 * leeway(self.member.feel.radius);
        let limit = nearest.lesser(self.margin);
        // A convex shape is behind the plane at each corner's nearest point.
        let is_clear =
            |k: usize| corners.iter().all(|&corner| gaps[k].distance + gaps[k].normal.dot(corner - corners[k]) > limit);
        (matches!(self.obstacle.geometry, Geometry::Surface(_)) || !(0..3).any(is_clear)).then_some(limit)
    }

    fn find_between(&self, element: &Element, tile: &mut Tile, tools: &mut Tools) {
        let (corners, radius) = (element.corners.map(|corner| self.place(corner)), self.member.feel.radius);
        let Some(limit) = self.may_poke(corners, element.places.map(|place| tools.gaps[place as usize])) else {
            return;
        };
        let mut add = |nearness: Nearness| {
            let shares = sheet::shares(corners, nearness.point);
            if shares.iter().all(|&share| share < 0.98) {
                self.add(
                    element.corners,
                    shares,
                    Nearness { distance: nearness.distance + leeway(radius), ..nearness },
                    tile,
                );
            }
        };
        let beyond_radius = |nearness: Nearness| Nearness { distance: nearness.distance - radius, ..nearness };
        match &self.obstacle.geometry {
            _ if self.member.form.is_rope() => self.find_along_rope([corners[0], corners[1]], tools, add),
            Geometry::Convex(convex) => {
                let margin = self.margin + radius;
                sheet::near_convex(corners, (convex, Transform::IDENTITY), margin, &mut tools.geometry, |it| {
                    add(beyond_radius(it))
                });
            }
            Geometry::Surface(surface) => {
                sheet::near_ridge(corners, surface, limit + radius).map(beyond_radius).into_iter().for_each(add)
            }
            Geometry::Plane => {}
        }
    }

    /// Compares the obstacle with the capsule between two points of a rope.
    fn find_along_rope(&self, [from, to]: [Vec3; 2], tools: &mut Tools, mut add: impl FnMut(Nearness)) {
        let (span, radius, geometry) = (to - from, self.member.feel.radius, &self.obstacle.geometry);
        let capsule = Convex { core: Core::Segment { half_length: 0.5 * span.length() }, rounding: radius };
        let pose = Transform::new(from + span * 0.5, Quat::from_arc(Vec3::Y, span.try_normalize().unwrap_or(Vec3::Y)));
        let hint = &mut Hint::default();
        for patch in collide::contacts(geometry, &capsule, pose, self.margin, hint, &mut tools.geometry).1 {
            for point in &patch.points[..patch.count] {
                let normal = patch.normal;
                add(Nearness { point: point.position + normal * radius, normal, distance: point.separation });
            }
        }
    }

    /// The normal in world axes, unless a one-way collider lets it through.
    fn admit(&self, nearness: Nearness) -> Option<Vec3> {
        let is_open = |side: Vec3| side.dot(nearness.normal) > ONE_WAY[0] && nearness.distance > -ONE_WAY[1];
        self.obstacle.one_way.is_none_or(is_open).then(|| self.obstacle.pose.rotation * nearness.normal)
    }

    /// An overlap is undone a little in each substep, so its patch has to look again.
    fn note_depth(&self, gap: f32, tile: &mut Tile) {
        if gap < -self.scene.recovery() {
            tile.slack = -1.0;
        }
    }

    fn add_rest(&self, point: u32, first: usize, nearness: Nearness, tile: &mut Tile) {
        let node = &self.scene.nodes[self.member.nodes.start + point as usize];
        let Some(normal) = self.admit(nearness).filter(|_| node.lightness() > 0.0) else { return };
        let offset = nearness.distance.greater(-self.scene.recovery()) - normal.dot(node.place());
        let (friction, feeling) = (self.obstacle.friction, Feeling::of(Other::Obstacle(self.number)));
        tile.rests.push(Rest { node: point - first as u32, normal, offset, friction, feeling });
        self.note_depth(nearness.distance, tile);
    }

    fn add(&self, points: [u32; 3], [a, b, c]: [f32; 3], nearness: Nearness, tile: &mut Tile) {
        let (Some(normal), obstacle) = (self.admit(nearness), self.obstacle) else { return };
        let on_obstacle = obstacle.pose * nearness.point - normal * (nearness.distance + self.member.feel.radius);
        let contact = Contact {
            nodes: [points[0], points[1], points[2], points[0]].map(|point| self.member.nodes.start as u32 + point),
            weights: [a, b, c, 0.0],
            normal,
            offset: 0.0,
            friction: obstacle.friction,
            lightness: 0.0,
            press: 0.0,
            mover: obstacle.mover as u32,
            lever: on_obstacle - obstacle.centre,
            belt: obstacle.pose.rotation * obstacle.belt,
            cradles: self.member.is_pinned && !self.member.form.is_rope(),
            feeling: Feeling::of(Other::Obstacle(self.number)),
        };
        tile.contacts.extend(contact.opened(nearness.distance, self.scene));
        self.note_depth(nearness.distance, tile);
        // Under a heavy load, a contact that has gone stale does enough work to shake a sheet.
        if self.scene.is_laden && obstacle.mover != 0 {
            tile.slack = -1.0;
        }
    }
}
