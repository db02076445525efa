//! Rays and shapes against soft bodies. A ray meets a sheet's middle and a rope's skin; a shape meets the skin of both.

use super::form::Element;
use super::state::Soft;
use crate::collide::{self, Scratch, sheet};
use crate::geometry::{Convex, Core, Geometry};
use crate::space::Space3;
use crate::world::State;
use plummet_core::math::{Aabb, Real};
use plummet_core::rigid::query::{Hit, RayQuery, ShapeQuery, Sight};
use plummet_core::rigid::{Meeting, Slide};
use plummet_core::{Point, Pose, Quat, Transform, Vec3};

/// A triangle reaches this share of itself past its sides, so that no ray slips between two.
const OVERLAP: f32 = 1e-5;

fn seen<'a>(state: &'a State, sight: &'a Sight) -> impl Iterator<Item = &'a Soft> {
    state
        .extras
        .softs
        .iter()
        .filter(|soft| sight.sees(state, &state.parts[state.bodies[soft.whole.side.body.index].first_part]))
}

/// Whether a box that goes so far along the unit `direction` meets another.
fn crosses(moving: Aabb, (direction, length): (Vec3, f32), other: Aabb) -> bool {
    let (low, high) = (other.min - moving.max, other.max - moving.min);
    let (enter, leave) = (0..3).fold((0.0, length), |(enter, leave), axis| match direction[axis] {
        0.0 => (enter, if low[axis] <= 0.0 && high[axis] >= 0.0 { leave } else { -1.0 }),
        pace => {
            let [a, b] = [low[axis] / pace, high[axis] / pace];
            (a.lesser(b).greater(enter), a.greater(b).lesser(leave))
        }
    });
    enter <= leave
}

impl Soft {
    /// The elements, with their corners, that a box from its origin may meet on this way.
    fn along(&self, moving: Aabb, way: (Vec3, f32)) -> impl Iterator<Item = (&Element, [Vec3; 3])> {
        let moving = moving.padded(self.whole.feel.radius + 1e-4);
        let count = if crosses(moving, way, self.whole.bounds) { usize::MAX } else { 0 };
        let patches =
            self.whole.form.patches.iter().zip(&self.boxes).take(count).filter(move |it| crosses(moving, way, *it.1));
        let placed = patches
            .flat_map(|it| &it.0.elements)
            .map(|it| (it, it.corners.map(|corner| self.spots[corner as usize].at)));
        placed.filter(move |it| crosses(moving, way, Aabb::of_points(it.1)))
    }

    fn capsule(&self, [from, to, _]: [Vec3; 3]) -> (Convex, Transform) {
        let capsule = Convex {
            core: Core::Segment { half_length: 0.5 * (to - from).length() },
            rounding: self.whole.feel.radius,
        };
        (
            capsule,
            Transform::new(from.lerp(to, 0.5), Quat::from_arc(Vec3::Y, (to - from).try_normalize().unwrap_or(Vec3::Y))),
        )
    }

    fn hit(&self, element: &Element, distance: f32, offset: Vec3, meeting: Meeting) -> Hit {
        let (side, number, Meeting { depth, normal, .. }) = (self.whole.side, element.number, meeting);
        let (body, collider) = (side.body.index, side.collider.index);
        Hit {
            distance,
            depth: depth.greater(0.0),
            offset,
            normal,
            triangle: Some(number),
            body,
            collider,
            part: number,
        }
    }

    /// How a convex shape from its origin overlaps an element, if they are within `margin`, and where on the element.
    fn overlap(
        &self,
        corners: [Vec3; 3],
        shape: (&Convex, Transform),
        margin: f32,
        scratch: &mut Scratch,
    ) -> Option<(Meeting, Vec3)> {
        let (radius, mut nearest) = (self.whole.feel.radius, None::<(Meeting, Vec3)>);
        let mut keep = |depth: f32, normal: Vec3, point: Vec3| {
            nearest =
                nearest.filter(|it| it.0.depth >= depth).or(Some((Meeting { depth, normal, triangle: None }, point)));
        };
        if self.whole.form.is_rope() {
            let (capsule, frame) = self.capsule(corners);
            let (solid, start) = (Geometry::Convex(capsule), frame.inverse() * shape.1);
            for patch in collide::contacts(&solid, shape.0, start, margin, &mut Default::default(), scratch).1 {
                let points = patch.points[..patch.count].iter();
                points.for_each(|it| {
                    keep(
                        -it.separation,
                        frame.rotation * patch.normal,
                        frame * (it.position - patch.normal * it.separation),
                    )
                });
            }
        } else {
            sheet::near_convex(corners, shape, margin + radius, scratch, |it| {
                keep(radius - it.distance, -it.normal, it.point - it.normal * radius)
            });
        }
        nearest.filter(|it| it.0.depth >= -margin)
    }

    fn slide(&self, corners: [Vec3; 3], shape: &Convex, slide: Slide, scratch: &mut Scratch) -> Option<(f32, Meeting)> {
        if !self.whole.form.is_rope() {
            return sheet::slide(corners, self.whole.feel.radius, shape, &slide, scratch);
        }
        let (capsule, frame) = self.capsule(corners);
        let slide = Slide {
            start: frame.inverse() * slide.start,
            direction: frame.rotation.inverse() * slide.direction,
            ..slide
        };
        let (distance, meeting) = collide::slide(&Geometry::Convex(capsule), shape, &slide, scratch)?;
        Some((distance, Meeting { normal: frame.rotation * meeting.normal, ..meeting }))
    }

    /// The distance, and the normal that faces the ray.
    fn cast(&self, corners @ [a, b, c]: [Vec3; 3], from: Vec3, ray: &RayQuery, max: f32) -> Option<(f32, Vec3)> {
        if self.whole.form.is_rope() {
            let (capsule, frame) = self.capsule(corners);
            let hit = Geometry::Convex(capsule).cast_ray(
                frame.inverse() * from,
                frame.rotation.inverse() * ray.direction,
                max,
                ray.solid,
            )?;
            return Some((hit.distance, frame.rotation * hit.normal));
        }
        let area = (b - a).cross(c - a);
        let distance =
            Some((a - from).dot(area) / ray.direction.dot(area)).filter(|distance| (0.0..=max).contains(distance))?;
        let volumes = [[a, b], [b, c], [c, a]].map(|[start, end]| (end - start).cross(from - start).dot(ray.direction));
        let whole = volumes[0] + volumes[1] + volumes[2];
        volumes
            .iter()
            .all(|volume| volume / whole >= -OVERLAP)
            .then(|| (distance, area.normalize() * -ray.direction.dot(area).signum()))
    }
}

pub(crate) fn meet_ray(state: &State, ray: &RayQuery, mut max: f32, sight: &Sight, report: &mut dyn FnMut(Hit) -> f32) {
    for soft in seen(state, sight) {
        let from = ray.from - soft.whole.origin;
        for (element, corners) in soft.along(Aabb::around(from, Vec3::ZERO), (ray.direction, max)) {
            if let Some((distance, normal)) = (max >= 0.0).then(|| soft.cast(corners, from, ray, max)).flatten() {
                let meeting = Meeting { depth: 0.0, normal, triangle: None };
                max = report(soft.hit(element, distance, ray.direction * distance, meeting)).lesser(max);
            }
        }
    }
}

/// A shape's frame and its box, from a soft body's origin.
fn placed(geometry: &Geometry, pose: Pose, origin: Point) -> (Transform, Aabb) {
    let (frame, Aabb { min, max }) =
        (Transform::new(pose.position - origin, pose.rotation), geometry.bounds(pose.rotation));
    (frame, Aabb { min: min + frame.translation, max: max + frame.translation })
}

pub(crate) fn meet_shape(state: &State, query: ShapeQuery<Space3>, sight: &Sight, report: &mut dyn FnMut(Hit) -> f32) {
    let ShapeQuery { piece: (geometry @ Geometry::Convex(shape), pose), origin, slide, scratch } = query else {
        return;
    };
    let (direction, mut max) = slide.map_or((Vec3::Y, 0.0), |slide| (slide.direction, slide.max));
    for soft in seen(state, sight) {
        let (start, bounds) = placed(geometry, *pose, soft.whole.origin);
        for (element, corners) in soft.along(bounds, (direction, max)) {
            let stop = slide
                .filter(|_| max >= 0.0)
                .map(|slide| soft.slide(corners, shape, Slide { start, max, ..slide }, scratch));
            if max < 0.0 || matches!(stop, Some(None)) {
                continue;
            }
            let (distance, margin) = stop.flatten().map_or((0.0, 0.0), |stop| (stop.0, soft.whole.feel.radius));
            let end = Transform { translation: start.translation + direction * distance, ..start };
            if let Some((meeting, point)) = soft.overlap(corners, (shape, end), margin, scratch) {
                let meeting = stop.flatten().map_or(meeting, |stop| stop.1);
                max = report(soft.hit(element, distance, (soft.whole.origin + point) - origin, meeting)).lesser(max);
            }
        }
    }
}

/// Whether any of a soft body is within `margin` of a geometry.
pub(super) fn is_within(soft: &Soft, (geometry, pose): (&Geometry, Pose), margin: f32, scratch: &mut Scratch) -> bool {
    let ((frame, bounds), ball) =
        (placed(geometry, pose, soft.whole.origin), Convex { core: Core::Point, rounding: soft.whole.feel.radius });
    soft.along(bounds.padded(margin), (Vec3::Y, 0.0)).any(|(_, corners)| match geometry {
        Geometry::Convex(shape) => soft.overlap(corners, (shape, frame), margin, scratch).is_some(),
        _ => corners.iter().any(|&corner| {
            collide::overlap(geometry, &ball, (frame.inverse() * corner).into(), margin, scratch).is_some()
        }),
    })
}
