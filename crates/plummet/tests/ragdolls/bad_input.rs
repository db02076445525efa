use crate::figures::arm;
use crate::mannequin;
use plummet::d3::*;

#[track_caller]
fn refused<T>(outcome: Result<T>, words: &[&str]) {
    let message = outcome.err().expect("the call is refused").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn an_unknown_name_is_refused_with_the_known_ones() -> Result<()> {
    let mut world = World::new();
    refused(arm().sample("run", 0.0), &["clip \"run\"", "\"bend\""]);
    refused(arm().rest().pose_of("elbow"), &["bone \"elbow\"", "\"upper\", \"lower\""]);
    refused(world.add_ragdoll(Ragdoll::new(&arm()).limbs(["elbow"])), &["bone \"elbow\""]);
    refused(world.add_ragdoll(Ragdoll::new(&arm()).swing_of("elbow", 1.0)), &["limb \"elbow\""]);
    refused(world.add_ragdoll(Ragdoll::new(&arm()).room_for("run")), &["clip \"run\""]);
    let ragdoll = world.add_ragdoll(Ragdoll::new(&arm()))?;
    refused(world.ragdoll(ragdoll)?.limb("elbow"), &["limb \"elbow\"", "\"lower\""]);
    Ok(())
}

#[test]
fn faulty_data_makes_no_figure() {
    refused(Skeleton::new([]), &["no bones"]);
    refused(Skeleton::new([Bone::root("a"), Bone::new("b", 1)]), &["\"b\"", "earlier"]);
    refused(Skeleton::new([Bone::root("a"), Bone::new("a", 0)]), &["two bones"]);
    refused(Skin::new([Vec3::X; 3], [[0, 1, 3]], [[(0, 1.0)]; 3]), &["vertex 3"]);
    refused(Skin::new([Vec3::X; 3], [[0, 1, 2]], [[(0, 0.0)]; 3]), &["vertex 0", "weight"]);
    refused(Skin::new([Vec3::X; 3], [[0, 1, 2]], [[(2, 1.0)]; 3]).and_then(|skin| arm().with_skin(skin)), &["bone 2"]);
    refused(Clip::new("c", [Track::translation("a", [(1.0, Vec3::X), (0.5, Vec3::Y)])]), &["\"c\"", "\"a\"", "time"]);
}

#[test]
fn a_faulty_ragdoll_or_order_changes_nothing() -> Result<()> {
    let (mut world, form, other) = (World::new(), Ragdoll::new(&arm()), mannequin::figure()?.rest());
    let ragdoll = world.add_ragdoll(form.clone())?;
    let before = world.snapshot();
    refused(world.add_ragdoll(form.clone().mass(0.0).name("bob")), &["bob", "mass"]);
    refused(world.add_ragdoll(form.clone().twist(1.0, -1.0)), &["upper limit"]);
    refused(world.add_ragdoll(form.clone().at([f32::NAN; 3])), &["position"]);
    refused(world.add_ragdoll(form.clone().friction(-1.0)), &["friction"]);
    refused(world.add_ragdoll(form.posed(&other)), &["another skeleton"]);
    refused(world.add_ragdoll(Ragdoll::new(&Figure::new(Skeleton::new([Bone::root("dot")])?))), &["size"]);
    refused(world.ragdoll_mut(ragdoll)?.drive(&other, 1.0), &["another skeleton"]);
    refused(world.ragdoll_mut(ragdoll)?.drive(&arm().rest(), f32::NAN), &["strength"]);
    refused(world.ragdoll_mut(ragdoll)?.teleport(&arm().rest().at([1e30; 3])), &["position"]);
    assert!(world.snapshot().as_bytes() == before.as_bytes());
    world.clear();
    refused(world.ragdoll(ragdoll), &["ragdoll", "removed"]);
    Ok(())
}

#[test]
fn a_joint_that_cannot_swing_can_be_driven() -> Result<()> {
    let mut world = World::new();
    let ragdoll = world.add_ragdoll(Ragdoll::new(&arm()).swing(0.0))?;
    for time in [0.0, 2.0] {
        world.ragdoll_mut(ragdoll)?.drive(&arm().sample("bend", time)?, 10.0)?;
        world.step(0.1)?;
    }
    assert!(world.ragdoll(ragdoll)?.posture().locals()[1].rotation.angle() < 0.01);
    Ok(())
}

#[test]
fn a_kind_that_one_limb_cannot_take_is_given_to_none() -> Result<()> {
    let mut world = World::new();
    let ragdoll = world.add_ragdoll(Ragdoll::new(&arm()))?;
    world.ragdoll_mut(ragdoll)?.set_kind(BodyKind::Static)?;
    world.add_collider(world.ragdoll(ragdoll)?.limb("lower")?.body, Shape::plane())?;
    let before = world.snapshot();
    refused(world.ragdoll_mut(ragdoll)?.set_kind(BodyKind::Dynamic), &["\"lower\"", "plane"]);
    assert!(world.snapshot() == before);
    Ok(())
}
