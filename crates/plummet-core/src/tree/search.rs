//! Finding the leaves in a box or along a ray.

use super::node::Node;
use super::{MAX_HEIGHT, Tree};
use crate::lanes::{Kernel, LANES, Lanes, Simd, lanes_in, prefetch};
use crate::math::{Aabb, Vec3};

/// Few trees are taller than this. The others get by with a stack that is much quicker to clear.
const USUAL_HEIGHT: u32 = 8;
/// Marks a leaf on a cast's stack. Ids index a table, so none is this large.
const LEAF: u32 = 1 << 31;
/// Times of entry are shortened by this factor, which outweighs their rounding and that of the times of exit.
const EARLY: f32 = 1.0 - 4.0 * f32::EPSILON;

/// A search leaves at most seven children waiting on each level.
const fn stack_len(height: u32) -> usize {
    (LANES - 1) * height as usize + 1
}

/// Room for either kind of stack, which is cleared only once it is chosen.
#[derive(Default)]
struct Stacks<T>(Option<[T; stack_len(USUAL_HEIGHT)]>, Option<[T; stack_len(MAX_HEIGHT)]>);

impl<T: Copy + Default> Stacks<T> {
    #[inline(always)]
    fn choose(&mut self, tree: &Tree) -> &mut [T] {
        if tree.height <= USUAL_HEIGHT { self.0.insert([T::default(); _]) } else { self.1.insert([T::default(); _]) }
    }
}

impl Tree {
    /// Visits every leaf whose box overlaps or touches `bounds`.
    #[inline]
    pub fn overlapping(&self, bounds: Aabb, visit: impl FnMut(u32)) {
        Simd::auto().run(Overlap { tree: self, bounds, visit });
    }

    /// [`Tree::overlapping`], for use inside a [`Kernel`].
    #[inline(always)]
    pub fn overlapping_in<L: Lanes>(&self, bounds: Aabb, mut visit: impl FnMut(u32)) {
        let Some(mut node) = self.nodes.first() else { return };
        let (min, max) = (bounds.min.widen::<L>(), bounds.max.widen::<L>());
        let mut stacks = Stacks::<u32>::default();
        let (stack, mut waiting) = (stacks.choose(self), 0);
        loop {
            let [low, high] = &node.corners;
            let hits = L::bits(
                (L::load(&low[0]).at_most(max.x) & min.x.at_most(L::load(&high[0])))
                    & (L::load(&low[1]).at_most(max.y) & min.y.at_most(L::load(&high[1])))
                    & (L::load(&low[2]).at_most(max.z) & min.z.at_most(L::load(&high[2]))),
            );
            for lane in lanes_in(hits & node.branches) {
                stack[waiting] = node.children[lane];
                waiting += 1;
            }
            for lane in lanes_in(hits & node.leaves) {
                visit(node.children[lane]);
            }
            if waiting == 0 {
                return;
            }
            waiting -= 1;
            node = &self.nodes[stack[waiting] as usize];
        }
    }

    /// Visits the leaves that a box of `half_extent` touches while its centre is at `origin + t * direction`, for `t`
    /// from 0 to `max`. Near ones tend to come first, and one that is missed by a rounding error may be visited too.
    ///
    /// `visit` takes the id and the present `max`, and returns the new one; a negative number ends the search.
    #[inline]
    pub fn cast(&self, origin: Vec3, direction: Vec3, max: f32, half_extent: Vec3, visit: impl FnMut(u32, f32) -> f32) {
        self.cast_announced((origin, direction), max, half_extent, |_| (), visit);
    }

    /// [`Tree::cast`], which also tells `announce` of each leaf a while before it may be visited.
    #[inline]
    pub fn cast_announced(
        &self,
        (origin, direction): (Vec3, Vec3),
        max: f32,
        half_extent: Vec3,
        announce: impl Fn(u32),
        visit: impl FnMut(u32, f32) -> f32,
    ) {
        if self.is_empty() {
            return;
        }
        let slabs = [
            Slab::new(origin.x, direction.x, half_extent.x),
            Slab::new(origin.y, direction.y, half_extent.y),
            Slab::new(origin.z, direction.z, half_extent.z),
        ];
        Simd::auto().run(Cast { tree: self, slabs, max, announce, visit });
    }
}

struct Overlap<'a, F> {
    tree: &'a Tree,
    bounds: Aabb,
    visit: F,
}

impl<F: FnMut(u32)> Kernel for Overlap<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.tree.overlapping_in::<L>(self.bounds, self.visit);
    }
}

/// A cast along one axis.
#[derive(Clone, Copy)]
struct Slab {
    /// Whether it enters boxes by their greater side.
    backwards: bool,
    /// Where the moving box's leading and trailing sides start.
    front: f32,
    back: f32,
    /// Time per metre: infinite for a cast that keeps still along this axis.
    slowness: f32,
}

impl Slab {
    #[inline]
    fn new(origin: f32, speed: f32, half: f32) -> Self {
        let backwards = speed.is_sign_negative();
        let rounding = if half > 0.0 { f32::EPSILON * (origin.abs() + half) } else { 0.0 };
        let ahead = if backwards { -(half + rounding) } else { half + rounding };
        Self { backwards, front: origin + ahead, back: origin - ahead, slowness: 1.0 / speed }
    }
}

struct Cast<'a, A, F> {
    tree: &'a Tree,
    slabs: [Slab; 3],
    max: f32,
    announce: A,
    visit: F,
}

impl<A, F> Cast<'_, A, F> {
    /// Which children the cast meets, and when.
    #[inline(always)]
    fn meet<L: Lanes>(&self, node: &Node) -> (u32, L) {
        let (mut entry, mut exit) = (L::zero(), L::splat(self.max.min(f32::MAX)));
        for (axis, slab) in self.slabs.iter().enumerate() {
            let near = L::load(&node.corners[usize::from(slab.backwards)][axis]);
            let far = L::load(&node.corners[usize::from(!slab.backwards)][axis]);
            // A cast that runs along a face gives zero times infinity, a NaN that `greater` and `lesser` pass over.
            entry = ((near - L::splat(slab.front)) * L::splat(slab.slowness * EARLY)).greater(entry);
            exit = ((far - L::splat(slab.back)) * L::splat(slab.slowness)).lesser(exit);
        }
        (L::bits(entry.at_most(exit)), entry)
    }
}

impl<A: Fn(u32), F: FnMut(u32, f32) -> f32> Kernel for Cast<'_, A, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        // Each entry is a node or a leaf, and the time at which the cast enters it. The first is the root, at time zero.
        let mut stacks = Stacks::<(u32, f32)>::default();
        let (stack, mut waiting) = (stacks.choose(self.tree), 1);
        while waiting > 0 {
            waiting -= 1;
            let (child, entry) = stack[waiting];
            if entry > self.max {
                continue;
            }
            if child & LEAF != 0 {
                self.max = (self.visit)(child & !LEAF, self.max);
                continue;
            }
            let node = &self.tree.nodes[child as usize];
            let (hits, entries) = self.meet::<L>(node);
            let (hits, times) = (hits & node.used(), entries.store().0);
            // Each child goes above those that are entered later, which sorts them without a branch to mispredict.
            for lane in lanes_in(hits) {
                let time = L::splat(times[lane]);
                let later = L::bits(time.below(entries)) | L::bits(time.at_most(entries)) & ((1 << lane) - 1);
                let child = node.children[lane] | ((node.leaves >> lane & 1) * LEAF);
                stack[waiting + (later & hits).count_ones() as usize] = (child, times[lane]);
                match child & LEAF {
                    0 => prefetch(self.tree.nodes.as_ptr().wrapping_add(child as usize)),
                    _ => (self.announce)(child & !LEAF),
                }
            }
            waiting += hits.count_ones() as usize;
        }
    }
}
