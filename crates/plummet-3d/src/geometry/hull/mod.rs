//! Convex hulls of points.

mod merge;
mod packed;
mod polytope;
mod saved;
#[cfg(test)]
mod tests;

pub use packed::Packed;

use super::double::Double3;
use super::{Edge, Face, Hull, check_points, invalid_shape};
use plummet_core::math::Real;
use plummet_core::{Error, ErrorKind, Result, Vec3};

/// With more vertices, the faces could outnumber their 16-bit indices.
const MAX_VERTICES: usize = 32_768;
/// Triangles within this part of a hull's length of one plane form one face. Files round to about six digits.
const COPLANAR: f64 = 1e-5;
/// The tolerance stays under this part of the thickness, so that a thin slab keeps both its sides.
const COPLANAR_IN_THICKNESS: f64 = 1.0 / 16.0;
/// What rounding may have done to the points, as a part of the largest coordinate.
const NOISE: f64 = 4.0 * f32::EPSILON as f64;

/// A face before the hull is numbered: its corners index the points that it was made from.
struct Polygon {
    normal: Double3,
    corners: Vec<usize>,
}

impl Hull {
    /// The smallest convex polyhedron round the points, whatever their order.
    pub fn from_points(points: &[Vec3]) -> Result<Self> {
        check_points(points, "convex hull point")?;
        // Adding zero turns -0 into +0.
        let mut points: Vec<Vec3> = points.iter().map(|&point| point + Vec3::ZERO).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z)));
        points.dedup();
        if points.len() < 3 {
            return Err(invalid_shape(format!("a convex hull needs 3 or more distinct points, not {}", points.len())));
        }
        let spread = Spread::of(&points);
        if spread.width <= spread.noise {
            let place = if spread.length <= spread.noise { "at one place" } else { "on one line" };
            return Err(invalid_shape(format!("the points of a convex hull all lie {place}")));
        }
        let tolerance = COPLANAR * spread.length + spread.noise;
        let solid = (spread.thickness > spread.noise)
            .then(|| merge::faces(&points, tolerance.min(COPLANAR_IN_THICKNESS * spread.thickness)));
        let flat = || flat_faces(&points, &spread, tolerance.min(COPLANAR_IN_THICKNESS * spread.width));
        Self::assemble(&points, solid.flatten().unwrap_or_else(flat))
    }

    /// A convex polyhedron whose faces are known: each one's unit normal, and its points anticlockwise from outside.
    pub fn from_faces<'a>(points: &[Vec3], faces: impl Iterator<Item = (Double3, &'a [usize])>) -> Result<Self> {
        Self::assemble(points, faces.map(|(normal, corners)| Polygon { normal, corners: corners.into() }).collect())
    }

    /// The box that reaches `half` along each axis, however thin it is.
    pub fn cuboid(half: Vec3) -> Self {
        let sign = |bit: usize| if bit == 0 { -1.0 } else { 1.0 };
        let points: Vec<Vec3> = (0..8).map(|i| half.scale([4, 2, 1].map(|bit| sign(i & bit)).into())).collect();
        let faces = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
        let polygon =
            |i: usize| Polygon { normal: Double3::AXES[i / 2] * f64::from(sign(i % 2)), corners: faces[i].into() };
        Self::assemble(&points, (0..6).map(polygon).collect()).expect("the faces of a box close")
    }

    /// Whether it is a polygon, with two faces and no volume.
    pub fn is_flat(&self) -> bool {
        self.faces.len() == 2
    }

    /// The first of the vertices that are furthest along `direction`.
    #[inline]
    pub fn support(&self, direction: Vec3) -> Vec3 {
        self.vertices[self.furthest(direction)]
    }

    /// A face's vertex indices, anticlockwise from outside.
    #[inline]
    pub fn corners_of(&self, face: &Face) -> &[u16] {
        &self.corners[face.first as usize..][..face.count as usize]
    }

    /// A face as a fan of triangles.
    pub fn fan(&self, face: &Face) -> impl Iterator<Item = [u16; 3]> + Clone {
        let corners = self.corners_of(face);
        corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])
    }

    /// How the surface turns at an edge: from the first face's normal, towards the direction that leads off that
    /// face, by an angle.
    pub(super) fn bend(&self, edge: &Edge) -> (Double3, Double3, f64) {
        let [start, end] = edge.vertices.map(|vertex| Double3::from(self.vertices[usize::from(vertex)]));
        let [from, to] = edge.faces.map(|face| Double3::from(self.faces[usize::from(face)].normal));
        (from, (end - start).cross(from).normalize(), libm::atan2(from.cross(to).length(), from.dot(to)))
    }

    /// Numbers the vertices, faces and edges in an order that follows from the points alone.
    fn assemble(points: &[Vec3], mut polygons: Vec<Polygon>) -> Result<Self> {
        let mut used: Vec<usize> = polygons.iter().flat_map(|polygon| polygon.corners.iter().copied()).collect();
        used.sort_unstable();
        used.dedup();
        if used.len() > MAX_VERTICES {
            let message = format!("a convex hull has {} vertices; the limit is {MAX_VERTICES}", used.len());
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        for Polygon { corners, .. } in &mut polygons {
            let lowest = (0..corners.len()).min_by_key(|&i| corners[i]).unwrap_or(0);
            corners.rotate_left(lowest);
        }
        polygons.sort_by(|a, b| a.corners.cmp(&b.corners));

        let (mut faces, mut corners) = (Vec::new(), Vec::new());
        for polygon in &polygons {
            let normal = polygon.normal.rounded();
            let offset = polygon.corners.iter().map(|&point| normal.dot(points[point])).fold(f32::MIN, Real::greater);
            faces.push(Face { normal, offset, first: corners.len() as u32, count: polygon.corners.len() as u32 });
            corners.extend(polygon.corners.iter().map(|point| used.partition_point(|other| other < point) as u16));
        }
        let vertices = used.iter().map(|&point| points[point]).collect();
        let (edges, packed) = Default::default();
        let mut hull = Self { vertices, faces, corners, edges, centre: Vec3::ZERO, inner_radius: 0.0, packed };
        hull.edges = hull.pair_edges().ok_or_else(|| invalid_shape("the faces of a convex hull do not close"))?;
        hull.centre = hull.centroid();
        hull.packed = Packed::of(&hull);
        if !hull.is_flat() {
            let depths = hull.faces.iter().map(|face| face.offset - face.normal.dot(hull.centre));
            hull.inner_radius = depths.fold(f32::MAX, Real::lesser).greater(0.0);
        }
        Ok(hull)
    }

    /// The edges, if each joins two faces and together they close a solid.
    fn pair_edges(&self) -> Option<Vec<Edge>> {
        let mut sides = Vec::with_capacity(self.corners.len());
        for (index, face) in self.faces.iter().enumerate() {
            let corners = self.corners_of(face);
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                sides.push(([from.min(to), from.max(to)], from > to, index as u16));
            }
        }
        sides.sort_unstable();
        let edges = sides.chunk_by(|a, b| a.0 == b.0).map(|pair| match *pair {
            [(vertices, false, left), (_, true, right)] => Some(Edge { vertices, faces: [left, right] }),
            _ => None,
        });
        edges.collect::<Option<Vec<_>>>().filter(|edges| self.vertices.len() + self.faces.len() == edges.len() + 2)
    }

    /// The centre of the volume, or of a flat hull's area.
    fn centroid(&self) -> Vec3 {
        let apex = Double3::from(self.vertices[0]);
        let (mut moment, mut total) = (Double3::default(), 0.0);
        for triangle in self.faces.iter().flat_map(|face| self.fan(face)) {
            let [a, b, c] = triangle.map(|corner| Double3::from(self.vertices[usize::from(corner)]) - apex);
            let (weight, share) =
                if self.is_flat() { ((b - a).cross(c - a).length(), 1.0 / 3.0) } else { (a.dot(b.cross(c)), 0.25) };
            (moment, total) = (moment + (a + b + c) * (weight * share), total + weight);
        }
        (apex + moment * (1.0 / total)).rounded()
    }
}

/// Roughly how far a set of points reaches in three directions at right angles, the longest first.
struct Spread {
    length: f64,
    width: f64,
    thickness: f64,
    /// Distances up to this are rounding errors.
    noise: f64,
    along: Double3,
    across: Double3,
}

impl Spread {
    fn of(points: &[Vec3]) -> Self {
        // The longest offset of any point from `origin`, once its parts along `known` directions are taken out.
        let longest = |origin: Double3, known: &[Double3]| {
            let offsets = points.iter().map(|&point| Double3::from(point) - origin);
            let rests = offsets.map(|offset| known.iter().fold(offset, |rest, &axis| rest - axis * rest.dot(axis)));
            rests.max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).unwrap_or_default()
        };
        let end = Double3::from(points[0]) + longest(points[0].into(), &[]);
        let along = longest(end, &[]);
        let across = longest(end, &[along.normalize()]);
        Self {
            length: along.length(),
            width: across.length(),
            thickness: longest(end, &[along.normalize(), across.normalize()]).length(),
            noise: NOISE * f64::from(points.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max)),
            along: along.normalize(),
            across: across.normalize(),
        }
    }
}

/// The two faces of points that lie in one plane, by Andrew's monotone chain.
fn flat_faces(points: &[Vec3], spread: &Spread, tolerance: f64) -> Vec<Polygon> {
    let normal = spread.along.cross(spread.across);
    let in_plane = |&point: &Vec3| Double3([spread.along.dot(point.into()), spread.across.dot(point.into()), 0.0]);
    let places: Vec<Double3> = points.iter().map(in_plane).collect();
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| places[a].0[0].total_cmp(&places[b].0[0]).then(places[a].0[1].total_cmp(&places[b].0[1])));
    // Whether the way from `a` to `c` must go round `b`, which stands more than `margin` to its right.
    let is_corner = |[a, b, c]: [usize; 3], margin: f64| {
        let chord = places[c] - places[a];
        (places[b] - places[a]).cross(chord).0[2] > margin * chord.length()
    };
    let mut outline = Vec::new();
    for _lower_then_upper in 0..2 {
        let floor = outline.len();
        for &point in &order {
            while matches!(outline[floor..], [.., a, b] if !is_corner([a, b, point], 0.0)) {
                outline.pop();
            }
            outline.push(point);
        }
        outline.pop();
        order.reverse();
    }
    let mut front = vec![outline[0]];
    for (i, &point) in outline.iter().enumerate().skip(1) {
        if is_corner([front[front.len() - 1], point, outline[(i + 1) % outline.len()]], tolerance) {
            front.push(point);
        }
    }
    let front = if front.len() >= 3 { front } else { outline };
    let back = front.iter().rev().copied().collect();
    vec![Polygon { normal, corners: front }, Polygon { normal: normal * -1.0, corners: back }]
}
