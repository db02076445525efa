//! Transforms within transforms, kept as a translation, a rotation and a scale that may mirror.

use bevy_ecs::change_detection::Mut;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::Transform;

/// The rotation that does in front of a mirror what this one does behind it.
fn mirrored(rotation: Quat, scale: Vec3) -> Quat {
    let signs = scale.signum();
    Quat::from_vec4((rotation.xyz() * signs * signs.element_product()).extend(rotation.w))
}

/// A child's frame in the world. A child that is turned within an uneven scale is sheared, and this leaves that out.
pub fn compose(parent: &Transform, child: &Transform) -> Transform {
    let size = parent.scale.abs();
    let stretch = match size.min_element() == size.max_element() {
        true => size,
        false => Vec3::from(Vec3::AXES.map(|axis| (size * (child.rotation * axis)).length())),
    };
    Transform {
        translation: parent.transform_point(child.translation),
        rotation: parent.rotation * mirrored(child.rotation, parent.scale),
        scale: stretch * parent.scale.signum() * child.scale,
    }
}

/// The translation and the rotation with which a child gets to this frame.
pub fn within(parent: &Transform, frame: Transform) -> Transform {
    let back = parent.rotation.inverse();
    Transform {
        translation: back * (frame.translation - parent.translation) / parent.scale,
        rotation: mirrored(back * frame.rotation, parent.scale),
        ..frame
    }
}

/// As `Quat::lerp`, but a small turn is brought to unit length by a series, since a root and a division take long.
#[inline(always)]
pub fn turn_between(from: Quat, to: Quat, blend: f32) -> Quat {
    let mixed = from + (to - from) * blend;
    let lack = 1.0 - mixed.length_squared();
    // Up to here the next term is under the rounding.
    match lack.abs() < 5e-3 && from.dot(to) > 0.0 {
        true => mixed * (1.0 + lack * (0.5 + 0.375 * lack)),
        false => from.lerp(to, blend),
    }
}

/// Bit for bit, so that a NaN is the same as itself.
#[inline]
fn same<const N: usize>(a: impl Into<[f32; N]>, b: impl Into<[f32; N]>) -> bool {
    a.into().into_iter().zip(b.into()).fold(0, |bits, (a, b)| bits | a.to_bits() ^ b.to_bits()) == 0
}

#[inline]
pub fn same_frame(a: &Transform, b: &Transform) -> bool {
    let vectors =
        |it: &Transform| [it.translation.x, it.translation.y, it.translation.z, it.scale.x, it.scale.y, it.scale.z];
    same(a.rotation, b.rotation) & same(vectors(a), vectors(b))
}

/// Sets the parts of a transform that are still as they are `known`, so that a user's edits last, and says whether there
/// are such. Only a change marks it.
#[inline(always)]
pub fn overwrite(transform: &mut Mut<Transform>, known: &mut Transform, place: Vec3, rotation: Option<Quat>) -> bool {
    let Some(rotation) = rotation.filter(|_| same_frame(transform, known) && place.is_finite()) else {
        return overwrite_by_parts(transform, known, place, rotation);
    };
    if (place, rotation) != (known.translation, known.rotation) {
        let transform = &mut **transform;
        (transform.translation, transform.rotation) = (place, rotation);
        (known.translation, known.rotation) = (place, rotation);
    }
    false
}

#[inline(never)]
fn overwrite_by_parts(
    transform: &mut Mut<Transform>,
    known: &mut Transform,
    place: Vec3,
    rotation: Option<Quat>,
) -> bool {
    let mut new = **transform;
    let is_known =
        new.translation.cmpeq(known.translation) | known.translation.is_nan_mask() & new.translation.is_nan_mask();
    // A parent with a scale of zero leaves no place that is finite.
    let is_free = is_known & place.is_finite_mask();
    new.translation = Vec3::select(is_free, place, new.translation);
    known.translation = Vec3::select(is_free, place, known.translation);
    if let Some(rotation) = rotation.filter(|_| same(new.rotation, known.rotation)) {
        (new.rotation, known.rotation) = (rotation, rotation);
    }
    if !same_frame(&new, transform) {
        **transform = new;
    }
    !same_frame(&new, known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_of_rotations_agrees_with_glams() {
        let from = Quat::from_scaled_axis(Vec3::new(0.3, 0.4, 1.0));
        for (angle, blend) in (0..700_u16).map(|i| (0.01 * f32::from(i), 0.1 * f32::from(i % 11))) {
            let to = from * Quat::from_rotation_x(angle);
            assert!(turn_between(from, to, blend).abs_diff_eq(from.lerp(to, blend), 5e-7), "{angle}, {blend}");
        }
    }

    #[test]
    fn frames_agree_with_matrices_under_any_mirror() {
        let turned =
            |x: f32| Transform::from_xyz(x, 2.0, -1.0).with_rotation(Quat::from_scaled_axis(Vec3::new(x, 0.4, 1.0)));
        for signs in (0..8).map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 }))) {
            let (parent, child) =
                (turned(0.3).with_scale(signs * 2.0), turned(-1.1).with_scale(Vec3::new(1.0, -3.0, 0.5)));
            let frame = compose(&parent, &child);
            assert!(frame.to_matrix().abs_diff_eq(parent.to_matrix() * child.to_matrix(), 1e-5));
            let back = within(&parent, frame);
            assert!(
                back.translation.abs_diff_eq(child.translation, 1e-5)
                    && back.rotation.abs_diff_eq(child.rotation, 1e-5)
            );
        }
    }
}
