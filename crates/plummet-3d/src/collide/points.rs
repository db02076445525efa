//! A list of points of contact that takes four at a time.

use crate::geometry::{Quad, Vec3x4};
use plummet_core::Vec3;
use plummet_core::rigid::PatchPoint;

/// A [`PatchPoint`] in one register.
#[derive(Clone, Copy, Default)]
pub struct Point(pub Quad);

impl Point {
    #[inline(always)]
    pub fn separation(&self) -> f32 {
        self.0.lane(3)
    }

    #[inline(always)]
    pub fn unpacked(&self) -> PatchPoint {
        PatchPoint {
            position: Vec3::new(self.0.lane(0), self.0.lane(1), self.0.lane(2)),
            separation: self.separation(),
        }
    }
}

pub struct Points {
    /// Those from `count` on are room to write in.
    items: Vec<Point>,
    count: usize,
}

impl Default for Points {
    fn default() -> Self {
        Self { items: vec![Point::default(); 512], count: 0 }
    }
}

impl Points {
    #[inline]
    pub fn all(&self) -> &[Point] {
        &self.items[..self.count]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub fn push(&mut self, PatchPoint { position, separation }: PatchPoint) {
        self.room()[0] = Point(Quad::new([position.x, position.y, position.z, separation]));
        self.count += 1;
    }

    /// Adds the lanes that have a bit in `wanted`. The others are written too, and overwritten: it spares a branch.
    #[inline(always)]
    pub fn push_four(&mut self, positions: Vec3x4, separations: Quad, wanted: u32) {
        /// How many bits are set in each number of four bits.
        const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let (room, ones) = (self.room(), |bits: u32| usize::from(ONES[(wanted & bits) as usize]));
        let [a, b, c, d] = Quad::transpose([positions.x, positions.y, positions.z, separations]);
        room[0] = Point(a);
        room[(wanted & 1) as usize] = Point(b);
        room[ones(0b11) % 4] = Point(c);
        room[ones(0b111) % 4] = Point(d);
        self.count += ones(0b1111);
    }

    #[inline(always)]
    fn room(&mut self) -> &mut [Point] {
        if self.items.len() < self.count + 4 {
            self.grow();
        }
        &mut self.items[self.count..][..4]
    }

    #[cold]
    fn grow(&mut self) {
        self.items.resize(2 * self.items.len(), Point::default());
    }
}
