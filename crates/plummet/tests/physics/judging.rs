//! What the tests of both dimensions share.

pub use plummet_core::random::Random;

pub const DT: f32 = 1.0 / 60.0;
pub const G: f32 = 9.81;

/// Asserts that a value is within a tolerance of the right one.
#[track_caller]
pub fn near(value: impl Into<f64>, right: impl Into<f64>, tolerance: impl Into<f64>, what: impl std::fmt::Display) {
    let (value, right, tolerance) = (value.into(), right.into(), tolerance.into());
    assert!((value - right).abs() <= tolerance, "{what}: {value} is not {right} within {tolerance}");
}

#[track_caller]
pub fn under(value: impl Into<f64>, limit: impl Into<f64>, what: impl std::fmt::Display) {
    let (value, limit) = (value.into(), limit.into());
    assert!(value < limit, "{what}: {value} is not under {limit}");
}

/// The first member of a family is the scene as stated; the others scale each of its numbers by up to `spread`.
pub struct Family {
    pub member: u64,
    pub random: Random,
}

pub fn family(members: u64) -> impl Iterator<Item = Family> {
    (0..members).map(|member| Family { member, random: Random::new(member) })
}

impl Family {
    pub fn around(&mut self, value: f32, spread: f32) -> f32 {
        if self.member == 0 { value } else { value * self.random.range(1.0 - spread, 1.0 + spread) }
    }
}

impl std::fmt::Display for Family {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "member {}", self.member)
    }
}
