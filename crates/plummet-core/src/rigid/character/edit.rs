//! Adding, changing and removing characters.

use super::{Build, Character, CharacterDef, Footing, Touches};
use crate::api::Units;
use crate::check::{self, MAX_SPEED};
use crate::math::{Point, Pose, Vec3};
use crate::rigid::{BodyDef, BodyKind, ColliderDef, Role, Space, State};
use crate::store::Id;
use crate::{Error, ErrorKind, Result};

/// The cosine of the largest turn of gravity in one step through which a character keeps its ground.
const SLIGHT_TURN: f32 = 0.99;

impl<S: Space> State<S> {
    /// Its place in `characters`, which are in the order of their stand-ins.
    pub fn find_character(&self, id: Id) -> Result<usize> {
        let place = self.infos.find(id).and_then(|body| self.character_of(body));
        place.ok_or_else(|| Error::new(ErrorKind::StaleHandle, format!("character {id:?} has been removed")))
    }

    pub fn character_of(&self, body: u32) -> Option<usize> {
        self.characters.binary_search_by_key(&body, |character| character.body).ok()
    }

    /// A hit names a stand-in's collider, and that names the body. But only what they stand for may change them.
    #[inline]
    pub(in crate::rigid) fn refuse_stand_in(&self, body: u32) -> Result<u32> {
        let role = self.bodies[body].role;
        if role.is_stand_in() {
            return Err(check::unsupported(format!("this stands in for a {0}; use the {0}'s handle", role.noun())));
        }
        Ok(body)
    }

    /// Gives its stand-in.
    pub fn add_character(&mut self, def: CharacterDef) -> Result<u32> {
        let name = def.name.clone();
        self.admit_character(def).map_err(|error| match name {
            Some(name) => error.about(format_args!("character \"{name}\"")),
            None => error.about("character"),
        })
    }

    fn admit_character(&mut self, def: CharacterDef) -> Result<u32> {
        let (units, build) = (self.settings.units, def.build(self.settings.units)?);
        let up = (-build.gravity.unwrap_or(self.settings.gravity)).try_normalize().unwrap_or(Vec3::Y);
        let mut character = Character::new(build, up, check::finite("the heading", def.heading)?);
        let mut body = BodyDef { role: Role::Character, user_data: def.user_data, ..BodyDef::new(BodyKind::Kinematic) };
        (body.start.pose, body.mass.centre) = (Pose::new(def.position, character.rotation()), Some(Vec3::ZERO));
        let (shape, transform) = build.capsule::<S>(build.height, units);
        let collider = ColliderDef { transform, group: def.group, ..ColliderDef::new(shape) };
        character.body = self.add_body(units.body_in_metres(body), vec![collider])?;
        self.infos[character.body].name = def.name;
        self.characters.insert(self.characters.partition_point(|other| other.body < character.body), character);
        Ok(character.body)
    }

    /// Runs before any body is removed.
    pub(in crate::rigid) fn forget_character(&mut self, body: u32) {
        if let Some(place) = self.character_of(body) {
            self.wake_support(place);
            let reported = self.characters.remove(place).reported;
            reported.into_iter().flatten().for_each(|other| self.note_let_go(body, other));
        }
    }

    /// Changes what a character is like, unless that makes it faulty.
    pub fn rebuild_character(&mut self, place: usize, edit: impl FnOnce(&mut Build, Units)) -> Result<()> {
        let old = self.characters[place].build;
        let mut build = old;
        edit(&mut build, self.settings.units);
        build.validate(self.settings.units)?;
        self.characters[place].build = build;
        if build.gravity == Some(Vec3::ZERO) && old.gravity != build.gravity {
            // Nothing else would ever end its fall.
            self.characters[place].rise = 0.0;
        }
        if (build.mass, build.gravity) != (old.mass, old.gravity) {
            self.wake_support(place);
        }
        Ok(())
    }

    pub fn set_walk(&mut self, place: usize, velocity: Vec3) -> Result<()> {
        let unit = self.settings.units.per_metre;
        check::vector("the walking velocity", velocity * unit, MAX_SPEED * unit)?;
        self.characters[place].walk = velocity;
        Ok(())
    }

    /// Sets the speed along its up at once, wherever it is.
    pub fn set_rise(&mut self, place: usize, speed: f32) -> Result<()> {
        let unit = self.settings.units.per_metre;
        check::within("the vertical speed", speed * unit, -MAX_SPEED * unit, MAX_SPEED * unit)?;
        if speed > self.characters[place].rise {
            self.leave_ground(place);
        }
        let character = &mut self.characters[place];
        if character.footing.support().is_none() {
            character.rise = speed;
        }
        Ok(())
    }

    pub fn crouch(&mut self, place: usize, height: f32) -> Result<()> {
        let (character, units) = (&mut self.characters[place], self.settings.units);
        character.build.check_height("the crouching height", height, units)?;
        check::within("the crouching height", units.outward(height), 0.0, units.outward(character.build.height))?;
        character.crouch = Some(height);
        Ok(())
    }

    pub fn set_heading(&mut self, place: usize, heading: f32) -> Result<()> {
        let character = &mut self.characters[place];
        character.heading = check::finite("the heading", heading)?;
        // The capsule is round, so nothing but its drawing is changed.
        let body = &mut self.bodies[character.body];
        (body.rotation, body.previous.rotation) = (character.rotation(), character.rotation());
        Ok(())
    }

    pub fn teleport_character(&mut self, place: usize, position: Point) -> Result<()> {
        let character = &self.characters[place];
        self.set_pose(character.body, Pose::new(position, character.rotation()))?;
        self.leave_ground(place);
        let character = &mut self.characters[place];
        (character.rise, character.actual_velocity, character.touches) = (0.0, Vec3::ZERO, Touches::default());
        character.drift = Vec3::ZERO;
        Ok(())
    }

    fn leave_ground(&mut self, place: usize) {
        self.wake_support(place);
        let character = &mut self.characters[place];
        character.drift =
            character.footing.support().map_or(character.drift, |ground| super::level(ground.velocity, character.up));
        (character.footing, character.load) = (Footing::default(), 0.0);
    }

    fn wake_support(&mut self, place: usize) {
        let ground = self.characters[place].footing.support().and_then(|ground| self.infos.find(ground.side.body));
        ground.into_iter().for_each(|ground| self.wake_dynamic(ground));
    }

    pub(super) fn resize_character(&mut self, place: usize, height: f32) {
        let character = &mut self.characters[place];
        character.height = height;
        let (collider, capsule) =
            (self.infos[character.body].colliders[0], character.build.capsule::<S>(height, self.settings.units));
        self.edit_collider(collider, true, |def| (def.shape, def.transform) = capsule).expect("its sizes are checked");
    }

    /// Turns it about its middle, to stand against the gravity that it now has.
    pub(super) fn right_character(&mut self, place: usize) {
        let character = &mut self.characters[place];
        let up = (-character.build.gravity.unwrap_or(self.settings.gravity)).try_normalize();
        let Some(up) = up.filter(|&up| up != character.up) else { return };
        let (old, body) = (std::mem::replace(&mut character.up, up), &mut self.bodies[character.body]);
        character.rise *= old.dot(up);
        let feet = body.centre + (old - up) * (0.5 * (character.height + character.build.gait.skin));
        body.place(Pose::new(feet, character.rotation()));
        character.shoved = true;
        if old.dot(up) < SLIGHT_TURN || character.footing.floor.dot(up) < 0.01 {
            self.leave_ground(place);
        }
    }
}
