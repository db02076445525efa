use crate::support::*;
use crate::{arch, refused, solids};
use plummet::d3::*;

fn volume(parts: &[Part]) -> f64 {
    parts.iter().map(|part| f64::from(part.shape.volume().unwrap())).sum()
}

/// How many of the world's colliders a point is in.
fn cover(world: &World, point: Vec3) -> usize {
    world.ray(point, point + Vec3::X * 1e-3).unwrap().all().into_iter().filter(|hit| hit.distance == 0.0).count()
}

#[test]
fn the_pieces_of_every_solid_sum_to_its_volume_and_do_not_overlap() -> Result<()> {
    let mut random = Random::new(8);
    for shape in solids().into_iter().chain([Shape::cuboid(2.0, 1.5, 0.004)]) {
        let fractures =
            [Fracture::new(2), Fracture::new(40).around([0.4, 0.3, 0.0]), Fracture::new(15).around([9.0, 0.0, 0.0])];
        for fracture in fractures {
            let (pieces, whole) = (shape.fractured(fracture.seed(random.bits()))?, shape.volume()?);
            near(volume(&pieces), whole, 0.001 * whole, format_args!("{shape:?}"));
            let [mut broken, mut original] = [World::new(), World::new()];
            original.add_body(Body::fixed(&shape))?;
            for piece in &pieces {
                broken.add_body(Body::fixed(&piece.shape).at(piece.transform.translation))?;
            }
            let (mut inside, mut differing) = (0, 0);
            for point in (0..3000).map(|_| random.vector(0.9)) {
                let [now, before] = [&broken, &original].map(|world| cover(world, point));
                assert!(now <= 1, "{now} pieces of {shape:?} hold {point:?}");
                (inside, differing) = (inside + before, differing + usize::from(now != before));
            }
            // Round sides have become facets.
            assert!(differing <= inside / 30, "{shape:?}: {differing} of {inside}");
        }
    }
    Ok(())
}

#[test]
fn a_thousand_pieces_fill_a_box_and_follow_their_seed() -> Result<()> {
    let places = |pieces: &[Part]| pieces.iter().map(|piece| piece.transform.translation).collect::<Vec<_>>();
    for fracture in [Fracture::new(1000), Fracture::new(1000).around([0.5, 0.5, 0.5])] {
        let pieces = cube(1.0).fractured(fracture)?;
        assert_eq!(pieces.len(), 1000);
        near(volume(&pieces), 1.0, 1e-4, "their volume");
        assert_eq!(places(&pieces), places(&cube(1.0).fractured(fracture)?));
        assert_ne!(places(&pieces), places(&cube(1.0).fractured(fracture.seed(1))?));
    }
    Ok(())
}

#[test]
fn pieces_are_smaller_near_the_impact() -> Result<()> {
    let impact = Vec3::new(0.9, 0.0, 0.0);
    let mut pieces = Shape::cuboid(2.0, 1.0, 0.2).fractured(Fracture::new(60).around(impact))?;
    pieces.sort_by(|a, b| {
        (a.transform.translation - impact).length().total_cmp(&(b.transform.translation - impact).length())
    });
    under(10.0 * volume(&pieces[..15]), volume(&pieces[45..]), "ten times the nearest quarter");
    Ok(())
}

#[test]
fn a_cell_that_spans_a_gap_gives_separate_pieces() -> Result<()> {
    let plate = |z: f32| Part::new(Shape::cuboid(2.0, 2.0, 0.1)).at([0.0, 0.0, z]).density(500.0 + 1000.0 * z);
    let pieces = Shape::compound([plate(-0.1), plate(0.1)]).fractured(Fracture::new(5))?;
    assert!(pieces.len() > 5);
    for piece in pieces {
        near(
            piece.density.unwrap(),
            500.0 + 100.0_f32.copysign(piece.transform.translation.z),
            0.01,
            "a piece of one plate",
        );
    }
    let pieces = arch().fractured(Fracture::new(3))?;
    assert!(pieces.iter().any(|piece| matches!(piece.shape.kind(), ShapeKind::Compound { .. })));
    Ok(())
}

/// The mass, the momentum, and the angular momentum about a point.
fn momenta(world: &World, about: Point) -> (f32, Vec3, Vec3) {
    world.bodies().fold((0.0, Vec3::ZERO, Vec3::ZERO), |(mass, linear, angular), body| {
        let own = body.linear_velocity() * body.mass();
        (
            mass + body.mass(),
            linear + own,
            angular + body.angular_momentum() + (body.center_of_mass() - about).cross(own),
        )
    })
}

#[test]
fn shattering_keeps_mass_momentum_and_what_the_body_was_made_of() -> Result<()> {
    for (set_mass, burst) in [(None, 0.0), (Some(12.0), 0.0), (None, 3.0)] {
        let mut world = space();
        let head = Collider::new(cube(0.4)).at([0.0, 1.0, 0.0]).rotated(yaw(0.4)).density(7800.0).friction(0.9);
        let body = Body::dynamic(arch()).collider(head).group("glass").name("vase").user_data(7).gravity_scale(0.5);
        let body = body.at([1e5, 3.0, 0.0]).rotated(Random::new(1).rotation());
        let body = world.add_body(body.linear_velocity([1.0, 2.0, 3.0]).angular_velocity([2.0, -1.0, 0.5]))?;
        world.body_mut(body)?.set_mass(set_mass)?;
        let (centre, corner) = (world.body(body)?.center_of_mass(), world.body(body)?.to_world([0.5, 0.5, 0.0]));
        let before = momenta(&world, centre);

        let pieces = world.shatter(body, Fracture::new(20).around(corner).burst(burst))?;
        let after = momenta(&world, centre);
        assert!(pieces.len() >= 20 && pieces.len() == world.counts().bodies && world.body(body).is_err());
        near(after.0, before.0, 1e-3 * before.0, "the mass");
        under((after.1 - before.1).length(), 1e-3 * before.1.length(), "the change in momentum");
        if burst == 0.0 {
            under((after.2 - before.2).length(), 1e-3 * before.2.length(), "the change in angular momentum");
        }
        assert!(world.bodies().all(|piece| (piece.user_data(), piece.gravity_scale()) == (7, 0.5)));
        assert!(world.colliders().all(|collider| collider.group() == "glass"));
        assert!(world.colliders().any(|collider| collider.material() == Material::new().friction(0.9)));
        assert_eq!(world.find_body("vase/0"), Some(pieces[0]));
        run(&mut world, 0.5);
    }
    Ok(())
}

#[test]
fn pieces_at_rest_stay_together_and_a_burst_parts_them() -> Result<()> {
    for (burst, least, most) in [(0.0, 0.0, 0.002), (2.0, 0.5, 4.0)] {
        let mut world = space();
        let block = world.add_body(Body::fixed(cube(1.0)))?;
        let pieces = world.shatter(block, Fracture::new(30).burst(burst))?;
        let starts: Vec<Vec3> = pieces.iter().map(|&piece| at(&world, piece)).collect();
        run(&mut world, 1.0);
        for (&piece, start) in pieces.iter().zip(starts) {
            assert!((least..=most).contains(&(at(&world, piece) - start).length()), "with a burst of {burst}");
        }
    }
    Ok(())
}

#[test]
fn impossible_fractures_are_refused_and_one_piece_is_the_whole() -> Result<()> {
    let mut world = World::new();
    let (ground, block) = (world.set_ground(0.0)?, world.add_body(Body::dynamic(cube(1.0)))?);
    let roof = world.add_body(Body::fixed(cube(1.0)).collider(flat_mesh(2, 1.0)).name("roof"))?;
    let zone = world.add_body(Body::fixed(Collider::new(cube(1.0)).sensor()))?;
    for (cause, body, fracture) in [
        ("count is 0", block, Fracture::new(0)),
        ("10000", block, Fracture::new(usize::MAX)),
        ("impact", block, Fracture::new(5).around([f64::NAN, 0.0, 0.0])),
        ("burst", block, Fracture::new(5).burst(-1.0)),
        ("no inside", ground, Fracture::new(5)),
        ("\"roof\": a mesh", roof, Fracture::new(5)),
        ("no solid", zone, Fracture::new(5)),
    ] {
        refused(&mut world, cause, |world| world.shatter(body, fracture));
    }
    assert_eq!(world.shatter(block, Fracture::new(1))?, [block]);
    assert!(matches!(cube(1.0).fractured(Fracture::new(1))?[0].shape.kind(), ShapeKind::Cuboid { .. }));
    world.shatter(block, Fracture::new(2))?;
    refused(&mut world, "removed", |world| world.shatter(block, Fracture::new(2)));
    Ok(())
}
