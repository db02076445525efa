//! The curve of a path joint: a cubic spline through its points, with a frame that travels along it.
//!
//! Its curvature is continuous, so a body that turns with it is never jolted. A place on it is a number that grows by
//! one from each point to the next.

use plummet_core::math::{Quaternion, Real, Vector3};
use plummet_core::{Point, Quat, Result, Vec3, check, record};

/// Points that are closer than this, in metres, count as one.
pub const SAME_POINT: f32 = 1e-4;
/// With more, `f32` cannot tell the places between two of them apart well enough.
const MAX_POINTS: usize = 4096;
/// How many marks there are from one point to the next.
const MARKS: usize = 16;
/// Each round at least halves the error in the spline's second derivatives.
const ROUNDS: usize = 32;
const SEARCH_STEPS: usize = 12;
/// The sine of the tangent's angle with the vertical, under which the frame no longer seeks to be level.
const STEEP: f32 = 0.5;
/// The cosine of the largest turn from one mark to the next.
const KINK: f32 = 0.3;
/// What bends are banked against, in m/s².
const EARTH_GRAVITY: f32 = 9.81;
/// Gauss's rule for three points, from 0 to 1.
const QUADRATURE: [(f32, f32); 3] = [(0.112_701_67, 5.0 / 18.0), (0.5, 8.0 / 18.0), (0.887_298_35, 5.0 / 18.0)];

record! {
    /// A place on a curve, in the curve's own frame.
    pub struct Station<R> {
        pub point: Vector3<R>,
        /// Its x is the tangent, and its z is level where it can be, but for banking.
        pub frame: Quaternion<R>,
        /// How the frame turns, and how the tangent changes, for each metre travelled.
        pub turning: Vector3<R>,
        pub curvature: Vector3<R>,
        /// From the first point, with whole laps, in metres.
        pub distance: R,
        pub place: R,
        pub laps: R,
    }
}

#[derive(Clone, Copy)]
struct Mark {
    point: Vec3,
    distance: f32,
    /// The frame's z.
    side: Vec3,
}

pub struct Curve {
    /// That it was made from.
    pub points: Vec<Vec3>,
    /// The coefficients of each piece, from the constant up.
    pieces: Vec<[Vec3; 4]>,
    marks: Vec<Mark>,
    pub looping: bool,
    /// The speed that its bends are banked for, in m/s.
    pub banked_for: f32,
}

impl Curve {
    /// Through at least two points, or three for a loop, of which no neighbours coincide.
    pub fn new(points: &[Vec3], looping: bool) -> Self {
        let pieces = fit(points, looping);
        let mut curve = Self { points: points.into(), pieces, marks: Vec::new(), looping, banked_for: 0.0 };
        curve.mark();
        curve
    }

    /// The same for any points. `origin` is for the error's message.
    pub fn checked(points: &[Vec3], looping: bool, origin: Point) -> Result<Self> {
        let (least, what) = if looping { (3, "a looping path") } else { (2, "a path") };
        let mut legs = points.iter().zip(points.iter().skip(1).chain(points.first().filter(|_| looping)));
        if !(least..=MAX_POINTS).contains(&points.len()) || legs.any(|(&a, &b)| (a - b).length() < SAME_POINT) {
            let count = points.len();
            return Err(check::invalid(format!(
                "{what} needs {least} to {MAX_POINTS} different points, but has {count}"
            )));
        }
        let curve = Self::new(points, looping);
        match curve.kink().map(|point| (origin + point).to_array()) {
            Some(point) => Err(check::invalid(format!("the path doubles back on itself near {point:?}"))),
            None => Ok(curve),
        }
    }

    /// Rolls the frame of a level curve into each bend, so that a rider at this speed is pushed neither left nor right.
    pub fn banked(mut self, speed: f32) -> Result<Self> {
        self.banked_for = check::within("the speed that a path is banked for", speed, 0.0, check::MAX_SPEED)?;
        for index in (0..self.marks.len()).filter(|_| speed > 0.0) {
            let (place, side) = (index as f32 / MARKS as f32, self.marks[index].side);
            let lean = libm::atanf(speed * speed * self.station(place, 0.0).curvature.dot(side) / EARTH_GRAVITY);
            self.marks[index].side = Quat::from_axis_angle(self.tangent(place), lean) * side;
        }
        Ok(self)
    }

    pub fn length(&self) -> f32 {
        self.marks[self.marks.len() - 1].distance
    }

    /// The first point next to which it turns too sharply to be followed.
    pub fn kink(&self) -> Option<Vec3> {
        let slope = |mark: usize| self.at(mark as f32 / MARKS as f32)[1].try_normalize().unwrap_or_default();
        let mark = (1..self.marks.len()).find(|&mark| slope(mark - 1).dot(slope(mark)) < KINK)?;
        Some(self.marks[(mark + MARKS / 2) / MARKS * MARKS].point)
    }

    /// Points close enough together to draw it by.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> {
        self.marks.iter().map(|mark| mark.point)
    }

    fn end(&self) -> f32 {
        self.pieces.len() as f32
    }

    /// The point, and its first and second derivatives.
    fn at(&self, place: f32) -> [Vec3; 3] {
        let piece = (place as usize).min(self.pieces.len() - 1);
        let ([a, b, c, d], t) = (self.pieces[piece], place - piece as f32);
        [a + (b + (c + d * t) * t) * t, b + (c * 2.0 + d * (3.0 * t)) * t, c * 2.0 + d * (6.0 * t)]
    }

    fn tangent(&self, place: f32) -> Vec3 {
        self.at(place)[1].try_normalize().unwrap_or(Vec3::X)
    }

    fn length_between(&self, from: f32, to: f32) -> f32 {
        let speed = |&(share, weight): &(f32, f32)| self.at(from + (to - from) * share)[1].length() * weight;
        QUADRATURE.iter().map(speed).sum::<f32>() * (to - from)
    }

    /// Carries the frame along without twisting it, but for keeping it level.
    fn mark(&mut self) {
        let (count, place) = (self.pieces.len() * MARKS, |mark: usize| mark as f32 / MARKS as f32);
        let (mut distance, mut tangent) = (0.0, self.tangent(0.0));
        let mut side = tangent.cross(Vec3::Y).try_normalize().unwrap_or(Vec3::Z);
        for mark in 0..=count {
            distance += f64::from(self.length_between(place(mark.saturating_sub(1)), place(mark)));
            let before = std::mem::replace(&mut tangent, self.tangent(place(mark)));
            side = levelled(Quat::from_arc(before, tangent) * side, tangent);
            self.marks.push(Mark { point: self.at(place(mark))[0], distance: distance as f32, side });
        }
        if self.looping {
            // Whatever twist is left over is spread evenly, so that the frame comes back to itself.
            let (first, length) = (self.marks[0].side, self.length());
            let twist = f32::angle_of(side.dot(first), side.cross(first).dot(tangent));
            for index in 0..=count {
                let Mark { distance, side, .. } = self.marks[index];
                self.marks[index].side =
                    Quat::from_axis_angle(self.tangent(place(index)), twist * distance / length) * side;
            }
        }
    }

    /// The place that is nearest to `target` of all.
    pub fn nearest(&self, target: Vec3) -> f32 {
        let gap = |mark: &usize| (self.marks[*mark].point - target).length_squared();
        let mark = (0..self.marks.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        self.slide(target, [mark as f32 / MARKS as f32, 0.0])[0]
    }

    /// The station beside `target`, which was at a place and lap a moment ago. So a curve may cross itself.
    pub fn follow(&self, target: Vec3, from: [f32; 2]) -> Station<f32> {
        let [mut place, laps] = self.slide(target, from);
        let gap = |place: f32| (self.at(place)[0] - target).length();
        if gap(place) > 0.25 * self.at(place)[1].length() {
            // Only a body that has been put somewhere else gets so far away.
            place = Some(self.nearest(target)).filter(|&nearest| gap(nearest) < 0.5 * gap(place)).unwrap_or(place);
        }
        self.station(place, laps)
    }

    /// Newton's method on the distance to `target`.
    fn slide(&self, target: Vec3, [mut place, mut laps]: [f32; 2]) -> [f32; 2] {
        for _ in 0..SEARCH_STEPS {
            let [point, slope, bend] = self.at(place);
            let (gap, square) = (target - point, slope.length_squared());
            let step = gap.dot(slope) / (square - gap.dot(bend)).greater(0.5 * square);
            if !step.is_finite() {
                break;
            }
            place += step.within(-0.5, 0.5);
            let lap = if self.looping { libm::floorf(place / self.end()) } else { 0.0 };
            (place, laps) = ((place - lap * self.end()).within(0.0, self.end()), laps + lap);
            if step.abs() < 1e-4 {
                break;
            }
        }
        [place, laps]
    }

    pub fn station(&self, place: f32, laps: f32) -> Station<f32> {
        let ([point, slope, bend], x) = (self.at(place), self.tangent(place));
        let per_metre = 1.0 / slope.length().greater(1e-6);
        let curvature = (bend - x * bend.dot(x)) * (per_metre * per_metre);

        let mark = ((place * MARKS as f32) as usize).min(self.marks.len() - 2);
        let (from, to, start) = (self.marks[mark], self.marks[mark + 1], mark as f32 / MARKS as f32);
        let side = from.side.lerp(to.side, (place - start) * MARKS as f32);
        let y = side.cross(x).try_normalize().unwrap_or_else(|| x.perpendicular());
        let z = x.cross(y);
        let drift = (to.side - from.side) * (MARKS as f32 * per_metre) - curvature * side.dot(x);
        let turning = x.cross(curvature) - x * (drift.dot(y) / side.dot(z).greater(0.1));

        let distance = laps * self.length() + (from.distance + self.length_between(start, place));
        Station { point, frame: Quat::from_axes([x, y, z]), turning, curvature, distance, place, laps }
    }
}

/// Turns `side` about the tangent to the nearer of the two level directions; less so where the tangent is steep.
fn levelled(side: Vec3, tangent: Vec3) -> Vec3 {
    let level = tangent.cross(Vec3::Y);
    let share = (level.length() / STEEP).lesser(1.0);
    let level = level.try_normalize().map_or(side, |level| if level.dot(side) < 0.0 { -level } else { level });
    side.lerp(level, share * share * share).normalize()
}

/// The natural or periodic spline whose parameter is the length along the chords.
fn fit(points: &[Vec3], looping: bool) -> Vec<[Vec3; 4]> {
    let (count, pieces) = (points.len(), points.len() - usize::from(!looping));
    let chords: Vec<Vec3> = (0..pieces).map(|i| points[(i + 1) % count] - points[i]).collect();
    let spans: Vec<f32> = chords.iter().map(|chord| chord.length()).collect();
    let mut bends = vec![Vec3::ZERO; count];
    for _ in 0..ROUNDS {
        for i in usize::from(!looping)..pieces {
            let (before, after) = ((i + count - 1) % count, (i + 1) % count);
            let kink = chords[i] / spans[i] - chords[before] / spans[before];
            let rest = kink * 6.0 - bends[before] * spans[before] - bends[after] * spans[i];
            bends[i] = rest / (2.0 * (spans[before] + spans[i]));
        }
    }
    let piece = |i: usize| {
        let [from, to] = [i, (i + 1) % count].map(|point| bends[point] * (spans[i] * spans[i] / 6.0));
        [points[i], chords[i] - from * 2.0 - to, from * 3.0, to - from]
    };
    (0..pieces).map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use plummet_core::random::Random;

    #[test]
    fn a_station_gives_the_rates_of_its_point_and_frame() {
        let mut random = Random::new(3);
        for (looping, speed) in [(false, 0.0), (true, 0.0), (true, 3.0)] {
            let ring = (0..9).map(|i| Quat::from_axis_angle(Vec3::Y, 0.7 * i as f32) * Vec3::X * 5.0);
            let points: Vec<Vec3> = ring.map(|point| point + random.vector(1.0)).collect();
            let curve = Curve::new(&points, looping).banked(speed).unwrap();
            for (i, &point) in points.iter().enumerate() {
                assert!((curve.station(i as f32, 0.0).point - point).length() < 1e-5);
            }
            for mark in 0..curve.marks.len() - 1 {
                let [a, b, c] = [0.3, 0.5, 0.7].map(|share| curve.station((mark as f32 + share) / MARKS as f32, 0.0));
                let travel = c.distance - a.distance;
                assert!(((c.point - a.point) / travel - b.frame.axes()[0]).length() < 1e-3);
                assert!(((c.frame * a.frame.inverse()).to_rotation_vector() / travel - b.turning).length() < 2e-3);
            }
        }
    }
}
