//! The effect of a list of sources on a group of points, one point to a lane.

use super::sources::{Lump, Source, Sources};
use crate::digest::pack;
use plummet_core::Vec2;
use plummet_core::lanes::{Kernel, LANES, Lanes, Row};
use plummet_core::math::{Real, Vector2};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A mass `m` at the offset `r` has the effect `m r / (r² + core²)^POWER`.
pub trait Law: Copy + Sync {
    const POWER: f32;
    /// Above zero, so that a point has no effect on itself.
    fn core_squared(self) -> f32;
    /// To the law's power.
    fn raise<R: Real>(value: R) -> R;
}

#[inline(always)]
fn of_point<F: Law, R: Real>(law: F, point: &Source, place: Vector2<R>) -> Vector2<R> {
    let offset = point.position.widen::<R>() - place;
    offset * (R::splat(point.mass) / F::raise(offset.length_squared() + R::splat(law.core_squared())))
}

/// The law's Taylor series about the centre of mass, to second order. With `s = r² + core²`, the power `p` and the
/// spread `Q`, that is `m / s^p × (r + (2p(p + 1) r·Qr / s - p trace Q) r / s - 2p Qr / s)`.
#[inline(always)]
fn of_lump<F: Law, R: Real>(law: F, lump: &Lump, place: Vector2<R>) -> Vector2<R> {
    let (offset, [xx, xy, yy]) = (lump.centre.widen::<R>() - place, lump.spread);
    let inverse = R::one() / (offset.length_squared() + R::splat(law.core_squared()));
    let skew = Vector2::new(offset.dot(Vec2::new(xx, xy).widen()), offset.dot(Vec2::new(xy, yy).widen()));
    let skew = skew * (R::splat(2.0 * F::POWER) * inverse);
    let stretch = (R::splat(F::POWER + 1.0) * offset.dot(skew) - R::splat(F::POWER * (xx + yy))) * inverse;
    (offset * (R::one() + stretch) - skew) * (R::splat(lump.mass) * F::raise(inverse))
}

pub struct GroupSum<'a, F> {
    pub law: F,
    pub targets: &'a [Source],
    pub sources: &'a Sources,
    /// A packed vector for each target.
    pub sums: &'a [AtomicU64],
}

impl<F: Law> Kernel for GroupSum<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        for (targets, sums) in self.targets.chunks(LANES).zip(self.sums.chunks(LANES)) {
            let (mut x, mut y) = (Row::default(), Row::default());
            for (lane, target) in targets.iter().enumerate() {
                (x.0[lane], y.0[lane]) = (target.position.x, target.position.y);
            }
            let (places, mut total) = (Vector2::new(L::load(&x), L::load(&y)), Vector2::<L>::zero());
            for lump in &self.sources.lumps {
                total += of_lump(self.law, lump, places);
            }
            for point in &self.sources.points {
                total += of_point(self.law, point, places);
            }
            let (x, y) = (total.x.store(), total.y.store());
            for (lane, sum) in sums.iter().enumerate() {
                sum.store(pack(Vec2::new(x.0[lane], y.0[lane])), Relaxed);
            }
        }
    }
}
