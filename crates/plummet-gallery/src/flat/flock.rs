//! Particles that flock by Reynolds's three rules: keep apart, fly alike, and stay together. Each rule is a force.

use plummet_sketch::prelude_2d::*;
use std::f32::consts::TAU;

/// What leaves by one edge comes back by the other.
const SKY: Vec2 = Vec2::new(960.0, 540.0);
/// How far a bird sees, how near it lets another come, and how far it keeps from the pointer, in pixels.
const SIGHT: f32 = 70.0;
const ROOM: f32 = 26.0;
const FEAR: f32 = 130.0;
/// In pixels a second.
const CRUISE: f32 = 140.0;

#[derive(Clone, Copy)]
struct Bird {
    handle: ParticleHandle,
    place: Vec2,
    velocity: Vec2,
}

pub struct Flock {
    separation: Param<f32>,
    alignment: Param<f32>,
    cohesion: Param<f32>,
}

impl Sketch for Flock {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Particles that keep apart, fly alike and stay together");
        stage.help("Hold the mouse", "scares them off");
        stage.world_2d.set_gravity(Vec2::ZERO)?;
        stage.world_2d.set_drag(0.0)?;
        for _ in 0..stage.integer("birds", 200, 1..=1000).get() {
            let place = [stage.random.range(0.0, SKY.x), stage.random.range(0.0, SKY.y)];
            let velocity = Vec2::from_angle(stage.random.range(0.0, TAU)) * CRUISE;
            stage.world_2d.add_particle(Particle::new(place).linear_velocity(velocity))?;
        }
        let [separation, alignment, cohesion] =
            ["separation", "alignment", "cohesion"].map(|rule| stage.number(rule, 1.0, 0.0..=3.0));
        Ok(Self { separation, alignment, cohesion })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let see = |it: ParticleRef| Bird {
            handle: it.handle(),
            place: it.position().to_vec2(),
            velocity: it.linear_velocity(),
        };
        let (birds, mouse): (Vec<Bird>, _) = (stage.world_2d.particles().map(see).collect(), stage.mouse());
        for bird in &birds {
            let whim = stage.random.noise([0.004 * bird.place.x, 0.004 * bird.place.y, 0.3 * stage.time()]);
            let heading = bird.velocity.normalize();
            let own = (heading * CRUISE - bird.velocity) * 2.0 + heading.perpendicular() * (160.0 * whim);
            let fright = if mouse.held { shun(offset(bird.place, mouse.position.into()), FEAR) } else { Vec2::ZERO };
            let mut particle = stage.world_2d.particle_mut(bird.handle)?;
            let wrapped = Vec2::new(bird.place.x.rem_euclid(SKY.x), bird.place.y.rem_euclid(SKY.y));
            if wrapped != bird.place {
                particle.place(wrapped)?;
                particle.push(bird.velocity)?;
            }
            particle.apply_force(self.steering(bird, &birds) + own + fright * 2000.0)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let blend = canvas.blend();
        for bird in canvas.stage().world_2d.particles() {
            let heading = bird.linear_velocity().normalize();
            let color = Color::hex(0x5BC0EB).mix(0xF2A93B, 0.5 + 0.5 * heading.x).mix(0xF25C54, 0.7 * heading.y);
            canvas.pen().group(|pen| {
                pen.translate(bird.position_between_steps(blend)).rotate(heading.angle());
                pen.fill(color).polygon([[10.0, 0.0], [-7.0, 6.0], [-3.0, 0.0], [-7.0, -6.0]]);
            });
        }
        Ok(())
    }
}

impl Flock {
    /// The force of the three rules, on a bird of 1 kg.
    fn steering(&self, bird: &Bird, birds: &[Bird]) -> Vec2 {
        let ([mut apart, mut alike, mut together], mut seen) = ([Vec2::ZERO; 3], 0.0_f32);
        for other in birds {
            let way = offset(bird.place, other.place);
            if way.dot(way) < SIGHT * SIGHT && other.handle != bird.handle {
                apart += shun(way, ROOM);
                alike += other.velocity - bird.velocity;
                together += way;
                seen += 1.0;
            }
        }
        let social = alike * (3.0 * self.alignment.get()) + together * (2.5 * self.cohesion.get());
        apart * (500.0 * self.separation.get()) + social / seen.max(1.0)
    }
}

/// The shortest way between two places, which may be across an edge.
fn offset(from: Vec2, to: Vec2) -> Vec2 {
    let shortest = |gap: f32, span: f32| if gap.abs() > 0.5 * span { gap - span.copysign(gap) } else { gap };
    Vec2::new(shortest(to.x - from.x, SKY.x), shortest(to.y - from.y, SKY.y))
}

/// Away from what lies that way: a length of 1 close to it, and none beyond `reach`.
fn shun(way: Vec2, reach: f32) -> Vec2 {
    way.normalize() * (way.length() / reach - 1.0).min(0.0)
}
