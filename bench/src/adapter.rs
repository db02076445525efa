//! Plummet, through its public API.

use crate::adapter_2d::Plummet2;
use bench_protocol::{self as neutral, DT, Engine, Job, RAY_LENGTH, Saving, State, V3};
use plummet::Result;
use plummet::d3::{Body, BodyHandle, Joint, JointKind, Motor, Point, Quat, Shape, Timings, Transform, Vec3, World};
use std::cell::RefCell;
use std::f32::consts::FRAC_1_SQRT_2;
use std::time::Duration;

/// The part of all stages that threads have not shared.
pub const SERIAL: &str = "on one thread";
const STAGES: [&str; 9] =
    ["characters", "broad phase", "narrow phase", "islands", "solve", "sweeps", "sleep", "events", SERIAL];

/// The world of the job's dimension.
pub fn load(job: &Job) -> Result<Box<dyn Engine>> {
    Ok(if job.scene.flat { Box::new(Plummet2::load(job)?) } else { Box::new(Plummet::load(job)?) })
}

/// Summed over all steps.
#[derive(Default)]
pub struct StageTimes([Duration; STAGES.len()]);

impl StageTimes {
    pub fn add(&mut self, timings: Timings) {
        let Timings { characters, broad_phase, narrow_phase, islands, solve, sweeps, sleep, events, .. } = timings;
        let serial = timings.total().saturating_sub(timings.shared);
        let times = [characters, broad_phase, narrow_phase, islands, solve, sweeps, sleep, events, serial];
        self.0.iter_mut().zip(times).for_each(|(sum, time)| *sum += time);
    }

    pub fn named(&self) -> Vec<(String, Duration)> {
        STAGES.map(String::from).into_iter().zip(self.0).collect()
    }
}

pub struct Plummet {
    world: World,
    bodies: Vec<BodyHandle>,
    shapes: Shapes,
    stage_times: StageTimes,
}

impl Plummet {
    pub fn load(job: &Job) -> Result<Self> {
        let mut world = World::new();
        world.set_gravity(job.scene.gravity())?;
        world.set_sleeping(job.scene.sleeping);
        world.set_threads(job.threads)?;
        world.set_substeps(job.substeps)?;
        let mut shapes = Shapes::default();
        let bodies = job.scene.bodies.iter().map(|source| world.add_body(body(source, shapes.get(&source.shape)?)));
        let bodies = bodies.collect::<Result<Vec<_>>>()?;
        for source in &job.scene.joints {
            let [first, second] = source.bodies.map(|index| bodies[index]);
            world.connect(first, second, joint(source))?;
        }
        Ok(Self { world, bodies, shapes, stage_times: Default::default() })
    }
}

/// Shares equal shapes between bodies, as a game would.
#[derive(Default)]
struct Shapes(Vec<(neutral::Shape, Shape)>);

impl Shapes {
    fn get(&mut self, source: &neutral::Shape) -> Result<Shape> {
        if let Some((_, made)) = self.0.iter().find(|(seen, _)| seen == source) {
            return Ok(made.clone());
        }
        let made = shape(source)?;
        self.0.push((source.clone(), made.clone()));
        Ok(made)
    }
}

fn shape(source: &neutral::Shape) -> Result<Shape> {
    Ok(match *source {
        neutral::Shape::Sphere(radius) => Shape::sphere(radius),
        neutral::Shape::Box([x, y, z]) => Shape::cuboid(2.0 * x, 2.0 * y, 2.0 * z),
        neutral::Shape::Capsule { half_height, radius } => Shape::capsule(radius, 2.0 * half_height),
        neutral::Shape::Cylinder { half_height, radius } => Shape::cylinder(radius, 2.0 * half_height),
        neutral::Shape::Hull(ref hull) => Shape::convex_hull(hull.points.iter().copied())?,
        neutral::Shape::Mesh(ref mesh) => Shape::mesh(mesh.points.iter().copied(), mesh.faces.iter().copied())?,
    })
}

fn body(source: &neutral::Body, shape: Shape) -> Body {
    let body = if source.dynamic {
        Body::dynamic(shape).linear_velocity(source.velocity).angular_velocity(source.spin)
    } else if source.is_kinematic() {
        Body::kinematic(shape).center_of_mass(Vec3::ZERO).angular_velocity(source.spin)
    } else {
        Body::fixed(shape)
    };
    let body = body.at(source.position).rotated(source.rotation);
    let body = body.density(source.density).friction(source.friction).restitution(source.restitution);
    if source.restless { body.keep_awake() } else { body }
}

fn joint(source: &neutral::Joint) -> Joint {
    let [first, second] = source.anchors;
    let neutral::JointKind::Hinge(spring) = source.kind else {
        return Joint::from_frames(JointKind::Ball, first, second);
    };
    let x_to_z = Quat::from([0.0, -FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2]);
    let hinge = Joint::from_frames(JointKind::Revolute, Transform::new(first, x_to_z), Transform::new(second, x_to_z));
    match spring {
        Some(spring) => hinge.motor(Motor::position(spring.target).frequency(spring.hertz, spring.damping_ratio)),
        None => hinge,
    }
}

impl Engine for Plummet {
    fn step(&mut self) {
        self.world.step(DT).expect("the step's length is valid");
        self.stage_times.add(self.world.timings());
    }

    fn replace(&mut self, index: usize, new: &neutral::Body) {
        let added = self.world.remove_body(self.bodies[index]).and(self.shapes.get(&new.shape));
        self.bodies[index] = added.and_then(|shape| self.world.add_body(body(new, shape))).expect("it has loaded once");
    }

    fn state(&self, body: usize) -> State {
        let body = self.world.body(self.bodies[body]).expect("every handle is live");
        State {
            position: body.position().into(),
            rotation: body.rotation().into(),
            velocity: body.linear_velocity().into(),
            spin: body.angular_velocity().into(),
            asleep: body.is_asleep(),
        }
    }

    fn cast_ray(&self, origin: V3, direction: V3) -> Option<f32> {
        let from = Point::from(origin);
        let ray = self.world.ray(from, from + Vec3::from(direction) * RAY_LENGTH).expect("the ray is finite");
        ray.first().map(|hit| hit.distance)
    }

    fn save_and_restore(&mut self) -> Vec<Saving> {
        let checkpoint = RefCell::new(self.world.checkpoint());
        let in_memory = Saving::time(
            self,
            |it| it.world.checkpoint_into(&mut checkpoint.borrow_mut()),
            |it, ()| {
                it.world.roll_back(&checkpoint.borrow());
                0
            },
        );
        let as_bytes = Saving::time(
            self,
            |it| it.world.snapshot(),
            |it, snapshot| {
                it.world.restore(&snapshot).expect("what was just written reads back");
                snapshot.as_bytes().len()
            },
        );
        vec![in_memory, as_bytes]
    }

    fn stages(&self) -> Vec<(String, Duration)> {
        self.stage_times.named()
    }
}
