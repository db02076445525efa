//! Between what users see, in their dimension and their unit of length, and the pipeline's three dimensions and metres.

use crate::math::{Point, Pose, Transform, Vec2, Vec3, plane};
use crate::rigid::{BodyDef, ColliderDef, Locks, SavedBody, Space, State};

/// A world's unit of length. Values are divided on the way in, so that 150 pixels at 100 to the metre have the very
/// bits of 1.5 m.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    pub per_metre: f32,
}

/// A value as users see it. Whatever in it has a length, such as a speed or a force, follows the unit.
pub trait Quantity {
    /// As the pipeline keeps it.
    type Inner;
    fn inward(self, units: Units) -> Self::Inner;
    fn outward(inner: Self::Inner, units: Units) -> Self;
}

/// A torque as users see it.
pub trait Moment {
    fn of(torque: Vec3) -> Self;
}

/// Brings a value into three dimensions and leaves its size: for directions, and for builders, which have no world.
#[inline]
pub fn lift<Q: Quantity>(value: Q) -> Q::Inner {
    value.inward(Units::METRES)
}

/// The reverse of [`lift`].
#[inline]
pub fn lower<Q: Quantity>(inner: Q::Inner) -> Q {
    Q::outward(inner, Units::METRES)
}

impl Units {
    pub const METRES: Self = Self { per_metre: 1.0 };

    pub fn new(per_metre: f32) -> crate::Result<Self> {
        Ok(Self { per_metre: crate::check::within("the length unit", per_metre, 1e-3, 1e6)? })
    }

    #[inline]
    pub fn inward<Q: Quantity>(self, value: Q) -> Q::Inner {
        value.inward(self)
    }

    #[inline]
    pub fn outward<Q: Quantity>(self, inner: Q::Inner) -> Q {
        Q::outward(inner, self)
    }

    /// From N m.
    pub fn torque<M: Moment>(self, torque: Vec3) -> M {
        M::of(torque * (self.per_metre * self.per_metre))
    }

    /// Of an axis that `turns`, or else moves.
    pub fn of_axis(self, turns: bool) -> AxisUnits {
        let unit = self.per_metre;
        if turns {
            AxisUnits { position: 1.0, effort: unit * unit }
        } else {
            AxisUnits { position: unit, effort: unit }
        }
    }

    /// For a builder's [lifted](lift) values.
    pub fn body_in_metres(self, mut def: BodyDef) -> BodyDef {
        let (unit, Point { x, y, z }) = (self.per_metre, def.start.pose.position);
        def.start.pose.position = [x, y, z].map(|coordinate| coordinate / f64::from(unit)).into();
        def.start.linear_velocity = def.start.linear_velocity / unit;
        def.mass.centre = def.mass.centre.map(|centre| centre / unit);
        def.mass.inertia = def.mass.inertia.map(|(moments, axes)| (moments / (unit * unit), axes));
        def
    }

    /// The same for all of a collider but its shape.
    pub fn collider_in_metres<Shape>(self, mut def: ColliderDef<Shape>) -> ColliderDef<Shape> {
        def.transform.translation = def.transform.translation / self.per_metre;
        def.surface_velocity = def.surface_velocity / self.per_metre;
        def
    }
}

/// The units of one axis of a joint: so many to the metre or radian, and so many to the newton or N m.
#[derive(Clone, Copy)]
pub struct AxisUnits {
    position: f32,
    effort: f32,
}

impl AxisUnits {
    pub fn position_in(self, position: f32) -> f32 {
        position / self.position
    }

    pub fn position_out(self, position: f32) -> f32 {
        position * self.position
    }

    pub fn effort_in(self, effort: f32) -> f32 {
        effort / self.effort
    }

    pub fn effort_out(self, effort: f32) -> f32 {
        effort * self.effort
    }
}

impl<S: Space> State<S> {
    #[inline]
    pub fn inward<Q: Quantity>(&self, value: Q) -> Q::Inner {
        value.inward(self.settings.units)
    }

    #[inline]
    pub fn outward<Q: Quantity>(&self, inner: Q::Inner) -> Q {
        Q::outward(inner, self.settings.units)
    }
}

macro_rules! quantity {
    ($outer:ty => $inner:ty, $inward:expr, $outward:expr) => {
        impl Quantity for $outer {
            type Inner = $inner;

            #[inline]
            fn inward(self, units: Units) -> $inner {
                ($inward as fn(Self, Units) -> $inner)(self, units)
            }

            #[inline]
            fn outward(inner: $inner, units: Units) -> Self {
                ($outward as fn($inner, Units) -> Self)(inner, units)
            }
        }
    };
    // A 3D world is always in metres.
    ($($same:ty),*) => { $(quantity!($same => $same, |value, _| value, |value, _| value);)* };
}

quantity!(Vec3, Point, Pose, Transform, Locks, SavedBody);
quantity!(f32 => f32, |length, units| length / units.per_metre, |length, units| length * units.per_metre);
quantity!(Vec2 => Vec3, |it, units| (it / units.per_metre).lifted(), |it, units| it.flat() * units.per_metre);
quantity!(
    plane::Point => Point,
    |it, units| plane::Point::from(it.to_array().map(|coordinate| coordinate / f64::from(units.per_metre))).lifted(),
    |it, units| [it.x, it.y].map(|coordinate| coordinate * f64::from(units.per_metre)).into()
);
quantity!(
    plane::Pose => Pose,
    |it, units| Pose { position: units.inward(it.position), ..it.lifted() },
    |it, units| plane::Pose { position: units.outward(it.position), ..it.flat() }
);
quantity!(
    plane::Transform => Transform,
    |it, units| Transform { translation: units.inward(it.translation), ..it.lifted() },
    |it, units| plane::Transform { translation: units.outward(it.translation), ..it.flat() }
);

impl Moment for Vec3 {
    fn of(torque: Vec3) -> Self {
        torque
    }
}

impl Moment for f32 {
    fn of(torque: Vec3) -> Self {
        torque.z
    }
}
