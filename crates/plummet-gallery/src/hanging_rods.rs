//! Strands of rods on ball joints, under a plate that sways and dips.

use libm::{cosf, sinf};
use plummet_sketch::prelude::*;

const RODS_PER_STRAND: usize = 10;
const HEIGHT: f32 = 4.0;
const RADIUS: f32 = 0.016;

pub struct HangingRods {
    plate: BodyHandle,
    sway: Param<f32>,
    /// Each rod, and how far above its middle its hook is.
    hooks: Vec<(BodyHandle, f32)>,
}

impl Sketch for HangingRods {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Rods on ball joints, under a plate that sways and dips");
        stage.camera = Camera::orbit([2.8, 2.5, 6.2], [0.0, 1.95, 0.0], 0.06);
        stage.lighting = Lighting::Studio;
        stage.world.set_ground(0.0)?;
        stage.world.set_drag(0.3)?;
        let plate = Body::kinematic(Shape::cylinder(1.35, 0.05)).at([0.0, HEIGHT + 0.025, 0.0]);
        let (plate, mut hooks) = (stage.add(plate, Look::metal(0xB9C2CE).roughness(0.4))?, Vec::new());
        let strands = stage.integer("strands", 15, 1..=60).get();
        for strand in 0..strands {
            // A sunflower's spiral spreads them evenly.
            let (angle, reach) = (2.4 * strand as f32, 1.25 * ((strand as f32 + 0.5) / strands as f32).sqrt());
            let (mut above, mut hook) = (plate, Vec3::new(reach * cosf(angle), HEIGHT, reach * sinf(angle)));
            for _ in 0..RODS_PER_STRAND {
                let length = stage.random.range(0.3, 0.39);
                let rod =
                    Body::dynamic(Shape::capsule(RADIUS, length - 2.0 * RADIUS)).at(hook - Vec3::Y * (0.5 * length));
                let rod = stage.add(rod.density(2700.0), Color::hex(0xD9432B).mix(0xFFC93C, 1.0 - hook.y / HEIGHT))?;
                stage.world.connect(above, rod, Joint::ball(hook))?;
                hooks.push((rod, 0.5 * length));
                (above, hook) = (rod, hook - Vec3::Y * length);
            }
        }
        Ok(Self { plate, sway: stage.number("sway", 0.6, 0.0..=1.5), hooks })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let (time, sway) = (stage.time() + stage.dt(), self.sway.get());
        // Each motion starts from rest.
        let wave = |rate: f32| 1.0 - cosf(rate * time);
        let place = [sway * 0.5 * (wave(1.9) - wave(0.7)), HEIGHT + 0.025 - 0.55 * wave(0.5), sway * 0.3 * wave(1.3)];
        let turn = Quat::from_axis_angle(Vec3::Y, sway * wave(1.1));
        stage.world.body_mut(self.plate)?.move_to(Pose::new(place, turn))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.world().fill(Look::metal(0x4A505C));
        for &(rod, height) in &self.hooks {
            canvas.inside(rod, |canvas| {
                canvas.translate([0.0, height, 0.0]).sphere(2.0 * RADIUS);
            });
        }
        Ok(())
    }
}
