//! Vehicles: a chassis on sprung wheels, which are probes rather than bodies.
//!
//! Each step, an awake vehicle steers and probes for the ground. It is then a guest of the solver, whose hosts are its
//! chassis and the dynamic bodies under its wheels.

pub(crate) mod archive;
mod builder;
mod edit;
mod fleet;
mod layout;
mod machine;
mod probe;
mod solve;
mod steering;
mod tuning;
mod view;
mod wheel;
mod wheel_view;

pub use builder::{Vehicle, VehicleHandle};
pub use edit::VehicleMut;
pub(crate) use fleet::{Fleet, Scratch, invite, keep_results};
pub use tuning::{Differential, Tuning, WheelProbe};
pub use view::{Side, VehicleRef};
pub use wheel::Wheel;
pub(crate) use wheel_view::edges;
pub use wheel_view::{WheelContact, WheelRef};
