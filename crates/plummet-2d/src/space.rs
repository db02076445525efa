//! Two dimensions, as the rigid pipeline sees them.

#[derive(Clone, Default)]
pub struct Space2;
