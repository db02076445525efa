//! From plain data to the engine's objects.

mod shapes;

pub(super) use shapes::shapes;
