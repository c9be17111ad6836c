//! The trait that print functions are written against.

use crate::affine::{AffineExpr, AffineMap};
use crate::data::{AsmPrinter, Attribute, NamedAttribute, Type};
use crate::ir::{BlockRef, OpRef, RegionRef, Value, ValueRange};

/// What of a region is printed. The default is all of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct RegionStyle {
    pub(crate) hides_arguments: bool,
    pub(crate) hides_terminator: bool,
    pub(crate) labels_empty_block: bool,
    pub(crate) is_indented: bool,
}

impl RegionStyle {
    /// The entry block's arguments and terminator are printed.
    pub const WHOLE: Self =
        Self { hides_arguments: false, hides_terminator: false, labels_empty_block: false, is_indented: false };
    /// The op prints the entry block's arguments itself, if there are any.
    pub const BODY: Self = Self { hides_arguments: true, ..Self::WHOLE };

    /// Whether the entry block's terminator is printed. One with operands or attributes always is.
    #[must_use]
    pub const fn terminator(self, is_printed: bool) -> Self {
        Self { hides_terminator: !is_printed, ..self }
    }

    /// Prints the label of an entry block that has no ops, to tell it from no block at all.
    #[must_use]
    pub const fn label_empty_block(self) -> Self {
        Self { labels_empty_block: true, ..self }
    }

    /// For a region that opens on a line one level deeper than its op.
    #[must_use]
    pub const fn indented(self) -> Self {
        Self { is_indented: true, ..self }
    }
}

/// Prints the custom form of an op, from just after its name.
pub trait OpAsmPrinter: AsmPrinter {
    /// `%x`
    fn print_operand(&mut self, value: Value<'_>);

    /// `%x, %y`
    fn print_operands(&mut self, values: ValueRange<'_>);

    /// `i32, f32`
    fn print_types_of(&mut self, values: ValueRange<'_>);

    /// `(i32, i32) -> f32`
    fn print_functional_type(&mut self, inputs: ValueRange<'_>, results: ValueRange<'_>);

    /// ` -> i32` or ` -> (i32, f32)`; nothing if there are no types.
    fn print_arrow_types(&mut self, types: &[Type]);

    /// ` -> (i32)`: the types of the results of `op`, always in parentheses; nothing if it has none.
    fn print_enclosed_results(&mut self, op: OpRef<'_>);

    /// ` {a = 1}`, or nothing: the attributes of `op` but for those in `elided`, `operandSegmentSizes`, and those
    /// that equal their default.
    fn print_attributes(&mut self, op: OpRef<'_>, elided: &[&str]);

    /// The same, after the word ` attributes`.
    fn print_keyword_attributes(&mut self, op: OpRef<'_>, elided: &[&str]);

    /// ` {a = 1}`, or nothing: exactly these attributes.
    fn print_dictionary(&mut self, attributes: &mut dyn Iterator<Item = &NamedAttribute>);

    /// `^bb1`
    fn print_successor(&mut self, block: BlockRef<'_>);

    /// `^bb1(%x : i32)`, or `^bb1` if there are no operands.
    fn print_successor_with(&mut self, block: BlockRef<'_>, operands: ValueRange<'_>);

    /// `%x: i32`, then the attributes, then its location if locations are printed.
    fn print_argument(&mut self, argument: Value<'_>, attributes: &[NamedAttribute]);

    /// `%x`, then its location if locations are printed.
    fn print_untyped_argument(&mut self, argument: Value<'_>);

    /// `(%x = %a, %y = %b)`
    fn print_assignments(&mut self, arguments: ValueRange<'_>, values: ValueRange<'_>);

    /// `4, %n`: the numbers, with the next of `values` in the place of each that is [`DYNAMIC`](crate::DYNAMIC).
    fn print_index_list(&mut self, numbers: &[i64], values: ValueRange<'_>);

    /// `%i + 1, symbol(%n)`: the results of `map`, applied to `operands`.
    fn print_affine_map(&mut self, map: &AffineMap, operands: ValueRange<'_>);

    /// `%i + 1`
    fn print_affine_expr(&mut self, expr: &AffineExpr, dims: ValueRange<'_>, symbols: ValueRange<'_>);

    /// `{ ... }`
    fn print_region(&mut self, region: RegionRef<'_>, style: RegionStyle);

    /// `"name"(%x) : (i32) -> i32`: an op in one of this op's regions, in generic form and without its results.
    fn print_wrapped_operation(&mut self, op: OpRef<'_>);

    /// `name %x : i32`: the same, in custom form if it has one.
    fn print_inline_operation(&mut self, op: OpRef<'_>);

    /// A line break, then the indentation of the op and `extra_levels` more.
    fn print_newline(&mut self, extra_levels: usize);
}

/// What [`emit!`](crate::emit) can print.
pub trait Printable {
    /// Writes it as MLIR does.
    fn print_to(&self, printer: &mut dyn OpAsmPrinter);
}

/// Prints each of its arguments: text as it is, and numbers, values, types, attributes and blocks as MLIR does.
///
/// ```
/// # use mlirs_core::{OpAsmPrinter, OpRef, Operation, emit};
/// fn print_negation(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
///     emit!(printer, " ", op.operands(), " : ", op.result_at(0).ty());
/// }
/// ```
#[macro_export]
macro_rules! emit {
    ($printer:expr, $($part:expr),+ $(,)?) => {{ $($crate::definition::Printable::print_to(&$part, $printer);)+ }};
}

macro_rules! printable {
    ($($ty:ty => $method:ident,)*) => {$(
        impl Printable for $ty {
            #[inline]
            fn print_to(&self, printer: &mut dyn OpAsmPrinter) {
                printer.$method(*self);
            }
        }
    )*};
}

printable! {
    &str => write_str,
    i64 => print_integer,
    Type => print_type,
    &Attribute => print_attribute,
    Value<'_> => print_operand,
    ValueRange<'_> => print_operands,
    BlockRef<'_> => print_successor,
}
