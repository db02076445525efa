use crate::support::*;

/// A star or a ring, whose convex pieces have seams for a shard to lodge in.
fn hollow(random: &mut Random) -> Shape {
    let star = regular(10, 1.0).enumerate().map(|(i, corner)| corner * [1.4, 0.65][i % 2]);
    let ring = [1.25, 0.65].map(|radius| regular(6, radius).collect::<Vec<_>>());
    let outline = if random.index(2) == 0 { Outline::new(star) } else { Outline::from_contours(ring) };
    Shape::outline(&outline.unwrap())
}

#[test]
fn shards_that_lodge_in_a_fast_body_add_no_energy() {
    for mut scene in family(400) {
        let (mut world, restitution, random) = (space(), [0.0, 0.5][scene.member as usize % 2], &mut scene.random);
        world.set_restitution(restitution).unwrap();
        let broken = add(&mut world, Body::dynamic(hollow(random)));
        world.shatter(broken, Fracture::new(11).around(vector(random, 0.6)).burst(3.0).seed(scene.member)).unwrap();
        let thrown = Body::dynamic(hollow(random)).at([random.range(-1.0, 1.0), -6.0]).linear_velocity([0.0, 30.0]);
        add(&mut world, thrown.angular_velocity(random.range(-3.0, 3.0)));
        let start = energy(&world);
        watch(&mut world, 1.0, |world| under(energy(world), 1.02 * start, &scene));
    }
}
