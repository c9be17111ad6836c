//! The custom forms of the structured ops, which leave out some or all of their bodies.

use mlirs_core::affine::AffineMap;
use mlirs_core::constraints::DenseI64ArrayAttr;
use mlirs_core::data::NamedAttribute;
use mlirs_core::definition::{Arguments, Arity, Enumeration, Types};
use mlirs_core::{
    Attribute, Diagnostic, Op, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, RegionStyle,
    Result, Syntax, Traits, Type, emit, ensure,
};
use mlirs_dialect_std::arith::FastMathFlags;

use crate::attributes::{MEMOIZED_MAPS, array_of_maps, declared, declares};
use crate::body::{Body, Payload};
use crate::structured::{Loops, Structure, element_of, indexed_shape};
use crate::{ElementwiseOp, IteratorType, Rule, StructuredOp, TransposeOp, YieldOp};

pub(crate) const GENERIC: Syntax = Syntax::new(Rule::generic.id(), parse_generic, print_generic);
pub(crate) const NAMED: Syntax = named(Rule::named);

const SEGMENT_SIZES: &str = "operandSegmentSizes";
const MAPS: &str = "indexing_maps";
const ITERATORS: &str = "iterator_types";

/// For an op that implies its body and writes its result types.
pub(crate) const fn named(rule: Rule) -> Syntax {
    Syntax::new(rule.id(), parse_named, print_named)
}

/// For `map`, `reduce`, `transpose` and `broadcast`, whose results follow from their outputs.
pub(crate) const fn primitive(rule: Rule) -> Syntax {
    Syntax::new(rule.id(), parse_primitive, print_primitive)
}

/// `["parallel"]` as the op stores it.
pub(crate) fn iterators_from_strings(written: &Attribute) -> Option<Attribute> {
    let read = |each: &Attribute| each.downcast().copied().or_else(|| IteratorType::from_name(each.as_bytes()?));
    written.as_array()?.iter().map(|each| read(each).map(Attribute::from)).collect::<Option<_>>().map(Attribute::array)
}

/// Gives `state` the maps that its op implies, and returns the body that it implies. `types` are its operands'.
pub(crate) fn complete_named(state: &mut OperationState, types: &[Type]) -> Result<Option<Body>> {
    let definition = state.definition();
    let Some(&Structure(loops, payload)) = definition.interface() else { return Ok(None) };
    let lacks = |name| state.attributes().get(name).is_none();
    match loops {
        Loops::Named(formula) if !declares(definition, MAPS) && lacks(MEMOIZED_MAPS) => {
            state.set_attribute(MEMOIZED_MAPS, array_of_maps(formula.maps(definition, state.attributes())));
        }
        Loops::Pointwise if definition == ElementwiseOp::DEFINITION && lacks(MAPS) => {
            state.set(MAPS, identity_maps(types.len(), types.last().copied()));
        }
        _ => {}
    }
    Body::implied(payload, definition, state.attributes(), types)
}

fn identity_maps(count: usize, output: Option<Type>) -> Attribute {
    let identity = AffineMap::identity(output.map_or(0, |ty| indexed_shape(ty).len()) as u32);
    Attribute::array(vec![identity.into(); count])
}

/// Reads `ins(...) outs(...)`, and returns all their types and the number of inputs.
fn parse_operands(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<(Types, usize)> {
    let (mut all, mut counts) = (Types::default(), [0, 0]);
    for (rule, count) in [Rule::ins, Rule::outs].into_iter().zip(&mut counts) {
        if parser.eat(rule) {
            let (operands, types) = (parser.parse_operands()?, parser.parse_types()?);
            parser.resolve_operands(&operands, &types, state)?;
            all.extend(types.iter().copied());
            *count = types.len();
        }
    }
    state.set_operand_segments(&counts);
    Ok((all, counts[0]))
}

fn print_operands(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    for (opening, values) in [(" ins(", op.operand_group(0)), (" outs(", op.operand_group(1))] {
        if !values.is_empty() {
            emit!(printer, opening, values, " : ");
            printer.print_types_of(values);
            emit!(printer, ")");
        }
    }
}

/// Reads a `bare_attribute` that is a dictionary, or an alias of one.
fn parse_entries(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let dictionary = parser.parse_attribute()?;
    for entry in dictionary.as_dictionary().ok_or_else(|| parser.emit_error("expected a dictionary"))? {
        let value = match entry.name() == ITERATORS && state.definition().is_inherent(entry.name()) {
            true => iterators_from_strings(entry.value()).ok_or_else(|| {
                Diagnostic::error(format_args!("expected an array of \"parallel\" and \"reduction\" as '{ITERATORS}'"))
            })?,
            false => entry.value().clone(),
        };
        state.set_attribute(entry.name(), value);
    }
    Ok(())
}

/// Unlike `print_attributes`, it shows those that have their default, as MLIR does here.
fn print_other_attributes(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, is_said: &dyn Fn(&NamedAttribute) -> bool) {
    printer.print_dictionary(&mut op.attributes().into_iter().filter(|each| !is_said(each)));
}

fn print_results(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    printer.print_arrow_types(&op.results().types().collect::<Types>());
}

fn parse_generic(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_entries(parser, state)?;
    parse_operands(parser, state)?;
    if parser.eat(Rule::attrs) {
        parser.parse_attributes(state)?;
    }
    parser.parse_region(state, &[])?;
    state.add_result_types(parser.parse_types()?.iter().copied());
    Ok(())
}

fn print_generic(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let is_own = |each: &NamedAttribute| op.definition().is_inherent(each.name());
    let as_written = |each: &NamedAttribute| match each.value().as_array().filter(|_| each.name() == ITERATORS) {
        Some(types) => {
            let names =
                types.iter().filter_map(|each| IteratorType::CASES.name(each.downcast::<IteratorType>()?.value()));
            NamedAttribute::new(each.name(), Attribute::array(names.map(Attribute::string).collect()))
        }
        None => each.clone(),
    };
    let own = op.attributes().into_iter().filter(|each| is_own(each) && each.name() != SEGMENT_SIZES);
    printer.print_dictionary(&mut own.map(as_written).collect::<Vec<_>>().iter());
    print_operands(printer, op);
    if !op.attributes().into_iter().all(is_own) {
        emit!(printer, " attrs = ");
        print_other_attributes(printer, op, &is_own);
    }
    emit!(printer, " ");
    printer.print_region(op.region_at(0), RegionStyle::WHOLE);
    print_results(printer, op);
    Ok(())
}

fn parse_named(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.eat(Rule::kind) {
        state.set("kind", parser.parse_attribute()?);
    }
    parse_maps(parser, state)?;
    if parser.at(Rule::angles) {
        parser.enter(Rule::properties)?;
        parse_entries(parser, state)?;
    }
    parser.parse_attributes(state)?;
    let (types, _) = parse_operands(parser, state)?;
    parser.parse_attributes(state)?;
    state.add_result_types(parser.parse_types()?.iter().copied());
    parse_maps(parser, state)?;
    build_implied_body(parser, state, &types)
}

fn parse_maps(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.eat(Rule::maps) {
        state.set(MAPS, parser.parse_attribute()?);
    }
    Ok(())
}

fn build_implied_body(parser: &mut dyn OpAsmParser, state: &mut OperationState, types: &[Type]) -> Result<()> {
    if let Some(Structure(_, payload)) = state.definition().interface() {
        let counted = payload.check_count(state.definition(), state.attributes(), types.len());
        counted.map_err(|error| parser.emit_error(error.message()))?;
    }
    let Some(body) = complete_named(state, types)? else { return Ok(()) };
    let elements = parser.build_region(state, body.argument_types());
    let result = body.build(elements, &mut |op| parser.build_operation(state, op))?;
    parser.build_operation(state, YieldOp::build(&[result])).map(drop)
}

/// Fails if the op implies a body, and has another, which its custom form would lose.
fn check_implied_body(op: OpRef<'_>) -> Result<()> {
    let Some(structured) = StructuredOp::of(op) else { return Ok(()) };
    let types: Types = op.operands().types().collect();
    let body = Body::implied(structured.structure.1, op.definition(), op.attributes(), &types)?;
    ensure!(op, body.is_none_or(|body| body.is_in(op)), "has a body that its name does not imply");
    Ok(())
}

fn print_named(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    check_implied_body(op)?;
    let definition = op.definition();
    let mut implied_maps = definition.default_value(MAPS).cloned();
    if let Some(elementwise) = op.cast::<ElementwiseOp>() {
        emit!(printer, " kind=", &Attribute::from(elementwise.kind()));
        implied_maps = Some(identity_maps(op.operands().len(), op.operands().types().next_back()));
    }
    let maps = declared(definition, op.attributes(), MAPS);
    if let Some(maps) = maps.filter(|&maps| Some(maps) != implied_maps.as_ref()) {
        emit!(printer, " indexing_maps = ", maps);
    }
    print_other_attributes(printer, op, &|each| {
        let is_in_form = [SEGMENT_SIZES, MAPS, "kind"].iter().any(|&name| each.name() == name);
        each.name() == MEMOIZED_MAPS || (is_in_form && definition.is_inherent(each.name()))
    });
    print_operands(printer, op);
    print_results(printer, op);
    Ok(())
}

fn parse_primitive(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let definition = state.definition();
    let payload = parser.at(Rule::braced_op).then(|| parser.parse_braced_op()).transpose()?;
    parser.parse_attributes(state)?;
    let (types, inputs) = parse_operands(parser, state)?;
    let (name, reduces) = (definition.name(), definition.has(Traits::SAME_VARIADIC_SIZES));
    let (found, wanted) = (types.len() - inputs, if reduces { inputs } else { 1 });
    // Nothing records which operands were written as outputs, so the verifier only sees a wrong total.
    let has_valid_total = match definition.operands()[0].arity() {
        Arity::One => types.len() == 2,
        _ => !types.is_empty() && (!reduces || types.len() % 2 == 0),
    };
    if found != wanted && has_valid_total {
        return Err(Diagnostic::error(format_args!("'{name}' takes {wanted} output(s) here, but has {found}")));
    }
    state.add_result_types(types[inputs..].iter().copied().filter(|ty| ty.is_tensor()));
    if parser.eat(Rule::axes) {
        let list = if definition == TransposeOp::DEFINITION { "permutation" } else { "dimensions" };
        state.set(list, Attribute::i64_array(&parser.parse_integers()?));
    }
    parser.parse_attributes(state)?;
    match payload {
        Some(payload) if !types.is_empty() => build_short_body(parser, state, payload, &types),
        None if parser.at(Rule::argument) || parser.at(Rule::region) => {
            let mut arguments = Arguments::default();
            while parser.at(Rule::argument) {
                arguments.push(parser.parse_argument()?);
            }
            parser.parse_region(state, &arguments).map(drop)
        }
        // The verifier counts the operands.
        _ if !has_valid_total => {
            state.add_region();
            Ok(())
        }
        _ => build_implied_body(parser, state, &types),
    }
}

/// The operands of the one op in a short body: the inputs of a `map`, and for a `reduce` the output and then those.
fn short_operands<T: Copy>(elements: &[T], reduces: bool) -> Vec<T> {
    let Some((&output, inputs)) = elements.split_last() else { return Vec::new() };
    reduces.then_some(output).into_iter().chain(inputs.iter().copied()).collect()
}

fn build_short_body(
    parser: &mut dyn OpAsmParser,
    state: &mut OperationState,
    payload: OperationState,
    types: &[Type],
) -> Result<()> {
    let types: Types = types.iter().copied().map(element_of).collect();
    let elements = parser.build_region(state, &types);
    let operands = short_operands(&elements, state.definition().has(Traits::SAME_VARIADIC_SIZES));
    let results =
        parser.build_operation(state, payload.with_operands(operands).with_result_types(types.last().copied()))?;
    parser.build_operation(state, YieldOp::build(&results)).map(drop)
}

/// The one op in the body of `op`, if its name and its attributes say all of that body.
fn short_body(op: OpRef<'_>) -> Option<OpRef<'_>> {
    let (body, mut ops) = (op.region_at(0), op.region_at(0).ops());
    let (payload, end) = (ops.next()?, ops.next()?.cast::<YieldOp>()?);
    let elements: Vec<_> = body.arguments().iter().collect();
    let is_short = !payload.operands().is_empty()
        && payload.operands().iter().eq(short_operands(&elements, op.has(Traits::SAME_VARIADIC_SIZES)))
        && payload.results().len() == 1
        && payload.results().iter().eq(end.values())
        && payload.regions().is_empty()
        && payload.opaque_properties().is_none()
        && payload.name().bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte))
        && payload.name().starts_with(|first: char| first.is_ascii_alphabetic())
        && end.attributes().as_slice().is_empty();
    is_short.then_some(payload)
}

fn print_primitive(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    check_implied_body(op)?;
    let (definition, body) = (op.definition(), op.region_at(0));
    let is_written = matches!(definition.interface(), Some(Structure(_, Payload::Written)));
    let payload = short_body(op).filter(|_| is_written);
    if let Some(payload) = payload {
        emit!(printer, " { ", payload.name());
        let no_flags = Attribute::from(FastMathFlags::NONE);
        let is_implied = |each: &NamedAttribute| {
            each.name() == "fastmath"
                && *each.value() == no_flags
                && payload.definition().default_value("fastmath").is_some()
        };
        print_other_attributes(printer, payload, &is_implied);
        emit!(printer, " }");
    }
    print_operands(printer, op);
    if let Some(list) = definition.attributes().first() {
        emit!(printer, " ", list.name(), " = [");
        let numbers = op.attributes().require::<DenseI64ArrayAttr>(list.name())?;
        printer.print_index_list(numbers, op.operands().slice(..0));
        emit!(printer, "] ");
    }
    print_other_attributes(printer, op, &|each| definition.is_inherent(each.name()));
    if is_written && payload.is_none() {
        printer.print_newline(1);
        emit!(printer, "(");
        for (position, argument) in body.arguments().iter().enumerate() {
            emit!(printer, if position == 0 { "" } else { ", " });
            printer.print_argument(argument, &[]);
        }
        emit!(printer, ") ");
        printer.print_region(body, RegionStyle::BODY.indented());
    }
    Ok(())
}
