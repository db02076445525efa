//! Volume, centre of mass and inertia, in closed form for every solid.

use super::double::Double3;
use super::{Band, Convex, Core, Edge, Geometry, Hull};
use plummet_core::Vec3;
use plummet_core::math::Sym3;
use std::f64::consts::{PI, TAU};

/// A flat hull weighs as much as a plate of this thickness, in metres.
const PLATE: f64 = 1e-3;

/// The mass properties of a solid of density 1.
#[derive(Clone, Copy, Debug)]
pub struct UnitMass {
    pub volume: f32,
    pub centre: Vec3,
    /// About `centre`.
    pub inertia: Sym3,
}

impl Geometry {
    /// None for planes and surfaces.
    pub fn mass_properties(&self) -> Option<UnitMass> {
        let Self::Convex(convex) = self else { return None };
        let Moments { origin, volume, first, second } = Moments::of(convex);
        let shift = first * (1.0 / volume);
        let spread = |i: usize, j: usize| second[i].0[j] - first.0[i] * shift.0[j];
        let [xx, yy, zz] = [(1, 2), (0, 2), (0, 1)].map(|(i, j)| (spread(i, i) + spread(j, j)) as f32);
        let [xy, xz, yz] = [(0, 1), (0, 2), (1, 2)].map(|(i, j)| (0.0 - spread(i, j)) as f32);
        let inertia = Sym3 { xx, yy, zz, xy, xz, yz };
        Some(UnitMass { volume: volume as f32, centre: (origin + shift).rounded(), inertia })
    }

    /// The volume that it encloses: unlike its [`UnitMass`], zero for a flat hull.
    pub fn volume(&self) -> f32 {
        match self {
            Self::Convex(Convex { core: Core::Hull(hull), rounding: 0.0 }) if hull.is_flat() => 0.0,
            _ => self.mass_properties().map_or(0.0, |mass| mass.volume),
        }
    }
}

/// The integrals over a solid of 1, of the offset from `origin`, and of that offset's outer product with itself.
#[derive(Default)]
struct Moments {
    origin: Double3,
    volume: f64,
    first: Double3,
    second: [Double3; 3],
}

impl Moments {
    fn of(convex: &Convex) -> Self {
        let rounding = f64::from(convex.rounding);
        let mut sum = Self::default();
        match convex.core {
            Core::Point => sum.add_capsule(0.0, rounding, rounding),
            Core::Segment { half_length } => sum.add_capsule(half_length.into(), rounding, rounding),
            Core::Cuboid { half } => sum.add_cuboid(half.into(), rounding),
            Core::Hull(ref hull) => sum.add_hull(hull, rounding),
            Core::Frustum { half_height, bottom, top } => sum.add_band(Band::of_frustum(half_height, bottom, top)),
            Core::TwoSpheres { half_length, bottom, top } => {
                sum.add_capsule(half_length.into(), f64::from(bottom) + rounding, f64::from(top) + rounding);
            }
            Core::Stretched(ref stretched) => sum = Self::of(&stretched.base).scaled(stretched.scale.into()),
        }
        sum
    }

    fn scaled(self, scale: Double3) -> Self {
        let growth: f64 = scale.0.iter().product();
        Self {
            origin: self.origin.scale(scale),
            volume: self.volume * growth,
            first: self.first.scale(scale) * growth,
            second: [0, 1, 2].map(|i| self.second[i].scale(scale) * (scale.0[i] * growth)),
        }
    }

    fn add_point(&mut self, at: Double3, volume: f64) {
        self.volume += volume;
        self.first = self.first + at * volume;
        self.add_spread(at, volume);
    }

    fn add_spread(&mut self, along: Double3, weight: f64) {
        self.add_product(along, along * weight);
    }

    fn add_product(&mut self, a: Double3, b: Double3) {
        self.second = [0, 1, 2].map(|i| self.second[i] + b * a.0[i]);
    }

    /// Adds the discs about y between two heights. If their squared radius is a quadratic, as on spheres and cones,
    /// the three points of Gauss and Legendre integrate them exactly.
    fn add_discs(&mut self, [low, high]: [f64; 2], radius_squared: impl Fn(f64) -> f64) {
        for (place, weight) in [(-0.6_f64.sqrt(), 5.0 / 18.0), (0.0, 8.0 / 18.0), (0.6_f64.sqrt(), 5.0 / 18.0)] {
            let y = 0.5 * (low + high + place * (high - low));
            let volume = PI * radius_squared(y) * weight * (high - low);
            self.add_point(Double3::AXES[1] * y, volume);
            self.add_spread(Double3::AXES[0], 0.25 * volume * radius_squared(y));
            self.add_spread(Double3::AXES[2], 0.25 * volume * radius_squared(y));
        }
    }

    fn add_band(&mut self, band: Band) {
        self.add_discs(band.heights, |y| band.radius_at(y) * band.radius_at(y));
    }

    fn add_capsule(&mut self, half_length: f64, bottom: f64, top: f64) {
        let band = Band::between_spheres(half_length, bottom, top);
        self.add_discs([-half_length - bottom, band.heights[0]], |y| {
            bottom * bottom - (y + half_length) * (y + half_length)
        });
        self.add_band(band);
        self.add_discs([band.heights[1], half_length + top], |y| top * top - (y - half_length) * (y - half_length));
    }

    /// Slices across each axis in turn: they are rounded rectangles, alike within the core and shrinking beyond it.
    fn add_cuboid(&mut self, half: Double3, r: f64) {
        for axis in 0..3 {
            let [a, b, c] = [0, 1, 2].map(|i| half.0[(axis + i) % 3]);
            let (face, rim, disc) = (4.0 * b * c, 4.0 * (b + c) * r, PI * r * r);
            // The integrals over one rounded end of 1, of the distance beyond the core, and of its square.
            let end_volume = r * (face + rim * PI / 4.0 + disc * 2.0 / 3.0);
            let end_first = r * r * (face / 2.0 + rim / 3.0 + disc / 4.0);
            let end_second = r * r * r * (face / 3.0 + rim * PI / 16.0 + disc * 2.0 / 15.0);
            let core_volume = a * (face + rim + disc);
            self.volume = 2.0 * (core_volume + end_volume);
            let spread = a * a * (core_volume / 3.0 + end_volume) + 2.0 * a * end_first + end_second;
            self.add_spread(Double3::AXES[axis], 2.0 * spread);
        }
    }

    /// A rounded hull is its core, a prism on each face, a wedge of a cylinder on each edge, and a sector of a ball
    /// on each vertex (Steiner).
    fn add_hull(&mut self, hull: &Hull, rounding: f64) {
        self.origin = hull.centre.into();
        let vertices: Vec<Double3> = hull.vertices.iter().map(|&vertex| Double3::from(vertex) - self.origin).collect();
        let skin = if hull.is_flat() && rounding == 0.0 { 0.5 * PLATE } else { rounding };
        for face in &hull.faces {
            for triangle in hull.fan(face) {
                let [a, b, c] = triangle.map(|corner| vertices[usize::from(corner)]);
                self.add_tetrahedron([Double3::default(), a, b, c]);
                if skin > 0.0 {
                    let [d, e, f] = [a, b, c].map(|corner| corner + Double3::from(face.normal) * skin);
                    [[a, b, c, d], [b, c, d, e], [c, d, e, f]].into_iter().for_each(|part| self.add_tetrahedron(part));
                }
            }
        }
        if rounding > 0.0 {
            hull.edges.iter().for_each(|edge| self.add_wedge(hull, &vertices, edge, rounding));
            self.add_sectors(hull, &vertices, rounding);
        }
    }

    fn add_tetrahedron(&mut self, [a, b, c, d]: [Double3; 4]) {
        let (volume, centre) = ((b - a).dot((c - a).cross(d - a)).abs() / 6.0, (a + b + c + d) * 0.25);
        self.add_point(centre, volume);
        [a, b, c, d].into_iter().for_each(|corner| self.add_spread(corner - centre, volume / 20.0));
    }

    fn add_wedge(&mut self, hull: &Hull, vertices: &[Double3], edge: &Edge, r: f64) {
        let [start, end] = edge.vertices.map(|vertex| vertices[usize::from(vertex)]);
        let (middle, length, along) = ((start + end) * 0.5, (end - start).length(), (end - start).normalize());
        let (normal, beyond, angle) = hull.bend(edge);
        let (half_sine, half_cosine) = libm::sincos(0.5 * angle);
        let outwards = normal * half_cosine + beyond * half_sine;
        let volume = 0.5 * length * angle * r * r;
        self.add_point(middle, volume);
        self.add_spread(along, volume * length * length / 12.0);

        let first = outwards * (length * r * r * r * 2.0 * half_sine / 3.0);
        self.first = self.first + first;
        self.add_product(middle, first);
        self.add_product(first, middle);
        let (weight, sine) = (length * r * r * r * r / 8.0, 2.0 * half_sine * half_cosine);
        self.add_spread(outwards, weight * (angle + sine));
        self.add_spread(along.cross(outwards), weight * (angle - sine));
        // The sectors at its two ends lean away from each other, each by an amount that follows from this angle.
        self.add_spread(along, weight * 2.0 * angle);
    }

    /// Together the sectors make one ball, of which each vertex has as much as its faces' angles lack of a turn.
    fn add_sectors(&mut self, hull: &Hull, vertices: &[Double3], r: f64) {
        let volume_per_radian = r * r * r / 3.0;
        vertices.iter().for_each(|&vertex| self.add_point(vertex, TAU * volume_per_radian));
        for triangle in hull.faces.iter().flat_map(|face| hull.fan(face)) {
            for corner in 0..3 {
                let [a, b, c] = [0, 1, 2].map(|i| vertices[usize::from(triangle[(corner + i) % 3])]);
                let angle = libm::atan2((b - a).cross(c - a).length(), (b - a).dot(c - a));
                self.add_point(a, -angle * volume_per_radian);
            }
        }
        Double3::AXES.into_iter().for_each(|axis| self.add_spread(axis, 2.0 * TAU * volume_per_radian * r * r / 5.0));
    }
}
