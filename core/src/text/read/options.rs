//! What a caller can choose about parsing.

use crate::base::Limits;

/// How to read a file.
#[derive(Clone, Debug)]
pub struct ParseOptions {
    pub(crate) allow_unregistered_dialects: bool,
    pub(crate) implicit_module: bool,
    pub(crate) verify: bool,
    pub(crate) strict: bool,
    pub(crate) source_ranges: bool,
    pub(crate) input_release: Option<u32>,
    pub(crate) other_releases: bool,
    pub(crate) threads: usize,
    pub(crate) limits: Limits,
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self {
            allow_unregistered_dialects: false,
            implicit_module: true,
            verify: true,
            strict: false,
            source_ranges: false,
            input_release: None,
            other_releases: true,
            threads: 0,
            limits: Limits::default(),
        }
    }
}

impl ParseOptions {
    /// Accepts ops in generic form, types and attributes of dialects that are not registered. Off by default.
    #[must_use]
    pub fn allow_unregistered_dialects(self, allow_unregistered_dialects: bool) -> Self {
        Self { allow_unregistered_dialects, ..self }
    }

    /// Wraps the ops of the file in a `builtin.module` unless they are one. On by default; when it is off, the
    /// file must hold exactly one op.
    #[must_use]
    pub fn implicit_module(self, implicit_module: bool) -> Self {
        Self { implicit_module, ..self }
    }

    /// Verifies what was read. On by default.
    #[must_use]
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// Turns every warning into an error. Off by default.
    #[must_use]
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Notes where each op and value is written, for [`OpRef::source_range`](crate::OpRef::source_range) and its like.
    /// Off by default, since it takes time and memory.
    #[must_use]
    pub fn source_ranges(self, source_ranges: bool) -> Self {
        Self { source_ranges, ..self }
    }

    /// Says which release of MLIR wrote the input. Without this, that is told from the input itself.
    #[must_use]
    pub fn input_release(self, release: impl Into<Option<u32>>) -> Self {
        Self { input_release: release.into(), ..self }
    }

    /// Reads text again as other releases if the first reading fails. On by default; without it, errors come sooner.
    #[must_use]
    pub fn other_releases(self, other_releases: bool) -> Self {
        Self { other_releases, ..self }
    }

    /// The most threads to use; 0, the default, means all of the rayon pool's. The result does not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The sizes past which input is refused.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }
}
