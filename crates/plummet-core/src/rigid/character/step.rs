//! The characters' share of a step.
//!
//! Characters that are far from all others are moved at once, by the team. The rest take turns, so that each sees where
//! those before it have gone and no two end up in one place. Who is which depends on the state alone.

use super::Character;
use super::mover::Brush;
use super::stride::{Stride, Tools};
use crate::math::{Real, Vec3};
use crate::rigid::solver::Substep;
use crate::rigid::step::{Scratch, WorkerScratch};
use crate::rigid::tolerance::REST_SPEED;
use crate::rigid::{Role, Space, State};
use crate::store::NONE;
use crate::workers::Team;

/// Buffers of the whole step, or of one worker.
#[derive(Default)]
pub struct Buffers {
    /// By the place of the character.
    strides: Vec<Stride>,
    /// The places of the characters that are to be moved, and of those that have to take turns.
    due: Vec<usize>,
    crowded: Vec<usize>,
    moved: Vec<(usize, Character, Stride)>,
    brushes: Vec<Brush>,
}

impl<S: Space> WorkerScratch<S> {
    fn tools(&mut self, lead: f32) -> Tools<'_, S> {
        Tools { geometry: &mut self.geometry, brushes: &mut self.characters.brushes, lead }
    }
}

impl<S: Space> State<S> {
    /// Moves the characters, and gives their stand-ins the velocities that will take those to the same places.
    pub(in crate::rigid) fn walk_characters(&mut self, dt: f32, scratch: &mut Scratch<S>, team: &Team) {
        scratch.characters.strides.clear();
        let mut reach = 0.0;
        for place in 0..self.characters.len() {
            self.right_character(place);
            self.change_height(place, scratch);
            let character = &self.characters[place];
            let stride = Stride::new(character, self.bodies[character.body].centre);
            let speed = self.wanted_velocity(character).length() + character.build.jump_speed.only(character.jumping);
            reach = (speed * dt + character.build.gait.skin).greater(reach);
            scratch.characters.strides.push(stride);
        }
        scratch.characters.due.clear();
        scratch.characters.due.extend(0..self.characters.len());
        self.move_characters(reach, scratch, team, |state, character, stride, tools| {
            state.walk_character(character, stride, tools, dt);
        });
        for (place, stride) in scratch.characters.strides.iter().enumerate() {
            self.weigh_on_ground(place, stride, dt);
            self.push_obstacles(place, stride, dt);
            self.launch_stand_in(place, stride, dt);
        }
    }

    /// Has the characters follow what the solver has moved. The boxes must be up to date.
    pub(in crate::rigid) fn carry_characters(&mut self, dt: f32, scratch: &mut Scratch<S>, team: &Team) {
        let (Buffers { strides, due, .. }, mut reach) = (&mut scratch.characters, 0.0);
        due.clear();
        for (place, (character, stride)) in self.characters.iter().zip(&*strides).enumerate() {
            if self.is_among_movers(character, stride) {
                reach = (self.carry_of(stride).length() + character.build.gait.skin).greater(reach);
                due.push(place);
            }
        }
        self.move_characters(reach, scratch, team, Self::carry_character);
        scratch.bodies.clear();
        for &place in &scratch.characters.due {
            scratch.bodies.push(self.characters[place].body);
            self.note_edited(self.characters[place].body);
        }
        for (character, stride) in self.characters.iter_mut().zip(&scratch.characters.strides) {
            character.actual_velocity = (stride.feet - stride.start) / dt;
            if self.awake.has(character.body) {
                self.bodies[character.body].linear_velocity = character.actual_velocity;
            }
        }
        for &place in &scratch.characters.due {
            self.bodies[self.characters[place].body].rotation = self.characters[place].rotation();
        }
        self.refit_listed(scratch, team);
    }

    /// Puts each stand-in where its character will be unless something is in the way, which the solver has only
    /// come near.
    pub(in crate::rigid) fn place_stand_ins(&mut self, scratch: &Scratch<S>) {
        for (place, stride) in scratch.characters.strides.iter().enumerate() {
            let (body, carry) = (self.characters[place].body, self.carry_of(stride));
            if self.awake.has(body) {
                self.bodies[body].centre = stride.feet + carry;
            }
        }
    }

    fn change_height(&mut self, place: usize, scratch: &mut Scratch<S>) {
        let character = &self.characters[place];
        let (wanted, feet) = (character.wanted_height(), self.bodies[character.body].centre);
        let growth = wanted - character.height;
        let has_room = || {
            let own = &mut *scratch.workers.of(0);
            self.with_mover((character, feet), own.tools(0.0), |mover| mover.has_headroom(growth))
        };
        if growth < 0.0 || (growth > 0.0 && has_room()) {
            self.resize_character(place, wanted);
        }
    }

    /// Does `job` for the characters that are due, none of which is expected to go further than `reach`.
    fn move_characters(
        &mut self,
        reach: f32,
        scratch: &mut Scratch<S>,
        team: &Team,
        job: impl Fn(&Self, &mut Character, &mut Stride, Tools<S>) + Sync,
    ) {
        let Scratch { workers, characters: Buffers { strides, due, crowded, .. }, .. } = scratch;
        team.share(0..due.len(), 8, |worker, block| {
            let own = &mut *workers.of(worker);
            for &place in &due[block] {
                if self.has_company(&self.characters[place], 2.0 * reach) {
                    own.characters.crowded.push(place);
                } else {
                    let (mut character, mut stride) = (self.characters[place], strides[place]);
                    job(self, &mut character, &mut stride, own.tools(0.0));
                    own.characters.moved.push((place, character, stride));
                }
            }
        });
        let mut lead = 0.0;
        for (place, character, stride) in workers.all().flat_map(|own| own.characters.moved.drain(..)) {
            self.characters[place] = character;
            self.keep_stride(character.body, stride, &mut strides[place]);
        }
        workers.drain_sorted(|own| &mut own.characters.crowded, crowded);
        for &place in &*crowded {
            let (mut character, mut stride) = (self.characters[place], strides[place]);
            job(self, &mut character, &mut stride, workers.of(0).tools(lead));
            self.characters[place] = character;
            lead = self.keep_stride(character.body, stride, &mut strides[place]).greater(lead);
        }
    }

    /// Takes the stand-in to the feet, and says how far that is.
    fn keep_stride(&mut self, body: u32, stride: Stride, kept: &mut Stride) -> f32 {
        let distance = (stride.feet - self.bodies[body].centre).length();
        if distance > 0.0 {
            self.bodies[body].centre = stride.feet;
        }
        *kept = stride;
        distance
    }

    fn has_company(&self, character: &Character, distance: f32) -> bool {
        let (own, mut found) = (self.bodies[character.body].first_part, false);
        let bounds = self.broad.boxes[own].padded(distance);
        for tree in self.broad.trees.iter().filter(|_| self.characters.len() > 1) {
            tree.overlapping(bounds, |other| {
                found |= other != own
                    && self.bodies[self.parts[other].body].role == Role::Character
                    && self.broad.boxes[other].overlaps(bounds);
            });
        }
        found
    }

    /// Takes the stand-in back to where the step began, for the solver to move.
    fn launch_stand_in(&mut self, place: usize, stride: &Stride, dt: f32) {
        let character = &mut self.characters[place];
        let (index, shoved, travel) =
            (character.body, std::mem::take(&mut character.shoved), stride.feet - stride.start);
        // The solver looks a substep past the end, and must not find it across the skin there: it would knock away a
        // body that has stopped the character.
        let foreseen = travel.length() * (1.0 + Substep::new(&self.settings, dt).h / dt);
        let share = ((travel.length() + 0.5 * character.build.gait.skin) * foreseen.inverse_or_zero()).lesser(1.0);
        let carrier = (stride.carrier != NONE).then(|| &self.bodies[stride.carrier]);
        let carried = carrier.map_or(stride.drift / dt, |carrier| {
            // A stand-in that followed the last tremors of its support would keep that awake.
            let velocity = carrier.velocity_at(stride.anchor - carrier.centre);
            if carrier.is_dynamic() && velocity.length() < REST_SPEED { Vec3::ZERO } else { velocity }
        });
        let velocity = travel * (share / dt) + carried;
        if velocity != Vec3::ZERO || shoved || travel != Vec3::ZERO {
            (self.bodies[index].centre, self.bodies[index].linear_velocity) = (stride.start, velocity);
            self.wake(index);
            self.disturb(index);
        } else if self.awake.has(index) {
            self.put_to_sleep(index);
        } else if self.bodies[index].previous != self.bodies[index].centred() {
            self.bodies[index].previous = self.bodies[index].centred();
        }
    }
}
