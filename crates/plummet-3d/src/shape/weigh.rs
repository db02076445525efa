//! The mass properties of a whole shape.

use super::Shape;
use plummet_core::Vec3;
use plummet_core::math::Sym3;
use plummet_core::rigid::Weighable;

#[doc(hidden)]
impl Weighable for Shape {
    fn unit_mass(&self) -> Option<(f32, Vec3, Sym3)> {
        let pieces = self.pieces().ok()?;
        let solids = pieces.iter().filter_map(|piece| {
            let solid = piece.geometry.mass_properties()?;
            Some((solid.volume, piece.transform * solid.centre, solid.inertia.rotated(piece.transform.rotation)))
        });
        solids.reduce(|(first, first_centre, first_inertia), (second, second_centre, second_inertia)| {
            let (sum, apart) = (first + second, second_centre - first_centre);
            let spread = Sym3::point_mass(apart, first * (second / sum));
            (sum, first_centre + apart * (second / sum), first_inertia + second_inertia + spread)
        })
    }
}
