//! Shapes as users describe them.
