use super::*;
use parry3d::mass_properties::MassProperties;
use parry3d::math::Vector;
use plummet_core::Quat;

fn assert_same_mass(shape: &Shape, theirs: MassProperties, tolerance: f32) {
    let ours = geometry(shape).mass_properties().unwrap();
    assert!((ours.volume / theirs.mass() - 1.0).abs() < tolerance, "{shape:?}: {} for {}", ours.volume, theirs.mass());
    assert!((ours.centre - theirs.local_com.to_array().into()).length() < tolerance, "{shape:?}");
    for axis in [Vec3::X, Vec3::Y, Vec3::Z] {
        let expected = Vec3::from((theirs.reconstruct_inertia_matrix() * Vector::from(axis.to_array())).to_array());
        assert!((ours.inertia * axis - expected).length() < tolerance * expected.length(), "{shape:?}: {ours:?}");
    }
}

#[test]
fn mass_matches_parrys_closed_forms() {
    assert_same_mass(&Shape::sphere(0.7), MassProperties::from_ball(1.0, 0.7), 1e-5);
    assert_same_mass(&Shape::cuboid(1.0, 2.0, 3.0), MassProperties::from_cuboid(1.0, Vector::new(0.5, 1.0, 1.5)), 1e-5);
    assert_same_mass(&Shape::cylinder(0.5, 3.0), MassProperties::from_cylinder(1.0, 1.5, 0.5), 1e-5);
    assert_same_mass(&Shape::cone(0.5, 3.0), MassProperties::from_cone(1.0, 1.5, 0.5), 1e-5);
    assert_same_mass(&Shape::capsule(0.5, 2.0), MassProperties::from_capsule(1.0, -Vector::Y, Vector::Y, 0.5), 1e-5);
    let plate = MassProperties::from_cuboid(1.0, Vector::new(0.5, 0.0005, 0.5));
    assert_same_mass(&Shape::convex_hull(SQUARE).unwrap(), plate, 1e-4);
    assert_eq!(Shape::convex_hull(SQUARE).unwrap().volume(), Ok(0.0));
}

#[test]
fn mass_matches_that_of_a_fine_mesh() {
    for shape in solids_and_stretched() {
        let (vertices, triangles) = geometry(&shape).triangles(96);
        let vertices: Vec<Vector> = vertices.iter().map(|vertex| vertex.to_array().into()).collect();
        assert_same_mass(&shape, MassProperties::from_trimesh(1.0, &vertices, &triangles), 5e-3);
    }
}

#[test]
fn a_rounded_box_weighs_the_same_as_a_rounded_hull() {
    let corners = crate::geometry::Hull::cuboid(Vec3::new(0.2, 0.4, 0.7)).vertices;
    let [a, b] = [Shape::rounded_cuboid(1.0, 1.4, 2.0, 0.3), Shape::rounded_hull(corners, 0.3).unwrap()]
        .map(|shape| geometry(&shape).mass_properties().unwrap());
    assert!((a.volume - b.volume).abs() < 1e-5 && (a.inertia * Vec3::ONE - b.inertia * Vec3::ONE).length() < 1e-5);
}

#[test]
fn drawn_triangles_face_outwards_and_enclose_the_volume() {
    for shape in solids_and_stretched() {
        let TriangleMesh { vertices, triangles } = shape.triangles().unwrap();
        let corners = triangles.iter().map(|triangle| triangle.map(|corner| vertices[corner as usize]));
        let share = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum::<f32>() / shape.volume().unwrap();
        assert!((0.98..1.0001).contains(&share), "{shape:?} is drawn at {share} of its volume");
    }
}

#[test]
fn extents_agree_with_the_boundary() {
    let mut random = Random::new(1);
    for geometry in solids_and_stretched().iter().map(geometry) {
        let (vertices, _) = geometry.triangles(64);
        for _ in 0..10 {
            let (rotation, from) = (random.rotation(), random.vector(1.0));
            let drawn = plummet_core::math::Aabb::of_points(vertices.iter().map(|&vertex| rotation * vertex));
            let bounds = geometry.bounds(rotation);
            assert!(bounds.padded(1e-5).contains(drawn) && drawn.padded(5e-3).contains(bounds), "{geometry:?}");
            let up = rotation.inverse() * Vec3::Y;
            assert!((convex(&geometry).outer_support(up * 3.0).dot(up) - bounds.max.y).abs() < 1e-5);
            let furthest = vertices.iter().map(|&vertex| (vertex - from).length()).fold(0.0, f32::max);
            assert!((furthest - 1e-5..1.6 * furthest).contains(&geometry.reach(from)), "{geometry:?}");
            assert!((0.15..0.5 * bounds.size().min_element() + 1e-5).contains(&geometry.inner_radius()));
        }
    }
    assert_eq!(geometry(&Shape::sphere(2.0)).turning_reach(Vec3::ZERO), 0.0);
}

#[test]
fn a_plane_is_bounded_only_along_an_axis() {
    use plummet_core::math::Aabb;
    assert_eq!(Geometry::Plane.bounds(Quat::IDENTITY).max, Vec3::new(Aabb::FAR, 0.0, Aabb::FAR));
    let wall = Geometry::Plane.bounds(Quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_2));
    assert!((-1.0..=0.0).contains(&wall.min.x) && wall.max.x == Aabb::FAR);
    assert_eq!(Geometry::Plane.bounds(Quat::from_axis_angle(Vec3::Z, 0.01)), Aabb::EVERYTHING);
}

#[test]
fn a_tapered_capsule_whose_end_holds_the_other_is_that_end() {
    let piece = &Shape::tapered_capsule(0.1, 0.8, 0.3).pieces().unwrap()[0];
    assert_eq!((piece.transform.translation, piece.geometry.reach(Vec3::ZERO)), (Vec3::Y * 0.15, 0.8));
}
