//! A stable counting sort that keeps its buffers.

#[derive(Default)]
pub struct Sorter {
    pub sorted: Vec<u32>,
    /// Where each bucket ends.
    ends: Vec<u32>,
}

impl Sorter {
    #[inline]
    pub fn sort(&mut self, items: impl Iterator<Item = u32> + Clone, buckets: usize, key: impl Fn(u32) -> usize) {
        self.sorted.clear();
        self.sorted.extend(items.clone());
        self.ends.clear();
        if buckets == 1 {
            return self.ends.push(self.sorted.len() as u32);
        }
        self.ends.resize(buckets, 0);
        items.clone().for_each(|item| self.ends[key(item)] += 1);
        self.ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for item in items {
            let next = &mut self.ends[key(item)];
            self.sorted[*next as usize] = item;
            *next += 1;
        }
    }

    pub fn bucket(&self, bucket: usize) -> &[u32] {
        let start = bucket.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.sorted[start as usize..self.ends[bucket] as usize]
    }
}
