//! The order in which a cluster's bodies are eliminated, and which blocks of the factor that fills.

/// The most bodies in a cluster.
pub const MAX_BODIES: usize = 256;

/// A set of a cluster's bodies.
#[derive(Clone, Copy, Default)]
struct Set([u64; MAX_BODIES / 64]);

impl Set {
    fn put(&mut self, body: usize, member: bool) {
        let word = &mut self.0[body / 64];
        *word = *word & !(1 << (body % 64)) | u64::from(member) << (body % 64);
    }

    fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn members(self) -> impl Iterator<Item = usize> {
        (0..).zip(self.0).flat_map(|(index, word): (usize, u64)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        })
    }
}

/// The blocks to the right of the diagonal, row by row, with the bodies numbered in the order of elimination.
#[derive(Default)]
pub struct Pattern {
    /// Where each row's blocks start, and one more for the end.
    starts: Vec<usize>,
    /// Each block's column, rising within a row.
    pub columns: Vec<usize>,
    /// The number of each body as it was given.
    pub ranks: Vec<usize>,
    order: Vec<usize>,
    neighbours: Vec<Set>,
    degrees: Vec<u32>,
}

impl Pattern {
    /// Always takes next the body with the fewest neighbours left, which fills nothing in a tree. Gives the number of
    /// block products in one factoring.
    pub fn find(&mut self, bodies: usize, pairs: impl Iterator<Item = [usize; 2]>) -> u32 {
        self.neighbours.clear();
        self.neighbours.resize(bodies, Set::default());
        for [a, b] in pairs {
            self.neighbours[a].put(b, true);
            self.neighbours[b].put(a, true);
        }
        self.degrees.clear();
        self.degrees.extend(self.neighbours.iter().map(Set::len));
        self.ranks.resize(bodies, 0);
        self.order.clear();
        let work = (0..bodies).map(|_| self.eliminate_next()).map(|degree| degree * (degree + 1) / 2).sum();

        self.starts.clear();
        self.columns.clear();
        for &body in &self.order {
            let start = self.columns.len();
            self.starts.push(start);
            self.columns.extend(self.neighbours[body].members().map(|other| self.ranks[other]));
            self.columns[start..].sort_unstable();
        }
        self.starts.push(self.columns.len());
        work
    }

    /// Gives how many neighbours it had. They all become neighbours of each other.
    fn eliminate_next(&mut self) -> u32 {
        let body = (0..self.degrees.len()).min_by_key(|&body| self.degrees[body]).expect("one is left");
        self.ranks[body] = self.order.len();
        self.order.push(body);
        let own = self.neighbours[body];
        for other in own.members() {
            let set = &mut self.neighbours[other];
            set.0.iter_mut().zip(own.0).for_each(|(word, more)| *word |= more);
            set.put(body, false);
            set.put(other, false);
            self.degrees[other] = set.len();
        }
        std::mem::replace(&mut self.degrees[body], u32::MAX)
    }

    pub fn bodies(&self) -> usize {
        self.order.len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> std::ops::Range<usize> {
        self.starts[row]..self.starts[row + 1]
    }

    /// The block of two neighbours, of which `row` is eliminated first.
    #[inline]
    pub fn block(&self, row: usize, column: usize) -> usize {
        self.starts[row] + self.columns[self.row(row)].partition_point(|&other| other < column)
    }
}
