use crate::support::*;
use crate::{refused, solids};
use plummet::d3::*;

#[test]
fn a_pool_holds_up_only_what_is_within_its_sides_and_above_its_floor() -> Result<()> {
    let mut world = World::new();
    world.set_water(Water::new(-5.0))?;
    let tank = world.add_pool(Pool::new(Water::new(3.0), [10.0, 0.0], [4.0, 2.0], 2.0).name("tank"))?;
    world.add_pool(Pool::new(Water::new(-9.0), [20.0, 0.0], [4.0, 4.0], 3.0))?;
    let starts = [[11.0, 4.0, 0.0], [11.0, 4.0, 1.5], [9.0, 0.5, 0.0], [20.0, 0.0, 0.0]];
    let balls = starts.map(|start| add(&mut world, Body::dynamic(Shape::sphere(0.2)).density(500.0).at(start)));
    run(&mut world, 20.0);
    for (ball, level) in balls.into_iter().zip([3.0, -5.0, -5.0, -9.0]) {
        near(at(&world, ball).y, level, 0.002, "a ball's height");
    }

    assert_eq!(world.find_pool("tank"), Some(tank));
    let vertices = world.pool(tank)?.mesh(4)?.vertices;
    assert_eq!([vertices[0], vertices[24]], [Point::new(8.0, 3.0, -1.0), Point::new(12.0, 3.0, 1.0)]);
    world.pool_mut(tank)?.set_water(Water::new(2.0))?;
    run(&mut world, 10.0);
    near(at(&world, balls[0]).y, 2.0, 0.002, "in the lowered pool");

    refused(&mut world, "depth", |world| world.pool_mut(tank)?.set_water(Water::new(0.0)));
    refused(&mut world, "size", |world| world.add_pool(Pool::new(Water::new(0.0), [0.0; 2], [1.0, 0.0], 1.0)));
    world.remove_pool(tank)?;
    refused(&mut world, "removed", |world| world.remove_pool(tank));
    world.clear();
    assert_eq!((world.pools().count(), world.water()), (0, Some(Water::new(-5.0))));
    Ok(())
}

#[test]
fn water_and_tensegrities_roll_back_and_ignore_the_thread_count() -> Result<()> {
    let (mut world, shapes) = (World::new(), solids());
    world.set_threads(1)?;
    world.set_water(Water::new(0.0).flow([0.3, 0.0, 0.0]).waves(Waves::default()))?;
    let pool = world.add_pool(Pool::new(Water::new(0.5), [0.0; 2], [9.0; 2], 3.0))?;
    let ball = world.add_tensegrity(Tensegrity::icosahedron(1.5).at([-4.0, 1.0, 0.0]).density(500.0))?;
    for i in 0..900 {
        let place = [2.0 * (i % 30) as f32, 0.3, 2.0 * (i / 30) as f32];
        world
            .add_body(Body::dynamic(&shapes[if i < 30 { i % shapes.len() } else { i % 2 }]).density(400.0).at(place))?;
    }
    run(&mut world, 0.2);
    let saved = world.checkpoint();
    run(&mut world, 0.5);
    let hash = world.hash();

    world.set_water(None)?;
    world.clear();
    for (mut world, threads) in [(world, 2), (World::new(), 5)] {
        world.set_threads(threads)?;
        world.roll_back(&saved);
        run(&mut world, 0.5);
        assert_eq!((world.hash(), world.tensegrity(ball)?.struts().count()), (hash, 6));
        assert_eq!(world.pool(pool)?.water().level, 0.5);
    }
    Ok(())
}
