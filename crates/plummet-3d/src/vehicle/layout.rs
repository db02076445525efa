//! What follows from where the wheels are: axles, driven wheels, tracks, and each wheel's share of the weight.

use super::machine::{Corner, Machine, Rotor};
use super::{Side, Wheel};
use plummet_core::math::Real;
use plummet_core::{Error, ErrorKind, Result, Vec3, check};

const MAX_WHEELS: usize = 256;
/// Wheels share an axle if they are within this share of the wheelbase in z.
const AXLE_SPAN: f32 = 0.25;
/// However far off the centre of mass is, a wheel is sprung for this much of an equal share of the weight.
const LEAST_SHARE: f32 = 0.2;

pub(super) fn check_wheels(wheels: &[Wheel], tracked: bool) -> Result<()> {
    if wheels.is_empty() {
        return Err(check::invalid("a vehicle has no wheels, but needs at least one"));
    }
    if wheels.len() > MAX_WHEELS {
        let message = format!("a vehicle has {} wheels, but can have at most {MAX_WHEELS}", wheels.len());
        return Err(Error::new(ErrorKind::LimitExceeded, message));
    }
    for (index, wheel) in wheels.iter().enumerate() {
        wheel.check().map_err(|error| error.about(format_args!("wheel {index}")))?;
    }
    let has = |side: Side| wheels.iter().any(|wheel| wheel.side() == Some(side));
    if tracked && !(has(Side::Left) && has(Side::Right) && wheels.iter().all(|wheel| wheel.side().is_some())) {
        return Err(check::invalid("tracks need wheels on both sides of x = 0, and none on it"));
    }
    Ok(())
}

impl Wheel {
    pub(super) fn side(&self) -> Option<Side> {
        (self.mount.x != 0.0).then_some(if self.mount.x > 0.0 { Side::Left } else { Side::Right })
    }

    /// Where its hub is with no load.
    pub(super) fn place(&self) -> Vec3 {
        self.hub(self.suspension_length)
    }
}

impl Machine {
    pub fn wheels(&self) -> impl Iterator<Item = &Wheel> + Clone {
        self.corners.iter().map(|corner| &corner.wheel)
    }

    /// The z of the last hub and of the first.
    pub fn span(&self) -> [f32; 2] {
        let along = self.wheels().map(|wheel| wheel.place().z);
        along.fold([f32::MAX, f32::MIN], |[rear, front], z| [rear.lesser(z), front.greater(z)])
    }

    /// Joins the wheels up, whenever one has changed.
    pub fn lay_out(&mut self) {
        let [rear, front] = self.span();
        let (reach, tracked) = (AXLE_SPAN * (front - rear), self.hull.tracked);
        let flagged = self.wheels().any(|wheel| wheel.driven);
        self.rotors.resize(if tracked { 1 } else { self.corners.len() }, Rotor::default());
        for index in 0..self.corners.len() {
            let z = self.corners[index].wheel.place().z;
            let driven = match flagged {
                true => self.wheels().any(|other| other.driven && (other.place().z - z).abs() <= reach),
                false => z - rear <= reach,
            };
            let rotor = if tracked { 0 } else { index };
            self.rotors[rotor] = Rotor { driven: driven || tracked, transfer: 0.0, ..self.rotors[rotor] };
            let partner = self.opposite(index, reach).filter(|&other| self.opposite(other, reach) == Some(index));
            let corner = &mut self.corners[index];
            (corner.rotor, corner.partner) = (rotor as u32, partner.map(|other| other as u32));
        }
    }

    /// The wheel on the other side of its axle that is nearest to its mirror image.
    fn opposite(&self, index: usize, reach: f32) -> Option<usize> {
        let own = self.corners[index].wheel.place();
        let places = self.wheels().map(Wheel::place).enumerate();
        let distance = |place: Vec3| (place - Vec3::new(-own.x, own.y, own.z)).length_squared();
        let across = places.filter(|(_, place)| place.x * own.x < 0.0 && (place.z - own.z).abs() <= reach);
        across.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map(|(other, _)| other)
    }

    /// The wheel that turns a track: its first driven one, or else its rearmost.
    pub fn sprocket(&self, side: Option<Side>) -> Option<&Wheel> {
        let wheels = self.wheels().filter(|wheel| wheel.side() == side);
        wheels.clone().find(|wheel| wheel.driven).or_else(|| wheels.min_by(|a, b| a.mount.z.total_cmp(&b.mount.z)))
    }
}

/// Sets `shares` to the most even shares of the weight that balance about `centre`. With springs in that proportion, the
/// chassis sits level and bounces without pitching.
pub(super) fn share_weight(corners: &[Corner], centre: Vec3, shares: &mut Vec<f32>) {
    let even = 1.0 / corners.len() as f32;
    shares.clear();
    let places = corners.iter().map(|corner| corner.wheel.place());
    let middle = places.clone().fold(Vec3::ZERO, |sum, place| sum + place) * even;
    let offsets = places.map(|place| place - middle);
    let add = |[xx, xz, zz]: [f32; 3], at: Vec3| [xx + at.x * at.x, xz + at.x * at.z, zz + at.z * at.z];
    let [xx, xz, zz] = offsets.clone().fold([0.0; 3], add);
    // Wheels in a line can balance nothing across it.
    let slack = 1e-4 * (xx + zz) + 1e-9;
    let ([xx, zz], off) = ([xx + slack, zz + slack], centre - middle);
    let slope = Vec3::new(zz * off.x - xz * off.z, 0.0, xx * off.z - xz * off.x) / (xx * zz - xz * xz);
    shares.extend(offsets.map(|offset| (even + slope.dot(offset)).within(LEAST_SHARE * even, 1.0)));
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
}
