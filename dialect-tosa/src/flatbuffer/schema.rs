//! The tables of a `.tosa` file, apart from the attributes of its operators: which slot holds what.

use std::fmt;

/// Follows the offset of the root table.
pub(super) const IDENTIFIER: &[u8; 4] = b"TOSA";

/// The name of the region, and of its block, that a model starts in.
pub(super) const MAIN: &[u8] = b"main";

/// A field of a table: its number, and what messages call it.
#[derive(Clone, Copy)]
pub(super) struct Slot(pub(super) usize, pub(super) &'static str);

macro_rules! tables {
    ($($table:ident { $($slot:ident = $number:literal),+ })*) => {$(
        pub(super) mod $table {
            $(pub(in crate::flatbuffer) const $slot: super::Slot =
                super::Slot($number, concat!(stringify!($table), ".", stringify!($slot)));)+
        }
    )*};
}

tables! {
    model { VERSION = 0, REGIONS = 1, COMPATIBILITY = 3 }
    version { MAJOR = 0, MINOR = 1, PATCH = 2, DRAFT = 3 }
    compatibility { FEATURES = 1 }
    region { NAME = 0, BLOCKS = 1 }
    block { NAME = 0, OPERATORS = 1, TENSORS = 2, INPUTS = 3, OUTPUTS = 4, SHAPES = 5 }
    operator { OP = 0, ATTRIBUTE_TYPE = 1, ATTRIBUTE = 2, INPUTS = 3, OUTPUTS = 4, LOCATION = 5 }
    location { TEXT = 0 }
    tensor {
        NAME = 0, SHAPE = 1, TYPE = 2, DATA = 3, VARIABLE = 4, IS_UNRANKED = 5, VARIABLE_NAME = 6, OFFSET = 7, SIZE = 8,
        SCALE_TYPE = 9
    }
    shape { NAME = 0, RANK = 1, DATA = 2 }
}

/// The edition of the specification that a file follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Version {
    pub(super) major: i32,
    pub(super) minor: i32,
    pub(super) patch: i32,
    pub(super) is_draft: bool,
}

impl Version {
    pub(super) const V1_0: Self = Self { major: 1, minor: 0, patch: 0, is_draft: false };
    pub(super) const V1_1_DRAFT: Self = Self { major: 1, minor: 1, patch: 0, is_draft: true };

    /// From `1.0.2`, or `1.1.0d` for a draft.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let numbers = text.strip_suffix('d').unwrap_or(text).split('.').map(|number| number.parse().ok());
        let [major, minor, patch] = numbers.collect::<Option<Vec<i32>>>()?.try_into().ok()?;
        Some(Self { major, minor, patch, is_draft: text.ends_with('d') })
    }

    /// Whether its files have these tables.
    pub(super) fn is_known(self) -> bool {
        self.major == 1 && (0..=1).contains(&self.minor) && self.patch >= 0
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}{}", self.major, self.minor, self.patch, if self.is_draft { "d" } else { "" })
    }
}

pub(super) fn has_identifier(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(IDENTIFIER)
}
