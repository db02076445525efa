//! One soft body on its way through a step.

use super::fluids::Wet;
use super::{Island, Node};
use crate::soft::feel::Feel;
use crate::soft::form::Form;
use crate::soft::state::{Hold, Soft};
use crate::soft::tethers::Tether;
use crate::soft::weave::{Give, Strain};
use crate::world::State;
use plummet_core::check::{MAX_COORDINATE, MAX_SPEED};
use plummet_core::math::Real;
use plummet_core::rigid::Material;
use plummet_core::rigid::events::Side;
use plummet_core::rigid::solver::retention;
use plummet_core::rigid::tolerance::{FREE_REST_SPEED, REST_SPEED};
use plummet_core::{Point, Vec3};
use std::ops::Range;
use std::sync::Arc;

pub struct Member {
    pub side: Side,
    pub form: Arc<Form>,
    pub feel: Feel,
    pub material: Material,
    pub origin: Point,
    /// Of its origin from the first member's.
    pub offset: Vec3,
    pub nodes: Range<usize>,
    pub regions: Range<usize>,
    pub obstacles: Range<usize>,
    pub pairs: Range<usize>,
    /// Of each free point: one over its mass, and its acceleration by gravity and the user's force.
    pub lightness: f32,
    pub pull: Vec3,
    pub gravity: Vec3,
    /// Of a rope.
    pub strength: f32,
    drag: f32,
    pub wet: Option<Wet>,
    pub is_pinned: bool,
    pub tethers: Option<Arc<[Tether]>>,
    pub grab: Option<(u32, Vec3)>,
    /// For a beat of `h` seconds.
    pub h: f32,
    pub kept: f32,
    pub give: Give,
}

impl Member {
    pub fn new(state: &State, soft: &Soft, [first_node, first_region]: [usize; 2], first_origin: Point) -> Self {
        let (whole, gravity) = (&soft.whole, state.settings.gravity);
        Self {
            side: whole.side,
            form: whole.form.clone(),
            feel: whole.feel,
            material: state.colliders[whole.side.collider.index].def.material,
            origin: whole.origin,
            offset: whole.origin - first_origin,
            nodes: first_node..first_node + soft.spots.len(),
            regions: first_region..first_region + whole.form.regions.len(),
            obstacles: 0..0,
            pairs: 0..0,
            lightness: soft.spots.len() as f32 / whole.feel.mass,
            pull: gravity + whole.force / whole.feel.mass,
            gravity,
            strength: whole.feel.strength(),
            drag: whole.feel.damping + state.settings.drag,
            wet: None,
            is_pinned: false,
            tethers: whole.tethers.clone().filter(|_| whole.feel.max_stretch.is_some()),
            grab: whole.grab.map(|(point, target)| (point, target - whole.origin)),
            h: 0.0,
            kept: 1.0,
            give: Give::default(),
        }
    }

    /// A sweep is as stiff as its beat is short, and would throw a load in a very short step. So in a beat that is shorter
    /// than `usual`, edges pull only as hard as they do then.
    pub fn set_beat(&mut self, h: f32, usual: f32) {
        let usual = usual.greater(h);
        let give = Give { share: (h / usual) * (h / usual), ..self.feel.give(&self.form, usual) };
        (self.h, self.kept, self.give) = (h, retention(self.drag * h), give);
    }

    fn is_sound(&self, nodes: &[Node]) -> bool {
        let far = 2.0 * MAX_COORDINATE as f32;
        nodes.iter().all(|node| node.place().length_squared() + node.velocity.length_squared() < far * far)
    }
}

impl Island {
    /// Writes a member back. Its pins and bones have gone this `share` of their ways. If its motion is not finite, it is
    /// stopped where it was instead, and this gives `false`.
    pub fn store(&self, member: usize, soft: &mut Soft, share: f32) -> bool {
        let member = &self.members[member];
        let (nodes, regions) = (&self.nodes[member.nodes.clone()], &self.regions[member.regions.clone()]);
        let is_sound = member.is_sound(nodes)
            && regions[0].rods.iter().all(|rod| rod.frame.is_finite() && rod.tension.is_finite());
        let (mut squares, mut fastest) = (0.0, 0.0);
        for (spot, node) in soft.spots.iter_mut().zip(nodes) {
            (spot.previous, spot.velocity) = (spot.at, Vec3::ZERO);
            if is_sound {
                (spot.at, spot.velocity) =
                    (node.place(), node.velocity.max(Vec3::splat(-MAX_SPEED)).min(Vec3::splat(MAX_SPEED)));
            }
            let moved = (spot.at - spot.previous).length_squared();
            (squares, fastest) = (squares + moved, moved.greater(fastest));
        }
        if is_sound && member.form.is_rope() {
            soft.rods.copy_from_slice(&regions[0].rods);
            soft.whole.twists = regions[0].twists;
        }
        arrive(soft, share);
        let strain = regions.iter().map(|region| region.strain(member, nodes)).reduce(Strain::with).unwrap_or_default();
        soft.whole.pace = soft.whole.pace.after(strain, &member.form, self.dt);
        let is_free = !(member.is_pinned || member.wet.is_some())
            && member.obstacles.is_empty()
            && member.pairs.is_empty()
            && soft.holds.is_empty();
        let limit = self.dt * if is_free { FREE_REST_SPEED } else { REST_SPEED.lesser(member.form.size) };
        // Mostly by the mean, since one point that is pinched may tremble for ever.
        let moves = (squares / nodes.len() as f32).sqrt() > 0.5 * limit || fastest.sqrt() > 4.0 * limit;
        soft.whole.rested = if moves || soft.whole.twists != [0.0; 2] { 0.0 } else { soft.whole.rested + self.dt };
        soft.whole.force = soft.whole.standing_force;
        soft.follow_points();
        is_sound
    }
}

/// Puts the pins and the bones exactly where they are due.
fn arrive(soft: &mut Soft, share: f32) {
    for bone in 0..soft.cape.poses.len() {
        soft.cape.poses[bone][0] = soft.cape.pose(bone as u32, share);
    }
    for &(point, hold) in &soft.holds {
        let place = match hold {
            Hold::Pin(target) => (share >= 1.0).then_some(target),
            Hold::Skin => soft.cape.carry_of(point).map(|carry| soft.cape.place(carry, 0.0)),
            Hold::Tie(..) => None,
        };
        place.into_iter().for_each(|place| soft.spots[point as usize].at = place - soft.whole.origin);
    }
}
