//! Calls on soft bodies.

use super::*;

fn soft_body(v: &Values) -> Result<SoftBody> {
    let plain = SoftBody::new(&v.outline()?).at(v.point());
    let spaced = if v.one_in(8) { plain } else { plain.spacing(v.length(0.5)) };
    Ok(with_some!(
        v,
        spaced,
        linear_velocity(v.vector(4.0)),
        mass(v.size(3.0)),
        stiffness(v.share()),
        bend(v.share()),
        area_stiffness(v.size(50.0)),
        rest_area(v.length(v.unit)),
        shape_memory(v.share()),
        friction(v.size(1.0)),
        self_collision(v.flag()),
        group(v.group()),
        name(v.name()),
        user_data(v.bits())
    ))
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    if world.soft_bodies().count() < 3 && v.one_in(4) {
        let handle = world.add_soft_body(soft_body(v)?)?;
        v.keep(handle);
        return if world.soft_body(handle)?.positions().len() > 300 { world.remove_soft_body(handle) } else { Ok(()) };
    }
    let handle = v.handle(world.soft_bodies().map(|soft| soft.handle()))?;
    match v.index(12) {
        0 => world.remove_soft_body(handle)?,
        1 | 2 => read(world.soft_body(handle)?, v),
        _ => change(world.soft_body_mut(handle)?, v)?,
    }
    read!(v, world, find_soft_body(v.name()));
    Ok(())
}

fn change(mut soft: SoftBodyMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        soft.set_position(v.point())?,
        soft.set_linear_velocity(v.vector(4.0))?,
        soft.apply_impulse(v.vector(4.0))?,
        soft.move_to(v.place(6), v.point())?,
        soft.pin(v.place(6))?,
        soft.translate(v.vector(2.0))?,
        soft.wake(),
        soft.unpin(v.place(6))?,
        soft.set_rest_area(v.length(v.unit))?,
        soft.set_mass(v.size(3.0))?,
        soft.set_stiffness(v.share())?,
        soft.set_bend(v.share())?,
        soft.set_area_stiffness(v.size(50.0))?,
        soft.set_shape_memory(v.share())?,
        soft.set_friction(v.size(1.0))?,
        soft.set_group(v.group())?,
        soft.set_user_data(v.bits()),
    );
    Ok(())
}

fn read(soft: SoftBodyRef, v: &Values) {
    read!(v, soft, handle, nearest_vertex(v.point()), center_of_mass, linear_velocity, area, rest_area, mass);
    read!(v, soft, stiffness, bend, area_stiffness, shape_memory, friction, is_asleep, group, name, user_data);
    let outline = one_of!(v, soft.outline(), soft.interpolated_outline(), soft.outline_between_steps(v.share()));
    outlines::read(&outline, v);
    // Unlike any other outline, it may cross itself or be inside out.
    one_of!(
        v,
        v.glance(Shape::outline(&outline).validate()),
        v.glance(outline.fractured(v.fracture()).map(|pieces| pieces.len())),
        v.glance(World::new().add_soft_body(SoftBody::new(&outline).spacing(v.length(0.5)))),
    );
}
