//! Many springs at once.

use crate::particles::place;
use crate::support::*;

const SIDE: usize = 15;
const MESH: f32 = 30.0;

/// Row by row from the top, which is pinned.
fn net(world: &mut World, stiffness: f32) -> Result<Vec<ParticleHandle>> {
    let mut knots = Vec::new();
    for (i, row, column) in (0..SIDE * SIDE).map(|i| (i, i / SIDE, i % SIDE)) {
        let knot = Particle::new(Vec2::new(column as f32, row as f32) * MESH);
        knots.push(world.add_particle(if row == 0 { knot.pinned() } else { knot })?);
        for back in [SIDE, 1].into_iter().filter(|&back| row > 0 && (back == SIDE || column > 0)) {
            world.add_spring(Spring::new(knots[i - back], knots[i]).stiffness(stiffness))?;
        }
    }
    Ok(knots)
}

#[test]
fn a_shaken_net_keeps_its_mesh_and_comes_to_rest_at_hookes_length() -> Result<()> {
    // In pixels, under one knot's weight: at stiffness 0.5 two knots, whose reduced mass is a half, ring at 10 Hz.
    for (stiffness, stretch) in [(1.0, 0.0), (0.5, 980.0 / (0.5 * (10.0 * TAU).powi(2)))] {
        let mut world = World::pixels();
        let knots = net(&mut world, stiffness)?;
        let hem = &knots[SIDE * (SIDE - 1)..];
        hem.iter().try_for_each(|&knot| world.particle_mut(knot)?.push([300.0, 0.0]))?;
        // A load that comes on at once stretches a spring by up to twice as much.
        let most = 0.02 + 2.0 * 14.0 * stretch / MESH;
        watch(&mut world, 25.0, |world| {
            world.springs().for_each(|spring| under(spring.strain().abs(), most, "strain"))
        });
        assert!(hem.iter().all(|&knot| world.particle(knot).unwrap().is_asleep()), "at stiffness {stiffness}");
        // The top spring bears 14 knots, and is twice as stiff since one end is pinned. The others bear 13 down to 1.
        let depth = 14.0 * MESH + (7.0 + 91.0) * stretch;
        for (column, &knot) in (0_u8..).zip(hem) {
            near(place(&world, knot).x, f32::from(column) * MESH, 2.0, format_args!("across, at {stiffness}"));
            near(place(&world, knot).y, depth, 0.005 * depth, format_args!("down, at {stiffness}"));
        }
    }
    Ok(())
}

#[test]
fn a_dropped_wheel_of_sixteen_spokes_keeps_its_area() -> Result<()> {
    for (stiffness, in_the_blow, at_rest) in [(1.0, 0.01, 0.002), (0.5, 0.2, 0.03)] {
        let (mut world, middle) = (World::pixels(), Vec2::new(0.0, -180.0));
        world.set_ground(0.0)?;
        let hub = world.add_particle(Particle::new(middle))?;
        let rim = regular(16, 80.0).map(|spoke| world.add_particle(Particle::new(middle + spoke)));
        let rim = rim.collect::<Result<Vec<_>>>()?;
        for (i, &knot) in rim.iter().enumerate() {
            world.add_spring(Spring::new(hub, knot).stiffness(stiffness))?;
            world.add_spring(Spring::new(knot, rim[(i + 1) % 16]).stiffness(stiffness))?;
        }
        let area = |world: &World| Outline::new(rim.iter().map(|&knot| place(world, knot))).unwrap().area();
        let whole = area(&world);
        watch(&mut world, 6.0, |world| near(area(world) / whole, 1.0, in_the_blow, format_args!("at {stiffness}")));
        near(area(&world) / whole, 1.0, at_rest, format_args!("at rest, at {stiffness}"));
        near(rim.iter().map(|&knot| place(&world, knot).y).fold(f32::MIN, f32::max), 0.0, 0.5, "its foot");
    }
    Ok(())
}
