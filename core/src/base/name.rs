//! Interned names: those of attributes, and of unregistered ops and dialects.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{LazyLock, PoisonError, RwLock};

use hashbrown::{DefaultHashBuilder, HashTable};

/// A byte string that is interned for the life of the process, so that it is `Copy` and compares as a pointer.
#[derive(Clone, Copy)]
pub struct Name(&'static NameData);

struct NameData {
    bytes: &'static [u8],
    text: Option<&'static str>,
    is_prefixed: bool,
}

impl Name {
    /// The same for equal names, and for no others.
    #[inline]
    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    /// Interns `name`.
    pub fn new(name: impl AsRef<[u8]>) -> Self {
        intern(name.as_ref())
    }

    /// The name's bytes.
    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        self.0.bytes
    }

    /// The name, if it is UTF-8.
    #[inline]
    pub fn as_str(self) -> Option<&'static str> {
        self.0.text
    }

    /// Whether it has a dot, as the name of a dialect's attribute has.
    #[inline]
    pub(crate) fn is_prefixed(self) -> bool {
        self.0.is_prefixed
    }
}

fn intern(bytes: &[u8]) -> Name {
    static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);
    static NAMES: RwLock<HashTable<Name>> = RwLock::new(HashTable::new());

    let hash = HASHER.hash_one(bytes);
    let is_it = |name: &Name| name.as_bytes() == bytes;
    if let Some(&name) = NAMES.read().unwrap_or_else(PoisonError::into_inner).find(hash, is_it) {
        return name;
    }
    let mut names = NAMES.write().unwrap_or_else(PoisonError::into_inner);
    let entry = names.entry(hash, is_it, |name| HASHER.hash_one(name.as_bytes())).or_insert_with(|| {
        let bytes: &'static [u8] = Box::leak(bytes.into());
        Name(Box::leak(Box::new(NameData {
            bytes,
            text: str::from_utf8(bytes).ok(),
            is_prefixed: bytes.contains(&b'.'),
        })))
    });
    *entry.get()
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<&[u8]> for Name {
    fn from(name: &[u8]) -> Self {
        Self::new(name)
    }
}

impl AsRef<[u8]> for Name {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl PartialEq<&str> for Name {
    #[inline(always)]
    fn eq(&self, other: &&str) -> bool {
        crate::base::short_bytes::equal(self.as_bytes(), other.as_bytes())
    }
}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl Ord for Name {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Names mostly differ in their first byte, which is quicker to see than to call `memcmp`.
        self.as_bytes().iter().cmp(other.as_bytes())
    }
}

impl PartialOrd for Name {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.as_bytes()))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.as_bytes().escape_ascii())
    }
}
