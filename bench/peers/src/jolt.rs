//! Jolt through JoltC, which binds no meshes, joints or gravity (Jolt's default equals ours).

use bench_protocol::{Body, DT, Engine, Job, Loaded, RAY_LENGTH, Shape, State, V3};
use joltc_sys::*;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// Jolt's default rounding of corners. It refuses more than a shape's half extent, so thin shapes get less.
const ROUNDING: f32 = 0.05;

/// Every pointer stays valid, since nothing is freed.
struct World {
    system: *mut JPC_PhysicsSystem,
    jobs: *mut JPC_JobSystemThreadPool,
    scratch: *mut JPC_TempAllocatorImpl,
    bodies: Vec<JPC_BodyID>,
    collision_steps: i32,
}

// The crate does not ask for the C++ runtime that Jolt needs.
#[link(name = "stdc++")]
unsafe extern "C" {}

fn vector([x, y, z]: V3) -> JPC_Vec3 {
    JPC_Vec3 { x, y, z, _w: z }
}

// Layer 0 is static and layer 1 moves, both for objects and in the broad phase.
extern "C" fn layer_count(_: *const c_void) -> u32 {
    2
}
extern "C" fn tree_of(_: *const c_void, layer: JPC_ObjectLayer) -> JPC_BroadPhaseLayer {
    layer as _
}
extern "C" fn either_moves<T: Into<u32>>(_: *const c_void, a: JPC_ObjectLayer, b: T) -> bool {
    a == 1 || b.into() == 1
}

fn shape(body: &Body) -> Option<*mut JPC_Shape> {
    let (mut made, mut error, density) = (null_mut(), null_mut(), body.density);
    let rounding = |sizes: &[f32]| sizes.iter().fold(ROUNDING, |least, size| least.min(0.5 * size));
    // SAFETY: the settings and points outlive each call.
    let ok = unsafe {
        match body.shape {
            Shape::Sphere(radius) => {
                let settings = JPC_SphereShapeSettings { Radius: radius, Density: density, ..Default::default() };
                JPC_SphereShapeSettings_Create(&settings, &mut made, &mut error)
            }
            Shape::Box(half) => {
                let settings = JPC_BoxShapeSettings {
                    HalfExtent: vector(half),
                    ConvexRadius: rounding(&half),
                    Density: density,
                    ..Default::default()
                };
                JPC_BoxShapeSettings_Create(&settings, &mut made, &mut error)
            }
            Shape::Capsule { half_height, radius } => {
                let settings = JPC_CapsuleShapeSettings {
                    Radius: radius,
                    HalfHeightOfCylinder: half_height,
                    Density: density,
                    ..Default::default()
                };
                JPC_CapsuleShapeSettings_Create(&settings, &mut made, &mut error)
            }
            Shape::Cylinder { half_height, radius } => {
                let settings = JPC_CylinderShapeSettings {
                    Radius: radius,
                    HalfHeight: half_height,
                    ConvexRadius: rounding(&[half_height, radius]),
                    Density: density,
                    ..Default::default()
                };
                JPC_CylinderShapeSettings_Create(&settings, &mut made, &mut error)
            }
            Shape::Hull(ref hull) => {
                let points: Vec<_> = hull.points.iter().map(|&point| vector(point)).collect();
                let settings = JPC_ConvexHullShapeSettings {
                    Points: points.as_ptr(),
                    PointsLen: points.len(),
                    MaxConvexRadius: ROUNDING,
                    Density: density,
                    ..Default::default()
                };
                JPC_ConvexHullShapeSettings_Create(&settings, &mut made, &mut error)
            }
            Shape::Mesh(_) => return None,
        }
    };
    assert!(ok, "Jolt refused a shape");
    Some(made)
}

fn settings(job: &Job, body: &Body) -> Option<JPC_BodyCreationSettings> {
    let [x, y, z, w] = body.rotation;
    Some(JPC_BodyCreationSettings {
        Position: vector(body.position),
        Rotation: JPC_Quat { x, y, z, w },
        LinearVelocity: vector(body.velocity),
        AngularVelocity: vector(body.spin),
        Shape: shape(body)?,
        MotionType: if body.dynamic { JPC_MOTION_TYPE_DYNAMIC } else { JPC_MOTION_TYPE_STATIC },
        ObjectLayer: body.dynamic.into(),
        Friction: body.friction,
        Restitution: body.restitution,
        GravityFactor: if job.scene.weightless { 0.0 } else { 1.0 },
        AllowSleeping: job.scene.sleeping && !body.restless,
        LinearDamping: 0.0,
        AngularDamping: 0.0,
        ..Default::default()
    })
}

fn system() -> *mut JPC_PhysicsSystem {
    // SAFETY: nothing made here is ever freed, and the callbacks ignore their null `self`.
    unsafe {
        JPC_RegisterDefaultAllocator();
        JPC_FactoryInit();
        JPC_RegisterTypes();
        let layers = JPC_BroadPhaseLayerInterfaceFns {
            GetNumBroadPhaseLayers: Some(layer_count),
            GetBroadPhaseLayer: Some(tree_of),
        };
        let layers = JPC_BroadPhaseLayerInterface_new(null(), layers);
        let trees = JPC_ObjectVsBroadPhaseLayerFilterFns { ShouldCollide: Some(either_moves) };
        let trees = JPC_ObjectVsBroadPhaseLayerFilter_new(null(), trees);
        let pairs =
            JPC_ObjectLayerPairFilter_new(null(), JPC_ObjectLayerPairFilterFns { ShouldCollide: Some(either_moves) });
        let system = JPC_PhysicsSystem_new();
        JPC_PhysicsSystem_Init(system, 8192, 0, 65536, 32768, layers, trees, pairs);
        system
    }
}

pub fn load(job: &Job) -> Loaded {
    if !job.scene.joints.is_empty() || job.scene.churn > 0 || job.scene.bodies.iter().any(|it| it.is_kinematic()) {
        return None;
    }
    let (system, mut bodies) = (system(), Vec::new());
    // SAFETY: the system is initialised, and the settings outlive each call.
    unsafe {
        let interface = JPC_PhysicsSystem_GetBodyInterface(system);
        for body in &job.scene.bodies {
            bodies.push(JPC_BodyInterface_CreateAndAddBody(interface, &settings(job, body)?, JPC_ACTIVATION_ACTIVATE));
        }
        JPC_PhysicsSystem_OptimizeBroadPhase(system);
        // The calling thread works too, so the pool needs one thread fewer.
        let helpers = job.threads as i32 - 1;
        let jobs = JPC_JobSystemThreadPool_new3(JPC_MAX_PHYSICS_JOBS as _, JPC_MAX_PHYSICS_BARRIERS as _, helpers);
        let (scratch, collision_steps) = (JPC_TempAllocatorImpl_new(128 << 20), job.substeps.unwrap_or(1) as i32);
        Some(Box::new(World { system, jobs, scratch, bodies, collision_steps }))
    }
}

impl Engine for World {
    fn step(&mut self) {
        // SAFETY: the pointers are valid.
        let overflow =
            unsafe { JPC_PhysicsSystem_Update(self.system, DT, self.collision_steps, self.scratch, self.jobs) };
        assert_eq!(overflow, 0, "Jolt dropped contacts");
    }

    fn state(&self, body: usize) -> State {
        let array = |v: JPC_Vec3| [v.x, v.y, v.z];
        // SAFETY: the pointer and the id are valid.
        unsafe {
            let (interface, id) = (JPC_PhysicsSystem_GetBodyInterface(self.system), self.bodies[body]);
            let JPC_Quat { x, y, z, w } = JPC_BodyInterface_GetRotation(interface, id);
            State {
                position: array(JPC_BodyInterface_GetPosition(interface, id)).map(f64::from),
                rotation: [x, y, z, w],
                velocity: array(JPC_BodyInterface_GetLinearVelocity(interface, id)),
                spin: array(JPC_BodyInterface_GetAngularVelocity(interface, id)),
                asleep: !JPC_BodyInterface_IsActive(interface, id),
            }
        }
    }

    fn cast_ray(&self, origin: V3, direction: V3) -> Option<f32> {
        let ray = JPC_RRayCast { Origin: vector(origin), Direction: vector(direction.map(|x| x * RAY_LENGTH)) };
        // SAFETY: the pointer is valid, and null filters mean "hit everything".
        unsafe {
            let mut args = JPC_NarrowPhaseQuery_CastRayArgs { Ray: ray, ..std::mem::zeroed() };
            let hit = JPC_NarrowPhaseQuery_CastRay(JPC_PhysicsSystem_GetNarrowPhaseQuery(self.system), &mut args);
            hit.then_some(args.Result.Fraction * RAY_LENGTH)
        }
    }
}
