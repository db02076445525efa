//! The rotation, spin and inertia of bodies.

use crate::names::*;

impl Body {
    /// How it is turned.
    pub fn rotated(mut self, rotation: impl Into<Quat>) -> Self {
        self.def.start.pose.rotation = rotation.into();
        self
    }

    /// Its spin about world axes, in rad/s.
    pub fn angular_velocity(mut self, velocity: impl Into<Vec3>) -> Self {
        self.def.start.angular_velocity = velocity.into();
        self
    }

    /// Its principal moments about the centre of mass in kg m², and the rotation from its frame to their axes.
    pub fn inertia(mut self, moments: impl Into<Vec3>, axes: impl Into<Quat>) -> Self {
        self.def.mass.inertia = Some((moments.into(), axes.into()));
        self
    }
}

impl Collider {
    /// How it is turned in its body's frame.
    pub fn rotated(mut self, rotation: impl Into<Quat>) -> Self {
        self.0.transform.rotation = rotation.into();
        self
    }
}

impl BodyRef<'_> {
    /// How it is turned.
    pub fn rotation(&self) -> Quat {
        self.data().rotation
    }

    /// Its spin about world axes, in rad/s.
    pub fn angular_velocity(&self) -> Vec3 {
        self.data().angular_velocity
    }

    /// Its principal moments in kg m², in rising order, and the rotation from its frame to their axes.
    pub fn inertia(&self) -> (Vec3, Quat) {
        self.state.weight(self.index).inertia
    }

    /// About its centre of mass, in kg m²/s.
    pub fn angular_momentum(&self) -> Vec3 {
        // A static body's inertia is not kept up to date.
        if self.kind() == BodyKind::Static { Vec3::ZERO } else { self.data().inertia() * self.angular_velocity() }
    }

    /// Of its movement and its spin, in joules.
    pub fn kinetic_energy(&self) -> f32 {
        0.5 * (self.mass() * self.linear_velocity().length_squared()
            + self.angular_momentum().dot(self.angular_velocity()))
    }
}

impl BodyMut<'_> {
    /// Turns it at once about its own origin.
    pub fn set_rotation(&mut self, rotation: impl Into<Quat>) -> Result<()> {
        self.teleport(Pose::new(self.data().pose().position, rotation))
    }

    /// About world axes, in rad/s.
    pub fn set_angular_velocity(&mut self, velocity: impl Into<Vec3>) -> Result<()> {
        self.edit(|state, index| state.set_velocities(index, state.lasting_velocities(index)[0], velocity.into()))
    }

    /// In N m about world axes, for as long as a force lasts.
    pub fn apply_torque(&mut self, torque: impl Into<Vec3>) -> Result<()> {
        self.edit(|state, index| state.apply_force(index, Vec3::ZERO, torque.into()))
    }

    /// Changes its angular momentum at once, in N m s.
    pub fn apply_angular_impulse(&mut self, impulse: impl Into<Vec3>) -> Result<()> {
        self.edit(|state, index| state.apply_impulse(index, Vec3::ZERO, impulse.into()))
    }

    /// See [`Body::inertia`].
    pub fn set_inertia(&mut self, moments: impl Into<Vec3>, axes: impl Into<Quat>) -> Result<()> {
        let inertia = Some((moments.into(), axes.into()));
        self.edit(|state, index| state.set_mass(index, MassDef { inertia, ..state.infos[index].mass }))
    }
}

/// Lets a query turn its shape.
macro_rules! turnable {
    ($($query:ident)*) => {$(
        impl $query<'_> {
            /// Turns the shape about its origin. It fails if this is no rotation.
            pub fn rotated(self, rotation: impl Into<Quat>) -> Result<Self> {
                self.turned(rotation.into())
            }
        }
    )*};
}

turnable!(Overlap Sweep);
