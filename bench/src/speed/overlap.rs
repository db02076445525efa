//! The deepest overlap of any two shapes, found from their poses alone.

use crate::mechanics::{Motion, geometry, worst};
use bench_protocol::{Body, Scene};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose;
use parry3d::query;
use parry3d::shape::SharedShape;
use std::collections::HashSet;

struct Placed {
    shape: SharedShape,
    pose: Pose,
    bounds: Aabb,
    dynamic: bool,
    index: usize,
}

/// In metres. Pairs that are not meant to collide, being static or jointed, are left out.
pub fn deepest(scene: &Scene, motions: &[Motion]) -> f64 {
    if !motions.iter().all(|motion| motion.position.is_finite() && motion.rotation.is_finite()) {
        return f64::INFINITY;
    }
    let mut placed: Vec<_> =
        (0..motions.len()).map(|index| place(index, &scene.bodies[index], &motions[index])).collect();
    let jointed: HashSet<[usize; 2]> =
        scene.joints.iter().map(|joint| joint.bodies).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    let collide = |a: &Placed, b: &Placed| (a.dynamic || b.dynamic) && !jointed.contains(&[a.index, b.index]);
    placed.sort_by(|a, b| a.bounds.mins.x.total_cmp(&b.bounds.mins.x));
    worst(placed.iter().enumerate().flat_map(|(index, a)| {
        let level_with_a = placed[index + 1..].iter().take_while(|b| b.bounds.mins.x <= a.bounds.maxs.x);
        level_with_a.filter(|b| a.bounds.intersects(&b.bounds) && collide(a, b)).map(move |b| depth(a, b))
    }))
}

fn place(index: usize, body: &Body, motion: &Motion) -> Placed {
    let shape = geometry(&body.shape);
    let pose = Pose::from_parts(motion.position.as_vec3(), motion.rotation.as_quat());
    Placed { bounds: shape.compute_aabb(&pose), shape, pose, dynamic: body.dynamic, index }
}

fn depth(a: &Placed, b: &Placed) -> f64 {
    let contact = query::contact(&a.pose, &*a.shape, &b.pose, &*b.shape, 0.0).expect("Parry handles these shapes");
    contact.map_or(0.0, |contact| f64::from(-contact.dist).max(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mechanics::vector;
    use crate::speed::scenes::floor;
    use bench_protocol::Shape;
    use glam::{DQuat, DVec3};

    fn deepest_as_placed(bodies: &[Body]) -> f64 {
        let still = |body: &Body| Motion {
            position: vector(body.position),
            rotation: DQuat::IDENTITY,
            velocity: DVec3::ZERO,
            spin: DVec3::ZERO,
            asleep: false,
        };
        deepest(&Scene::of(bodies.to_vec()), &bodies.iter().map(still).collect::<Vec<_>>())
    }

    #[test]
    fn the_deepest_pair_is_found_and_static_pairs_are_ignored() {
        let cube = |x, y| Body::dynamic(Shape::Box([0.5; 3]), [x, y, 0.0]);
        let mut bodies = vec![floor(50.0), floor(40.0), cube(0.0, 0.49), cube(9.0, 0.5)];
        assert!((deepest_as_placed(&bodies) - 0.01).abs() < 1e-4);
        bodies.push(cube(9.5, 1.47));
        assert!((deepest_as_placed(&bodies) - 0.03).abs() < 1e-4);
        bodies.push(cube(f32::NAN, 0.0));
        assert_eq!(deepest_as_placed(&bodies), f64::INFINITY);
    }
}
