//! The stretch of a line that lies within a half-space, a ball or a band, from which every convex solid is made.

use crate::geometry::Band;
use crate::geometry::double::Double3;
use std::hint::select_unpredictable;

/// The points `origin + time * direction`. The direction may have any length.
#[derive(Clone, Copy)]
pub struct Line {
    pub origin: Double3,
    pub direction: Double3,
}

/// Where a line passes through a boundary.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub time: f64,
    /// Outwards, of any length.
    pub normal: Double3,
}

#[derive(Clone, Copy)]
pub struct Span {
    pub entry: Crossing,
    pub exit: Crossing,
}

impl Span {
    pub const ALL: Self = Self {
        entry: Crossing { time: f64::NEG_INFINITY, normal: Double3([0.0; 3]) },
        exit: Crossing { time: f64::INFINITY, normal: Double3([0.0; 3]) },
    };

    /// The part of it where `normal · point <= offset`.
    #[inline]
    pub fn behind(mut self, line: Line, normal: Double3, offset: f64) -> Option<Self> {
        let (depth, speed) = (offset - normal.dot(line.origin), normal.dot(line.direction));
        let time = depth / speed;
        if speed < 0.0 && time > self.entry.time {
            self.entry = Crossing { time, normal };
        } else if speed > 0.0 && time < self.exit.time {
            self.exit = Crossing { time, normal };
        }
        (self.entry.time <= self.exit.time && (speed != 0.0 || depth >= 0.0)).then_some(self)
    }

    /// The part of it where `axis · point` is from `low` to `high`.
    #[inline]
    pub fn between(self, line: Line, axis: Double3, [low, high]: [f64; 2]) -> Option<Self> {
        self.behind(line, axis, high)?.behind(line, axis * -1.0, -low)
    }

    /// The span of a convex solid, from the spans of parts that cover its boundary.
    #[inline]
    pub fn union(parts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        parts.into_iter().flatten().reduce(|a, b| Self {
            entry: if b.entry.time < a.entry.time { b.entry } else { a.entry },
            exit: if b.exit.time > a.exit.time { b.exit } else { a.exit },
        })
    }
}

/// A line's span behind many numbered planes, found without a branch: which way each faces is anyone's guess.
pub struct Cuts {
    entry: (f64, usize),
    exit: (f64, usize),
    outside: bool,
}

impl Cuts {
    pub const NONE: Self = Self { entry: (f64::NEG_INFINITY, 0), exit: (f64::INFINITY, 0), outside: false };

    /// The line starts `depth` behind the plane, and heads out at `speed`.
    #[inline(always)]
    pub fn add(&mut self, plane: usize, depth: f64, speed: f64) {
        let cut = (depth / speed, plane);
        self.entry = select_unpredictable((speed < 0.0) & (cut.0 > self.entry.0), cut, self.entry);
        self.exit = select_unpredictable((speed > 0.0) & (cut.0 < self.exit.0), cut, self.exit);
        self.outside |= (speed == 0.0) & (depth < 0.0);
    }

    #[inline(always)]
    pub fn span(self, normal: impl Fn(usize) -> Double3) -> Option<Span> {
        let crossing = |(time, plane)| Crossing { time, normal: normal(plane) };
        (self.entry.0 <= self.exit.0 && !self.outside)
            .then(|| Span { entry: crossing(self.entry), exit: crossing(self.exit) })
    }
}

impl Line {
    #[inline]
    pub fn at(self, time: f64) -> Double3 {
        self.origin + self.direction * time
    }

    /// The same line as seen from `point`.
    #[inline]
    pub fn seen_from(self, point: Double3) -> Self {
        Self { origin: self.origin - point, ..self }
    }

    /// Within a ball about the origin.
    #[inline]
    pub fn in_ball(self, radius: f64) -> Option<Span> {
        let (a, b) = (self.direction.dot(self.direction), self.origin.dot(self.direction));
        let discriminant = b * b - a * (self.origin.dot(self.origin) - radius * radius);
        (discriminant >= 0.0).then(|| {
            let crossing = |time: f64| Crossing { time, normal: self.at(time) };
            Span { entry: crossing((-b - discriminant.sqrt()) / a), exit: crossing((-b + discriminant.sqrt()) / a) }
        })
    }

    /// Within a band, closed at both ends, that stands along the unit vector `axis`.
    #[inline]
    pub fn in_band(self, axis: Double3, band: Band) -> Option<Span> {
        let mut span = Span::ALL.between(self, axis, band.heights)?;
        let (height, climb) = (self.origin.dot(axis), self.direction.dot(axis));
        let across = Self { origin: self.origin - axis * height, direction: self.direction - axis * climb };
        let (radius, widening) = (band.radius_at(height), band.slope * climb);
        // The line is within the endless double cone where a t² + 2 b t + c is negative.
        let a = across.direction.dot(across.direction) - widening * widening;
        let b = across.origin.dot(across.direction) - radius * widening;
        let c = across.origin.dot(across.origin) - radius * radius;
        if a == 0.0 && b == 0.0 {
            return (c <= 0.0).then_some(span);
        }
        let (entry, exit) = falling_and_rising_roots(a, b, c)?;
        let crossing =
            |time: f64| Crossing { time, normal: across.at(time) - axis * (band.slope * (radius + widening * time)) };
        // A line that is steeper than the side has one root on this cone, and one on its mirror image past the tip.
        if entry > span.entry.time && (a >= 0.0 || widening > 0.0) {
            span.entry = crossing(entry);
        }
        if exit < span.exit.time && (a >= 0.0 || widening < 0.0) {
            span.exit = crossing(exit);
        }
        (span.entry.time <= span.exit.time).then_some(span)
    }
}

/// Where `a t² + 2 b t + c` passes down and up through zero. With `a` negative, roots are known to exist.
#[inline]
fn falling_and_rising_roots(a: f64, b: f64, c: f64) -> Option<(f64, f64)> {
    let discriminant = b * b - a * c;
    if discriminant <= 0.0 {
        return (a < 0.0 || discriminant == 0.0).then(|| (-b / a, -b / a));
    }
    // Each root in the form in which nothing cancels.
    let sum = b.abs() + discriminant.sqrt();
    Some(if b < 0.0 { (c / sum, sum / a) } else { (-sum / a, -c / sum) })
}
