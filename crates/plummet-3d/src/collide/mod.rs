//! Contact between two pieces of geometry.
