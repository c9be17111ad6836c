//! The custom forms that the ops on memrefs, tensors and vectors share.

use mlirs_core::{
    OpAsmParser, OpAsmPrinter, OpRef, Operands, Operation, OperationState, Result, Syntax, Type, UnresolvedOperand,
    ValueRange, constraints, emit,
};

use super::index_list::{IndexListRules, print_index_list};
use super::kinds::Kind;
use super::reshapes::{OUTPUT_SHAPE, REASSOCIATION};
use super::slices::{SLICE_ATTRIBUTES, parse_slice_lists, print_slice_lists, resolve_slice_lists};

mlirs_core::grammar!("shared/shaped/shaped.pest");

const INDEX_LIST: IndexListRules = IndexListRules::new(Rule::index_list.id(), Rule::operand.id(), Rule::integer.id());

/// `%x : i32`
pub(crate) const fn typed_operand<K: Kind>() -> Syntax {
    Syntax::new(Rule::typed_operand.id(), parse_typed_operand::<K>, print_typed_operand)
}

/// `%x : tensor<*xf32>`, which gives an `index`.
pub(crate) const fn rank<K: Kind>() -> Syntax {
    Syntax::new(Rule::typed_operand.id(), parse_rank::<K>, print_typed_operand)
}

/// `%x : tensor<4xf32> to tensor<?xf32>`
pub(crate) const fn conversion<From: Kind, To: Kind>() -> Syntax {
    Syntax::new(Rule::conversion.id(), parse_conversion::<From, To>, print_conversion)
}

/// `%x, %axis : tensor<?xf32>`
pub(crate) const fn dim<K: Kind>() -> Syntax {
    Syntax::new(Rule::dim.id(), parse_dim::<K>, print_dim)
}

/// `%x[%i] : tensor<4xf32>`, which gives an element.
pub(crate) const fn element<K: Kind>() -> Syntax {
    Syntax::new(Rule::element.id(), parse_element::<K>, print_element)
}

/// `%x[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>`
pub(crate) const fn slice<K: Kind>() -> Syntax {
    Syntax::new(Rule::slice.id(), parse_slice::<K>, print_slice)
}

/// `%x(%shape) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2x2xf32>`
pub(crate) const RESHAPE: Syntax = Syntax::new(Rule::reshape.id(), parse_reshape, print_reshape);

/// `%x [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>`
pub(crate) const fn collapse_shape<K: Kind>() -> Syntax {
    Syntax::new(Rule::collapse_shape.id(), parse_regrouping::<K>, print_collapse_shape)
}

/// `%x [[0, 1]] output_shape [2, %n] : tensor<?xf32> into tensor<2x?xf32>`
pub(crate) const fn expand_shape<K: Kind>() -> Syntax {
    Syntax::new(Rule::expand_shape.id(), parse_regrouping::<K>, print_expand_shape)
}

/// `%x[%i, %j]`: an `operand` and an `operand_list`.
pub(crate) struct Indexed(UnresolvedOperand, Operands);

impl Indexed {
    #[inline]
    pub(crate) fn parse(parser: &mut dyn OpAsmParser) -> Result<Self> {
        Ok(Self(parser.parse_operand()?, parser.parse_operands()?))
    }

    pub(crate) fn index_count(&self) -> usize {
        self.1.len()
    }

    /// Appends the indexed value, whose type is `ty`, and then its indices to the operands.
    #[inline]
    pub(crate) fn resolve(&self, parser: &mut dyn OpAsmParser, ty: Type, state: &mut OperationState) -> Result<()> {
        parser.resolve_operand(self.0, ty, state)?;
        parser.resolve_operands_as(&self.1, Type::index(), state)
    }
}

/// `text`, then the first of `values` indexed by the rest.
#[inline]
pub(crate) fn print_indexed(printer: &mut dyn OpAsmPrinter, text: &str, values: ValueRange<'_>) {
    emit!(printer, text, values.at(0), "[", values.slice(1..), "]");
}

/// Reads a `function_type` whose inputs are the types of `operands`.
pub(crate) fn parse_signature(
    parser: &mut dyn OpAsmParser,
    operands: &[UnresolvedOperand],
    state: &mut OperationState,
) -> Result<()> {
    let signature = parser.parse_function_type()?;
    state.add_result_types(signature.results().iter().copied());
    parser.resolve_operands(operands, signature.inputs(), state)
}

/// ` {a = 1} : (i32) -> f32`
pub(crate) fn print_signature(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, elided: &[&str]) {
    printer.print_attributes(op, elided);
    printer.write_str(" : ");
    printer.print_functional_type(op.operands(), op.results());
}

/// ` {a = 1} : i32`
#[inline]
pub(crate) fn print_tail(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, elided: &[&str], ty: Type) {
    printer.print_attributes(op, elided);
    emit!(printer, " : ", ty);
}

/// ` {a = 1} : i32 to f32`, with the types of the first operand and the result around `word`.
pub(crate) fn print_conversion_tail(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, elided: &[&str], word: &str) {
    print_tail(printer, op, elided, op.operand(0).ty());
    emit!(printer, word);
    printer.print_types_of(op.results());
}

/// ` %x, %y {a = 1} : i32`, with the type of the result.
pub(crate) fn print_operands_and_result(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operands());
    print_tail(printer, op, &[], op.result_at(0).ty());
    Ok(())
}

fn parse_typed_operand<K: Kind>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operand = parser.parse_operand()?;
    parser.parse_attributes(state)?;
    let ty = K::parse(parser)?;
    parser.resolve_operand(operand, ty, state)
}

fn parse_rank<K: Kind>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.add_result_type(Type::index());
    parse_typed_operand::<K>(parser, state)
}

fn print_typed_operand(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    print_tail(printer, op, &[], op.operand(0).ty());
    Ok(())
}

fn parse_conversion<From: Kind, To: Kind>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_typed_operand::<From>(parser, state)?;
    state.add_result_type(To::parse(parser)?);
    Ok(())
}

fn print_conversion(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    print_conversion_tail(printer, op, &[], " to ");
    Ok(())
}

fn parse_dim<K: Kind>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parser.parse_attributes(state)?;
    let (source, axis, ty) = (parser.parse_operand()?, parser.parse_operand()?, K::parse(parser)?);
    state.add_result_type(Type::index());
    parser.resolve_operands(&[source, axis], &[ty, Type::index()], state)
}

fn print_dim(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.print_attributes(op, &[]);
    emit!(printer, " ", op.operands(), " : ", op.operand(0).ty());
    Ok(())
}

fn parse_element<K: Kind>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let element = Indexed::parse(parser)?;
    parser.parse_attributes(state)?;
    let ty = K::parse(parser)?;
    state.add_result_type(ty.element_type());
    element.resolve(parser, ty, state)
}

fn print_element(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_indexed(printer, " ", op.operands());
    print_tail(printer, op, &[], op.operand(0).ty());
    Ok(())
}

fn parse_slice<K: Kind>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (source, lists) = (parser.parse_operand()?, parse_slice_lists(parser, INDEX_LIST, state)?);
    parser.parse_attributes(state)?;
    let ty = K::parse(parser)?;
    state.add_result_type(K::parse(parser)?);
    parser.resolve_operand(source, ty, state)?;
    resolve_slice_lists(parser, &lists, state)
}

fn print_slice(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0));
    print_slice_lists(printer, op, ["", " ", " "])?;
    print_conversion_tail(printer, op, &SLICE_ATTRIBUTES, " to ");
    Ok(())
}

fn parse_reshape(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = [parser.parse_operand()?, parser.parse_operand()?];
    parser.parse_attributes(state)?;
    parse_signature(parser, &operands, state)
}

fn print_reshape(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0), "(", op.operands().slice(1..), ")");
    print_signature(printer, op, &[]);
    Ok(())
}

fn parse_regrouping<K: Kind>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let source = parser.parse_operand()?;
    state.set(REASSOCIATION, parser.parse_attribute()?);
    let sizes = parser.at(Rule::index_list).then(|| INDEX_LIST.parse(parser, OUTPUT_SHAPE, state)).transpose()?;
    parser.parse_attributes(state)?;
    let ty = K::parse(parser)?;
    state.add_result_type(K::parse(parser)?);
    parser.resolve_operand(source, ty, state)?;
    parser.resolve_operands_as(&sizes.unwrap_or_default(), Type::index(), state)
}

fn print_reassociation(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operand(0), " ", op.attributes().require::<constraints::AnyAttr>(REASSOCIATION)?);
    Ok(())
}

fn print_collapse_shape(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_reassociation(printer, op)?;
    print_conversion_tail(printer, op, &[REASSOCIATION], " into ");
    Ok(())
}

fn print_expand_shape(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_reassociation(printer, op)?;
    let sizes = op.attributes().require::<constraints::DenseI64ArrayAttr>(OUTPUT_SHAPE)?;
    print_index_list(printer, " output_shape [", sizes, op.operands().slice(1..), "]");
    print_conversion_tail(printer, op, &[REASSOCIATION, OUTPUT_SHAPE], " into ");
    Ok(())
}
