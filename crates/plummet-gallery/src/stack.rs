//! A steel ball thrown into a pyramid.

use plummet_sketch::prelude::*;

const SIDE: f32 = 0.5;

pub struct Stack {
    speed: Param<f32>,
    /// Of the pyramid, in metres.
    height: f32,
}

impl Sketch for Stack {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A steel ball thrown into a pyramid");
        stage.help("Space", "throws a ball at the pointer");
        let rows = stage.integer("rows", 9, 2..=100).get();
        let height = rows as f32 * SIDE;
        stage.camera = Camera::fixed(Vec3::new(1.15, 0.85, 2.05) * height, [0.0, 0.36 * height, -0.2 * height]);
        stage.world.set_ground(0.0)?;
        let block = Shape::cuboid(SIDE, SIDE, SIDE);
        for row in 0..rows {
            let color = Color::hex(0xD9432B).mix(0xFFC93C, row as f32 / (rows - 1) as f32);
            for column in 0..rows - row {
                let x = 1.04 * SIDE * (column as f32 - 0.5 * (rows - row - 1) as f32);
                let body = Body::dynamic(block.clone()).at([x, (row as f32 + 0.5) * SIDE, 0.0]).density(300.0);
                let shade = stage.random.range(0.0, 0.14);
                stage.add(body, color.mix(0xFFF3E0, shade))?;
            }
        }
        Ok(Self { speed: stage.number("speed", 11.0, 2.0..=60.0), height })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.pressed(Key::Space) {
            let (eye, direction) = stage.mouse_ray()?;
            self.throw(stage, eye + direction * self.height, direction * self.speed.get())?;
        }
        if stage.is_unattended() && stage.at(0.5) {
            // Aimed high by as much as it will drop on the way.
            let (from, target) = (Vec3::new(-0.5, 0.3, 1.8) * self.height, Vec3::new(0.0, 0.33 * self.height, 0.0));
            let flight = (target - from).length() / self.speed.get();
            self.throw(stage, from.into(), (target - from) / flight - stage.world.gravity() * (0.5 * flight))?;
        }
        stage.drag_bodies()
    }
}

impl Stack {
    fn throw(&self, stage: &mut Stage, from: Point, velocity: Vec3) -> Result<BodyHandle> {
        let ball = Body::dynamic(Shape::sphere(0.14 * self.height)).at(from).linear_velocity(velocity).name("ball");
        stage.add(ball.material(Material::new().rolling_resistance(0.1)), Look::metal(0xC9D2DC))
    }
}
