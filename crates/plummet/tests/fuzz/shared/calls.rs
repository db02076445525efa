//! The mix of calls. Each is a function of the world and its dice, and makes at most one change that can be refused.

use super::*;

pub fn any(world: &mut World, v: &Values) -> Result<()> {
    match v.index(128) {
        0..11 => world.step(if v.one_in(8) { v.size(0.03) } else { DT }),
        11 | 12 => world.advance(elapsed(world, v)).map(|steps| v.see("advance", steps)),
        13 => advance_with_calls(world, v),
        14..22 => bodies::add(world, v),
        22..42 => bodies::change(world, v),
        42..45 => bodies::read(world, v),
        45..54 => colliders::call(world, v),
        54..69 => joints::call(world, v),
        69..77 => characters::call(world, v),
        77..86 => queries::call(world, v),
        86..94 => world::call(world, v),
        94 => saving::call(world, v),
        _ => own_call(world, v),
    }
}

/// Never so long that a raised cap on the steps would let it take hours.
fn elapsed(world: &World, v: &Values) -> f32 {
    let (elapsed, most) = (v.size(0.05), 8.0 * world.fixed_step());
    if world.max_steps() > 8 && elapsed > most { most } else { elapsed }
}

/// The steps before a failing callback stand, so that is no refusal.
fn advance_with_calls(world: &mut World, v: &Values) -> Result<()> {
    let mut has_begun = false;
    let outcome = world.advance_with(elapsed(world, v), |world| {
        has_begun = true;
        any(world, v).or_else(|error| if v.one_in(4) { Err(error) } else { Ok(()) })
    });
    if has_begun { Ok(()) } else { outcome.map(drop) }
}
