//! Data that a file keeps apart from its ops, between `{-#` and `#-}`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock, Weak};

use hashbrown::{HashMap, HashSet};

use super::{Attribute, AttributeKind, DenseElements, Element, Scalar};
use crate::data::Type;

/// A named blob that `dense_resource` attributes share. It equals only its own clones.
#[derive(Clone)]
pub struct Resource(Arc<Slot>);

/// Names a resource without keeping it alive.
pub(crate) struct WeakResource(Weak<Slot>);

struct Slot {
    key: Box<[u8]>,
    blob: OnceLock<Blob>,
}

/// Bytes, and the alignment that their consumer wants for them.
#[derive(Clone, PartialEq, Eq)]
pub struct Blob {
    bytes: Box<[u8]>,
    alignment: u32,
}

/// What a file holds between `{-#` and `#-}` that no attribute leads to, kept so that it is printed again.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileMetadata {
    pub(crate) external: Vec<ExternalResources>,
    /// The resources that the text of unregistered types and attributes names.
    pub(crate) kept: Vec<Resource>,
}

/// The entries under one key of `external_resources`.
#[derive(Clone, Debug)]
pub(crate) struct ExternalResources {
    pub owner: Box<[u8]>,
    pub entries: Vec<(Box<[u8]>, ExternalValue)>,
}

#[derive(Clone, Debug)]
pub(crate) enum ExternalValue {
    Bool(bool),
    String(Box<[u8]>),
    Blob(Blob),
}

impl Resource {
    /// A resource that has no data yet. If two in one file have the same key, the printer renames one.
    pub fn new(key: impl AsRef<[u8]>) -> Resource {
        Resource(Arc::new(Slot { key: key.as_ref().into(), blob: OnceLock::new() }))
    }

    /// The name in `dense_resource<name>`.
    pub fn key(&self) -> &[u8] {
        &self.0.key
    }

    /// Whether it stands for data that a printer left out. All such data has this one key, so two uses of it need not
    /// mean the same. Clashing keys are numbered.
    pub(crate) fn is_placeholder(&self) -> bool {
        self.key().starts_with(b"__elided__")
    }

    /// The data, unless it was elided.
    pub fn blob(&self) -> Option<&Blob> {
        self.0.blob.get()
    }

    /// Gives it its data. Returns false, and changes nothing, if it has some already.
    pub fn set_blob(&self, blob: Blob) -> bool {
        self.0.blob.set(blob).is_ok()
    }

    pub(crate) fn downgrade(&self) -> WeakResource {
        WeakResource(Arc::downgrade(&self.0))
    }
}

impl WeakResource {
    pub(crate) fn upgrade(&self) -> Option<Resource> {
        self.0.upgrade().map(Resource)
    }
}

impl Blob {
    /// `None` unless `alignment` is a power of two.
    pub fn new(bytes: impl Into<Box<[u8]>>, alignment: u32) -> Option<Blob> {
        alignment.is_power_of_two().then(|| Blob { bytes: bytes.into(), alignment })
    }

    /// The data.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The alignment that the file asks for. [`Blob::bytes`] itself need not be aligned.
    pub fn alignment(&self) -> u32 {
        self.alignment
    }
}

/// The resources that one output uses, in order of first use, each with a key of its own.
#[derive(Default)]
pub(crate) struct ResourceKeys {
    all: Vec<(Box<[u8]>, Resource)>,
    indices: HashMap<Resource, usize>,
    taken: HashSet<Box<[u8]>>,
}

impl ResourceKeys {
    /// The position of `resource`, which is added if it is new.
    pub(crate) fn index(&mut self, resource: &Resource) -> usize {
        *self.indices.entry(resource.clone()).or_insert_with(|| {
            let mut key: Box<[u8]> = resource.key().into();
            while !self.taken.insert(key.clone()) {
                key = [&key[..], format!("_{}", self.all.len()).as_bytes()].concat().into();
            }
            self.all.push((key, resource.clone()));
            self.all.len() - 1
        })
    }

    pub(crate) fn all(&self) -> &[(Box<[u8]>, Resource)] {
        &self.all
    }
}

impl FileMetadata {
    /// The keys that an output starts with. Those that are kept come first, so they are never renamed.
    pub(crate) fn resource_keys(&self) -> ResourceKeys {
        let mut keys = ResourceKeys::default();
        self.kept.iter().for_each(|resource| _ = keys.index(resource));
        keys
    }

    /// The group of that name, added at the end if it is new.
    pub(crate) fn group(&mut self, owner: &[u8]) -> &mut ExternalResources {
        let index = self.external.iter().rposition(|group| *group.owner == *owner).unwrap_or_else(|| {
            self.external.push(ExternalResources { owner: owner.into(), entries: Vec::new() });
            self.external.len() - 1
        });
        &mut self.external[index]
    }
}

impl Attribute {
    /// The data of a `dense`, or of a `dense_resource` that was not elided, without copying it. A splat has the bytes
    /// of one element.
    pub fn tensor_bytes(&self) -> Option<&[u8]> {
        self.as_dense().map(DenseElements::bytes).or_else(|| Some(self.as_resource()?.blob()?.bytes()))
    }

    /// Every element of such data, a splat repeated, if `T` can hold them. A complex number counts as two.
    pub fn tensor_values<T: Element>(&self) -> Option<impl ExactSizeIterator<Item = T> + DoubleEndedIterator + Clone> {
        let (ty, bytes) = (self.ty()?, self.tensor_bytes()?);
        let part = ty.element_type().as_complex();
        let scalar = Scalar::of(part.unwrap_or(ty.element_type())).filter(|&scalar| T::holds(scalar))?;
        let parts = 1 + usize::from(part.is_some());
        let count = usize::try_from(ty.num_elements()?).ok()?.checked_mul(parts)?;
        let is_splat = self.as_dense().is_some_and(DenseElements::is_splat);
        // Nothing ties the length of a blob to the type that it is used as.
        let fits = is_splat || count.checked_mul(scalar.size()) == Some(bytes.len());
        let period = if is_splat { parts - 1 } else { usize::MAX };
        fits.then(|| (0..count).map(move |index| T::read(scalar, scalar.slot(bytes, index & period))))
    }

    /// `dense_resource<key> : ty`.
    pub fn dense_resource(ty: Type, resource: Resource) -> Attribute {
        Attribute::from_kind(AttributeKind::DenseResource(ty, resource))
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Resource) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Resource {}

impl Hash for Resource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Debug for Resource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Resource({})", self.key().escape_ascii())
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Blob({} bytes, aligned to {})", self.bytes.len(), self.alignment)
    }
}
