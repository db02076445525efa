//! Three dimensions, as the rigid pipeline sees them.

use crate::collide;
use crate::geometry::Geometry;
use crate::shape::Shape;
use plummet_core::api::Units;
use plummet_core::math::Aabb;
use plummet_core::rigid::{Extent, Gap, Meeting, Patch, Piece, Slide, Space, Sweep, UnitMass};
use plummet_core::{Quat, Result, Transform, Vec3};

#[derive(Clone, Default)]
pub struct Space3;

impl Space for Space3 {
    type Shape = Shape;
    type Geometry = Geometry;
    type Hint = collide::Hint;
    type Extras = crate::extras::Extras;
    type Scratch = collide::Scratch;

    const FLAT: bool = false;

    fn pieces(shape: &Shape) -> Result<impl Iterator<Item = Piece<Geometry>>> {
        let pieces = shape.pieces()?;
        Ok((0..pieces.len()).map(move |i| {
            let piece = &pieces[i];
            Piece { geometry: piece.geometry.clone(), transform: piece.transform, density: piece.density }
        }))
    }

    fn capsule(radius: f32, length: f32, _: Units) -> Shape {
        Shape::capsule(radius, length)
    }

    #[inline]
    fn swollen(geometry: &Geometry, by: f32) -> Geometry {
        let mut swollen = geometry.clone();
        if let Geometry::Convex(convex) = &mut swollen {
            convex.rounding += by;
        }
        swollen
    }

    fn unit_mass(geometry: &Geometry) -> Option<UnitMass> {
        let mass = geometry.mass_properties()?;
        Some(UnitMass { volume: mass.volume, centre: mass.centre, inertia: mass.inertia })
    }

    fn triangle_count(shape: &Shape) -> usize {
        match shape.pieces().as_deref() {
            Ok([crate::shape::Piece { geometry: Geometry::Surface(surface), .. }]) => surface.triangle_count(),
            _ => 0,
        }
    }

    fn extent(geometry: &Geometry, pivot: Vec3) -> Extent {
        Extent {
            inner_radius: geometry.inner_radius(),
            turning_reach: geometry.turning_reach(pivot),
            rank: collide::rank(geometry),
            convex: matches!(geometry, Geometry::Convex(_)),
        }
    }

    #[inline]
    fn bounds(geometry: &Geometry, rotation: Quat) -> Aabb {
        geometry.bounds(rotation)
    }

    #[inline]
    fn cast_ray(
        geometry: &Geometry,
        origin: Vec3,
        direction: Vec3,
        max: f32,
        solid: bool,
    ) -> Option<(f32, Vec3, Option<u32>)> {
        geometry.cast_ray(origin, direction, max, solid).map(|hit| (hit.distance, hit.normal, hit.triangle))
    }

    #[inline]
    fn contacts<'s>(
        a: &Geometry,
        b: &Geometry,
        b_in_a: Transform,
        margin: f32,
        hint: &mut Self::Hint,
        scratch: &'s mut Self::Scratch,
    ) -> (Gap, &'s [Patch]) {
        match b {
            Geometry::Convex(b) => collide::contacts(a, b, b_in_a, margin, hint, scratch),
            _ => (Gap { distance: f32::MAX, normal: Vec3::ZERO }, &[]),
        }
    }

    fn impact(a: (&Geometry, &Sweep), b: (&Geometry, &Sweep), depth: f32, scratch: &mut Self::Scratch) -> Option<f32> {
        let Geometry::Convex(convex) = b.0 else { return None };
        collide::impact(a.0, a.1, convex, b.1, depth, scratch)
    }

    fn overlap(
        a: &Geometry,
        b: &Geometry,
        b_in_a: Transform,
        margin: f32,
        scratch: &mut Self::Scratch,
    ) -> Option<Meeting> {
        let Geometry::Convex(b) = b else { return None };
        collide::overlap(a, b, b_in_a, margin, scratch)
    }

    fn slide(a: &Geometry, b: &Geometry, slide: &Slide, scratch: &mut Self::Scratch) -> Option<(f32, Meeting)> {
        let Geometry::Convex(b) = b else { return None };
        collide::slide(a, b, slide, scratch)
    }

    #[inline]
    fn is_on_face(a: &Geometry, patch: &Patch) -> bool {
        match a {
            Geometry::Plane => true,
            Geometry::Surface(surface) => surface.triangle(patch.triangle).normal.dot(patch.normal).abs() > 0.9999,
            Geometry::Convex(_) => false,
        }
    }
}
