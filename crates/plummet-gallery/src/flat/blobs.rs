//! Lumpy soft bodies, sloshing under a gravity that swings from side to side.

use plummet_sketch::prelude_2d::*;
use std::f32::consts::TAU;

pub struct Blobs {
    memory: Param<f32>,
    swing: Param<f32>,
    blobs: Vec<SoftBodyHandle>,
}

impl Sketch for Blobs {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Soft blobs and a few marbles under a swinging gravity");
        stage.help("Drag", "pulls a blob");
        stage.world_2d.set_bounds([0.0, 0.0], [960.0, 540.0])?;
        let mut blobs = Vec::new();
        for i in 0..9 {
            let (radius, place) =
                (stage.random.range(58.0, 76.0), [100.0 + 95.0 * i as f32, 130.0 + 180.0 * (i % 2) as f32]);
            let rim = (0..48).map(|point| Vec2::from_angle(TAU * point as f32 / 48.0));
            let lumpy = rim.map(|way| way * radius * (1.0 + 0.3 * stage.random.noise([way.x, way.y, 3.3 * i as f32])));
            blobs.push(stage.world_2d.add_soft_body(SoftBody::new(&Outline::new(lumpy)?).at(place))?);
            stage.add_2d(Body::dynamic(Shape::circle(13.0)).at([place[0], 16.0]).density(3.0), 0x8E99A8)?;
        }
        let (memory, swing) = (stage.number("shape_memory", 0.05, 0.0..=1.0), stage.number("swing", 0.7, 0.0..=3.0));
        Ok(Self { memory, swing, blobs })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let lean = self.swing.get() * libm::sinf(0.9 * stage.time());
        stage.world_2d.set_gravity((Vec2::Y * 980.0).rotated(lean))?;
        for &blob in &self.blobs {
            stage.world_2d.soft_body_mut(blob)?.set_shape_memory(self.memory.get())?;
        }
        stage.drag_bodies()
    }
}
