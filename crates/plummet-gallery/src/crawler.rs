//! A machine on tracks that turns on the spot, and climbs out of a quarry. A track is warm while it runs forwards.

use crate::driving::{self, above};
use plummet_sketch::prelude::*;

const WHEEL: f32 = 0.44;
/// Between the links of a drawn track, in metres.
const PITCH: f32 = 0.3;

pub struct Crawler {
    land: Mesh,
    crawler: VehicleHandle,
    rocks: Vec<BodyHandle>,
    /// How far the left and the right track have run, in metres.
    runs: [f32; 2],
}

impl Sketch for Crawler {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A machine on tracks that turns on the spot, and climbs out of a quarry");
        driving::explain(stage);
        let land = driving::landscape(stage, |x, z| {
            let out = libm::hypotf(x, z);
            let bank = ((out - 11.0) / 6.0).clamp(0.0, 1.0).min((70.0 - out) / 30.0).max(0.0);
            (3.5 * bank, Color::hex(0xCDBFA5).mix(0x9A8A74, bank))
        })?;
        let wheel =
            |i: u8| Wheel::at([if i < 5 { 1.3 } else { -1.3 }, -0.28, 0.9 * f32::from(i % 5) - 1.8]).size(WHEEL, 0.5);
        let hull =
            Body::dynamic(Shape::rounded_cuboid(1.9, 0.85, 4.2, 0.1)).mass(4200.0).at([0.0, 1.1, 0.0]).name("crawler");
        let tuning = Tuning::new().engine_torque(520.0).top_speed(6.0);
        let crawler =
            stage.world.add_vehicle(Vehicle::new(hull).wheels((0..10).map(wheel)).tracked().tuning(tuning))?;
        stage.camera = Camera::follow(stage.world.vehicle(crawler)?.chassis().handle(), [9.0, 6.5, 10.0]);
        let mut rocks = Vec::new();
        for _ in 0..30 {
            let spot =
                Quat::from_axis_angle(Vec3::Y, stage.random.range(0.0, 6.3)) * Vec3::X * stage.random.range(4.5, 10.0);
            let rock =
                Body::dynamic(Shape::convex_hull((0..14).map(|_| stage.random.direction() * 0.4))?).density(2600.0);
            rocks.push(stage.world.add_body(rock.at(above(stage, spot.x, spot.z)?))?);
        }
        Ok(Self { land, crawler, rocks, runs: [0.0; 2] })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let crawler = stage.world.vehicle(self.crawler)?;
        for (run, side) in self.runs.iter_mut().zip([Side::Left, Side::Right]) {
            *run = (*run + crawler.track_speed(side)? * stage.dt()).rem_euclid(PITCH);
        }
        let (place, ahead) = (crawler.chassis().position().to_vec3(), crawler.chassis().rotation() * Vec3::Z);
        let turns = stage.time() < 3.0 || (place.length() > 21.0 && ahead.dot(place.normalize()) > -0.9);
        driving::drive(stage, self.crawler, if turns { [0.6, 1.0] } else { [1.0, 0.0] })?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let crawler = canvas.stage().world.vehicle(self.crawler)?;
        canvas
            .ground()
            .fill(Look::new(0xFFFFFF).roughness(0.95))
            .mesh(&self.land)
            .fill(Look::new(0x7A7470).roughness(0.9));
        self.rocks.iter().for_each(|&rock| _ = canvas.body(rock));
        canvas.fill(0x30343A).wheels(self.crawler).fill(0xE0A526).body(crawler.chassis().handle());
        canvas.inside(crawler.chassis().handle(), |canvas| {
            canvas.fill(Look::new(0x27384A).roughness(0.15)).translate([0.0, 0.85, 0.6]).cuboid(1.4, 0.9, 1.4);
        });
        for (run, side) in self.runs.into_iter().zip([Side::Left, Side::Right]) {
            canvas.fill(if crawler.track_speed(side)? < 0.0 { 0x3F6FA8 } else { 0xC4622A });
            draw_track(canvas, crawler, side, run);
        }
        Ok(())
    }
}

/// Lays links along the loop under the wheels, round the last, back over them and round the first.
fn draw_track(canvas: &mut Canvas, crawler: VehicleRef, side: Side, run: f32) {
    let (frame, blend) = (crawler.chassis().pose_between_steps(canvas.blend()), canvas.blend());
    let hubs: Vec<Vec3> =
        crawler.wheels_on(side).iter().map(|it| frame.to_local(it.pose_between_steps(blend).position)).collect();
    let rim = |hub: Vec3, eighths: u8| {
        hub + Quat::from_axis_angle(Vec3::X, f32::from(eighths) * std::f32::consts::FRAC_PI_4) * Vec3::Y * -WHEEL
    };
    let under = hubs.iter().map(|&hub| rim(hub, 0)).chain((1..4).map(|turn| rim(hubs[hubs.len() - 1], turn)));
    let over = hubs.iter().rev().map(|&hub| rim(hub, 4)).chain((5..=8).map(|turn| rim(hubs[0], turn)));
    let (path, mut along) = (under.chain(over).collect::<Vec<_>>(), run);
    canvas.inside(crawler.chassis().handle(), |canvas| {
        for (from, way) in path.windows(2).map(|ends| (ends[0], ends[1] - ends[0])) {
            let turn = Quat::from_axis_angle(Vec3::X, libm::atan2f(-way.y, way.z));
            while along < way.length() {
                let place = Transform::new(from + way.normalize() * along, turn);
                canvas.group(|canvas| _ = canvas.transform(place).cuboid(0.62, 0.07, 0.85 * PITCH));
                along += PITCH;
            }
            along -= way.length();
        }
    });
}
