//! Islands: the sets of awake bodies that constraints hold together.

/// What the constraints of an island add up to.
#[derive(Clone, Copy, Default)]
pub struct Island {
    pub bodies: u32,
    pub constraints: u32,
    /// How many of those are joints, are close enough to bear a load, and have restitution.
    pub joints: u32,
    pub bearing: u32,
    pub bouncy: u32,
    /// It touches or is joined to something that does not give way.
    pub anchored: bool,
    /// Something keeps moving it, however slowly: a kinematic body, a motor, a conveyor.
    pub driven: bool,
    /// A guest pulls on it.
    pub hosting: bool,
    /// The group that solves it.
    pub group: u32,
}

impl Island {
    /// Whether anything outside it can stop it or turn it.
    pub fn is_held(&self) -> bool {
        self.anchored || self.hosting
    }
}

/// A union-find over the seats of the awake bodies.
#[derive(Default)]
pub struct Islands {
    /// A forest while bodies are being joined, in which every seat points to an earlier one; then each seat's island.
    pub of_seat: Vec<u32>,
    /// In the order of their first seats.
    pub all: Vec<Island>,
}

impl Islands {
    pub fn start(&mut self, seats: usize) {
        self.of_seat.clear();
        self.of_seat.extend(0..seats as u32);
    }

    /// Puts any number of seats in one island.
    #[inline]
    pub fn join(&mut self, mut seats: impl Iterator<Item = u32>) {
        let Some(first) = seats.next() else { return };
        let mut root = self.root(first);
        for seat in seats {
            let other = self.root(seat);
            self.of_seat[root.max(other) as usize] = root.min(other);
            root = root.min(other);
        }
    }

    #[inline]
    fn root(&mut self, mut seat: u32) -> u32 {
        loop {
            let parent = self.of_seat[seat as usize];
            let grandparent = self.of_seat[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.of_seat[seat as usize] = grandparent;
            seat = grandparent;
        }
    }

    /// Numbers the islands and counts their bodies.
    pub fn finish(&mut self) {
        self.all.clear();
        for seat in 0..self.of_seat.len() {
            let parent = self.of_seat[seat] as usize;
            if parent == seat {
                self.of_seat[seat] = self.all.len() as u32;
                self.all.push(Island::default());
            } else {
                self.of_seat[seat] = self.of_seat[parent];
            }
            self.all[self.of_seat[seat] as usize].bodies += 1;
        }
    }

    #[inline]
    pub fn of(&self, seat: u32) -> &Island {
        &self.all[self.of_seat[seat as usize] as usize]
    }

    #[inline]
    pub fn of_mut(&mut self, seat: u32) -> &mut Island {
        &mut self.all[self.of_seat[seat as usize] as usize]
    }
}
