//! A figure, a truck, a banner, a ragdoll and crates in one world, which is saved in motion, wrecked and restored.

mod site;

use crate::driving::{self, circling};
use crate::{fabric, mannequin};
use plummet_sketch::prelude::*;

/// When a round that nobody attends is saved, wrecked and restored, in seconds.
const SAVED: f32 = 0.6;
const WRECKED: f32 = 3.5;
const ROUND: f32 = 7.5;

pub struct Yard {
    figure: Figure,
    walker: CharacterHandle,
    truck: VehicleHandle,
    fallen: RagdollHandle,
    banner: SoftBodyHandle,
    stripes: Texture,
    saved: Snapshot,
    is_driving: bool,
}

impl Sketch for Yard {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A figure, a truck, a banner, a ragdoll and crates, which are saved, wrecked and restored");
        stage.help("Arrows", "walk, or drive");
        stage.help("E", "changes between the figure and the truck");
        stage.help("K X R", "keep a snapshot, wreck the yard, and restore it");
        stage.camera = Camera::fixed([1.0, 5.6, 11.5], [-1.2, 0.9, -1.0]);
        stage.world.set_ground(0.0)?;
        site::build(&mut stage.world)?;
        let color = |name| if name == "truck" { 0x2F6690 } else { 0xC98A4B };
        let named = stage.world.bodies().filter_map(|body| Some((body.handle(), color(body.name()?))));
        named.collect::<Vec<_>>().into_iter().for_each(|(body, color)| stage.paint(body, color));
        let (world, built) = (&stage.world, "the site has one");
        Ok(Self {
            figure: mannequin::figure()?,
            walker: world.find_character("walker").expect(built),
            truck: world.find_vehicle("truck").expect(built),
            fallen: world.find_ragdoll("fallen").expect(built),
            banner: world.find_soft_body("banner").expect(built),
            stripes: fabric::stripes(0xC22E2A, 7)?,
            saved: world.snapshot(),
            is_driving: false,
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let (time, dt, is_alone) = (stage.world.time() as f32, stage.dt(), stage.is_unattended());
        let is_due = |moment: f32| is_alone && (moment..moment + dt).contains(&time);
        if stage.pressed(Key::K) || is_due(SAVED) {
            self.saved = stage.world.snapshot();
        }
        if stage.pressed(Key::X) || is_due(WRECKED) {
            site::wreck(&mut stage.world)?;
        }
        if stage.pressed(Key::R) || is_due(ROUND) {
            stage.world.restore(&self.saved)?;
        }
        self.is_driving ^= stage.pressed(Key::E);
        let gust = 1.6 + libm::sinf(2.3 * stage.world.time() as f32);
        stage.world.soft_body_mut(self.banner)?.set_wind(Vec3::new(0.9, 0.0, 1.0) * gust)?;
        self.walk(stage).and(self.drive(stage))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let world = &canvas.stage().world;
        let walker = world.character(self.walker)?;
        let (feet, speed) = (walker.pose_between_steps(canvas.blend()), walker.actual_velocity().length());
        let stride = self.figure.cycle(mannequin::WALK, 1.5 * world.time() as f32 / mannequin::STRIDE)?;
        let posture = self.figure.rest().blend(&stride, speed.min(1.0))?.at(feet.position).rotated(feet.rotation);
        canvas.bodies().figure(&self.figure, &posture).ragdoll(self.fallen, &self.figure);
        canvas.fill(Look::new(Color::WHITE).roughness(0.9)).textured_soft_body(self.banner, &self.stripes);
        driving::tyres(canvas, world.vehicle(self.truck)?);
        Ok(())
    }
}

impl Yard {
    /// By itself, it goes round the yard.
    fn walk(&self, stage: &mut Stage) -> Result<()> {
        let (pose, [right, ahead]) = (stage.world.character(self.walker)?.pose(), stage.move_axis());
        let way = match stage.is_unattended() {
            true => pose.position.to_vec3().cross(Vec3::Y).normalize(),
            false if self.is_driving => Vec3::ZERO,
            false => Vec3::new(right, 0.0, -ahead),
        };
        let (aside, mut walker) = (pose.rotation.inverse() * way, stage.world.character_mut(self.walker)?);
        if way != Vec3::ZERO {
            walker.turn(0.2 * libm::atan2f(aside.x, aside.z))?;
        }
        walker.walk(way * 1.5)
    }

    fn drive(&self, stage: &mut Stage) -> Result<()> {
        if !(self.is_driving || stage.is_unattended()) {
            let mut truck = stage.world.vehicle_mut(self.truck)?;
            return truck.set_throttle(0.0).and(truck.set_hand_brake(1.0));
        }
        let truck = stage.world.vehicle(self.truck)?;
        driving::drive(stage, self.truck, [(3.0 - truck.speed()).clamp(0.0, 0.6), circling(truck, 4.0)])
    }
}
