//! What the tags of a rule mean for one kind of op. Core's reader and printer both follow it.

use super::grammar::Leaf;
use super::spelling::Spelling;
use crate::data::{Attribute, Type};

/// Groups are counted through the operands and then the results. A set of them fits a `u32`.
pub(crate) const MOST_GROUPS: usize = 32;
/// A set of declared attributes, or of regions, fits a `u64`.
pub(crate) const MOST_ATTRIBUTES: usize = 64;

pub(crate) struct Form {
    /// What is printed.
    pub(crate) steps: Vec<Step>,
    /// What each leaf of a match stands for, by its [slot](Leaf::slot).
    pub(crate) pieces: Vec<Option<Piece>>,
    /// For each group, the type that it has if none is written.
    pub(crate) implied: Vec<Option<Implied>>,
    pub(crate) operand_groups: usize,
    /// The values of [`Spelling::Constant`].
    pub(crate) constants: Vec<Attribute>,
    /// Whether an operand or a type follows a region.
    pub(crate) goes_on_after_region: bool,
}

pub(crate) enum Step {
    Text(String),
    Piece(Piece),
    Choice {
        /// Each has a piece.
        alternatives: Vec<Vec<Step>>,
        /// What is printed if no alternative has anything to say. Without it, one must be printed all the same.
        otherwise: Option<Vec<Step>>,
    },
}

/// A leaf with the part that it stands for. Each number is a position among the declared parts of its kind.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    /// The leaf is `operand`, `operand_list` or `some_operands`.
    Operands(Values, Leaf),
    /// One type for all of them.
    Type(Values),
    /// The leaf is `type_list` or `arrow_types`.
    Types(Values, Leaf),
    /// An optional result is there, and has this type.
    Result(u8, Type),
    FunctionType,
    Attribute(u8, Spelling),
    /// The leaf is `index_list`, `index_tuple` or `subscripts`.
    WithOperands {
        attribute: u8,
        group: u8,
        leaf: Leaf,
    },
    Dictionary(Leaf),
    Successor(u8),
    Region {
        position: u8,
        implies_terminator: bool,
    },
    /// The leaf is `untyped_argument` or `assignments`.
    Arguments {
        group: u8,
        region: u8,
        leaf: Leaf,
    },
    Signature,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Values {
    Group(u8),
    Operands,
    Results,
    All,
}

/// [`Implication`](crate::definition::constraints::Implication), with the group that it names.
#[derive(Clone, Copy)]
pub(crate) enum Implied {
    Exactly(Type),
    Like(u8),
    Derived(u8, fn(Type) -> Option<Type>),
}

impl Form {
    /// The set of the groups that `values` stands for.
    #[inline]
    pub(crate) fn set_of(&self, values: Values) -> u32 {
        let groups = self.groups(values);
        ((1u64 << groups.end) - (1 << groups.start)) as u32
    }

    /// The groups that `values` stands for.
    #[inline]
    pub(crate) fn groups(&self, values: Values) -> std::ops::Range<usize> {
        match values {
            Values::Group(group) => usize::from(group)..usize::from(group) + 1,
            Values::Operands => 0..self.operand_groups,
            Values::Results => self.operand_groups..self.implied.len(),
            Values::All => 0..self.implied.len(),
        }
    }
}
