//! The straight side that cylinders, cones and capsules have in common.

/// A slice of a cone or a cylinder, between two heights on its axis.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    /// The lower first.
    pub heights: [f64; 2],
    /// At height zero.
    pub radius: f64,
    /// How much the radius grows with height.
    pub slope: f64,
}

impl Band {
    #[inline]
    pub fn of_frustum(half_height: f32, bottom: f32, top: f32) -> Self {
        let [half, bottom, top] = [half_height, bottom, top].map(f64::from);
        Self { heights: [-half, half], radius: 0.5 * (bottom + top), slope: 0.5 * (top - bottom) / half }
    }

    /// The band that touches two spheres, of which neither lies within the other.
    #[inline]
    pub fn between_spheres(half_length: f64, bottom: f64, top: f64) -> Self {
        if bottom == top {
            return Self { heights: [-half_length, half_length], radius: top, slope: 0.0 };
        }
        // Of the angle by which the side's normal points up.
        let sine = 0.5 * (bottom - top) / half_length;
        let cosine = (1.0 - sine * sine).sqrt();
        let heights = [bottom * sine - half_length, top * sine + half_length];
        Self { heights, radius: 0.5 * (bottom + top) / cosine, slope: -sine / cosine }
    }

    #[inline]
    pub fn radius_at(self, height: f64) -> f64 {
        self.radius + self.slope * height
    }
}
