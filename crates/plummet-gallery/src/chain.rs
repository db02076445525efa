//! A wrecking ball on a chain of ball joints.

use plummet_sketch::prelude::*;
use std::f32::consts::FRAC_PI_2;

const HOOK: Vec3 = Vec3::new(0.0, 5.0, 0.0);
const LENGTH: f32 = 3.4;
const RADIUS: f32 = 0.55;

pub struct Chain {
    links: Vec<BodyHandle>,
    ball: BodyHandle,
    /// The bodies that are drawn as their colliders.
    props: Vec<(BodyHandle, Look)>,
}

impl Sketch for Chain {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A wrecking ball on a chain");
        stage.help("Arrows or W A S D", "push the ball");
        let (count, mass) =
            (stage.integer("links", 16, 6..=60).get(), stage.number("mass", 400.0, 10.0..=2000.0).get());
        stage.camera = Camera::fixed([-6.0, 3.8, 9.6], [0.0, 2.5, 0.0]);
        stage.lighting = Lighting::Sunset;
        let world = &mut stage.world;
        world.set_ground(0.0)?;
        let post = Part::new(Shape::cuboid(0.3, 5.3, 0.3)).at([0.0, 2.65, -2.6]);
        let beam = Part::new(Shape::cuboid(0.26, 0.26, 3.2)).at([0.0, 5.13, -1.3]);
        let gallows = world.add_body(Body::fixed(Shape::compound([post, beam])).name("gallows"))?;

        let (pitch, tilt) = (LENGTH / count as f32, Quat::from_axis_angle(Vec3::Z, -1.35));
        let along = |distance: f32| HOOK + tilt * Vec3::new(0.0, -distance, 0.0);
        let (mut links, mut above) = (Vec::new(), gallows);
        for i in 0..count {
            let link = Body::dynamic(Shape::capsule(0.3 * pitch, 0.4 * pitch)).mass(12.0 * pitch).rotated(tilt);
            let link = world.add_body(link.at(along((i as f32 + 0.5) * pitch)).name(format!("link {i}")))?;
            world.connect(above, link, Joint::ball(along(i as f32 * pitch)))?;
            links.push(link);
            above = link;
        }
        let ball =
            world.add_body(Body::dynamic(Shape::sphere(RADIUS)).at(along(LENGTH + RADIUS)).mass(mass).name("ball"))?;
        world.connect(above, ball, Joint::ball(along(LENGTH)))?;

        let mut props = vec![(gallows, Look::new(0x6B4A32)), (ball, Look::metal(0x8D96A3))];
        for row in 0..8 {
            for column in 0..5 - row % 2 {
                let place = [1.2, 0.15 + 0.3 * row as f32, 0.62 * (column as f32 - 2.0 + 0.5 * (row % 2) as f32)];
                let brick = world.add_body(Body::dynamic(Shape::cuboid(0.3, 0.3, 0.6)).at(place).density(250.0))?;
                props.push((brick, Color::hex(0x1F8A8A).mix(0x9BDCCB, stage.random.range(0.0, 0.7)).into()));
            }
        }
        Ok(Self { links, ball, props })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let [right, forward] = stage.move_axis();
        if [right, forward] != [0.0; 2] {
            let mass = stage.world.body(self.ball)?.mass();
            stage.world.body_mut(self.ball)?.apply_force(Vec3::new(right, 0.0, -forward) * (6.0 * mass))?;
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.ground();
        for &(body, look) in &self.props {
            canvas.fill(look).body(body);
        }
        // Each link collides as a capsule, and is drawn as a ring at right angles to the last.
        let pitch = LENGTH / self.links.len() as f32;
        for (i, &link) in self.links.iter().enumerate() {
            let twist =
                Quat::from_axis_angle(Vec3::Y, FRAC_PI_2 * i as f32) * Quat::from_axis_angle(Vec3::X, FRAC_PI_2);
            canvas.fill(Look::metal(0x7A828E).roughness(0.35)).inside(link, |canvas| {
                canvas.rotate(twist).scale([1.0, 1.0, 1.7]).torus(0.36 * pitch, 0.1 * pitch);
            });
        }
        Ok(())
    }
}
