//! Breaking outlines, shapes and bodies into the Voronoi cells of seeded points.

mod cells;

use crate::geometry::Geometry;
use crate::names::*;
use crate::{Outline, Part};
use plummet_core::rigid::Piece;
use plummet_core::rigid::shatter::{Breaking, Pieces, Shard, centre_of, plan};

impl Outline {
    /// Cuts it into pieces that fit together with no gap or overlap, each where it was. Holes stay, and a cell that holds
    /// several islands gives a piece for each. A count of 1 gives the outline itself.
    ///
    /// # Errors
    /// If the count is out of range, or the impact is not finite.
    pub fn fractured(&self, fracture: Fracture) -> Result<Vec<Self>> {
        fracture.0.check()?;
        let impact = fracture.0.impact.map(|impact| impact.to_vec3().flat());
        Ok(if fracture.0.count == 1 { vec![self.clone()] } else { self.cut(&fracture.0, impact) })
    }

    fn cut(&self, fracture: &Breaking, impact: Option<Vec2>) -> Vec<Self> {
        cells::cells(self, fracture, impact).iter().flat_map(|cell| self.clipped(cell)).collect()
    }
}

/// Cuts solids that are in metres. Those that share a `kin` are made of the same, and count as one.
fn cut(
    solids: &[(Piece<Geometry>, u64)],
    fracture: &Breaking,
    impact: Option<Vec3>,
    units: Units,
) -> Result<Pieces<Shape>> {
    let union = |kin: Option<u64>| {
        let chosen = solids.iter().filter(|solid| kin.is_none_or(|kin| kin == solid.1));
        Outline::of_pieces(chosen.map(|solid| &solid.0), units.per_metre)
    };
    let mut firsts: Vec<usize> = (0..solids.len()).collect();
    firsts.sort_by_key(|&solid| solids[solid].1);
    firsts.dedup_by_key(|solid| solids[*solid].1);
    let sources =
        firsts.into_iter().map(|first| Ok((first, union(Some(solids[first].1))?))).collect::<Result<Vec<_>>>()?;
    let shards = |piece: Outline| match &sources[..] {
        [(only, _)] => shard(&piece, *only, units).into_iter().collect(),
        _ => {
            let shares =
                sources.iter().flat_map(|(first, source)| source.clipped(&piece.region()).map(|share| (share, *first)));
            shares.filter_map(|(share, source)| shard(&share, source, units)).collect::<Vec<_>>()
        }
    };
    let pieces = union(None)?.cut(fracture, impact.map(|impact| units.outward(impact)));
    let pieces: Pieces<Shape> = pieces.into_iter().map(shards).filter(|shards| !shards.is_empty()).collect();
    if pieces.is_empty() { Err(check::invalid("the solid is too small or too thin to break")) } else { Ok(pieces) }
}

/// `None` for a sliver that no world would take.
fn shard(outline: &Outline, source: usize, units: Units) -> Option<Shard<Shape>> {
    let centre = outline.centroid();
    let shape = match outline.is_convex() {
        true => Shape::polygon(outline.contours().flatten().map(|&point| point - centre)).ok()?,
        false => Shape::outline(&outline.centered().ok()?),
    };
    let (shape, volume) = (shape.measured_in(units), units.inward(units.inward(outline.area())));
    shape.pieces().is_ok().then_some(Shard { shape, centre: units.inward(centre), volume, source })
}

fn has_inside(geometry: &Geometry) -> Result<()> {
    geometry.convex().map(drop).ok_or_else(|| check::unsupported("a chain or a plane has no inside to break"))
}

impl Shape {
    /// Cuts it into pieces that fit together with no gap or overlap. Each is placed at its centroid, and is a polygon, an
    /// outline, or a compound where a cell spans parts of different densities. A count of 1 gives the shape itself.
    ///
    /// # Errors
    /// If the shape is not valid or has no inside, or the count is out of range.
    pub fn fractured(&self, fracture: Fracture) -> Result<Vec<Part>> {
        let (Fracture(fracture), sources) = (fracture, self.pieces_in(Units::METRES)?);
        fracture.check()?;
        sources.iter().try_for_each(|piece| has_inside(&piece.geometry))?;
        if fracture.count == 1 {
            return Ok(vec![Part::new(self.clone())]);
        }
        let kin = |piece: &Piece<Geometry>| piece.density.map_or(u64::MAX, |density| density.to_bits().into());
        let solids: Vec<_> = sources.iter().map(|piece| (piece.clone(), kin(piece))).collect();
        let part = |shard: &Shard<Self>, origin: Vec3| Part {
            density: sources[shard.source].density,
            ..Part::new(shard.shape.clone()).at((shard.centre - origin).flat())
        };
        let piece = |shards: Vec<Shard<Self>>| match (&shards[..], centre_of(&shards)) {
            ([only], _) => part(only, Vec3::ZERO),
            (_, centre) => Part::new(Self::compound(shards.iter().map(|shard| part(shard, centre)))).at(centre.flat()),
        };
        let impact = fracture.impact.map(math::Point::to_vec3);
        Ok(cut(&solids, &fracture, impact, Units::METRES)?.into_iter().map(piece).collect())
    }
}

impl World {
    /// Replaces a body by dynamic pieces that share its mass and go on with its motion, and gives their handles. They keep its
    /// materials, groups, settings and user data. Its joints and sensors go with it. A count of 1 leaves the body as it is.
    ///
    /// ```
    /// # use plummet_2d::*;
    /// let mut world = World::pixels();
    /// let brick = world.add_body(Body::dynamic(Shape::rectangle(150.0, 54.0)).at([300.0, 200.0]))?;
    /// let shards = world.shatter(brick, Fracture::new(6).around([230.0, 190.0]).burst(250.0))?;
    /// assert!(shards.len() == 6 && world.body(brick).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the body has no solid collider or has a chain or a plane, or the count is out of range.
    pub fn shatter(&mut self, body: BodyHandle, Fracture(fracture): Fracture) -> Result<Vec<BodyHandle>> {
        let (units, state) = (self.rigid.state.settings.units, &mut self.rigid.state);
        let index = state.find_body(body.0)?;
        let impact = fracture.impact.map(|impact| units.inward(impact.flat()));
        let fracture = Breaking { impact, burst: units.inward(fracture.burst), ..fracture };
        let cut_parts = |parts: &[&rigid::Part<Dimension>], impact| {
            parts.iter().try_for_each(|part| has_inside(&part.geometry))?;
            let solid = |part: &&rigid::Part<Dimension>| {
                let piece = Piece { geometry: part.geometry.clone(), transform: part.transform, density: None };
                (piece, u64::from(part.collider) << 32 | u64::from(part.density.to_bits()))
            };
            (fracture.count > 1)
                .then(|| cut(&parts.iter().map(solid).collect::<Vec<_>>(), &fracture, impact, units))
                .transpose()
        };
        let Some(plans) = plan(state, index, &fracture, cut_parts).map_err(|error| state.blame(index, error))? else {
            return Ok(vec![body]);
        };
        state.remove_body(index);
        let add = |(def, colliders)| state.add_body(def, colliders).map(|piece| BodyHandle(state.infos.id(piece)));
        plans.into_iter().map(add).collect()
    }
}
