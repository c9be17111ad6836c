//! What a caller can choose about printing.

/// How to write IR as text.
#[derive(Clone, Debug, Default)]
pub struct PrintOptions {
    pub(crate) generic: bool,
    pub(crate) debug_info: bool,
    pub(crate) local_scope: bool,
    pub(crate) elide_elements_larger_than: Option<u64>,
    pub(crate) elide_resources_larger_than: Option<u64>,
    pub(crate) threads: usize,
}

impl PrintOptions {
    /// Prints every op in generic form. Off by default.
    #[must_use]
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Prints locations. Off by default.
    #[must_use]
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Writes out what would have an alias, and leaves out the file's resources. Off by default.
    #[must_use]
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Prints `dense_resource<__elided__>` for a constant of more elements than this, unless it is a splat.
    #[must_use]
    pub fn elide_elements_larger_than(self, elements: impl Into<Option<u64>>) -> Self {
        Self { elide_elements_larger_than: elements.into(), ..self }
    }

    /// Leaves out a resource whose text has more characters than this.
    #[must_use]
    pub fn elide_resources_larger_than(self, characters: impl Into<Option<u64>>) -> Self {
        Self { elide_resources_larger_than: characters.into(), ..self }
    }

    /// The most threads to use; 0, the default, means one for each core. The result does not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}
