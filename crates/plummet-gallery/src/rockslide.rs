//! Rocks that roll down the ravines of an island, into the sea.

use crate::island::Island;
use plummet_sketch::prelude::*;
use std::collections::VecDeque;

pub struct Rockslide {
    land: Mesh,
    summit: Vec3,
    most: Param<i32>,
    rocks: VecDeque<(BodyHandle, Color)>,
}

impl Sketch for Rockslide {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Rocks that roll down the ravines of an eroded island");
        stage.camera = Camera::orbit([7.5, 6.5, 11.0], [0.0, 1.1, 0.0], 0.08);
        let (shape, land) = Island::grow(stage.integer("seed", 1, 0..=9999).get() as u64).land(0.15)?;
        let vertices = shape.triangles()?.vertices;
        let summit = vertices.iter().fold(Vec3::ZERO, |top, &vertex| if vertex.y > top.y { vertex } else { top });
        stage.world.add_body(Body::fixed(shape).friction(0.55))?;
        stage.world.set_ground(-0.3)?;
        stage.world.set_water(Water::new(0.0))?;
        Ok(Self { land, summit, most: stage.integer("rocks", 120, 1..=2000), rocks: VecDeque::new() })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.every(0.07) {
            let size = stage.random.range(0.18, 0.34);
            let shapes =
                [Shape::sphere(0.6 * size), Shape::cuboid(size, 0.8 * size, size), Shape::cone(0.6 * size, size)];
            let rock = Body::dynamic(&shapes[stage.random.index(shapes.len())])
                .at(self.summit + Vec3::Y * 1.2 + stage.random.vector(1.0).scale([1.1, 0.4, 1.1].into()))
                .rotated(stage.random.rotation())
                .density(2600.0);
            let color = Color::hex(0xB5532F).mix(0x4B4340, stage.random.range(0.0, 1.0));
            self.rocks.push_back((stage.world.add_body(rock)?, color));
        }
        for (rock, _) in self.rocks.drain(..self.rocks.len().saturating_sub(self.most.get() as usize)) {
            stage.world.remove_body(rock)?;
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.fill(Look::new(0xFFFFFF).roughness(0.9)).mesh(&self.land);
        canvas.fill(Look::new(0x2C7C96).roughness(0.3)).floor();
        for &(rock, color) in &self.rocks {
            canvas.fill(Look::new(color).roughness(0.8)).body(rock);
        }
        Ok(())
    }
}
