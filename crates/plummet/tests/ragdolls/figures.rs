//! Skeletons, skins and clips, and the capsules that are fitted to them.

use crate::support::*;
use crate::trials::*;
use plummet::d3::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Two bones along y, 1 m apart, in a tube 2 m long and 0.1 m in radius. The ring at the elbow follows both.
pub fn arm() -> Figure {
    let skeleton = Skeleton::new([Bone::root("upper"), Bone::new("lower", 0).at(Vec3::Y)]).unwrap();
    let vertices =
        (0..21 * 16_u16).map(|i| yaw(TAU * f32::from(i % 16) / 16.0) * Vec3::new(0.1, f32::from(i / 16) * 0.1, 0.0));
    let triangles = (0..20 * 16).flat_map(|here| {
        let next = here / 16 * 16 + (here + 1) % 16;
        [[here, next, next + 16], [here, next + 16, here + 16]]
    });
    let weights = (0..21 * 16).map(|i| [(0, f32::from(i / 16 <= 10)), (1, f32::from(i / 16 >= 10))]);
    let bend = Track::rotation("lower", [(0.0, Quat::IDENTITY), (2.0, Quat::from_axis_angle(Vec3::Z, FRAC_PI_2))]);
    let skinned = Figure::new(skeleton).with_skin(Skin::new(vertices, triangles, weights).unwrap());
    skinned.unwrap().with_clip(Clip::new("bend", [bend]).unwrap()).unwrap()
}

#[test]
fn a_clip_turns_evenly_holds_at_its_ends_and_can_repeat() -> Result<()> {
    let angle = |posture: Posture| posture.pose_of("lower").unwrap().rotation.angle().to_degrees();
    for (time, held, cycled) in [(0.5, 22.5, 22.5), (-0.5, 0.0, 67.5), (5.0, 90.0, 45.0)] {
        near(angle(arm().sample("bend", time)?), held, 1e-3, "held");
        near(angle(arm().cycle("bend", time)?), cycled, 1e-3, "repeated");
    }
    near(angle(arm().rest().blend(&arm().sample("bend", 2.0)?, 0.2)?), 18.0, 1e-3, "blended");
    Ok(())
}

#[test]
fn steps_hold_and_a_spline_with_a_cubics_slopes_is_that_cubic() -> Result<()> {
    let keys = Track::translation("upper", [1.0_f32, 3.0].map(|time| (time, [time.powi(3), 0.0, 0.0])));
    let slopes = [3.0, 27.0].map(|slope| [[slope, 0.0, 0.0, 0.0]; 2]);
    for (track, right) in [(keys.clone().stepped(), 1.0), (keys.clone(), 7.5), (keys.cubic(slopes), 3.375)] {
        let figure = arm().with_clip(Clip::new("slide", [track])?)?;
        near(figure.sample("slide", 1.5)?.pose_of("upper")?.position.x, right, 1e-5, "x");
    }
    Ok(())
}

#[test]
fn the_skin_follows_the_weighted_mean_of_its_bones() -> Result<()> {
    let figure = arm().scaled(2.0)?;
    let vertices = figure.deform(&figure.sample("bend", 2.0)?)?.concat();
    for (ring, right) in [(0, [0.2, 0.0, 0.0]), (10, [0.1, 2.1, 0.0]), (20, [-2.0, 2.2, 0.0])] {
        under((vertices[16 * ring] - Vec3::from(right)).length(), 1e-5, ring);
    }
    Ok(())
}

#[test]
fn capsules_fit_the_skin_and_share_the_mass() -> Result<()> {
    let mut world = World::new();
    let ragdoll = world.add_ragdoll(Ragdoll::new(&arm()).mass(8.0))?;
    for (limb, middle) in limbs(&world, ragdoll).zip([0.5, 1.5]) {
        let ShapeKind::Capsule { radius, length, .. } = limb.colliders().next().unwrap().shape().kind() else {
            panic!()
        };
        near(radius, 0.1, 0.005, "the radius");
        near(length + 2.0 * radius, 1.0, 0.03, "the length");
        near(limb.center_of_mass().y, middle, 0.02, "the middle");
        near(limb.mass(), 4.0, 0.05, "the mass");
    }
    let whole = world.add_ragdoll(Ragdoll::new(&arm()).limbs(["upper"]))?;
    assert_eq!(limbs(&world, whole).map(|limb| limb.center_of_mass().y.round()).collect::<Vec<_>>(), [1.0]);
    Ok(())
}
