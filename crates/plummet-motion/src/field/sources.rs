//! What acts on a point: other points nearby, and lumps of them further off.

use plummet_core::Vec2;

#[derive(Clone, Copy, Default)]
pub struct Source {
    pub position: Vec2,
    pub mass: f32,
    /// In the caller's order.
    pub index: u32,
}

/// Many points, as they look from afar.
///
/// In a plane the errors of plain centres of mass do not cancel, and come to 4% of an even swarm's gravity at a theta of
/// 0.7. A lump therefore keeps its second moments too.
#[derive(Clone, Copy, Default)]
pub struct Lump {
    pub centre: Vec2,
    pub mass: f32,
    /// The means of xx, xy and yy about the centre, by mass.
    pub spread: [f32; 3],
}

impl From<&Source> for Lump {
    fn from(point: &Source) -> Self {
        Self { centre: point.position, mass: point.mass, spread: [0.0; 3] }
    }
}

impl Lump {
    /// The sums are taken about the first part, so that a small lump far from the origin keeps its digits.
    pub fn of(parts: impl Iterator<Item = Self>) -> Self {
        let mut parts = parts.peekable();
        let origin = parts.peek().map_or(Vec2::ZERO, |first| first.centre);
        let (mut total, mut sums) = (0.0, [0.0; 5]);
        for part in parts {
            let (mass, [x, y]) = (f64::from(part.mass), (part.centre - origin).to_array().map(f64::from));
            let [xx, xy, yy] = part.spread.map(f64::from);
            let terms = [x, y, xx + x * x, xy + x * y, yy + y * y];
            sums = std::array::from_fn(|i| sums[i] + mass * terms[i]);
            total += mass;
        }
        let per_mass = if total > 0.0 { 1.0 / total } else { 0.0 };
        let [x, y, xx, xy, yy] = sums.map(|sum| sum * per_mass);
        let spread = [xx - x * x, xy - x * y, yy - y * y].map(|moment| moment as f32);
        Self { centre: origin + Vec2::new(x as f32, y as f32), mass: total as f32, spread }
    }
}

pub struct Sources {
    pub points: Vec<Source>,
    pub lumps: Vec<Lump>,
}

impl Default for Sources {
    /// With several times the usual room, so that moving points do not make a step allocate.
    fn default() -> Self {
        Self { points: Vec::with_capacity(2048), lumps: Vec::with_capacity(1024) }
    }
}

impl Sources {
    pub fn clear(&mut self) {
        self.points.clear();
        self.lumps.clear();
    }
}
