//! The description of a body to be added.

use super::Collider;
use plummet_core::rigid::{BodyDef, BodyKind, Locks, Material};
use plummet_core::{Point, Pose, Quat, Vec3};

/// A body to be [added](super::World::add_body). Its numbers are checked then.
///
/// ```
/// # use plummet_3d::*;
/// let hammer = Body::dynamic(Shape::capsule(0.02, 0.4))
///     .collider(Collider::new(Shape::cuboid(0.15, 0.05, 0.05)).at([0.0, 0.2, 0.0]).density(7800.0))
///     .at([0.0, 2.0, 0.0])
///     .angular_velocity([0.0, 0.0, 6.0])
///     .name("hammer");
/// World::new().add_body(hammer)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    pub(super) def: BodyDef,
    pub(super) colliders: Vec<Collider>,
    pub(super) plane: Option<Vec3>,
}

impl Body {
    /// A body of this kind with no colliders yet.
    pub fn new(kind: BodyKind) -> Self {
        Self { def: BodyDef::new(kind), colliders: Vec::new(), plane: None }
    }

    /// A body that forces and contacts move, from a shape or a collider.
    pub fn dynamic(collider: impl Into<Collider>) -> Self {
        Self::new(BodyKind::Dynamic).collider(collider)
    }

    /// A body that you move, and that pushes and carries dynamic ones.
    pub fn kinematic(collider: impl Into<Collider>) -> Self {
        Self::new(BodyKind::Kinematic).collider(collider)
    }

    /// A static body: scenery.
    pub fn fixed(collider: impl Into<Collider>) -> Self {
        Self::new(BodyKind::Static).collider(collider)
    }

    /// Adds a collider.
    pub fn collider(mut self, collider: impl Into<Collider>) -> Self {
        self.colliders.push(collider.into());
        self
    }

    /// Where the body's own frame is.
    pub fn at(mut self, position: impl Into<Point>) -> Self {
        self.def.start.pose.position = position.into();
        self
    }

    /// How it is turned.
    pub fn rotated(mut self, rotation: impl Into<Quat>) -> Self {
        self.def.start.pose.rotation = rotation.into();
        self
    }

    /// Its position and rotation at once.
    pub fn pose(mut self, pose: impl Into<Pose>) -> Self {
        self.def.start.pose = pose.into();
        self
    }

    /// The velocity of its centre of mass, in m/s.
    pub fn linear_velocity(mut self, velocity: impl Into<Vec3>) -> Self {
        self.def.start.linear_velocity = velocity.into();
        self
    }

    /// Its spin about world axes, in rad/s.
    pub fn angular_velocity(mut self, velocity: impl Into<Vec3>) -> Self {
        self.def.start.angular_velocity = velocity.into();
        self
    }

    /// Its mass in kg, in place of what the densities give. The inertia is scaled to match.
    pub fn mass(mut self, mass: f32) -> Self {
        self.def.mass.mass = Some(mass);
        self
    }

    /// Its centre of mass, in its own frame.
    pub fn center_of_mass(mut self, center: impl Into<Vec3>) -> Self {
        self.def.mass.centre = Some(center.into());
        self
    }

    /// Its principal moments about the centre of mass in kg m², and the rotation from its frame to their axes.
    pub fn inertia(mut self, moments: impl Into<Vec3>, axes: impl Into<Quat>) -> Self {
        self.def.mass.inertia = Some((moments.into(), axes.into()));
        self
    }

    /// The rates, per second, at which it loses speed and spin.
    pub fn damping(mut self, linear: f32, angular: f32) -> Self {
        self.def.damping = [linear, angular];
        self
    }

    /// What gravity is multiplied by for this body.
    pub fn gravity_scale(mut self, scale: f32) -> Self {
        self.def.gravity_scale = scale;
        self
    }

    /// What the lift of water is multiplied by for this body.
    pub fn buoyancy_scale(mut self, scale: f32) -> Self {
        self.def.buoyancy_scale = scale;
        self
    }

    /// The world axes that it may not move along or turn about.
    pub fn locks(mut self, locks: Locks) -> Self {
        self.def.locks = locks;
        self
    }

    /// It slides in the plane with this normal, and turns about the normal alone. A teleport takes the plane along.
    /// For a plane across a world axis, [locks](Body::locks) do the same exactly and at no cost.
    pub fn plane(self, normal: impl Into<Vec3>) -> Self {
        Self { plane: Some(normal.into()), ..self }
    }

    /// It starts asleep, and waits for something to wake it.
    pub fn asleep(mut self) -> Self {
        self.def.start.asleep = true;
        self
    }

    /// It never sleeps.
    pub fn keep_awake(mut self) -> Self {
        self.def.keep_awake = true;
        self
    }

    /// It starts out of the simulation.
    pub fn disabled(mut self) -> Self {
        self.def.enabled = false;
        self
    }

    /// Whether its path is swept, so that it cannot pass through things. On by default.
    pub fn checks_path(mut self, checks: bool) -> Self {
        self.def.checks_path = checks;
        self
    }

    /// A name to [find](super::World::find_body) it by.
    pub fn name(mut self, name: impl AsRef<str>) -> Self {
        self.def.name = Some(name.as_ref().into());
        self
    }

    /// A number for your own use.
    pub fn user_data(mut self, data: u64) -> Self {
        self.def.user_data = data;
        self
    }

    /// The density of the colliders added so far, in kg/m³.
    pub fn density(self, density: f32) -> Self {
        self.on_colliders(|collider| collider.density(density))
    }

    /// The friction of the colliders added so far.
    pub fn friction(self, friction: f32) -> Self {
        self.on_colliders(|collider| collider.friction(friction))
    }

    /// The restitution of the colliders added so far.
    pub fn restitution(self, restitution: f32) -> Self {
        self.on_colliders(|collider| collider.restitution(restitution))
    }

    /// The material of the colliders added so far.
    pub fn material(self, material: Material) -> Self {
        self.on_colliders(|collider| collider.material(material))
    }

    /// The collision group of the colliders added so far.
    pub fn group(self, group: impl AsRef<str>) -> Self {
        self.on_colliders(|collider| collider.group(&group))
    }

    fn on_colliders(self, change: impl FnMut(Collider) -> Collider) -> Self {
        Self { colliders: self.colliders.into_iter().map(change).collect(), ..self }
    }
}
