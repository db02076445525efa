//! The substeps of soft bodies that may touch each other, as one guest of the rigid solver.
//!
//! An island cuts each substep into beats, and takes more of them the more its members are strained (after Macklin and
//! others, "Small steps in physics simulation", 2019). In a beat, the team takes the regions side by side: each closes
//! the last beat against scenery, moves on, and relaxes its own edges or solves its rope. One worker then does whatever
//! joins regions or pushes a rigid body.

mod band;
mod contact;
mod fluids;
mod grip;
mod holds;
mod hush;
mod meeting;
mod member;
mod mover;
mod node;
mod obstacle;
mod region;
mod rope;

pub use contact::Touch;
pub use mover::Mover;
pub use node::Node;
pub use obstacle::Obstacle;

use super::state::Soft;
use super::weave::Relax;
use crate::collide;
use crate::world::State;
use member::Member;
use plummet_core::lanes::Simd;
use plummet_core::rigid::solver::{Host, Substep, Visit};
use plummet_core::workers::{PerWorker, Team};
use plummet_core::{Point, Vec3};
use region::{Region, Span};
use std::ops::Range;

/// The fewest points that are worth handing to another thread.
const GRAIN: usize = 300;
const LADEN_PACE: u8 = 8;

/// One worker's buffers.
#[derive(Default)]
pub struct Tools {
    geometry: collide::Scratch,
    gaps: Vec<plummet_core::rigid::Gap>,
    band: band::Buffers,
    grips: Vec<grip::Grip>,
}

/// One step's working data. It holds nothing that the next step needs.
#[derive(Default)]
pub struct Island {
    members: Vec<Member>,
    nodes: Vec<Node>,
    /// There is one in use for each of the `ends`, and the rest are kept for their buffers.
    regions: Vec<Region>,
    /// Where each region's nodes end, and its spans.
    ends: Vec<usize>,
    span_ends: Vec<usize>,
    /// For each region, its own and then those of its patches.
    spans: Vec<Span>,
    /// The first stands for all that is static.
    movers: Vec<Mover>,
    obstacles: Vec<Obstacle>,
    /// In order: each two members that may touch, both ways round.
    pairs: Vec<[usize; 2]>,
    leashes: Vec<holds::Leash>,
    /// For each node, the height of the water over its member's origin.
    levels: Vec<f32>,
    areas: Vec<Vec3>,
    tools: PerWorker<Tools>,
    /// Beats to a substep.
    pace: u8,
    /// The step's length, and how much of it has gone, in seconds.
    dt: f32,
    elapsed: f32,
    /// The length of a substep in a step of the world's usual length.
    usual: f32,
    pub is_restless: bool,
}

impl Island {
    pub fn clear(&mut self, pace: u8, dt: f32, usual: f32) {
        self.members.clear();
        self.nodes.clear();
        self.ends.clear();
        self.span_ends.clear();
        self.movers.clear();
        self.movers.push(Mover::default());
        self.obstacles.clear();
        self.pairs.clear();
        self.leashes.clear();
        (self.pace, self.dt, self.usual, self.elapsed, self.is_restless) = (pace, dt, usual, 0.0, false);
    }

    pub fn add_mover(&mut self, mover: Mover) {
        self.movers.push(mover);
    }

    /// Gives the new member's number. `mover_of` gives a body's place among the movers, which have all been added.
    pub fn add(&mut self, state: &State, soft: &Soft, parts: &[u32], mover_of: impl Fn(u32) -> usize) -> usize {
        let (number, first_obstacle) = (self.members.len(), self.obstacles.len());
        let obstacle = |&part: &u32| Obstacle::new(state, part, soft, mover_of(state.parts[part].body));
        self.obstacles.extend(parts.iter().map(obstacle));
        let origin = self.members.first().map_or(soft.whole.origin, |first| first.origin);
        let mut member = Member::new(state, soft, [self.nodes.len(), self.ends.len()], origin);
        member.obstacles = first_obstacle..self.obstacles.len();
        let (lightness, pull) = (member.lightness, member.pull);
        self.nodes.extend(soft.spots.iter().map(|spot| Node::new(spot, lightness, pull)));
        if !member.form.is_rope() {
            hush::hush(&mut self.nodes[member.nodes.clone()], &member.form.edges, self.dt);
        }
        for (part, form) in soft.whole.form.regions.iter().enumerate() {
            let (place, first_span) = (self.ends.len(), self.span_ends.last().map_or(0, |&end| end));
            self.regions.resize_with(self.regions.len().max(place + 1), Region::default);
            self.regions[place].start(number, part, first_span, soft);
            self.ends.push(member.nodes.start + form.points.end);
            self.span_ends.push(first_span + 1 + form.patches.len());
        }
        self.hold(&mut member, state, soft, mover_of);
        self.soak(&mut member, state, soft);
        self.pairs.extend((soft.whole.feel.self_collision && soft.whole.pace.untangling == 0.0).then_some([number; 2]));
        self.members.push(member);
        number
    }

    pub fn add_pair(&mut self, [a, b]: [usize; 2]) {
        self.pairs.extend([[a, b], [b, a]]);
    }

    /// About how many bodies would cost as much.
    pub fn weight(&self) -> u32 {
        (self.nodes.len() * usize::from(self.pace.max(2)) / 4).min(1 << 24) as u32
    }

    pub fn visit(&mut self, visit: Visit, hosts: &mut [Host], step: &Substep, on: (&Team, Simd)) {
        if visit == Visit::Start {
            self.start(on.0);
        }
        for mover in &mut self.movers {
            mover.meet(visit, hosts, step.h);
        }
        if visit == Visit::Push {
            self.take_substep(step.h, on);
            self.movers.iter_mut().for_each(|mover| mover.hand_over(hosts));
            self.elapsed += step.h;
            if self.elapsed + 0.5 * step.h > self.dt {
                self.carry_frames();
            }
        }
    }

    fn carry_frames(&mut self) {
        for member in self.members.iter().filter(|member| member.form.is_rope() && member.feel.bend == 0.0) {
            self.regions[member.regions.start].carry_frames(&self.nodes[member.nodes.clone()], &self.movers);
        }
    }

    fn start(&mut self, team: &Team) {
        self.tools.provide(team.size());
        self.spans.resize(self.span_ends.last().map_or(0, |&end| end), Span::default());
        self.pairs.sort_unstable();
        for (number, member) in self.members.iter_mut().enumerate() {
            member.pairs =
                self.pairs.partition_point(|it| it[0] < number)..self.pairs.partition_point(|it| it[0] <= number);
        }
    }

    /// How many regions are worth handing to another thread.
    fn grain(&self) -> usize {
        (GRAIN * self.ends.len()).div_ceil(self.nodes.len())
    }

    /// Whether bodies may be straining it hard.
    fn is_laden(&self) -> bool {
        self.pace >= LADEN_PACE && self.movers.iter().any(|mover| mover.host.is_some())
    }

    fn take_substep(&mut self, substep: f32, on: (&Team, Simd)) {
        let (pace, is_laden) = (f32::from(self.pace), self.is_laden());
        for member in &mut self.members {
            member.set_beat(substep / pace, self.usual / pace);
            if is_laden && !member.form.is_rope() {
                hush::still(&mut self.nodes[member.nodes.clone()], &member.form.edges, self.pace, substep);
            }
        }
        // Air and water act once in a substep, unless a skin is blown up too hard for that.
        let run = if self.members.iter().any(|member| member.is_hard(substep)) { 1 } else { self.pace };
        for first in (0..self.pace).step_by(run.into()) {
            let time = substep * f32::from(run) / pace;
            self.members.iter().for_each(|it| it.flow(&mut self.nodes, (&self.levels, &mut self.areas), time));
            if first == 0 {
                self.find_contacts([substep, substep / pace], on.0);
            }
            self.take_beats(first..first + run, substep / pace, on);
        }
    }

    fn take_beats(&mut self, beats: Range<u8>, h: f32, (team, simd): (&Team, Simd)) {
        for beat in beats.start..=beats.end {
            let (is_first, is_over, grain) = (beat == beats.start, beat == beats.end, self.grain());
            if !is_over {
                self.movers.iter_mut().for_each(|mover| mover.drift(h, self.pace));
            }
            let Self { members, nodes, regions, ends, movers, tools, .. } = self;
            team.with_parts(&mut regions[..ends.len()], (nodes, ends), grain, |worker, region, nodes| {
                if !is_first {
                    region.close_beat(nodes, h);
                }
                if !is_over {
                    region.open_beat(&members[region.member], nodes, movers, (tools, worker, simd), h);
                }
            });
            if !is_over {
                self.join(self.elapsed + h * f32::from(beat + 1), h, simd);
            }
        }
    }

    /// The part of a beat that one worker does. It ends at `time` into the step.
    fn join(&mut self, time: f32, h: f32, simd: Simd) {
        for member in &self.members {
            let nodes = &mut self.nodes[member.nodes.clone()];
            if !member.form.seams.is_empty() {
                let slack = &self.regions[member.regions.start].seam_slack;
                simd.run(Relax { weave: &member.form.seams, nodes, give: member.give, slack });
            }
            member.pull_in(nodes, h);
        }
        for region in &mut self.regions[..self.ends.len()] {
            let first = self.members[region.member].nodes.start;
            region.ties.iter_mut().for_each(|tie| tie.solve(&mut self.nodes[first..], &mut self.movers, h));
            region.contacts().for_each(|contact| contact.solve(&mut self.nodes, &mut self.movers, h));
        }
        for region in &mut self.regions[..self.ends.len()] {
            region.contacts().for_each(|contact| contact.rub(&mut self.nodes, &mut self.movers, h));
        }
        self.leashes.iter().for_each(|leash| leash.solve(&mut self.nodes, time / self.dt));
        self.movers.iter_mut().for_each(|mover| mover.end_beat(self.pace));
    }

    /// Ends the step, and gives what each member has touched, with its place in the world.
    pub fn finish(&mut self, mut touch: impl FnMut(Touch, Point)) {
        let h = self.members[0].h;
        for region in &mut self.regions[..self.ends.len()] {
            let origin = self.members[region.member].origin;
            region.tally_all(&self.members, (&self.nodes, &self.movers, &self.obstacles), h);
            region.touches.drain(..).for_each(|it| touch(it, origin + it.point));
        }
    }

    /// The force and the torque on each host in the last substep.
    pub fn loads(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.movers.iter().filter(|mover| mover.host.is_some()).map(|mover| mover.load)
    }

    /// Whether anything but its hosts holds it.
    pub fn is_held(&self) -> bool {
        self.members.iter().any(|member| member.is_pinned || member.wet.is_some())
            || self.obstacles.iter().any(|obstacle| self.movers[obstacle.mover].host.is_none())
    }
}
