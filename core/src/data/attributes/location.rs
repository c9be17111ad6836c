//! Locations: where an op came from.

use std::sync::LazyLock;

use hashbrown::HashSet;

use super::{Attribute, AttributeKind};
use crate::base::FileName;
use crate::data::types::Summary;

/// What a location attribute says. The locations inside it are attributes too.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocationKind {
    /// `unknown`.
    Unknown,
    /// `"file":1:2`, or `"file":1:2 to 3:4`.
    File(FileLocation),
    /// `"name"(child)`.
    Name {
        /// The name.
        name: Box<[u8]>,
        /// The location that is named, unless it is unknown.
        child: Option<Attribute>,
    },
    /// `callsite(callee at caller)`.
    CallSite {
        /// The place in the function that was called.
        callee: Attribute,
        /// The place of the call.
        caller: Attribute,
    },
    /// `fused<metadata>[locations]`.
    Fused {
        /// The places that were merged.
        locations: Box<[Attribute]>,
        /// Any attribute that says why.
        metadata: Option<Attribute>,
    },
}

/// A point or range in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileLocation {
    file: FileName,
    start: (u32, u32),
    end: (u32, u32),
}

impl FileLocation {
    /// The file's name.
    pub fn file(&self) -> &FileName {
        &self.file
    }

    /// The line and column at which it starts.
    pub fn start(&self) -> (u32, u32) {
        self.start
    }

    /// The line and column at which it ends; for a point, those of its start.
    pub fn end(&self) -> (u32, u32) {
        self.end
    }
}

impl Attribute {
    /// `loc(unknown)`.
    pub fn unknown_location() -> Attribute {
        static UNKNOWN: LazyLock<Attribute> = LazyLock::new(|| LocationKind::Unknown.into_attribute());
        UNKNOWN.clone()
    }

    /// `loc("file":line:column)`.
    pub fn file_location(file: impl Into<FileName>, line: u32, column: u32) -> Attribute {
        Attribute::file_range_location(file, (line, column), (line, column))
    }

    /// `loc("file":line:column to line:column)`.
    pub fn file_range_location(file: impl Into<FileName>, start: (u32, u32), end: (u32, u32)) -> Attribute {
        LocationKind::File(FileLocation { file: file.into(), start, end }).into_attribute()
    }

    /// `loc("name"(child))`.
    pub fn name_location(name: impl AsRef<[u8]>, child: Option<Attribute>) -> Attribute {
        let child = child.filter(|child| !child.is_unknown_location());
        LocationKind::Name { name: name.as_ref().into(), child }.into_attribute()
    }

    /// `loc(callsite(callee at caller))`.
    pub fn call_site_location(callee: Attribute, caller: Attribute) -> Attribute {
        LocationKind::CallSite { callee, caller }.into_attribute()
    }

    /// `loc(fused<metadata>[locations])`, in its simplest form: unknown and repeated locations are dropped, fusions
    /// with the same metadata are opened, and a lone location without metadata stands for itself.
    pub fn fused_location(locations: &[Attribute], metadata: Option<Attribute>) -> Attribute {
        let mut seen = HashSet::new();
        let mut parts: Vec<Attribute> = locations
            .iter()
            .flat_map(|location| match location.as_location() {
                Some(LocationKind::Fused { locations, metadata: inner }) if *inner == metadata => &locations[..],
                Some(LocationKind::Unknown) => &[],
                _ => std::slice::from_ref(location),
            })
            .filter(|&location| seen.insert(location))
            .cloned()
            .collect();
        if parts.is_empty() {
            parts.push(Attribute::unknown_location());
        }
        if parts.len() == 1 && metadata.is_none() {
            return parts.swap_remove(0);
        }
        LocationKind::Fused { locations: parts.into(), metadata }.into_attribute()
    }

    /// Whether this is `loc(unknown)`.
    pub fn is_unknown_location(&self) -> bool {
        matches!(self.as_location(), Some(LocationKind::Unknown))
    }
}

impl LocationKind {
    fn into_attribute(self) -> Attribute {
        Attribute::from_kind(AttributeKind::Location(self))
    }

    pub(super) fn summarize(&self) -> Summary {
        match self {
            LocationKind::Unknown => Summary::leaf(7),
            LocationKind::File(place) => Summary::leaf(8 + place.file.as_bytes().len()),
            LocationKind::Name { name, child } => {
                Summary::leaf(2 + name.len()).holding_all(child.as_ref().map(Attribute::summary))
            }
            LocationKind::CallSite { callee, caller } => {
                Summary::leaf(12).holding_all([callee.summary(), caller.summary()])
            }
            LocationKind::Fused { locations, metadata } => {
                Summary::leaf(7).holding_all(locations.iter().chain(metadata).map(Attribute::summary))
            }
        }
    }
}
