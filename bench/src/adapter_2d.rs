//! Plummet's 2D world, through its public API.

use crate::adapter::StageTimes;
use bench_protocol::{self as neutral, DT, Engine, Job, State};
use plummet::d2::{Body, BodyHandle, BodyKind, Error, ErrorKind, Result, Shape, World};
use std::time::Duration;

pub struct Plummet2 {
    world: World,
    bodies: Vec<BodyHandle>,
    stage_times: StageTimes,
}

impl Plummet2 {
    pub fn load(job: &Job) -> Result<Self> {
        let (mut world, [x, y, _]) = (World::new(), job.scene.gravity());
        world.set_gravity([x, y])?;
        world.set_sleeping(job.scene.sleeping);
        world.set_threads(job.threads)?;
        world.set_substeps(job.substeps)?;
        let bodies = job.scene.bodies.iter().map(|source| world.add_body(body(source)?)).collect::<Result<_>>()?;
        Ok(Self { world, bodies, stage_times: StageTimes::default() })
    }
}

fn body(source: &neutral::Body) -> Result<Body> {
    let shape = match source.shape {
        neutral::Shape::Sphere(radius) => Shape::circle(radius),
        neutral::Shape::Box([x, y, _]) => Shape::rectangle(2.0 * x, 2.0 * y),
        _ => return Err(Error::new(ErrorKind::Unsupported, "a flat scene holds only circles and boxes")),
    };
    let (kind, [x, y, _]) = (if source.dynamic { BodyKind::Dynamic } else { BodyKind::Static }, source.position);
    Ok(Body::new(kind).collider(shape).at([x, y]).density(source.density).friction(source.friction))
}

impl Engine for Plummet2 {
    fn step(&mut self) {
        self.world.step(DT).expect("the step's length is valid");
        self.stage_times.add(self.world.timings());
    }

    fn state(&self, body: usize) -> State {
        let body = self.world.body(self.bodies[body]).expect("no body is removed");
        let (position, velocity) = (body.position().to_array(), body.linear_velocity().to_array());
        State::flat(position, body.rotation(), velocity, body.angular_velocity(), body.is_asleep())
    }

    fn stages(&self) -> Vec<(String, Duration)> {
        self.stage_times.named()
    }
}
