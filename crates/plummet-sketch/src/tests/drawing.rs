use super::{Drawn, program, run};
use crate::prelude::*;
use crate::render::Renderer;
use crate::{Player, Program};

pub const SIZE: [u16; 2] = [96, 64];

pub fn picture(player: &mut Player) -> Result<impl Fn(usize, usize) -> [u8; 3] + use<>> {
    let pixels = Renderer::default().render(&player.draw(1.0, false)?, SIZE).pixels;
    Ok(move |x, y| pixels[y * usize::from(SIZE[0]) + x])
}

pub fn drawn(draw: fn(&mut Canvas)) -> Player {
    let setup = move |stage: &mut Stage| {
        (stage.size, stage.background) = (SIZE, Some(Color::BLACK));
        stage.camera = Camera::fixed([0.0, 8.0, 0.001], Point::ORIGIN);
        Ok(Drawn(draw))
    };
    Player::new(&Program::new("test", setup)).unwrap()
}

fn every_kind_of_shape() -> Vec<Shape> {
    let corners = [[1.0, 0.0, 0.0], [-0.6, 0.9, 0.0], [-0.6, -0.7, 0.8], [-0.3, -0.7, -0.9]];
    let pair = Shape::compound([Part::new(Shape::cone(0.5, 1.0)).at([0.6, 0.0, 0.0]), Part::new(Shape::sphere(0.5))]);
    vec![
        Shape::cuboid(1.0, 1.5, 0.7),
        Shape::rounded_cuboid(1.4, 1.0, 1.2, 0.3),
        Shape::sphere(0.9).scaled([1.3, 0.6, 1.0]),
        Shape::capsule(0.4, 1.2),
        Shape::tapered_capsule(0.6, 0.2, 1.0),
        Shape::cylinder(0.6, 1.4),
        Shape::tapered_cylinder(0.8, 0.3, 1.2),
        Shape::convex_hull(corners).unwrap(),
        Shape::rounded_hull(corners, 0.2).unwrap(),
        Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]]).unwrap(),
        Shape::heightfield(2, 3, [0.0, 0.5, 0.0, 0.9, 0.0, -0.4], [0.9, 1.5]).unwrap(),
        pair.scaled([-1.2, 1.0, 1.0]),
    ]
}

#[test]
fn a_body_is_drawn_where_the_engines_rays_hit_it_even_far_from_the_origin() {
    for shape in every_kind_of_shape() {
        let (name, centre) = (format!("{shape:?}"), Point::new(1e6, 0.0, -3e5));
        let setup = program(move |stage| {
            (stage.size, stage.background) = (SIZE, Some(Color::BLACK));
            stage.camera = Camera::fixed(centre + Vec3::new(1.0, 2.0, 4.0), centre);
            let body = Body::fixed(shape.clone()).at(centre).rotated(Quat::from_axis_angle([1.0, 0.3, 0.6], 0.7));
            stage.add(body, Color::WHITE).map(drop)
        });
        let mut player = Player::new(&setup).unwrap();
        let (pixel, stage) = (picture(&mut player).unwrap(), player.stage());
        let hits = |x: f32, y: f32| {
            let (eye, direction) = stage.ray_through([x + 0.5, y + 0.5]).unwrap();
            stage.world.ray(eye, eye + direction * 20.0).unwrap().first().is_some()
        };
        let mut covered = 0;
        for (x, y) in (0..96).flat_map(|x| (0..64).map(move |y| (x, y))) {
            let around = [[0.0, 0.0], [-0.8, -0.8], [0.8, -0.8], [-0.8, 0.8], [0.8, 0.8]];
            let [centre, corners @ ..] = around.map(|[right, down]| hits(x as f32 + right, y as f32 + down));
            if corners == [centre; 4] {
                let lit = pixel(x, y)[1];
                assert!(if centre { lit > 40 } else { lit == 0 }, "{name} shows {lit} at {x}, {y}");
                covered += usize::from(centre);
            }
        }
        assert!(covered > 100, "{name} covers {covered} pixels");
    }
}

#[test]
fn a_shadow_falls_away_from_the_sun_unless_shadows_are_off() {
    let mut player = drawn(|canvas| _ = canvas.fill(0x999999).floor().translate([0.0, 1.5, 0.0]).sphere(0.5));
    let to_sun = Lighting::Daylight.sky().to_sun;
    let shadow = Point::ORIGIN + Vec3::Y * 1.5 - to_sun * (1.5 / to_sun.y);
    let [[x, y], _] = player.stage().viewpoint(1.0).unwrap().project([shadow; 2], [96.0, 64.0]).unwrap();
    let shaded = picture(&mut player).unwrap()(x as usize, y as usize)[0];
    player.stage_mut().shadows = false;
    let open = picture(&mut player).unwrap()(x as usize, y as usize)[0];
    assert!(shaded + 40 < open, "{shaded} against {open}");
}

#[test]
fn marks_follow_their_transforms_and_keep_their_holes() {
    let mut player = drawn(|canvas| {
        let square = |half: f32| [[-half, -half], [half, -half], [half, half], [-half, half]];
        canvas.pen().group(|pen| _ = pen.fill(0xFF0000).translate([20.0, 40.0]).outline([square(12.0), square(4.0)]));
        canvas.pen().circle([70.0, 10.0], 5.0).stroke(Color::hex(0x0000FF).opacity(0.5), 4.0).cap(Cap::Butt);
        canvas.pen().line([60.0, 50.0], [80.0, 50.0]);
    });
    let pixel = picture(&mut player).unwrap();
    assert_eq!([pixel(20, 40), pixel(28, 40), pixel(70, 10)], [[0; 3], [255, 0, 0], [255; 3]]);
    assert_eq!([pixel(79, 50), pixel(80, 50)], [[0, 0, 128], [0; 3]]);
}

#[test]
fn a_size_that_is_not_finite_fails_the_frame_by_name() {
    let message = |draw| picture(&mut drawn(draw)).err().unwrap().to_string();
    assert!(message(|canvas| _ = canvas.sphere(f32::NAN)).contains("sphere"));
    assert!(message(|canvas| _ = canvas.torus(1.0, f32::INFINITY)).contains("torus"));
    assert!(message(|canvas| _ = canvas.pen().circle([f32::NAN, 0.0], 1.0)).contains("circle"));
    assert!(picture(&mut drawn(|canvas| _ = canvas.capsule(0.0, 0.0).line([0.0; 3], [0.0; 3], 1.0))).is_ok());
}

#[test]
fn a_frame_between_steps_shows_a_body_between_its_poses() {
    let setup = program(|stage| {
        stage.world.set_gravity(Vec3::ZERO)?;
        stage.world.add_body(Body::dynamic(Shape::sphere(0.5)).linear_velocity([6.0, 0.0, 0.0])).map(drop)
    });
    let mut player = Player::new(&setup).unwrap();
    run(&mut player, 10);
    let list = player.draw(0.25, false).unwrap();
    assert!((list.time - 9.25 / 60.0).abs() < 1e-9);
    assert!((list.solids[0].frame.position.x - 0.925).abs() < 1e-5);
}

#[test]
fn a_graph_has_lines_for_its_edges_and_dots_for_its_nodes() {
    let mut player = drawn(|canvas| {
        let mut layout = plummet::motion::ForceLayout::new(3, [(0, 1), (1, 2)], [[0.0, 0.0], [96.0, 64.0]]).unwrap();
        for (node, place) in [[10.0, 10.0], [80.0, 10.0], [80.0, 50.0]].into_iter().enumerate() {
            layout.set_position(node, place).unwrap();
        }
        canvas.pen().stroke(0x0000FF, 4.0).fill(0xFF0000).graph(&layout, 6.0).line([10.0, 50.0], [20.0, 50.0]);
    });
    let pixel = picture(&mut player).unwrap();
    assert_eq!([pixel(10, 10), pixel(80, 10), pixel(80, 54)], [[255, 0, 0]; 3]);
    assert_eq!([pixel(45, 10), pixel(80, 30), pixel(15, 50)], [[0, 0, 255]; 3]);
    assert_eq!([pixel(45, 30), pixel(80, 57)], [[0; 3]; 2]);
}

#[test]
fn a_player_gives_its_frame_as_a_png_of_a_sound_size() {
    let mut player = drawn(|canvas| _ = canvas.pen().fill(0xFF0000).rect([24.0, 32.0], [48.0, 64.0], 0.0));
    let image = Texture::from_png(&player.png([48, 32]).unwrap()).unwrap();
    assert_eq!((image.size, image.sample([0.25, 0.5]), image.sample([0.75, 0.5])), ([48, 32], Vec3::X, Vec3::ZERO));
    assert!(player.png([48, 0]).unwrap_err().to_string().contains("from 16 to 8192"));
}
