//! Chains to grab and fling. Their weights are 1, 10, 100 and 1,000 times as heavy as a link, and none stretches.

use plummet_sketch::prelude_2d::*;

const PITCH: f32 = 26.0;

pub struct Chains;

impl Sketch for Chains {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Hinged chains with weights of up to a thousand links");
        stage.help("Drag", "flings a link");
        let links = stage.integer("links", 14, 2..=18).get();
        for (i, mass) in [1.0, 10.0, 100.0, 1000.0].into_iter().enumerate() {
            let (mut hinge, step) =
                (Vec2::new(210.0 + 180.0 * i as f32, 40.0), Vec2::from_angle(0.9 - 0.2 * i as f32) * PITCH);
            let mut last = stage.add_2d(Body::fixed(Shape::circle(8.0)).at(hinge), 0x6B7484)?;
            for link in 0..=links {
                let radius = 12.0 + 6.0 * i as f32;
                let (body, color) = match link < links {
                    true => (
                        Body::dynamic(Shape::capsule_between(step * 0.15, step * 0.85, 5.0)).mass(1.0).at(hinge),
                        Color::hex(0x8E99A8),
                    ),
                    false => (
                        Body::dynamic(Shape::circle(radius)).mass(mass).at(hinge + step * (radius / PITCH)),
                        Color::palette(i),
                    ),
                };
                let body = stage.add_2d(body, color)?;
                stage.world_2d.connect(last, body, Joint::revolute(hinge))?;
                (last, hinge) = (body, hinge + step);
            }
        }
        Ok(Self)
    }
}
