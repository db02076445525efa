//! Beads on springs, hung from a pin. Each spring blushes as it is strained.

use plummet_sketch::prelude_2d::*;

pub struct Strand;

impl Sketch for Strand {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A strand of beads on springs");
        stage.help("Drag", "pulls a bead");
        stage.size = [1080, 1080];
        let (stiffness, world) = (stage.number("stiffness", 0.9, 0.05..=1.0).get(), &mut stage.world_2d);
        world.set_gravity([0.0, 1600.0])?;
        let mut last = world.add_particle(Particle::new([540.0, 140.0]).pinned())?;
        for i in 1..15 {
            let bead = world.add_particle(Particle::new([540.0 + 16.0 * i as f32, 140.0 + 42.0 * i as f32]))?;
            world.add_spring(Spring::new(last, bead).stiffness(stiffness))?;
            last = bead;
        }
        Ok(Self)
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let (world, blend) = (&canvas.stage().world_2d, canvas.blend());
        for spring in world.springs() {
            let [from, to] =
                spring.particles().map(|end| world.particle(end).map(|end| end.position_between_steps(blend)));
            let color = Color::hex(0x8E99A8).mix(0xF25C54, (8.0 * spring.strain()).clamp(0.0, 1.0));
            canvas.pen().stroke(color, 5.0).line(from?, to?);
        }
        let pen = canvas.pen().stroke(Color::NONE, 0.0).fill(0xF2CC8F);
        world.particles().for_each(|bead| _ = pen.circle(bead.position_between_steps(blend), 9.0));
        Ok(())
    }
}
