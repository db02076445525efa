//! Making, removing and visiting the pairs of parts and bodies.

use super::{Link, MANY, Pair, key};
use crate::lanes::prefetch;
use crate::math::Real;
use crate::rigid::tolerance::{REUSE_DISTANCE, REUSE_SHARE};
use crate::rigid::{Extras, Part, Space, State};
use crate::store::NONE;
use crate::workers::Team;

impl<S: Space> State<S> {
    /// Makes an awake pair for each of these new [`key`]s.
    pub(in crate::rigid) fn add_pairs(&mut self, keys: &[u64], team: &Team) {
        let parts = |i: usize| keys.get(i).into_iter().flat_map(|&key| [(key >> 32) as u32, key as u32]);
        let mut known = std::mem::take(&mut self.pairs.keys);
        let add_all = || {
            for (i, &key) in keys.iter().enumerate() {
                parts(i + 8).for_each(|part| self.parts.prefetch(part));
                for part in parts(i + 4).map(|part| &self.parts[part]) {
                    prefetch(&self.bodies[part.body].kind);
                    self.pairs.all.get(part.first_pair as usize).into_iter().for_each(|pair| prefetch(&pair.previous));
                }
                self.add_pair([(key >> 32) as u32, key as u32]);
            }
        };
        team.beside(keys.len() >= MANY, || known.extend(keys), add_all);
        self.pairs.keys = known;
    }

    fn add_pair(&mut self, mut parts: [u32; 2]) {
        // Manifolds are kept in A's frame, so A is the one that is flatter, steadier or larger.
        let standing = |part: u32| {
            let part = &self.parts[part];
            (part.extent.rank, !self.bodies[part.body].is_dynamic(), part.extent.turning_reach)
        };
        if standing(parts[0]) < standing(parts[1]) {
            parts.reverse();
        }
        let [a, b] = parts.map(|part| &self.parts[part]);
        let pair = Pair {
            reach: b.extent.turning_reach,
            tolerance: REUSE_DISTANCE.lesser(REUSE_SHARE * b.extent.inner_radius.greater(0.2 * b.extent.turning_reach)),
            next: [a.first_pair, b.first_pair],
            ..Pair::new(parts, a.extent.convex)
        };
        let index = self.pairs.store(pair, [a.body, b.body]);
        for (part, next) in parts.into_iter().zip(pair.next) {
            self.parts[part].first_pair = index;
            if next != NONE {
                *self.pairs.side_mut(next, part).0 = index;
            }
        }
        self.pairs.seat(index);
    }

    pub(in crate::rigid) fn remove_pair(&mut self, index: u32) {
        self.note_parting(index);
        // The plan names touching pairs by their seats, and the last one is about to take this one's.
        let touches = |link: &Link| link.touch.count > 0;
        self.awake.changed |= self.pairs.is_awake(index)
            && (touches(self.pairs.link(index)) || self.pairs.awake.last().is_some_and(touches));
        self.pairs.unseat(index);
        let Pair { parts, previous, next, convex, .. } = self.pairs.all[index as usize];
        for side in 0..2 {
            match previous[side] {
                NONE => self.parts[parts[side]].first_pair = next[side],
                previous => *self.pairs.side_mut(previous, parts[side]).1 = next[side],
            }
            if next[side] != NONE {
                *self.pairs.side_mut(next[side], parts[side]).0 = previous[side];
            }
        }
        self.pairs.keys.remove(&key(parts));
        self.pairs.free[usize::from(convex)].push(index);
    }

    pub(in crate::rigid) fn pairs_of_part(&self, part: u32) -> impl Iterator<Item = u32> + '_ {
        let live = |pair: u32| (pair != NONE).then_some(pair);
        std::iter::successors(live(self.parts[part].first_pair), move |&pair| live(self.pairs.after(pair, part)))
    }

    /// Visits every pair of a body. `visit` may remove the pair that it is given.
    pub(in crate::rigid) fn for_pairs_of(&mut self, body: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut part = self.bodies[body].first_part;
        while part != NONE {
            let mut pair = self.parts[part].first_pair;
            while pair != NONE {
                let next = self.pairs.after(pair, part);
                visit(self, pair);
                pair = next;
            }
            part = self.parts[part].next;
        }
    }

    /// Removes the body's pairs whose parts are `doomed`, and wakes whatever they held up.
    pub(in crate::rigid) fn drop_pairs_of(&mut self, body: u32, doomed: impl Fn(&Self, [u32; 2]) -> bool) {
        self.extras.note_disturbed(body);
        self.for_pairs_of(body, |state, pair| {
            if doomed(state, state.pairs.all[pair as usize].parts) {
                state.wake_touching(pair);
                state.remove_pair(pair);
            }
        });
    }

    pub(in crate::rigid) fn drop_pairs_between(&mut self, bodies: [u32; 2]) {
        // Scenery may have very many pairs.
        let (body, other) =
            if self.bodies[bodies[0]].is_dynamic() { (bodies[0], bodies[1]) } else { (bodies[1], bodies[0]) };
        self.drop_pairs_of(body, |state, parts| parts.iter().any(|&part| state.parts[part].body == other));
    }

    /// Has the pairs of the body's `changed` parts compared anew in the next step, and wakes whatever touches them.
    pub(in crate::rigid) fn refresh_pairs(&mut self, body: u32, changed: impl Fn(&Part<S>) -> bool) {
        self.extras.note_disturbed(body);
        self.for_pairs_of(body, |state, index| {
            if !state.pairs.all[index as usize].parts.iter().any(|&part| changed(&state.parts[part])) {
                return;
            }
            state.wake_touching(index);
            state.pairs.seat(index);
            let pair = &mut state.pairs.all[index as usize];
            (pair.stale, pair.reach) = (true, state.parts[pair.parts[1]].extent.turning_reach);
        });
    }

    fn wake_touching(&mut self, pair: u32) {
        let link = *self.pairs.link(pair);
        if link.touch.count > 0 {
            link.bodies.into_iter().for_each(|body| self.wake_dynamic(body));
        }
    }
}
