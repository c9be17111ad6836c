//! What stops a run.

use std::fmt::{self, Display};

use mlirs_core::{Diagnostic, OpRef, Operation};

/// The result of a step, or of a part of one.
pub type Outcome<T = ()> = Result<T, Fault>;

/// Why a step cannot go on. The interpreter puts it at the op that the step belongs to.
pub struct Fault(pub(crate) Box<Cause>);

pub(crate) enum Cause {
    /// Words that follow `'name' op `.
    Message(String),
    /// The use of a poison value, with the number of its origin.
    Poison(u32),
    Placed(Diagnostic),
}

impl Fault {
    /// `message` follows `'name' op `.
    #[cold]
    pub fn new(message: impl Display) -> Self {
        Self(Box::new(Cause::Message(message.to_string())))
    }

    #[cold]
    pub(crate) fn poison(origin: u32) -> Self {
        Self(Box::new(Cause::Poison(origin)))
    }

    /// Adds a note at `op`, which is around the op that failed.
    #[cold]
    #[must_use]
    pub fn within<'m>(self, op: impl Operation<'m>, note: impl Display) -> Self {
        /// A deep recursion would give thousands.
        const MOST_NOTES: usize = 16;
        match *self.0 {
            Cause::Placed(error) if error.notes().len() < MOST_NOTES => error.with_related(op.emit_error(note)).into(),
            _ => self,
        }
    }

    pub(crate) fn at(self, op: OpRef<'_>) -> Diagnostic {
        match *self.0 {
            Cause::Placed(error) => error,
            _ => op.emit_op_error(self),
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Cause::Message(message) => f.write_str(message),
            Cause::Poison(_) => f.write_str("uses a value that is poison, or was never set"),
            Cause::Placed(error) => f.write_str(error.message()),
        }
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Fault {}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Self(Box::new(Cause::Placed(error)))
    }
}

/// A [`Fault`] with a formatted message.
#[macro_export]
macro_rules! fault {
    ($($message:tt)+) => {
        $crate::Fault::new(format_args!($($message)+))
    };
}

/// Returns a [`Fault`] with a formatted message, unless `condition` holds.
#[macro_export]
macro_rules! demand {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::fault!($($message)+));
        }
    };
}
