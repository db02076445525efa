//! The span of a line within each kind of convex solid.

use super::span::{Cuts, Line, Span};
use crate::geometry::double::Double3;
use crate::geometry::{Band, Convex, Core, Face, Hull};

const UP: Double3 = Double3::AXES[1];

pub fn span(convex: &Convex, line: Line) -> Option<Span> {
    let rounding = f64::from(convex.rounding);
    match convex.core {
        Core::Point => line.in_ball(rounding),
        Core::Segment { half_length } => in_capsule(line, UP, half_length.into(), [rounding; 2]),
        Core::Cuboid { half } if rounding == 0.0 => in_cuboid(line, half.into()),
        Core::Cuboid { half } => in_rounded_cuboid(line, half.into(), rounding),
        Core::Hull(ref hull) if rounding == 0.0 => in_hull(line, hull),
        Core::Hull(ref hull) => in_rounded_hull(line, hull, rounding),
        Core::Frustum { half_height, bottom, top } => line.in_band(UP, Band::of_frustum(half_height, bottom, top)),
        Core::TwoSpheres { half_length, bottom, top } => {
            in_capsule(line, UP, half_length.into(), [bottom, top].map(|radius| f64::from(radius) + rounding))
        }
        Core::Stretched(ref stretched) => {
            let shrink = Double3(Double3::from(stretched.scale).0.map(|factor| 1.0 / factor));
            let line = Line { origin: line.origin.scale(shrink), direction: line.direction.scale(shrink) };
            let mut span = span(&stretched.base, line)?;
            (span.entry.normal, span.exit.normal) = (span.entry.normal.scale(shrink), span.exit.normal.scale(shrink));
            Some(span)
        }
    }
}

fn in_capsule(line: Line, axis: Double3, half_length: f64, [bottom, top]: [f64; 2]) -> Option<Span> {
    let (across, widest) = (line.direction.cross(axis), bottom.max(top));
    let gap = line.origin.dot(across);
    if gap * gap > widest * widest * across.dot(across) {
        return None;
    }
    Span::union([
        line.seen_from(axis * -half_length).in_ball(bottom),
        line.seen_from(axis * half_length).in_ball(top),
        line.in_band(axis, Band::between_spheres(half_length, bottom, top)),
    ])
}

/// Within `radius` of an edge. Most edges are passed by at once.
fn near_edge(line: Line, start: Double3, end: Double3, radius: f64) -> Option<Span> {
    let (line, across) = (line.seen_from((start + end) * 0.5), line.direction.cross(end - start));
    let gap = line.origin.dot(across);
    if gap * gap > radius * radius * across.dot(across) {
        return None;
    }
    in_capsule(line, (end - start).normalize(), 0.5 * (end - start).length(), [radius; 2])
}

#[inline]
fn in_cuboid(line: Line, half: Double3) -> Option<Span> {
    let mut cuts = Cuts::NONE;
    for axis in 0..3 {
        let (origin, speed) = (line.origin.0[axis], line.direction.0[axis]);
        cuts.add(2 * axis, half.0[axis] - origin, speed);
        cuts.add(2 * axis + 1, half.0[axis] + origin, -speed);
    }
    cuts.span(|side| Double3::AXES[side / 2] * [1.0, -1.0][side % 2])
}

fn in_rounded_cuboid(line: Line, half: Double3, radius: f64) -> Option<Span> {
    in_cuboid(line, half + Double3([radius; 3]))?;
    let faces = Double3::AXES.map(|axis| in_cuboid(line, half + axis * radius));
    let corner = |bits: usize| half.scale(Double3([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 })));
    let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit))).filter(|(from, to)| from != to);
    Span::union(faces.into_iter().chain(edges.map(|(from, to)| near_edge(line, corner(from), corner(to), radius))))
}

fn in_hull(line: Line, hull: &Hull) -> Option<Span> {
    let span = behind_faces(line, hull, hull.faces_near(line.origin.rounded(), line.direction.rounded())?, 0.0)?;
    if hull.is_flat() { over_face(span, line, hull, &hull.faces[0]) } else { Some(span) }
}

fn in_rounded_hull(line: Line, hull: &Hull, radius: f64) -> Option<Span> {
    behind_faces(line, hull, 0..hull.faces.len(), radius)?;
    let prisms = hull.faces.iter().map(|face| {
        let offset = f64::from(face.offset);
        over_face(Span::ALL.between(line, face.normal.into(), [offset, offset + radius])?, line, hull, face)
    });
    let edges = hull.edges.iter().map(|edge| {
        let [start, end] = edge.vertices.map(|vertex| hull.vertices[usize::from(vertex)].into());
        near_edge(line, start, end, radius)
    });
    Span::union(edges.chain(prisms))
}

#[inline]
fn behind_faces(line: Line, hull: &Hull, faces: impl Iterator<Item = usize>, margin: f64) -> Option<Span> {
    let mut cuts = Cuts::NONE;
    faces.for_each(|index| {
        let (normal, offset) = (Double3::from(hull.faces[index].normal), f64::from(hull.faces[index].offset));
        cuts.add(index, offset + margin - normal.dot(line.origin), normal.dot(line.direction));
    });
    cuts.span(|index| hull.faces[index].normal.into())
}

/// The part of a span that is straight above or below a face.
fn over_face(span: Span, line: Line, hull: &Hull, face: &Face) -> Option<Span> {
    let corners = hull.corners_of(face).iter().map(|&corner| Double3::from(hull.vertices[usize::from(corner)]));
    corners.clone().zip(corners.cycle().skip(1)).try_fold(span, |span, (start, end)| {
        let outwards = (end - start).cross(face.normal.into());
        span.behind(line, outwards, outwards.dot(start))
    })
}
