use crate::support::*;

pub fn disc(radius: f32) -> Outline {
    Outline::of(&Shape::circle(radius)).unwrap()
}

pub fn block(width: f32, height: f32) -> Outline {
    Outline::of(&Shape::rectangle(width, height)).unwrap()
}

pub fn height(world: &World, body: SoftBodyHandle) -> f32 {
    let [low, high] = world.soft_body(body).unwrap().outline().bounds();
    high.y - low.y
}

/// How deep any point of one soft body is inside another.
fn deepest(world: &World) -> f32 {
    let outlines: Vec<Outline> = world.soft_bodies().map(|body| body.outline()).collect();
    let depth = |outline: &Outline, point: Vec2| {
        let edges = outline.contours().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let foot =
            |(&a, &b): (&Vec2, &Vec2)| a.lerp(b, ((point - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0));
        edges.map(|edge| foot(edge).distance(point)).fold(f32::MAX, f32::min)
    };
    let points = outlines.iter().flat_map(|own| own.contours().flatten().map(move |&point| (own, point)));
    let inside = |(own, point)| {
        outlines
            .iter()
            .filter(move |&other| other != own && other.contains(point))
            .map(move |other| depth(other, point))
    };
    points.flat_map(inside).fold(0.0, f32::max)
}

/// The largest share of its height that a disc loses when it is dropped from that height. The deepest moment may fall
/// between two steps, so the drop is repeated with the steps shifted.
fn squash(radius: f32, memory: f32, hz: f32) -> f32 {
    let lowest = |shift: f32| {
        let mut world = World::pixels();
        world.set_ground(0.0).unwrap();
        let body = SoftBody::new(&disc(radius)).at([0.0, -3.0 * radius]).shape_memory(memory);
        let body = world.add_soft_body(body).unwrap();
        world.step(shift / hz).unwrap();
        (0..3 * hz as u32 / 2)
            .map(|_| world.step(1.0 / hz).map(|()| height(&world, body)).unwrap())
            .fold(f32::MAX, f32::min)
    };
    1.0 - [0.25, 0.5, 0.75, 1.0].map(lowest).into_iter().fold(f32::MAX, f32::min) / (2.0 * radius)
}

#[test]
fn a_dropped_disc_squashes_by_a_third_or_a_tenth_at_any_step() {
    for radius in [40.0, 80.0, 150.0] {
        for (memory, right, tolerance) in [(0.0, 0.333, 0.035), (0.3, 0.1, 0.015), (0.9, 0.02, 0.02)] {
            let [slow, fast] = [30.0, 120.0].map(|hz| squash(radius, memory, hz));
            near(fast, right, tolerance, format_args!("radius {radius}, memory {memory}"));
            near(slow, fast, 0.01, format_args!("radius {radius}, memory {memory}, at 30 Hz"));
        }
    }
}

pub fn settled(body: SoftBody, hz: f32) -> (World, SoftBodyHandle) {
    let mut world = World::pixels();
    world.set_ground(0.0).unwrap();
    let body = world.add_soft_body(body.at([0.0, -81.0])).unwrap();
    (0..6 * hz as u32).for_each(|_| world.step(1.0 / hz).unwrap());
    (world, body)
}

#[test]
fn sag_is_alike_at_any_step_and_the_area_gives_by_its_stiffness() {
    let bag = || SoftBody::new(&disc(80.0)).shape_memory(0.0);
    let [slow, fast] = [30.0, 240.0].map(|hz| settled(bag(), hz)).map(|(world, body)| height(&world, body));
    near(slow / fast, 1.0, 0.02, "sag");
    for stiffness in [5.0, 20.0, f32::INFINITY] {
        let (world, body) = settled(bag().area_stiffness(stiffness), 60.0);
        let body = world.soft_body(body).unwrap();
        near(
            1.0 - body.area() / body.rest_area(),
            1.0 / stiffness,
            0.3 / stiffness + 1e-3,
            format_args!("area stiffness {stiffness}"),
        );
    }
}

#[test]
fn a_balloon_reaches_its_rest_area() {
    let (mut world, body) = settled(SoftBody::new(&disc(80.0)).stiffness(0.3).shape_memory(0.0), 60.0);
    world.soft_body_mut(body).unwrap().set_rest_area(40_000.0).unwrap();
    run(&mut world, 3.0);
    near(world.soft_body(body).unwrap().area(), 40_000.0, 400.0, "area");
}

#[test]
fn at_half_stiffness_its_weight_stretches_the_top_of_a_strip_by_a_tenth() {
    let mut world = World::pixels();
    let strip = SoftBody::new(&block(8.0, 200.0)).stiffness(0.5).shape_memory(0.0).area_stiffness(0.0).bend(0.0);
    let strip = world.add_soft_body(strip).unwrap();
    for corner in [[-4.0, -100.0], [4.0, -100.0]] {
        let point = world.soft_body(strip).unwrap().nearest_vertex(corner);
        world.soft_body_mut(strip).unwrap().move_to(point, corner).unwrap();
    }
    run(&mut world, 8.0);
    // The stretch falls evenly from the top to nothing.
    near(height(&world, strip) / 200.0, 1.05, 0.005, "length");
}

#[test]
fn a_heap_keeps_its_areas_and_holes_stays_apart_and_sleeps() {
    for seed in 0..3 {
        let (mut world, mut random) = (World::pixels(), Random::new(seed));
        world.set_bounds([0.0, -2000.0], [420.0, 600.0]).unwrap();
        let ring = Outline::from_contours([regular(40, 60.0), regular(30, 30.0)]).unwrap();
        let star = Outline::new(regular(10, 62.0).enumerate().map(|(i, point)| point * [1.0, 0.6][i % 2])).unwrap();
        let outlines = [disc(55.0), ring, block(110.0, 50.0), star];
        for i in 0..15 {
            let place = [75.0 + 135.0 * (i % 3) as f32 + random.range(-4.0, 4.0), 500.0 - 135.0 * (i / 3) as f32];
            let body =
                SoftBody::new(&outlines[random.index(4)]).at(place).shape_memory([0.05, 0.3, 0.8][seed as usize]);
            world.add_soft_body(body).unwrap();
        }
        let holes = |world: &World| {
            let hole_area = |outline: Outline| {
                outline.holes().map(|hole| Outline::new(hole.iter().copied()).unwrap().area()).sum::<f32>()
            };
            world.soft_bodies().map(|body| hole_area(body.outline())).sum::<f32>()
        };
        let open = holes(&world);
        for _ in 0..60 {
            run(&mut world, 0.25);
            under(deepest(&world), 2.0, format_args!("seed {seed}, depth at {}", world.time()));
            world
                .soft_bodies()
                .for_each(|body| near(body.area() / body.rest_area(), 1.0, 0.05, format_args!("seed {seed}")));
        }
        near(holes(&world), open, 0.05 * open, format_args!("seed {seed}, holes"));
        assert!(world.soft_bodies().all(|body| body.is_asleep()), "seed {seed}");
    }
}

#[test]
fn friction_stops_a_slab_where_coulomb_says_and_holds_it_on_a_slope() {
    let mut world = floored();
    let slab = || SoftBody::new(&block(1.0, 0.3)).friction(0.5).at([0.0, 0.153]);
    let slider = world.add_soft_body(slab().linear_velocity([4.0, 0.0])).unwrap();
    run(&mut world, 2.0);
    near(world.soft_body(slider).unwrap().center_of_mass().x, 16.0 / G, 0.05 * 16.0 / G, "distance");
    for (degrees, slides) in [(22f32, false), (32.0, true)] {
        let mut world = floored();
        world.set_gravity((Vec2::Y * -G).rotated(degrees.to_radians())).unwrap();
        let body = world.add_soft_body(slab()).unwrap();
        run(&mut world, 3.0);
        let travel = world.soft_body(body).unwrap().center_of_mass().x;
        assert!(if slides { travel > 4.0 } else { travel < 0.03 }, "{degrees}°: {travel}");
    }
}

#[test]
fn a_blow_between_soft_and_rigid_keeps_momentum() {
    for (mass, speed, radius) in [(0.1, 5.0, 0.2), (1.0, 5.0, 0.4), (20.0, 3.0, 0.4), (0.05, 60.0, 0.1)] {
        let mut world = space();
        let jelly = world.add_soft_body(SoftBody::new(&disc(0.6))).unwrap();
        let ball = add(
            &mut world,
            Body::dynamic(Shape::circle(radius)).mass(mass).at([-2.0, 0.0]).linear_velocity([speed, 0.0]),
        );
        watch(&mut world, 1.5, |world| {
            assert!(!world.soft_body(jelly).unwrap().outline().contains(at(world, ball)), "{mass} kg gets inside");
        });
        let onward = world.soft_body(jelly).unwrap().linear_velocity().x;
        near(onward + mass * velocity(&world, ball).x, mass * speed, 2e-3 * mass * speed, format_args!("{mass} kg"));
        assert!(onward > 0.98 * mass * speed / (mass + 1.0), "{mass} kg: {onward} m/s");
    }
}

#[test]
fn a_cushion_bears_a_crate_on_scales_and_sleeps_until_something_changes() {
    let mut world = World::new();
    let pan = add(&mut world, Body::dynamic(Shape::rectangle(4.0, 0.2)).mass(1.0).at([0.0, -0.1]));
    let scales = world.connect(None, pan, Joint::weld()).unwrap();
    let cushion = world.add_soft_body(SoftBody::new(&block(2.0, 0.5)).mass(2.0).at([0.0, 0.26])).unwrap();
    let load = add(&mut world, Body::dynamic(square(0.5)).mass(4.0).at([0.0, 0.8]));
    run(&mut world, 6.0);
    near(world.joint(scales).unwrap().force().y, 7.0 * G, 0.02 * 7.0 * G, "weight");
    near(at(&world, load).y, 0.72, 0.04, "the crate");
    assert!(world.soft_body(cushion).unwrap().is_asleep() && world.counts().awake_bodies == 0);
    let mut without_pan = world.clone();
    without_pan.remove_body(pan).unwrap();
    world.remove_soft_body(cushion).unwrap();
    [&mut world, &mut without_pan].into_iter().for_each(|world| run(world, 1.0));
    near(at(&world, load).y, 0.25, 0.01, "without the cushion");
    near(at(&without_pan, load).y, 0.72 - 0.5 * G, 0.2, "without the pan");
}

#[test]
fn a_fast_soft_body_stops_at_a_thin_wall_and_a_group_passes() {
    for wall in [Shape::rectangle(0.02, 8.0), Shape::chain([[0.0, -4.0], [0.0, 4.0]]).unwrap()] {
        let mut world = space();
        world.ignore_collisions("ghost", "default").unwrap();
        add(&mut world, Body::fixed(wall));
        let [solid, ghost] = ["default", "ghost"].map(|group| {
            world
                .add_soft_body(SoftBody::new(&disc(0.4)).at([-3.3, 0.0]).linear_velocity([40.0, 0.0]).group(group))
                .unwrap()
        });
        watch(&mut world, 0.5, |world| {
            under(world.soft_body(solid).unwrap().outline().bounds()[1].x, 0.0, "the front")
        });
        near(world.soft_body(ghost).unwrap().center_of_mass().x, 16.7, 0.01, "the ghost");
        near(world.soft_body(solid).unwrap().area() / disc(0.4).area(), 1.0, 0.03, "area");
    }
}

#[test]
fn self_collision_keeps_the_jaws_of_a_clamp_apart() {
    let clamp = [[0.0, 0.0], [2.0, 0.0], [2.0, 0.3], [0.3, 0.3], [0.3, 0.7], [2.0, 0.7], [2.0, 1.0], [0.0, 1.0]];
    let [crossed, kept] = [false, true].map(|collides| {
        let mut world = floored();
        let body =
            SoftBody::new(&Outline::new(clamp).unwrap()).at([0.0, 0.01]).shape_memory(0.0).self_collision(collides);
        let body = world.add_soft_body(body).unwrap();
        run(&mut world, 4.0);
        let body = world.soft_body(body).unwrap();
        Outline::new(body.positions().map(Point::to_vec2)).unwrap().area() / body.area()
    });
    near(kept, 1.0, 0.002, "the area that is covered once");
    under(crossed, 0.95, "without it");
}

#[test]
fn an_inflated_body_does_not_spin_itself_up() {
    let (mut free, mut grounded) = (space(), floored());
    let balloon = SoftBody::new(&disc(0.5)).at([0.0, 0.52]).rest_area(3.0 * disc(0.5).area());
    let [a, b] = [&mut free, &mut grounded].map(|world| world.add_soft_body(balloon.clone()).unwrap());
    let heading = |world: &World| {
        world.soft_body(a).map(|body| body.positions().next().unwrap() - body.center_of_mass()).unwrap()
    };
    let start = heading(&free);
    watch(&mut free, 20.0, |world| under(start.normalize().distance(heading(world).normalize()), 0.05, "turn"));
    run(&mut grounded, 10.0);
    near(grounded.soft_body(b).unwrap().center_of_mass().x, 0.0, 0.2, "travel");
}

#[test]
fn what_sleeps_on_a_soft_body_falls_when_the_two_cease_to_collide() {
    for way in 0..3 {
        let mut world = World::new();
        world.set_ground(0.0).unwrap();
        world.ignore_collisions("ghost", "cushion").unwrap();
        let cushion =
            world.add_soft_body(SoftBody::new(&block(3.0, 0.5)).mass(5.0).at([0.0, 0.26]).group("cushion")).unwrap();
        let soft = world.add_soft_body(SoftBody::new(&block(0.5, 0.3)).at([-0.7, 0.7]).group("load")).unwrap();
        let rigid = add(&mut world, Body::dynamic(square(0.3)).at([0.7, 0.7]).group("load"));
        run(&mut world, 4.0);
        assert!(world.soft_body(soft).unwrap().is_asleep() && at(&world, rigid).y > 0.6);
        let collider = world.body(rigid).unwrap().colliders().next().unwrap().handle();
        match way {
            0 => world.ignore_collisions("load", "cushion"),
            1 => world.collider_mut(collider).unwrap().set_group("ghost"),
            _ => world.ignore_collisions("load", "new").and_then(|()| world.soft_body_mut(cushion)?.set_group("new")),
        }
        .unwrap();
        run(&mut world, 1.0);
        near(at(&world, rigid).y, 0.15, 0.01, format_args!("way {way}"));
        assert_eq!(world.soft_body(soft).unwrap().center_of_mass().y < 0.2, way != 1);
    }
}
