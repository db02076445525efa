//! Making, finding and removing soft bodies.

use super::form::Form;
use super::state::{Feel, Soft, SoftPoint, Whole};
use super::{SoftBodyMut, SoftBodyRef, gather};
use crate::Outline;
use crate::names::*;

plummet_core::handles! {
    /// Names a soft body of one world.
    SoftBodyHandle,
}

/// Between points, in metres.
const SPACING: f32 = 0.08;

/// A shape that squashes and springs back, to be [added](World::add_soft_body). Its numbers are checked then.
///
/// Each contour of its outline becomes a ring of points. Its settings say how far it gives under its own weight on Earth,
/// so they feel the same at any size, mass and step.
///
/// ```
/// # use plummet_2d::*;
/// let mut world = World::pixels();
/// world.set_ground(500.0)?;
/// let disc = Outline::of(&Shape::circle(80.0))?;
/// let jelly = world.add_soft_body(SoftBody::new(&disc).at([300.0, 260.0]).shape_memory(0.1))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.soft_body(jelly)?.outline().area() / disc.area() - 1.0).abs() < 0.01);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SoftBody {
    outline: Outline,
    position: Point,
    velocity: Vec2,
    spacing: Option<f32>,
    rest_area: Option<f32>,
    feel: Feel,
    group: Option<Arc<str>>,
    name: Option<Arc<str>>,
    user_data: u64,
}

impl SoftBody {
    /// Where the outline is, at rest. Separate islands make one body, which shape memory holds together.
    pub fn new(outline: &Outline) -> Self {
        Self {
            outline: outline.clone(),
            position: Point::ORIGIN,
            velocity: Vec2::ZERO,
            spacing: None,
            rest_area: None,
            feel: Feel::DEFAULT,
            group: None,
            name: None,
            user_data: 0,
        }
    }

    /// Puts the outline's origin here.
    pub fn at(self, position: impl Into<Point>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// The velocity that it starts with.
    pub fn linear_velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// In kg; 1 by default.
    pub fn mass(self, mass: f32) -> Self {
        Self { feel: Feel { mass, ..self.feel }, ..self }
    }

    /// About how far apart its points are; 0.08 m, or 8 pixels, by default. A corner of over 30° gets one of its own.
    pub fn spacing(self, spacing: f32) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// How firmly the outline keeps its length, from 0 to 1; 0.8 by default. At 0.5, a body that hangs from a pin
    /// stretches by a tenth there.
    pub fn stiffness(self, stiffness: f32) -> Self {
        Self { feel: Feel { stiffness, ..self.feel }, ..self }
    }

    /// How firmly the outline keeps its corners, from 0 to 1; 0.2 by default.
    pub fn bend(self, bend: f32) -> Self {
        Self { feel: Feel { bend, ..self.feel }, ..self }
    }

    /// How firmly each ring keeps its area. Under its own weight it loses about one part in this many. It is infinite by
    /// default, and at 0 the area is free.
    pub fn area_stiffness(self, area_stiffness: f32) -> Self {
        Self { feel: Feel { area_stiffness, ..self.feel }, ..self }
    }

    /// The area that it is held at, in place of the outline's own.
    pub fn rest_area(self, area: f32) -> Self {
        Self { rest_area: Some(area), ..self }
    }

    /// How firmly it is drawn back to its outline, from 0 to 1. A disc that is dropped from its own height squashes by a
    /// third at 0, and by a tenth at the default of 0.3.
    pub fn shape_memory(self, shape_memory: f32) -> Self {
        Self { feel: Feel { shape_memory, ..self.feel }, ..self }
    }

    /// 0.3 by default. It is combined with that of whatever it touches, as a body's is.
    pub fn friction(self, friction: f32) -> Self {
        Self { feel: Feel { friction, ..self.feel }, ..self }
    }

    /// Whether each ring keeps out of itself. Off by default; different rings always keep apart.
    pub fn self_collision(self, self_collision: bool) -> Self {
        Self { feel: Feel { self_collision, ..self.feel }, ..self }
    }

    /// Its collision group, which is made if it is new.
    pub fn group(self, group: impl AsRef<str>) -> Self {
        Self { group: Some(group.as_ref().into()), ..self }
    }

    /// A name to [find](World::find_soft_body) it by.
    pub fn name(self, name: impl AsRef<str>) -> Self {
        Self { name: Some(name.as_ref().into()), ..self }
    }

    /// A number for your own use.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// In the default group.
    fn build(&self, units: Units) -> Result<Soft> {
        let spacing = units.inward(check::positive("the spacing", self.spacing.unwrap_or(units.outward(SPACING)))?);
        let in_metres = |contour: &[Vec2]| contour.iter().map(|&point| units.inward(point).flat()).collect();
        let (form, mean) = Form::along(self.outline.contours().map(in_metres), spacing)?;
        let inflation = self.rest_area.map_or(1.0, |area| units.inward(units.inward(area)) / form.area);
        let feel = Feel { inflation, ..self.feel }.validated()?;
        let origin = check::point("the position", (units.inward(self.position).flat() + mean).lifted())?.flat();
        let velocity = check::vector("the velocity", units.inward(self.velocity), check::MAX_SPEED)?.flat();
        let point = |&position: &Vec2| SoftPoint { position, previous: position, velocity, tension: 0.0, pin: None };
        let (points, name, user_data) = (form.rest.iter().map(point).collect(), self.name.clone(), self.user_data);
        let whole = Whole { form: Arc::new(form), feel, origin, group: 0, name, user_data, rested: 0.0, sleep: None };
        Ok(Soft { whole, points })
    }
}

fn find(state: &State, SoftBodyHandle(id): SoftBodyHandle) -> Result<u32> {
    let found = state.extras.softs.all.find(id);
    found.ok_or_else(|| Error::new(ErrorKind::StaleHandle, format!("soft body {id:?} has been removed")))
}

/// Wakes whatever may rest on a soft body that is about to go.
pub(super) fn wake_neighbours(state: &mut State, index: u32) {
    let all = &state.extras.softs.all;
    let reach = all[index].reach(Vec2::ZERO, 0.0);
    let is_near = |&other: &u32| all[other].whole.sleep.is_some_and(|(bounds, _)| bounds.overlaps(reach));
    let sleepers: Vec<u32> = all.indices().filter(is_near).collect();
    sleepers.into_iter().for_each(|other| state.extras.softs.all[other].wake());
    gather::wake_bodies_within(state, reach, &mut Vec::new());
}

impl World {
    /// Adds a soft body, or names what is wrong with it.
    pub fn add_soft_body(&mut self, body: SoftBody) -> Result<SoftBodyHandle> {
        let state = &mut self.rigid.state;
        let mut soft = body.build(state.settings.units).map_err(|error| match &body.name {
            Some(name) => error.about(format_args!("soft body \"{name}\"")),
            None => error.about("a soft body"),
        })?;
        state.filter.admit(body.group.as_deref().into_iter())?;
        soft.whole.group = body.group.map_or(0, |group| state.group_number(&group));
        let all = &mut state.extras.softs.all;
        let index = all.insert(soft);
        Ok(SoftBodyHandle(all.id(index)))
    }

    /// Removes a soft body, and wakes whatever it held up.
    pub fn remove_soft_body(&mut self, body: SoftBodyHandle) -> Result<()> {
        let state = &mut self.rigid.state;
        let index = find(state, body)?;
        wake_neighbours(state, index);
        state.extras.softs.all.remove(index);
        Ok(())
    }

    /// A view of a soft body.
    pub fn soft_body(&self, body: SoftBodyHandle) -> Result<SoftBodyRef<'_>> {
        let state = &self.rigid.state;
        Ok(SoftBodyRef { index: find(state, body)?, state })
    }

    /// The means to change a soft body.
    pub fn soft_body_mut(&mut self, body: SoftBodyHandle) -> Result<SoftBodyMut<'_>> {
        let state = &mut self.rigid.state;
        Ok(SoftBodyMut { index: find(state, body)?, state })
    }

    /// Every soft body, oldest first.
    pub fn soft_bodies(&self) -> impl Iterator<Item = SoftBodyRef<'_>> {
        let state = &self.rigid.state;
        state.extras.softs.all.indices().map(move |index| SoftBodyRef { state, index })
    }

    /// The oldest soft body of this name.
    pub fn find_soft_body(&self, name: &str) -> Option<SoftBodyHandle> {
        self.soft_bodies().find(|body| body.name() == Some(name)).map(|body| body.handle())
    }
}
