//! The world's objects other than plain bodies: where they show, and how the mouse takes them.

use super::drawing::{SIZE, picture};
use super::run;
use crate::draw::{Geometry, Solid};
use crate::prelude::*;
use crate::{Player, Program};
use std::f32::consts::FRAC_PI_2;

/// Its drawing starts with a green fill.
struct InGreen(fn(&mut Canvas));

impl Sketch for InGreen {
    fn setup(_: &mut Stage) -> Result<Self> {
        Ok(Self(whole))
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.0(canvas.fill(0x00FF00));
        Ok(())
    }
}

/// A weightless world on black, seen along -z from 6 m.
fn staged(build: fn(&mut World) -> Result<()>, draw: fn(&mut Canvas)) -> Player {
    let setup = move |stage: &mut Stage| {
        (stage.size, stage.background) = (SIZE, Some(Color::BLACK));
        stage.camera = Camera::fixed([0.0, 0.0, 6.0], Point::ORIGIN);
        stage.world.set_gravity(Vec3::ZERO)?;
        build(&mut stage.world).map(|()| InGreen(draw))
    };
    Player::new(&Program::new("test", setup)).unwrap()
}

fn whole(canvas: &mut Canvas) {
    canvas.world();
}

fn on_canvas(player: &Player, place: impl Into<Point>) -> [f32; 2] {
    player.stage().viewpoint(1.0).unwrap().project([place.into(); 2], SIZE.map(f32::from)).unwrap()[0]
}

/// The strongest of red, green and blue at each x and y of the plane z = 0, or a dash where nothing shows.
fn hues(player: &mut Player, places: &[[f32; 2]]) -> String {
    let pixel = picture(player).unwrap();
    let hue = |&[x, y]: &[f32; 2]| {
        let [x, y] = on_canvas(player, [x, y, 0.0]);
        let channels = pixel(x as usize, y as usize).into_iter().zip(['r', 'g', 'b']);
        channels.filter(|&(level, _)| level > 0).max().map_or('-', |(_, hue)| hue)
    };
    places.iter().map(hue).collect()
}

/// The ends of each line in a frame.
fn lines(solids: &[Solid]) -> Vec<[Point; 2]> {
    let rods = solids.iter().filter(|solid| solid.body.is_none() && matches!(solid.geometry, Geometry::Cylinder));
    rods.map(|rod| [-0.5, 0.5].map(|half| rod.frame.to_world(rod.local.axes[1] * half))).collect()
}

fn joins(lines: &[[Point; 2]], from: impl Into<Point>, to: impl Into<Point>) -> bool {
    let (from, to) = (from.into(), to.into());
    lines.iter().any(|[a, b]| a.distance(from) + b.distance(to) < 1e-4)
}

fn add_worm(world: &mut World) -> Result<()> {
    let link = |name, parent| Bone::new(name, parent).at([1.2, 0.0, 0.0]);
    let worm = Figure::new(Skeleton::new([Bone::root("tail"), link("head", 0), link("nose", 1)])?);
    world.add_ragdoll(Ragdoll::new(&worm).at([-1.2, 0.0, 0.0])).map(drop)
}

/// From x = -2 to 2, and pinned on the left.
fn add_rope(world: &mut World) -> Result<()> {
    let rope = SoftBody::rope((0..=16_u8).map(|i| [0.25 * f32::from(i) - 2.0, 0.0, 0.0])).radius(0.15);
    world.add_soft_body(rope.pinned(|at| at.x < -1.99)).map(drop)
}

/// Stands a level mesh up, to face the eye with its least z at the top.
fn hang(world: &mut World, mesh: &SoftMesh) -> Result<()> {
    world.add_soft_body(SoftBody::new(mesh).rotated(Quat::from_axis_angle(Vec3::X, FRAC_PI_2))).map(drop)
}

fn red_and_blue() -> Texture {
    Texture::from_fn(8, 1, |x, _| Color::hex(if x < 4 { 0xFF0000 } else { 0x0000FF })).unwrap()
}

fn first_soft(canvas: &Canvas) -> SoftBodyHandle {
    canvas.stage().world.soft_bodies().next().unwrap().handle()
}

#[test]
fn a_prism_is_three_struts_and_nine_cables_between_its_nodes() {
    let alone: fn(&mut Canvas) = |canvas| {
        canvas.tensegrity(canvas.stage().world.tensegrities().next().unwrap().handle());
    };
    for draw in [alone, whole] {
        let mut player = staged(|world| world.add_tensegrity(Tensegrity::prism(3, 0.7, 1.3)).map(drop), draw);
        run(&mut player, 5);
        let solids = player.draw(1.0, false).unwrap().solids;
        let (form, lines) = (player.stage().world.tensegrities().next().unwrap(), lines(&solids));
        assert!(solids.iter().filter_map(|solid| solid.body).eq(form.struts()));
        assert_eq!((solids.len(), lines.len()), (3 + 9, 9));
        let node = |index: usize| form.nodes()[index].unwrap();
        for ((_, ends), line) in form.cables().zip(lines) {
            // A cable is tied half a strut's radius from its node.
            assert!((0..2).all(|end| (line[end].distance(node(ends[end])) - 0.02).abs() < 1e-4), "{line:?}");
        }
    }
}

#[test]
fn a_tensegrity_that_is_gone_fails_the_frame() {
    let mut player = staged(
        |_| Ok(()),
        |canvas| _ = canvas.tensegrity(World::new().add_tensegrity(Tensegrity::prism(3, 0.7, 1.3)).unwrap()),
    );
    assert_eq!(player.draw(1.0, false).unwrap_err().kind(), ErrorKind::StaleHandle);
}

#[test]
fn cables_rods_and_pulley_ropes_keep_to_their_bodies_between_steps() {
    let build = |world: &mut World| {
        let ball = |x: f32| Body::dynamic(Shape::sphere(0.1)).at([x, 0.0, 0.0]).linear_velocity([0.0, 0.0, 3.0]);
        let (left, right) = (world.add_body(ball(-1.0))?, world.add_body(ball(1.0))?);
        world.connect(left, right, Joint::distance([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]))?;
        world.connect(None, left, Joint::cable([-2.0, 0.0, 0.0], [-1.0, 0.0, 0.0]).length(5.0))?;
        world.connect(left, right, Joint::weld())?;
        let rope = Pulley::new([-1.0, 0.0, 0.0], [-1.0, 2.0, 2.0], [1.0, 2.0, 2.0], [1.0, 0.0, 0.0]);
        world.connect(left, right, Joint::pulley(rope)).map(drop)
    };
    let mut player = staged(build, whole);
    run(&mut player, 4);
    let solids = player.draw(0.5, false).unwrap().solids;
    let (drawn, [left, right]) = (lines(&solids), [0, 1].map(|ball| solids[ball].frame.position));
    assert!((left.z - 0.175).abs() < 0.005 && drawn.len() == 5, "{left:?}, {drawn:?}");
    assert!(joins(&drawn, left, right) && joins(&drawn, [-2.0, 0.0, 0.0], left));
    assert!(joins(&drawn, left, [-1.0, 2.0, 2.0]) && joins(&drawn, [1.0, 2.0, 2.0], right));
    assert!(joins(&drawn, [-1.0, 2.0, 2.0], [1.0, 2.0, 2.0]));

    player.stage_mut().world.body_mut(solids[1].body.unwrap()).unwrap().set_enabled(false);
    assert_eq!(lines(&player.draw(1.0, false).unwrap().solids).len(), 1);
}

#[test]
fn a_character_shows_from_its_feet_to_its_top() {
    let mut player = staged(
        |world| world.add_character(Character::new(0.4, 2.0).at([1.0, -1.0, 0.0])).map(drop),
        |canvas| _ = canvas.character(canvas.stage().world.characters().next().unwrap().handle()),
    );
    assert_eq!(hues(&mut player, &[[1.0, -0.85], [1.25, 0.0], [1.0, 0.85]]), "ggg");
    assert_eq!(hues(&mut player, &[[1.0, -1.15], [1.55, 0.0], [0.45, 0.0], [1.0, 1.15]]), "----");
}

#[test]
fn wheels_show_round_their_hubs() {
    let build = |world: &mut World| {
        let wheels = [[0.1, 1.3], [-0.1, 1.3], [0.1, -1.3], [-0.1, -1.3]].map(|[x, z]| Wheel::at([x, 0.0, z]));
        let chassis = Body::dynamic(Shape::cuboid(0.1, 0.2, 3.0)).rotated(Quat::from_axis_angle(Vec3::Y, FRAC_PI_2));
        world.add_vehicle(Vehicle::new(chassis).wheels(wheels.map(|wheel| wheel.size(0.7, 0.1)))).map(drop)
    };
    let draw = |canvas: &mut Canvas| {
        canvas.wheels(canvas.stage().world.vehicles().next().unwrap().handle());
    };
    let mut player = staged(build, draw);
    let car = player.stage().world.vehicles().next().unwrap();
    let hubs: Vec<Vec3> = car.wheels().map(|wheel| wheel.pose_between_steps(1.0).position.to_vec3()).collect();
    for Vec3 { x, y, .. } in hubs {
        assert!((x.abs() - 1.3).abs() < 1e-3);
        assert_eq!(
            hues(&mut player, &[[x + 0.35, y + 0.35], [x - 0.35, y - 0.35], [x + 0.62, y + 0.62], [0.0, y]]),
            "gg--"
        );
    }
}

#[test]
fn limbs_show_along_their_bones() {
    let draw = |canvas: &mut Canvas| {
        canvas.limbs(canvas.stage().world.ragdolls().next().unwrap().handle());
    };
    assert_eq!(hues(&mut staged(add_worm, draw), &[[-0.6, 0.0], [0.6, 0.0], [0.6, 0.8], [-2.0, 0.0]]), "gg--");
}

#[test]
fn a_sheet_shows_from_both_sides_where_it_has_moved_to() {
    let mut player = staged(
        |world| hang(world, &SoftMesh::plane(2.0, 2.0, [4; 2])?),
        |canvas| _ = canvas.soft_body(first_soft(canvas)),
    );
    let places = [[-0.8, 0.8], [0.8, -0.8], [1.8, 0.0], [0.5, 1.2]];
    assert_eq!(hues(&mut player, &places), "gg--");
    let sheet = player.stage().world.soft_bodies().next().unwrap().handle();
    player.stage_mut().world.soft_body_mut(sheet).unwrap().translate([1.0, 0.0, 0.0]).unwrap();
    assert_eq!(hues(&mut player, &places), "-gg-");
    player.stage_mut().camera = Camera::fixed([0.0, 0.0, -6.0], Point::ORIGIN);
    assert_eq!(hues(&mut player, &places), "-gg-");
}

#[test]
fn a_rope_shows_as_a_tube_of_its_radius() {
    let mut player = staged(add_rope, |canvas| _ = canvas.soft_body(first_soft(canvas)));
    assert_eq!(hues(&mut player, &[[-1.8, 0.08], [0.0, -0.08], [1.8, 0.0], [0.0, 0.28], [2.35, 0.0]]), "ggg--");
}

/// A level square, with whatever `dress` gives it.
fn square(dress: fn(Mesh) -> Result<Mesh>) -> Result<SoftMesh> {
    let corners = [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0]];
    dress(Mesh::new(corners, [[0, 2, 1], [1, 2, 3]])?)?.to_soft()
}

#[test]
fn cloth_made_from_a_mesh_shows_its_colours() {
    let dyed = |world: &mut World| hang(world, &square(|it| it.with_colors([0xFF0000, 0xFF0000, 0x00FF00, 0x00FF00]))?);
    assert_eq!(hues(&mut staged(dyed, whole), &[[-0.7, 0.7], [0.7, 0.7], [-0.7, -0.7], [0.7, -0.7]]), "rrgg");
}

#[test]
fn cloth_made_from_a_mesh_shows_a_texture_by_its_coordinates() {
    const UVS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    let mut player = staged(
        |world| hang(world, &square(|it| it.with_texture(&red_and_blue(), UVS))?),
        |canvas| {
            let cloth = first_soft(canvas);
            canvas.fill(Color::WHITE).textured_soft_body(cloth, &red_and_blue());
        },
    );
    assert_eq!(hues(&mut player, &[[-0.5, 0.7], [-0.5, -0.7], [0.5, 0.7], [0.5, -0.7]]), "rrbb");
}

#[test]
fn a_soft_mesh_keeps_the_vertices_and_has_colours_in_proportion_to_light() {
    let (plain, grey) = (square(Ok).unwrap(), square(|it| it.with_colors([0x808080; 4])).unwrap());
    assert_eq!((plain.positions()[1], plain.triangles()), (Vec3::new(1.0, 0.0, -1.0), &[[0, 2, 1], [1, 2, 3]][..]));
    assert!(plain.colors().is_empty() && plain.uvs().is_empty());
    assert!(grey.colors().len() == 4 && grey.colors().as_flattened().iter().all(|part| (part - 0.216).abs() < 0.001));
}

/// Presses at one place of the plane z = 0, and holds the pointer at another for two seconds.
fn drag(player: &mut Player, from: Point, to: Point) {
    for (place, steps) in [(from, 1), (to, 120)] {
        player.set_mouse(on_canvas(player, place), true).unwrap();
        run(player, steps);
    }
}

#[test]
fn the_mouse_drags_a_rope_whose_pin_holds() {
    let (mut player, target) = (staged(add_rope, whole), Point::new(0.5, 1.5, 0.0));
    drag(&mut player, Point::new(1.75, 0.0, 0.0), target);
    let rope = player.stage().world.soft_bodies().next().unwrap();
    assert!(rope.position(15).unwrap().distance(target) < 0.25, "{:?}", rope.position(15));
    assert!(rope.position(0).unwrap().distance([-2.0, 0.0, 0.0]) < 1e-4);
}

#[test]
fn the_mouse_drags_a_limb_and_the_ragdoll_comes_along() {
    let (mut player, from, to) = (staged(add_worm, whole), Point::new(0.6, 0.0, 0.0), Point::new(2.0, 1.2, 0.0));
    let limb = |player: &Player, name| player.stage().world.ragdolls().next().unwrap().limb(name).unwrap().body;
    let (head, tail) = (limb(&player, "head"), limb(&player, "tail"));
    // The mouse holds the limb's surface, and keeps that point at its depth.
    let eye = Point::new(0.0, 0.0, 6.0);
    let hit = player.stage().world.ray(eye, from).unwrap().first().unwrap().point;
    let held = player.stage().world.body(head).unwrap().to_local(hit);
    let target = eye + (to - eye) * ((hit - eye).z / (to - eye).z);
    drag(&mut player, from, to);
    let world = &player.stage().world;
    assert_eq!(player.stage().dragged(), Some(head));
    assert!(world.body(head).unwrap().to_world(held).distance(target) < 0.1);
    assert!(world.body(tail).unwrap().position().distance([-1.2, 0.0, 0.0]) > 0.8);
}
