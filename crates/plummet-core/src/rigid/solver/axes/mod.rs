//! The axes of a joint, each locked, limited, powered or free: three in a plane and six in space. A space says where
//! they point and how they answer to each other's impulses.
//!
//! The locked axes are swept out of the matrix of those answers (Goodnight's sweep operator). What is left says how the
//! other axes answer with the locks holding, so a motor or a limit feels the whole body that it turns, and the locks'
//! impulses then follow exactly.

mod equations;
mod relax;
mod rule;
mod tempo;

pub use relax::Progress;
pub use rule::{AxisRule, Drive, UNBOUNDED};
pub use tempo::Tempo;

use crate::lanes::Lanes;
use crate::record;

/// An axis that gives less than this share of what it does by itself is already held by the others.
const REDUNDANT: f32 = 2e-6;

record! {
    pub struct AxisSet<R, const N: usize> {
        pub rules: [AxisRule<R>; N],
        /// The stiffness and damping of the limits, for each unit of mass; zero if they are hard.
        pub cushion: [R; 2],
        /// The impulses over a substep of the locks and limits, and of the motors.
        pub holding: [R; N],
        pub driving: [R; N],
        pub positions: [R; N],
        /// What the kick gives each motor's axis in each half of this substep.
        halves: [R; N],
        /// The part of each motor's impulse that belongs to the other half of the substep than this one.
        elsewhere: [R; N],
        /// How fast each axis moves for a unit impulse along each.
        pub answers: [[R; N]; N],
        pub swept: [[R; N]; N],
    }
}

impl<L: Lanes, const N: usize> AxisSet<L, N> {
    /// Takes up a joint at the start of a step.
    #[inline(always)]
    pub fn start(&mut self, rules: [AxisRule<L>; N], cushion: [L; 2], [holding, driving]: [[L; N]; 2]) {
        (self.rules, self.cushion, self.holding, self.driving) = (rules, cushion, holding, driving);
        self.halve();
    }

    /// What each axis is given over a substep.
    #[inline(always)]
    pub fn impulses(&self) -> [L; N] {
        let mut impulses = self.holding;
        for (impulse, &driving) in impulses.iter_mut().zip(&self.driving) {
            *impulse += driving;
        }
        impulses
    }

    /// Splits the motors' impulses as the next kick will.
    #[inline(always)]
    fn halve(&mut self) {
        for (half, &whole) in self.halves.iter_mut().zip(&self.driving) {
            *half = whole * L::splat(0.5);
        }
        self.elsewhere = self.halves;
    }

    /// Follows a change in the answers.
    #[inline(always)]
    pub fn sweep(&mut self) {
        self.swept = self.answers;
        for pivot in 0..N {
            let locked = self.rules[pivot].locks();
            if !L::any(locked) {
                continue;
            }
            let (row, inverse) = (self.swept[pivot], self.mass(pivot).only(locked));
            for i in 0..N {
                let share = row[i] * inverse;
                for (j, &other) in row.iter().enumerate().skip(i) {
                    let entry = self.swept[i][j] - share * other;
                    (self.swept[i][j], self.swept[j][i]) = (entry, entry);
                }
            }
            for (i, &entry) in row.iter().enumerate() {
                let entry = L::select(locked, if i == pivot { -inverse } else { entry * inverse }, entry);
                (self.swept[i][pivot], self.swept[pivot][i]) = (entry, entry);
            }
        }
    }

    /// What an axis that has not been swept moves while those that have hold.
    #[inline(always)]
    fn mass(&self, axis: usize) -> L {
        let answer = self.swept[axis][axis];
        answer.inverse_or_zero().only(answer.above(self.answers[axis][axis] * L::splat(REDUNDANT)))
    }
}
