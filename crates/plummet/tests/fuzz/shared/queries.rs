//! Rays, sweeps, overlaps and slides, and what can be asked of a bare shape.

use super::*;

/// Chooses what a query sees.
macro_rules! sighted {
    ($v:expr, $world:expr, $query:expr) => {
        with_some!(
            $v,
            $query,
            ignoring(object($world, $v)?),
            as_group($v.group()),
            in_groups($v.list($v.index(3), || $v.group())),
            with_sensors()
        )
    };
}

pub fn object(world: &World, v: &Values) -> Result<Object> {
    match v.index(4) {
        0 => v.handle(world.characters().map(|character| character.handle())).map(Object::from),
        1 => own_object(world, v),
        _ => v.body_of(world).map(Object::from),
    }
}

pub fn call(world: &World, v: &Values) -> Result<()> {
    one_of!(
        v,
        cast_ray(world, v),
        sweep(world, v),
        overlap(world, world.overlap(&v.shape()?, v.point())?, v),
        overlap(world, world.point(v.point())?, v),
        slide(world, v),
        measure(&v.shape()?, v),
    )
}

fn cast_ray(world: &World, v: &Values) -> Result<()> {
    let ray = with_some!(v, sighted!(v, world, world.ray(v.point(), v.point())?), hollow());
    read!(v, ray, all);
    assert_eq!((ray.first(), ray.is_blocked()), (ray.all().first().copied(), ray.first().is_some()));
    ray.first().into_iter().for_each(|hit| v.keep(hit.collider));
    Ok(())
}

fn sweep(world: &World, v: &Values) -> Result<()> {
    let sweep = world.sweep(&v.shape()?, v.point(), v.point())?.rotated(v.rotation())?;
    let sweep = with_some!(v, sighted!(v, world, sweep), escaping());
    let (first, all) = (sweep.first(), sweep.all());
    assert_eq!(first.map(|hit| hit.distance), all.first().map(|hit| hit.distance));
    assert_eq!(sweep.is_blocked(), first.is_some());
    assert!(all.iter().all(|hit| hit.normal.is_finite() && hit.point.is_finite()), "{all:?}");
    v.see("sweep", all);
    Ok(())
}

fn overlap(world: &World, overlap: Overlap, v: &Values) -> Result<()> {
    let overlap = sighted!(v, world, overlap.rotated(v.rotation())?);
    let all = overlap.all();
    assert_eq!(overlap.is_blocked(), !all.is_empty());
    assert!(all.iter().all(|hit| hit.normal.is_finite() && hit.point.is_finite()), "{all:?}");
    all.iter().for_each(|hit| v.keep(hit.collider));
    v.see("overlap", all);
    Ok(())
}

fn slide(world: &World, v: &Values) -> Result<()> {
    let slide = sighted!(v, world, world.move_and_slide(&v.shape()?, v.point(), v.vector(2.0))?);
    let slide = with_some!(
        v,
        slide,
        rotated(v.rotation())?,
        up(v.vector(1.0))?,
        skin(v.length(0.03))?,
        step_height(v.length(0.5))?,
        max_slope(v.size(1.5))?,
        stick_to_floor(v.length(0.5))?
    );
    read!(v, with_some!(v, slide, floating()), finish);
    Ok(())
}

fn measure(shape: &Shape, v: &Values) -> Result<()> {
    v.glance((shape, shape.kind(), shape.validate()));
    measure_own(shape, v)?;
    shape.fractured(v.fracture()).map(|parts| v.see("fractured", parts))
}
