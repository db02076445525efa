//! A motorbike that holds itself up, and leans into its turns.

use crate::driving::{self, above, circling};
use plummet_sketch::prelude::*;

const RADIUS: f32 = 22.0;

pub struct Motorbike {
    land: Mesh,
    bike: VehicleHandle,
    balances: Param<bool>,
}

impl Sketch for Motorbike {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A motorbike that holds itself up, and leans into its turns");
        driving::explain(stage);
        let land = driving::circuit(stage, RADIUS)?;
        let frame = Body::dynamic(Shape::rounded_cuboid(0.34, 0.4, 0.9, 0.12)).mass(240.0).name("bike");
        let front =
            Wheel::at([0.0, -0.02, 0.6]).size(0.31, 0.1).caster(30f32.to_radians()).steered().brake_torque(400.0);
        let rear = Wheel::at([0.0, 0.02, -0.72]).size(0.31, 0.14).brake_torque(200.0).hand_brake_torque(600.0);
        let tuning = Tuning::new().balances(true).engine_torque(80.0).probe(WheelProbe::Sphere);
        let bike = Vehicle::new(frame.at(above(stage, -RADIUS, 0.0)?)).wheels([front, rear]).tuning(tuning);
        let bike = stage.world.add_vehicle(bike)?;
        stage.camera = Camera::follow(stage.world.vehicle(bike)?.chassis().handle(), [4.0, 2.2, 4.5]);
        Ok(Self { land, bike, balances: stage.switch("balances", true) })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let bike = stage.world.vehicle(self.bike)?;
        let tuning = bike.tuning().balances(self.balances.get());
        driving::drive(stage, self.bike, [(11.0 - bike.speed()).clamp(0.0, 1.0), circling(bike, RADIUS)])?;
        stage.world.vehicle_mut(self.bike)?.set_tuning(tuning)?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let (bike, blend) = (canvas.stage().world.vehicle(self.bike)?, canvas.blend());
        canvas.ground().fill(Look::new(0xFFFFFF).roughness(0.95)).mesh(&self.land);
        canvas.fill(Look::new(0x2F6FB5).roughness(0.3)).body(bike.chassis().handle());
        canvas.inside(bike.chassis().handle(), |canvas| {
            canvas.fill(0x23262B).line([-0.35, 0.45, 0.33], [0.35, 0.45, 0.33], 0.025);
            canvas.translate([0.0, 0.22, -0.45]).shape(&Shape::rounded_cuboid(0.28, 0.12, 0.7, 0.05));
        });
        let frame = bike.chassis().pose_between_steps(blend);
        for (wheel, top) in bike.wheels().zip([Vec3::new(0.0, 0.45, 0.33), Vec3::new(0.0, -0.1, -0.1)]) {
            for side in [-0.1, 0.1].map(|x| Vec3::X * x) {
                canvas.fill(0xC9CCD1).line(
                    frame.to_world(top + side),
                    wheel.pose_between_steps(blend).to_world(side),
                    0.022,
                );
            }
        }
        driving::tyres(canvas, bike);
        Ok(())
    }
}
