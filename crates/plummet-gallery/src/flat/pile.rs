//! Discs of mixed sizes, settling in a jar.

use plummet_sketch::prelude_2d::*;

pub struct Pile;

impl Sketch for Pile {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Discs of mixed sizes that settle into a heap");
        stage.help("Drag", "stirs the heap");
        stage.size = [1080, 1080];
        stage.world_2d.set_bounds([0.0, 0.0], [1080.0, 1080.0])?;
        stage.world_2d.set_particles_collide(true);
        let count = stage.integer("discs", 240, 1..=20_000).get();
        // More discs are smaller ones, so that they fill the jar as far.
        let scale = (240.0 / count as f32).sqrt().min(1.0);
        for _ in 0..count {
            let place = [stage.random.range(0.0, 1080.0), stage.random.range(0.0, 594.0)];
            stage.world_2d.add_particle(Particle::new(place).radius(scale * stage.random.range(14.0, 44.0)))?;
        }
        Ok(Self)
    }
}
