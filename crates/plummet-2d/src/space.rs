//! Two dimensions, as the rigid pipeline sees them.

use crate::collide::{self, Scratch};
use crate::geometry::Geometry;
use crate::shape::Shape;
use plummet_core::api::Units;
use plummet_core::math::{Aabb, Sym3};
use plummet_core::rigid::{Extent, Gap, Meeting, Patch, Piece, Slide, Space, Sweep, UnitMass};
use plummet_core::{Quat, Result, Transform, Vec3};

#[derive(Clone, Default)]
pub struct Space2;

impl Space for Space2 {
    type Shape = Shape;
    type Geometry = Geometry;
    type Hint = ();
    type Extras = crate::extras::Extras;
    type Scratch = Scratch;

    const FLAT: bool = true;

    fn pieces(shape: &Shape) -> Result<impl Iterator<Item = Piece<Geometry>>> {
        let pieces = shape.pieces()?;
        Ok((0..pieces.len()).map(move |i| pieces[i].clone()))
    }

    fn capsule(radius: f32, length: f32, units: Units) -> Shape {
        Shape::capsule(radius, length).measured_in(units)
    }

    #[inline]
    fn swollen(geometry: &Geometry, by: f32) -> Geometry {
        match geometry {
            Geometry::Circle(radius) => Geometry::Circle(radius + by),
            Geometry::Polygon(polygon) => Geometry::Polygon(polygon.swollen(by)),
            Geometry::Chain(_) | Geometry::Plane => geometry.clone(),
        }
    }

    /// The polar moment stands for all three, so that the one about z is the largest however parts are combined.
    fn unit_mass(geometry: &Geometry) -> Option<UnitMass> {
        let (area, centroid, moment) = geometry.spread()?;
        Some(UnitMass { volume: area, centre: centroid.lifted(), inertia: Sym3::diagonal(Vec3::splat(moment)) })
    }

    fn triangle_count(shape: &Shape) -> usize {
        match shape.pieces().as_deref() {
            Ok([Piece { geometry: Geometry::Chain(chain), .. }]) => chain.count(),
            _ => 0,
        }
    }

    fn extent(geometry: &Geometry, pivot: Vec3) -> Extent {
        geometry.extent(pivot.flat())
    }

    #[inline]
    fn bounds(geometry: &Geometry, rotation: Quat) -> Aabb {
        geometry.bounds(rotation.flat())
    }

    #[inline]
    fn cast_ray(it: &Geometry, from: Vec3, along: Vec3, max: f32, solid: bool) -> Option<(f32, Vec3, Option<u32>)> {
        let (distance, normal, segment) = it.cast_ray(from.flat(), along.flat(), max, solid)?;
        Some((distance, normal.lifted(), segment))
    }

    #[inline]
    fn contacts<'s>(
        a: &Geometry,
        b: &Geometry,
        b_in_a: Transform,
        margin: f32,
        (): &mut (),
        scratch: &'s mut Scratch,
    ) -> (Gap, &'s [Patch]) {
        let apart = (Gap { distance: f32::MAX, normal: Vec3::ZERO }, &[][..]);
        b.convex().map_or(apart, |b| collide::contacts(a, b, b_in_a.into(), margin, scratch))
    }

    fn impact(a: (&Geometry, &Sweep), b: (&Geometry, &Sweep), depth: f32, scratch: &mut Scratch) -> Option<f32> {
        collide::impact(a, b, depth, scratch)
    }

    fn overlap(a: &Geometry, b: &Geometry, b_in_a: Transform, margin: f32, scratch: &mut Scratch) -> Option<Meeting> {
        collide::overlap(a, b.convex()?, b_in_a.into(), margin, scratch)
    }

    fn slide(a: &Geometry, b: &Geometry, slide: &Slide, scratch: &mut Scratch) -> Option<(f32, Meeting)> {
        collide::slide(a, (b.convex()?, b.inner_radius()), slide, scratch)
    }

    #[inline]
    fn is_on_face(a: &Geometry, patch: &Patch) -> bool {
        match a {
            Geometry::Plane => true,
            Geometry::Chain(chain) => chain.segment(patch.triangle)[0].normal.dot(patch.normal.flat()).abs() > 0.9999,
            Geometry::Circle(_) | Geometry::Polygon(_) => false,
        }
    }
}
