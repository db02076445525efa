//! The built-in solids as meshes. Round ones stand along Y.

use super::Mesh;
use plummet_core::Vec3;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const SEGMENTS: u32 = 40;

/// A cube of side 1.
pub(crate) fn cube() -> Mesh {
    let corner = |i: u32| Vec3::from([1, 2, 4].map(|bit| if i & bit == 0 { -0.5 } else { 0.5 }));
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Mesh::from_valid((0..8).map(corner).collect(), triangles.collect())
}

/// A square that faces up and reaches `half` each way.
pub(crate) fn square(half: f32) -> Mesh {
    let corners = [[-half, 0.0, -half], [-half, 0.0, half], [half, 0.0, half], [half, 0.0, -half]];
    Mesh::from_valid(corners.map(Vec3::from).to_vec(), vec![[0, 1, 2], [0, 2, 3]])
}

/// Radius 1.
pub(crate) fn sphere() -> Mesh {
    lathe(arc([0.0, 0.0], 1.0, -FRAC_PI_2, PI, 20).collect(), false)
}

/// Radius 1, height 1.
pub(crate) fn cylinder() -> Mesh {
    lathe(vec![[0.0, -0.5], [1.0, -0.5], [1.0, 0.5], [0.0, 0.5]], false)
}

/// Radius 1, point up.
pub(crate) fn cone(height: f32) -> Mesh {
    // A ring just below the point keeps the sides' normals apart, which one shared vertex cannot.
    lathe([[0.0, -0.5], [1.0, -0.5], [0.01, 0.49], [0.0, 0.5]].map(|[radius, y]| [radius, y * height]).to_vec(), false)
}

/// Radius 1, with `length` between the centres of its caps.
pub(crate) fn capsule(length: f32) -> Mesh {
    let cap = |height: f32, start: f32| arc([0.0, height], 1.0, start, FRAC_PI_2, 10);
    lathe(cap(-0.5 * length, -FRAC_PI_2).chain(cap(0.5 * length, 0.0)).collect(), false)
}

/// A ring of radius 1, whose tube has the radius `tube`.
pub(crate) fn torus(tube: f32) -> Mesh {
    lathe(arc([1.0, 0.0], tube, 0.0, TAU, 20).take(20).collect(), true)
}

fn arc(centre: [f32; 2], radius: f32, start: f32, sweep: f32, pieces: u32) -> impl Iterator<Item = [f32; 2]> {
    (0..=pieces).map(move |i| {
        let (sin, cos) = libm::sincosf(start + sweep * i as f32 / pieces as f32);
        [centre[0] + radius * cos, centre[1] + radius * sin]
    })
}

/// Spins a profile of radii and heights about Y. An open profile starts and ends on the axis.
fn lathe(profile: Vec<[f32; 2]>, closed: bool) -> Mesh {
    let rings = profile.len() as u32;
    let ring = |&[radius, height]: &[f32; 2]| {
        arc([0.0, 0.0], radius, 0.0, TAU, SEGMENTS).take(SEGMENTS as usize).map(move |[x, z]| Vec3::new(x, height, z))
    };
    let vertex = |ring: u32, segment: u32| {
        let on_axis = !closed && (ring == 0 || ring == rings - 1);
        ring % rings * SEGMENTS + if on_axis { 0 } else { segment % SEGMENTS }
    };
    let mut triangles = Vec::new();
    for ring in 0..rings - u32::from(!closed) {
        for segment in 0..SEGMENTS {
            let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(up, on)| vertex(ring + up, segment + on));
            triangles.extend([[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c && a != c));
        }
    }
    Mesh::from_valid(profile.iter().flat_map(ring).collect(), triangles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_solid_faces_outward_and_encloses_its_volume() {
        let ball = 4.0 / 3.0 * PI;
        let solids =
            [(cube(), 1.0), (sphere(), ball), (cylinder(), PI), (cone(1.0), PI / 3.0), (capsule(2.0), ball + 2.0 * PI)];
        for (Mesh(mesh), volume) in solids.into_iter().chain([(torus(0.25), TAU * PI / 16.0)]) {
            let enclosed: f32 =
                (0..mesh.triangles.len()).map(|i| mesh.corners(i)).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((enclosed / volume - 1.0).abs() < 0.03, "{enclosed} for {volume}");
        }
    }
}
