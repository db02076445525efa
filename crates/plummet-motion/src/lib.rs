//! Plummet's systems that need no world. Depend on `plummet` and use `plummet::motion`.
//!
//! Each is a plain value: a clone is a checkpoint, and goes on with the same bits. Lengths are in any one unit, and the
//! defaults suit pixels with y down.
//!
//! ```
//! # use plummet_motion::*;
//! let mut pendulum = DoublePendulum::new([200.0, 150.0], [2.1, 2.5])?;
//! let energy = pendulum.energy();
//! for _frame in 0..120 {
//!     pendulum.advance(1.0 / 60.0)?;
//! }
//! assert!((pendulum.bob1().distance(pendulum.bob2()) - 150.0).abs() < 0.001);
//! assert!((pendulum.energy() / energy - 1.0).abs() < 0.001);
//! # Ok::<(), Error>(())
//! ```

mod check;
mod digest;
mod field;
mod ik;
mod layout;
mod nbody;
mod pendulum;

pub use ik::{IkChain, IkSolver};
pub use layout::{Edge, ForceLayout};
pub use nbody::{Cluster, Disk, NBody, PointMass};
pub use pendulum::DoublePendulum;
pub use plummet_core::lanes::Simd;
pub use plummet_core::{Error, ErrorKind, Result, Vec2};
