//! The pairs in a snapshot. Their places and their order decide the order of solving, so those are kept too.

use super::{Link, Pair, Touch, key};
use crate::rigid::{Gap, MAX_PATCHES, Manifold, Space, State};
use crate::snapshot::ensure;
use crate::store::NONE;
use crate::{Result, Transform};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct PairsCache<Hint> {
    /// The awake ones first, in their order.
    pairs: Vec<PairRecord<Hint>>,
    awake: u32,
    /// The unused places, for surfaces and for convex parts.
    free: [Vec<u32>; 2],
}

#[derive(Serialize, Deserialize)]
struct PairRecord<Hint> {
    place: u32,
    parts: [u32; 2],
    /// How many pairs come before it in the list of each part.
    ranks: [u32; 2],
    reference: Transform,
    gap: Gap,
    hint: Hint,
    reach: f32,
    tolerance: f32,
    stale: bool,
    passing: bool,
    touching: bool,
    touch: Touch,
    colours: [u8; MAX_PATCHES],
    manifolds: Vec<Manifold<f32>>,
}

impl<S: Space> State<S> {
    pub(in crate::rigid) fn pairs_cache(&self) -> PairsCache<S::Hint> {
        let (pairs, mut asleep) = (&self.pairs, Vec::new());
        let mut ranks = vec![[0; 2]; pairs.all.len()];
        for (part, (rank, place)) in
            self.parts.indices().flat_map(|part| (0..).zip(self.pairs_of_part(part)).map(move |it| (part, it)))
        {
            let side = usize::from(pairs.all[place as usize].parts[1] == part);
            ranks[place as usize][side] = rank;
            asleep.extend((side == 0 && !pairs.is_awake(place)).then(|| pairs.link(place)));
        }
        let record = |link: &Link| {
            let Pair { parts, reference, gap, hint, reach, tolerance, stale, passing, .. } =
                pairs.all[link.pair as usize];
            let (&Link { pair: place, touching, touch, colours, .. }, manifolds) =
                (link, pairs.manifolds_of(link).to_vec());
            let ranks = ranks[place as usize];
            PairRecord {
                place,
                parts,
                ranks,
                reference,
                gap,
                hint,
                reach,
                tolerance,
                stale,
                passing,
                touching,
                touch,
                colours,
                manifolds,
            }
        };
        let records = pairs.awake.iter().chain(asleep).map(record).collect();
        PairsCache { pairs: records, awake: pairs.awake.len() as u32, free: pairs.free.clone() }
    }

    pub(in crate::rigid) fn restore_pairs(&mut self, cache: PairsCache<S::Hint>) -> Result<()> {
        cache.pairs.iter().try_for_each(|record| self.check_pair(record))?;
        self.make_places(&cache)?;
        let mut listings = Vec::new();
        for (seat, record) in (0..).zip(cache.pairs) {
            let bodies = record.parts.map(|part| self.parts[part].body);
            ensure(self.pairs.keys.insert(key(record.parts)), "a pair is there twice")?;
            ensure(
                seat < cache.awake || !bodies.iter().any(|&body| self.awake.has(body)),
                "an awake body's pair sleeps",
            )?;
            listings.extend([0, 1].map(|side| (record.parts[side], record.ranks[side], record.place)));
            self.put_pair(&record, bodies);
            if seat < cache.awake {
                self.pairs.seat(record.place);
            }
        }
        listings.sort_unstable();
        for &(part, _, place) in listings.iter().rev() {
            let next = std::mem::replace(&mut self.parts[part].first_pair, place);
            *self.pairs.side_mut(place, part).1 = next;
            if next != NONE {
                *self.pairs.side_mut(next, part).0 = place;
            }
        }
        self.pairs.free = cache.free;
        Ok(())
    }

    fn check_pair(&self, record: &PairRecord<S::Hint>) -> Result<()> {
        let [a, b] = record.parts.map(|part| self.parts.known("part", part).map(|part| &self.parts[part]));
        let (a, b, touch) = (a?, b?, record.touch);
        let may_meet = self.may_collide(record.parts) && [a, b].iter().all(|part| self.bodies[part.body].enabled);
        ensure(may_meet && a.extent.rank >= b.extent.rank && b.extent.convex, "two parts make a pair that cannot")?;
        let room = if a.extent.convex { 1 } else { MAX_PATCHES };
        let has_points = |nth: usize| !S::FLAT || touch.points >> (2 * nth) & 3 < 2;
        let fits = record.manifolds.len() == usize::from(touch.count) && record.manifolds.len() <= room;
        ensure(fits && (0..record.manifolds.len()).all(has_points), "a pair's contacts do not match their counts")
    }

    /// Makes each place, with its block of manifolds.
    fn make_places(&mut self, cache: &PairsCache<S::Hint>) -> Result<()> {
        let used = cache.pairs.iter().map(|record| (record.place, self.parts[record.parts[0]].extent.convex));
        let free = [false, true]
            .into_iter()
            .zip(&cache.free)
            .flat_map(|(convex, places)| places.iter().map(move |&place| (place, convex)));
        let mut places: Vec<(u32, bool)> = used.chain(free).collect();
        places.sort_unstable();
        ensure((0..).zip(&places).all(|(right, place)| place.0 == right), "its pairs' places are not in a row")?;
        places.into_iter().for_each(|(_, convex)| _ = self.pairs.store(Pair::new([NONE; 2], convex), [NONE; 2]));
        Ok(())
    }

    fn put_pair(&mut self, record: &PairRecord<S::Hint>, bodies: [u32; 2]) {
        let &PairRecord {
            parts, reference, gap, hint, reach, tolerance, stale, passing, touching, touch, colours, ..
        } = record;
        let (pair, link) = (&mut self.pairs.all[record.place as usize], &mut self.pairs.parked[record.place as usize]);
        *pair = Pair { parts, reference, gap, hint, reach, tolerance, stale, passing, ..*pair };
        *link = Link { bodies, touch, touching, colours, ..*link };
        self.pairs.manifolds[link.manifolds as usize..][..record.manifolds.len()].copy_from_slice(&record.manifolds);
    }
}
