//! What every figure is put through.

use crate::support::*;
use plummet::d3::*;

pub fn limb(world: &World, ragdoll: RagdollHandle, name: &str) -> BodyHandle {
    world.ragdoll(ragdoll).unwrap().limb(name).unwrap().body
}

pub fn limbs(world: &World, ragdoll: RagdollHandle) -> impl Iterator<Item = BodyRef<'_>> {
    world.ragdoll(ragdoll).unwrap().limbs().map(|limb| world.body(limb.body).unwrap())
}

/// Makes the root kinematic.
pub fn hang(world: &mut World, ragdoll: RagdollHandle) {
    let root = world.ragdoll(ragdoll).unwrap().limbs().next().unwrap().body;
    world.body_mut(root).unwrap().set_kind(BodyKind::Kinematic).unwrap();
}

/// The worst of the world's joints: its gap in metres, and how far it is past a limit in degrees.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strain {
    pub gap: f32,
    pub excess: f32,
}

impl Strain {
    pub fn note(&mut self, world: &World) {
        for joint in world.ragdolls().flat_map(|it| it.limbs()).flat_map(|limb| world.joint(limb.joint?).ok()) {
            let ([a, b], (low, high)) = (joint.frames(), joint.limits_on(Axis::TurnX));
            let swing = Quat::from_arc(a.rotation * Vec3::X, b.rotation * Vec3::X).angle();
            let cone = if joint.kind() == JointKind::Ball { joint.cone().0 } else { 0.0 };
            let excess = (swing - cone).max(low - joint.position()).max(joint.position() - high);
            (self.gap, self.excess) =
                (self.gap.max(a.position.distance(b.position)), self.excess.max(excess.to_degrees()));
        }
    }
}

#[derive(Debug)]
pub struct Fall {
    /// Over every step.
    pub strain: Strain,
    /// When it fell asleep, in seconds; infinite if it had not after 20.
    pub slept: f32,
}

/// Drops a ragdoll with its lowest point 3 m over the ground.
pub fn fall(figure: &Figure, ragdoll: &Ragdoll, attitude: Quat) -> Fall {
    let skin = figure.deform(&figure.rest()).unwrap().concat();
    let lowest = skin.iter().map(|&vertex| (attitude * vertex).y).fold(f32::MAX, f32::min);
    let (mut world, mut strain) = (World::new(), Strain::default());
    world.set_ground(0.0).unwrap();
    let ragdoll = world.add_ragdoll(ragdoll.clone().at([0.0, 3.0 - lowest, 0.0]).rotated(attitude)).unwrap();
    while world.time() < 20.0 {
        world.step(DT).unwrap();
        strain.note(&world);
        if world.ragdoll(ragdoll).unwrap().is_asleep() {
            return Fall { strain, slept: world.time() as f32 };
        }
    }
    Fall { strain, slept: f32::INFINITY }
}

impl Fall {
    pub fn is_sound(&self) -> bool {
        self.strain.gap < 0.01 && self.strain.excess < 3.0 && self.slept < 10.0
    }
}

/// Hangs a ragdoll by its root and drives it through a clip for 4 s. Gives the mean angle in the world between a limb
/// and its place in the clip, in degrees.
pub fn puppet(figure: &Figure, ragdoll: &Ragdoll, clip: &str, strength: f32) -> f32 {
    let (mut world, mut errors) = (World::new(), Vec::new());
    let ragdoll = world.add_ragdoll(ragdoll.clone().posed(&figure.sample(clip, 0.0).unwrap())).unwrap();
    hang(&mut world, ragdoll);
    for step in 1..=240_u8 {
        let target = figure.cycle(clip, f32::from(step) * DT).unwrap();
        let mut control = world.ragdoll_mut(ragdoll).unwrap();
        control.drive(&target, strength).and(control.follow(&target)).unwrap();
        world.step(DT).unwrap();
        let (view, wanted) = (world.ragdoll(ragdoll).unwrap(), target.poses());
        let reached = view.posture().poses();
        errors.extend(view.limbs().skip(1).map(|limb| turn_between(reached[limb.bone], wanted[limb.bone])));
    }
    (errors.iter().sum::<f32>() / errors.len() as f32).to_degrees()
}

pub fn turn_between(a: Pose, b: Pose) -> f32 {
    (a.rotation * b.rotation.inverse()).angle()
}
