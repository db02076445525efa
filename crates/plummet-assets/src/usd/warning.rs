//! What an import left out or had to guess.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Something in a file that is flawed, or that is not simulated as written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    prim: String,
    message: String,
}

impl Warning {
    pub(super) fn new(prim: impl Into<String>, message: impl Into<String>) -> Self {
        Self { prim: prim.into(), message: message.into() }
    }

    /// The path of the prim that it is about; `/` for the whole stage.
    pub fn prim(&self) -> &str {
        &self.prim
    }

    /// What is wrong, and what was done about it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.prim, self.message)
    }
}
