//! Calls on the ocean and on pools.

use super::*;

fn water(v: &Values) -> Water {
    let waves = with_some!(v, Waves::new(v.size(0.3), v.size(6.0)), speed(v.signed(3.0)), heading(v.signed(4.0)));
    let water = Water::new(v.size(2.0).into()).waves(v.flag().then_some(waves));
    with_some!(v, water, density(v.size(1500.0)), drag(v.size(1.0), v.size(1.0)), flow(v.vector(2.0)))
}

fn centre(v: &Values) -> [f64; 2] {
    v.components(2.0).map(f64::from)
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    match v.index(8) {
        0 => world.set_water(v.flag().then(|| water(v)))?,
        1 if world.pools().count() < 2 => {
            let pool = Pool::new(water(v), centre(v), [v.size(5.0), v.size(5.0)], v.size(3.0));
            v.keep(world.add_pool(pool.name(v.name()))?);
        }
        2 => read!(v, world, water, water_height(v.point()), submerged_volume(v.body_of(world)?), find_pool(v.name())),
        3 => v.see("water_mesh", world.water_mesh(centre(v), [v.size(9.0), v.size(9.0)], v.count(2) as u32)?),
        _ => on_pool(world, v)?,
    }
    Ok(())
}

fn on_pool(world: &mut World, v: &Values) -> Result<()> {
    let pool = v.handle(world.pools().map(|pool| pool.handle()))?;
    one_of!(
        v,
        world.remove_pool(pool)?,
        world.pool_mut(pool)?.set_water(water(v))?,
        read!(v, world.pool(pool)?, handle, name, water, floor, size, mesh(v.count(2) as u32)),
    );
    Ok(())
}
