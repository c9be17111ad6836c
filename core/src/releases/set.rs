//! Sets of releases.

use std::fmt;

use super::{NEWEST, OLDEST};

/// Some releases of MLIR. Its methods say how they differ from today's IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Releases(pub(super) u32);

/// The releases up to and including `last`.
pub const fn until(last: u32) -> Releases {
    between(OLDEST, last)
}

/// The releases from `first` on.
pub const fn since(first: u32) -> Releases {
    between(first, NEWEST)
}

/// One release.
pub const fn only(release: u32) -> Releases {
    between(release, release)
}

/// The releases from `first` up to and including `last`. It leaves out those that are not read at all.
pub const fn between(first: u32, last: u32) -> Releases {
    let (first, last) = (if first < OLDEST { OLDEST } else { first }, if last > NEWEST { NEWEST } else { last });
    Releases(if first > last { 0 } else { (2 << last) - (1 << first) })
}

impl Releases {
    pub(crate) const ALL: Self = since(OLDEST);

    /// Whether `release` is one of them.
    pub const fn contains(self, release: u32) -> bool {
        self.0 & only(release).0 != 0
    }

    pub(crate) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(crate) fn newest(self) -> Option<u32> {
        self.0.checked_ilog2()
    }
}

impl fmt::Display for Releases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.trailing_zeros(), self.newest()) {
            (_, None) => f.write_str("no MLIR"),
            (first, Some(last)) if first == last => write!(f, "MLIR {first}"),
            (first, Some(last)) => write!(f, "MLIR {first} to {last}"),
        }
    }
}
