//! What a soft body is made as: rings of points, and the links between them.

use super::rim::Rim;
use plummet_core::{Error, ErrorKind, Result, Vec2};
use std::ops::Range;

/// The most points and rings of one soft body.
const MAX_POINTS: usize = 100_000;
const MAX_RINGS: usize = 1024;
/// The cosine of the turn, 30 degrees, beyond which a corner gets a point of its own.
const SHARP: f32 = 0.866;
/// The fewest points of a ring, however small it is.
const FEWEST: f32 = 6.0;
/// How many edges share a box in searches.
const SPAN: usize = 8;

pub struct Ring {
    pub points: Range<usize>,
    pub spans: Range<usize>,
    /// Negative for a hole.
    pub area: f32,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub ends: [usize; 2],
    pub length: f32,
}

/// Lengths are in metres. Each point has the edge that leads on from it, with the material on its left.
pub struct Form {
    /// From the mean of the points.
    pub rest: Vec<Vec2>,
    pub rings: Vec<Ring>,
    /// The point before and the point after each.
    pub neighbours: Vec<[usize; 2]>,
    /// Runs of edges.
    pub spans: Vec<Range<usize>>,
    /// Between neighbours, and between points two and three apart. Links that follow each other share no point, so
    /// that the processor can overlap their work.
    pub edges: Vec<Link>,
    pub braces: Vec<Link>,
    pub area: f32,
    /// The mean length of an edge.
    pub spacing: f32,
    /// How close two rings may come.
    pub clearance: f32,
    /// For each ring and each other: whether it lies on the other's material side.
    sides: Vec<bool>,
}

impl Form {
    /// Sets points along contours. Also gives their mean, which the form is centred on.
    pub fn along(contours: impl Iterator<Item = Vec<Vec2>>, spacing: f32) -> Result<(Self, Vec2)> {
        let contours: Vec<Vec<Vec2>> = contours.collect();
        let wanted: f32 = contours.iter().map(|contour| length(contour, 0..contour.len()) / spacing).sum();
        check_size(wanted as usize, contours.len())?;
        let mut rings: Vec<Vec<Vec2>> = contours.iter().map(|contour| resampled(contour, spacing)).collect();
        let count = rings.iter().map(Vec::len).sum::<usize>() as f32;
        let first = rings.iter().flatten().copied().next().unwrap_or_default();
        let mean = rings.iter().flatten().fold(Vec2::ZERO, |sum, &point| sum + (point - first)) / count + first;
        rings.iter_mut().flatten().for_each(|point| *point -= mean);
        Ok((Self::new(&rings)?, mean))
    }

    /// From rings of points about their mean.
    pub fn new(points: &[Vec<Vec2>]) -> Result<Self> {
        let rest = points.concat();
        check_size(rest.len(), points.len())?;
        let (mut rings, mut neighbours, mut spans) = (Vec::new(), Vec::new(), Vec::new());
        for ring in points {
            let (first, count, first_span) = (neighbours.len(), ring.len(), spans.len());
            neighbours.extend((0..count).map(|i| [first + (i + count - 1) % count, first + (i + 1) % count]));
            spans.extend((0..count).step_by(SPAN).map(|i| first + i..first + count.min(i + SPAN)));
            rings.push(Ring { points: first..first + count, spans: first_span..spans.len(), area: area(ring) });
        }
        let (edges, area) = (links(&rest, &rings, 1), rings.iter().map(|ring| ring.area).sum::<f32>());
        let spacing = edges.iter().map(|edge| edge.length).sum::<f32>() / edges.len() as f32;
        if !(1e-10..1e12).contains(&area) || !spacing.is_finite() || points.iter().any(|ring| ring.len() < 3) {
            let cause = "a soft body's outline encloses no area once it is cut to its spacing";
            return Err(Error::new(ErrorKind::InvalidShape, cause));
        }
        let braces = [links(&rest, &rings, 2), links(&rest, &rings, 3)].concat();
        let (clearance, sides) = (0.5 * spacing, Vec::new());
        let mut form = Self { rest, rings, neighbours, spans, edges, braces, area, spacing, clearance, sides };
        (form.clearance, form.sides) = form.compare_rings();
        Ok(form)
    }

    /// The side of a square of its area.
    pub fn size(&self) -> f32 {
        self.area.sqrt()
    }

    pub fn is_on_material_side(&self, ring: usize, other: usize) -> bool {
        self.sides[ring * self.rings.len() + other]
    }

    fn compare_rings(&self) -> (f32, Vec<bool>) {
        let mut boxes = Vec::new();
        Rim::measure(self, &self.rest, &mut boxes);
        let (rim, mut clearance, mut sides) =
            (Rim { form: self, points: &self.rest, boxes: &boxes }, self.clearance, vec![]);
        for (index, ring) in self.rings.iter().enumerate() {
            let points = &self.rest[ring.points.clone()];
            let nearest = |point, spans: Range<usize>, reach| rim.nearest(point, spans, reach, |_| true);
            // Rings may touch at a point, so one point is not enough to ask.
            let side = |other: &Ring| [0, points.len() / 2].map(|i| nearest(points[i], other.spans.clone(), f32::MAX));
            sides.extend(
                self.rings
                    .iter()
                    .map(|other| side(other).iter().flatten().map(|near| near.distance).sum::<f32>() < 0.0),
            );
            let later = self.rings.get(index + 1).map_or(0..0, |next| next.spans.start..self.spans.len());
            for near in points.iter().filter_map(|&point| nearest(point, later.clone(), self.spacing)) {
                clearance = clearance.min(0.5 * near.distance.abs());
            }
        }
        (clearance, sides)
    }
}

fn check_size(points: usize, rings: usize) -> Result<()> {
    if points <= MAX_POINTS && rings <= MAX_RINGS {
        return Ok(());
    }
    let cause = format!(
        "a soft body has at most {MAX_POINTS} points in {MAX_RINGS} contours, but its outline and spacing give {points} in {rings}"
    );
    Err(Error::new(ErrorKind::LimitExceeded, cause))
}

/// Positive for a ring that turns from x towards y.
pub fn area(ring: &[Vec2]) -> f32 {
    0.5 * ring.windows(2).map(|pair| (pair[0] - ring[0]).cross(pair[1] - ring[0])).sum::<f32>()
}

/// Of some edges of a closed contour. Their numbers may run past its end.
fn length(contour: &[Vec2], edges: Range<usize>) -> f32 {
    edges.map(|i| edge(contour, i).length()).sum()
}

fn edge(contour: &[Vec2], i: usize) -> Vec2 {
    contour[(i + 1) % contour.len()] - contour[i % contour.len()]
}

/// A point on each sharp corner, and the sides between them cut evenly.
fn resampled(contour: &[Vec2], spacing: f32) -> Vec<Vec2> {
    let count = contour.len();
    let is_sharp = |i: &usize| edge(contour, i + count - 1).normalize().dot(edge(contour, *i).normalize()) < SHARP;
    let mut corners: Vec<usize> = (0..count).filter(is_sharp).collect();
    corners.resize(corners.len().max(1), 0);
    corners.push(corners[0] + count);
    let (spacing, mut points) = (spacing.min(length(contour, 0..count) / FEWEST), Vec::new());
    for side in corners.windows(2).map(|ends| ends[0]..ends[1]) {
        let whole = length(contour, side.clone());
        let (pieces, mut i, mut passed) = (libm::roundf(whole / spacing).max(1.0), side.start, 0.0);
        for along in (0..pieces as usize).map(|piece| whole * piece as f32 / pieces) {
            while i + 1 < side.end && passed + edge(contour, i).length() <= along {
                (passed, i) = (passed + edge(contour, i).length(), i + 1);
            }
            points.push(contour[i % count] + edge(contour, i).normalize() * (along - passed));
        }
    }
    points
}

/// From each point to the one `stride` further on.
fn links(rest: &[Vec2], rings: &[Ring], stride: usize) -> Vec<Link> {
    let mut links = Vec::new();
    for ring in rings.iter().map(|ring| &ring.points).filter(|points| points.len() > 2 * stride) {
        for turn in 0..2 {
            links.extend((0..ring.len()).filter(|i| i / stride % 2 == turn).map(|i| {
                let ends = [ring.start + i, ring.start + (i + stride) % ring.len()];
                Link { ends, length: rest[ends[0]].distance(rest[ends[1]]) }
            }));
        }
    }
    links
}
