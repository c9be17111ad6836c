//! The traits that parse functions are written against.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::affine::{AffineExpr, AffineMap};
use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, FunctionType, Type};
use crate::definition::{AttributeDefinition, Enumeration, GrammarRule};
use crate::ir::storage::Origin;
use crate::ir::{BlockId, BlockRef, Module, OpId, OperationState, ValueId};
use crate::numeric::{Float, FloatKind};

/// The name of a value, which cannot be looked up until its type has been read.
#[derive(Clone, Copy, Debug)]
pub struct UnresolvedOperand {
    /// Equal for equal names.
    pub(crate) slot: u32,
    /// What follows `#`.
    pub(crate) number: u32,
    pub(crate) offset: u32,
}

impl PartialEq for UnresolvedOperand {
    fn eq(&self, other: &Self) -> bool {
        (self.slot, self.number) == (other.slot, other.number)
    }
}

impl Eq for UnresolvedOperand {}

impl std::hash::Hash for UnresolvedOperand {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.slot, self.number).hash(state);
    }
}

macro_rules! short_lists {
    ($($(#[$doc:meta])* $name:ident of $item:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Default)]
        pub struct $name(pub(crate) SmallVec<[$item; 6]>);

        impl $name {
            /// Appends one.
            #[inline]
            pub fn push(&mut self, item: $item) {
                self.0.push(item);
            }
        }

        impl std::ops::Deref for $name {
            type Target = [$item];

            #[inline]
            fn deref(&self) -> &[$item] {
                &self.0
            }
        }

        impl Extend<$item> for $name {
            fn extend<I: IntoIterator<Item = $item>>(&mut self, items: I) {
                self.0.extend(items);
            }
        }

        impl FromIterator<$item> for $name {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                Self(items.into_iter().collect())
            }
        }
    )*};
}

short_lists! {
    /// A list of operands that does not allocate while it is short.
    #[derive(Debug)]
    Operands of UnresolvedOperand;
    /// A list of types that does not allocate while it is short.
    #[derive(Debug)]
    Types of Type;
    /// A list of arguments that does not allocate while it is short.
    Arguments of Argument;
}

/// An argument of a region's entry block, which the op names ahead of the region.
#[derive(Clone, Copy)]
pub struct Argument {
    pub(crate) name: Option<UnresolvedOperand>,
    pub(crate) ty: Type,
    pub(crate) origin: Origin,
}

impl Argument {
    /// An argument of this name and type.
    pub fn new(name: UnresolvedOperand, ty: Type) -> Self {
        Self { name: Some(name), ty, origin: Origin::at(name.offset as usize) }
    }

    /// The same argument with another type, for a custom form that gives the type after the name.
    #[must_use]
    pub fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    /// Whether it has a name, which those of a function without a body need not.
    pub fn is_named(&self) -> bool {
        self.name.is_some()
    }

    /// Its type.
    pub fn ty(&self) -> Type {
        self.ty
    }
}

impl Arguments {
    /// Gives each the type beside it. It is an error if their counts differ.
    pub fn with_types(&self, types: &[Type]) -> Result<Self> {
        let (values, count) = (self.len(), types.len());
        if values != count {
            return Err(Diagnostic::error(format_args!("expected a type for each value: found {count} for {values}")));
        }
        Ok(self.iter().zip(types).map(|(argument, &ty)| argument.with_type(ty)).collect())
    }
}

/// Reads, in order, what a grammar rule matched. [`grammar!`](crate::grammar) says which method reads which rule.
///
/// Besides these methods, `dyn AsmParser` has `at`, `eat`, `enter`, `parse_enum`, `emit_error` and `file_state`.
pub trait AsmParser: sealed::Cursor {
    /// Reads a `ty`.
    fn parse_type(&mut self) -> Result<Type>;

    /// Reads a `function_type`.
    fn parse_function_type(&mut self) -> Result<&'static FunctionType>;

    /// Reads a `type_list` or `arrow_types`. If neither is next, there are no types.
    fn parse_types(&mut self) -> Result<Types>;

    /// Reads an `attribute` or a `bare_attribute`.
    fn parse_attribute(&mut self) -> Result<Attribute>;

    /// Reads a `bare_attribute` that has the type `ty`.
    fn parse_attribute_of_type(&mut self, ty: Type) -> Result<Attribute>;

    /// Reads an attribute of a known kind: from `angles` as if its name stood before them, from a `keyword` or a
    /// `string` if it is an enumeration, and from an `attribute` in full.
    fn parse_stripped_attribute(&mut self, definition: &'static AttributeDefinition) -> Result<Attribute>;

    /// Reads a `keyword`.
    fn parse_keyword(&mut self) -> Result<&str>;

    /// Reads a `string`.
    fn parse_string(&mut self) -> Result<Vec<u8>>;

    /// Reads a `symbol`, and returns the name without its `@`.
    fn parse_symbol_name(&mut self) -> Result<Vec<u8>>;

    /// Reads an `integer`.
    fn parse_integer(&mut self) -> Result<i64>;

    /// Reads an `integer_list`. If none is next, there are no numbers.
    fn parse_integers(&mut self) -> Result<Vec<i64>>;

    /// Reads an `integer` that an `x` follows. A hexadecimal one is an error, since `0x16xi8` is meant as two sizes.
    fn parse_dimension(&mut self) -> Result<i64>;

    /// Reads a `number`: a float literal, or the bits of one in hexadecimal.
    fn parse_float(&mut self, kind: FloatKind) -> Result<Float>;

    /// Reads a `bare_affine_map`.
    fn parse_bare_affine_map(&mut self) -> Result<AffineMap>;

    /// Whether the user has [said](crate::ParseOptions::input_release) that the input is of this release of MLIR.
    fn is_stated_release(&mut self, release: u32) -> bool;

    /// Says that what was read last is accepted, although it is as another release of MLIR writes it.
    fn doubt_release(&mut self);

    /// Says that what was read is a sign of the release that the file is read as, since today's syntax differs.
    fn confirm_release(&mut self);

    /// The error for `what`, which is valid in the release that the file is read as, and has no equivalent today.
    fn refuse(&mut self, what: &str, reason: &str) -> Diagnostic;

    /// Reports that what was read last is accepted, although its specification forbids it.
    fn emit_warning(&mut self, message: &str);

    /// Says that the same text may mean something else elsewhere in the file, as the reference to a recursive type does.
    fn depends_on_surroundings(&mut self);
}

/// Reads the custom form of an op into an [`OperationState`].
pub trait OpAsmParser: AsmParser {
    /// Reads an `operand`.
    fn parse_operand(&mut self) -> Result<UnresolvedOperand>;

    /// Reads an `operand_list` or `some_operands`. If neither is next, there are no operands.
    fn parse_operands(&mut self) -> Result<Operands>;

    /// Appends the value that `operand` names, which must have the type `ty`, to the operands of `state`.
    fn resolve_operand(&mut self, operand: UnresolvedOperand, ty: Type, state: &mut OperationState) -> Result<()>;

    /// Resolves each operand with the type beside it. It is an error if their counts differ.
    fn resolve_operands(
        &mut self,
        operands: &[UnresolvedOperand],
        types: &[Type],
        state: &mut OperationState,
    ) -> Result<()>;

    /// Resolves operands that all have the type `ty`.
    fn resolve_operands_as(
        &mut self,
        operands: &[UnresolvedOperand],
        ty: Type,
        state: &mut OperationState,
    ) -> Result<()>;

    /// Reads an `attr_dict`, a `keyword_attr_dict` or an `enum_attr_dict` into `state`.
    fn parse_attributes(&mut self, state: &mut OperationState) -> Result<()>;

    /// Reads an `index_list` or an `index_tuple`. Returns an array of the numbers, with [`DYNAMIC`](crate::DYNAMIC) in
    /// the place of each value, and the values.
    fn parse_index_list(&mut self) -> Result<(Attribute, Operands)>;

    /// Reads a `successor`, and appends it to those of `state`.
    fn parse_successor(&mut self, state: &mut OperationState) -> Result<BlockId>;

    /// Reads an `argument`.
    fn parse_argument(&mut self) -> Result<Argument>;

    /// Reads an `untyped_argument`, such as an induction variable, which has the type `ty`.
    fn parse_untyped_argument(&mut self, ty: Type) -> Result<Argument>;

    /// Reads `untyped_arguments`, which all have the type `ty`.
    fn parse_untyped_arguments(&mut self, ty: Type) -> Result<Arguments>;

    /// Reads `assignments`, or nothing if they are not next. The arguments still need [their types](Arguments::with_types).
    fn parse_assignments(&mut self) -> Result<(Arguments, Operands)>;

    /// Reads a `function_signature` into the attributes `function_type`, `arg_attrs` and `res_attrs`, and returns
    /// the arguments for the body.
    fn parse_function_signature(&mut self, state: &mut OperationState) -> Result<Arguments>;

    /// Reads `subscripts`. Returns their map as an attribute, and its operands: the dimensions, then the symbols.
    fn parse_affine_map(&mut self) -> Result<(Attribute, Operands)>;

    /// Reads an `affine_expr`, whose dimensions and symbols are positions in the lists. New names are appended.
    fn parse_affine_expr(&mut self, dims: &mut Operands, symbols: &mut Operands) -> Result<AffineExpr>;

    /// Reads a `region` or a `body`, whose entry block has `arguments`, and appends it to those of `state`.
    /// Returns whether it has a block.
    fn parse_region(&mut self, state: &mut OperationState, arguments: &[Argument]) -> Result<bool>;

    /// Appends a region that the text only implies to those of `state`. It has one block, whose arguments have `types`
    /// and are returned.
    fn build_region(&mut self, state: &mut OperationState, types: &[Type]) -> Vec<ValueId>;

    /// The last block of the last region of `state`, if it has one.
    fn last_block_of(&self, state: &OperationState) -> Option<BlockRef<'_>>;

    /// Appends `op` to the last block of `state`, and returns its results. Their types are inferred if it has none.
    /// Each region that it declares gets an empty block.
    fn build_operation(&mut self, state: &mut OperationState, op: OperationState) -> Result<Vec<ValueId>>;

    /// Reads a `braced_op`: an op that has only its name and attributes, for
    /// [`build_operation`](Self::build_operation).
    fn parse_braced_op(&mut self) -> Result<OperationState>;

    /// What `make` gives for `number`. A small attribute that many ops have is made once, which saves time and memory.
    fn shared_attribute(&mut self, number: i64, make: fn(i64) -> Attribute) -> Attribute;

    /// Reads the op in generic form that follows the match, as the only op in a new region of `state`, which takes
    /// its location.
    fn parse_wrapped_operation(&mut self, state: &mut OperationState) -> Result<OpId>;

    /// What has been read so far. It has no root yet.
    fn module(&self) -> &Module;
}

pub(crate) mod sealed {
    use super::{Any, Arc, Diagnostic, GrammarRule, Result};

    /// What the generic methods on the trait objects are made of.
    pub trait Cursor {
        fn is_at(&mut self, rule: GrammarRule, advance: bool) -> bool;
        fn enter_rule(&mut self, rule: GrammarRule) -> Result<()>;
        fn error_at_last(&self, message: &dyn std::fmt::Display) -> Diagnostic;
        fn shared(
            &mut self,
            id: std::any::TypeId,
            make: fn() -> Arc<dyn Any + Send + Sync>,
        ) -> Arc<dyn Any + Send + Sync>;
    }
}

macro_rules! generic_methods {
    ($($parser:ident)*) => {$(
        impl dyn $parser + '_ {
            /// Whether `rule` is the next one that matched.
            #[inline]
            pub fn at(&mut self, rule: impl Into<GrammarRule>) -> bool {
                self.is_at(rule.into(), false)
            }

            /// If `rule` is the next one that matched, moves on to what matched inside it or after it.
            #[inline]
            pub fn eat(&mut self, rule: impl Into<GrammarRule>) -> bool {
                self.is_at(rule.into(), true)
            }

            /// Matches all that is inside the next `angles` against `rule`, and goes on with that match.
            pub fn enter(&mut self, rule: impl Into<GrammarRule>) -> Result<()> {
                self.enter_rule(rule.into())
            }

            /// Reads a case of `E` from a `keyword`, a `string`, `angles` or an `attribute`. An op that only stores
            /// it is better served by `parse_stripped_attribute(E::DEFINITION)`, which does not allocate.
            pub fn parse_enum<E: Enumeration>(&mut self) -> Result<E> {
                let attribute = self.parse_stripped_attribute(E::DEFINITION)?;
                E::read(&attribute).ok_or_else(|| self.emit_error(format_args!("expected {}", E::DESCRIPTION)))
            }

            /// An error at what was read last. A [`Diagnostic::error`] is placed at the name of the op, type or
            /// attribute instead.
            #[cold]
            pub fn emit_error(&self, message: impl Display) -> Diagnostic {
                self.error_at_last(&message)
            }

            /// The one `T` of the file that is being read, which every thread shares.
            pub fn file_state<T: Default + Any + Send + Sync>(&mut self) -> Arc<T> {
                self.shared(std::any::TypeId::of::<T>(), || Arc::new(T::default())).downcast().unwrap_or_default()
            }
        }
    )*};
}

generic_methods!(AsmParser OpAsmParser);
