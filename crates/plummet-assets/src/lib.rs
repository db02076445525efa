//! Scene files for Plummet. Depend on `plummet` with its feature `usd` instead, which re-exports [`usd`].

pub mod usd;
