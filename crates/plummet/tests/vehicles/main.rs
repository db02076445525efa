//! Cars, two-wheelers and tracks against closed forms and conservation laws.

mod bad_input;
mod bikes;
mod driving;
mod grounds;
mod living;
#[allow(dead_code)]
#[path = "../physics/support.rs"]
mod support;
mod suspension;
mod tracks;
mod tyres;

use plummet::d3::*;
use std::f32::consts::TAU;
use support::*;

const MASS: f32 = 1200.0;
const FRICTION: f32 = 0.8;
const WHEELBASE: f32 = 2.6;
/// The height of the car's origin and centre of mass at rest.
const RIDE: f32 = 0.5;

/// How far a spring of this frequency sags.
fn sag(frequency: f32) -> f32 {
    G / (TAU * frequency).powi(2)
}

/// The front pair, then the rear, each left first.
fn car_wheels() -> [Wheel; 4] {
    let height = 0.33 + 0.45 - sag(1.5) - RIDE;
    let wheel = |x: f32, z: f32| Wheel::at([x, height, z * WHEELBASE]).size(0.33, 0.22).grip(FRICTION).skid_grip(1.0);
    let ([a, b], [c, d]) = ([0.8, -0.8].map(|x| wheel(x, 0.5)), [0.8, -0.8].map(|x| wheel(x, -0.5)));
    [a.steered(), b.steered(), c.driven().hand_braked(), d.hand_braked()]
}

/// At rest on the plane y = 0, if that is turned by `turn`.
fn chassis(turn: Quat) -> Body {
    let hull = Collider::new(Shape::cuboid(1.7, 0.6, 3.8)).at([0.0, 0.15, 0.0]);
    Body::dynamic(hull).mass(MASS).center_of_mass(Vec3::ZERO).at(turn * Vec3::Y * RIDE).rotated(turn)
}

fn car(chassis: Body) -> Vehicle {
    Vehicle::new(chassis).wheels(car_wheels())
}

fn plain_car() -> Vehicle {
    car(chassis(Quat::IDENTITY))
}

fn moving_car(speed: f32) -> Vehicle {
    car(chassis(Quat::IDENTITY).linear_velocity(Vec3::Z * speed))
}

fn bike(speed: f32) -> Vehicle {
    let frame = Body::dynamic(Shape::cuboid(0.4, 0.6, 1.2)).mass(240.0).at([0.0, 0.7, 0.0]);
    let front = Wheel::at([0.0, -0.12, 0.55]).size(0.31, 0.1).caster(30f32.to_radians()).steered().brake_torque(400.0);
    let rear = Wheel::at([0.0, -0.06, -0.72]).size(0.31, 0.14).brake_torque(200.0);
    let tuning = Tuning::new().balances(true).engine_torque(80.0);
    Vehicle::new(frame.linear_velocity(Vec3::Z * speed)).wheels([front, rear]).tuning(tuning)
}

fn crawler(turn: Quat) -> Vehicle {
    let wheel =
        |i: u8| Wheel::at([if i < 5 { 1.3 } else { -1.3 }, -0.28, 0.9 * f32::from(i % 5) - 1.8]).size(0.44, 0.6);
    let hull = Body::dynamic(Shape::cuboid(1.75, 0.85, 5.2)).mass(4200.0).at(turn * Vec3::Y * 1.06).rotated(turn);
    Vehicle::new(hull).wheels((0..10).map(wheel)).tracked().tuning(Tuning::new().engine_torque(520.0).top_speed(9.0))
}

/// An endless plane through the origin, and no sleeping.
fn slope(turn: Quat, friction: f32) -> World {
    let mut world = open_air();
    add(&mut world, Body::fixed(Shape::plane()).rotated(turn).friction(friction));
    world
}

fn road() -> World {
    slope(Quat::IDENTITY, FRICTION)
}

/// Raises z.
fn uphill(degrees: f32) -> Quat {
    Quat::from_axis_angle(Vec3::X, -degrees.to_radians())
}

/// Rolling hills, 250 m across.
fn hills() -> Shape {
    let height = |i: u16| 0.4 * (f32::from(i % 101) * 0.5).sin() * (f32::from(i / 101) * 0.4).sin() - 0.4;
    Shape::heightfield(101, 101, (0..101 * 101).map(height), [2.5; 2]).unwrap()
}

fn drive(world: &mut World, vehicle: VehicleHandle, throttle: f32, steering: f32) {
    let mut vehicle = world.vehicle_mut(vehicle).unwrap();
    vehicle.set_throttle(throttle).and_then(|()| vehicle.set_steering(steering)).unwrap();
}

fn brake_hard(world: &mut World, vehicle: VehicleHandle) {
    let mut vehicle = world.vehicle_mut(vehicle).unwrap();
    vehicle.set_brake(1.0).and_then(|()| vehicle.set_hand_brake(1.0)).unwrap();
}

fn body(world: &World, vehicle: VehicleHandle) -> BodyRef<'_> {
    world.vehicle(vehicle).unwrap().chassis()
}

fn place(world: &World, vehicle: VehicleHandle) -> Vec3 {
    body(world, vehicle).center_of_mass().to_vec3()
}

fn speed(world: &World, vehicle: VehicleHandle) -> f32 {
    world.vehicle(vehicle).unwrap().speed()
}

/// From upright, in degrees.
fn tilt(world: &World, vehicle: VehicleHandle) -> f32 {
    let top = body(world, vehicle).rotation() * Vec3::Y;
    top.x.hypot(top.z).atan2(top.y).to_degrees()
}

fn loads(world: &World, vehicle: VehicleHandle) -> Vec<f32> {
    world.vehicle(vehicle).unwrap().wheels().map(|wheel| wheel.contact().map_or(0.0, |contact| contact.load)).collect()
}
