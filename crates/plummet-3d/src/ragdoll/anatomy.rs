//! Which bones of a figure become limbs, and the shape of each.

use super::capsule::{Capsule, Sample};
use crate::figure::{Figure, Skeleton, Skin};
use plummet_core::{Error, ErrorKind, Result, Vec3};

/// A branch with less than this share of the figure's volume, such as a finger, is no limb unless it is named.
const SLIGHT: f32 = 1e-3;
/// The skin is sampled about this many times over, so that a long triangle is shared out between its bones.
const SAMPLES: f32 = 4000.0;
/// The radius of a limb that has no skin, as a share of its length.
const BARE_RADIUS: f32 = 0.2;
/// The radius of a limb that has no length either, as a share of the figure's size.
const KNUCKLE_RADIUS: f32 = 0.02;

/// One limb, apart from any world.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub bone: usize,
    /// An earlier member; `None` for the first.
    pub parent: Option<usize>,
    /// In its bone's frame.
    pub capsule: Capsule,
    /// What it twists about, in its bone's frame.
    pub axis: Vec3,
}

/// The limbs of a figure, parents first: those named, or else those that its skin calls for.
pub fn members(figure: &Figure, named: Option<&[usize]>) -> Result<Vec<Member>> {
    let (skeleton, [low, high]) = (figure.skeleton(), figure.bounds());
    let flesh = if figure.skins().is_empty() { bare_flesh(skeleton) } else { skin_flesh(figure) };
    let volume = |samples: &Vec<Sample>| Capsule::fitted(samples).map_or(0.0, |capsule| capsule.volume());
    let volumes: Vec<f32> = flesh.iter().map(volume).collect();
    let kept = choose(skeleton, &volumes, named)?;

    let carrier = |bone: usize| skeleton.lineage(bone).find_map(|bone| kept.binary_search(&bone).ok());
    let mut patches = vec![Vec::new(); kept.len()];
    for (bone, samples) in flesh.into_iter().enumerate() {
        patches[carrier(bone).unwrap_or(0)].extend(samples);
    }
    let parents: Vec<_> = kept.iter().map(|&bone| skeleton.bones()[bone].parent.and_then(carrier)).collect();
    let (frames, radius) = (skeleton.rest_frames(), KNUCKLE_RADIUS * (high - low).length());
    let member = |limb: usize| {
        let (frame, children) = (frames[kept[limb]], (0..kept.len()).filter(|&child| parents[child] == Some(limb)));
        let knuckle = Capsule { centre: frame.translation, axis: Vec3::Y, length: 0.0, radius };
        let capsule = Capsule::fitted(&patches[limb]).unwrap_or(knuckle);
        let tips: Vec<Vec3> = children.map(|child| frames[kept[child]].translation).collect();
        let axis = frame.rotation.inverse() * heading(frame.translation, &tips, &capsule);
        Member { bone: kept[limb], parent: parents[limb], capsule: capsule.moved(frame.inverse()), axis }
    };
    Ok((0..kept.len()).map(member).collect())
}

/// From a limb's joint to its only child's, or else to its own middle.
fn heading(joint: Vec3, tips: &[Vec3], capsule: &Capsule) -> Vec3 {
    let ends = tips.iter().filter(|_| tips.len() == 1).chain([&capsule.centre]);
    let reach = ends.map(|&end| end - joint).find(|reach| reach.length() > 0.1 * capsule.radius);
    reach.map_or(capsule.axis, Vec3::normalize)
}

/// The bones that become limbs, in order. The first is the lowest one that all the others and all the flesh hang from.
fn choose(skeleton: &Skeleton, volumes: &[f32], named: Option<&[usize]>) -> Result<Vec<usize>> {
    let (mut branches, count) = (volumes.to_vec(), volumes.len());
    for (index, bone) in skeleton.bones().iter().enumerate().rev() {
        bone.parent.into_iter().for_each(|parent| branches[parent] += branches[index]);
    }
    let fleshy = || (0..count).filter(|&bone| volumes[bone] > 0.0 && branches[bone] >= SLIGHT * branches[0]);
    let mut kept: Vec<usize> = named.map_or_else(|| fleshy().collect(), <[usize]>::to_vec);
    let root = fleshy().chain(kept.iter().copied()).reduce(|a, b| common_ancestor(skeleton, a, b));
    let hollow = || Error::new(ErrorKind::InvalidShape, "the figure has no skin or bone of any size to fit limbs to");
    kept.push(root.filter(|_| branches[0] > 0.0).ok_or_else(hollow)?);
    kept.sort_unstable();
    kept.dedup();
    Ok(kept)
}

fn common_ancestor(skeleton: &Skeleton, mut a: usize, mut b: usize) -> usize {
    while a != b {
        (a, b) = (a.min(b), skeleton.bones()[a.max(b)].parent.unwrap_or(0));
    }
    a
}

/// For each bone, the points of the skin at rest that it pulls hardest on.
fn skin_flesh(figure: &Figure) -> Vec<Vec<Sample>> {
    let frames = figure.skeleton().rest_frames();
    let vertices: Vec<Vec<Vec3>> = figure.skins().iter().map(|skin| skin.deform(frames)).collect();
    let faces = || {
        figure.skins().iter().zip(&vertices).flat_map(|(skin, vertices)| {
            skin.triangles().iter().map(move |&triangle| {
                let [a, b, c] = triangle.map(|corner| vertices[corner as usize]);
                (skin, triangle, [a, b, c], 0.5 * (b - a).cross(c - a).length())
            })
        })
    };
    let (whole, mut flesh) = (faces().map(|face| face.3).sum::<f32>(), vec![Vec::new(); frames.len()]);
    for (skin, triangle, [a, b, c], area) in faces().filter(|face| face.3 > 0.0) {
        let cuts = 1 + (SAMPLES * area / whole).sqrt() as u32;
        for [u, v, w] in lattice(cuts) {
            let sample = Sample { point: a * u + b * v + c * w, area: area / (cuts * cuts) as f32 };
            flesh[strongest(skin, triangle, [u, v, w])].push(sample);
        }
    }
    flesh
}

/// The middles of the `cuts²` equal parts of a triangle, as shares of its corners.
fn lattice(cuts: u32) -> impl Iterator<Item = [f32; 3]> {
    let cells = (0..cuts).flat_map(move |i| (0..2 * (cuts - i) - 1).map(move |j| (i, j / 2, 1 + j % 2)));
    cells.map(move |(i, j, thirds)| {
        let [u, v] = [i, j].map(|index| (3 * index + thirds) as f32 / (3 * cuts) as f32);
        [u, v, 1.0 - u - v]
    })
}

/// The bone with the most weight at a point of a triangle.
fn strongest(skin: &Skin, triangle: [u32; 3], shares: [f32; 3]) -> usize {
    let pulls = || {
        let corners = triangle.into_iter().zip(shares);
        corners
            .flat_map(|(corner, share)| skin.weights_of(corner as usize).map(move |(bone, pull)| (bone, pull * share)))
    };
    let total = |bone: usize| pulls().filter(|pull| pull.0 == bone).map(|pull| pull.1).sum::<f32>();
    pulls().map(|(bone, _)| (bone, total(bone))).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(bone, _)| bone)
}

/// For each bone of a figure with no skin, points on a tube from it to each of its children.
fn bare_flesh(skeleton: &Skeleton) -> Vec<Vec<Sample>> {
    const RINGS: u8 = 9;
    let (frames, mut flesh) = (skeleton.rest_frames(), vec![Vec::new(); skeleton.bones().len()]);
    for (child, parent) in skeleton.bones().iter().enumerate().filter_map(|(child, bone)| Some((child, bone.parent?))) {
        let (from, along) = (frames[parent].translation, frames[child].translation - frames[parent].translation);
        let Some(axis) = along.try_normalize() else { continue };
        let across = axis.perpendicular().normalize() * (BARE_RADIUS * along.length());
        for middle in (0..RINGS).map(|ring| from + along * (f32::from(ring) / f32::from(RINGS - 1))) {
            let ring = [across, axis.cross(across), -across, across.cross(axis)];
            flesh[parent].extend(ring.map(|out| Sample { point: middle + out, area: along.length_squared() }));
        }
    }
    flesh
}
