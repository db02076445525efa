//! Mechanics worked out from a scene and the states that an engine reports, with no help from that engine.

use bench_protocol::{Body, GRAVITY, Joint, Shape, State, Triangles, V3};
use glam::{DQuat, DVec3, Quat, Vec3};
use parry3d::mass_properties::MassProperties;
use parry3d::shape::SharedShape;

pub const G: f64 = GRAVITY as f64;

pub fn vector(v: V3) -> DVec3 {
    Vec3::from(v).as_dvec3()
}

/// A [`State`] in double precision.
#[derive(Clone, Copy)]
pub struct Motion {
    pub position: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub asleep: bool,
}

impl Motion {
    pub fn of_all(states: &[State]) -> Vec<Self> {
        let of = |state: &State| Self {
            position: state.position.into(),
            rotation: Quat::from_array(state.rotation).as_dquat().normalize(),
            velocity: vector(state.velocity),
            spin: vector(state.spin),
            asleep: state.asleep,
        };
        states.iter().map(of).collect()
    }

    pub fn point(&self, local: V3) -> DVec3 {
        self.position + self.rotation * vector(local)
    }
}

/// The shape in Parry, the geometry library that serves as the judge.
pub fn geometry(shape: &Shape) -> SharedShape {
    let points = |triangles: &Triangles| triangles.points.iter().map(|&point| point.into()).collect::<Vec<_>>();
    match *shape {
        Shape::Sphere(radius) => SharedShape::ball(radius),
        Shape::Box([x, y, z]) => SharedShape::cuboid(x, y, z),
        Shape::Capsule { half_height, radius } => SharedShape::capsule_y(half_height, radius),
        Shape::Cylinder { half_height, radius } => SharedShape::cylinder(half_height, radius),
        Shape::Hull(ref hull) => SharedShape::convex_hull(&points(hull)).expect("a hull has volume"),
        Shape::Mesh(ref mesh) => SharedShape::trimesh(points(mesh), mesh.faces.clone()).expect("a mesh has faces"),
    }
}

/// The mass and inertia of a body whose centre of mass is its origin.
pub struct Inertia(MassProperties);

impl Inertia {
    pub fn of(body: &Body) -> Self {
        Self(geometry(&body.shape).mass_properties(body.density))
    }

    pub fn mass(&self) -> f64 {
        self.0.mass().into()
    }

    /// The angular momentum about the body's own centre.
    pub fn spin_momentum(&self, motion: &Motion) -> DVec3 {
        let tensor = self.0.reconstruct_inertia_matrix().as_dmat3();
        motion.rotation * (tensor * (motion.rotation.inverse() * motion.spin))
    }

    pub fn kinetic_energy(&self, motion: &Motion) -> f64 {
        0.5 * (self.mass() * motion.velocity.length_squared() + motion.spin.dot(self.spin_momentum(motion)))
    }

    /// Kinetic energy, plus potential energy above y = 0.
    pub fn energy(&self, motion: &Motion) -> f64 {
        self.kinetic_energy(motion) + self.mass() * G * motion.position.y
    }
}

/// How far a joint's two anchors have come apart.
pub fn gap(joint: &Joint, motions: &[Motion]) -> f64 {
    let [first, second] = [0, 1].map(|end| motions[joint.bodies[end]].point(joint.anchors[end]));
    first.distance(second)
}

/// The largest magnitude. A NaN counts as infinite, so that it cannot hide.
pub fn worst(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(|value| if value.is_nan() { f64::INFINITY } else { value.abs() }).fold(0.0, f64::max)
}
