//! The rotation, spin and inertia of bodies.

use crate::names::*;

pub(super) fn about_z(amount: f32) -> Vec3 {
    Vec3::new(0.0, 0.0, amount)
}

/// From the world's unit to metres, for a quantity that has two lengths in it.
fn moment_in(state: &State, moment: f32) -> f32 {
    state.settings.units.of_axis(true).effort_in(moment)
}

impl Body {
    /// How it is turned, in radians.
    pub fn rotated(mut self, angle: f32) -> Self {
        self.def.start.pose.rotation = Quat::in_plane(angle);
        self
    }

    /// Its spin, in rad/s.
    pub fn angular_velocity(mut self, velocity: f32) -> Self {
        self.def.start.angular_velocity = about_z(velocity);
        self
    }

    /// Its moment about the centre of mass, in kg m².
    pub fn inertia(mut self, moment: f32) -> Self {
        self.def.mass.inertia = Some((Vec3::splat(moment), Quat::IDENTITY));
        self
    }
}

impl Collider {
    /// How it is turned in its body's frame, in radians.
    pub fn rotated(mut self, angle: f32) -> Self {
        self.0.transform.rotation = Quat::in_plane(angle);
        self
    }
}

impl BodyRef<'_> {
    /// How it is turned, in radians from -π to π.
    pub fn rotation(&self) -> f32 {
        self.data().rotation.angle_in_plane()
    }

    /// Its spin, in rad/s.
    pub fn angular_velocity(&self) -> f32 {
        self.data().angular_velocity.z
    }

    /// Its moment about the centre of mass, in kg m².
    pub fn inertia(&self) -> f32 {
        self.state.settings.units.torque(self.state.weight(self.index).inertia.0)
    }

    /// About its centre of mass, in kg m²/s.
    pub fn angular_momentum(&self) -> f32 {
        self.inertia() * self.angular_velocity()
    }

    /// Of its movement and its spin, in joules.
    pub fn kinetic_energy(&self) -> f32 {
        0.5 * (self.mass() * self.linear_velocity().length_squared()
            + self.angular_momentum() * self.angular_velocity())
    }
}

impl BodyMut<'_> {
    /// Turns it at once about its own origin.
    pub fn set_rotation(&mut self, angle: f32) -> Result<()> {
        let pose = math::Pose::new(self.data().pose().position, Quat::in_plane(angle));
        self.edit(|state, index| state.set_pose(index, pose))
    }

    /// In rad/s.
    pub fn set_angular_velocity(&mut self, velocity: f32) -> Result<()> {
        self.edit(|state, index| state.set_velocities(index, state.lasting_velocities(index)[0], about_z(velocity)))
    }

    /// In N m, for as long as a force lasts.
    pub fn apply_torque(&mut self, torque: f32) -> Result<()> {
        self.edit(|state, index| state.apply_force(index, Vec3::ZERO, about_z(moment_in(state, torque))))
    }

    /// Changes its angular momentum at once, in N m s.
    pub fn apply_angular_impulse(&mut self, impulse: f32) -> Result<()> {
        self.edit(|state, index| state.apply_impulse(index, Vec3::ZERO, about_z(moment_in(state, impulse))))
    }

    /// See [`Body::inertia`].
    pub fn set_inertia(&mut self, moment: f32) -> Result<()> {
        let inertia = Some((Vec3::splat(moment_in(self.state, moment)), Quat::IDENTITY));
        self.edit(|state, index| state.set_mass(index, MassDef { inertia, ..state.infos[index].mass }))
    }
}

/// Lets a query turn its shape.
macro_rules! turnable {
    ($($query:ident)*) => {$(
        impl $query<'_> {
            /// Turns the shape about its origin. It fails if the angle is not finite.
            pub fn rotated(self, angle: f32) -> Result<Self> {
                self.turned(Quat::in_plane(angle))
            }
        }
    )*};
}

turnable!(MoveAndSlide Overlap Sweep);
