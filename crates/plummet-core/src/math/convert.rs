//! Conversions to and from arrays, `mint` and `glam`.

use super::{Point, Pose, Quat, Transform, Vec3};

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

impl From<Vec3> for Point {
    #[inline]
    fn from(offset: Vec3) -> Self {
        Self::ORIGIN + offset
    }
}

impl From<[f32; 3]> for Point {
    #[inline]
    fn from(offset: [f32; 3]) -> Self {
        Vec3::from(offset).into()
    }
}

impl<P: Into<Point>> From<P> for Pose {
    fn from(position: P) -> Self {
        Self::new(position, Quat::IDENTITY)
    }
}

impl<V: Into<Vec3>> From<V> for Transform {
    fn from(translation: V) -> Self {
        Self::new(translation, Quat::IDENTITY)
    }
}

#[cfg(feature = "glam-0_32")]
mod glam {
    use super::{Point, Quat, Vec3};
    use glam_0_32 as glam;

    same_fields!(Vec3, glam::Vec3, glam::Vec3::from_array, x y z);
    same_fields!(Point, glam::DVec3, glam::DVec3::from_array, x y z);
    same_fields!(Quat, glam::Quat, glam::Quat::from_array, x y z w);

    impl From<glam::Vec3> for Point {
        fn from(offset: glam::Vec3) -> Self {
            Vec3::from(offset).into()
        }
    }
}
