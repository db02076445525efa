//! The volume of a convex solid that lies under a plane.

use super::double::Double3;
use super::{Band, Convex, Core, Geometry, Hull};
use plummet_core::Vec3;
use std::f64::consts::PI;
use std::sync::Arc;

/// How many straight pieces a skin has to a full circle.
const SKIN_SIDES: usize = 24;
/// Half the thickness of the plate that a flat hull weighs as, in metres.
const HALF_PLATE: f32 = 5e-4;
/// Half of the six points and weights of Gauss and Legendre, for the span from -1 to 1.
const GAUSS: [(f64, f64); 3] = [
    (0.238_619_186_083_196_9, 0.467_913_934_572_691),
    (0.661_209_386_466_264_5, 0.360_761_573_048_138_6),
    (0.932_469_514_203_152, 0.171_324_492_379_170_4),
];
/// A box's faces, anticlockwise from outside, by corners whose bits stand for x, y and z.
const BOX_FACES: [[usize; 4]; 6] = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];

/// The polyhedron that stands in for a rounded box, a rounded hull or a flat hull. It is kept until another solid
/// asks for it.
#[derive(Default)]
pub struct Skin(Option<(Convex, Vec<[Vec3; 3]>)>);

impl Skin {
    fn of(&mut self, solid: &Convex) -> &[[Vec3; 3]] {
        let fits = |(kept, _): &(Convex, _)| {
            kept.rounding == solid.rounding
                && match (&kept.core, &solid.core) {
                    (Core::Cuboid { half: a }, Core::Cuboid { half: b }) => a == b,
                    (Core::Hull(a), Core::Hull(b)) => Arc::ptr_eq(a, b),
                    _ => false,
                }
        };
        self.0 = self.0.take().filter(fits);
        &self.0.get_or_insert_with(|| (solid.clone(), solid.facets())).1
    }
}

/// The points where `up · p <= offset`, with `up` of length 1, and the volume and first moment found there so far.
struct Cut {
    up: Double3,
    offset: f64,
    volume: f64,
    moment: Double3,
}

impl Convex {
    /// Whether [`Convex::below`] uses its skin.
    pub fn needs_skin(&self) -> bool {
        match &self.core {
            Core::Cuboid { .. } | Core::Hull(_) => self.rounding > 0.0 || self.plate().is_some(),
            Core::Stretched(stretched) => stretched.base.needs_skin(),
            _ => false,
        }
    }

    /// The volume and the centre of what has `up · p <= offset`, if there is any.
    pub fn below(&self, up: Vec3, offset: f32, skin: &mut Skin) -> Option<(f32, Vec3)> {
        let cut = self.cut(up.into(), offset.into(), skin);
        (cut.volume as f32 > 0.0).then(|| (cut.volume as f32, (cut.moment * (1.0 / cut.volume)).rounded()))
    }

    /// The least `offset` at which [`Convex::below`] finds anything.
    pub fn lowest(&self, up: Vec3) -> f32 {
        let plate = self.plate().map_or(0.0, |hull| HALF_PLATE * up.dot(hull.faces[0].normal).abs());
        up.dot(self.outer_support(-up)) - plate
    }

    fn cut(&self, up: Double3, offset: f64, skin: &mut Skin) -> Cut {
        let mut cut = Cut { up: up.normalize(), offset: offset / up.length(), volume: 0.0, moment: Double3::default() };
        let rounding = f64::from(self.rounding);
        match self.core {
            Core::Stretched(ref stretched) => {
                let scale = Double3::from(stretched.scale);
                let (base, growth) =
                    (stretched.base.cut(up.scale(scale), offset, skin), scale.0.iter().product::<f64>());
                (cut.volume, cut.moment) = (base.volume * growth, base.moment.scale(scale) * growth);
            }
            _ if self.needs_skin() => cut.add_polyhedron(skin.of(self).iter().copied()),
            Core::Point => cut.add_ball(rounding),
            Core::Segment { half_length } => cut.add_capsule(half_length.into(), rounding, rounding),
            Core::TwoSpheres { half_length, bottom, top } => {
                cut.add_capsule(half_length.into(), f64::from(bottom) + rounding, f64::from(top) + rounding);
            }
            Core::Frustum { half_height, bottom, top } => cut.add_band(Band::of_frustum(half_height, bottom, top)),
            Core::Cuboid { half } => {
                let corner = |i: usize| half.scale([4, 2, 1].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }).into());
                let triangles = BOX_FACES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
                cut.add_polyhedron(triangles.map(|triangle| triangle.map(corner)));
            }
            Core::Hull(ref hull) => cut.add_polyhedron(hull.triangles()),
        }
        cut
    }

    /// Its hull, if that is all there is to it and has no thickness.
    fn plate(&self) -> Option<&Hull> {
        match &self.core {
            Core::Hull(hull) if hull.is_flat() && self.rounding == 0.0 => Some(hull),
            _ => None,
        }
    }

    fn facets(&self) -> Vec<[Vec3; 3]> {
        let Some(hull) = self.plate() else {
            let (vertices, triangles) = self.faceted(SKIN_SIDES);
            return triangles.into_iter().map(|triangle| triangle.map(|corner| vertices[corner as usize])).collect();
        };
        let mut facets = Vec::new();
        for face in &hull.faces {
            let (out, corners) = (face.normal * HALF_PLATE, hull.corners_of(face));
            let at = |corner: u16| hull.vertices[usize::from(corner)];
            facets.extend(hull.fan(face).map(|triangle| triangle.map(|corner| at(corner) + out)));
            // Each face brings one of the two triangles of each side.
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            facets.extend(sides.map(|(&from, &to)| [at(to) + out, at(from) + out, at(from) - out]));
        }
        facets
    }

    /// [`Convex::triangles`], grown about the centre of mass to the solid's true volume.
    pub fn faceted(&self, sides: usize) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (mut vertices, triangles) = self.triangles(sides);
        let is_exact = self.rounding == 0.0 && matches!(self.core, Core::Cuboid { .. } | Core::Hull(_));
        if let Some(mass) = Geometry::Convex(self.clone()).mass_properties().filter(|_| !is_exact) {
            let corners =
                triangles.iter().map(|triangle| triangle.map(|i| Double3::from(vertices[i as usize] - mass.centre)));
            let volume = corners.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() / 6.0;
            let growth = if volume > 0.0 { libm::cbrt(f64::from(mass.volume) / volume) as f32 } else { 1.0 };
            vertices.iter_mut().for_each(|vertex| *vertex = mass.centre.lerp(*vertex, growth));
        }
        (vertices, triangles)
    }
}

impl Hull {
    fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + Clone {
        let fans = self.faces.iter().flat_map(|face| self.fan(face));
        fans.map(|triangle| triangle.map(|corner| self.vertices[usize::from(corner)]))
    }
}

impl Cut {
    /// Sums tetrahedra from an apex to what is left of each triangle. If the plane cuts the solid the apex is on the
    /// plane, so the cut face adds nothing.
    fn add_polyhedron(&mut self, triangles: impl Iterator<Item = [Vec3; 3]> + Clone) {
        let top = triangles.clone().flatten().map(|corner| self.up.dot(corner.into())).fold(f64::MIN, f64::max);
        let apex = self.up * self.offset.min(top);
        for triangle in triangles {
            let corners = triangle.map(|corner| Double3::from(corner) - apex);
            let heights = corners.map(|corner| self.up.dot(corner));
            let (mut kept, mut count) = ([Double3::default(); 4], 0);
            for (i, next) in [(0, 1), (1, 2), (2, 0)] {
                if heights[i] <= 0.0 {
                    (kept[count], count) = (corners[i], count + 1);
                }
                if (heights[i] <= 0.0) != (heights[next] <= 0.0) {
                    let share = heights[i] / (heights[i] - heights[next]);
                    (kept[count], count) = (corners[i] + (corners[next] - corners[i]) * share, count + 1);
                }
            }
            for last in 2..count {
                let [a, b, c] = [kept[0], kept[last - 1], kept[last]];
                self.add(apex + (a + b + c) * 0.25, a.dot(b.cross(c)) / 6.0);
            }
        }
    }

    fn add(&mut self, centre: Double3, volume: f64) {
        (self.volume, self.moment) = (self.volume + volume, self.moment + centre * volume);
    }

    fn add_ball(&mut self, radius: f64) {
        let depth = (self.offset + radius).clamp(0.0, 2.0 * radius);
        let (dry, rest) = (2.0 * radius - depth, 3.0 * radius - depth);
        self.add(self.up * (-0.75 * dry * dry / rest), PI * depth * depth * rest / 3.0);
    }

    fn add_capsule(&mut self, half_length: f64, bottom: f64, top: f64) {
        let band = Band::between_spheres(half_length, bottom, top);
        let sphere = |centre: f64, radius: f64| [-1.0, 2.0 * centre, radius * radius - centre * centre];
        self.add_discs([-half_length - bottom, band.heights[0]], sphere(-half_length, bottom));
        self.add_band(band);
        self.add_discs([band.heights[1], half_length + top], sphere(half_length, top));
    }

    fn add_band(&mut self, Band { heights, radius, slope }: Band) {
        self.add_discs(heights, [slope * slope, 2.0 * radius * slope, radius * radius]);
    }

    /// Adds the discs about y between two heights, whose squared radius is `a y² + b y + c`. The sum is split where
    /// the plane meets their rims, so that each span is smooth.
    fn add_discs(&mut self, [low, high]: [f64; 2], [a, b, c]: [f64; 3]) {
        let across = Double3([self.up.0[0], 0.0, self.up.0[2]]);
        let (along, lean, offset) = (self.up.0[1], across.dot(across), self.offset);
        let [first, second] =
            roots([along * along - lean * a, -2.0 * offset * along - lean * b, offset * offset - lean * c])
                .map(|root| if root.is_nan() { low } else { root.max(low).min(high) });
        for span in [low, first.min(second), first.max(second), high].windows(2).filter(|span| span[1] > span[0]) {
            let (middle, half) = (0.5 * (span[0] + span[1]), 0.5 * (span[1] - span[0]));
            for (place, weight) in GAUSS.into_iter().flat_map(|(place, weight)| [(-place, weight), (place, weight)]) {
                let y = middle + half * place;
                let radius = ((a * y + b) * y + c).max(0.0).sqrt();
                let (area, moment) = segment(radius, offset - along * y, lean.sqrt());
                self.add(Double3::AXES[1] * y, area * weight * half);
                self.moment = self.moment + across.normalize() * (moment * weight * half);
            }
        }
    }
}

/// Of `a x² + b x + c`; its turning point twice if it has none. They may be infinite or NaN.
fn roots([a, b, c]: [f64; 3]) -> [f64; 2] {
    let q = -0.5 * (b + (b * b - 4.0 * a * c).max(0.0).sqrt().copysign(b));
    [q / a, c / q]
}

/// The area of the part of a disc where `slope × x <= depth`, and its first moment along x.
fn segment(radius: f64, depth: f64, slope: f64) -> (f64, f64) {
    if depth.abs() >= slope * radius {
        return (if depth > 0.0 { PI * radius * radius } else { 0.0 }, 0.0);
    }
    let x = depth / (slope * radius);
    let chord = (1.0 - x * x).sqrt();
    (
        radius * radius * (libm::acos(-x) + x * chord),
        -2.0 / 3.0 * (radius * chord) * (radius * chord) * (radius * chord),
    )
}
