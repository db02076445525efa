//! One motor, one gear, and a bar that sweeps crates off a shelf.

use crate::wheel::{draw_teeth, meshing, toothed};
use plummet_sketch::prelude::*;

const SMALL_TEETH: u32 = 20;
/// The radius for each tooth, in metres.
const MODULE: f32 = 0.035;
const BIG_HUB: Vec3 = Vec3::new(0.4, 2.4, 0.0);
/// The bar hits a crate whose middle is this near its hub, in metres.
const REACH: f32 = 2.25;
const BRASS: u32 = 0xD9A441;
const STEEL: u32 = 0xB9C2CE;

pub struct Contraption {
    crank: JointHandle,
    speed: Param<f32>,
    wheels: [BodyHandle; 2],
    teeth: u32,
    crates: Vec<(BodyHandle, SavedBody)>,
}

impl Sketch for Contraption {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A geared bar that sweeps crates off a shelf");
        let teeth = stage.integer("teeth", 34, 10..=40).get() as u32;
        stage.camera = Camera::fixed([2.2, 3.9, 8.8], [0.8, 2.1, 0.0]);
        stage.lighting = Lighting::Studio;
        stage.world.set_ground(0.0)?;
        stage.world.ignore_collisions("frame", "frame")?;
        let wall =
            stage.add(Body::fixed(Shape::cuboid(6.0, 4.6, 0.25)).at([-0.2, 2.3, -0.75]).group("frame"), 0x8A6A4A)?;
        stage.add(Body::fixed(Shape::cuboid(2.6, 0.2, 1.2)).at([2.9, 1.6, 0.0]).group("frame"), 0xA9855C)?;

        let small_hub = BIG_HUB - Vec3::X * (MODULE * (SMALL_TEETH + teeth) as f32);
        let small = Shape::compound([toothed(MODULE * SMALL_TEETH as f32, SMALL_TEETH)]);
        let bar = Part::new(Shape::cuboid(0.16, 4.2, 0.3)).at([0.0, 0.0, 0.32]);
        let big = Shape::compound([toothed(MODULE * teeth as f32, teeth), bar]);
        let mut mount = |shape, hub: Vec3, color: u32| -> Result<_> {
            let wheel = stage.add(Body::dynamic(shape).at(hub).density(300.0).group("frame"), metal(color))?;
            Ok((wheel, stage.world.connect(wall, wheel, Joint::revolute(hub, Vec3::Z))?))
        };
        let ((small, crank), (big, driven)) = (mount(small, small_hub, BRASS)?, mount(big, BIG_HUB, STEEL)?);
        stage.world.link(crank, driven, Link::gear(SMALL_TEETH, teeth))?;

        let mut crates = Vec::new();
        for i in 0..6 {
            let place = [2.25 + 0.42 * (i / 2) as f32, 1.9 + 0.4 * (i % 2) as f32, 0.3];
            let body = stage.add(Body::dynamic(Shape::cuboid(0.4, 0.4, 0.4)).at(place).density(150.0), 0xD2603F)?;
            crates.push((body, stage.world.body(body)?.save()));
        }
        Ok(Self { crank, speed: stage.number("speed", 2.6, 0.5..=6.0), wheels: [small, big], teeth, crates })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        stage.world.joint_mut(self.crank)?.drive(Motor::speed(-self.speed.get()).strength(900.0))?;
        if stage.every(0.5) {
            self.restock(&mut stage.world)?;
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.world();
        draw_teeth(canvas.fill(metal(BRASS)), self.wheels[0], MODULE * SMALL_TEETH as f32, SMALL_TEETH, 0.0);
        draw_teeth(
            canvas.fill(metal(STEEL)),
            self.wheels[1],
            MODULE * self.teeth as f32,
            self.teeth,
            meshing(self.teeth),
        );
        Ok(())
    }
}

impl Contraption {
    /// Drops one crate back on the shelf: a fallen one or, once the bar can reach none, the furthest.
    fn restock(&self, world: &mut World) -> Result<()> {
        let crates =
            || self.crates.iter().flat_map(|&(body, saved)| Some((world.body(body).ok()?.position(), body, saved)));
        let is_idle = crates().all(|(at, ..)| at.y < 3.0 && (at.distance(BIG_HUB) > REACH || (at.z - 0.3).abs() > 0.3));
        let furthest = crates().max_by(|a, b| a.0.distance(BIG_HUB).total_cmp(&b.0.distance(BIG_HUB)));
        let chosen = crates().find(|(at, ..)| at.y < 0.6).or(furthest.filter(|_| is_idle));
        let Some((_, body, mut saved)) = chosen else { return Ok(()) };
        saved.pose.position = Point::new(2.3, 4.2, 0.3);
        world.body_mut(body)?.restore(saved)
    }
}

fn metal(color: u32) -> Look {
    Look::metal(color).roughness(0.4)
}
