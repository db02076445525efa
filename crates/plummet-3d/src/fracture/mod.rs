//! Breaking solids into the Voronoi cells of seeded points.

mod cells;
mod polytope;
mod seeds;
mod shatter;

use crate::geometry::{Convex, Double3, Geometry};
use crate::{Fracture, Part, Shape};
use plummet_core::check;
use plummet_core::rigid::shatter::centre_of;
use plummet_core::{Point, Result, Transform, Vec3};
use polytope::Polytope;

/// How many straight pieces a full circle has once it is broken.
const SIDES: usize = 24;

type Shard = plummet_core::rigid::shatter::Shard<Shape>;

impl Fracture {
    /// The pieces, each as the shards that hang together in one cell.
    fn cut(&self, solids: &[Polytope], impact: Option<Vec3>) -> Result<Vec<Vec<Shard>>> {
        let seeds = seeds::scatter(solids, &self.0, impact.map(Double3::from));
        let pieces = cells::cut(solids, &seeds).map(|piece| piece.iter().filter_map(shard).collect::<Vec<_>>());
        let pieces: Vec<_> = pieces.filter(|shards| !shards.is_empty()).collect();
        if pieces.is_empty() { Err(check::invalid("the solid is too small or too thin to break")) } else { Ok(pieces) }
    }
}

/// `None` for a sliver that no world would take.
fn shard((source, polytope): &(usize, Polytope)) -> Option<Shard> {
    let (volume, centre) = polytope.volume_and_centre();
    let centre = (volume > 0.0).then(|| centre.rounded())?;
    let shape = Shape::of_hull(polytope.to_hull(centre).ok()?);
    let is_solid = shape.pieces().ok()?.iter().all(|piece| piece.geometry.inner_radius() > 0.0);
    is_solid.then_some(Shard { shape, centre, volume: volume as f32, source: *source })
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
        fracture.0.check()?;
        let sources = self.pieces()?;
        let solids = sources.iter().map(|piece| solid(&piece.geometry, piece.transform)).collect::<Result<Vec<_>>>()?;
        if fracture.0.count == 1 {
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
        Ok(fracture.cut(&solids, fracture.0.impact.map(Point::to_vec3))?.into_iter().map(piece).collect())
    }
}
