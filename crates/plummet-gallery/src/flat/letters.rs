//! Soft letters. Each keeps its holes, and the dot of an i stays over its stem.

use plummet_sketch::prelude_2d::*;

pub struct Letters {
    memory: Param<f32>,
}

impl Letters {
    fn write(&self, stage: &mut Stage) -> Result<()> {
        stage.world_2d.clear();
        for (word, size, baseline) in [("SOFT", 290.0, 380.0), ("bodies", 200.0, 60.0)] {
            for letter in Text::new(word, size).at([480.0, baseline]).outlines()? {
                let (area, middle) = (letter.area(), letter.centroid());
                // Spread a little, since thickening has brought them close.
                let body = SoftBody::new(&letter).at([0.12 * (middle.x - 480.0), 0.0]).mass(area / 2e4);
                stage.world_2d.add_soft_body(body.shape_memory(self.memory.get()).friction(0.6))?;
            }
        }
        Ok(())
    }
}

impl Sketch for Letters {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Letters as soft bodies");
        stage.help("Drag", "pulls a letter");
        stage.help("Space", "drops them again");
        stage.world_2d.set_bounds([0.0, -400.0], [960.0, 540.0])?;
        let letters = Self { memory: stage.number("shape_memory", 0.3, 0.02..=1.0) };
        letters.write(stage).map(|()| letters)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.pressed(Key::Space) || (stage.every(7.0) && stage.is_unattended()) {
            self.write(stage)?;
        }
        stage.drag_bodies()
    }
}
