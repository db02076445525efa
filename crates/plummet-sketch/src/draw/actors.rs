//! Drawing characters and wheels.

use super::{Canvas, Color, Look};
use plummet::d3::{CharacterHandle, VehicleHandle, WheelRef};
use plummet_core::{Quat, Vec3};
use std::f32::consts::FRAC_PI_2;

const TYRE: Color = Color::hex(0x23262B);
const HUB: Color = Color::hex(0xC9CCD1);

impl Canvas<'_> {
    /// Draws a character's capsule in the current fill.
    pub fn character(&mut self, character: CharacterHandle) -> &mut Self {
        match self.stage.world.character(character) {
            Ok(found) => self.group(|canvas| {
                let (pose, capsule) = (found.pose_between_steps(canvas.list.blend), found.collider());
                canvas.at(pose).transform(capsule.transform()).shape(capsule.shape());
            }),
            Err(error) => drop(self.fail(error)),
        }
        self
    }

    /// Draws a wheel as a tyre in the current fill, with a pale cross that shows it turning.
    pub fn wheel(&mut self, wheel: WheelRef) -> &mut Self {
        let (radius, width) = (wheel.settings().radius, wheel.settings().width);
        self.group(|canvas| {
            canvas.at(wheel.pose_between_steps(canvas.list.blend)).rotate(Quat::from_axis_angle(Vec3::Z, FRAC_PI_2));
            canvas.cylinder(radius, width).fill(HUB);
            let (long, short) = (1.3 * radius, 0.22 * radius);
            canvas.cuboid(long, 1.06 * width, short).cuboid(short, 1.05 * width, long);
        });
        self
    }

    /// Draws all of a vehicle's [wheels](Canvas::wheel).
    pub fn wheels(&mut self, vehicle: VehicleHandle) -> &mut Self {
        match self.stage.world.vehicle(vehicle) {
            Ok(vehicle) => vehicle.wheels().fold(self, Self::wheel),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn actors(&mut self) {
        let world = &self.stage.world;
        for vehicle in world.vehicles().filter(|vehicle| vehicle.chassis().is_enabled()) {
            self.fill(Look::new(TYRE).roughness(0.9)).wheels(vehicle.handle());
        }
        for (index, character) in world.characters().enumerate() {
            self.fill(Color::palette(index)).character(character.handle());
        }
        for (index, ragdoll) in world.ragdolls().enumerate() {
            self.fill(Color::palette(index)).limbs(ragdoll.handle());
        }
    }
}
