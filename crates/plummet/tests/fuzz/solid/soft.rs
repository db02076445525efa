//! Calls on cloth, pressure bodies and ropes.

use super::*;

fn mesh(v: &Values) -> Result<SoftMesh> {
    let mesh = one_of!(
        v,
        SoftMesh::plane(v.size(2.0), v.size(2.0), [3, 2].map(|cells| v.count(cells) as u32)),
        SoftMesh::icosphere(v.size(0.5), v.count(0) as u32),
        SoftMesh::new(v.vectors(6, 1.0), v.triangles(6)),
    )?;
    let count = v.about(mesh.positions().len());
    Ok(with_some!(v, mesh, with_colors(vec![v.components(1.0); count])?, with_uvs(vec![v.components(1.0); count])?))
}

fn rider(v: &Values) -> Result<Posture> {
    v.posture(&v.skeleton()?)
}

fn with_feel(soft: SoftBody, v: &Values) -> SoftBody {
    with_some!(
        v,
        soft,
        rotated(v.rotation()),
        linear_velocity(v.vector(4.0)),
        mass(v.size(3.0)),
        stiffness(v.share()),
        bend(v.share()),
        damping(v.share()),
        radius(v.size(0.05)),
        density(v.size(1500.0)),
        max_stretch(1.0 + v.size(0.2)),
        self_collision(v.flag()),
        wind(v.vector(8.0)),
        friction(v.size(1.0)),
        group(v.group()),
        name(v.name()),
        user_data(v.bits())
    )
}

fn soft_body(world: &World, v: &Values) -> Result<SoftBody> {
    let plain = one_of!(
        v,
        SoftBody::new(&mesh(v)?),
        SoftBody::new(&SoftMesh::icosphere(v.size(0.5), 0)?).pressure(v.size(5.0)),
        with_some!(v, SoftBody::new(&sheet()), asset("sheet")),
        SoftBody::rope(v.vectors(5, 1.0)),
    );
    let soft = with_some!(
        v,
        with_feel(plain.at(v.point()), v),
        pinned(|at| at.z < 0.0),
        tied_to(v.body_of(world)?, |at| at.x > 0.3)
    );
    if !v.one_in(4) {
        return Ok(soft);
    }
    let bones = [None, Some(v.bone()), Some(v.bone())];
    let (cape, sway) = (soft.carried_by(&rider(v)?, |_| v.of(bones)), v.size(0.5));
    Ok(with_some!(v, cape.sway(|at| at.x.abs() * sway), back_stop(v.size(0.1))))
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    if world.soft_bodies().count() < 3 && v.one_in(4) {
        return world.add_soft_body(soft_body(world, v)?).map(|soft| v.keep(soft));
    }
    let handle = v.handle(world.soft_bodies().map(|soft| soft.handle()))?;
    match v.index(16) {
        0 => world.remove_soft_body(handle),
        1 => v.body_of(world).and_then(|body| world.soft_body_mut(handle)?.tie(v.place(5), body)),
        2 | 3 => read(world, world.soft_body(handle)?, v),
        4..10 => change_motion(world.soft_body_mut(handle)?, v),
        _ => change_feel(world.soft_body_mut(handle)?, v),
    }
}

fn change_motion(mut soft: SoftBodyMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        soft.pin(v.place(5))?,
        soft.unpin(v.place(5))?,
        soft.move_to(v.place(5), v.point())?,
        soft.grab(v.place(5), v.point())?,
        soft.release(),
        soft.twist(v.place(5), v.signed(3.0))?,
        soft.apply_force(v.vector(30.0))?,
        soft.apply_impulse(v.vector(3.0))?,
        soft.translate(v.vector(2.0))?,
        soft.set_linear_velocity(v.vector(5.0))?,
        soft.follow(&rider(v)?)?,
        soft.snap(&rider(v)?)?,
        soft.wake(),
    );
    Ok(())
}

fn change_feel(mut soft: SoftBodyMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        soft.set_sway_scale(v.size(2.0))?,
        soft.set_back_stop(v.flag().then(|| v.size(0.1)))?,
        soft.set_follows_skin(v.flag()),
        soft.set_mass(v.size(3.0))?,
        soft.set_stiffness(v.share())?,
        soft.set_bend(v.share())?,
        soft.set_damping(v.share())?,
        soft.set_pressure(v.size(5.0))?,
        soft.set_density(v.flag().then(|| v.size(1500.0)))?,
        soft.set_max_stretch(v.flag().then(|| 1.0 + v.size(0.2)))?,
        soft.set_wind(v.flag().then(|| v.vector(8.0)))?,
        soft.set_self_collision(v.flag()),
        soft.set_friction(v.size(1.0))?,
        soft.set_group(v.group())?,
        soft.set_name(v.name()),
        soft.set_user_data(v.bits()),
    );
    Ok(())
}

fn read(world: &World, soft: SoftBodyRef, v: &Values) -> Result<()> {
    read!(v, soft, handle, is_rope, position(v.place(5)), is_pinned(v.place(5)), nearest_vertex(v.point()), normals);
    read!(v, soft, center_of_mass, linear_velocity, volume, touching, is_asleep, warnings, name, user_data);
    read!(v, soft, mass, stiffness, bend, damping, radius, pressure, max_stretch, self_collision, wind, density);
    read!(v, soft.mesh(), positions, triangles, colors, uvs);
    read!(v, world, find_soft_body(v.name()));
    assert!(soft.interpolated_positions().chain(soft.positions_between_steps(v.share())).all(Point::is_finite));
    assert!(soft.velocities().all(Vec3::is_finite));
    v.see("segments", (soft, soft.segments().chain(soft.segments_between_steps(v.share())).collect::<Vec<_>>()));
    shared::read_collider(soft.collider(), v);
    v.see("tube", soft.tube(v.count(5) as u32, v.share()).ok());
    Ok(())
}
