//! Calls on ragdolls.

use super::*;

fn ragdoll(v: &Values) -> Result<Ragdoll> {
    let figure = v.figure()?;
    let ragdoll =
        with_some!(v, Ragdoll::new(&figure).at(v.point()), mass(v.size(70.0)), group(v.group()), name(v.name()));
    if v.flag() {
        return Ok(ragdoll);
    }
    let (low, high) = (-v.size(1.0), v.size(1.0));
    Ok(with_some!(
        v,
        ragdoll,
        limbs(v.list(v.about(3), || v.bone())),
        rotated(v.rotation()),
        posed(&v.posture(figure.skeleton())?),
        moving_from(&v.posture(figure.skeleton())?, v.size(0.5)),
        linear_velocity(v.vector(4.0)),
        swing(v.size(2.0)),
        twist(low, high),
        swing_of(v.bone(), v.size(2.0)),
        twist_of(v.bone(), low, high),
        hinge(v.bone(), v.vector(1.0), low, high),
        room_for("wave"),
        drive_frequency(v.size(10.0), v.size(1.0)),
        friction(v.size(1.0)),
        joint_damping(v.size(5.0))
    ))
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    if world.ragdolls().count() < 2 && v.one_in(3) {
        return world.add_ragdoll(ragdoll(v)?).map(|ragdoll| v.keep(ragdoll));
    }
    let handle = v.handle(world.ragdolls().map(|ragdoll| ragdoll.handle()))?;
    let posture = || v.posture(world.ragdoll(handle)?.skeleton());
    let target = if v.one_in(6) { world.ragdoll(handle).map(|it| it.posture()) } else { posture() };
    one_of!(
        v,
        world.remove_ragdoll(handle),
        world.ragdoll_mut(handle)?.drive(&target?, v.size(200.0)),
        world.ragdoll_mut(handle)?.relax(),
        world.ragdoll_mut(handle)?.follow(&target?),
        world.ragdoll_mut(handle)?.teleport(&target?),
        world.ragdoll_mut(handle)?.set_kind(v.kind()),
        read(world, world.ragdoll(handle)?, v),
    )
}

fn read(world: &World, ragdoll: RagdollRef, v: &Values) -> Result<()> {
    read!(v, ragdoll, handle, name, limb(v.bone()), is_asleep);
    for posture in [ragdoll.posture(), ragdoll.interpolated_posture(), ragdoll.posture_between_steps(v.share())] {
        read!(v, posture, poses);
    }
    ragdoll.limbs().filter_map(|limb| limb.joint).for_each(|joint| v.keep(joint));
    read!(v, world, find_ragdoll(v.name()), ragdoll_of(v.body_of(world)?));
    Ok(())
}
