//! Reading a soft body.

use super::state::Hold;
use super::state::{Soft, Spot};
use super::{SoftBodyHandle, SoftMesh};
use crate::world::State;
use crate::{BodyRef, ColliderRef, Object};
use plummet_core::{Point, Result, Vec3, check};

/// A view of a cloth, a pressure body or a rope. What it gives for each vertex is in the order that those were given.
#[derive(Clone, Copy)]
pub struct SoftBodyRef<'a> {
    pub(super) state: &'a State,
    pub(super) soft: &'a Soft,
}

pub(super) fn point_of(soft: &Soft, vertex: usize) -> Result<u32> {
    let all = &soft.whole.form.point_of;
    all.get(vertex)
        .copied()
        .ok_or_else(|| check::invalid(format!("there is no vertex {vertex} among its {}", all.len())))
}

impl Spot {
    pub(super) fn between_steps(&self, blend: f32) -> Vec3 {
        if blend < 1.0 { self.previous.lerp(self.at, blend.max(0.0)) } else { self.at }
    }
}

impl<'a> SoftBodyRef<'a> {
    fn stand_in(&self) -> BodyRef<'a> {
        BodyRef { state: self.state, index: self.soft.whole.side.body.index }
    }

    fn spots(&self) -> impl ExactSizeIterator<Item = &'a Spot> + use<'a> {
        let soft = self.soft;
        soft.whole.form.point_of.iter().map(move |&point| &soft.spots[point as usize])
    }

    /// Its handle.
    pub fn handle(&self) -> SoftBodyHandle {
        SoftBodyHandle(self.soft.whole.side.body)
    }

    /// What it was made from, with the triangles, colours and texture coordinates. A rope's has only its points.
    pub fn mesh(&self) -> &'a SoftMesh {
        &self.soft.whole.mesh
    }

    /// Whether it is a rope.
    pub fn is_rope(&self) -> bool {
        self.soft.whole.form.is_rope()
    }

    /// Where each vertex is.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Point> + use<'a> {
        self.positions_between_steps(1.0)
    }

    /// Where to draw each vertex after [`World::advance`](crate::World::advance).
    pub fn interpolated_positions(&self) -> impl ExactSizeIterator<Item = Point> + use<'a> {
        self.positions_between_steps(self.state.clock.blend)
    }

    /// The same for a clock of your own: before the last step at 0, and after it at 1.
    pub fn positions_between_steps(&self, blend: f32) -> impl ExactSizeIterator<Item = Point> + use<'a> {
        let origin = self.soft.whole.origin;
        self.spots().map(move |spot| origin + spot.between_steps(blend))
    }

    /// Where one vertex is.
    pub fn position(&self, vertex: usize) -> Result<Point> {
        point_of(self.soft, vertex).map(|point| self.soft.place_of(point))
    }

    /// Of each vertex, in m/s.
    pub fn velocities(&self) -> impl ExactSizeIterator<Item = Vec3> + use<'a> {
        self.spots().map(|spot| spot.velocity)
    }

    /// Of each vertex: of length 1 and smooth across welds, or zero on a rope.
    pub fn normals(&self) -> Vec<Vec3> {
        let (form, mut areas) = (&self.soft.whole.form, Vec::new());
        form.spread(|point| self.soft.spots[point as usize].at, &mut areas);
        form.point_of.iter().map(|&point| areas[point as usize].normalize()).collect()
    }

    /// The number of the vertex that is nearest to a place.
    pub fn nearest_vertex(&self, place: impl Into<Point>) -> usize {
        let place = place.into();
        let distances = self.positions().map(|vertex| vertex.distance(place)).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |nearest| nearest.0)
    }

    /// Whether a vertex is pinned or tied.
    pub fn is_pinned(&self, vertex: usize) -> Result<bool> {
        point_of(self.soft, vertex).map(|point| self.soft.hold_of(point).is_some())
    }

    fn mean(&self, of: impl Fn(&Spot) -> Vec3) -> Vec3 {
        let add = |sum: [f64; 3], value: Vec3| [0, 1, 2].map(|axis| sum[axis] + f64::from(value[axis]));
        self.soft.spots.iter().map(of).fold([0.0; 3], add).map(|sum| (sum / self.soft.spots.len() as f64) as f32).into()
    }

    /// The mean of its points.
    pub fn center_of_mass(&self) -> Point {
        self.soft.whole.origin + self.mean(|spot| spot.at)
    }

    /// Of its centre of mass, in m/s.
    pub fn linear_velocity(&self) -> Vec3 {
        self.mean(|spot| spot.velocity)
    }

    /// What it encloses now, in m³, if its mesh is closed.
    pub fn volume(&self) -> Option<f32> {
        let (form, spots, mut areas) = (&self.soft.whole.form, &self.soft.spots, Vec::new());
        let sign = form.volume?.signum();
        form.spread(|point| spots[point as usize].at, &mut areas);
        Some(sign * areas.iter().zip(spots).map(|(area, spot)| area.dot(spot.at - spots[0].at)).sum::<f32>() / 3.0)
    }

    /// What touched it in the last step, asleep or not, in the order of the handles.
    pub fn touching(&self) -> Vec<Object> {
        self.stand_in().touching()
    }

    /// Whether it sleeps.
    pub fn is_asleep(&self) -> bool {
        self.soft.whole.sleep.is_some()
    }

    /// One line for each of its settings that has no effect.
    pub fn warnings(&self) -> Vec<String> {
        let leaks = self.pressure() > 0.0 && self.soft.whole.form.volume.is_none();
        let subject = || self.name().map_or("a soft body".into(), |name| format!("soft body \"{name}\""));
        let Soft { holds, cape, .. } = self.soft;
        let is_untethered = self.max_stretch().is_some() && holds.iter().all(|hold| matches!(hold.1, Hold::Tie(..)));
        let faults = [
            (leaks, "is not closed, so its pressure does nothing"),
            (is_untethered, "has no pin, so its limit on stretch does nothing"),
            (cape.leashes.back_stop.is_some() && cape.skin.is_none(), "has no bones, so its back stop does nothing"),
        ];
        faults.iter().filter(|fault| fault.0).map(|fault| format!("{} {}", subject(), fault.1)).collect()
    }

    /// See [`SoftBody::mass`](super::SoftBody::mass).
    pub fn mass(&self) -> f32 {
        self.soft.whole.feel.mass
    }

    /// See [`SoftBody::stiffness`](super::SoftBody::stiffness).
    pub fn stiffness(&self) -> f32 {
        self.soft.whole.feel.stiffness
    }

    /// See [`SoftBody::bend`](super::SoftBody::bend).
    pub fn bend(&self) -> f32 {
        self.soft.whole.feel.bend
    }

    /// See [`SoftBody::damping`](super::SoftBody::damping).
    pub fn damping(&self) -> f32 {
        self.soft.whole.feel.damping
    }

    /// See [`SoftBody::radius`](super::SoftBody::radius).
    pub fn radius(&self) -> f32 {
        self.soft.whole.feel.radius
    }

    /// See [`SoftBody::pressure`](super::SoftBody::pressure).
    pub fn pressure(&self) -> f32 {
        self.soft.whole.feel.pressure
    }

    /// See [`SoftBody::max_stretch`](super::SoftBody::max_stretch).
    pub fn max_stretch(&self) -> Option<f32> {
        self.soft.whole.feel.max_stretch
    }

    /// See [`SoftBody::self_collision`](super::SoftBody::self_collision).
    pub fn self_collision(&self) -> bool {
        self.soft.whole.feel.self_collision
    }

    /// See [`SoftBody::wind`](super::SoftBody::wind).
    pub fn wind(&self) -> Option<Vec3> {
        self.soft.whole.feel.wind
    }

    /// See [`SoftBody::density`](super::SoftBody::density).
    pub fn density(&self) -> f32 {
        self.soft.density()
    }

    /// See [`SoftBody::friction`](super::SoftBody::friction).
    pub fn friction(&self) -> f32 {
        self.collider().material().dynamic_friction
    }

    /// Its collision group.
    pub fn group(&self) -> &'a str {
        self.collider().group()
    }

    /// What hits and events name for it, with its material and its group. It cannot be changed or removed.
    pub fn collider(&self) -> ColliderRef<'a> {
        ColliderRef { state: self.state, index: self.soft.whole.side.collider.index }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.stand_in().name()
    }

    /// Your number.
    pub fn user_data(&self) -> u64 {
        self.stand_in().user_data()
    }
}

impl std::fmt::Debug for SoftBodyRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SoftBodyRef").field("handle", &self.handle()).field("mesh", self.mesh()).finish_non_exhaustive()
    }
}
