//! The names of files, which are freed with the last location or diagnostic that holds them.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use hashbrown::DefaultHashBuilder;

/// What locations and diagnostics call a file. Cloning one shares it.
#[derive(Clone)]
pub struct FileName(Arc<Spelling>);

struct Spelling {
    bytes: Box<[u8]>,
    /// Every location is hashed as it is made, and many have one name.
    hash: u64,
}

impl FileName {
    /// A copy of `name`.
    pub fn new(name: impl AsRef<[u8]>) -> Self {
        static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);
        let bytes = name.as_ref();
        Self(Arc::new(Spelling { bytes: bytes.into(), hash: HASHER.hash_one(bytes) }))
    }

    /// The name's bytes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The name, if it is UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        str::from_utf8(self.as_bytes()).ok()
    }
}

impl From<&str> for FileName {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<&[u8]> for FileName {
    fn from(name: &[u8]) -> Self {
        Self::new(name)
    }
}

impl From<&FileName> for FileName {
    #[inline]
    fn from(name: &FileName) -> Self {
        name.clone()
    }
}

impl PartialEq for FileName {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.hash == other.0.hash && self.as_bytes() == other.as_bytes())
    }
}

impl Eq for FileName {}

impl Hash for FileName {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.as_bytes()))
    }
}

impl fmt::Debug for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.as_bytes().escape_ascii())
    }
}
