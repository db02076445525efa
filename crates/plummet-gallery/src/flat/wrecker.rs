//! A wrecking ball on a chain, and a tower whose bricks shatter where it hits them hard.

use plummet_sketch::prelude_2d::*;
use std::f32::consts::FRAC_PI_2;

pub struct Wrecker {
    site: Site,
    gravity: Param<f32>,
    bounce: Param<f32>,
}

struct Site {
    ball: BodyHandle,
    bricks: Vec<BodyHandle>,
}

impl Site {
    fn build(stage: &mut Stage) -> Result<Self> {
        stage.world_2d.clear();
        let mut bricks = Vec::new();
        for row in 0..9 {
            let brick = Body::dynamic(Shape::rectangle(150.0, 54.0)).at([734.4, 1060.0 - 56.0 * (row as f32 + 0.5)]);
            bricks.push(stage.add_2d(brick.friction(0.6), Color::palette(row % 4))?);
        }
        let (anchor, step) = (Vec2::new(691.2, 130.0), Vec2::from_angle(FRAC_PI_2 + 1.65) * 91.0);
        let mut last = stage.add_2d(Body::fixed(Shape::circle(12.0)).at(anchor), 0x6B7484)?;
        for i in 0..7 {
            let (link, color) = match i {
                6 => (Body::dynamic(Shape::circle(56.0)).density(5.0), 0xF2EFE8),
                _ => (Body::dynamic(Shape::capsule_between(step * -0.42, step * 0.42, 13.0)), 0x8E99A8),
            };
            let link = stage.add_2d(link.at(anchor + step * (i as f32 + 0.5)), color)?;
            stage.world_2d.connect(last, link, Joint::revolute(anchor + step * i as f32))?;
            last = link;
        }
        Ok(Self { ball: last, bricks })
    }
}

impl Sketch for Wrecker {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A wrecking ball that shatters a tower of bricks");
        stage.help("Drag", "swings the ball");
        stage.help("Space", "builds a new tower");
        stage.size = [1080, 1080];
        stage.world_2d.set_bounds([0.0, 0.0], [1080.0, 1080.0])?;
        let (gravity, bounce) =
            (stage.number("gravity", 2600.0, 0.0..=6000.0), stage.number("bounce", 0.05, 0.0..=0.9));
        Ok(Self { site: Site::build(stage)?, gravity, bounce })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        stage.world_2d.set_gravity([0.0, self.gravity.get()])?;
        stage.world_2d.set_restitution(self.bounce.get())?;
        let Site { ball, bricks } = &mut self.site;
        for hit in stage.world_2d.contacts().began().filter(|hit| hit.speed > 900.0) {
            let brick = hit.other_than(*ball).and_then(Object::body);
            if let Some(place) = bricks.iter().position(|&whole| Some(whole) == brick) {
                let fracture = Fracture::new(6).around(hit.point).burst(250.0).seed(bricks.len() as u64);
                stage.shatter_2d(bricks.remove(place), fracture)?;
            }
        }
        if stage.pressed(Key::Space) {
            self.site = Site::build(stage)?;
        }
        stage.drag_bodies()
    }
}
