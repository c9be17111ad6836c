//! Attributes whose value is one of some named cases, or a set of named bits.

use std::fmt;

use crate::data::Attribute;
use crate::definition::{AttributeConstraint, AttributeDefinition};

/// A Rust type that [`enumeration!`](crate::enumeration) made.
pub trait Enumeration: Copy + Into<Attribute> + fmt::Display + for<'a> AttributeConstraint<Value<'a> = Self> {
    /// Its names and numbers.
    const CASES: &'static EnumCases;
    /// How its attribute is parsed. A dialect lists it among its attributes, unless it is stored as an integer.
    const DEFINITION: &'static AttributeDefinition;

    /// The case, or the set of bits, with this number.
    fn from_value(value: u32) -> Option<Self>;

    /// Its number.
    fn value(self) -> u32;

    /// The case of this name. For a set of bits it may be several names, with their separator between them.
    fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
        Self::from_value(Self::CASES.parse(name.as_ref())?)
    }
}

/// The names and numbers of an [`Enumeration`].
pub struct EnumCases {
    cases: &'static [(&'static str, u32)],
    /// What stands between the names in a set of bits.
    separator: Option<&'static str>,
}

impl EnumCases {
    /// Each name with its number, in the order of their declaration.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, u32)> + Clone + use<> {
        self.cases.iter().copied()
    }

    /// The name of the one case with this number.
    pub fn name(&self, value: u32) -> Option<&'static str> {
        self.iter().find(|&(_, case)| case == value).map(|(name, _)| name)
    }

    #[doc(hidden)]
    pub const fn new(cases: &'static [(&'static str, u32)], separator: Option<&'static str>) -> Self {
        Self { cases, separator }
    }

    #[doc(hidden)]
    pub fn write(&self, value: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name(value) {
            return f.write_str(name);
        }
        // A name for several bits stands in for them, so those names go first.
        let groups = self.iter().filter(|(_, bits)| bits.count_ones() > 1);
        let mut left = value;
        for (name, bits) in groups.chain(self.iter().filter(|(_, bits)| bits.count_ones() == 1)) {
            if left & bits == bits {
                f.write_str(if left == value { "" } else { self.separator.unwrap_or_default() })?;
                f.write_str(name)?;
                left &= !bits;
            }
        }
        Ok(())
    }

    pub(crate) fn separator(&self) -> Option<u8> {
        self.separator?.trim().bytes().next()
    }

    pub(crate) fn in_words(&self) -> String {
        const MOST_LISTED: usize = 12;
        let listed: Vec<&str> = self.iter().take(MOST_LISTED).map(|(name, _)| name).collect();
        format!("one of {}{}", listed.join(", "), if self.cases.len() > MOST_LISTED { ", …" } else { "" })
    }

    pub(crate) fn parse(&self, text: &[u8]) -> Option<u32> {
        let case = |name: &[u8]| self.iter().find(|(case, _)| case.as_bytes() == name).map(|(_, value)| value);
        match self.separator() {
            Some(separator) => {
                text.split(|&byte| byte == separator).try_fold(0, |all, name| Some(all | case(name.trim_ascii())?))
            }
            None => case(text),
        }
    }
}

/// Declares a Rust enum, or a set of bits, that is also an attribute and an attribute constraint.
///
/// After the name come how it is stored (a dialect attribute's name, or an integer type's width) and the verifier's
/// words for it. A case is spelt as its Rust name unless a string follows it. With `bare` after an attribute's name, it
/// is printed as `#demo<rounding Up>` rather than `#demo.rounding<Up>`.
///
/// ```
/// use mlirs_core::Attribute;
/// use mlirs_core::definition::Enumeration;
///
/// mlirs_core::enumeration! {
///     /// How to round.
///     pub enum Rounding in "demo.rounding", "Rounding mode" { Up = 0, TowardZero "toward_zero" = 1 }
/// }
/// mlirs_core::enumeration! {
///     /// How to compare.
///     pub enum Predicate in 64, "allowed 64-bit signless integer cases: 0, 1" { Equal "eq" = 0, Less "lt" = 1 }
/// }
/// mlirs_core::enumeration! {
///     /// What may not wrap.
///     pub bits Overflow in "demo.overflow", "Overflow flags", ", " { NONE "none" = 0, NSW "nsw" = 1, NUW "nuw" = 2 }
/// }
/// assert_eq!(Attribute::from(Overflow::NSW | Overflow::NUW).to_string(), "#demo.overflow<nsw, nuw>");
/// assert_eq!(Attribute::from(Predicate::Less), Attribute::i64(1));
/// assert_eq!(Rounding::from_name("toward_zero"), Some(Rounding::TowardZero));
/// ```
#[macro_export]
macro_rules! enumeration {
    ($(#[$doc:meta])* $vis:vis enum $name:ident in $storage:literal $($style:ident)?, $description:literal {
        $($case:ident $($spelling:literal)? = $value:literal),+ $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[repr(u32)]
        #[allow(clippy::upper_case_acronyms, clippy::enum_variant_names)]
        $vis enum $name {
            $(#[doc = concat!("`", $crate::enumeration!(@first $($spelling,)? stringify!($case),), "`")] $case = $value,)+
        }

        $crate::enumeration! { @common $name $storage [$($style)?] $description None, [$([$($spelling,)? stringify!($case),] $value)+]
            #[inline]
            fn from_value(value: u32) -> Option<Self> {
                match value {
                    $($value => Some(Self::$case),)+
                    _ => None,
                }
            }

            #[inline]
            fn value(self) -> u32 {
                self as u32
            }
        }
    };

    ($(#[$doc:meta])* $vis:vis bits $name:ident in $storage:literal, $description:literal, $separator:literal {
        $($case:ident $spelling:literal = $value:literal),+ $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $vis struct $name(u32);

        impl $name {
            $(#[doc = concat!("`", $spelling, "`")] pub const $case: Self = Self($value);)+

            /// Whether every bit of `other` is set.
            pub fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl ::std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        $crate::enumeration! { @common $name $storage [] $description Some($separator), [$([$spelling,] $value)+]
            #[inline]
            fn from_value(value: u32) -> Option<Self> {
                (value & !($(Self::$case.0)|+) == 0).then_some(Self(value))
            }

            #[inline]
            fn value(self) -> u32 {
                self.0
            }
        }
    };

    (@first $first:expr, $($_:tt)*) => { $first };

    (@print [] $printer:ident $case:ident) => { write!($printer, "<{}>", $case) };
    (@print [bare] $printer:ident $case:ident) => { write!($printer, " {}", $case) };

    (@common $name:ident $storage:literal $style:tt $description:literal $separator:expr,
        [$([$($spelling:tt)+] $value:literal)+] $($conversions:tt)+
    ) => {
        const _: () = {
            use $crate::__private::EnumStorage;

            const STORAGE: (&str, Option<u32>) = EnumStorage($storage).parts();
            static CASES: $crate::definition::EnumCases =
                $crate::definition::EnumCases::new(&[$(($crate::enumeration!(@first $($spelling)+), $value)),+], $separator);
            static DEFINITION: $crate::AttributeDefinition = $crate::AttributeDefinition::enumeration::<$name>(STORAGE.0, &CASES);

            impl $crate::definition::Enumeration for $name {
                const CASES: &'static $crate::definition::EnumCases = &CASES;
                const DEFINITION: &'static $crate::AttributeDefinition = &DEFINITION;

                $($conversions)+
            }

            impl ::std::fmt::Display for $name {
                fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                    CASES.write($crate::definition::Enumeration::value(*self), f)
                }
            }

            impl $crate::DialectAttribute for $name {
                const NAME: &'static str = STORAGE.0;

                fn print(&self, printer: &mut dyn $crate::AsmPrinter) {
                    $crate::enumeration!(@print $style printer self);
                }
            }

            impl From<$name> for $crate::Attribute {
                fn from(case: $name) -> Self {
                    match STORAGE.1 {
                        Some(width) => Self::integer($crate::Type::integer(width), i64::from($crate::definition::Enumeration::value(case))),
                        None => Self::new(case),
                    }
                }
            }

            impl $crate::definition::AttributeConstraint for $name {
                type Value<'a> = Self;
                const DESCRIPTION: &'static str = $description;
                const ENUMERATION: Option<&'static $crate::AttributeDefinition> = Some(&DEFINITION);

                #[inline]
                fn read(attribute: &$crate::Attribute) -> Option<Self> {
                    match STORAGE.1 {
                        Some(width) => {
                            let value = attribute.as_i64().filter(|_| attribute.ty().is_some_and(|ty| ty.is_signless(width)))?;
                            $crate::definition::Enumeration::from_value(value.try_into().ok()?)
                        }
                        None => attribute.downcast().copied(),
                    }
                }

                fn number_of_case(attribute: &$crate::Attribute) -> Option<u32> {
                    Self::read(attribute).map($crate::definition::Enumeration::value)
                }
            }
        };
    };
}

/// Lets the macro take a name or a width in one place.
#[doc(hidden)]
pub struct EnumStorage<T>(pub T);

impl EnumStorage<&'static str> {
    pub const fn parts(self) -> (&'static str, Option<u32>) {
        (self.0, None)
    }
}

impl EnumStorage<i32> {
    pub const fn parts(self) -> (&'static str, Option<u32>) {
        ("", Some(self.0.unsigned_abs()))
    }
}
