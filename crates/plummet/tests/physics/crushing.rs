use crate::support::*;
use plummet::d3::*;

/// Slivers of 0.1 to 5 g, and a tumbling rock of about 80 kg that falls on them from 2 m.
fn rock_over_slivers(random: &mut Random) -> World {
    let mut world = floored();
    for _ in 0..3 {
        let size = Vec3::new(random.range(0.01, 0.06), random.range(0.002, 0.01), random.range(0.003, 0.03));
        let sliver = Shape::convex_hull([(); 5].map(|()| random.vector(1.0).scale(size))).unwrap();
        let place = [random.range(-0.2, 0.2), 0.07, random.range(-0.2, 0.2)];
        add(&mut world, Body::dynamic(sliver).at(place).rotated(random.rotation()));
    }
    let rock = Shape::convex_hull([(); 16].map(|()| random.direction() * 0.35)).unwrap();
    add(&mut world, Body::dynamic(rock).at([0.0, 2.0, 0.0]).angular_velocity(random.vector(3.0)));
    world
}

#[test]
fn a_rock_that_crushes_slivers_does_not_fire_them_off() {
    let mut squeezed_out = 0;
    for mut scene in family(300) {
        let mut world = rock_over_slivers(&mut scene.random);
        let (start, mut fastest) = (energy(&world), 0.0);
        watch(&mut world, 2.0, |world| {
            under(energy(world), 1.001 * start, format_args!("{scene}, energy"));
            fastest = dynamic(world).map(|body| body.linear_velocity().length()).fold(fastest, f32::max);
        });
        // The rock lands at 6 m/s. A sliver that lies as a wedge can truly leave faster, but few do.
        squeezed_out += u32::from(fastest > 18.0);
    }
    under(squeezed_out, 3, "scenes in which something left at three times the rock's speed");
}
