//! Joins in a floor, which nothing may feel.

use crate::support::*;

/// Slides a frictionless body over a floor whose top is at y = 0, and checks that nothing disturbs it.
#[track_caller]
fn glide(mut world: World, body: Body, height: f32, speed: f32, seconds: f32, what: impl std::fmt::Display) {
    let body = world.add_body(body.friction(0.0).at([0.0, height]).linear_velocity([speed, 0.0])).unwrap();
    watch(&mut world, seconds, |world| {
        near(at(world, body).y, height, 1e-3, format_args!("{what}, height"));
        under(velocity(world, body).y.abs(), 0.05, format_args!("{what}, vertical speed"));
        under(velocity(world, body).distance([speed, 0.0]), 0.01 * speed, format_args!("{what}, speed lost"));
        under(world.body(body).unwrap().rotation().abs().to_degrees(), 1.0, format_args!("{what}, turn"));
    });
    near(at(&world, body).x, speed * seconds, 0.01 * speed * seconds, format_args!("{what}, way"));
}

#[test]
fn nothing_trips_on_a_chain_or_on_flush_tiles() {
    for mut scene in family(36) {
        let (mut world, size, tile) = (open_air(), scene.around(0.5, 0.7), scene.around(1.0, 0.4));
        let places = (-5..45).map(|i| Vec2::new(i as f32, -0.5) * tile);
        match scene.member / 3 % 3 {
            0 => _ = add(&mut world, Body::fixed(level_chain(100, tile))),
            1 => places.for_each(|place| _ = add(&mut world, Body::fixed(square(tile)).at(place))),
            _ => {
                _ = add(&mut world, Body::fixed(Shape::compound(places.map(|place| Part::new(square(tile)).at(place)))))
            }
        }
        let shapes =
            [square(size), Shape::circle(0.5 * size), Shape::capsule_between([-size, 0.0], [size, 0.0], 0.5 * size)];
        let slider = Body::dynamic(&shapes[scene.member as usize % 3]);
        glide(world, slider, 0.5 * size, scene.around(10.0, 0.6), 1.5, &scene);
    }
}

#[test]
fn a_square_slides_twenty_metres_along_a_row_of_squares() {
    let tiles = (0..30).map(|i| Vec2::new(i as f32, -0.5));
    let (mut separate, mut joined) = (open_air(), open_air());
    tiles.clone().for_each(|tile| _ = add(&mut separate, Body::fixed(square(1.0)).at(tile)));
    add(
        &mut joined,
        tiles.fold(Body::new(BodyKind::Static), |row, tile| row.collider(Collider::new(square(1.0)).at(tile))),
    );
    for (world, what) in [(separate, "thirty bodies"), (joined, "one body")] {
        glide(world, Body::dynamic(square(0.5)).mass(1.0), 0.25, 5.0, 4.0, what);
    }
}
