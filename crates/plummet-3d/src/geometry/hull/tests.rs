use crate::geometry::Hull;
use plummet_core::math::Aabb;
use plummet_core::random::Random;
use plummet_core::{Quat, Vec3};
use std::f32::consts::TAU;

/// The hull of the points, checked to hold them all and to have flat, convex faces that agree with its edges.
fn sound_hull(points: &[Vec3]) -> Hull {
    let hull = Hull::from_points(points).unwrap();
    let bounds = Aabb::of_points(points.iter().copied());
    let slack = 5e-5 * bounds.size().length() + 2e-6 * bounds.min.abs().max(bounds.max.abs()).length();
    for face in &hull.faces {
        let height = |point: Vec3| face.normal.dot(point) - face.offset;
        assert!((face.normal.length() - 1.0).abs() < 1e-5);
        assert!(points.iter().all(|&point| height(point) <= slack), "a face cuts into the points");
        for triangle in hull.fan(face) {
            let [a, b, c] = triangle.map(|corner| hull.vertices[usize::from(corner)]);
            assert!([a, b, c].iter().all(|&corner| height(corner) >= -slack), "a face is warped");
            assert!((b - a).cross(c - a).dot(face.normal) >= -slack * (c - a).length(), "a face is inside out");
        }
    }
    for edge in &hull.edges {
        let corners = hull.corners_of(&hull.faces[usize::from(edge.faces[0])]);
        let place = corners.iter().position(|&corner| corner == edge.vertices[0]).unwrap();
        assert_eq!(corners[(place + 1) % corners.len()], edge.vertices[1]);
    }
    let mut random = Random::new(0);
    for direction in (0..20).map(|_| random.direction()) {
        let furthest = points.iter().map(|point| point.dot(direction)).fold(f32::MIN, f32::max);
        assert!(furthest - hull.support(direction).dot(direction) <= 10.0 * slack, "a corner is lost");
    }
    hull
}

fn counts(hull: &Hull) -> [usize; 3] {
    [hull.vertices.len(), hull.edges.len(), hull.faces.len()]
}

/// A block of 5 x 5 x 5 points, so that most lie within faces, along edges or inside.
fn lattice(half: Vec3, rotation: Quat) -> Vec<Vec3> {
    let place = |i: usize| Vec3::from([i % 5, i / 5 % 5, i / 25].map(|step| 0.5 * step as f32 - 1.0));
    (0..125).map(|i| rotation * place(i).scale(half)).collect()
}

fn ring(sides: usize, height: f32) -> impl Iterator<Item = Vec3> {
    (0..sides).map(move |i| libm::sincosf(TAU * i as f32 / sides as f32)).map(move |(x, z)| Vec3::new(x, height, z))
}

#[test]
fn a_box_has_six_faces_however_it_is_turned_sampled_and_sized() {
    let mut random = Random::new(1);
    for size in [1e-5, 1.0, 1e5] {
        for half in [Vec3::ONE, Vec3::new(5.0, 0.005, 3.0), Vec3::new(0.01, 0.01, 4.0)] {
            for _ in 0..30 {
                let (mut points, offset) = (lattice(half * size, random.rotation()), random.vector(size));
                points.extend(points.clone().into_iter().map(|point| point * (1.0 + f32::EPSILON)));
                points.iter_mut().for_each(|point| *point += offset);
                let hull = sound_hull(&points);
                assert_eq!(counts(&hull), [8, 12, 6], "{half:?} times {size}");
                assert!((hull.inner_radius / (half.min_element() * size) - 1.0).abs() < 0.01);
                assert!((hull.centre - offset).length() < 0.01 * size);
            }
        }
    }
}

#[test]
fn a_prism_keeps_its_whole_caps() {
    let mut random = Random::new(2);
    for half_height in [0.001, 0.05, 1.0, 10.0] {
        for _ in 0..20 {
            let rotation = random.rotation();
            let points: Vec<Vec3> = ring(32, -half_height).chain(ring(32, half_height)).map(|p| rotation * p).collect();
            assert_eq!(counts(&sound_hull(&points)), [64, 96, 34], "{half_height} high");
        }
    }
}

#[test]
fn noise_of_any_size_gives_a_sound_hull() {
    let mut random = Random::new(3);
    for noise in [0.0, 1e-7, 1e-6, 1e-5, 3e-5, 1e-4, 1e-3, 0.1] {
        for thickness in [0.0, 1e-6, 1e-5, 1e-3, 1.0] {
            for _ in 0..8 {
                let block = lattice(Vec3::new(1.0, thickness, 1.0), random.rotation());
                sound_hull(&block.into_iter().map(|point| point + random.vector(noise)).collect::<Vec<_>>());
                let lens = (0..100).map(|_| random.direction().scale(Vec3::new(1.0, thickness + noise, 1.0)));
                sound_hull(&lens.collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn five_thousand_points_on_a_sphere_stay_round() {
    let mut random = Random::new(4);
    let hull = sound_hull(&(0..5000).map(|_| random.direction()).collect::<Vec<_>>());
    assert!(hull.vertices.len() > 4900 && hull.inner_radius > 0.99);
}

#[test]
fn the_order_of_the_points_changes_nothing() {
    let mut random = Random::new(5);
    let mut points = lattice(Vec3::ONE, random.rotation());
    points.extend((0..40).map(|_| random.vector(1.5)));
    let before = format!("{:?}", sound_hull(&points));
    points.reverse();
    points.rotate_left(17);
    assert_eq!(format!("{:?}", sound_hull(&points)), before);
}

#[test]
fn points_in_a_plane_give_two_faces() {
    let mut random = Random::new(6);
    for rotation in (0..50).map(|i| if i == 0 { Quat::IDENTITY } else { random.rotation() }) {
        let hull = sound_hull(&lattice(Vec3::new(0.5, 0.0, 0.5), rotation));
        assert_eq!(counts(&hull), [4, 4, 2]);
        assert!(hull.faces[0].normal.dot(rotation * Vec3::Y).abs() > 0.9999 && hull.centre.length() < 1e-5);
    }
}

#[test]
fn too_few_dimensions_are_named() {
    let fault = |points: &[Vec3]| Hull::from_points(points).unwrap_err().to_string();
    assert!(fault(&[]).contains("not 0") && fault(&[Vec3::X; 9]).contains("not 1"));
    assert!(fault(&[Vec3::X, Vec3::Y]).contains("not 2"));
    assert!(fault(&[0.0, 1.0, 2.0, 3.0].map(|t| Vec3::new(0.1, 0.2, 0.7) * t)).contains("on one line"));
    assert!(fault(&[Vec3::X, Vec3::Y, Vec3::splat(f32::NAN)]).contains("point 2"));
}
