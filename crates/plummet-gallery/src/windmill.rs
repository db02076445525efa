//! A motor on a hinge, which bats balls through two gates with weak closers.

use crate::wheel::disc;
use plummet_sketch::prelude::*;
use std::f32::consts::FRAC_PI_2;

const HUB: Vec3 = Vec3::new(0.0, 2.0, 0.0);
const RADIUS: f32 = 0.26;
/// How far to each side the gates stand.
const GATES: f32 = 3.2;

pub struct Windmill {
    hinge: JointHandle,
    speed: Param<f32>,
    powered: bool,
    balls: Vec<BodyHandle>,
    served: usize,
}

impl Sketch for Windmill {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A windmill that bats balls through two sprung gates");
        stage.help("Space", "cuts the motor, or starts it");
        stage.camera = Camera::fixed([0.3, 3.6, 8.6], [0.0, 1.6, 0.0]);
        stage.world.set_ground(0.0)?;
        let tower = Body::fixed(Shape::tapered_cylinder(0.6, 0.35, 2.5)).at([0.0, 1.25, -1.15]);
        let tower = stage.add(tower, 0xE9DFCB)?;
        stage.add(Body::fixed(Shape::cone(0.52, 0.7)).at([0.0, 2.85, -1.15]), 0xB5482F)?;

        let blades = (0..4).map(|arm| {
            let turn = Quat::from_axis_angle(Vec3::Z, FRAC_PI_2 * (arm as f32 + 0.5));
            Part::new(Shape::cuboid(1.7, 0.26, 0.1)).at(turn * Vec3::X * 1.05).rotated(turn)
        });
        let cross = Shape::compound(blades.chain([disc(0.3, 0.24), disc(0.08, 0.9).at([0.0, 0.0, -0.45])]));
        let cross = stage.add(Body::dynamic(cross).at(HUB).density(400.0).name("blades"), 0x9A6A3C)?;
        let hinge = stage.world.connect(tower, cross, Joint::revolute(HUB, Vec3::Z).friction(60.0))?;
        for side in [-1.0, 1.0] {
            add_gate(stage, side * GATES)?;
        }
        Ok(Self { hinge, speed: stage.number("speed", 2.5, -6.0..=6.0), powered: true, balls: Vec::new(), served: 0 })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        self.powered ^= stage.pressed(Key::Space);
        let mut hinge = stage.world.joint_mut(self.hinge)?;
        if self.powered {
            hinge.drive(Motor::speed(self.speed.get()).strength(500.0))?
        } else {
            hinge.stop()?
        }
        if stage.every(0.7) {
            self.serve(stage)?;
        }
        stage.drag_bodies()
    }
}

impl Windmill {
    /// Drops a ball on one side of the hub or the other, and takes the oldest away.
    fn serve(&mut self, stage: &mut Stage) -> Result<()> {
        let place = [stage.random.range(0.5, 1.4) * [1.0, -1.0][self.served % 2], 4.6, 0.0];
        let ball = Body::dynamic(Shape::sphere(RADIUS)).at(place).mass(3.0).restitution(0.4).locks(Locks::MOVE_Z);
        self.balls.push(stage.add(ball, Look::new(Color::palette(self.served)).roughness(0.35))?);
        self.served += 1;
        if self.balls.len() > 14 {
            stage.world.remove_body(self.balls.remove(0))?;
        }
        Ok(())
    }
}

fn add_gate(stage: &mut Stage, x: f32) -> Result<()> {
    let mut post = |z| stage.add(Body::fixed(Shape::cylinder(0.08, 1.3)).at([x, 0.65, z]), 0x6B4A32);
    let (post, _) = (post(-0.8)?, post(0.8)?);
    let gate = stage.add(Body::dynamic(Shape::cuboid(0.06, 0.9, 1.36)).at([x, 0.55, 0.0]).mass(2.0), 0x1F8A8A)?;
    let hinge = Joint::revolute([x, 0.55, -0.8], Vec3::Y).limits(-1.3, 1.3).soft_limits(3.0, 0.5);
    stage.world.connect(post, gate, hinge.motor(Motor::position(0.0).strength(1.5))).map(drop)
}
