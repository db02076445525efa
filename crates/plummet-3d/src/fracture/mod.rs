//! Breaking solids into the Voronoi cells of seeded points.

mod cells;
mod polytope;
mod seeds;
mod shatter;

use crate::geometry::{Convex, Double3, Geometry};
use crate::{Part, Shape};
use plummet_core::check::{self, MAX_SPEED};
use plummet_core::{Point, Result, Transform, Vec3};
use polytope::Polytope;

const MAX_COUNT: usize = 10_000;
/// How many straight pieces a full circle has once it is broken.
const SIDES: usize = 24;

/// How to [shatter](crate::World::shatter) a body or [cut up](Shape::fractured) a shape.
///
/// ```
/// # use plummet_3d::*;
/// let pieces = Shape::cuboid(2.0, 1.0, 0.1).fractured(Fracture::new(12).around([0.8, 0.0, 0.0]).seed(4))?;
/// assert_eq!(pieces.len(), 12);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Fracture {
    count: usize,
    impact: Option<Point>,
    seed: u64,
    burst: f32,
}

impl Fracture {
    /// Into this many cells, from 1 to 10,000, spread evenly.
    pub fn new(count: usize) -> Self {
        Self { count, impact: None, seed: 0, burst: 0.0 }
    }

    /// Crowds the cells round a point, which may lie outside: chips there, and large pieces far from it. It is in the
    /// world for a body, and in a shape's own frame for a shape.
    pub fn around(self, impact: impl Into<Point>) -> Self {
        Self { impact: Some(impact.into()), ..self }
    }

    /// Chooses among the patterns; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Throws a body's pieces apart at about this speed in m/s, away from the impact or else from the centre of mass.
    /// Their total momentum stays as it was.
    pub fn burst(self, speed: f32) -> Self {
        Self { burst: speed, ..self }
    }

    fn check(&self) -> Result<()> {
        if !(1..=MAX_COUNT).contains(&self.count) {
            let count = self.count;
            return Err(check::invalid(format!("the piece count is {count}, but must be from 1 to {MAX_COUNT}")));
        }
        check::point("the impact", self.impact.unwrap_or(Point::ORIGIN))?;
        check::within("the burst speed", self.burst, 0.0, MAX_SPEED).map(drop)
    }

    /// The pieces, each as the shards that hang together in one cell.
    fn cut(&self, solids: &[Polytope], impact: Option<Vec3>) -> Result<Vec<Vec<Shard>>> {
        let seeds = seeds::scatter(solids, self.count, impact.map(Double3::from), self.seed);
        let pieces = cells::cut(solids, &seeds).map(|piece| piece.iter().filter_map(Shard::new).collect::<Vec<_>>());
        let pieces: Vec<_> = pieces.filter(|shards| !shards.is_empty()).collect();
        if pieces.is_empty() { Err(check::invalid("the solid is too small or too thin to break")) } else { Ok(pieces) }
    }
}

/// What one cell holds of one convex solid.
struct Shard {
    /// A hull about `centre`.
    shape: Shape,
    centre: Vec3,
    volume: f32,
    /// The solid that it comes from.
    source: usize,
}

impl Shard {
    /// `None` for a sliver that no world would take.
    fn new((source, polytope): &(usize, Polytope)) -> Option<Self> {
        let (volume, centre) = polytope.volume_and_centre();
        let centre = (volume > 0.0).then(|| centre.rounded())?;
        let shape = Shape::of_hull(polytope.to_hull(centre).ok()?);
        let is_solid = shape.pieces().ok()?.iter().all(|piece| piece.geometry.inner_radius() > 0.0);
        is_solid.then_some(Self { shape, centre, volume: volume as f32, source: *source })
    }
}

/// The centre of the shards' volume.
fn centre_of(shards: &[Shard]) -> Vec3 {
    let volume: f32 = shards.iter().map(|shard| shard.volume).sum();
    shards.iter().fold(Vec3::ZERO, |sum, shard| sum + shard.centre * (shard.volume / volume))
}

/// A piece of a shape as a polyhedron of the same volume.
fn solid(geometry: &Geometry, place: Transform) -> Result<Polytope> {
    let convex: &Convex = match geometry {
        Geometry::Convex(convex) if geometry.volume() > 0.0 => convex,
        _ => {
            let advice = "give it a convex hull or a convex decomposition";
            return Err(check::unsupported(format!(
                "a mesh, heightfield, plane or flat hull has no inside to break; {advice}"
            )));
        }
    };
    Polytope::of(convex, place, SIDES)
}

impl Shape {
    /// Cuts it into pieces that fit together with no gap or overlap. Each is placed at the centre of its volume, and is
    /// a convex hull, or a compound of hulls where a cell spans several parts. A count of 1 gives the shape itself.
    ///
    /// # Errors
    /// If the shape is not valid or has no inside, or the count is out of range.
    pub fn fractured(&self, fracture: Fracture) -> Result<Vec<Part>> {
        fracture.check()?;
        let sources = self.pieces()?;
        let solids = sources.iter().map(|piece| solid(&piece.geometry, piece.transform)).collect::<Result<Vec<_>>>()?;
        if fracture.count == 1 {
            return Ok(vec![Part::new(self.clone())]);
        }
        let part = |shard: &Shard, origin: Vec3| Part {
            density: sources[shard.source].density,
            ..Part::new(shard.shape.clone()).at(shard.centre - origin)
        };
        let piece = |shards: Vec<Shard>| match &shards[..] {
            [only] => part(only, Vec3::ZERO),
            _ => {
                let centre = centre_of(&shards);
                Part::new(Self::compound(shards.iter().map(|shard| part(shard, centre)))).at(centre)
            }
        };
        Ok(fracture.cut(&solids, fracture.impact.map(Point::to_vec3))?.into_iter().map(piece).collect())
    }
}
