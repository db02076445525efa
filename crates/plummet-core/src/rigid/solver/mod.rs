//! The constraint solver: soft constraints in substeps (after Catto's "Solver2D"), arranged as Andersen's RATTLE so
//! that motion is right to second order.
//!
//! ```text
//! load bodies, prepare constraints
//! each substep:  kick ─ bounce ─ push ─ drift ─ aim joints ─ relax
//! unload bodies
//! ```
//!
//! - **Kick.** A body's velocity changes by as much as it did in the last substep. That repeats gravity and every
//!   constraint's impulse at once, so contacts need no pass of their own to start warm. Half of the kick is held
//!   back until after the drift.
//! - **Bounce.** Contacts with restitution that close during the substep exchange their impulse at that moment.
//! - **Push.** Constraints correct the velocities so that the drift will keep them satisfied.
//! - **Drift.** Bodies move, and joints then take their new directions.
//! - **Relax.** Constraints remove what the push added only to correct positions. Friction acts here.
//!
//! Where relaxation alone would fail, a direct solve opens both the push and the relax.
//!
//! Links tie up to four bodies each. They take part in the direct solve, and are then relaxed one at a time. Guests, such as
//! soft bodies, bring their own solver and are visited in each pass.
//!
//! The plan deals awake bodies into groups of whole islands, and each group's constraints into
//! colours, within which no two share a dynamic body. A small group is taken through all its substeps by one
//! worker, in cache; a large one is shared out stage by stage among whoever is free. Either way the result is the same.

mod axes;
mod colouring;
mod direct;
mod forward;
mod guests;
mod islands;
mod kernels;
mod links;
mod plan;
mod points;
mod reports;
mod schedule;
#[allow(unsafe_code)]
mod seats;
mod sorter;
#[allow(unsafe_code)]
mod stages;
mod substep;
mod ties;

pub use axes::{AxisRule, AxisSet, Drive, Progress, Tempo, UNBOUNDED};
pub use direct::{Equation, FRICTIONS, MAX_EQUATIONS};
pub use guests::{Guests, Host, Visit};
pub use islands::Islands;
pub use kernels::{Gauge, JointEnds, Kernels, KickInputs, Motion, Pass};
pub use points::{Balance, ContactPoint, Give, PAIR, Points, gentle_share, may_linger};
pub use reports::Report;
pub(super) use schedule::Solver;
pub use seats::{Column, Seats};
pub(super) use sorter::Sorter;
pub use substep::{Softness, Substep, retention};
