//! A disc, and then a stream of shapes, that break at the top of their arcs.

use plummet_sketch::prelude_2d::*;

pub struct Break {
    pieces: Param<i32>,
    thrown: usize,
    rising: Vec<BodyHandle>,
}

impl Sketch for Break {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Shapes that break at the top of their arcs");
        stage.help("Space", "throws another");
        stage.size = [1080, 1080];
        stage.world_2d.set_gravity([0.0, 2200.0])?;
        let disc = Body::dynamic(Shape::circle(170.0)).at([540.0, 1300.0]).linear_velocity([0.0, -2300.0]);
        Ok(Self {
            pieces: stage.integer("pieces", 11, 2..=200),
            thrown: 1,
            rising: vec![stage.add_2d(disc, 0xF2A93B)?],
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if (stage.time() > 1.5 && stage.every(0.55)) || stage.pressed(Key::Space) {
            let (x, shape) = (stage.random.range(180.0, 900.0), super::pyramid::shape(self.thrown)?.scaled([5.0, 5.0]));
            let body = Body::dynamic(shape).at([x, 1300.0]).angular_velocity(stage.random.range(-3.0, 3.0));
            let body = body.linear_velocity([0.4 * (540.0 - x), stage.random.range(-2500.0, -2000.0)]);
            self.rising.push(stage.add_2d(body, Color::palette(self.thrown))?);
            self.thrown += 1;
        }
        for body in std::mem::take(&mut self.rising) {
            let (place, velocity) = stage.world_2d.body(body).map(|body| (body.position(), body.linear_velocity()))?;
            if velocity.y < 0.0 {
                self.rising.push(body);
                continue;
            }
            let impact = place + Vec2::new(stage.random.range(-60.0, 60.0), stage.random.range(-60.0, 60.0));
            let fracture = Fracture::new(self.pieces.get() as usize).around(impact).burst(300.0);
            for shard in stage.shatter_2d(body, fracture.seed(3 + self.thrown as u64))? {
                stage.world_2d.body_mut(shard)?.set_angular_velocity(stage.random.range(-3.0, 3.0))?;
            }
        }
        // A shard that a thrown shape strikes can fly several stages high.
        let is_gone = |at: Vec2| at.y > 1500.0 || (at - Vec2::new(540.0, 540.0)).length() > 2500.0;
        let gone = stage.world_2d.bodies().filter(|body| is_gone(body.position().to_vec2()));
        let gone: Vec<_> = gone.map(|body| body.handle()).collect();
        self.rising.retain(|body| !gone.contains(body));
        gone.into_iter().try_for_each(|body| stage.world_2d.remove_body(body))
    }
}
