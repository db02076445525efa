//! Calls on vehicles.

use super::*;

fn wheel(v: &Values) -> Wheel {
    let wheel = with_some!(v, Wheel::at(v.vector(0.8)), steered(), driven(), hand_braked());
    if !v.one_in(3) {
        return wheel;
    }
    with_some!(
        v,
        wheel,
        size(v.size(0.5), v.size(0.3)),
        max_steer(v.size(0.6)),
        caster(v.size(0.5)),
        suspension(v.size(0.6), v.size(0.2)),
        spring(v.size(3.0), v.size(1.0)),
        brake_torque(v.size(2000.0)),
        hand_brake_torque(v.size(4000.0)),
        grip(v.size(1.5)),
        skid_grip(v.size(1.0))
    )
}

fn tuning(v: &Values) -> Tuning {
    let probe = v.of([WheelProbe::Cylinder, WheelProbe::Sphere, WheelProbe::Ray]);
    let differential = v.of([Differential::Open, Differential::LimitedSlip, Differential::Locked]);
    with_some!(
        v,
        Tuning::new().probe(probe).differential(differential),
        engine_torque(v.size(500.0)),
        top_speed(v.size(30.0)),
        traction_control(v.flag()),
        anti_roll(v.size(1000.0)),
        max_tilt(v.size(1.0)),
        balances(true),
        max_lean(v.size(0.8))
    )
}

fn vehicle(v: &Values) -> Result<Vehicle> {
    let wheels = v.list(v.about(v.of([1, 2, 4])), || wheel(v));
    Ok(with_some!(v, Vehicle::new(v.body()?).tuning(tuning(v)).wheels(wheels), tracked()))
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    if world.vehicles().count() < 2 && v.one_in(3) {
        return world.add_vehicle(vehicle(v)?).map(|vehicle| v.keep(vehicle));
    }
    let handle = v.handle(world.vehicles().map(|vehicle| vehicle.handle()))?;
    match v.index(14) {
        0 => world.remove_vehicle(handle),
        1 | 2 => read(world, world.vehicle(handle)?, v),
        3 | 4 => world.vehicle_mut(handle)?.set_throttle(v.signed(1.0)),
        _ => change(world.vehicle_mut(handle)?, v),
    }
}

fn change(mut vehicle: VehicleMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        vehicle.set_steering(v.signed(1.0)),
        vehicle.set_brake(v.share()),
        vehicle.set_hand_brake(v.share()),
        vehicle.teleport(v.pose()),
        vehicle.set_tuning(tuning(v)),
        vehicle.set_wheel(v.place(2), wheel(v)),
    )
}

fn read(world: &World, vehicle: VehicleRef, v: &Values) -> Result<()> {
    let side = v.of([Side::Left, Side::Right]);
    read!(v, vehicle, handle, name, tuning, is_tracked, throttle, steering, brake, hand_brake, speed, gear, rpm);
    read!(v, vehicle, track_speed(side));
    for wheel in vehicle.wheels_on(side).into_iter().chain(vehicle.wheel(v.place(2))) {
        read!(v, wheel, index, settings, is_driven, pose, interpolated_pose, pose_between_steps(v.share()));
        read!(v, wheel, spin, steer_angle, suspension_length, slip, contact);
    }
    read!(v, world, find_vehicle(v.name()), vehicle_of(v.body_of(world)?));
    Ok(())
}
