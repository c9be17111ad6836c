//! What a caller can choose about printing.

/// How to write IR as text.
#[derive(Clone, Debug)]
pub struct PrintOptions {
    pub(crate) generic: bool,
    pub(crate) debug_info: bool,
    pub(crate) local_scope: bool,
    pub(crate) elide_elements_larger_than: Option<u64>,
    pub(crate) elide_resources_larger_than: Option<u64>,
    pub(crate) hex_elements_larger_than: Option<u64>,
    pub(crate) names_from_locations: bool,
    pub(crate) skip_regions: bool,
    pub(crate) threads: usize,
    /// The release to write for, which is known to be able to express the module.
    pub(crate) release: Option<u32>,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            generic: false,
            debug_info: false,
            local_scope: false,
            elide_elements_larger_than: None,
            elide_resources_larger_than: None,
            hex_elements_larger_than: Some(100),
            names_from_locations: false,
            skip_regions: false,
            threads: 0,
            release: None,
        }
    }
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

    /// Prints a constant of more elements than this in hexadecimal, or none. The default is 100.
    #[must_use]
    pub fn hex_elements_larger_than(self, elements: impl Into<Option<u64>>) -> Self {
        Self { hex_elements_larger_than: elements.into(), ..self }
    }

    /// Calls a value after the first name in its location, as `%sum` for `loc("sum")`. Off by default.
    #[must_use]
    pub fn names_from_locations(self, names_from_locations: bool) -> Self {
        Self { names_from_locations, ..self }
    }

    /// Prints `{...}` for each region. Off by default.
    #[must_use]
    pub fn skip_regions(self, skip_regions: bool) -> Self {
        Self { skip_regions, ..self }
    }

    /// The most threads to use; 0, the default, means all of the rayon pool's. The result does not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}
