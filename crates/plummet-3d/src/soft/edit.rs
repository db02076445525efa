//! Holding and changing a soft body.

use super::builder::tie;
use super::cape::Leashes;
use super::feel::Feel;
use super::state::{Hold, Soft, wake_partners};
use super::view::{SoftBodyRef, point_of};
use crate::world::State;
use crate::{BodyHandle, Material, Posture};
use plummet_core::check::{self, MAX_SPEED, MAX_VALUE};
use plummet_core::rigid::ColliderDef;
use plummet_core::{Point, Pose, Result, Vec3};

/// The means to hold and change a soft body. Vertices are numbered as they were given, and a change wakes it.
pub struct SoftBodyMut<'a> {
    pub(super) state: &'a mut State,
    pub(super) index: u32,
}

plummet_core::debug_view!(SoftBodyMut, handle, |view| view.view().handle());

impl SoftBodyMut<'_> {
    fn data(&self) -> &Soft {
        &self.state.extras.softs.all[self.index]
    }

    fn view(&self) -> SoftBodyRef<'_> {
        SoftBodyRef { state: self.state, soft: self.data() }
    }

    fn edit(&mut self) -> &mut Soft {
        let soft = &mut self.state.extras.softs.all[self.index];
        soft.wake();
        soft
    }

    /// Makes an error name it.
    fn blamed<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| self.state.blame(self.data().whole.side.body.index, error))
    }

    fn hold(&mut self, vertex: usize, choose: impl FnOnce(&State, &Soft, u32) -> Result<Option<Hold>>) -> Result<()> {
        let point = self.blamed(point_of(self.data(), vertex))?;
        let (old, hold) = (self.data().hold_of(point), self.blamed(choose(self.state, self.data(), point))?);
        if hold != old {
            if let Some(Hold::Tie(body, _)) = old {
                self.state.wake_dynamic(body.index);
            }
            self.edit().set_hold(point, hold);
        }
        Ok(())
    }

    /// Holds a vertex where it is, or to its bone if one carries it.
    pub fn pin(&mut self, vertex: usize) -> Result<()> {
        self.hold(vertex, |_, soft, point| {
            Ok(Some(soft.cape.carry_of(point).map_or(Hold::Pin(soft.place_of(point)), |_| Hold::Skin)))
        })
    }

    /// Frees a vertex from its pin or its tie.
    pub fn unpin(&mut self, vertex: usize) -> Result<()> {
        self.hold(vertex, |_, _, _| Ok(None))
    }

    /// Pins a vertex, and carries it there over the next `step` or `advance`.
    pub fn move_to(&mut self, vertex: usize, target: impl Into<Point>) -> Result<()> {
        self.hold(vertex, |_, _, _| Ok(Some(Hold::Pin(check::point("the pin's target", target.into())?))))
    }

    /// Ties a vertex to a rigid body, where both are now. The soft body then passes through that body.
    pub fn tie(&mut self, vertex: usize, body: BodyHandle) -> Result<()> {
        self.hold(vertex, |state, soft, point| tie(state, body, soft.place_of(point)).map(Some))
    }

    /// Pulls a vertex towards a target on a spring, as for a mouse, until the next call or [`SoftBodyMut::release`].
    pub fn grab(&mut self, vertex: usize, target: impl Into<Point>) -> Result<()> {
        let grab = Some((
            self.blamed(point_of(self.data(), vertex))?,
            self.blamed(check::point("the grab's target", target.into()))?,
        ));
        if grab != self.data().whole.grab {
            self.edit().whole.grab = grab;
        }
        Ok(())
    }

    /// Ends its grab, if it has one.
    pub fn release(&mut self) {
        if self.data().whole.grab.is_some() {
            self.edit().whole.grab = None;
        }
    }

    /// Turns a pinned or tied end of a rope about the rope's direction, by so many radians.
    pub fn twist(&mut self, vertex: usize, angle: f32) -> Result<()> {
        let (soft, point) = (self.data(), self.blamed(point_of(self.data(), vertex))?);
        let end = [0, soft.rods.len() as u32].iter().position(|&end| end == point && soft.whole.form.is_rope());
        let end = end.filter(|_| soft.hold_of(point).is_some());
        let end =
            self.blamed(end.ok_or_else(|| check::unsupported("only a pinned or tied end of a rope can be twisted")))?;
        self.edit().whole.twists[end] =
            self.blamed(check::within("the twist", soft.whole.twists[end] + angle, -1e4, 1e4))?;
        Ok(())
    }

    /// Spreads a force over it, in N, for every step of the next `step` or `advance`.
    pub fn apply_force(&mut self, force: impl Into<Vec3>) -> Result<()> {
        let Soft { whole, .. } = self.data();
        let sum =
            self.blamed(check::vector("the force", whole.force + force.into(), MAX_VALUE.min(1e9 * whole.feel.mass)))?;
        if sum != whole.force {
            self.edit().whole.force = sum;
        }
        Ok(())
    }

    /// Changes its momentum at once, in N s, alike at every point.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec3>) -> Result<()> {
        let change = impulse.into() / self.data().whole.feel.mass;
        self.blamed(check::vector(
            "the velocity after the impulse",
            self.view().linear_velocity() + change,
            MAX_SPEED,
        ))?;
        if change != Vec3::ZERO {
            self.edit().spots.iter_mut().for_each(|spot| spot.velocity += change);
        }
        Ok(())
    }

    /// Moves all of it at once, with its pins, its grab and its bones. Teleport what it is tied to as well.
    pub fn translate(&mut self, offset: impl Into<Vec3>) -> Result<()> {
        let offset = offset.into();
        self.blamed(check::point("its new position", self.data().whole.origin + offset))?;
        wake_partners(self.state, self.index);
        let Soft { whole, holds, cape, .. } = self.edit();
        let pins =
            holds.iter_mut().filter_map(|hold| if let Hold::Pin(place) = &mut hold.1 { Some(place) } else { None });
        let bones = cape.poses.as_flattened_mut().iter_mut().map(|pose| &mut pose.position);
        let own = [&mut whole.origin].into_iter().chain(whole.grab.as_mut().map(|grab| &mut grab.1));
        own.chain(pins).chain(bones).for_each(|place| *place += offset);
        Ok(())
    }

    /// Of every point, in m/s.
    pub fn set_linear_velocity(&mut self, velocity: impl Into<Vec3>) -> Result<()> {
        let velocity = self.blamed(check::vector("the velocity", velocity.into(), MAX_SPEED))?;
        self.edit().spots.iter_mut().for_each(|spot| spot.velocity = velocity);
        Ok(())
    }

    fn read(&self, posture: &Posture) -> Result<Vec<Pose>> {
        self.blamed(self.data().cape.read(posture).and_then(Iterator::collect))
    }

    /// Has its bones go to where a posture has them, over the next `step` or `advance`.
    pub fn follow(&mut self, posture: &Posture) -> Result<()> {
        let poses = self.read(posture)?;
        if self.data().cape.poses.iter().zip(&poses).any(|(own, pose)| own[1] != *pose) {
            self.edit().cape.poses.iter_mut().zip(poses).for_each(|(own, pose)| own[1] = pose);
        }
        Ok(())
    }

    /// Puts it at once on its skin in a posture, and stops it: for after a teleport.
    pub fn snap(&mut self, posture: &Posture) -> Result<()> {
        let poses = self.read(posture)?;
        wake_partners(self.state, self.index);
        self.edit().snap(&poses);
        Ok(())
    }

    fn leash(&mut self, leashes: Leashes) -> Result<()> {
        self.blamed(leashes.check())?;
        if leashes != self.data().cape.leashes {
            self.edit().cape.leashes = leashes;
        }
        Ok(())
    }

    /// Multiplies every vertex's [sway](super::SoftBody::sway); 1 at first.
    pub fn set_sway_scale(&mut self, sway_scale: f32) -> Result<()> {
        self.leash(Leashes { sway_scale, ..self.data().cape.leashes })
    }

    /// See [`SoftBody::back_stop`](super::SoftBody::back_stop).
    pub fn set_back_stop(&mut self, distance: impl Into<Option<f32>>) -> Result<()> {
        self.leash(Leashes { back_stop: distance.into(), ..self.data().cape.leashes })
    }

    /// With this off, the skin holds only the pinned vertices: there is no sway and no back stop.
    pub fn set_follows_skin(&mut self, follows_skin: bool) {
        self.leash(Leashes { follows_skin, ..self.data().cape.leashes }).expect("the rest has been checked");
    }

    fn feel(&mut self, change: impl FnOnce(&mut Feel)) -> Result<()> {
        let mut feel = self.data().whole.feel;
        change(&mut feel);
        self.blamed(feel.check())?;
        if feel != self.data().whole.feel {
            self.edit().whole.feel = feel;
        }
        Ok(())
    }

    /// See [`SoftBody::mass`](super::SoftBody::mass).
    pub fn set_mass(&mut self, mass: f32) -> Result<()> {
        self.feel(|feel| feel.mass = mass)
    }

    /// See [`SoftBody::stiffness`](super::SoftBody::stiffness).
    pub fn set_stiffness(&mut self, stiffness: f32) -> Result<()> {
        self.feel(|feel| feel.stiffness = stiffness)
    }

    /// See [`SoftBody::bend`](super::SoftBody::bend).
    pub fn set_bend(&mut self, bend: f32) -> Result<()> {
        self.feel(|feel| feel.bend = bend)
    }

    /// See [`SoftBody::damping`](super::SoftBody::damping).
    pub fn set_damping(&mut self, damping: f32) -> Result<()> {
        self.feel(|feel| feel.damping = damping)
    }

    /// See [`SoftBody::pressure`](super::SoftBody::pressure).
    pub fn set_pressure(&mut self, pressure: f32) -> Result<()> {
        self.feel(|feel| feel.pressure = pressure)
    }

    /// See [`SoftBody::density`](super::SoftBody::density).
    pub fn set_density(&mut self, density: impl Into<Option<f32>>) -> Result<()> {
        self.feel(|feel| feel.density = density.into())
    }

    /// See [`SoftBody::max_stretch`](super::SoftBody::max_stretch).
    pub fn set_max_stretch(&mut self, max_stretch: impl Into<Option<f32>>) -> Result<()> {
        self.feel(|feel| feel.max_stretch = max_stretch.into())
    }

    /// See [`SoftBody::wind`](super::SoftBody::wind).
    pub fn set_wind(&mut self, wind: impl Into<Option<Vec3>>) -> Result<()> {
        self.feel(|feel| feel.wind = wind.into())
    }

    /// See [`SoftBody::self_collision`](super::SoftBody::self_collision).
    pub fn set_self_collision(&mut self, self_collision: bool) {
        self.feel(|feel| feel.self_collision = self_collision).expect("the rest has been checked");
    }

    fn edit_collider(&mut self, change: impl FnOnce(&mut ColliderDef<crate::Shape>)) -> Result<()> {
        let edited = self.state.edit_collider(self.data().whole.side.collider.index, false, change);
        self.blamed(edited)?;
        wake_partners(self.state, self.index);
        self.edit();
        Ok(())
    }

    /// See [`SoftBody::friction`](super::SoftBody::friction).
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        self.edit_collider(|def| def.material = Material::new().friction(friction))
    }

    /// Moves it to a collision group.
    pub fn set_group(&mut self, group: impl AsRef<str>) -> Result<()> {
        self.edit_collider(|def| def.group = Some(group.as_ref().into()))
    }

    /// Gives it a name.
    pub fn set_name(&mut self, name: impl AsRef<str>) {
        let body = self.data().whole.side.body.index;
        self.state.infos[body].name = Some(name.as_ref().into());
    }

    /// Sets your number.
    pub fn set_user_data(&mut self, user_data: u64) {
        let body = self.data().whole.side.body.index;
        self.state.infos[body].user_data = user_data;
    }

    /// Wakes it.
    pub fn wake(&mut self) {
        self.edit();
    }
}
