//! Box2D through its C interface. With more than one worker it starts its own threads.

use bench_protocol::{Body, DT, Engine, Job, Loaded, Shape, State, V3};
use boxdd_sys::ffi::*;

/// The number that Box2D's manual recommends; it has no default.
const SUBSTEPS: u32 = 4;

/// Every id stays valid, since nothing is destroyed.
struct World {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
    substeps: i32,
}

fn vector([x, y, _]: V3) -> b2Vec2 {
    b2Vec2 { x, y }
}

pub fn load(job: &Job) -> Loaded {
    // SAFETY: the definition starts from Box2D's default and outlives the call.
    let world = unsafe {
        let mut def = b2DefaultWorldDef();
        def.gravity = vector(job.scene.gravity());
        (def.enableSleep, def.workerCount) = (job.scene.sleeping, job.threads as i32);
        b2CreateWorld(&def)
    };
    let bodies = job.scene.bodies.iter().map(|body| add_body(world, body)).collect::<Option<_>>()?;
    Some(Box::new(World { world, bodies, substeps: job.substeps.unwrap_or(SUBSTEPS) as i32 }))
}

fn add_body(world: b2WorldId, body: &Body) -> Option<b2BodyId> {
    // SAFETY: the definitions start from Box2D's defaults and outlive the calls.
    unsafe {
        let (mut def, mut surface) = (b2DefaultBodyDef(), b2DefaultShapeDef());
        def.type_ = if body.dynamic { b2BodyType_b2_dynamicBody } else { b2BodyType_b2_staticBody };
        def.position = vector(body.position);
        (surface.density, surface.material.friction) = (body.density, body.friction);
        let id = b2CreateBody(world, &def);
        match body.shape {
            Shape::Sphere(radius) => b2CreateCircleShape(id, &surface, &b2Circle { center: vector([0.0; 3]), radius }),
            Shape::Box([x, y, _]) => b2CreatePolygonShape(id, &surface, &b2MakeBox(x, y)),
            _ => return None,
        };
        Some(id)
    }
}

impl Engine for World {
    fn step(&mut self) {
        // SAFETY: the id is valid.
        unsafe { b2World_Step(self.world, DT, self.substeps) }
    }

    fn state(&self, body: usize) -> State {
        let id = self.bodies[body];
        // SAFETY: the id is valid.
        unsafe {
            let (place, turn, speed) = (b2Body_GetPosition(id), b2Body_GetRotation(id), b2Body_GetLinearVelocity(id));
            let position = [place.x, place.y].map(f64::from);
            let spin = b2Body_GetAngularVelocity(id);
            State::flat(position, turn.s.atan2(turn.c), [speed.x, speed.y], spin, !b2Body_IsAwake(id))
        }
    }
}
