//! Solids that are thrown up, and break at the top of their arcs.

use plummet_sketch::prelude::*;
use std::collections::VecDeque;

/// The pieces of this many solids lie about before the oldest are swept up.
const KEPT: usize = 5;

pub struct Burst {
    pieces: Param<i32>,
    speed: Param<f32>,
    thrown: usize,
    rising: Vec<(BodyHandle, Color)>,
    wrecks: VecDeque<Vec<BodyHandle>>,
}

impl Sketch for Burst {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Solids that break at the top of their arcs");
        stage.help("Space", "throws another");
        stage.camera = Camera::orbit([0.0, 3.6, 11.0], [0.0, 2.0, 0.0], 0.08);
        stage.world.set_ground(0.0)?;
        let (pieces, speed) = (stage.integer("pieces", 24, 2..=400), stage.number("burst", 1.6, 0.0..=8.0));
        Ok(Self { pieces, speed, thrown: 0, rising: Vec::new(), wrecks: VecDeque::new() })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.at(0.1) || stage.every(1.1) || stage.pressed(Key::Space) {
            self.throw(stage)?;
        }
        for (body, color) in std::mem::take(&mut self.rising) {
            if stage.world.body(body)?.linear_velocity().y > 0.0 {
                self.rising.push((body, color));
            } else {
                self.shatter(stage, body, color)?;
            }
        }
        stage.drag_bodies()
    }
}

impl Burst {
    fn throw(&mut self, stage: &mut Stage) -> Result<()> {
        let (x, color) = ([-2.6, 2.6, 0.0][self.thrown % 3], Color::palette(self.thrown));
        let body = Body::dynamic(solid(self.thrown))
            .at([x, 1.3, 0.0])
            .linear_velocity([-0.25 * x, stage.random.range(6.0, 7.0), 0.0])
            .angular_velocity(stage.random.vector(2.0));
        self.rising.push((stage.add(body, color)?, color));
        self.thrown += 1;
        Ok(())
    }

    fn shatter(&mut self, stage: &mut Stage, body: BodyHandle, color: Color) -> Result<()> {
        let impact = stage.world.body(body)?.center_of_mass() + stage.random.direction() * 0.2;
        let fracture = Fracture::new(self.pieces.get() as usize).around(impact).burst(self.speed.get());
        let pieces = stage.world.shatter(body, fracture.seed(self.thrown as u64))?;
        for &piece in &pieces {
            let paleness = stage.random.range(0.0, 0.25);
            stage.paint(piece, color.mix(0xFFFFFF, paleness));
        }
        self.wrecks.push_back(pieces);
        let swept = self.wrecks.drain(..self.wrecks.len().saturating_sub(KEPT));
        swept.flatten().try_for_each(|piece| stage.world.remove_body(piece))
    }
}

fn solid(number: usize) -> Shape {
    let post = |x: f32| Part::new(Shape::cuboid(0.35, 1.0, 0.5)).at([x, -0.2, 0.0]);
    match number % 5 {
        0 => Shape::cuboid(1.1, 1.1, 1.1),
        1 => Shape::sphere(0.7),
        2 => Shape::compound([post(-0.55), post(0.55), Part::new(Shape::cuboid(1.5, 0.4, 0.5)).at([0.0, 0.5, 0.0])]),
        3 => Shape::cone(0.75, 1.4),
        _ => Shape::cylinder(0.55, 1.2),
    }
}
