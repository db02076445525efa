//! Regions of the plane as plain values.

#[cfg(feature = "text")]
mod text;

#[cfg(feature = "text")]
pub use text::Text;

use crate::collide::Frame;
use crate::geometry::{Geometry, area_and_centroid};
use crate::shape::invalid;
use crate::{Shape, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use i_triangle::float::triangulatable::Triangulatable;
use plummet_core::api::Units;
use plummet_core::rigid::Piece;
use plummet_core::{Error, ErrorKind, Result};
use std::sync::Arc;

/// The most points of one contour, and the largest coordinate.
const MAX_POINTS: usize = 1_000_000;
const MAX_COORDINATE: f32 = 1e9;
/// How many straight pieces a full circle has.
const SIDES: usize = 64;

/// A border and its holes, as the clipping library takes them.
pub(crate) type Region = Vec<Vec<[f64; 2]>>;

/// A region of the plane, of any number of separate islands, each with any number of holes. It is never empty. Clones share
/// their points.
///
/// ```
/// # use plummet_2d::*;
/// let square = |half: f32| [[-half, -half], [half, -half], [half, half], [-half, half]];
/// let frame = Outline::from_contours([square(2.0), square(1.0)])?;
/// assert_eq!((frame.area(), frame.holes().count()), (12.0, 1));
/// World::new().add_body(Body::dynamic(Shape::outline(&frame)))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// Each island's border, and then its holes. The region is on the left of every edge.
    islands: Arc<[Vec<Vec<Vec2>>]>,
}

pub(crate) fn checked_points(what: &str, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Vec<Vec2>> {
    let points: Vec<Vec2> = points.into_iter().take(MAX_POINTS + 1).map(Into::into).collect();
    if points.len() > MAX_POINTS {
        return Err(Error::new(ErrorKind::LimitExceeded, format!("{what} has more than {MAX_POINTS} points")));
    }
    match points.iter().position(|point| !point.to_array().iter().all(|number| number.abs() <= MAX_COORDINATE)) {
        Some(i) => {
            let point = points[i].to_array();
            Err(invalid(format!("point {i} of {what} is {point:?}, but must be finite and within ±{MAX_COORDINATE:e}")))
        }
        None => Ok(points),
    }
}

fn widened(contour: &[Vec2]) -> Vec<[f64; 2]> {
    contour.iter().map(|point| point.to_array().map(f64::from)).collect()
}

fn narrowed(contour: &[[f64; 2]]) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = contour.iter().map(|point| point.map(|number| number as f32).into()).collect();
    points.dedup();
    points
}

impl Outline {
    /// Everything that a closed line through the points goes round, in either direction. It may cross itself.
    ///
    /// # Errors
    /// If a point is not finite, or the line encloses no area.
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        Self::from_contours([points])
    }

    /// From several closed lines, in any order and direction. One within another is a hole, and one within that an island.
    ///
    /// # Errors
    /// As for [`Outline::new`].
    pub fn from_contours(
        contours: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Vec2>>>,
    ) -> Result<Self> {
        let mut all = Region::new();
        for contour in contours {
            all.extend(
                widened(&checked_points("an outline", contour)?)
                    .simplify_shape(FillRule::NonZero)
                    .into_iter()
                    .flatten(),
            );
        }
        Self::of_regions(&all.simplify_shape(FillRule::EvenOdd))
    }

    /// The region that a shape covers, with 64 straight pieces to a circle.
    ///
    /// # Errors
    /// If the shape is not valid, or has a chain or a plane.
    pub fn of(shape: &Shape) -> Result<Self> {
        match shape.kind() {
            crate::ShapeKind::Outline { outline } => Ok(outline.clone()),
            _ => Self::of_pieces(shape.pieces_in(Units::METRES)?.iter(), 1.0),
        }
    }

    /// Each border and each hole. Borders turn from x towards y, and are followed by their holes, which turn the other way.
    pub fn contours(&self) -> impl Iterator<Item = &[Vec2]> {
        self.islands.iter().flatten().map(Vec::as_slice)
    }

    /// The holes alone.
    pub fn holes(&self) -> impl Iterator<Item = &[Vec2]> {
        self.islands.iter().flat_map(|island| &island[1..]).map(Vec::as_slice)
    }

    /// Its separate parts, such as the stem and the dot of an i.
    pub fn islands(&self) -> impl Iterator<Item = Self> {
        self.islands.iter().map(|island| Self { islands: [island.clone()].into() })
    }

    /// Without the holes.
    pub fn area(&self) -> f32 {
        area_and_centroid(self.contours()).0 as f32
    }

    /// The point that it would balance on.
    pub fn centroid(&self) -> Vec2 {
        area_and_centroid(self.contours()).1
    }

    /// The least and the greatest coordinates.
    pub fn bounds(&self) -> [Vec2; 2] {
        let empty = [Vec2::splat(f32::MAX), Vec2::splat(f32::MIN)];
        self.contours().flatten().fold(empty, |[low, high], &point| [low.min(point), high.max(point)])
    }

    /// Whether a point is in the region, and not in a hole.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        let edges = self.contours().flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
        let is_right = |&(&a, &b): &(&Vec2, &Vec2)| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).cross(point - a) > 0.0) == (b.y > a.y)
        };
        edges.filter(is_right).count() % 2 == 1
    }

    /// With every point put through a function.
    ///
    /// # Errors
    /// As for [`Outline::new`].
    pub fn mapped<P: Into<Vec2>>(&self, mut map: impl FnMut(Vec2) -> P) -> Result<Self> {
        let mut all = Region::new();
        for contour in self.contours() {
            all.push(widened(&checked_points("a mapped outline", contour.iter().map(|&point| map(point)))?));
        }
        Self::of_regions(&all.simplify_shape(FillRule::NonZero))
    }

    /// Moved so that its centroid is the origin, as a body's shape usually is.
    ///
    /// # Errors
    /// As for [`Outline::new`].
    pub fn centered(&self) -> Result<Self> {
        let centroid = self.centroid();
        self.mapped(|point| point - centroid)
    }

    /// The union of solids, in a unit of which there are so many to the metre.
    pub(crate) fn of_pieces<'a>(pieces: impl Iterator<Item = &'a Piece<Geometry>>, per_metre: f32) -> Result<Self> {
        let mut all = Region::new();
        for Piece { geometry, transform, .. } in pieces {
            let convex = geometry
                .convex()
                .ok_or_else(|| plummet_core::check::unsupported("a chain or a plane has no inside"))?;
            let (mut points, frame) = (geometry.boundary(SIDES), Frame::from(*transform));
            if convex.radius > 0.0 {
                // The straight pieces cut off a little, which is given back.
                let growth = (convex.spread().0 / area_and_centroid([&points[..]]).0 as f32).sqrt();
                // A radius that is lost in the rounding of the corners leaves no area to compare.
                let growth = if (0.5..2.0).contains(&growth) { growth } else { 1.0 };
                points.iter_mut().for_each(|point| *point *= growth);
            }
            all.push(widened(&points.into_iter().map(|point| frame.place(point) * per_metre).collect::<Vec<_>>()));
        }
        Self::of_regions(&all.simplify_shape(FillRule::NonZero))
    }

    pub(crate) fn of_regions(regions: &[Region]) -> Result<Self> {
        let encloses = |contour: &Vec<Vec2>| contour.len() > 2 && area_and_centroid([&contour[..]]).0 != 0.0;
        let islands = regions.iter().map(|region| region.iter().map(|contour| narrowed(contour)).collect::<Vec<_>>());
        let islands = islands.filter(|island| island.first().is_some_and(encloses));
        let outline = Self { islands: islands.map(|island| island.into_iter().filter(encloses).collect()).collect() };
        if outline.area() > 0.0 { Ok(outline) } else { Err(invalid("an outline encloses no area")) }
    }

    /// From contours that are in the order of [`Outline::contours`], each with whether it is a hole.
    pub(crate) fn of_rings(rings: impl Iterator<Item = (Vec<Vec2>, bool)>) -> Self {
        let mut islands: Vec<Vec<Vec<Vec2>>> = Vec::new();
        for (ring, is_hole) in rings {
            match islands.last_mut().filter(|_| is_hole) {
                Some(island) => island.push(ring),
                None => islands.push(vec![ring]),
            }
        }
        Self { islands: islands.into() }
    }

    pub(crate) fn to_islands(&self) -> Vec<Vec<Vec<Vec2>>> {
        self.islands.to_vec()
    }

    /// The reverse of [`Outline::to_islands`], for what comes from a file.
    pub(crate) fn from_islands(islands: Vec<Vec<Vec<Vec2>>>) -> Result<Self> {
        let outline = Self { islands: islands.into() };
        outline.contours().try_for_each(|contour| checked_points("an outline", contour.iter().copied()).map(drop))?;
        let is_whole = outline.islands.iter().all(|island| !island.is_empty())
            && outline.contours().all(|contour| contour.len() > 2);
        if is_whole && outline.area() > 0.0 { Ok(outline) } else { Err(invalid("an outline encloses no area")) }
    }

    pub(crate) fn region(&self) -> Region {
        self.contours().map(widened).collect()
    }

    /// The islands of what it has in common with a region.
    pub(crate) fn clipped(&self, to: &Region) -> impl Iterator<Item = Self> + use<> {
        let islands = self.region().overlay(to, OverlayRule::Intersect, FillRule::NonZero);
        islands.into_iter().filter_map(|island| Self::of_regions(&[island]).ok())
    }

    pub(crate) fn convex_pieces(&self) -> Vec<Vec<Vec2>> {
        self.region().triangulate().into_delaunay().to_convex_polygons().iter().map(|piece| narrowed(piece)).collect()
    }

    pub(crate) fn is_convex(&self) -> bool {
        let [island] = &self.islands[..] else { return false };
        let [border] = &island[..] else { return false };
        let corner = |i: usize| border[i % border.len()];
        (0..border.len()).all(|i| (corner(i + 1) - corner(i)).cross(corner(i + 2) - corner(i + 1)) >= 0.0)
    }
}
