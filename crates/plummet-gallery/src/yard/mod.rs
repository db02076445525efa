//! A figure, a truck, a banner, a ragdoll and crates in one world, which is saved in motion, wrecked and restored.

mod assets;
mod site;

use crate::driving::{self, circling};
use crate::{fabric, mannequin};
use assets::{Assets, FILE};
use plummet_sketch::prelude::*;

/// When a yard that nobody attends is saved, and how long after that it is wrecked and restored, in seconds.
const SAVED: f64 = 0.6;
const WRECKED: f64 = 2.9;
const ROUND: f64 = 6.9;

pub struct Yard {
    assets: Assets,
    cast: Cast,
    figure: Figure,
    stripes: Texture,
    saved: Snapshot,
    /// Whether that is what a person chose to keep.
    is_kept: bool,
    is_driving: bool,
    wind: Param<f32>,
}

struct Cast {
    walker: CharacterHandle,
    truck: VehicleHandle,
    fallen: RagdollHandle,
    banner: SoftBodyHandle,
}

impl Cast {
    fn find(world: &World) -> Option<Self> {
        Some(Self {
            walker: world.find_character("walker")?,
            truck: world.find_vehicle("truck")?,
            fallen: world.find_ragdoll("fallen")?,
            banner: world.find_soft_body("banner")?,
        })
    }
}

impl Sketch for Yard {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A figure, a truck, a banner, a ragdoll and crates, which are saved, wrecked and restored");
        stage.help("Arrows", "walk, or drive");
        stage.help("E", "changes between the figure and the truck");
        stage.help("K", "keeps it as yard.plummet, where the next start finds it");
        stage.help("X, R", "wreck the yard, and restore it");
        stage.camera = Camera::fixed([1.0, 5.6, 11.5], [-1.2, 0.9, -1.0]);
        let assets = Assets::new()?;
        let is_kept = std::path::Path::new(FILE).exists() && resume(stage, &assets);
        if !is_kept {
            assets.build(&mut stage.world)?;
        }
        let color = |name| match name {
            "terrain" => Look::new(0x93A86B).roughness(0.95),
            "truck" => Look::new(0x2F6690),
            _ => Look::new(0xC98A4B),
        };
        let named = stage.world.bodies().filter_map(|body| Some((body.handle(), color(body.name()?))));
        named.collect::<Vec<_>>().into_iter().for_each(|(body, color)| stage.paint(body, color));
        Ok(Self {
            assets,
            cast: Cast::find(&stage.world).expect("the site has them all"),
            figure: mannequin::figure()?,
            stripes: fabric::stripes(0xC22E2A, 7)?,
            saved: stage.world.snapshot(),
            is_kept,
            is_driving: false,
            wind: stage.number("wind", 1.6, 0.0..=10.0),
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let (time, dt, is_alone) = (stage.world.time(), f64::from(stage.dt()), stage.is_unattended());
        let is_due = |moment: f64| is_alone && (-0.5..0.5).contains(&((time - moment) / dt));
        if stage.pressed(Key::K) || (is_due(SAVED) && !self.is_kept) {
            stage.let_go();
            self.saved = stage.world.snapshot();
        }
        if stage.pressed(Key::K) {
            self.is_kept = true;
            self.saved.save(FILE).unwrap_or_else(|error| stage.warn(error));
        }
        if stage.pressed(Key::X) || is_due(self.saved.time() + WRECKED) {
            site::wreck(&mut stage.world)?;
        }
        if stage.pressed(Key::R) || is_due(self.saved.time() + ROUND) {
            stage.let_go();
            self.assets.restore(&mut stage.world, &self.saved)?;
        }
        self.is_driving ^= stage.pressed(Key::E);
        let gust = self.wind.get() * (1.0 + 0.6 * libm::sinf(2.3 * stage.world.time() as f32));
        stage.world.soft_body_mut(self.cast.banner)?.set_wind(Vec3::new(0.9, 0.0, 1.0) * gust)?;
        self.walk(stage).and(self.drive(stage))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let world = &canvas.stage().world;
        let walker = world.character(self.cast.walker)?;
        let (feet, speed) = (walker.pose_between_steps(canvas.blend()), walker.actual_velocity().length());
        let stride = self.figure.cycle(mannequin::WALK, 1.5 * world.time() as f32 / mannequin::STRIDE)?;
        let posture = self.figure.rest().blend(&stride, speed.min(1.0))?.at(feet.position).rotated(feet.rotation);
        canvas.bodies().figure(&self.figure, &posture).ragdoll(self.cast.fallen, &self.figure);
        canvas.fill(Look::new(Color::WHITE).roughness(0.9)).textured_soft_body(self.cast.banner, &self.stripes);
        driving::tyres(canvas, world.vehicle(self.cast.truck)?);
        Ok(())
    }
}

impl Yard {
    /// By itself, it goes round the yard.
    fn walk(&self, stage: &mut Stage) -> Result<()> {
        let (pose, [right, ahead]) = (stage.world.character(self.cast.walker)?.pose(), stage.move_axis());
        let way = match stage.is_unattended() {
            true => pose.position.to_vec3().cross(Vec3::Y).normalize(),
            false if self.is_driving => Vec3::ZERO,
            false => Vec3::new(right, 0.0, -ahead),
        };
        let (aside, mut walker) = (pose.rotation.inverse() * way, stage.world.character_mut(self.cast.walker)?);
        if way != Vec3::ZERO {
            walker.turn(0.2 * libm::atan2f(aside.x, aside.z))?;
        }
        walker.walk(way * 1.5)
    }

    fn drive(&self, stage: &mut Stage) -> Result<()> {
        if !(self.is_driving || stage.is_unattended()) {
            let mut truck = stage.world.vehicle_mut(self.cast.truck)?;
            return truck.set_throttle(0.0).and(truck.set_hand_brake(1.0));
        }
        let truck = stage.world.vehicle(self.cast.truck)?;
        driving::drive(stage, self.cast.truck, [(3.0 - truck.speed()).clamp(0.0, 0.6), circling(truck, 4.0)])
    }
}

/// Goes on from the file, or warns of why it cannot and leaves the world as it was.
fn resume(stage: &mut Stage, assets: &Assets) -> bool {
    let mut found = stage.world.clone();
    let restore = |snapshot| assets.restore(&mut found, &snapshot).map_err(|error| error.about(FILE));
    match Snapshot::load(FILE).and_then(restore) {
        Ok(warnings) if Cast::find(&found).is_some() => {
            warnings.iter().for_each(|warning| stage.warn(warning));
            stage.world = found;
            return true;
        }
        Ok(_) => stage.warn(format_args!("{FILE} holds another scene than the yard")),
        Err(error) => stage.warn(error),
    }
    false
}
