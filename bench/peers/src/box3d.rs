//! Box3D through its C interface. With more than one worker it starts its own threads.

use bench_protocol::{Body, DT, Engine, Job, Joint, JointKind, Loaded, RAY_LENGTH, Shape, State, Triangles, V3};
use boxddd_sys::ffi::*;
use std::ptr;

/// The number that Box3D's manual recommends; it has no default.
const SUBSTEPS: u32 = 4;
/// Box3D's cylinders are prisms, and this is the most sides that it allows.
const CYLINDER_SIDES: i32 = 32;

/// Every id in it is valid.
struct World {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
    substeps: i32,
}

fn vector([x, y, z]: V3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn array(v: b3Vec3) -> V3 {
    [v.x, v.y, v.z]
}

/// Box3D's cones lie along z. This is the frame times a quarter turn about y.
fn z_along_x([x, y, z, w]: [f32; 4]) -> b3Quat {
    let [x, y, z, s] = [x - z, y + w, z + x, w - y].map(|part| part * std::f32::consts::FRAC_1_SQRT_2);
    b3Quat { v: vector([x, y, z]), s }
}

pub fn load(job: &Job) -> Loaded {
    // SAFETY: the definition starts from Box3D's default and outlives the call.
    let world = unsafe {
        let mut def = b3DefaultWorldDef();
        def.gravity = vector(job.scene.gravity());
        (def.enableSleep, def.workerCount) = (job.scene.sleeping, job.threads as u32);
        b3CreateWorld(&def)
    };
    let mut world = World { world, bodies: Vec::new(), substeps: job.substeps.unwrap_or(SUBSTEPS) as i32 };
    job.scene.bodies.iter().for_each(|body| world.add_body(body));
    job.scene.joints.iter().for_each(|joint| world.add_joint(joint));
    Some(Box::new(world))
}

impl World {
    fn add_body(&mut self, body: &Body) {
        let [x, y, z, s] = body.rotation;
        // SAFETY: the definition starts from Box3D's default and outlives the call.
        let id = unsafe {
            let mut def = b3DefaultBodyDef();
            def.type_ = match body.dynamic {
                true => b3BodyType_b3_dynamicBody,
                false if body.is_kinematic() => b3BodyType_b3_kinematicBody,
                false => b3BodyType_b3_staticBody,
            };
            (def.position, def.rotation) = (vector(body.position), b3Quat { v: vector([x, y, z]), s });
            (def.linearVelocity, def.angularVelocity) = (vector(body.velocity), vector(body.spin));
            def.enableSleep = !body.restless;
            b3CreateBody(self.world, &def)
        };
        add_shape(id, body);
        if let Some((mass, [x, y, z])) = body.weight {
            let [cx, cy, cz] = [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]].map(vector);
            // SAFETY: the id is valid.
            unsafe {
                b3Body_SetMassData(id, b3MassData { mass, center: vector([0.0; 3]), inertia: b3Matrix3 { cx, cy, cz } })
            }
        }
        self.bodies.push(id);
    }

    fn add_joint(&mut self, joint: &Joint) {
        let attach = |base: &mut b3JointDef| {
            [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|index| self.bodies[index]);
            [base.localFrameA.p, base.localFrameB.p] = joint.anchors.map(vector);
        };
        // SAFETY: the definitions start from Box3D's defaults and outlive the calls.
        unsafe {
            if let JointKind::Hinge(spring) = joint.kind {
                let mut def = b3DefaultRevoluteJointDef();
                attach(&mut def.base);
                if let Some(spring) = spring {
                    (def.enableSpring, def.targetAngle) = (true, spring.target);
                    (def.hertz, def.dampingRatio) = (spring.hertz, spring.damping_ratio);
                }
                b3CreateRevoluteJoint(self.world, &def);
            } else {
                let mut def = b3DefaultSphericalJointDef();
                attach(&mut def.base);
                if let JointKind::Socket(socket) = joint.kind {
                    [def.base.localFrameA.q, def.base.localFrameB.q] = socket.frames.map(z_along_x);
                    (def.enableConeLimit, def.coneAngle, def.enableTwistLimit) = (true, socket.swing, true);
                    [def.lowerTwistAngle, def.upperTwistAngle] = socket.twist;
                }
                b3CreateSphericalJoint(self.world, &def);
            }
        }
    }
}

fn add_shape(id: b3BodyId, body: &Body) {
    let points = |triangles: &Triangles| triangles.points.iter().map(|&point| vector(point)).collect::<Vec<_>>();
    // SAFETY: Box3D copies what it is passed, except mesh data, which is never freed.
    unsafe {
        let mut def = b3DefaultShapeDef();
        def.density = body.density;
        def.filter.groupIndex = body.family.map_or(0, |family| -1 - family as i32);
        (def.baseMaterial.friction, def.baseMaterial.restitution) = (body.friction, body.restitution);
        let add_hull = |data: *mut b3HullData| {
            assert!(!data.is_null(), "Box3D refused a hull");
            let shape = b3CreateHullShape(id, &def, data);
            b3DestroyHull(data);
            shape
        };
        match body.shape {
            Shape::Sphere(radius) => b3CreateSphereShape(id, &def, &b3Sphere { center: vector([0.0; 3]), radius }),
            Shape::Box([x, y, z]) => b3CreateHullShape(id, &def, ptr::from_ref(&b3MakeBoxHull(x, y, z)).cast()),
            Shape::Capsule { half_height, radius } => {
                let [center1, center2] = [-half_height, half_height].map(|y| vector([0.0, y, 0.0]));
                b3CreateCapsuleShape(id, &def, &b3Capsule { center1, center2, radius })
            }
            Shape::Cylinder { half_height, radius } => {
                add_hull(b3CreateCylinder(2.0 * half_height, radius, -half_height, CYLINDER_SIDES))
            }
            Shape::Hull(ref hull) => {
                let count = hull.points.len() as i32;
                add_hull(b3CreateHull(points(hull).as_ptr(), count, count))
            }
            Shape::Mesh(ref mesh) => {
                let (mut vertices, mut faces) = (points(mesh), mesh.faces.clone());
                let source = b3MeshDef {
                    vertices: vertices.as_mut_ptr(),
                    vertexCount: vertices.len() as i32,
                    indices: faces.as_mut_ptr().cast(),
                    triangleCount: faces.len() as i32,
                    identifyEdges: true,
                    ..std::mem::zeroed()
                };
                b3CreateMeshShape(id, &def, b3CreateMesh(&source, ptr::null_mut(), 0), vector([1.0; 3]))
            }
        };
    }
}

impl Engine for World {
    fn step(&mut self) {
        // SAFETY: the id is valid.
        unsafe { b3World_Step(self.world, DT, self.substeps) }
    }

    fn replace(&mut self, body: usize, new: &Body) {
        self.add_body(new);
        // SAFETY: the id is valid, and is not kept.
        unsafe { b3DestroyBody(self.bodies.swap_remove(body)) }
    }

    fn state(&self, body: usize) -> State {
        let id = self.bodies[body];
        // SAFETY: the id is valid.
        unsafe {
            let b3Quat { v, s } = b3Body_GetRotation(id);
            State {
                position: array(b3Body_GetPosition(id)).map(f64::from),
                rotation: [v.x, v.y, v.z, s],
                velocity: array(b3Body_GetLinearVelocity(id)),
                spin: array(b3Body_GetAngularVelocity(id)),
                asleep: !b3Body_IsAwake(id),
            }
        }
    }

    fn cast_ray(&self, origin: V3, direction: V3) -> Option<f32> {
        let reach = vector(direction.map(|x| x * RAY_LENGTH));
        // SAFETY: the id is valid.
        let result = unsafe { b3World_CastRayClosest(self.world, vector(origin), reach, b3DefaultQueryFilter()) };
        result.hit.then_some(result.fraction * RAY_LENGTH)
    }
}
