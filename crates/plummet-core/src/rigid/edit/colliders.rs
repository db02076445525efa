//! Adding, changing and removing colliders.

use crate::math::Aabb;
use crate::rigid::{Collider, ColliderDef, Ignored, Part, Space, State};
use crate::store::{Id, NONE};
use crate::{Error, ErrorKind, Result};

impl<S: Space> State<S> {
    pub fn find_collider(&self, id: Id) -> Result<u32> {
        let stale = || Error::new(ErrorKind::StaleHandle, format!("collider {id:?} has been removed"));
        self.colliders.find(id).ok_or_else(stale)
    }

    /// [`State::find_collider`], for one that is to be changed or removed.
    pub fn find_own_collider(&self, id: Id) -> Result<u32> {
        let index = self.find_collider(id)?;
        self.refuse_stand_in(self.colliders[index].body).map(|_| index)
    }

    fn check_collider(&self, body: u32, def: &mut ColliderDef<S::Shape>) -> Result<()> {
        def.validate::<S>(self.bodies[body].is_dynamic())?;
        self.filter.admit(def.group.as_deref().into_iter())
    }

    pub fn add_collider(&mut self, body: u32, mut def: ColliderDef<S::Shape>) -> Result<u32> {
        self.check_collider(body, &mut def)?;
        let index = self.attach(body, def);
        self.reweigh(body);
        Ok(index)
    }

    pub fn remove_collider(&mut self, index: u32) {
        let body = self.colliders[index].body;
        self.remove_parts(index);
        self.forget_ignored(Ignored::Colliders, index);
        self.colliders.remove(index);
        self.infos[body].colliders.retain(|&other| other != index);
        self.reweigh(body);
    }

    /// Changes a collider. Its parts are made anew if the change is `structural`: of shape, place, density or
    /// being a sensor.
    pub fn edit_collider(
        &mut self,
        index: u32,
        structural: bool,
        edit: impl FnOnce(&mut ColliderDef<S::Shape>),
    ) -> Result<()> {
        let Collider { body, mut def, .. } = self.colliders[index].clone();
        edit(&mut def);
        self.check_collider(body, &mut def)?;
        let group = def.group.as_deref().map_or(0, |name| self.group_number(name));
        self.colliders[index] = Collider { body, group, def };
        if structural {
            self.remove_parts(index);
            self.add_parts(index);
            self.reweigh(body);
        } else {
            self.refilter(body);
            self.refresh_pairs(body, |part| part.collider == index);
        }
        Ok(())
    }

    pub fn set_body_group(&mut self, body: u32, name: &str) -> Result<()> {
        self.filter.admit([name].into_iter())?;
        let group = self.group_number(name);
        for index in self.infos[body].colliders.clone() {
            let collider = &mut self.colliders[index];
            (collider.group, collider.def.group) = (group, Some(name.into()));
        }
        self.refilter(body);
        self.refresh_pairs(body, |_| true);
        Ok(())
    }

    /// Adds a collider that has been checked, and leaves the body's mass as it is.
    pub(super) fn attach(&mut self, body: u32, def: ColliderDef<S::Shape>) -> u32 {
        let group = def.group.as_deref().map_or(0, |name| self.group_number(name));
        let index = self.colliders.insert(Collider { body, group, def });
        self.infos[body].colliders.push(index);
        self.add_parts(index);
        index
    }

    pub(in crate::rigid) fn add_parts(&mut self, collider: u32) {
        let Collider { body, def, .. } = self.colliders[collider].clone();
        for piece in S::pieces(&def.shape).expect("the shape has been checked") {
            let transform = def.transform * piece.transform;
            let index = self.parts.insert(Part {
                extent: S::extent(&piece.geometry, transform.inverse() * self.bodies[body].local_centre),
                geometry: piece.geometry,
                transform,
                density: if def.sensor { 0.0 } else { piece.density.unwrap_or(def.density) },
                body,
                collider,
                next: self.bodies[body].first_part,
                first_pair: NONE,
            });
            self.bodies[body].first_part = index;
            self.broad.boxes.put(index, Aabb::EMPTY);
            self.add_box(index);
        }
    }

    fn remove_parts(&mut self, collider: u32) {
        let body = self.colliders[collider].body;
        self.wake_newcomers_near(body, |state, parts| state.parts[parts[0]].collider == collider);
        self.drop_pairs_of(body, |state, parts| parts.iter().any(|&part| state.parts[part].collider == collider));
        let mut previous = NONE;
        self.for_parts_of(body, |state, part| {
            if state.parts[part].collider != collider {
                previous = part;
                return;
            }
            state.remove_box(part);
            let next = state.parts.remove(part).next;
            match previous {
                NONE => state.bodies[body].first_part = next,
                _ => state.parts[previous].next = next,
            }
        });
    }
}
