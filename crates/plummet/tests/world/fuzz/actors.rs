//! Random calls on characters, vehicles and ragdolls.

use super::values::Values;
use crate::support::*;

pub fn on_character(world: &mut World, v: &mut Values) -> Result<()> {
    let Some(handle) = v.pick(world.characters().map(|it| it.handle())).filter(|_| !v.one_in(6)) else {
        let character = Character::new(v.size(0.4), 0.8 + v.size(1.0)).at(v.point()).group(v.group());
        return world.add_character(character.step_height(v.size(0.5)).skin(v.size(0.03)).mass(v.size(90.0))).map(drop);
    };
    let mut character = world.character_mut(handle)?;
    match v.random.index(14) {
        0 => world.remove_character(handle)?,
        1 => character.teleport(v.point())?,
        2 => character.crouch(0.6 + v.size(0.5))?,
        3 => character.stand(),
        4 => character.jump(),
        5 => character.set_gravity(v.vector(10.0))?,
        6 => character.set_group(v.group())?,
        7 => character.set_push_strength(v.size(1000.0))?,
        8 => character.set_vertical_speed(v.vector(5.0).x)?,
        9 => character.set_max_slope(v.size(1.5))?,
        _ => character.walk(v.vector(4.0))?,
    }
    Ok(())
}

fn wheel(v: &mut Values) -> Wheel {
    let wheel = Wheel::at(v.vector(0.8)).size(v.size(0.5), v.size(0.3)).max_steer(v.size(0.6));
    wheel.spring(v.size(3.0), v.size(1.0)).grip(v.size(1.5)).hand_brake_torque(v.size(4000.0))
}

fn tuning(v: &mut Values) -> Tuning {
    let engine = Tuning::new().engine_torque(v.size(500.0)).top_speed(v.size(30.0)).anti_roll(v.size(1000.0));
    let aided = engine.balances(v.one_in(4)).max_tilt(v.one_in(4).then(|| v.size(1.0)));
    aided.probe(v.of([WheelProbe::Cylinder, WheelProbe::Sphere, WheelProbe::Ray]))
}

pub fn on_vehicle(world: &mut World, v: &mut Values) -> Result<()> {
    let Some(handle) = v.pick(world.vehicles().map(|it| it.handle())).filter(|_| !v.one_in(6)) else {
        let vehicle = Vehicle::new(v.body()).tuning(tuning(v)).wheels((0..v.of([1, 2, 4])).map(|_| wheel(v)));
        return world.add_vehicle(if v.one_in(4) { vehicle.tracked() } else { vehicle }).map(drop);
    };
    let mut vehicle = world.vehicle_mut(handle)?;
    match v.random.index(9) {
        0 => world.remove_vehicle(handle),
        1 => vehicle.set_tuning(tuning(v)),
        2 => vehicle.set_wheel(v.random.index(3), wheel(v)),
        3 => vehicle.set_steering(v.vector(1.0).x),
        4 => vehicle.set_brake(v.size(1.0)),
        5 => vehicle.set_hand_brake(v.size(1.0)),
        _ => vehicle.set_throttle(v.vector(1.0).x),
    }
}

pub fn on_ragdoll(world: &mut World, v: &mut Values) -> Result<()> {
    let link = |name, parent, v: &mut Values| Bone::new(name, parent).at(v.vector(0.6));
    let skeleton = Skeleton::new([Bone::root("a"), link("b", 0, v), link("c", 1, v), link("d", 2, v)])?;
    let Some(handle) = v.pick(world.ragdolls().map(|it| it.handle())).filter(|_| !v.one_in(6)) else {
        let ragdoll = Ragdoll::new(&Figure::new(skeleton)).at(v.point()).mass(v.size(70.0)).swing(v.size(2.0));
        return world.add_ragdoll(ragdoll.group(v.group())).map(drop);
    };
    let (mut ragdoll, mut posture) = (world.ragdoll_mut(handle)?, skeleton.rest().at(v.point()));
    posture.set_local("b", v.transform())?;
    match v.random.index(7) {
        0 => world.remove_ragdoll(handle),
        1 => ragdoll.relax(),
        2 => ragdoll.teleport(&posture),
        3 => ragdoll.follow(&posture),
        4 => ragdoll.set_kind(v.kind()),
        _ => ragdoll.drive(&posture, v.size(200.0)),
    }
}
