//! The angles between two frames: a swing of the x axis, and a twist about it.

use plummet_core::math::{Quaternion, Real, Vector3};

/// The twist, and the y and z of the swing's rotation vector in the first frame; and for each, the world axis whose
/// dot product with the relative spin is its rate. The twist is the one within half a turn of `last_twist`.
#[inline(always)]
pub fn angles<R: Real>([a, b]: [Quaternion<R>; 2], last_twist: R) -> (Vector3<R>, [Vector3<R>; 3]) {
    let relative = a.inverse() * b;
    let (sine, cosine) = (relative.x * relative.w, relative.w * relative.w - relative.x * relative.x);
    let twist = R::angle_of(cosine, sine + sine).wrapped_to(last_twist);

    let ([ax, ay, az], tip) = (a.axes(), relative.axes()[0]);
    let bx = ax * tip.x + ay * tip.y + az * tip.z;
    let sine = (tip.y * tip.y + tip.z * tip.z).sqrt();
    let (swing, bent) = (R::angle_of(tip.x, sine), sine.above(R::splat(1e-12)));
    // The axis of the swing, in the first frame and in the world.
    let (y, z) = (R::select(bent, -tip.z / sine, R::one()), (tip.y / sine).only(bent));
    let axis = ay * y + az * z;

    // Both rates grow without bound as the frames come to face opposite ways, and are capped there.
    let twisting = (ax + bx) / (R::one() + tip.x).greater(R::splat(0.02));
    let circling = bx.cross(axis) * R::select(bent, swing / sine, R::one()).lesser(R::splat(15.0));
    (Vector3::new(twist, swing * y, swing * z), [twisting, axis * y - circling * z, axis * z + circling * y])
}

#[cfg(test)]
mod tests {
    use super::*;
    use plummet_core::random::Random;
    use plummet_core::{Quat, Vec3};

    #[test]
    fn the_axes_give_the_rates_of_the_angles() {
        let mut random = Random::new(5);
        for _ in 0..500 {
            let a = random.rotation();
            let b = a * Quat::from_rotation_vector(random.vector(1.2));
            let (turn, (before, axes)) = (random.direction() * 1e-3, angles([a, b], 0.0));
            let (after, _) = angles([a, Quat::from_rotation_vector(turn) * b], before.x);
            assert!((after - before - Vec3::from(axes.map(|axis| axis.dot(turn)))).length() < 1e-5);
        }
    }
}
