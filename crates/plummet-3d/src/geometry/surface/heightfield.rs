//! Terrain on a regular grid, whose triangles are worked out when they are asked for.
//!
//! Cells are numbered row after row, and cell `n` holds triangles `2n` and `2n + 1`:
//!
//! ```text
//! a───b   → columns, x
//! │0 ╱│
//! │╱ 1│
//! c───d
//! ↓ rows, z
//! ```

use crate::geometry::double::Double3;
use crate::geometry::{MAX_COORDINATE, Triangle, invalid_shape};
use plummet_core::math::{Aabb, Real};
use plummet_core::{Error, ErrorKind, Result, Vec3};
use std::ops::Range;

/// The most samples along a side: their coordinates stay distinct in `f32`, and triangles' numbers fit a `u32`.
const MAX_SIDE: usize = 46_000;

#[derive(Debug)]
pub struct Heightfield {
    pub heights: Vec<f32>,
    pub columns: Ruler,
    pub rows: Ruler,
    pub(super) bounds: Aabb,
}

/// Where the samples are along x or z.
#[derive(Clone, Copy, Debug)]
pub struct Ruler {
    pub cells: u32,
    /// Negative on a mirrored field, which so keeps its diagonals and its numbering.
    pub spacing: f32,
    per_metre: f32,
}

impl Ruler {
    fn new(cells: u32, spacing: f32) -> Self {
        Self { cells, spacing, per_metre: 1.0 / spacing }
    }

    #[inline]
    fn at(self, sample: u32) -> f32 {
        (sample as f32 - 0.5 * self.cells as f32) * self.spacing
    }

    /// The least and the greatest coordinate in a cell.
    #[inline]
    fn span(self, cell: u32) -> (f32, f32) {
        let (a, b) = (self.at(cell), self.at(cell + 1));
        (a.lesser(b), a.greater(b))
    }

    /// The cells that overlap or touch an interval.
    #[inline]
    fn cells_in(self, low: f32, high: f32) -> Range<u32> {
        /// In cells: more than the estimate can be out by on the longest side.
        const SLACK: f32 = 1.0 / 32.0;
        let [a, b] = [low, high].map(|x| x * self.per_metre + 0.5 * self.cells as f32);
        let mut cells = (a.lesser(b) - SLACK) as u32..((a.greater(b) + SLACK + 1.0) as u32).min(self.cells);
        let misses = |cell: u32| self.span(cell).0 > high || self.span(cell).1 < low;
        cells.start += u32::from(!cells.is_empty() && misses(cells.start));
        cells.end -= u32::from(!cells.is_empty() && misses(cells.end - 1));
        cells
    }
}

impl Heightfield {
    pub fn new(rows: usize, columns: usize, heights: Vec<f32>, spacing: [f32; 2]) -> Result<Self> {
        let name = format!("a heightfield of {rows} rows and {columns} columns");
        if rows.min(columns) < 2 {
            return Err(invalid_shape(format!("{name} has no cells; it needs at least 2 of each")));
        }
        if rows.max(columns) > MAX_SIDE {
            return Err(Error::new(ErrorKind::LimitExceeded, format!("{name} passes the limit of {MAX_SIDE} of each")));
        }
        if heights.len() != rows * columns {
            return Err(invalid_shape(format!("{name} needs {} heights, not {}", rows * columns, heights.len())));
        }
        if let Some(i) = heights.iter().position(|height| !(0.0..=MAX_COORDINATE).contains(&height.abs())) {
            let (height, row, column) = (heights[i], i / columns, i % columns);
            return Err(invalid_shape(format!("{name} has the height {height} in row {row}, column {column}")));
        }
        if !spacing.iter().all(|spacing| (1.0 / MAX_COORDINATE..=MAX_COORDINATE).contains(spacing)) {
            return Err(invalid_shape(format!("{name} has the spacing {spacing:?}; it must be positive and finite")));
        }
        Ok(Self::from_parts(
            heights,
            Ruler::new(columns as u32 - 1, spacing[0]),
            Ruler::new(rows as u32 - 1, spacing[1]),
        ))
    }

    /// A scaled copy. The factor along y must be positive.
    pub fn scaled(&self, scale: Vec3) -> Self {
        let stretch = |ruler: Ruler, factor: f32| Ruler::new(ruler.cells, ruler.spacing * factor);
        let heights = self.heights.iter().map(|height| height * scale.y).collect();
        Self::from_parts(heights, stretch(self.columns, scale.x), stretch(self.rows, scale.z))
    }

    fn from_parts(heights: Vec<f32>, columns: Ruler, rows: Ruler) -> Self {
        let lowest = heights.iter().copied().fold(f32::MAX, Real::lesser);
        let highest = heights.iter().copied().fold(f32::MIN, Real::greater);
        let (x, z) = (columns.at(0), rows.at(0));
        Self { heights, columns, rows, bounds: Aabb::of_points([Vec3::new(x, lowest, z), Vec3::new(-x, highest, -z)]) }
    }

    /// The same triangles, in the same order, as the vertices and indices of a mesh.
    pub fn to_triangles(&self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let row = |row| (0..=self.columns.cells).map(move |column| self.vertex((row, column)));
        let triangle = |index| self.samples(index).map(|(row, column)| row * (self.columns.cells + 1) + column);
        let triangles = (0..2 * self.rows.cells * self.columns.cells).map(triangle);
        ((0..=self.rows.cells).flat_map(row).collect(), triangles.collect())
    }

    #[inline]
    pub(super) fn triangle_count(&self) -> usize {
        2 * self.rows.cells as usize * self.columns.cells as usize
    }

    pub(super) fn corners(&self, index: u32) -> [Vec3; 3] {
        self.samples(index).map(|sample| self.vertex(sample))
    }

    #[inline]
    pub(super) fn triangle(&self, index: u32) -> Triangle {
        let (row, column, second) = self.locate(index);
        // One step outwards from the cell. From the first row or column it wraps round, to beyond the last.
        let step = if second { 1 } else { u32::MAX };
        let neighbour = |row: u32, column: u32| {
            if row < self.rows.cells && column < self.columns.cells {
                self.normal(row, column, !second)
            } else {
                Vec3::ZERO
            }
        };
        let mut neighbours = [
            neighbour(row, column.wrapping_add(step)),
            neighbour(row, column),
            neighbour(row.wrapping_add(step), column),
        ];
        if self.is_mirrored() {
            neighbours.reverse();
        }
        Triangle { corners: self.corners(index), normal: self.normal(row, column, second), neighbours, index }
    }

    #[inline]
    pub(super) fn near(&self, bounds: Aabb, mut visit: impl FnMut(u32)) {
        if bounds.overlaps(self.bounds) {
            let rows = self.rows.cells_in(bounds.min.z, bounds.max.z);
            self.visit_cells(rows, self.columns.cells_in(bounds.min.x, bounds.max.x), bounds, &mut visit);
        }
    }

    /// Takes the rows or the columns in the order in which the cast crosses them, and searches each of these strips
    /// with the box that the cast covers while it is there.
    pub(super) fn cast(
        &self,
        origin: Vec3,
        direction: Vec3,
        mut max: f32,
        half: Vec3,
        mut visit: impl FnMut(u32, f32) -> f32,
    ) {
        let sweep = Sweep::new(origin, direction, half, self.bounds);
        let clip = |times, axis| sweep.times_within(times, axis, (self.bounds.min[axis], self.bounds.max[axis]));
        let Some(inside) = (0..3).try_fold((0.0, f64::from(max.min(f32::MAX))), clip) else { return };
        // Strips lie across the cast, so that each search is short and its heights rule out most cells.
        let by_columns = (direction.x * self.columns.per_metre).abs() > (direction.z * self.rows.per_metre).abs();
        let (axis, ruler) = if by_columns { (0, self.columns) } else { (2, self.rows) };
        let whole = sweep.covers(inside);
        let mut strips = ruler.cells_in(whole.min[axis], whole.max[axis]);
        let backwards = direction[axis] * ruler.spacing < 0.0;
        while let Some(strip) = if backwards { strips.next_back() } else { strips.next() } {
            let Some(times) = sweep.times_within(inside, axis, ruler.span(strip)) else { continue };
            if times.0 as f32 > max {
                return;
            }
            let (bounds, only) = (sweep.covers(times), strip..strip + 1);
            let (rows, columns) = if by_columns {
                (self.rows.cells_in(bounds.min.z, bounds.max.z), only)
            } else {
                (only, self.columns.cells_in(bounds.min.x, bounds.max.x))
            };
            self.visit_cells(rows, columns, bounds, &mut |index| max = if max < 0.0 { max } else { visit(index, max) });
        }
    }

    /// Visits those of the cells' triangles that reach the heights of `bounds`.
    #[inline]
    fn visit_cells(&self, rows: Range<u32>, columns: Range<u32>, bounds: Aabb, visit: &mut impl FnMut(u32)) {
        for row in rows {
            for column in columns.clone() {
                let [a, b, c, d] = self.cell_heights(row, column);
                let (low, high) = (b.lesser(c), b.greater(c));
                for (half, own) in [(0, a), (1, d)] {
                    if low.lesser(own) <= bounds.max.y && high.greater(own) >= bounds.min.y {
                        visit(2 * (row * self.columns.cells + column) + half);
                    }
                }
            }
        }
    }

    #[inline]
    fn cell_heights(&self, row: u32, column: u32) -> [f32; 4] {
        let stride = self.columns.cells as usize + 1;
        let heights = &self.heights[row as usize * stride + column as usize..][..stride + 2];
        [heights[0], heights[1], heights[stride], heights[stride + 1]]
    }

    #[inline]
    fn normal(&self, row: u32, column: u32, second: bool) -> Vec3 {
        let [a, b, c, d] = self.cell_heights(row, column);
        let (fall_x, fall_z) = if second { (c - d, b - d) } else { (a - b, a - c) };
        Vec3::new(fall_x * self.columns.per_metre, 1.0, fall_z * self.rows.per_metre).normalize()
    }

    /// A triangle's row and column, and whether it is its cell's second.
    #[inline]
    fn locate(&self, index: u32) -> (u32, u32, bool) {
        (index / 2 / self.columns.cells, index / 2 % self.columns.cells, index % 2 == 1)
    }

    /// The row and column of each of a triangle's corners, anticlockwise from above.
    #[inline]
    fn samples(&self, index: u32) -> [(u32, u32); 3] {
        let (row, column, second) = self.locate(index);
        let (b, c) = ((row, column + 1), (row + 1, column));
        let own = if second { (row + 1, column + 1) } else { (row, column) };
        if second == self.is_mirrored() { [own, c, b] } else { [own, b, c] }
    }

    #[inline]
    fn vertex(&self, (row, column): (u32, u32)) -> Vec3 {
        let height = self.heights[(row * (self.columns.cells + 1) + column) as usize];
        Vec3::new(self.columns.at(column), height, self.rows.at(row))
    }

    #[inline]
    fn is_mirrored(&self) -> bool {
        (self.columns.spacing < 0.0) != (self.rows.spacing < 0.0)
    }
}

/// A moving box, in double precision so that a far origin blurs nothing.
struct Sweep {
    origin: Double3,
    direction: Double3,
    slowness: [f64; 3],
    /// A little more than was asked for, to outweigh rounding.
    half: Double3,
}

impl Sweep {
    fn new(origin: Vec3, direction: Vec3, half: Vec3, field: Aabb) -> Self {
        let rounding = 1e-12 * f64::from((origin.abs() + half + field.min.abs() + field.max.abs()).max_element());
        let (direction, half) = (Double3::from(direction), Double3::from(half) + Double3([rounding; 3]));
        Self { origin: origin.into(), direction, slowness: direction.0.map(|speed| 1.0 / speed), half }
    }

    /// The part of `times` in which the box overlaps a span of one axis.
    #[inline]
    fn times_within(&self, times: (f64, f64), axis: usize, span: (f32, f32)) -> Option<(f64, f64)> {
        let low = (f64::from(span.0) - self.half.0[axis] - self.origin.0[axis]) * self.slowness[axis];
        let high = (f64::from(span.1) + self.half.0[axis] - self.origin.0[axis]) * self.slowness[axis];
        let (entry, exit) = if self.slowness[axis] < 0.0 { (high, low) } else { (low, high) };
        let (entry, exit) = (entry.max(times.0), exit.min(times.1));
        (entry <= exit).then_some((entry, exit))
    }

    #[inline]
    fn covers(&self, (start, end): (f64, f64)) -> Aabb {
        let (start, end) = (self.origin + self.direction * start, self.origin + self.direction * end);
        let min = (start - self.half).rounded().min((end - self.half).rounded());
        Aabb { min, max: (start + self.half).rounded().max((end + self.half).rounded()) }
    }
}
