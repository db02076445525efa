//! A car on a dirt road through hills, with crates in its way.

use crate::driving::{self, above, circling};
use plummet_sketch::prelude::*;

const RADIUS: f32 = 32.0;

pub struct Joyride {
    land: Mesh,
    car: VehicleHandle,
    crates: Vec<BodyHandle>,
    top_speed: Param<f32>,
    spring: Param<f32>,
}

impl Sketch for Joyride {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A car on a dirt road, whose tyres glow as they slip");
        driving::explain(stage);
        let land = driving::circuit(stage, RADIUS)?;
        let front = [0.85, -0.85].map(|x| Wheel::at([x, -0.05, 1.3]).size(0.38, 0.3).steered());
        let rear = [0.85, -0.85].map(|x| Wheel::at([x, -0.05, -1.3]).size(0.38, 0.3).driven().hand_braked());
        let chassis = Body::dynamic(Shape::rounded_cuboid(1.6, 0.6, 3.8, 0.14)).mass(1300.0).name("car");
        let car = stage
            .world
            .add_vehicle(Vehicle::new(chassis.at(above(stage, -RADIUS, 0.0)?)).wheels(front).wheels(rear))?;
        stage.camera = Camera::follow(stage.world.vehicle(car)?.chassis().handle(), [7.0, 4.0, 9.0]);
        let mut crates = Vec::new();
        for (row, place) in (0..4_u8).flat_map(|row| (row..4).map(move |place| (f32::from(row), f32::from(place)))) {
            let spot = Quat::from_axis_angle(Vec3::Y, 0.8) * Vec3::X * (0.8 * (place - 0.5 * row - 1.5) - RADIUS);
            let block =
                Body::dynamic(Shape::cuboid(0.7, 0.7, 0.7)).mass(8.0).rotated(Quat::from_axis_angle(Vec3::Y, 0.8));
            crates.push(stage.world.add_body(block.at(above(stage, spot.x, spot.z)? + Vec3::Y * (0.71 * row - 0.6)))?);
        }
        let (top_speed, spring) = (stage.number("top_speed", 26.0, 5.0..=60.0), stage.number("spring", 1.5, 1.0..=4.0));
        Ok(Self { land, car, crates, top_speed, spring })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let car = stage.world.vehicle(self.car)?;
        let (tuning, wheels) = (car.tuning(), car.wheels().map(|wheel| wheel.settings()).collect::<Vec<_>>());
        driving::drive(stage, self.car, [(13.0 - car.speed()).clamp(0.0, 1.0), circling(car, RADIUS)])?;
        let mut car = stage.world.vehicle_mut(self.car)?;
        for (index, wheel) in wheels.into_iter().enumerate() {
            car.set_wheel(index, wheel.spring(self.spring.get(), 0.5))?;
        }
        car.set_tuning(tuning.top_speed(self.top_speed.get()))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let car = canvas.stage().world.vehicle(self.car)?;
        canvas.ground().fill(Look::new(0xFFFFFF).roughness(0.95)).mesh(&self.land).fill(0xC98A4B);
        self.crates.iter().for_each(|&block| _ = canvas.body(block));
        canvas.fill(Look::new(0xD2603F).roughness(0.3)).body(car.chassis().handle());
        canvas.inside(car.chassis().handle(), |canvas| {
            canvas.fill(Look::new(0x27384A).roughness(0.15)).translate([0.0, 0.45, -0.3]);
            canvas.shape(&Shape::rounded_cuboid(1.4, 0.6, 1.8, 0.16));
        });
        driving::tyres(canvas, car);
        Ok(())
    }
}
