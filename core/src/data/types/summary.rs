//! What is known about a type or attribute without walking it.

use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

use hashbrown::DefaultHashBuilder;

use super::Opaque;

/// Facts that are worked out from the children's facts when a type or attribute is made.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    /// Roughly the bytes that it prints with every alias written out. Saturates.
    pub size: u64,
    /// Levels of nesting below it.
    pub depth: u32,
    /// Levels down to the deepest thing that has an alias, counting both; 0 if there is none. Aliases sort by it.
    pub alias_depth: u16,
    /// Its text depends on the file around it or on print options, and so cannot be cached.
    pub varies: bool,
    /// It holds a `distinct` attribute or a resource, which equals only itself.
    pub has_identity: bool,
    /// It holds a symbol reference, or text that may be one.
    pub names_symbol: bool,
    /// It holds data that was left out, so it may differ from one that looks the same.
    pub is_elided: bool,
}

impl Summary {
    pub const SCALAR: Summary = Summary::leaf(4);

    pub const fn leaf(size: usize) -> Summary {
        Summary {
            size: size as u64,
            depth: 0,
            alias_depth: 0,
            varies: false,
            has_identity: false,
            names_symbol: false,
            is_elided: false,
        }
    }

    /// That of a type or attribute that no dialect has read.
    pub fn opaque(opaque: &Opaque) -> Summary {
        Summary {
            names_symbol: opaque.data().contains(&b'@'),
            is_elided: memchr::memmem::find(opaque.data(), b"__elided__").is_some(),
            ..Summary::leaf(opaque.dialect().as_bytes().len() + opaque.data().len())
        }
    }

    /// Accounts for one more child.
    #[must_use]
    pub fn holding(self, child: Summary) -> Summary {
        let alias_depth = if child.alias_depth == 0 { 0 } else { child.alias_depth.saturating_add(1) };
        Summary {
            size: self.size.saturating_add(child.size).saturating_add(2),
            depth: self.depth.max(child.depth.saturating_add(1)),
            alias_depth: self.alias_depth.max(alias_depth),
            varies: self.varies | child.varies,
            has_identity: self.has_identity | child.has_identity,
            names_symbol: self.names_symbol | child.names_symbol,
            is_elided: self.is_elided | child.is_elided,
        }
    }

    #[must_use]
    pub fn holding_all(self, children: impl IntoIterator<Item = Summary>) -> Summary {
        children.into_iter().fold(self, Summary::holding)
    }

    #[must_use]
    pub fn aliased(self) -> Summary {
        Summary { alias_depth: self.alias_depth.max(1), varies: true, ..self }
    }

    #[must_use]
    pub fn with_identity(self) -> Summary {
        Summary { has_identity: true, ..self }
    }

    #[must_use]
    pub fn varying(self) -> Summary {
        Summary { varies: true, ..self }
    }
}

/// A hash that is the same on every thread, for the life of the process.
pub(crate) fn hash_of(value: &impl Hash) -> u64 {
    static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);
    HASHER.hash_one(value)
}
