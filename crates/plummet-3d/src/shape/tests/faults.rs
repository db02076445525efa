use super::*;
use crate::Part;
use plummet_core::{Quat, Result};

#[track_caller]
fn assert_refused(shape: Result<Shape>, cause: &str) {
    let message = shape.and_then(|shape| shape.validate()).unwrap_err().to_string();
    assert!(message.contains(cause), "\"{message}\" does not mention \"{cause}\"");
}

#[test]
fn bad_sizes_are_named() {
    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e-30, 1e30] {
        assert_refused(Ok(Shape::cuboid(1.0, bad, 1.0)), "box's size along y");
        assert_refused(Ok(Shape::sphere(bad)), "sphere's radius");
        assert_refused(Ok(Shape::capsule(bad, 1.0)), "capsule's radius");
        assert_refused(Ok(Shape::cylinder(1.0, bad)), "cylinder's height");
        assert_refused(Ok(Shape::cone(bad, 1.0)), "cone's radius");
        assert_refused(Ok(Shape::tapered_cylinder(bad, 0.0, 1.0)), "tapered cylinder's");
        assert_refused(Ok(Shape::tapered_capsule(1.0, bad, 1.0)), "top radius");
        assert_refused(Shape::heightfield(2, 2, [0.0; 4], [1.0, bad]), "spacing");
    }
    assert_refused(Ok(Shape::capsule(1.0, -1.0)), "length is -1");
    assert_refused(Ok(Shape::rounded_cuboid(1.0, 2.0, 3.0, 0.6)), "over half its shortest side");
    assert_refused(Shape::rounded_hull(SQUARE, f32::NAN), "radius is NaN");
    assert_refused(Ok(Shape::sphere(1.0).scaled([1.0, 0.0, 1.0])), "the scale is [1.0, 0.0, 1.0]");
    assert_refused(Ok(Shape::sphere(1.0).scaled([1e8; 3])), "measures");
    assert!(Shape::sphere(1e8).scaled([1e-8; 3]).validate().is_ok() && Shape::capsule(1.0, 0.0).validate().is_ok());
}

#[test]
fn bad_surfaces_are_named() {
    assert_refused(Shape::mesh(SQUARE, []), "at least one triangle");
    assert_refused(Shape::mesh(SQUARE, [[0, 1, 1]]), "any area");
    assert_refused(Shape::mesh(SQUARE, [[0, 1, 2], [0, 1, 4]]), "triangle 1 names vertex 4");
    assert_refused(Shape::mesh([[f32::NAN; 3]; 3], [[0, 1, 2]]), "vertex 0");
    assert_refused(Shape::convex_decomposition(SQUARE, [[0, 1, 9]]), "names vertex 9");
    assert_refused(Shape::heightfield(1, 4, [0.0; 4], [1.0; 2]), "no cells");
    assert_refused(Shape::heightfield(2, 3, [0.0; 4], [1.0; 2]), "needs 6 heights, not 4");
    assert_refused(Shape::heightfield(usize::MAX, 2, [], [1.0; 2]), "limit");
    assert_refused(Shape::heightfield(2, 2, [0.0, 0.0, f32::NAN, 0.0], [1.0; 2]), "row 1, column 0");
}

#[test]
fn bad_compounds_are_named() {
    let ball = || Part::new(Shape::sphere(1.0));
    let with = |part: Part| Ok(Shape::compound([ball(), part]));
    assert_refused(Ok(Shape::compound([])), "no parts");
    assert_refused(with(Part::new(Shape::sphere(0.0))), "part 1: a sphere's radius is 0");
    assert_refused(with(ball().at([f32::NAN; 3])), "part 1: the position");
    assert_refused(with(ball().at([1e20; 3])), "a part is at");
    assert_refused(with(ball().rotated(Quat::from_xyzw(0.0, 0.0, 0.0, 0.0))), "not a rotation");
    assert_refused(with(ball().density(-1.0)), "density -1");
    let nested = |levels: usize, copies: usize| {
        Ok((0..levels).fold(Shape::sphere(1.0), |inner, _| Shape::compound(vec![Part::new(inner); copies])))
    };
    assert_refused(nested(100_000, 1), "nested over 64 deep");
    assert_refused(nested(60, 2), "over 100000 pieces");
}

#[test]
fn whatever_is_accepted_has_finite_measures() {
    let mut random = Random::new(1);
    let mut accepted = 0;
    for _ in 0..4000 {
        let mut number = || [0.0, 1e-9, 1e-6, 1e-3, 0.5, 1.0, 1.0, 2.0, 1e3, 4e5, 1e9][random.index(11)];
        let [a, b, c, x, y, z] = [0; 6].map(|_| number());
        let kinds = [
            Shape::cuboid(a, b, c),
            Shape::rounded_cuboid(a, b, 2.0, c),
            Shape::tapered_capsule(a, b, c),
            Shape::tapered_cylinder(a, b, c),
            Shape::sphere(a),
        ];
        let shape = kinds[random.index(5)].scaled([Vec3::ONE, Vec3::splat(x), Vec3::new(x, -y, z)][random.index(3)]);
        let Ok(pieces) = shape.pieces() else { continue };
        let (geometry, mass) = (&pieces[0].geometry, pieces[0].geometry.mass_properties().unwrap());
        assert!(mass.volume > 0.0 && mass.centre.is_finite() && (mass.inertia * Vec3::ONE).is_finite(), "{shape:?}");
        let hit = geometry.cast_ray(mass.centre, Vec3::X, f32::INFINITY, false);
        assert!(hit.is_some_and(|hit| hit.normal.is_finite()) && geometry.inner_radius() > 0.0, "{shape:?}");
        assert!(shape.triangles().unwrap().vertices.iter().all(|vertex| vertex.is_finite()), "{shape:?}");
        accepted += 1;
    }
    assert!(accepted > 1000);
}
