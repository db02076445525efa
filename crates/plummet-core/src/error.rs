//! The one error type.

use std::fmt;

/// The result of any call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call has changed nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad class of an [`Error`]; its message has the particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number is not finite or is out of range.
    InvalidValue,
    /// A shape has no size, or its data contradict each other.
    InvalidShape,
    /// A handle names something that has been removed.
    StaleHandle,
    /// The request makes no sense for this kind of object.
    Unsupported,
    /// A stated limit would be passed.
    LimitExceeded,
    /// A file could not be read or written.
    Io,
    /// A file's contents are damaged, or are not what its name says.
    InvalidFile,
}

impl Error {
    /// An error whose message names the cause.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Puts what the error is about, such as a file or a body, in front of its message.
    #[must_use]
    pub fn about(self, subject: impl fmt::Display) -> Self {
        Self { kind: self.kind, message: format!("{subject}: {}", self.message) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// `main` prints a returned error with `Debug`, so this reads as a sentence too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({:?})", self.message, self.kind)
    }
}

impl std::error::Error for Error {}
