//! A windy yard in which every push, kick and spin is a call on a body.

use plummet_sketch::prelude_2d::*;

/// High enough that nothing wedges between a sail and the floor.
const HUB: [f32; 2] = [720.0, 340.0];

pub struct Forces {
    wind: Param<f32>,
    gust: f32,
    mill: BodyHandle,
    loose: Vec<BodyHandle>,
}

impl Sketch for Forces {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Wind, a vent, kicks and a mill, as forces, impulses and a torque");
        stage.help("Space", "kicks everything");
        stage.world_2d.set_bounds([0.0, 0.0], [960.0, 540.0])?;
        stage.world_2d.set_restitution(0.2)?;
        let sail = |angle| Part::new(Shape::capsule(7.0, 170.0)).rotated(angle);
        let mill = Body::dynamic(Shape::compound([sail(0.0), sail(std::f32::consts::FRAC_PI_2)])).density(5.0);
        let mill = stage.add_2d(mill.at(HUB), 0xF2EFE8)?;
        stage.world_2d.connect(None, mill, Joint::revolute(HUB))?;
        stage.add_2d(
            Body::fixed(Collider::new(Shape::rectangle(130.0, 380.0)).sensor()).at([250.0, 350.0]).name("vent"),
            0x2E6FB7,
        )?;
        let body = |i: usize| {
            let body = Body::dynamic(super::pyramid::shape(i)?)
                .at([60.0 + 70.0 * (i % 13) as f32, 80.0 + 80.0 * (i / 13) as f32]);
            let body = body.density(stage.random.range(0.6, 2.0));
            stage.add_2d(body, Color::palette(i))
        };
        let loose = (0..26).map(body).collect::<Result<_>>()?;
        Ok(Self { wind: stage.number("wind", 120.0, 0.0..=500.0), gust: 0.0, mill, loose })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        self.gust = self.wind.get() * stage.random.noise([0.4 * stage.time(), 0.5, 0.0]);
        let kick = stage.pressed(Key::Space) || (stage.every(5.0) && stage.is_unattended());
        for &body in &self.loose {
            let (place, mass) = stage.world_2d.body(body).map(|body| (body.position(), body.mass()))?;
            let in_vent = (place.x - 250.0).abs() < 65.0 && place.y > 160.0;
            let mut body = stage.world_2d.body_mut(body)?;
            body.apply_force([self.gust, if in_vent { -420.0 } else { 0.0 }])?;
            if kick {
                body.apply_impulse_at([0.0, -650.0 * mass], place + Vec2::X * stage.random.range(-4.0, 4.0))?;
            }
        }
        let spin = stage.world_2d.body(self.mill)?.angular_velocity();
        stage.world_2d.body_mut(self.mill)?.apply_torque(4e4 * (3.0 - spin))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let (from, reach) = (Vec2::new(480.0, 36.0), Vec2::X * self.gust);
        let barbs = [-1.0, 1.0].map(|side| from + reach + Vec2::new(-10.0 * self.gust.signum(), 7.0 * side));
        canvas.world().pen().stroke(0x8E99A8, 3.0).line(from, from + reach).polyline([
            barbs[0],
            from + reach,
            barbs[1],
        ]);
        Ok(())
    }
}
