//! What the scenes with a vehicle share: the controls, a driver for when nobody is at them, and land to drive on.

use plummet_sketch::prelude::*;

/// Between the samples of a landscape, in metres.
const SPACING: f32 = 1.5;
const SAMPLES: usize = 101;

pub fn explain(stage: &mut Stage) {
    stage.help("Arrows", "drive and steer");
    stage.help("Space", "pulls the hand brake");
}

/// Takes the keys or, while the scene is unattended, this throttle and steering.
pub fn drive(stage: &mut Stage, vehicle: VehicleHandle, unattended: [f32; 2]) -> Result<()> {
    let ([right, ahead], held) = (stage.move_axis(), stage.held(Key::Space));
    let [throttle, wanted] =
        if stage.is_unattended() { unattended } else { [ahead, right].map(|it| (1.5 * it).clamp(-1.0, 1.0)) };
    let (steering, most) = (stage.world.vehicle(vehicle)?.steering(), 4.0 * stage.dt());
    let mut vehicle = stage.world.vehicle_mut(vehicle)?;
    vehicle.set_steering((steering + (wanted - steering).clamp(-most, most)).clamp(-1.0, 1.0))?;
    vehicle.set_throttle(throttle).and(vehicle.set_hand_brake(held.into()))
}

/// The steering that heads for a point a little further round a circle about the origin.
pub fn circling(vehicle: VehicleRef, radius: f32) -> f32 {
    let (chassis, further) = (vehicle.chassis(), Quat::from_axis_angle(Vec3::Y, 8.0 / radius));
    let here = chassis.position().to_vec3();
    let aim = further * Vec3 { y: 0.0, ..here }.normalize() * radius + Vec3::Y * here.y;
    let ahead = chassis.rotation() * Vec3::Z;
    (2.0 * libm::atan2f((aim - here).cross(ahead).y, (aim - here).dot(ahead))).clamp(-1.0, 1.0)
}

/// Adds 150 m square of land on a plain, and gives its mesh. `relief` has the height and the colour at an x and a z.
pub fn landscape(stage: &mut Stage, relief: impl Fn(f32, f32) -> (f32, Color)) -> Result<Mesh> {
    let place = |i: usize| (i as f32 - 0.5 * (SAMPLES - 1) as f32) * SPACING;
    let heights = (0..SAMPLES * SAMPLES).map(|i| relief(place(i % SAMPLES), place(i / SAMPLES)).0);
    let shape = Shape::heightfield(SAMPLES, SAMPLES, heights, [SPACING; 2])?;
    let TriangleMesh { vertices, triangles, .. } = shape.triangles()?;
    let colors: Vec<Color> = vertices.iter().map(|vertex| relief(vertex.x, vertex.z).1).collect();
    stage.world.add_body(Body::fixed(shape).friction(1.0).name("land"))?;
    stage.world.set_ground(-0.01)?;
    Mesh::new(vertices, triangles)?.with_colors(colors)
}

/// A dirt road of this radius through hills that sink to the plain.
pub fn circuit(stage: &mut Stage, radius: f32) -> Result<Mesh> {
    let noise = plummet_sketch::Random::new(4);
    landscape(stage, |x, z| {
        let (out, lumps) = (libm::hypotf(x, z), 1.0 + noise.noise([0.07 * x, 0.5, 0.07 * z]));
        let wild = (((out - radius).abs() - 3.5) / 10.0).clamp(0.0, 1.0);
        let height = lumps * (1.2 + 2.5 * wild * wild) * ((74.0 - out) / 20.0).clamp(0.0, 1.0);
        (height, Color::hex(0xC2A477).mix(Color::hex(0x7FA05A).mix(0x4F7A45, 0.5 * lumps), (6.0 * wild).min(1.0)))
    })
}

/// A metre above whatever is at this x and z.
pub fn above(stage: &Stage, x: f32, z: f32) -> Result<Point> {
    let hit = stage.world.ray([x, 50.0, z], [x, -1.0, z])?.first();
    Ok(hit.map_or([x, 0.0, z].into(), |hit| hit.point) + Vec3::Y)
}

/// Draws the tyres, which glow as they slip.
pub fn tyres(canvas: &mut Canvas, vehicle: VehicleRef) {
    for wheel in vehicle.wheels() {
        canvas.fill(Look::new(Color::hex(0x232B36).mix(0xF2A93B, wheel.slip())).roughness(0.9)).wheel(wheel);
    }
}
