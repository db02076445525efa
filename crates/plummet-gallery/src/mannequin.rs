//! A person 1.75 m tall, for any scene that needs one. It stands on its origin and faces +z, with its left towards +x.
//!
//! Its bones are `hips`, `waist`, `chest` and `head`, and a `left` and a `right` of `arm`, `forearm`, `hand`, `thigh`,
//! `shin` and `foot`, as in `left shin`.

use plummet::d3::*;
use std::f32::consts::TAU;

/// The name of its one clip: two steps on the spot, in a second.
pub const WALK: &str = "walk";
/// How far it should be carried in one round of that, in metres.
pub const STRIDE: f32 = 1.3;

const SIDES: [(&str, f32); 2] = [("left", 1.0), ("right", -1.0)];
/// Name, parent, and place in the figure.
const TRUNK: [(&str, &str, [f32; 3]); 4] = [
    ("hips", "", [0.0, 0.95, 0.0]),
    ("waist", "hips", [0.0, 1.06, 0.0]),
    ("chest", "waist", [0.0, 1.23, 0.0]),
    ("head", "chest", [0.0, 1.5, 0.0]),
];
/// The same for the left side.
const LIMBS: [(&str, &str, [f32; 3]); 6] = [
    ("arm", "chest", [0.2, 1.41, 0.0]),
    ("forearm", "arm", [0.245, 1.13, 0.0]),
    ("hand", "forearm", [0.27, 0.88, 0.0]),
    ("thigh", "hips", [0.09, 0.9, 0.0]),
    ("shin", "thigh", [0.095, 0.5, 0.0]),
    ("foot", "shin", [0.1, 0.09, 0.0]),
];

/// A level cut through a part: its middle's x, y and z, then its half-width and half-depth.
type Cut = [f32; 5];

/// A tube through cuts, from the lowest up. Its bones are listed from the trunk outwards.
struct Piece {
    bones: &'static [&'static str],
    color: [f32; 3],
    cuts: &'static [Cut],
}

const SKIN: [f32; 3] = [0.72, 0.42, 0.26];
const SHIRT: [f32; 3] = [0.75, 0.16, 0.08];
const TROUSERS: [f32; 3] = [0.04, 0.1, 0.24];
const SHOES: [f32; 3] = [0.05, 0.035, 0.03];

#[rustfmt::skip]
const MIDDLE: [Piece; 4] = [
    Piece { bones: &["hips", "waist"], color: TROUSERS, cuts: &[
        [0.0, 0.82, 0.0, 0.07, 0.05], [0.0, 0.86, 0.0, 0.14, 0.095], [0.0, 0.93, -0.005, 0.17, 0.112],
        [0.0, 1.0, 0.0, 0.155, 0.102], [0.0, 1.03, 0.0, 0.14, 0.09],
    ] },
    Piece { bones: &["hips", "waist", "chest"], color: SHIRT, cuts: &[
        [0.0, 0.99, 0.0, 0.162, 0.11], [0.0, 1.06, 0.0, 0.15, 0.104], [0.0, 1.14, 0.0, 0.145, 0.102],
        [0.0, 1.23, 0.005, 0.157, 0.11], [0.0, 1.33, 0.008, 0.175, 0.116], [0.0, 1.41, 0.0, 0.19, 0.098],
        [0.0, 1.455, 0.0, 0.16, 0.075], [0.0, 1.485, 0.0, 0.06, 0.05],
    ] },
    Piece { bones: &["chest", "head"], color: SKIN, cuts: &[
        [0.0, 1.46, 0.0, 0.05, 0.048], [0.0, 1.52, 0.005, 0.046, 0.048], [0.0, 1.545, 0.018, 0.06, 0.07],
        [0.0, 1.585, 0.018, 0.076, 0.09], [0.0, 1.64, 0.012, 0.083, 0.098], [0.0, 1.69, 0.01, 0.076, 0.09],
    ] },
    Piece { bones: &["head"], color: SHOES, cuts: &[
        [0.0, 1.58, -0.025, 0.06, 0.06], [0.0, 1.64, -0.005, 0.087, 0.094], [0.0, 1.685, 0.008, 0.085, 0.1],
        [0.0, 1.72, 0.008, 0.068, 0.082], [0.0, 1.742, 0.008, 0.04, 0.05], [0.0, 1.75, 0.008, 0.01, 0.012],
    ] },
];

#[rustfmt::skip]
const PAIRED: [Piece; 4] = [
    Piece { bones: &["arm", "forearm"], color: SHIRT, cuts: &[
        [0.268, 0.9, 0.0, 0.034, 0.036], [0.255, 1.04, 0.0, 0.044, 0.046], [0.245, 1.13, 0.0, 0.044, 0.046],
        [0.232, 1.22, 0.0, 0.05, 0.053], [0.208, 1.37, 0.0, 0.057, 0.06], [0.197, 1.425, 0.0, 0.05, 0.054],
        [0.185, 1.455, 0.0, 0.025, 0.03],
    ] },
    Piece { bones: &["forearm", "hand"], color: SKIN, cuts: &[
        [0.272, 0.72, 0.005, 0.01, 0.02], [0.275, 0.75, 0.005, 0.02, 0.04], [0.275, 0.82, 0.005, 0.026, 0.047],
        [0.27, 0.88, 0.0, 0.025, 0.03], [0.268, 0.91, 0.0, 0.026, 0.029],
    ] },
    Piece { bones: &["thigh", "shin"], color: TROUSERS, cuts: &[
        [0.1, 0.09, 0.0, 0.045, 0.048], [0.098, 0.25, -0.003, 0.052, 0.055], [0.096, 0.41, -0.006, 0.06, 0.064],
        [0.095, 0.5, 0.003, 0.06, 0.063], [0.094, 0.59, 0.003, 0.068, 0.072], [0.091, 0.78, 0.0, 0.082, 0.09],
        [0.088, 0.9, 0.0, 0.08, 0.092], [0.085, 0.96, 0.0, 0.045, 0.055],
    ] },
    Piece { bones: &["foot"], color: SHOES, cuts: &[
        [0.1, 0.0, 0.055, 0.048, 0.125], [0.1, 0.03, 0.055, 0.051, 0.128], [0.1, 0.06, 0.04, 0.046, 0.105],
        [0.1, 0.085, 0.01, 0.041, 0.062], [0.1, 0.12, 0.0, 0.036, 0.04],
    ] },
];

/// Vertices round each cut.
const ROUND: u32 = 14;
/// The skin passes from one bone to the next within this height of their joint, in metres.
const BLEND: f32 = 0.07;

/// Its skeleton, its skins and its [walk](WALK).
pub fn figure() -> Result<Figure> {
    let mut figure = Figure::new(skeleton()?);
    let middle = MIDDLE.iter().map(|piece| (piece, SIDES[0]));
    for (piece, side) in middle.chain(PAIRED.iter().flat_map(|piece| SIDES.map(|side| (piece, side)))) {
        let skin = piece.skin(&figure.rest(), side)?;
        figure = figure.with_skin(skin)?;
    }
    figure.with_clip(walk()?)
}

/// The [`figure`] with knees and elbows that bend one way, a stiff back and loose shoulders.
pub fn ragdoll(figure: &Figure) -> Ragdoll {
    let trunk = Ragdoll::new(figure).swing_of("waist", 0.4).swing_of("chest", 0.4).twist_of("head", -1.0, 1.0);
    SIDES.into_iter().fold(trunk, |ragdoll, (side, _)| {
        ragdoll
            .hinge(named("shin", side), Vec3::X, 0.0, 2.3)
            .hinge(named("forearm", side), Vec3::X, -2.3, 0.0)
            .swing_of(named("arm", side), 1.9)
            .twist_of(named("arm", side), -1.0, 1.0)
            .swing_of(named("thigh", side), 1.2)
            .swing_of(named("foot", side), 0.6)
    })
}

fn named(bone: &str, side: &str) -> String {
    if LIMBS.iter().any(|limb| limb.0 == bone) { format!("{side} {bone}") } else { bone.into() }
}

fn skeleton() -> Result<Skeleton> {
    let limbs = SIDES.into_iter().flat_map(|side| LIMBS.map(|bone| (bone, side)));
    let (mut bones, mut places) = (Vec::<Bone>::new(), Vec::new());
    for ((name, parent, [x, y, z]), (side, sign)) in TRUNK.map(|bone| (bone, SIDES[0])).into_iter().chain(limbs) {
        let place = Vec3::new(sign * x, y, z);
        bones.push(match bones.iter().position(|bone| bone.name == named(parent, side)) {
            Some(parent) => Bone::new(named(name, side), parent).at(place - places[parent]),
            None => Bone::root(name).at(place),
        });
        places.push(place);
    }
    Skeleton::new(bones)
}

impl Piece {
    fn skin(&self, rest: &Posture, (side, sign): (&str, f32)) -> Result<Skin> {
        let poses = rest.poses();
        let find =
            |bone: &&str| rest.skeleton().find(&named(bone, side)).map(|bone| (bone, poses[bone].position.y as f32));
        let joints = self.bones.iter().map(find).collect::<Result<Vec<_>>>()?;
        // A cut of no size closes each end.
        let [first, last] = [self.cuts[0], self.cuts[self.cuts.len() - 1]].map(|[x, y, z, ..]| [x, y, z, 0.0, 0.0]);
        let around = |&[x, y, z, width, depth]: &Cut| {
            let out = (0..ROUND).map(|i| Quat::from_axis_angle(Vec3::Y, TAU * i as f32 / ROUND as f32) * Vec3::X);
            out.map(move |out| Vec3::new(sign * x + out.x * width, y, z + out.z * depth))
        };
        let vertices: Vec<Vec3> = [&[first], self.cuts, &[last]].concat().iter().flat_map(around).collect();
        let triangles = (0..vertices.len() as u32 - ROUND).flat_map(|here| {
            let next = here / ROUND * ROUND + (here + 1) % ROUND;
            [[here, next, next + ROUND], [here, next + ROUND, here + ROUND]]
        });
        let weights = vertices.iter().map(|vertex| weights(&joints, vertex.y));
        Ok(Skin::new(vertices.clone(), triangles, weights)?.colored(self.color))
    }
}

/// Of a chain of bones, each with its joint's height, on the skin at this height.
fn weights(joints: &[(usize, f32)], height: f32) -> Vec<(usize, f32)> {
    let outward = (joints[joints.len() - 1].1 - joints[0].1).signum();
    let passed = |i: usize| match joints.get(i) {
        _ if i == 0 => 1.0,
        Some((_, joint)) => (0.5 + 0.5 * outward * (height - joint) / BLEND).clamp(0.0, 1.0),
        None => 0.0,
    };
    (0..joints.len()).map(|i| (joints[i].0, passed(i) - passed(i + 1))).collect()
}

/// The cosine of so many turns.
fn wave(turns: f32) -> f32 {
    Quat::from_axis_angle(Vec3::X, 2.0 * TAU * turns).w
}

/// The left heel lands at the start.
fn walk() -> Result<Clip> {
    let times = || (0..=24_u8).map(|key| f32::from(key) / 24.0);
    let turn = |bone: String, axis: Vec3, angle: &dyn Fn(f32) -> f32| {
        Track::rotation(bone, times().map(|time| (time, Quat::from_axis_angle(axis, angle(time)))))
    };
    // A smooth peak of 1 at this point of the cycle, about a third of it wide.
    let peak = |at: f32, time: f32| [0.5 + 0.5 * wave(time - at); 4].iter().product::<f32>();
    let mut tracks = vec![
        Track::translation("hips", times().map(|time| (time, [0.0, 0.935 - 0.02 * wave(2.0 * time), 0.0]))),
        turn("hips".into(), Vec3::Y, &|time| -0.08 * wave(time)),
        turn("chest".into(), Vec3::Y, &|time| 0.18 * wave(time)),
        turn("head".into(), Vec3::Y, &|time| -0.1 * wave(time)),
    ];
    for ((side, _), late) in SIDES.into_iter().zip([0.0, 0.5]) {
        let pitch = |bone, angle: &dyn Fn(f32) -> f32| turn(named(bone, side), Vec3::X, &|time| angle(time - late));
        tracks.extend([
            pitch("thigh", &|time| -0.12 - 0.38 * wave(time + 0.04)),
            pitch("shin", &|time| 0.05 + 1.0 * peak(0.72, time) + 0.15 * peak(0.2, time)),
            pitch("foot", &|time| 0.3 * peak(0.62, time) - 0.25 * peak(0.42, time) + 0.05 * peak(0.05, time)),
            pitch("arm", &|time| 0.05 + 0.35 * wave(time)),
            pitch("forearm", &|time| -0.4 + 0.2 * wave(time)),
        ]);
    }
    Clip::new(WALK, tracks)
}
