use crate::geometry::{Geometry, Surface};
use plummet_core::Vec3;
use plummet_core::math::Aabb;
use plummet_core::random::Random;
use std::sync::Arc;

/// A field of 9 rows and 12 columns, and the same triangles as a mesh.
fn terrain(relief: f32, scale: Vec3) -> [Surface; 2] {
    let mut random = Random::new(1);
    let heights = (0..9 * 12).map(|_| random.range(0.0, relief)).collect();
    let field = super::Heightfield::new(9, 12, heights, [0.7, 1.1]).unwrap().scaled(scale);
    let (vertices, triangles) = field.to_triangles();
    [Surface::Heightfield(field), Surface::mesh(&vertices, &triangles).unwrap()]
}

const TRIANGLES: u32 = 2 * 8 * 11;
const MIRRORS: [Vec3; 3] = [Vec3::ONE, Vec3::new(-1.0, 2.0, 1.0), Vec3::new(-1.0, 1.0, -0.5)];

fn found(search: impl FnOnce(&mut dyn FnMut(u32))) -> Vec<u32> {
    let mut found = Vec::new();
    search(&mut |index| found.push(index));
    found.sort_unstable();
    found
}

#[test]
fn a_heightfield_has_the_normals_and_neighbours_of_its_mesh() {
    for [field, mesh] in MIRRORS.map(|scale| terrain(1.0, scale)) {
        for (ours, theirs) in (0..TRIANGLES).map(|index| (field.triangle(index), mesh.triangle(index))) {
            assert!(ours.corners == theirs.corners && ours.index == theirs.index);
            assert!(ours.normal.y > 0.0 && (ours.normal - theirs.normal).length() < 1e-5);
            assert!((0..3).all(|edge| (ours.neighbours[edge] - theirs.neighbours[edge]).length() < 1e-5));
        }
    }
}

#[test]
fn searches_match_brute_force() {
    let mut random = Random::new(2);
    for surface in MIRRORS.into_iter().flat_map(|scale| terrain(1.0, scale)) {
        let touching = |region: Aabb| {
            let surface = &surface;
            (0..TRIANGLES).filter(move |&index| Aabb::of_points(surface.corners(index)).overlaps(region))
        };
        for _ in 0..300 {
            let vertex = surface.corners(random.index(TRIANGLES as usize) as u32)[0];
            let origin = [vertex, random.vector(6.0)][random.index(2)];
            let half = [Vec3::ZERO, random.vector(1.5).abs()][random.index(2)];
            let region = Aabb::around(origin, half);
            assert_eq!(found(|visit| surface.near(region, visit)), touching(region).collect::<Vec<_>>());

            let travel = random.vector(8.0).scale([0; 3].map(|_| [0.0, 1.0, 1.0][random.index(3)]).into());
            let along = found(|visit| surface.along(origin, travel, half, visit));
            assert!(along.windows(2).all(|pair| pair[0] < pair[1]), "a triangle is visited twice");
            for step in 0..=16 {
                let region = Aabb::around(origin + travel * (step as f32 / 16.0), half * 0.999);
                assert!(touching(region).all(|index| along.contains(&index)));
            }
        }
        assert_eq!(found(|visit| surface.near(Aabb::EVERYTHING, visit)).len(), TRIANGLES as usize);
    }
}

#[test]
fn a_diagonal_sweep_keeps_to_its_path() {
    let field = super::Heightfield::new(101, 101, vec![0.0; 101 * 101], [1.0; 2]).unwrap();
    let (vertices, triangles) = field.to_triangles();
    for surface in [Surface::Heightfield(field), Surface::mesh(&vertices, &triangles).unwrap()] {
        let (origin, travel) = (Vec3::new(-50.0, 0.0, -50.0), Vec3::new(100.0, 0.0, 100.0));
        let visited = found(|visit| surface.along(origin, travel, Vec3::splat(0.3), visit)).len();
        assert!((200..=600).contains(&visited), "{visited} of 20,000");
    }
}

#[test]
fn no_ray_slips_between_triangles_and_ties_go_to_the_lowest() {
    let mut random = Random::new(3);
    for (relief, scale) in [(0.0, MIRRORS[0]), (0.1, MIRRORS[1])] {
        let [field, mesh] = terrain(relief, scale).map(Arc::new);
        let inner = (0..TRIANGLES)
            .map(|index| mesh.triangle(index))
            .filter(|triangle| triangle.corners.iter().all(|corner| corner.x.abs() < 3.8 && corner.z.abs() < 4.3));
        for [a, b, c] in inner.map(|triangle| triangle.corners) {
            for target in [a, b, a.lerp(b, 0.5), b.lerp(c, 0.5), c.lerp(a, 0.3)] {
                let slanting = (random.vector(1.0) - Vec3::Y * 3.0).normalize();
                for direction in [Vec3::new(0.0, -1.0, 0.0), -Vec3::Y, Vec3::Y, slanting] {
                    let origin = target - direction * 10.0;
                    let [ours, theirs] = [&field, &mesh].map(|surface| {
                        Geometry::Surface(surface.clone()).cast_ray(origin, direction, 20.0, true).unwrap()
                    });
                    assert!((ours.distance - 10.0).abs() < 1e-4 && ours.normal.dot(direction) < -0.5);
                    assert_eq!((ours.distance, ours.triangle), (theirs.distance, theirs.triangle));
                }
            }
        }
    }
}

#[test]
fn neighbours_are_found_across_copied_vertices_and_flipped_windings() {
    let (a, b, c, d) = (Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::new(1.0, -1.0, 1.0));
    let slope = (b - d).cross(b - c).normalize();
    let slope = if slope.y < 0.0 { -slope } else { slope };
    for second in [[3, 4, 5], [3, 5, 4]] {
        // The third triangle is the first's back, and the fourth has no area.
        let triangles = [[0, 1, 2], second, [0, 2, 1], [0, 0, 1]];
        let mesh = Surface::mesh(&[a, b, c, c, b, d], &triangles).unwrap();
        let [left, across, right] = mesh.triangle(0).neighbours;
        assert!(left == Vec3::ZERO && right == Vec3::ZERO && (across - slope).length() < 1e-6);
        assert_eq!(found(|visit| mesh.near(Aabb::EVERYTHING, visit)), [0, 1, 2]);
    }
}

#[test]
fn a_wall_on_a_floor_is_the_neighbour_of_its_front() {
    let vertices = [Vec3::ZERO, Vec3::Z, Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y];
    let mesh = Surface::mesh(&vertices, &[[0, 1, 2], [1, 0, 3], [0, 1, 5], [0, 1, 4]]).unwrap();
    assert_eq!(mesh.triangle(0).neighbours[0], Vec3::X);
}
