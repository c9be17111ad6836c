//! `affine.for` and `affine.parallel`.

use mlirs_core::affine::{AffineExpr, AffineMap};
use mlirs_core::data::DenseElements;
use mlirs_core::definition::{Arguments, Enumeration, Operands};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, RegionStyle, Result, Syntax,
    Type, emit, ensure,
};
use mlirs_dialect_std::arith::AtomicRMWKind;

use super::Rule;
use super::maps::{parse_map_operands, print_applied};
use crate::ops::parallel::{group_sizes, groups_attribute};
use crate::ops::verify_input_count;
use crate::value_map::Inputs;
use crate::{AffineForOp, AffineParallelOp};

pub(crate) const FOR: Syntax = Syntax::new(Rule::for_op.id(), parse_for, print_for);
pub(crate) const PARALLEL: Syntax = Syntax::new(Rule::parallel_op.id(), parse_parallel, print_parallel);

/// The names that differ between the lower and the upper bounds.
struct Side {
    word: &'static str,
    keyword: Rule,
    map: &'static str,
    list: Rule,
    item: Rule,
    parallel_map: &'static str,
    groups: &'static str,
}

const LOWER: Side = Side {
    word: "max",
    keyword: Rule::max,
    map: "lowerBoundMap",
    list: Rule::lower_bounds,
    item: Rule::lower_bound,
    parallel_map: "lowerBoundsMap",
    groups: "lowerBoundsGroups",
};
const UPPER: Side = Side {
    word: "min",
    keyword: Rule::min,
    map: "upperBoundMap",
    list: Rule::upper_bounds,
    item: Rule::upper_bound,
    parallel_map: "upperBoundsMap",
    groups: "upperBoundsGroups",
};

fn constant_bound(value: i64) -> Attribute {
    AffineMap::constant(value).into()
}

fn parse_for(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let mut arguments = Arguments::default();
    arguments.push(parser.parse_untyped_argument(Type::index())?);
    parse_bound(parser, state, &LOWER)?;
    let lower = state.operands().len();
    parse_bound(parser, state, &UPPER)?;
    let upper = state.operands().len() - lower;
    let step = match (parser.eat(Rule::step), parser.at(Rule::integer)) {
        (false, _) => Some(1),
        (true, true) => Some(parser.parse_integer()?),
        (true, false) => parser.parse_attribute_of_type(Type::index())?.as_i64(),
    };
    let step =
        step.filter(|&step| step >= 0).ok_or_else(|| parser.emit_error("expected a positive integer as the step"))?;
    state.set("step", parser.shared_attribute(step, Attribute::index));
    if parser.eat(Rule::carried) {
        let ((carried, inits), types) = (parser.parse_assignments()?, parser.parse_types()?);
        if types.len() != inits.len() {
            return Err(Diagnostic::error("mismatch between the number of loop-carried values and results"));
        }
        parser.resolve_operands(&inits, &types, state)?;
        state.add_result_types(types.iter().copied());
        arguments.extend(carried.with_types(&types)?.iter().copied());
    }
    state.set_operand_segments(&[lower, upper, state.result_types().len()]);
    parser.parse_region(state, &arguments)?;
    parser.parse_attributes(state)
}

fn parse_bound(parser: &mut dyn OpAsmParser, state: &mut OperationState, side: &Side) -> Result<()> {
    let has_keyword = parser.eat(side.keyword);
    let map = if parser.at(Rule::integer) {
        let value = parser.parse_integer()?;
        parser.shared_attribute(value, constant_bound)
    } else if parser.at(Rule::operand) {
        let symbol = parser.parse_operand()?;
        parser.resolve_operand(symbol, Type::index(), state)?;
        parser.shared_attribute(0, |_| AffineMap::new(0, 1, vec![AffineExpr::symbol(0)]).into())
    } else {
        let attribute = parser.parse_attribute_of_type(Type::index())?;
        match (parser.eat(Rule::applied), attribute.as_affine_map(), attribute.as_i64()) {
            (false, _, Some(value)) => constant_bound(value),
            (true, Some(map), _) if has_keyword || map.num_results() <= 1 => {
                parse_map_operands(parser, state, Some(&attribute))?;
                attribute
            }
            (true, Some(_), _) => {
                return Err(
                    parser.emit_error(format_args!("a bound with several results needs '{}' before it", side.word))
                );
            }
            _ => {
                return Err(
                    parser.emit_error("expected a bound: an integer, a value, or an affine map with its operands")
                );
            }
        }
    };
    state.set(side.map, map);
    Ok(())
}

fn print_for(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let view = op.try_cast::<AffineForOp>()?;
    let (step, inits) = (view.step(), view.inits());
    let variable = view.induction_variable().ok_or_else(|| op.emit_op_error("has no induction variable"))?;
    ensure!(op, step >= 0, "has no custom form with a negative step");
    printer.write_str(" ");
    printer.print_untyped_argument(variable);
    printer.write_str(" = ");
    print_bound(printer, op, &LOWER, view.lower_bound_map(), view.lower_bound_operands())?;
    printer.write_str(" to ");
    print_bound(printer, op, &UPPER, view.upper_bound_map(), view.upper_bound_operands())?;
    if step != 1 {
        emit!(printer, " step ", step);
    }
    if !inits.is_empty() {
        printer.write_str(" iter_args");
        printer.print_assignments(view.iter_args(), inits);
        printer.print_enclosed_results(op);
    }
    printer.write_str(" ");
    printer.print_region(view.region(), RegionStyle::BODY.terminator(!inits.is_empty()));
    printer.print_attributes(op, &[LOWER.map, UPPER.map, "step"]);
    Ok(())
}

fn print_bound<'m>(
    printer: &mut dyn OpAsmPrinter,
    op: OpRef<'m>,
    side: &Side,
    map: &AffineMap,
    operands: ValueRange<'m>,
) -> Result<()> {
    verify_input_count(op, map, operands)?;
    match (map.num_dims(), map.num_symbols(), map.as_constant()) {
        (0, 0, Some(value)) => printer.print_integer(value),
        (0, 1, _) if map.results() == [AffineExpr::symbol(0)] => printer.print_operands(operands),
        _ => {
            if map.num_results() != 1 {
                emit!(printer, side.word, " ");
            }
            print_applied(printer, op, side.map, operands)?;
        }
    }
    Ok(())
}

fn parse_parallel(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let variables = parser.parse_untyped_arguments(Type::index())?;
    parse_bounds(parser, state, &LOWER)?;
    parse_bounds(parser, state, &UPPER)?;
    let mut steps = if parser.eat(Rule::steps) { Vec::new() } else { vec![Attribute::i64(1); variables.len()] };
    while parser.at(Rule::affine_expr) {
        let step = parser.parse_affine_expr(&mut Operands::default(), &mut Operands::default())?.as_constant();
        steps.push(Attribute::i64(step.ok_or_else(|| parser.emit_error("steps must be constant integers"))?));
    }
    state.set("steps", Attribute::array(steps));
    let mut reductions = Vec::new();
    parser.eat(Rule::reductions);
    while parser.at(Rule::string) {
        reductions.push(parser.parse_stripped_attribute(AtomicRMWKind::DEFINITION)?);
    }
    state.set("reductions", Attribute::array(reductions));
    state.add_result_types(parser.parse_types()?.iter().copied());
    parser.parse_region(state, &variables)?;
    parser.parse_attributes(state)
}

/// Reads `(0, max(%i, %j))` into one map, which takes each value once as a dimension and once as a symbol at most.
fn parse_bounds(parser: &mut dyn OpAsmParser, state: &mut OperationState, side: &Side) -> Result<()> {
    let (mut inputs, mut results, mut sizes) = (Inputs::default(), Vec::new(), Vec::new());
    parser.eat(side.list);
    while parser.eat(side.item) {
        let (mut dims, mut symbols, mut group) = (Operands::default(), Operands::default(), Vec::new());
        while parser.at(Rule::affine_expr) {
            group.push(parser.parse_affine_expr(&mut dims, &mut symbols)?);
        }
        sizes.push(group.len());
        results.extend(inputs.adopt(&group, &dims, &symbols));
    }
    inputs.iter().try_for_each(|operand| parser.resolve_operand(operand, Type::index(), state))?;
    state.set(side.parallel_map, inputs.map(results));
    state.set(side.groups, groups_attribute(&sizes)?);
    Ok(())
}

fn print_parallel(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let view = op.try_cast::<AffineParallelOp>()?;
    view.verify_meaningful()?;
    let groups = [view.lower_bounds_groups(), view.upper_bounds_groups()];
    ensure!(op, groups.iter().all(|groups| groups.len() == view.steps().len()), "has no bounds for each step");
    emit!(printer, " (", view.induction_variables(), ") = ");
    print_bounds(printer, &LOWER, view.lower_bounds_map(), groups[0], view.lower_bounds_operands());
    printer.write_str(" to ");
    print_bounds(printer, &UPPER, view.upper_bounds_map(), groups[1], view.upper_bounds_operands());
    if view.step_values().any(|step| step != 1) {
        printer.write_str(" step ");
        print_list(printer, view.step_values(), |printer, step| write!(printer, "{}", AffineExpr::constant(step)));
    }
    if !op.results().is_empty() {
        printer.write_str(" reduce ");
        print_list(printer, view.reduction_kinds(), |printer, kind| write!(printer, "\"{kind}\""));
        printer.print_enclosed_results(op);
    }
    printer.write_str(" ");
    printer.print_region(view.region(), RegionStyle::BODY.terminator(!op.results().is_empty()));
    let elided = [LOWER.parallel_map, LOWER.groups, UPPER.parallel_map, UPPER.groups, "steps", "reductions"];
    printer.print_attributes(op, &elided);
    Ok(())
}

fn print_bounds(
    printer: &mut dyn OpAsmPrinter,
    side: &Side,
    map: &AffineMap,
    groups: &DenseElements,
    operands: ValueRange<'_>,
) {
    let (dims, symbols) = (operands.slice(..map.num_dims()), operands.slice(map.num_dims()..));
    let mut results = map.results().iter();
    print_list(printer, group_sizes(groups), |printer, size| {
        let mut group = results.by_ref().take(size);
        let print = |printer: &mut dyn OpAsmPrinter, expr| printer.print_affine_expr(expr, dims, symbols);
        if size == 1 {
            group.next().into_iter().for_each(|expr| print(printer, expr));
        } else {
            printer.write_str(side.word);
            print_list(printer, group, print);
        }
    });
}

fn print_list<T>(
    printer: &mut dyn OpAsmPrinter,
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut dyn OpAsmPrinter, T),
) {
    printer.write_str("(");
    for (index, item) in items.into_iter().enumerate() {
        printer.write_str(if index == 0 { "" } else { ", " });
        print(printer, item);
    }
    printer.write_str(")");
}
