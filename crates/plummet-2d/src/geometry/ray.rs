//! Where a ray meets a geometry.

use super::{Chain, Convex, Corner, Geometry};
use plummet_core::math::Real;
use plummet_core::{Vec2, Vec3};

/// Where a whole line enters a convex solid and leaves it, each with the outward normal.
#[derive(Clone, Copy)]
struct Span {
    entry: (f32, Vec2),
    exit: (f32, Vec2),
}

#[derive(Clone, Copy)]
struct Line {
    origin: Vec2,
    direction: Vec2,
}

impl Geometry {
    /// The distance, the normal that faces the ray, and the segment. From inside a `solid`, the distance is zero.
    pub fn cast_ray(&self, origin: Vec2, direction: Vec2, max: f32, solid: bool) -> Option<(f32, Vec2, Option<u32>)> {
        let line = Line { origin, direction };
        let Span { entry, exit } = match self {
            Self::Chain(chain) => return line.over_chain(chain, max),
            Self::Plane => line.within_edges(&[Corner { at: Vec2::ZERO, normal: Vec2::Y }])?,
            _ => line.within(self.convex()?)?,
        };
        let (distance, normal) = match entry.0 >= 0.0 {
            true => entry,
            false if solid => (0.0, -direction),
            false => (exit.0, -exit.1),
        };
        (exit.0 > 0.0 && distance <= max && distance < f32::MAX).then_some((distance, normal, None))
    }
}

impl Line {
    fn within(self, convex: Convex) -> Option<Span> {
        if convex.radius == 0.0 {
            return self.within_edges(convex.corners);
        }
        let mut span = Span { entry: (f32::MAX, Vec2::ZERO), exit: (f32::MIN, Vec2::ZERO) };
        let mut note = |crossing: (f32, Vec2)| {
            span.entry = if crossing.0 < span.entry.0 { crossing } else { span.entry };
            span.exit = if crossing.0 > span.exit.0 { crossing } else { span.exit };
        };
        for (i, corner) in convex.corners.iter().enumerate() {
            self.through_circle(corner.at, convex.radius).into_iter().flatten().for_each(&mut note);
            let side = self.across(convex.edge(i).map(|end| end + corner.normal * convex.radius));
            side.into_iter().for_each(|distance| note((distance, corner.normal)));
        }
        (span.entry.0 <= span.exit.0).then_some(span)
    }

    fn within_edges(self, corners: &[Corner]) -> Option<Span> {
        let mut span = Span { entry: (f32::MIN, Vec2::ZERO), exit: (f32::MAX, Vec2::ZERO) };
        for &Corner { at, normal } in corners {
            let (height, climb) = (normal.dot(self.origin - at), normal.dot(self.direction));
            let distance = -height / climb;
            if climb == 0.0 && height > 0.0 {
                return None;
            }
            span.entry = if climb < 0.0 && distance > span.entry.0 { (distance + 0.0, normal) } else { span.entry };
            span.exit = if climb > 0.0 && distance < span.exit.0 { (distance, normal) } else { span.exit };
        }
        (span.entry.0 <= span.exit.0).then_some(span)
    }

    /// Measured from the nearest approach, which keeps precision for a small circle far away.
    fn through_circle(self, centre: Vec2, radius: f32) -> Option<[(f32, Vec2); 2]> {
        let (along, beside) = (self.direction.dot(centre - self.origin), self.direction.cross(self.origin - centre));
        let half = (beside.abs() <= radius).then(|| ((radius - beside) * (radius + beside)).sqrt())?;
        let normal = |ahead: f32| (self.direction * ahead + self.direction.perpendicular() * beside).normalize();
        Some([-half, half].map(|ahead| (along + ahead, normal(ahead))))
    }

    /// Two segments judge the end that they share by the same number, so no ray slips between them.
    fn across(self, ends: [Vec2; 2]) -> Option<f32> {
        let [from, to] = ends.map(|end| self.direction.cross(end - self.origin));
        let crosses = from.lesser(to) <= 0.0 && from.greater(to) >= 0.0 && from != to;
        crosses.then(|| self.direction.dot(ends[0].lerp(ends[1], from / (from - to)) - self.origin))
    }

    fn over_chain(self, chain: &Chain, max: f32) -> Option<(f32, Vec2, Option<u32>)> {
        let mut first: Option<(f32, u32)> = None;
        chain.tree.cast(self.origin.lifted(), self.direction.lifted(), max, Vec3::ZERO, |index, max| {
            let hit = self.across(chain.ends(index)).map(|distance| (distance, index));
            first = hit.filter(|&hit| 0.0 < hit.0 && hit.0 <= max && first.is_none_or(|first| hit < first)).or(first);
            first.map_or(max, |first| first.0)
        });
        first.map(|(distance, index)| {
            let normal = chain.segment(index)[0].normal;
            (distance, normal * -1f32.copysign(normal.dot(self.direction)), Some(index))
        })
    }
}
