//! The questions that a move asks about the world. Ties break by index, so the trees' layout never shows.
//!
//! The probe is the moving shape swollen by its skin, so it moves in touch with what the shape keeps clear of. Places
//! are offsets from where the move began.

use crate::math::{Aabb, Point, Pose, Real, Transform, Vec3};
use crate::rigid::character::Touch;
use crate::rigid::tolerance::{RELEASE_GAP, TOUCH_GAP};
use crate::rigid::{Body, Part, Patch, Role, Slide, Space, State};
use crate::store::NONE;

/// A probe that is deeper than this many metres in a one-way collider is passing through it.
const ONE_WAY_DEPTH: f32 = 0.005;
/// A one-way collider pushes within 60° of its side, as it does on bodies.
const ONE_WAY_COSINE: f32 = 0.5;

/// Where a sweep ends.
#[derive(Clone, Copy)]
pub struct Stop {
    pub distance: f32,
    /// Out of the part.
    pub normal: Vec3,
    pub part: u32,
    triangle: Option<u32>,
}

/// Where the probe is in or near a part.
#[derive(Clone, Copy)]
pub struct Brush {
    pub part: u32,
    pub triangle: Option<u32>,
    /// Out of the part.
    pub normal: Vec3,
    /// Negative in overlap.
    pub gap: f32,
    /// On the part: the middle of the nearest points, and the highest of them.
    pub point: Vec3,
    pub top: Vec3,
    /// Tells apart the brushes of one part.
    order: usize,
}

/// A world as one probe sees it.
pub struct Scout<'a, S: Space> {
    pub state: &'a State<S>,
    /// The probe's solids, in world axes about its origin.
    pub pieces: &'a [(S::Geometry, Transform)],
    pub bounds: Aabb,
    pub origin: Point,
    pub up: Vec3,
    pub sees: &'a dyn Fn(&Part<S>) -> bool,
    /// A body that it does not see for now.
    pub ignored: u32,
    /// How far other characters may be from their boxes.
    pub lead: f32,
    /// A dynamic body of up to this mass is no ceiling: the stand-in lifts it.
    pub lifts: f32,
    pub scratch: &'a mut S::Scratch,
}

impl<'a, S: Space> Scout<'a, S> {
    pub fn new(
        state: &'a State<S>,
        pieces: &'a [(S::Geometry, Transform)],
        (origin, up): (Point, Vec3),
        sees: &'a dyn Fn(&Part<S>) -> bool,
        scratch: &'a mut S::Scratch,
    ) -> Self {
        let boxes = pieces.iter().map(|(solid, frame)| {
            let Aabb { min, max } = S::bounds(solid, frame.rotation);
            Aabb { min: min + frame.translation, max: max + frame.translation }
        });
        let bounds = boxes.fold(Aabb::EMPTY, Aabb::union);
        Self { state, pieces, bounds, origin, up, sees, ignored: NONE, lead: 0.0, lifts: 0.0, scratch }
    }

    pub fn body_of(&self, part: u32) -> &'a Body {
        &self.state.bodies[self.state.parts[part].body]
    }

    /// A part and its pose, if it is seen.
    #[inline]
    fn look_at(&self, index: u32) -> Option<(&'a Part<S>, Pose)> {
        let (part, body) = (&self.state.parts[index], self.body_of(index));
        (part.body != self.ignored && (self.sees)(part)).then(|| (part, body.centred() * part.centred(body)))
    }

    /// The one direction in which a part pushes, if it has one.
    #[inline]
    fn open_side(&self, part: &Part<S>) -> Option<Vec3> {
        let def = &self.state.colliders[part.collider].def;
        def.one_way.map(|side| self.state.bodies[part.body].rotation * (def.transform.rotation * side))
    }

    fn is_lifted(&self, part: u32, normal: Vec3) -> bool {
        normal.dot(self.up) < -0.5 && self.body_of(part).is_dynamic() && self.body_of(part).mass <= self.lifts
    }

    /// The first thing that the probe would go deeper into on its way from `at`.
    pub fn sweep(&mut self, at: Vec3, direction: Vec3, length: f32) -> Option<Stop> {
        let (state, from) = (self.state, self.origin + at);
        let (bounds, mut first) = (self.bounds.padded(self.lead + TOUCH_GAP).placed(from), None::<Stop>);
        for tree in &state.broad.trees {
            let reach = |first: &Option<Stop>| first.map_or(length, |first| first.distance);
            tree.cast(bounds.centre(), direction, reach(&first), bounds.size() * 0.5, |index, _| {
                let Some((part, pose)) = self.look_at(index) else { return reach(&first) };
                for (solid, frame) in self.pieces {
                    let start = (Pose { position: from, ..Pose::IDENTITY } * *frame).relative_to(pose);
                    let direction = pose.rotation.inverse() * direction;
                    let slide = Slide { start, direction, length, max: reach(&first), escaping: true };
                    let Some((distance, met)) = S::slide(&part.geometry, solid, &slide, self.scratch) else { continue };
                    let normal = pose.rotation * met.normal;
                    let blocks = |side: Vec3| side.dot(normal) > ONE_WAY_COSINE && met.depth <= ONE_WAY_DEPTH;
                    if self.open_side(part).is_none_or(blocks)
                        && !self.is_lifted(index, normal)
                        && first.is_none_or(|first| (distance, index) < (first.distance, first.part))
                    {
                        first = Some(Stop { distance, normal, part: index, triangle: met.triangle });
                    }
                }
                reach(&first)
            });
        }
        first
    }

    /// The distance and the normal of what is under a point, characters aside.
    pub fn plumb(&self, at: Vec3, length: f32) -> Option<(f32, Vec3)> {
        let (from, mut first) = (self.origin + at, None::<(f32, u32, Vec3)>);
        let bounds = Aabb::around(Vec3::ZERO, Vec3::ZERO).swept(self.up * -length).placed(from);
        for tree in &self.state.broad.trees {
            tree.overlapping(bounds, |index| {
                if self.body_of(index).role != Role::Character
                    && let Some((part, pose)) = self.look_at(index)
                    && let Some((distance, normal, _)) = S::cast_ray(
                        &part.geometry,
                        pose.to_local(from),
                        pose.rotation.inverse() * -self.up,
                        length,
                        true,
                    )
                    && first.is_none_or(|first| (distance, index) < (first.0, first.1))
                {
                    // From inside a solid, there is no floor to be seen.
                    first = Some((distance, index, pose.rotation * normal * f32::from(distance > 0.0)));
                }
            });
        }
        first.map(|(distance, _, normal)| (distance, normal))
    }

    /// Lists all that the probe is in or near at `at`.
    pub fn survey(&mut self, at: Vec3, found: &mut Vec<Brush>) {
        found.clear();
        let (state, bounds) = (self.state, self.bounds.padded(self.lead + RELEASE_GAP).placed(self.origin + at));
        for tree in &state.broad.trees {
            tree.overlapping(bounds, |part| self.brushes(at, part, |brush| found.push(brush)));
        }
        found.retain(|brush| {
            let body = self.body_of(brush.part);
            !self.is_lifted(brush.part, brush.normal)
                && self.open_side(&state.parts[brush.part]).is_none_or(|side| {
                    let arrival = (body.centre - body.previous.position).dot(side).greater(0.0);
                    side.dot(brush.normal) > ONE_WAY_COSINE && -brush.gap <= ONE_WAY_DEPTH + arrival
                })
        });
        found.sort_unstable_by_key(|brush| (brush.part, brush.order));
    }

    /// Where the probe touches what has stopped it at `at`.
    pub fn brush_of(&mut self, at: Vec3, stop: Stop) -> Brush {
        let Stop { normal, part, triangle, .. } = stop;
        // Failing a contact, it is where a ball that fills the probe's box would touch.
        let point = at + self.bounds.centre() - normal.scale(self.bounds.size() * 0.5);
        let (mut best, mut likeness) = (Brush { part, triangle, normal, gap: 0.0, point, top: point, order: 0 }, 0.9);
        self.brushes(at, part, |brush| {
            if brush.normal.dot(normal) > likeness {
                (best, likeness) = (Brush { normal, ..brush }, brush.normal.dot(normal));
            }
        });
        best
    }

    fn brushes(&mut self, at: Vec3, index: u32, mut report: impl FnMut(Brush)) {
        let Some((part, pose)) = self.look_at(index) else { return };
        let (from, mut order) = (Pose { position: self.origin + at, ..Pose::IDENTITY }, 0);
        for (solid, frame) in self.pieces {
            let (start, mut hint) = ((from * *frame).relative_to(pose), S::Hint::default());
            let outward = |point: Vec3| pose.rotation * (point - start.translation) + frame.translation + at;
            for patch in S::contacts(&part.geometry, solid, start, RELEASE_GAP, &mut hint, self.scratch).1 {
                let (gap, [point, top]) = nearest_points(patch, pose.rotation.inverse() * self.up);
                let (triangle, normal) = (Some(patch.triangle).filter(|&it| it != NONE), pose.rotation * patch.normal);
                report(Brush { part: index, triangle, normal, gap, point: outward(point), top: outward(top), order });
                order += 1;
            }
        }
    }

    /// A brush as it is reported, for a mover that has this `velocity`.
    pub fn touch(&self, brush: &Brush, velocity: Vec3) -> Touch {
        let (body, point) = (self.body_of(brush.part), self.origin + brush.point);
        let def = &self.state.colliders[self.state.parts[brush.part].collider].def;
        let belt = body.rotation * (def.transform.rotation * def.surface_velocity);
        // A stand-in's velocity is being rewritten while characters move.
        let own = if body.role == Role::Character { Vec3::ZERO } else { body.velocity_at(point - body.centre) + belt };
        let (side, speed) = (self.state.side_of(brush.part), (own - velocity).dot(brush.normal).greater(0.0));
        Touch { side, triangle: brush.triangle, point, normal: brush.normal, velocity: own, speed }
    }
}

/// A patch's least separation, and the middle and the highest of the points on A that are about that near.
fn nearest_points(patch: &Patch, up: Vec3) -> (f32, [Vec3; 2]) {
    let points = &patch.points[..patch.count];
    let gap = points.iter().fold(f32::MAX, |least, point| least.lesser(point.separation));
    let nearest = points.iter().filter(|point| point.separation <= gap + 0.2 * TOUCH_GAP);
    let nearest = nearest.map(|point| point.position - patch.normal * point.separation);
    let (sum, count) = nearest.clone().fold((Vec3::ZERO, 0.0), |(sum, count), point| (sum + point, count + 1.0));
    let top = nearest.max_by(|a, b| a.dot(up).total_cmp(&b.dot(up))).unwrap_or(sum);
    (gap, [sum * count.inverse_or_zero(), top])
}
