//! Random calls on cloth, pressure bodies and ropes.

use super::values::Values;
use crate::support::*;

fn soft_body(world: &World, v: &mut Values) -> Result<SoftBody> {
    let plain = match v.random.index(4) {
        0 => SoftBody::new(&SoftMesh::plane(v.size(2.0), v.size(2.0), [3, 2])?),
        1 => SoftBody::new(&SoftMesh::icosphere(v.size(0.5), 0)?).pressure(v.size(5.0)),
        2 => {
            SoftBody::new(&SoftMesh::new([0; 5].map(|_| v.vector(1.0)), [[0, 1, 2], [2, 1, 3], [1, 2, 4], [0, 0, 3]])?)
        }
        _ => SoftBody::rope([0; 5].map(|_| v.vector(1.0))),
    };
    let placed =
        plain.at(v.point()).group(v.group()).mass(v.size(3.0)).radius(v.size(0.05)).self_collision(v.one_in(4));
    Ok(match (v.random.index(4), v.pick(world.bodies().map(|body| body.handle()))) {
        (0, Some(body)) => placed.tied_to(body, |at| at.x > 0.3),
        (1, _) => placed.carried_by(&rider(v)?, |_| Some("back")).pinned(|at| at.z < 0.0).sway(|_| v.size(0.5)),
        _ => placed,
    })
}

fn rider(v: &mut Values) -> Result<Posture> {
    Ok(Skeleton::new([Bone::root("back")])?.rest().at(v.point()))
}

pub fn on_soft_body(world: &mut World, v: &mut Values) -> Result<()> {
    let Some(handle) = v.pick(world.soft_bodies().map(|it| it.handle())).filter(|_| !v.one_in(6)) else {
        return world.add_soft_body(soft_body(world, v)?).map(drop);
    };
    let (body, vertex) = (v.pick(world.bodies().map(|body| body.handle())), v.random.index(6));
    let mut soft = world.soft_body_mut(handle)?;
    match v.random.index(19) {
        0 | 1 => world.remove_soft_body(handle),
        2 => soft.pin(vertex),
        3 => soft.unpin(vertex),
        4 => soft.move_to(vertex, v.point()),
        5 => body.map_or(Ok(()), |body| soft.tie(vertex, body)),
        6 => soft.grab(vertex, v.point()),
        7 => soft.twist(vertex, v.vector(3.0).x),
        8 => soft.apply_force(v.vector(30.0)),
        9 => soft.set_linear_velocity(v.vector(5.0)),
        10 => soft.follow(&rider(v)?),
        11 => soft.snap(&rider(v)?),
        12 => soft.set_stiffness(v.size(1.0)),
        13 => soft.set_bend(v.size(1.0)),
        14 => soft.set_max_stretch(1.0 + v.size(0.2)),
        15 => soft.set_wind(v.vector(8.0)),
        16 => soft.set_density(v.size(1500.0)),
        17 => soft.translate(v.vector(2.0)),
        _ => soft.set_group(v.group()),
    }
}
