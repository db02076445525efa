//! Boxes and discs that land on their corners and come to rest in a jumble.

use plummet_sketch::prelude_2d::*;

pub struct Tumble;

impl Sketch for Tumble {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Boxes and discs that fall into a jumble");
        stage.help("Drag", "throws a body");
        stage.size = [1080, 1080];
        stage.world_2d.set_gravity([0.0, 2200.0])?;
        stage.world_2d.set_bounds([0.0, 0.0], [1080.0, 1080.0])?;
        for i in 0..24 {
            let place = [90.0 + 180.0 * (i % 6) as f32, 80.0 + 150.0 * (i / 6) as f32];
            if i % 4 == 3 {
                stage.add_2d(Body::dynamic(Shape::circle(36.0)).at(place).friction(0.5), 0xF2EFE8)?;
            } else {
                let brick = Body::dynamic(Shape::rounded_rectangle(130.0, 46.0, 4.0)).at(place).friction(0.6);
                let brick = brick.rotated(stage.random.range(0.0, std::f32::consts::TAU));
                stage.add_2d(brick, Color::palette(i % 4))?;
            }
        }
        Ok(Self)
    }
}
