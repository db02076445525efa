//! Conversions to and from arrays, `mint` and `glam`.

use super::{Point, Pose, Quat, Transform, Vec2, Vec3, plane};

/// Converts both ways between two types that have these fields.
macro_rules! same_fields {
    ($ours:ty, $theirs:ty, $make:expr, $($field:ident)*) => {
        impl From<$theirs> for $ours {
            #[inline]
            fn from(value: $theirs) -> Self {
                Self { $($field: value.$field),* }
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(value: $ours) -> Self {
                $make(value.to_array())
            }
        }
    };
}

/// Converts both ways between a type and the array of its fields.
macro_rules! as_array {
    ($ours:ty, $array:ty, $($field:ident)*) => {
        impl From<$array> for $ours {
            #[inline]
            fn from([$($field),*]: $array) -> Self {
                Self { $($field),* }
            }
        }

        impl From<$ours> for $array {
            #[inline]
            fn from(value: $ours) -> Self {
                value.to_array()
            }
        }
    };
}

as_array!(Vec3, [f32; 3], x y z);
as_array!(Point, [f64; 3], x y z);
as_array!(Quat, [f32; 4], x y z w);
as_array!(Vec2, [f32; 2], x y);
as_array!(plane::Point, [f64; 2], x y);
same_fields!(Vec2, mint::Vector2<f32>, mint::Vector2::from, x y);
same_fields!(plane::Point, mint::Point2<f64>, mint::Point2::from, x y);
same_fields!(Vec3, mint::Vector3<f32>, mint::Vector3::from, x y z);
same_fields!(Point, mint::Point3<f64>, mint::Point3::from, x y z);

impl From<mint::Quaternion<f32>> for Quat {
    fn from(value: mint::Quaternion<f32>) -> Self {
        Self::from_parts(value.v.into(), value.s)
    }
}

impl From<Quat> for mint::Quaternion<f32> {
    fn from(value: Quat) -> Self {
        value.to_array().into()
    }
}

/// Lets an offset stand for a point, and a place for a frame that is not turned.
macro_rules! from_offsets {
    ($vector:ty, $array:ty, $point:ty, $pose:ty, $transform:ty) => {
        impl From<$vector> for $point {
            #[inline]
            fn from(offset: $vector) -> Self {
                Self::ORIGIN + offset
            }
        }

        impl From<$array> for $point {
            #[inline]
            fn from(offset: $array) -> Self {
                <$vector>::from(offset).into()
            }
        }

        impl<P: Into<$point>> From<P> for $pose {
            fn from(position: P) -> Self {
                Self { position: position.into(), ..Self::IDENTITY }
            }
        }

        impl<V: Into<$vector>> From<V> for $transform {
            fn from(translation: V) -> Self {
                Self { translation: translation.into(), ..Self::IDENTITY }
            }
        }
    };
}

from_offsets!(Vec3, [f32; 3], Point, Pose, Transform);
from_offsets!(Vec2, [f32; 2], plane::Point, plane::Pose, plane::Transform);

/// A place of the world, rounded to `f32`, such as for drawing.
impl From<plane::Point> for [f32; 2] {
    fn from(point: plane::Point) -> Self {
        point.to_vec2().into()
    }
}

#[cfg(feature = "glam-0_32")]
mod glam {
    use super::{Point, Quat, Vec2, Vec3, plane};
    use glam_0_32 as glam;

    same_fields!(Vec3, glam::Vec3, glam::Vec3::from_array, x y z);
    same_fields!(Point, glam::DVec3, glam::DVec3::from_array, x y z);
    same_fields!(Vec2, glam::Vec2, glam::Vec2::from_array, x y);
    same_fields!(plane::Point, glam::DVec2, glam::DVec2::from_array, x y);
    same_fields!(Quat, glam::Quat, glam::Quat::from_array, x y z w);

    impl From<glam::Vec3> for Point {
        fn from(offset: glam::Vec3) -> Self {
            Vec3::from(offset).into()
        }
    }

    impl From<glam::Vec2> for plane::Point {
        fn from(offset: glam::Vec2) -> Self {
            Vec2::from(offset).into()
        }
    }
}
