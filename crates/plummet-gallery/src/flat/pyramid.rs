//! A pyramid to knock down, under a rain of every kind of shape.

use plummet_sketch::prelude_2d::*;
use std::collections::VecDeque;
use std::f32::consts::TAU;

/// The oldest of the rain goes when there is more than this.
const KEPT: usize = 60;

#[derive(Default)]
pub struct Pyramid {
    rain: VecDeque<BodyHandle>,
}

impl Sketch for Pyramid {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A pyramid, a cannon ball, and a rain of mixed shapes");
        stage.help("Space", "fires a ball");
        stage.world_2d.set_bounds([0.0, -200.0], [960.0, 540.0])?;
        stage.world_2d.set_restitution(0.1)?;
        let rows = stage.integer("rows", 14, 1..=60).get();
        let side = (400.0 / rows as f32).min(40.0);
        for (row, column) in (0..rows).flat_map(|row| (0..rows - row).map(move |column| (row, column))) {
            let place = [
                580.0 + 1.04 * side * (column as f32 - 0.5 * (rows - row - 1) as f32),
                540.0 - side * (row as f32 + 0.5),
            ];
            let color = Color::palette(0)
                .mix(Color::palette(1), row as f32 / rows as f32)
                .mix(Color::WHITE, 0.1 * (column % 2) as f32);
            stage.add_2d(Body::dynamic(Shape::rectangle(side, side)).at(place).friction(0.6), color)?;
        }
        Ok(Self::default())
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.pressed(Key::Space) || (stage.at(1.5) && stage.is_unattended()) {
            let ball =
                Body::dynamic(Shape::circle(30.0)).density(12.0).at([40.0, 380.0]).linear_velocity([1500.0, -150.0]);
            self.rain.push_back(stage.add_2d(ball, 0xF2EFE8)?);
        }
        if stage.every(0.3) {
            let (kind, x) = (stage.random.index(5), stage.random.range(40.0, 260.0));
            let drop = Body::dynamic(shape(kind)?).at([x, -40.0]).angular_velocity(stage.random.range(-4.0, 4.0));
            self.rain.push_back(stage.add_2d(drop, Color::palette(2 + kind))?);
        }
        self.rain
            .drain(..self.rain.len().saturating_sub(KEPT))
            .try_for_each(|body| stage.world_2d.remove_body(body))?;
        stage.drag_bodies()
    }
}

/// One of five shapes, each about 50 across.
pub fn shape(kind: usize) -> Result<Shape> {
    let ring = |count: usize, radii: [f32; 2]| -> Vec<Vec2> {
        (0..count).map(|i| Vec2::from_angle(TAU * i as f32 / count as f32) * radii[i % 2]).collect()
    };
    Ok(match kind % 5 {
        0 => Shape::circle(20.0),
        1 => Shape::capsule(11.0, 32.0),
        2 => Shape::polygon(ring(5, [24.0; 2]))?,
        3 => Shape::outline(&Outline::new(ring(10, [28.0, 13.0]))?),
        _ => Shape::outline(&Outline::from_contours([ring(6, [25.0; 2]), ring(6, [13.0; 2])])?),
    })
}
