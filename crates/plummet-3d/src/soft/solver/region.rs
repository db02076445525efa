//! A run of points that one worker takes by itself, and the contacts of its patches.

use super::contact::{Contact, Feeling, Other, Rest, Touch};
use super::holds::Tie;
use super::member::Member;
use super::rope::Rope;
use super::{Island, Mover, Node, Obstacle, Tools};
use crate::soft::form::Patch;
use crate::soft::state::{Rod, Soft};
use crate::soft::weave::{Relax, Strain};
use plummet_core::lanes::{Row, Simd};
use plummet_core::math::{Aabb, Real};
use plummet_core::rigid::tolerance::RELEASE_GAP;
use plummet_core::workers::{PerWorker, Team};
use plummet_core::{Quat, Vec3};

/// The speed at which an overlap is undone, in m/s, and the same under a heavy load.
const RECOVERY: [f32; 2] = [1.0, 0.25];

/// The boxes round some points' places, from their member's origin, and round their velocities.
#[derive(Clone, Copy)]
pub struct Span {
    pub places: Aabb,
    pub velocities: Aabb,
}

impl Default for Span {
    fn default() -> Self {
        Self { places: Aabb::EMPTY, velocities: Aabb::EMPTY }
    }
}

impl Span {
    fn of(patch: &Patch, nodes: &[Node]) -> Self {
        patch.points.iter().map(|&point| &nodes[point as usize]).fold(Self::default(), |span, node| {
            let [places, velocities] = [node.place(), node.velocity].map(|it| Aabb { min: it, max: it });
            span.union(Self { places, velocities })
        })
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self { places: self.places.union(other.places), velocities: self.velocities.union(other.velocities) }
    }

    /// The most that one of its points can be faster than one of these velocities.
    pub fn speed_over(&self, others: Aabb) -> f32 {
        (self.velocities.max - others.min).max(others.max - self.velocities.min).length()
    }
}

/// The contacts of one patch with rigid bodies. They last until the two may have moved by their slack.
#[derive(Default)]
pub struct Tile {
    pub rests: Vec<Rest>,
    pub contacts: Vec<Contact>,
    /// How much further the two may move, in metres.
    pub slack: f32,
}

#[derive(Default)]
pub struct Region {
    pub member: usize,
    /// Its number in its member's form, and the place of its span.
    pub part: usize,
    pub span: usize,
    /// Those past `tile_count` are kept for their buffers.
    tiles: Vec<Tile>,
    tile_count: usize,
    /// With soft bodies. They last for a substep.
    pub meetings: Vec<Contact>,
    /// A member's first region has all its ties.
    pub ties: Vec<Tie>,
    pub rods: Vec<Rod>,
    /// Of a rope's segments, with their slack.
    lengths: Vec<f32>,
    /// Of its own edges, and of the seams if it is its member's first.
    slack: Vec<Row>,
    pub seam_slack: Vec<Row>,
    pub twists: [f32; 2],
    pub touches: Vec<Touch>,
    /// In the last beat.
    strain: Strain,
}

/// What the search for contacts reads.
pub struct Scene<'a> {
    pub members: &'a [Member],
    pub nodes: &'a [Node],
    pub movers: &'a [Mover],
    pub obstacles: &'a [Obstacle],
    pub spans: &'a [Span],
    pub span_ends: &'a [usize],
    /// The lengths of a substep and of a beat, in seconds.
    pub substep: f32,
    pub h: f32,
    pub is_laden: bool,
}

impl Island {
    pub(super) fn find_contacts(&mut self, [substep, h]: [f32; 2], team: &Team) {
        if self.obstacles.is_empty() && self.pairs.is_empty() {
            return;
        }
        let (grain, is_laden) = (self.grain(), self.is_laden());
        let Self { members, nodes, regions, span_ends, spans, movers, obstacles, pairs, tools, .. } = self;
        obstacles.iter_mut().for_each(|obstacle| obstacle.follow(&movers[obstacle.mover]));
        let regions = &mut regions[..span_ends.len()];
        team.with_parts(regions, (spans, span_ends), grain, |_, region, spans| {
            let member = &members[region.member];
            let (patches, nodes) = (region.patches(member), &nodes[member.nodes.clone()]);
            spans[1..].iter_mut().zip(patches).for_each(|(span, patch)| *span = Span::of(patch, nodes));
            spans[0] = spans[1..].iter().fold(Span::default(), |all, &one| all.union(one));
        });
        let scene = Scene { members, nodes, movers, obstacles, spans, span_ends, substep, h, is_laden };
        team.with_each(regions, grain, |worker, region| {
            region.find_obstacles(&scene, &mut tools.of(worker));
            region.meetings.iter().for_each(|contact| scene.tally(contact, region.member, &mut region.touches));
            region.meetings.clear();
            pairs[members[region.member].pairs.clone()].iter().for_each(|pair| region.find_meetings(pair[1], &scene));
        });
    }
}

impl Region {
    pub fn start(&mut self, member: usize, part: usize, span: usize, soft: &Soft) {
        (self.member, self.part, self.span, self.twists) = (member, part, span, soft.whole.twists);
        self.tile_count = soft.whole.form.regions[part].patches.len();
        self.tiles.resize_with(self.tiles.len().max(self.tile_count), Tile::default);
        self.tiles[..self.tile_count].iter_mut().for_each(Tile::clear);
        self.meetings.clear();
        self.ties.clear();
        self.rods.clone_from(&soft.rods);
        let (form, slack) = (&soft.whole.form, |edge: usize| soft.slack.get(edge).copied().unwrap_or(0.0));
        self.lengths.clear();
        self.lengths.extend((0..soft.rods.len()).map(|rod| form.edges[rod].length + slack(rod)));
        form.regions[part].weave.deal(&soft.slack, &mut self.slack);
        form.seams.deal(if part == 0 { &soft.slack } else { &[] }, &mut self.seam_slack);
    }

    pub fn patches<'a>(&self, member: &'a Member) -> &'a [Patch] {
        &member.form.patches[member.form.regions[self.part].patches.clone()]
    }

    pub fn contacts(&mut self) -> impl Iterator<Item = &mut Contact> {
        self.meetings.iter_mut().chain(self.tiles[..self.tile_count].iter_mut().flat_map(|tile| &mut tile.contacts))
    }

    pub fn open_beat(
        &mut self,
        member: &Member,
        nodes: &mut [Node],
        movers: &[Mover],
        (tools, worker, simd): (&PerWorker<Tools>, usize, Simd),
        h: f32,
    ) {
        nodes.iter_mut().for_each(|node| node.open_beat(member.kept, h));
        if member.form.is_rope() {
            let Self { rods, lengths, ties, twists, tiles, tile_count, .. } = self;
            let Tools { band, grips, .. } = &mut *tools.of(worker);
            let tiles = &mut tiles[..*tile_count];
            Rope { member, nodes, rods, lengths, ties, twists, movers, tiles, grips }.solve(band);
        } else {
            self.strain = simd.run(Relax {
                weave: &member.form.regions[self.part].weave,
                nodes,
                give: member.give,
                slack: &self.slack,
            });
        }
    }

    /// Scenery has the last word.
    pub fn close_beat(&mut self, nodes: &mut [Node], h: f32) {
        self.tiles[..self.tile_count].iter_mut().flat_map(|tile| &mut tile.rests).for_each(|rest| rest.solve(nodes, h));
        nodes.iter_mut().for_each(|node| node.close_beat(1.0 / h));
    }

    /// A limp rope has no twist in it. Its frames follow on from one end: the first, unless only the last is held.
    pub fn carry_frames(&mut self, nodes: &[Node], movers: &[Mover]) {
        let (last, tie_at) = (self.rods.len(), |point: usize| self.ties.iter().find(|tie| tie.point == point));
        let is_held = |point: usize| nodes[point].lightness() == 0.0 || tie_at(point).is_some();
        let end = usize::from(!is_held(0) && is_held(last));
        let spin = tie_at(end * last).map_or(Vec3::ZERO, |tie| movers[tie.mover].shift[1]);
        let (frame, twist) = (self.rods[end * (last - 1)].frame, std::mem::take(&mut self.twists)[end]);
        let mut along = frame * Vec3::Y;
        let mut frame = frame * Quat::from_rotation_vector(Vec3::Y * (twist + spin.dot(along)));
        for rod in (0..last).map(|i| if end == 0 { i } else { last - 1 - i }) {
            let next = (nodes[rod + 1].place() - nodes[rod].place()).try_normalize().unwrap_or(along);
            (frame, along) = (Quat::from_arc(along, next) * frame, next);
            self.rods[rod].frame = frame.normalize();
        }
    }

    /// A rope's is what contacts have left, since its own solve leaves none. `nodes` are the member's.
    pub fn strain(&self, member: &Member, nodes: &[Node]) -> Strain {
        let left = self.rods.iter().zip(&self.lengths).zip(nodes.windows(2)).map(|((rod, length), ends)| {
            ((ends[1].place() - ends[0].place()).length() / length - 1.0 - rod.tension / member.feel.strength())
                .greater(0.0)
        });
        left.map(|worst| Strain { squares: worst * worst, worst }).reduce(Strain::with).unwrap_or(self.strain)
    }

    fn find_obstacles(&mut self, scene: &Scene, tools: &mut Tools) {
        let member = &scene.members[self.member];
        let (first, patches) = (member.form.regions[self.part].points.start, self.patches(member));
        for ((tile, patch), span) in self.tiles.iter_mut().zip(patches).zip(&scene.spans[self.span + 1..]) {
            tile.slack -= scene.approach(member, span);
            if tile.slack < 0.0 {
                scene.tally_tile(tile, self.member, member.nodes.start + first, &mut self.touches);
                tile.clear();
                scene.fill(tile, member, (patch, span), first, tools);
            }
        }
    }

    /// At the end of the step.
    pub fn tally_all(
        &mut self,
        members: &[Member],
        (nodes, movers, obstacles): (&[Node], &[Mover], &[Obstacle]),
        h: f32,
    ) {
        let scene =
            Scene { members, nodes, movers, obstacles, spans: &[], span_ends: &[], substep: h, h, is_laden: false };
        let first = members[self.member].nodes.start + members[self.member].form.regions[self.part].points.start;
        // What has been tallied so far was not at the end, and its contacts are mostly still there.
        self.touches.iter_mut().for_each(|touch| (touch.gap, touch.points) = (f32::MAX, 0));
        self.tiles[..self.tile_count]
            .iter()
            .for_each(|tile| scene.tally_tile(tile, self.member, first, &mut self.touches));
        self.meetings.iter().for_each(|contact| scene.tally(contact, self.member, &mut self.touches));
    }
}

impl Tile {
    fn clear(&mut self) {
        self.rests.clear();
        self.contacts.clear();
        self.slack = -1.0;
    }
}

impl Scene<'_> {
    /// How much of an overlap is undone in a substep. Its first beat does it all, which a heavy load makes a hard knock.
    pub fn recovery(&self) -> f32 {
        RECOVERY[usize::from(self.is_laden)] * self.h
    }

    fn tally_tile(&self, tile: &Tile, member: usize, first_node: usize, touches: &mut Vec<Touch>) {
        for rest in &tile.rests {
            let place = self.nodes[first_node + rest.node as usize].place();
            self.note(member, rest.feeling, [place, rest.normal], rest.offset + rest.normal.dot(place), touches);
        }
        tile.contacts.iter().for_each(|contact| self.tally(contact, member, touches));
    }

    fn tally(&self, contact: &Contact, member: usize, touches: &mut Vec<Touch>) {
        self.note(
            member,
            contact.feeling,
            [contact.place(self.nodes), contact.normal],
            contact.gap(self.nodes, self.movers),
            touches,
        );
    }

    #[inline]
    fn note(&self, member: usize, feeling: Feeling, [place, normal]: [Vec3; 2], gap: f32, touches: &mut Vec<Touch>) {
        if feeling.pushed == 0.0 && gap > RELEASE_GAP {
            return;
        }
        let (own, other) = (
            &self.members[member],
            match feeling.other {
                Other::Obstacle(obstacle) => self.obstacles[obstacle as usize].side,
                Other::Member(other) => self.members[other as usize].side,
            },
        );
        let (point, impulse, speed) =
            (place - normal * own.feel.radius, feeling.pushed / self.h, feeling.closing / self.h);
        let touch = Touch { sides: [own.side, other], point, normal, impulse, speed, gap, points: 1 };
        match touches.iter_mut().rfind(|known| known.sides[1] == other) {
            Some(known) => known.merge(&touch),
            None => touches.push(touch),
        }
    }
}
