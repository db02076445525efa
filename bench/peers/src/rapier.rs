//! Rapier.

use crate::rapier_walkers::Walkers;
use bench_protocol::{self as neutral, DT, Engine, Job, JointKind, Loaded, RAY_LENGTH, Saving, State, Triangles, V3};
use rapier3d::prelude::*;
use std::f32::consts::TAU;

struct World {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    walkers: Walkers,
    cloth: Option<SoftBodyHandle>,
}

pub fn load(job: &Job) -> Loaded {
    let mut world = PhysicsWorld::new();
    world.gravity = job.scene.gravity().into();
    world.integration_parameters.dt = DT;
    if let Some(substeps) = job.substeps {
        world.integration_parameters.num_solver_iterations = substeps as _;
    }
    world.configure_thread_pool(job.threads).expect("threads can be started");
    let (mut bodies, mut walkers) = (Vec::new(), Walkers::default());
    for source in &job.scene.bodies {
        let handle = add_body(&mut world, source, job.scene.sleeping);
        walkers.add(handle, source.walk);
        bodies.push(handle);
    }
    for source in &job.scene.joints {
        let [first, second] = source.bodies.map(|index| bodies[index]);
        world.insert_impulse_joint(first, second, joint(source));
    }
    let cloth = job.scene.cloth.map(|source| world.insert_soft_body(cloth(source).can_sleep(job.scene.sleeping)));
    Some(Box::new(World { world, bodies, walkers, cloth }))
}

fn add_body(world: &mut PhysicsWorld, source: &neutral::Body, sleeping: bool) -> RigidBodyHandle {
    let builder = match source {
        neutral::Body { walk: Some(_), .. } => RigidBodyBuilder::kinematic_position_based(),
        neutral::Body { dynamic: true, .. } => RigidBodyBuilder::dynamic(),
        _ if source.is_kinematic() => RigidBodyBuilder::kinematic_velocity_based(),
        _ => RigidBodyBuilder::fixed(),
    };
    let builder = builder
        .pose(Pose::from_parts(source.position.into(), Rotation::from_array(source.rotation)))
        .linvel(source.velocity.into())
        .angvel(source.spin.into())
        .can_sleep(sleeping && !source.restless);
    let collider =
        collider(&source.shape).density(source.density).friction(source.friction).restitution(source.restitution);
    // A body turns about its centre of mass, which is its origin if it has no mass.
    let collider = if source.is_kinematic() { collider.density(0.0) } else { collider };
    world.insert(builder, as_limb(collider, source)).0
}

fn cloth(neutral::Cloth { centre, side, points, mass, radius }: neutral::Cloth) -> SoftBodyBuilder {
    let (corner, edge) = (Vector::from(centre) - Vector::new(side, 0.0, side) / 2.0, side / (points - 1) as f32);
    SoftBodyBuilder::cloth(corner, Vector::Z * edge, Vector::X * edge, points, points)
        .mass(mass)
        .particle_radius(radius)
}

/// There are only 32 groups, so a figure also passes through one in 32 of the others.
fn as_limb(mut collider: ColliderBuilder, source: &neutral::Body) -> ColliderBuilder {
    if let Some((mass, moments)) = source.weight {
        collider = collider.mass_properties(MassProperties::new(Vector::ZERO, mass, moments.into()));
    }
    let Some(own) = source.family.map(|family| Group::from_bits_retain(1 << (family % 32))) else { return collider };
    collider.collision_groups(InteractionGroups::new(own, !own, InteractionTestMode::And))
}

fn socket(source: neutral::Socket) -> GenericJoint {
    let [first, second] = source.frames.map(|frame| Pose::from_parts(Vector::ZERO, Rotation::from_array(frame)));
    let joint = GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES).local_frame1(first).local_frame2(second);
    let cone =
        joint.coupled_axes(JointAxesMask::ANG_Y | JointAxesMask::ANG_Z).limits(JointAxis::AngY, [0.0, source.swing]);
    cone.limits(JointAxis::AngX, source.twist).build()
}

fn collider(shape: &neutral::Shape) -> ColliderBuilder {
    let points = |triangles: &Triangles| triangles.points.iter().map(|&point| point.into()).collect::<Vec<Vector>>();
    match *shape {
        neutral::Shape::Sphere(radius) => ColliderBuilder::ball(radius),
        neutral::Shape::Box([x, y, z]) => ColliderBuilder::cuboid(x, y, z),
        neutral::Shape::Capsule { half_height, radius } => ColliderBuilder::capsule_y(half_height, radius),
        neutral::Shape::Cylinder { half_height, radius } => ColliderBuilder::cylinder(half_height, radius),
        neutral::Shape::Hull(ref hull) => ColliderBuilder::convex_hull(&points(hull)).expect("a hull has volume"),
        neutral::Shape::Mesh(ref mesh) => {
            ColliderBuilder::trimesh_with_flags(points(mesh), mesh.faces.clone(), TriMeshFlags::FIX_INTERNAL_EDGES)
                .expect("a mesh has faces")
        }
    }
}

fn joint(source: &neutral::Joint) -> GenericJoint {
    let mut joint: GenericJoint = match source.kind {
        JointKind::Ball => SphericalJointBuilder::new().into(),
        JointKind::Socket(source) => socket(source),
        JointKind::Hinge(None) => RevoluteJointBuilder::new(Vector::Z).into(),
        // The default motor model takes its gains as accelerations.
        JointKind::Hinge(Some(spring)) => {
            let rate = TAU * spring.hertz;
            let (stiffness, damping) = (rate * rate, 2.0 * spring.damping_ratio * rate);
            RevoluteJointBuilder::new(Vector::Z).motor_position(spring.target, stiffness, damping).into()
        }
    };
    let [first, second] = source.anchors.map(Vector::from);
    joint.set_local_anchor1(first).set_local_anchor2(second).set_contacts_enabled(false);
    joint
}

impl Engine for World {
    fn step(&mut self) {
        self.walkers.walk(&mut self.world);
        self.world.step();
    }

    fn replace(&mut self, body: usize, new: &neutral::Body) {
        self.world.remove_body(self.bodies[body]);
        self.bodies[body] = add_body(&mut self.world, new, false);
    }

    fn state(&self, body: usize) -> State {
        let body = &self.world.bodies[self.bodies[body]];
        State {
            position: body.translation().to_array().map(f64::from),
            rotation: body.rotation().to_array(),
            velocity: body.linvel().into(),
            spin: body.angvel().into(),
            asleep: body.is_sleeping(),
        }
    }

    fn cloth(&self) -> Option<Vec<V3>> {
        self.cloth.map(|cloth| self.world.soft_bodies[cloth].particle_positions().map(V3::from).collect())
    }

    fn save_and_restore(&mut self) -> Vec<Saving> {
        let save = |it: &Self| postcard::to_stdvec(&it.world).expect("a world serialises");
        vec![Saving::time(self, save, |it, bytes| {
            it.world = postcard::from_bytes(&bytes).expect("what was just written reads back");
            bytes.len()
        })]
    }

    fn cast_ray(&self, origin: V3, direction: V3) -> Option<f32> {
        let ray = Ray::new(origin.into(), direction.into());
        self.world.cast_ray(&ray, RAY_LENGTH, true, QueryFilter::default()).map(|hit| hit.1)
    }
}
