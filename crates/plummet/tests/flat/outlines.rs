//! Outlines and fracture.

use crate::support::*;

fn lumpy(random: &mut Random, radius: f32) -> Vec<Vec2> {
    regular(5 + random.index(30) as u32, radius).map(|point| point * random.range(0.6, 1.0)).collect()
}

#[test]
fn pieces_sum_to_the_area_and_cover_each_point_once() {
    for seed in 0..60 {
        let (random, radius) = (&mut Random::new(seed), [0.3, 170.0][seed as usize % 2]);
        let contours = [radius, 0.4 * radius].map(|radius| lumpy(random, radius));
        let whole = Outline::from_contours(contours.into_iter().take(1 + seed as usize / 2 % 2)).unwrap();
        let count = 2 + random.index(40);
        let pieces = whole.fractured(Fracture::new(count).around(vector(random, radius)).seed(seed)).unwrap();
        assert!(pieces.len() >= count, "seed {seed}: {} of {count}", pieces.len());
        near(pieces.iter().map(Outline::area).sum::<f32>() / whole.area(), 1.0, 1e-5, format_args!("seed {seed}"));
        for point in (0..100).map(|_| vector(random, radius)) {
            assert_eq!(pieces.iter().filter(|piece| piece.contains(point)).count(), usize::from(whole.contains(point)));
        }
    }
}

#[test]
fn chips_are_small_at_the_impact_and_a_seed_repeats() {
    let (disc, impact) = (Outline::of(&Shape::circle(170.0)).unwrap(), Vec2::new(120.0, 0.0));
    let cut = |seed| disc.fractured(Fracture::new(40).around(impact).seed(seed)).unwrap();
    assert!(cut(4) == cut(4) && cut(4) != cut(5));
    let mut pieces = cut(4);
    pieces.sort_by(|a, b| a.centroid().distance(impact).total_cmp(&b.centroid().distance(impact)));
    let area = |pieces: &[Outline]| pieces.iter().map(Outline::area).sum::<f32>();
    under(3.0 * area(&pieces[..10]), area(&pieces[30..]), "the nearest against the furthest");
}

#[test]
fn shards_keep_the_mass_and_both_momenta() {
    for seed in 0..20 {
        let (mut world, random) = (World::pixels(), &mut Random::new(seed));
        let ring = Outline::from_contours([lumpy(random, 150.0), lumpy(random, 50.0)]).unwrap();
        let shape = if seed % 2 == 0 { Shape::outline(&ring) } else { any_shape(random, 150.0) };
        let body =
            Body::dynamic(shape).at([300.0, 200.0]).rotated(1.0).linear_velocity([80.0, -30.0]).angular_velocity(2.0);
        let body = add(&mut world, body.user_data(7));
        let sums = |world: &World| {
            world.bodies().fold([0.0; 3], |[mass, linear, angular], body| {
                let momentum = body.linear_velocity() * body.mass();
                let orbit = (body.center_of_mass() - Point::new(300.0, 200.0)).cross(momentum);
                [mass + body.mass(), linear + momentum.x, angular + body.angular_momentum() + orbit]
            })
        };
        let before = sums(&world);
        assert!(world.shatter(body, Fracture::new(11).around([340.0, 200.0]).seed(seed)).unwrap().len() >= 11);
        for (after, before) in sums(&world).into_iter().zip(before) {
            near(after / before, 1.0, 2e-3, format_args!("seed {seed}"));
        }
        assert!(world.bodies().all(|shard| shard.user_data() == 7));
    }
}

#[test]
fn a_burst_throws_shards_outwards_at_its_speed_and_keeps_the_momentum() -> Result<()> {
    let (middle, launch) = (Vec2::new(300.0, 200.0), Vec2::new(80.0, -30.0));
    for (seed, impact) in (0..).zip([middle, middle + Vec2::X * 90.0]) {
        let mut world = World::pixels();
        let plate = add(&mut world, Body::dynamic(square(240.0)).mass(3.0).at(middle).linear_velocity(launch));
        world.shatter(plate, Fracture::new(30).around(impact).seed(seed).burst(250.0))?;
        let mean = |of: &dyn Fn(&BodyRef) -> Vec2| {
            world.bodies().fold(Vec2::ZERO, |sum, shard| sum + of(&shard) * shard.mass()) / 3.0
        };
        under(mean(&|shard| shard.linear_velocity()).distance(launch), 0.05, "the mean velocity's change");
        let kick = |shard: &BodyRef| (shard.center_of_mass().to_vec2() - impact).normalize() * 250.0;
        let recoil = mean(&kick);
        for shard in world.bodies() {
            under(shard.linear_velocity().distance(launch + kick(&shard) - recoil), 0.5, "a shard's error");
        }
    }
    Ok(())
}

#[test]
fn three_generations_of_shards_keep_the_mass_and_the_area() -> Result<()> {
    for seed in 0..6 {
        let (mut world, random) = (World::pixels(), &mut Random::new(seed));
        let ring = Outline::from_contours([lumpy(random, 150.0), lumpy(random, 50.0)])?;
        let mut shards = vec![add(&mut world, Body::dynamic(Shape::outline(&ring)).mass(5.0).angular_velocity(2.0))];
        for generation in 1..=3 {
            for shard in std::mem::take(&mut shards) {
                shards.extend(world.shatter(shard, Fracture::new(4).seed(seed + u64::from(generation)).burst(50.0))?);
            }
            run(&mut world, 0.1);
            let what = format!("seed {seed}, generation {generation}");
            assert!(shards.len() >= 4_usize.pow(generation) && shards.len() == world.bodies().count(), "{what}");
            let area: f32 = world.colliders().map(|collider| Outline::of(collider.shape()).unwrap().area()).sum();
            near(area / ring.area(), 1.0, 1e-3, &what);
            near(world.bodies().map(|shard| shard.mass()).sum::<f32>(), 5.0, 5e-3, &what);
        }
    }
    Ok(())
}

#[test]
fn an_outline_is_tidied_whatever_its_direction_repeats_and_crossings() {
    let backwards =
        Outline::new([[0.0, 0.0], [0.0, 2.0], [0.0, 2.0], [4.0, 2.0], [4.0, 0.0], [2.0, 0.0], [0.0, 0.0]]).unwrap();
    assert_eq!((backwards.area(), backwards.centroid()), (8.0, Vec2::new(2.0, 1.0)));
    assert_eq!(backwards.mapped(|point| [-point.x, 3.0 * point.y]).unwrap().centroid(), Vec2::new(-2.0, 3.0));
    let bow_tie = Outline::new([[-1.0, -1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0]]).unwrap();
    assert_eq!(bow_tie.area(), 2.0);
    let mut world = floored();
    let body = add(&mut world, Body::dynamic(Shape::outline(&bow_tie)).at([0.0, 1.5]));
    let soft = world.add_soft_body(SoftBody::new(&bow_tie).at([5.0, 1.5])).unwrap();
    run(&mut world, 2.0);
    near(at(&world, body).y, 1.0, 0.01, "standing");
    near(world.soft_body(soft).unwrap().area(), 2.0, 0.02, "soft");
}

#[test]
fn a_ball_stays_in_the_hole_of_a_falling_ring() {
    let (mut world, ring) = (floored(), Outline::from_contours([regular(24, 1.0), regular(24, 0.8)]).unwrap());
    let ring = add(&mut world, Body::dynamic(Shape::outline(&ring)).at([0.0, 3.0]).angular_velocity(5.0));
    let ball = add(&mut world, Body::dynamic(Shape::circle(0.2)).at([0.0, 3.0]).linear_velocity([20.0, 5.0]));
    watch(&mut world, 4.0, |world| under(at(world, ball).distance(at(world, ring)), 0.61, "from the middle"));
}

#[cfg(feature = "text")]
#[test]
fn letters_have_their_holes_and_islands_and_stand_on_the_baseline() {
    let letters = Text::new("Bi O", 200.0).at([500.0, 300.0]).outlines().unwrap();
    let counts = letters.iter().map(|letter| (letter.islands().count(), letter.holes().count()));
    assert_eq!(counts.collect::<Vec<_>>(), [(1, 2), (2, 0), (1, 1)]);
    letters.iter().for_each(|letter| near(letter.bounds()[1].y, 300.0, 12.0, "the foot"));
    assert!(letters.is_sorted_by_key(|letter| letter.centroid().x));
    assert!(Text::new("B", 200.0).font(b"no font").outlines().is_err());
}
