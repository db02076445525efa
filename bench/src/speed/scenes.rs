//! The timed scenes. Any change to one makes earlier results incomparable.

use anyhow::{Result, bail};
use bench_protocol::{Body, Joint, JointKind, Scene, Shape, Triangles, V3};
use std::f32::consts::TAU;

pub const NAMES: [&str; 5] = ["pyramid", "pyramids", "pile", "terrain", "net"];
pub const FLAT_NAMES: [&str; 2] = ["pyramid2d", "pile2d"];

pub fn is_flat(name: &str) -> bool {
    FLAT_NAMES.contains(&name)
}

/// What a correct result looks like.
pub enum Check {
    /// These bodies cap a stack and should stay where they started.
    Tops(Vec<usize>),
    /// Everything stays above y = 0 and within this distance of the y axis in x and z.
    Bin(f32),
    /// Everything stays above [`terrain_height`].
    Terrain,
    /// The joints hold, and the energy is kept.
    Joints,
}

pub fn by_name(name: &str) -> Result<(Scene, Check)> {
    let (scene, check) = match name {
        "pyramid" | "pyramid2d" => pyramids(1, 100),
        "pyramids" => pyramids(10, 10),
        "pile" => pile(),
        "pile2d" => pile2d(),
        "terrain" => terrain(),
        "net" => net(),
        "washer" => washer(),
        "rain" => rain(),
        _ => match name.split_once('-').map(|(kind, count)| (kind, count.parse::<usize>())) {
            Some(("pile", Ok(count @ 1..))) => pile_of(count),
            Some(("pyramids", Ok(count @ 1..55))) => pyramids(1, (2 * count).isqrt()),
            Some(("pyramids", Ok(count @ 55..))) => pyramids((count as f32 / 55.0).sqrt().round() as usize, 10),
            _ => {
                let names = [&NAMES[..], &["washer", "rain", "pile-COUNT", "pyramids-COUNT"], &FLAT_NAMES].concat();
                bail!("there is no scene `{name}`; the scenes are {}", names.join(", "))
            }
        },
    };
    Ok((Scene { flat: is_flat(name), ..scene }, check))
}

fn sin(angle: f32) -> f32 {
    libm::sin(angle.into()) as f32
}

fn cos(angle: f32) -> f32 {
    libm::cos(angle.into()) as f32
}

/// The only source of variety: two multiply-and-fold rounds on 32 bits, mapped to [-1, 1).
pub fn hash(index: usize, channel: u32) -> f32 {
    let mut h = (index as u32 * 16 + channel + 1).wrapping_mul(0x9E37_79B1);
    h = (h ^ (h >> 15)).wrapping_mul(0x85EB_CA77);
    h ^= h >> 13;
    (h >> 8) as f32 / 8_388_608.0 - 1.0
}

fn unit<const N: usize>(v: [f32; N]) -> [f32; N] {
    let length = v.iter().map(|x| x * x).sum::<f32>().sqrt();
    v.map(|x| x / length)
}

/// Coordinate of item `i` in a row of `n` that is centred on zero.
pub fn centred(i: usize, n: usize, spacing: f32) -> f32 {
    (i as f32 - (n - 1) as f32 / 2.0) * spacing
}

/// A slab whose top is at y = 0.
pub fn floor(half_width: f32) -> Body {
    Body::fixed(Shape::Box([half_width, 1.0, half_width]), [0.0, -1.0, 0.0])
}

/// A `side` x `side` field of flat pyramids of touching unit cubes.
fn pyramids(side: usize, base: usize) -> (Scene, Check) {
    let (mut bodies, mut tops) = (vec![floor(100f32.max(0.5 * side as f32 * (base as f32 + 2.0)))], vec![]);
    for p in 0..side * side {
        let (x, z) = (centred(p % side, side, base as f32 + 2.0), centred(p / side, side, 4.0));
        for row in 0..base {
            for i in 0..base - row {
                let position = [x + centred(i, base - row, 1.0), row as f32 + 0.5, z];
                bodies.push(Body::dynamic(Shape::Box([0.5; 3]), position));
            }
        }
        tops.push(bodies.len() - 1);
    }
    (Scene::of(bodies), Check::Tops(tops))
}

/// A stretched icosahedron: 12 points, 20 faces.
fn rock() -> Triangles {
    let (mut points, mut faces) = (vec![], vec![]);
    for i in 0..10u32 {
        let angle = i as f32 * TAU / 10.0;
        points.push([0.54 * cos(angle), if i % 2 == 0 { 0.2 } else { -0.2 }, 0.45 * sin(angle)]);
        let (j, k) = ((i + 1) % 10, (i + 2) % 10);
        faces.extend(if i % 2 == 0 { [[i, k, j], [10, k, i]] } else { [[i, j, k], [11, i, k]] });
    }
    points.extend([[0.0, 0.45, 0.0], [0.0, -0.45, 0.0]]);
    Triangles { points, faces }
}

/// Tumbled spheres, boxes, capsules and rocks in square layers from height `y`, none touching.
pub fn mixed(count: usize, side: usize, spacing: f32, y: f32) -> impl Iterator<Item = Body> {
    (0..count).map(move |i| {
        let shape = match (hash(i, 0) * 2.0 + 2.0) as u32 {
            0 => Shape::Sphere(0.5),
            1 => Shape::Box([0.45, 0.3, 0.35]),
            2 => Shape::Capsule { half_height: 0.3, radius: 0.3 },
            _ => Shape::Hull(rock()),
        };
        let position = [
            centred(i % side, side, spacing) + 0.05 * hash(i, 1),
            y + (i / (side * side)) as f32 * 1.4,
            centred(i / side % side, side, spacing) + 0.05 * hash(i, 2),
        ];
        Body { rotation: unit([3, 4, 5, 6].map(|channel| hash(i, channel))), ..Body::dynamic(shape, position) }
    })
}

/// A floor and four walls.
pub fn bin(half_width: f32, height: f32) -> Vec<Body> {
    let (mut bodies, outer, y) = (vec![floor(half_width + 2.0)], half_width + 2.0, height / 2.0);
    for at in [-half_width - 1.0, half_width + 1.0] {
        bodies.push(Body::fixed(Shape::Box([1.0, y, outer]), [at, y, 0.0]));
        bodies.push(Body::fixed(Shape::Box([outer, y, 1.0]), [0.0, y, at]));
    }
    bodies
}

fn pile() -> (Scene, Check) {
    let mut bodies = bin(11.5, 30.0);
    bodies.extend(mixed(4000, 16, 1.4, 1.0));
    (Scene { rays: rays(), ..Scene::of(bodies) }, Check::Bin(11.5))
}

/// As deep as `pile`, in a bin as wide as the count asks for.
fn pile_of(count: usize) -> (Scene, Check) {
    let side = ((count as f32 * 256.0 / 4000.0).sqrt().round() as usize).max(2);
    let half_width = 0.7 * side as f32 + 0.3;
    (Scene::of(bin(half_width, 30.0).into_iter().chain(mixed(count, side, 1.4, 1.0))), Check::Bin(half_width))
}

/// A layer that takes 100 steps to be replaced, so that a body is removed some time after it has landed.
fn rain() -> (Scene, Check) {
    let bodies = bin(25.5, 30.0).into_iter().chain(mixed(5000, 36, 1.4, 1.0));
    (Scene { churn: 50, ..Scene::of(bodies) }, Check::Bin(25.5))
}

/// A drum of 12 staves and 4 paddles between two walls, which turns about a level axis once in 12 s.
fn washer() -> (Scene, Check) {
    const RADIUS: f32 = 17.0;
    let slab = |place: usize, [inner, outer]: [f32; 2], half_width: f32| {
        let corner = |i: usize| [[inner, outer][i % 2], [-half_width, half_width][i / 2 % 2], [-12.0, 12.0][i / 4]];
        let shape = Shape::Hull(Triangles { points: (0..8).map(corner).collect(), faces: Vec::new() });
        let half_turn = place as f32 * TAU / 24.0;
        let (rotation, spin) = ([0.0, 0.0, sin(half_turn), cos(half_turn)], [0.0, 0.0, TAU / 12.0]);
        Body { rotation, spin, ..Body::fixed(shape, [0.0, RADIUS + 3.0, 0.0]) }
    };
    let staves = (0..12).map(|place| slab(place, [RADIUS, RADIUS + 1.0], 5.0));
    let paddles = (0..4).map(|i| slab(3 * i, [RADIUS - 4.0, RADIUS], 0.5));
    let walls = [-12.5, 12.5].map(|z| Body::fixed(Shape::Box([20.0, 20.0, 1.0]), [0.0, RADIUS + 3.0, z]));
    (Scene::of(staves.chain(paddles).chain(walls).chain(mixed(4000, 16, 1.4, RADIUS - 7.5))), Check::Bin(RADIUS + 1.0))
}

fn pile2d() -> (Scene, Check) {
    let mut bodies = bin(121.0, 60.0);
    bodies.retain(|wall| wall.position[2] == 0.0);
    bodies.extend((0..8000).map(|i| {
        let (column, row) = (i % 200, i / 200);
        let x = centred(column, 200, 1.2) + centred(row % 2, 2, 0.6) + 0.09 * hash(i, 1);
        let shape = if hash(i, 0) < 0.0 { Shape::Sphere(0.5) } else { Shape::Box([0.45, 0.35, 0.5]) };
        Body::dynamic(shape, [x, 1.0 + 1.2 * row as f32, 0.0])
    }));
    (Scene::of(bodies), Check::Bin(121.0))
}

/// Slanting rays from 12 m up in the bin, each aimed at its own point of the floor.
fn rays() -> Vec<(V3, V3)> {
    let ray = |i: usize| {
        let [x0, z0, x1, z1] = [8, 9, 10, 11].map(|channel| 11.0 * hash(i, channel));
        ([x0, 12.0, z0], unit([x1 - x0, -12.0, z1 - z0]))
    };
    (0..100_000).map(ray).collect()
}

pub fn terrain_height(x: f32, z: f32) -> f32 {
    1.5 * sin(0.3 * x) * cos(0.3 * z)
}

/// A hundred metres square.
pub fn hills() -> Triangles {
    let point = |i: usize| {
        let (x, z) = (centred(i % 101, 101, 1.0), centred(i / 101, 101, 1.0));
        [x, terrain_height(x, z), z]
    };
    let corners = (0..100 * 100).map(|cell: u32| cell / 100 * 101 + cell % 100);
    let faces = corners.flat_map(|i| [[i, i + 101, i + 1], [i + 1, i + 101, i + 102]]).collect();
    Triangles { points: (0..101 * 101).map(point).collect(), faces }
}

fn terrain() -> (Scene, Check) {
    let mut bodies = vec![Body::fixed(Shape::Mesh(hills()), [0.0; 3])];
    bodies.extend(mixed(2000, 32, 2.0, 3.0));
    (Scene::of(bodies), Check::Terrain)
}

/// Starts level and swings down from its first row, which is fixed.
fn net() -> (Scene, Check) {
    let knot = |i: usize| {
        let position = [centred(i % 64, 64, 0.5), 0.0, (i / 64) as f32 * 0.5];
        Body { dynamic: i >= 64, ..Body::dynamic(Shape::Sphere(0.2), position) }
    };
    (Scene { joints: net_joints(), ..Scene::of((0..64 * 64).map(knot)) }, Check::Joints)
}

fn net_joints() -> Vec<Joint> {
    let mut joints = vec![];
    for i in 64..64 * 64 {
        joints.push(Joint {
            kind: JointKind::Ball,
            bodies: [i - 64, i],
            anchors: [[0.0, 0.0, 0.25], [0.0, 0.0, -0.25]],
        });
        if i % 64 > 0 {
            joints.push(Joint {
                kind: JointKind::Ball,
                bodies: [i - 1, i],
                anchors: [[0.25, 0.0, 0.0], [-0.25, 0.0, 0.0]],
            });
        }
    }
    joints
}
