//! Searches along the edges of a soft body.

use super::form::Form;
use plummet_core::Vec2;
use plummet_core::math::Real;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

impl Bounds {
    pub const EMPTY: Self = Self { low: Vec2::splat(f32::MAX), high: Vec2::splat(f32::MIN) };

    #[inline]
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |sum, point| sum.union(Self { low: point, high: point }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Moved by `offset`, and grown by `margin`.
    #[inline]
    pub fn padded(self, offset: Vec2, margin: f32) -> Self {
        Self { low: self.low + offset - Vec2::splat(margin), high: self.high + offset + Vec2::splat(margin) }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.low - other.high).max(other.low - self.high).max_element() <= 0.0
    }

    #[inline]
    pub fn distance_squared(self, point: Vec2) -> f32 {
        (self.low - point).max(point - self.high).max(Vec2::ZERO).length_squared()
    }

    /// The centre and the radius of the circle round it.
    #[inline]
    pub fn circle(self) -> (Vec2, f32) {
        ((self.low + self.high) * 0.5, 0.5 * (self.high - self.low).length())
    }
}

/// A place on an edge, as seen from a point.
#[derive(Clone, Copy)]
pub struct Near {
    pub ends: [usize; 2],
    /// From 0 at the first end to 1 at the second.
    pub along: f32,
    /// Negative on the material's side.
    pub distance: f32,
    /// Out of the material.
    pub normal: Vec2,
}

/// A soft body's points at one moment, with a box round each span.
pub struct Rim<'a> {
    pub form: &'a Form,
    pub points: &'a [Vec2],
    pub boxes: &'a [Bounds],
}

impl Rim<'_> {
    /// Appends the box of each span.
    pub fn measure(form: &Form, points: &[Vec2], boxes: &mut Vec<Bounds>) {
        let last = |span: &Range<usize>| points[form.neighbours[span.end - 1][1]];
        boxes
            .extend(form.spans.iter().map(|span| Bounds::of(points[span.clone()].iter().copied().chain([last(span)]))));
    }

    /// The nearest place within `reach` on those edges of some spans that are `wanted`.
    #[inline]
    pub fn nearest(
        &self,
        point: Vec2,
        spans: Range<usize>,
        reach: f32,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<Near> {
        let remoteness = |span: usize| self.boxes[span].distance_squared(point);
        let closer =
            |best: (usize, f32), span| Some((span, remoteness(span))).filter(|new| new.1 < best.1).unwrap_or(best);
        let (likeliest, least) = spans.clone().fold((0, f32::INFINITY), closer);
        let mut best = (reach * reach, None);
        if least >= best.0 {
            return None;
        }
        for span in [likeliest].into_iter().chain(spans.filter(|&span| span != likeliest)) {
            if remoteness(span) < best.0 {
                for edge in self.form.spans[span].clone().filter(|&edge| wanted(edge)) {
                    let (side, offset) = (self.side(edge), point - self.points[edge]);
                    let along = (offset.dot(side) / side.length_squared()).within(0.0, 1.0);
                    let square = (offset - side * along).length_squared();
                    best = if square < best.0 { (square, Some((edge, along))) } else { best };
                }
            }
        }
        best.1.map(|(edge, along)| self.seen_from(point, edge, along))
    }

    /// Where a circle that moves by `travel` first meets the outside of an edge.
    pub fn first_crossed(&self, centre: Vec2, radius: f32, travel: Vec2) -> Option<Near> {
        let crossings = (0..self.points.len()).filter_map(|edge| {
            let (side, normal, offset) = (self.side(edge), self.outward(edge), centre - self.points[edge]);
            let (distance, closing) = (normal.dot(offset), -normal.dot(travel));
            let time = ((distance - radius) / closing).greater(0.0);
            let along = (offset + travel * time).dot(side) / side.length_squared();
            let meets = closing > 0.0 && distance > -self.form.spacing && time <= 1.0 && (-0.5..=1.5).contains(&along);
            meets.then(|| (time, Near { ends: self.ends(edge), along: along.within(0.0, 1.0), distance, normal }))
        });
        crossings.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, near)| near)
    }

    #[inline]
    fn seen_from(&self, point: Vec2, edge: usize, along: f32) -> Near {
        let ends = self.ends(edge);
        let offset = point - self.points[edge] - self.side(edge) * along;
        if 0.0 < along && along < 1.0 {
            let normal = self.outward(edge);
            return Near { ends, along, distance: normal.dot(offset), normal };
        }
        // At a corner, the mean of the two normals tells the inside from the outside.
        let corner = ends[usize::from(along > 0.0)];
        let mean = (self.outward(self.form.neighbours[corner][0]) + self.outward(corner)).normalize();
        let distance = offset.length().copysign(mean.dot(offset));
        let normal = if distance.abs() > 1e-3 * self.form.spacing { offset / distance } else { mean };
        Near { ends, along, distance, normal }
    }

    #[inline]
    fn ends(&self, edge: usize) -> [usize; 2] {
        [edge, self.form.neighbours[edge][1]]
    }

    #[inline]
    fn side(&self, edge: usize) -> Vec2 {
        self.points[self.form.neighbours[edge][1]] - self.points[edge]
    }

    #[inline]
    fn outward(&self, edge: usize) -> Vec2 {
        -self.side(edge).perpendicular().normalize()
    }
}
