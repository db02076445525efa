//! A pin table whose balls can be held to its plane, made heavy or weightless, and swept along their paths or not.

use plummet_sketch::prelude::*;
use std::collections::VecDeque;

const HALF_WIDTH: f32 = 2.4;
const HEIGHT: f32 = 4.4;
const RADIUS: f32 = 0.11;
/// Thin enough for a shot to jump.
const RAIL: f32 = 0.04;

pub struct Bagatelle {
    balls: VecDeque<BodyHandle>,
    flat: Param<bool>,
    weight: Param<f32>,
    checks_path: Param<bool>,
}

impl Sketch for Bagatelle {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A pin table, with locks, gravity and path checks for each ball");
        stage.help("Space", "fires a shot at the rail");
        stage.camera = Camera::fixed([1.6, 3.0, 7.8], [0.0, 2.2, 0.0]);
        stage.lighting = Lighting::Studio;
        stage.world.set_ground(0.0)?;
        stage.add(Body::fixed(Shape::cuboid(2.0 * HALF_WIDTH, HEIGHT, 0.1)).at([0.0, 0.5 * HEIGHT, -0.3]), 0x1F5C4D)?;
        let mut rail = |width: f32, height: f32, x: f32, y: f32| {
            stage.add(Body::fixed(Shape::cuboid(width, height, 0.5)).at([x, y, 0.0]), 0xC9A36B)
        };
        rail(2.0 * HALF_WIDTH, RAIL, 0.0, HEIGHT)?;
        for slot in -4..=4_i32 {
            let height = if slot.abs() == 4 { HEIGHT } else { 0.9 };
            rail(RAIL, height, 0.25 * HALF_WIDTH * slot as f32, 0.5 * height)?;
        }
        let pin = Body::fixed(Shape::cylinder(0.04, 0.5)).rotated(Quat::from_arc(Vec3::Y, Vec3::Z));
        for (row, column) in (0..6).flat_map(|row| (0..9 - row % 2).map(move |column| (row, column))) {
            let place = [0.5 * (column as f32 - 4.0) + 0.25 * (row % 2) as f32, 1.35 + 0.43 * row as f32, 0.0];
            stage.add(pin.clone().at(place), Look::metal(0xE8C170))?;
        }
        Ok(Self {
            balls: VecDeque::new(),
            flat: stage.switch("flat", true),
            weight: stage.number("weight", 1.0, 0.0..=4.0),
            checks_path: stage.switch("checks_path", true),
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.every(0.12) {
            let nudge = stage.random.vector(0.6);
            self.launch(stage, nudge.x, nudge, Look::metal(0xD5DAE1).roughness(0.25))?;
        }
        if stage.pressed(Key::Space) || (stage.is_unattended() && stage.time() > 1.0 && stage.every(2.0)) {
            self.launch(stage, -2.0, Vec3::new(120.0, -4.0, 0.0), Look::new(0xE4572E))?;
        }
        let surplus = self.balls.len().saturating_sub(70);
        self.balls.drain(..surplus).try_for_each(|ball| stage.world.remove_body(ball))?;
        for &ball in &self.balls {
            let mut ball = stage.world.body_mut(ball)?;
            ball.set_locks(if self.flat.get() { Locks::PLANE } else { Locks::NONE });
            ball.set_gravity_scale(self.weight.get())?;
            ball.set_checks_path(self.checks_path.get());
        }
        stage.drag_bodies()
    }
}

impl Bagatelle {
    fn launch(&mut self, stage: &mut Stage, x: f32, velocity: Vec3, look: Look) -> Result<()> {
        let ball = Body::dynamic(Shape::sphere(RADIUS)).at([x, HEIGHT - 0.3, 0.0]).linear_velocity(velocity);
        self.balls.push_back(stage.add(ball.restitution(0.35).friction(0.1), look)?);
        Ok(())
    }
}
