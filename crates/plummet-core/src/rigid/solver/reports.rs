//! What the rest of the step needs to know of each body that has been solved.

/// A set of findings. A kinematic body has none.
#[derive(Clone, Copy, Default)]
pub struct Report(u8);

impl Report {
    /// It is not ready to sleep.
    pub const RESTLESS: Self = Self(1);
    /// It has gone far enough to be inside something, the more so if not where the narrow phase expected.
    pub const STRAYED: Self = Self(2);
    /// Its motion was not finite, so it has been stopped where it was.
    pub const OVERFLOWED: Self = Self(4);

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn only(self, holds: bool) -> Self {
        Self(self.0 * u8::from(holds))
    }

    #[inline(always)]
    pub fn has(self, finding: Self) -> bool {
        self.0 & finding.0 != 0
    }

    /// The seats at which the `reports` have this finding, which is expected to be rare.
    pub fn seats_in(self, reports: &[Self]) -> impl Iterator<Item = usize> {
        const RUN: usize = 64;
        let runs = reports.chunks(RUN).enumerate();
        let runs = runs.filter(move |(_, run)| run.iter().copied().fold(Self(0), Self::and).has(self));
        runs.flat_map(move |(nth, run)| (0..run.len()).filter(move |&i| run[i].has(self)).map(move |i| nth * RUN + i))
    }
}
