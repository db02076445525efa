use crate::support::*;

const NAN: f32 = f32::NAN;

#[track_caller]
fn refused<T>(result: Result<T>, cause: &str) {
    let message = result.err().expect("an error").to_string();
    assert!(message.contains(cause), "{message:?} does not name {cause:?}");
}

#[test]
fn outlines_and_shapes_without_an_area_are_refused() {
    refused(Outline::new([[0.0f32; 2]; 0]), "no area");
    refused(Outline::new([[1.0, 1.0]; 5]), "no area");
    refused(Outline::new([[0.0, 0.0], [1.0, 1.0], [3.0, 3.0]]), "no area");
    refused(Outline::new([[0.0, 0.0], [1.0, NAN], [3.0, 3.0]]), "point 1");
    refused(Outline::from_contours([regular(5, 1.0), regular(5, 1.0)]), "no area");
    refused(Outline::new(regular(5, 1.0)).unwrap().mapped(|point| [point.x, 0.0]), "no area");
    refused(Outline::of(&Shape::plane()), "no inside");
    refused(Shape::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), "one line");
    refused(Shape::chain([[1.0, 1.0]; 3]), "two different points");
    refused(Shape::circle(1.0).fractured(Fracture::new(0)), "0");
    refused(World::with_length_unit(0.0), "length unit");
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let (mut world, disc) = (World::pixels(), Outline::of(&Shape::circle(40.0)).unwrap());
    let body = add(&mut world, Body::dynamic(square(10.0)));
    let [a, b, gone] = [0.0, 9.0, 18.0].map(|x| world.add_particle(Particle::new([x, 0.0])).unwrap());
    let (spring, soft) =
        (world.add_spring(Spring::new(a, b)).unwrap(), world.add_soft_body(SoftBody::new(&disc)).unwrap());
    world.remove_particle(gone).unwrap();
    let mut twin = world.clone();

    refused(world.add_body(Body::dynamic(Shape::circle(-1.0))), "radius");
    refused(world.add_body(Body::dynamic(square(1.0)).rotated(NAN)), "rotation");
    refused(world.add_body(Body::dynamic(level_chain(2, 10.0))), "chain");
    refused(world.body_mut(body).unwrap().apply_torque(NAN), "torque");
    refused(world.connect(None, body, Joint::prismatic([0.0, 0.0], [0.0, 0.0])), "axis");
    refused(world.set_bounds([0.0, 0.0], [0.0, 9.0]), "no area");
    refused(world.set_bounds([0.0, NAN], [9.0, 9.0]), "corner");
    refused(world.add_particle(Particle::new([NAN, 0.0])), "position");
    refused(world.add_particle(Particle::new([0.0, 0.0]).mass(0.0)), "mass");
    refused(world.particle_mut(a).unwrap().set_radius(-1.0), "radius");
    refused(world.particle_mut(a).unwrap().push([NAN, 0.0]), "velocity");
    refused(world.particle_mut(a).unwrap().move_to([1.0, 0.0]), "pinned");
    refused(world.add_spring(Spring::new(a, a)), "two different");
    refused(world.add_spring(Spring::new(a, gone)), "removed");
    refused(world.spring_mut(spring).unwrap().set_stiffness(1.5), "stiffness");
    refused(world.spring_mut(spring).unwrap().set_rest_length(NAN), "rest length");
    refused(world.add_soft_body(SoftBody::new(&disc).mass(0.0)), "mass");
    refused(world.add_soft_body(SoftBody::new(&disc).spacing(0.0)), "spacing");
    refused(world.add_soft_body(SoftBody::new(&disc).spacing(1e-4)), "points");
    refused(world.add_soft_body(SoftBody::new(&disc).at([NAN, 0.0]).name("jelly")), "jelly");
    refused(world.soft_body_mut(soft).unwrap().move_to(999, [0.0, 0.0]), "999");
    refused(world.soft_body_mut(soft).unwrap().set_rest_area(-1.0), "rest area");
    refused(world.soft_body_mut(soft).unwrap().apply_impulse([NAN, 0.0]), "velocity");

    [&mut world, &mut twin].into_iter().for_each(|world| run(world, 0.2));
    assert_eq!((world.hash(), world.counts()), (twin.hash(), twin.counts()));
}

#[test]
fn scribbles_as_bodies_and_soft_bodies_in_one_place_stay_finite() {
    for seed in 0..40 {
        let (mut world, random) = (World::pixels(), &mut Random::new(seed));
        world.set_bounds([-300.0, -300.0], [300.0, 300.0]).unwrap();
        // On a coarse grid, so that points repeat and edges overlap.
        let mut scribble =
            || (0..3 + random.index(12)).map(|_| [(); 2].map(|()| 30.0 * random.index(5) as f32)).collect::<Vec<_>>();
        for outline in [scribble(), scribble(), scribble()].into_iter().filter_map(|points| Outline::new(points).ok()) {
            let body = add(&mut world, Body::dynamic(Shape::outline(&outline)));
            near(1e4 * world.body(body).unwrap().mass() / outline.area(), 1.0, 1e-3, format_args!("seed {seed}"));
            world.shatter(body, Fracture::new(1 + seed as usize % 4)).unwrap();
            world.add_soft_body(SoftBody::new(&outline).self_collision(seed % 2 == 0)).unwrap();
        }
        run(&mut world, 1.5);
        let places = world
            .soft_bodies()
            .flat_map(|body| body.positions())
            .chain(world.bodies().map(|body| body.center_of_mass()));
        places.for_each(|place| under(place.x.abs().max(place.y.abs()), 320.0, format_args!("seed {seed}")));
    }
}

#[test]
fn a_particle_cannot_be_changed_through_the_collider_that_a_hit_names() -> Result<()> {
    let mut world = World::new();
    world.add_particle(Particle::new([0.0, 0.0]).radius(0.5).pinned())?;
    let collider = world.point([0.0, 0.0])?.all()[0].collider;
    let body = world.collider(collider)?.body().handle();
    refused(world.remove_collider(collider), "particle's handle");
    refused(world.collider_mut(collider), "particle's handle");
    refused(world.body_mut(body), "particle's handle");
    assert_eq!(Bridge::new().push_kinematics(&mut world, [(body, Pose::new([1.0, 0.0], 0.0))])?, 0);
    Ok(())
}

#[test]
fn a_capsule_whose_radius_is_lost_in_rounding_has_no_outline() {
    refused(Outline::of(&Shape::capsule_between([1e4, 3e5], [-2e5, -7e4], 1e-37)), "no area");
}
