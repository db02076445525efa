//! What never changes of a soft body: its points at rest and how they are joined.
//!
//! Points are numbered so that near ones are together. A run of about sixteen is a patch, which looks for contacts as
//! one. A run of patches is a region, which one worker relaxes by itself.

use super::weave::Weave;
use plummet_core::math::{Aabb, Real};
use plummet_core::store::NONE;
use plummet_core::{Error, ErrorKind, Quat, Result, Vec3};
use std::ops::Range;

const PATCH_POINTS: usize = 20;
const ROPE_PATCH_POINTS: usize = 8;
const REGION_POINTS: usize = 800;
/// Vertices that are nearer than this share of the whole's size are one point.
const WELD: f32 = 1e-5;
/// In metres.
const LEAST_SIZE: f32 = 1e-4;

#[derive(Default)]
pub struct Form {
    /// For each vertex as it was given. One that is in no triangle has the first point.
    pub point_of: Vec<u32>,
    pub rest: Vec<Vec3>,
    /// Each edge once, in the order of their ends, of which the lower is first. A rope's are its segments.
    pub edges: Vec<Edge>,
    pub patches: Vec<Patch>,
    pub regions: Vec<Region>,
    /// What is between regions, by the numbers of the points.
    pub seams: Weave,
    /// Of a rope at rest, with y along each segment; empty for a sheet.
    pub frames: Vec<Quat>,
    /// In metres and square metres. A rope's size is its length, and a sheet's the root of its area.
    pub mean_edge: f32,
    pub longest_edge: f32,
    pub size: f32,
    pub area: f32,
    /// If it is closed. It is negative if the triangles face inwards.
    pub volume: Option<f32>,
    /// How near two vertices are to be welded.
    tolerance: f32,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [u32; 2],
    pub length: f32,
}

#[derive(Default)]
pub struct Patch {
    pub own: Range<usize>,
    /// Its own points, then the other corners of its elements.
    pub points: Vec<u32>,
    pub elements: Vec<Element>,
}

/// A triangle, or a segment whose second end is there twice.
#[derive(Clone, Copy)]
pub struct Element {
    pub corners: [u32; 3],
    /// The same among its patch's points.
    pub places: [u32; 3],
    /// Its number as it was given.
    pub number: u32,
}

pub struct Region {
    pub points: Range<usize>,
    pub patches: Range<usize>,
    /// By the numbers of the points within the region.
    pub weave: Weave,
}

fn flawed(message: &str) -> Error {
    Error::new(ErrorKind::InvalidShape, message)
}

fn tolerance_of(vertices: &[Vec3]) -> f32 {
    WELD * Aabb::of_points(vertices.iter().copied()).size().length().greater(LEAST_SIZE)
}

impl Form {
    pub fn sheet(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self> {
        let mut form = Self { tolerance: tolerance_of(vertices), ..Self::default() };
        let twin = weld(vertices, form.tolerance);
        let welded = (0..).zip(triangles).map(|(number, triangle)| (number, triangle.map(|it| twin[it as usize])));
        let mut faces: Vec<(u32, [u32; 3])> = welded.filter(|(_, [a, b, c])| a != b && b != c && c != a).collect();
        let mut used: Vec<u32> = faces.iter().flat_map(|face| face.1).collect();
        used.sort_unstable();
        used.dedup();
        form.divide(vertices, &mut used, 0, false);
        let mut number_of = vec![0; vertices.len()];
        (0..).zip(&used).for_each(|(number, &vertex)| number_of[vertex as usize] = number);
        form.point_of = twin.iter().map(|&vertex| number_of[vertex as usize]).collect();
        form.rest = used.iter().map(|&vertex| vertices[vertex as usize]).collect();
        faces.iter_mut().for_each(|face| face.1 = face.1.map(|vertex| number_of[vertex as usize]));
        form.deal(&faces);
        form.join(&faces);
        if form.size < LEAST_SIZE {
            return Err(flawed("the mesh has no area once its vertices are welded"));
        }
        Ok(form)
    }

    pub fn rope(vertices: &[Vec3]) -> Result<Self> {
        let mut form = Self { tolerance: tolerance_of(vertices), ..Self::default() };
        for &vertex in vertices {
            let is_new = form.rest.last().is_none_or(|&last| (vertex - last).length() > form.tolerance);
            form.rest.extend(is_new.then_some(vertex));
            form.point_of.push(form.rest.len() as u32 - 1);
        }
        let count = form.rest.len();
        form.edges = (1..count as u32).map(|i| form.edge([i - 1, i])).collect();
        form.size = form.measure_edges();
        if form.size < LEAST_SIZE {
            return Err(flawed("a rope needs at least two points that are apart"));
        }
        let starts = (0..count).step_by(ROPE_PATCH_POINTS);
        form.patches = starts
            .map(|start| Patch { own: start..count.min(start + ROPE_PATCH_POINTS), ..Patch::default() })
            .collect();
        form.regions = vec![Region { points: 0..count, patches: 0..form.patches.len(), weave: Weave::default() }];
        form.deal(&(0..count as u32 - 1).map(|i| (i, [i, i + 1, i + 1])).collect::<Vec<_>>());
        let mut frame = Quat::IDENTITY;
        for ends in form.rest.windows(2) {
            frame = carried(frame, ends[1] - ends[0]);
            form.frames.push(frame);
        }
        Ok(form)
    }

    pub fn is_rope(&self) -> bool {
        !self.frames.is_empty()
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.patches.iter().flat_map(|patch| &patch.elements)
    }

    /// The point of a vertex that was given at `position`, unless it is in no triangle.
    pub fn point_at(&self, vertex: usize, position: Vec3) -> Option<u32> {
        Some(self.point_of[vertex])
            .filter(|&point| (self.rest[point as usize] - position).length() <= 4.0 * self.tolerance)
    }

    pub fn edge_between(&self, [a, b]: [u32; 2]) -> Option<usize> {
        self.edges.binary_search_by_key(&[a.min(b), a.max(b)], |edge| edge.ends).ok()
    }

    /// Sets `areas` to each point's share of the surface, along its normal, with the points at `place`.
    pub fn spread(&self, place: impl Fn(u32) -> Vec3, areas: &mut Vec<Vec3>) {
        areas.clear();
        areas.resize(self.rest.len(), Vec3::ZERO);
        for element in self.elements() {
            let [a, b, c] = element.corners.map(&place);
            let third = (b - a).cross(c - a) * (1.0 / 6.0);
            element.corners.into_iter().for_each(|corner| areas[corner as usize] += third);
        }
    }

    /// Halves the `vertices`, which will be the points from `first` on, until they are patches.
    fn divide(&mut self, places: &[Vec3], vertices: &mut [u32], first: usize, in_region: bool) {
        let (points, first_patch) = (first..first + vertices.len(), self.patches.len());
        let is_region = !in_region && vertices.len() <= REGION_POINTS;
        if vertices.len() <= PATCH_POINTS {
            self.patches.push(Patch { own: points.clone(), ..Patch::default() });
        } else {
            let size = Aabb::of_points(vertices.iter().map(|&vertex| places[vertex as usize])).size();
            let axis = (0..3).find(|&axis| size[axis] >= size.max_element()).unwrap_or(0);
            vertices.sort_by(|&a, &b| places[a as usize][axis].total_cmp(&places[b as usize][axis]));
            let (low, high) = vertices.split_at_mut(vertices.len() / 2);
            self.divide(places, low, first, in_region || is_region);
            self.divide(places, high, first + low.len(), in_region || is_region);
        }
        if is_region {
            self.regions.push(Region { points, patches: first_patch..self.patches.len(), weave: Weave::default() });
        }
    }

    /// Gives each element to the patch of its lowest point.
    fn deal(&mut self, elements: &[(u32, [u32; 3])]) {
        for &(number, corners @ [a, b, c]) in elements {
            let patch = self.patches.partition_point(|patch| patch.own.end <= a.min(b).min(c) as usize);
            self.patches[patch].elements.push(Element { corners, places: [NONE; 3], number });
        }
        for Patch { own, points, elements } in &mut self.patches {
            // The other corners are all higher than its own points.
            points.extend(own.clone().map(|point| point as u32).chain(elements.iter().flat_map(|it| it.corners)));
            points.sort_unstable();
            points.dedup();
            elements.iter_mut().for_each(|it| {
                it.places = it.corners.map(|corner| points.partition_point(|&point| point < corner) as u32)
            });
        }
    }

    fn edge(&self, ends: [u32; 2]) -> Edge {
        Edge { ends, length: (self.rest[ends[1] as usize] - self.rest[ends[0] as usize]).length() }
    }

    /// Gives their sum.
    fn measure_edges(&mut self) -> f32 {
        let sum: f32 = self.edges.iter().map(|edge| edge.length).sum();
        self.longest_edge = self.edges.iter().fold(0.0, |most, edge| edge.length.greater(most));
        self.mean_edge = sum / self.edges.len() as f32;
        sum
    }

    /// Finds the edges, the hinges between faces, and what the faces enclose.
    fn join(&mut self, faces: &[(u32, [u32; 3])]) {
        let sides = faces.iter().flat_map(|&(_, [a, b, c])| [[a, b, c], [b, c, a], [c, a, b]]);
        let mut sides: Vec<_> = sides.map(|[a, b, across]| ([a.min(b), a.max(b)], across, a < b)).collect();
        sides.sort_unstable();
        let (mut hinges, mut is_closed) = (Vec::new(), true);
        for fan in sides.chunk_by(|a, b| a.0 == b.0) {
            self.edges.push(self.edge(fan[0].0));
            // Where more than two faces share an edge, each is hinged to the next.
            let pairs = fan.windows(2).filter(|pair| pair[0].1 != pair[1].1);
            hinges.extend(pairs.map(|pair| [pair[0].0[0], pair[0].0[1], pair[0].1, pair[1].1]));
            is_closed &= 2 * fan.iter().filter(|side| side.2).count() == fan.len();
        }
        self.measure_edges();
        let (mut area, mut volume) = (0.0, 0.0);
        for [a, b, c] in faces.iter().map(|face| face.1.map(|corner| self.rest[corner as usize] - self.rest[0])) {
            area += f64::from((b - a).cross(c - a).length()) / 2.0;
            volume += f64::from(a.cross(b).dot(c)) / 6.0;
        }
        (self.area, self.size) = (area as f32, (area as f32).sqrt());
        self.volume = Some(volume as f32).filter(|volume| is_closed && volume.abs() > 1e-5 * self.area * self.size);
        self.weave(&hinges);
    }

    /// Gives each edge and hinge to the region that has all its points, or else to the seams.
    fn weave(&mut self, hinges: &[[u32; 4]]) {
        let region_of = |point: u32| self.regions.partition_point(|region| region.points.end <= point as usize);
        let owner =
            |points: &[u32]| Some(region_of(points[0])).filter(|&own| points.iter().all(|&it| region_of(it) == own));
        let mut lots = vec![(Vec::new(), Vec::new()); self.regions.len() + 1];
        (0..)
            .zip(&self.edges)
            .for_each(|(number, &edge)| lots[owner(&edge.ends).unwrap_or(self.regions.len())].0.push((number, edge)));
        hinges.iter().for_each(|hinge| lots[owner(hinge).unwrap_or(self.regions.len())].1.push(*hinge));
        for (lot, (edges, hinges)) in lots.into_iter().enumerate() {
            match self.regions.get_mut(lot) {
                Some(region) => region.weave = Weave::new(&self.rest, region.points.clone(), edges, hinges),
                None => self.seams = Weave::new(&self.rest, 0..self.rest.len(), edges, hinges),
            }
        }
    }
}

/// A frame turned by the least that lays its y along `direction`.
#[inline]
pub fn carried(frame: Quat, direction: Vec3) -> Quat {
    direction.try_normalize().map_or(frame, |along| (Quat::from_arc(frame * Vec3::Y, along) * frame).normalize())
}

/// For each vertex, the one that stands for all within `tolerance` of it.
fn weld(vertices: &[Vec3], tolerance: f32) -> Vec<u32> {
    // No grid is square to this direction, so few vertices are level along it.
    let key = |vertex: u32| (vertices[vertex as usize] - vertices[0]).dot(Vec3::new(0.5381, 0.6947, 0.4773));
    let (mut order, mut kept): (Vec<u32>, Vec<u32>) = ((0..vertices.len() as u32).collect(), Vec::new());
    order.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
    let mut twins = vec![0; vertices.len()];
    for vertex in order {
        let mut level = kept.iter().rev().take_while(|&&other| key(vertex) - key(other) <= tolerance);
        let twin =
            level.find(|&&other| (vertices[other as usize] - vertices[vertex as usize]).length() <= tolerance).copied();
        kept.extend(twin.is_none().then_some(vertex));
        twins[vertex as usize] = twin.unwrap_or(vertex);
    }
    twins
}
