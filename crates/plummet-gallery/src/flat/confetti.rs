//! Gravity, wind and drag as forces on particles. The same gust throws the light pieces and barely bends the heavy ones.

use plummet_sketch::prelude_2d::*;

pub struct Confetti {
    wind: Param<f32>,
    pieces: Vec<ParticleHandle>,
}

impl Sketch for Confetti {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Light and heavy confetti in one gusty wind");
        stage.size = [1080, 1080];
        stage.world_2d.set_gravity([0.0, 340.0])?;
        stage.world_2d.set_drag(0.0)?;
        let piece = |_| {
            let place = [stage.random.range(0.0, 1080.0), stage.random.range(-1600.0, 1080.0)];
            stage.world_2d.add_particle(Particle::new(place).mass(stage.random.range(1.0, 6.0)))
        };
        let pieces = (0..210).map(piece).collect::<Result<_>>()?;
        Ok(Self { wind: stage.number("wind", 1500.0, 0.0..=4000.0), pieces })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let gust = Vec2::X * stage.random.noise([0.5 * stage.time(), 0.3, 0.0]) * self.wind.get();
        for &piece in &self.pieces {
            let (place, velocity) =
                stage.world_2d.particle(piece).map(|piece| (piece.position(), piece.linear_velocity()))?;
            let mut piece = stage.world_2d.particle_mut(piece)?;
            if place.y > 1110.0 {
                piece.place([stage.random.range(0.0, 1080.0), -30.0])?;
            } else if !(-30.0..1110.0).contains(&place.x) {
                piece.place([(place.x + 30.0).rem_euclid(1140.0) - 30.0, place.y])?;
                piece.push(velocity)?;
            }
            piece.apply_force(gust - velocity * 2.2)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let blend = canvas.blend();
        for (i, piece) in canvas.stage().world_2d.particles().enumerate() {
            canvas.pen().group(|pen| {
                pen.translate(piece.position_between_steps(blend)).rotate(piece.linear_velocity().angle());
                pen.fill(Color::palette(i)).rect([0.0, 0.0], [10.0 + 7.0 * piece.mass(), 9.0], 0.0);
            });
        }
        Ok(())
    }
}
