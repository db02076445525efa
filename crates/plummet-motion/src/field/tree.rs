//! A quadtree of point masses.
//!
//! The points are sorted into a grid that just fits them, which gives up to four levels of the tree in one pass. Each
//! square that is still crowded gets a grid of its own, so one far outlier costs a pass and no resolution. The tree
//! depends on the points and their order alone.

use super::sources::{Lump, Source, Sources};
use plummet_core::Vec2;
use std::ops::Range;

/// A cell with more points is quartered, unless they are all in one place.
const LEAF: usize = 16;
/// The most points that share one walk of the tree. More make walks fewer, and the lists that they give longer.
const GROUP: usize = 128;
/// The most levels that one grid gives.
const GRID_LEVELS: u32 = 4;
/// Where each square's points start, in Z order, and where the last one's end.
type Edges = [u32; (1 << (2 * GRID_LEVELS)) + 1];

#[derive(Clone, Copy)]
struct Extent {
    low: Vec2,
    high: Vec2,
}

impl Extent {
    const EMPTY: Self = Self { low: Vec2::splat(f32::INFINITY), high: Vec2::splat(f32::NEG_INFINITY) };

    fn of(points: &[Source]) -> Self {
        points.iter().fold(Self::EMPTY, |all, point| all.with(Self { low: point.position, high: point.position }))
    }

    fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn side(self) -> f32 {
        (self.high - self.low).max_element()
    }

    fn nearest(self, place: Vec2) -> Vec2 {
        place.max(self.low).min(self.high)
    }
}

/// Cells are stored parent first, so a walk needs no stack.
#[derive(Clone, Copy, Default)]
struct Cell {
    lump: Lump,
    side: f32,
    /// The first cell that is not within this one.
    next: u32,
    start: u32,
    end: u32,
}

impl Cell {
    fn points(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Neighbours that see the rest of the tree as the same list of sources.
pub struct Group {
    pub points: Range<usize>,
    extent: Extent,
}

#[derive(Default)]
pub struct Quadtree {
    /// Sorted so that each cell's are together.
    pub points: Vec<Source>,
    pub groups: Vec<Group>,
    cells: Vec<Cell>,
    spare: Vec<Source>,
    squares: Vec<u8>,
}

impl Quadtree {
    pub fn build(&mut self, masses: impl Iterator<Item = (Vec2, f32)>) {
        self.points.clear();
        self.points.extend(masses.enumerate().map(|(i, (position, mass))| Source { position, mass, index: i as u32 }));
        let count = self.points.len();
        self.spare.resize(count, Source::default());
        self.squares.resize(count, 0);
        self.cells.clear();
        self.groups.clear();
        // Several times the usual need, so that moving points do not make a step allocate.
        self.cells.reserve(count / 2);
        self.groups.reserve(count / 8);
        if count > 0 {
            self.add_cell(0..count, false);
        }
    }

    /// Each call at least halves the side, so the range of `f32` bounds the depth at about 200.
    fn add_cell(&mut self, range: Range<usize>, in_group: bool) -> (Lump, Extent) {
        let extent = Extent::of(&self.points[range.clone()]);
        if range.len() > LEAF && extent.side() > 0.0 {
            let levels = ((range.len() / LEAF).ilog2() / 2 + 1).min(GRID_LEVELS);
            let edges = self.sort(range, extent, levels);
            return self.add_block(&edges[..=1 << (2 * levels)], in_group);
        }
        let lump = Lump::of(self.points[range.clone()].iter().map(Lump::from));
        self.cells.push(Cell::default());
        self.finish(self.cells.len() - 1, range, (lump, extent), !in_group)
    }

    /// Adds the cell for a square block of a grid, which has at least one point.
    fn add_block(&mut self, edges: &[u32], in_group: bool) -> (Lump, Extent) {
        let (range, stride) = (edges[0] as usize..edges[edges.len() - 1] as usize, edges.len() / 4);
        if stride == 0 || range.len() <= LEAF {
            return self.add_cell(range, in_group);
        }
        let quarters: [&[u32]; 4] = std::array::from_fn(|i| &edges[i * stride..=(i + 1) * stride]);
        if let Some(only) = quarters.iter().find(|quarter| (quarter[stride] - quarter[0]) as usize == range.len()) {
            return self.add_block(only, in_group);
        }
        let (index, is_small) = (self.cells.len(), range.len() <= GROUP);
        self.cells.push(Cell::default());
        let parts = quarters.map(|quarter| (quarter[0] < quarter[stride]).then(|| self.add_block(quarter, is_small)));
        let lump = Lump::of(parts.iter().flatten().map(|part| part.0));
        let extent = parts.iter().flatten().fold(Extent::EMPTY, |all, part| all.with(part.1));
        self.finish(index, range, (lump, extent), is_small && !in_group)
    }

    /// Fills in a cell, once all those within it have been added.
    fn finish(&mut self, index: usize, range: Range<usize>, whole: (Lump, Extent), is_group: bool) -> (Lump, Extent) {
        let ((lump, extent), next) = (whole, self.cells.len() as u32);
        self.cells[index] = Cell { lump, side: extent.side(), next, start: range.start as u32, end: range.end as u32 };
        if is_group {
            self.groups.push(Group { points: range, extent });
        }
        whole
    }

    /// A counting sort by square, in a grid with 2^`levels` squares to a side.
    #[inline(never)]
    fn sort(&mut self, range: Range<usize>, extent: Extent, levels: u32) -> Edges {
        /// Each number with a zero put between its bits.
        const SPREAD: [u8; 16] = [0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85];
        let (scale, last) = ((1 << levels) as f32 / extent.side(), (1 << levels) - 1);
        // The scale of a tiny cell may be infinite. Its ends still part, since the cast saturates and takes NaN to zero.
        let along = |offset: f32| SPREAD[usize::from(((offset * scale) as u8).min(last))];
        let points = &mut self.points[range.clone()];
        let mut edges: Edges = [0; _];
        for (point, square) in points.iter().zip(&mut self.squares) {
            *square = along(point.position.x - extent.low.x) | along(point.position.y - extent.low.y) << 1;
            edges[usize::from(*square) + 1] += 1;
        }
        // Each entry is where its square starts for now, and has moved up to its end once the points are in.
        let mut start = range.start as u32;
        edges[0] = start;
        for edge in &mut edges[1..=1 << (2 * levels)] {
            (*edge, start) = (start, start + *edge);
        }
        for (&point, &square) in points.iter().zip(&self.squares) {
            let place = &mut edges[usize::from(square) + 1];
            self.spare[*place as usize - range.start] = point;
            *place += 1;
        }
        points.copy_from_slice(&self.spare[..range.len()]);
        edges
    }

    /// Lists what acts on a group. A cell is lumped if its side is under `theta` times the distance from its centre of
    /// mass to the group's box, and it holds no part of the group. A cell with no size is one point, wherever it is.
    pub fn list_sources(&self, group: &Group, theta: f32, sources: &mut Sources) {
        sources.clear();
        let mut index = 0;
        while let Some(cell) = self.cells.get(index) {
            let (points, centre) = (cell.points(), cell.lump.centre);
            let apart = (points.end <= group.points.start) | (points.start >= group.points.end);
            let far = cell.side * cell.side < theta * theta * (centre - group.extent.nearest(centre)).length_squared();
            index += 1;
            if apart & far {
                sources.lumps.push(cell.lump);
                index = cell.next as usize;
            } else if cell.side == 0.0 {
                sources.points.push(Source { mass: cell.lump.mass, ..self.points[points.start] });
            } else if cell.next as usize == index {
                sources.points.extend_from_slice(&self.points[points]);
            }
        }
    }

    /// The caller's indices of the points that share their place with another.
    pub fn stacked(&self) -> impl Iterator<Item = usize> {
        let leaves = self.cells.iter().enumerate().filter(|(index, cell)| cell.next as usize == index + 1);
        leaves.flat_map(|(_, cell)| {
            let points = &self.points[cell.points()];
            let has_twin = |point: &&Source| {
                points.iter().any(|other| other.position == point.position && other.index != point.index)
            };
            points.iter().filter(has_twin).map(|point| point.index as usize)
        })
    }
}
