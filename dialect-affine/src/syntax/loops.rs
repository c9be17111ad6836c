//! `affine.for` and `affine.parallel`.

use std::cell::RefCell;

use mlirs_core::{
    AffineExpr, AffineMap, Argument, Attribute, DenseElements, Diagnostic, Enumeration, OpAsmParser, OpAsmPrinter,
    OpRef, Operands, Operation, OperationState, RegionStyle, Result, Syntax, Type, ValueRange, emit, ensure,
};
use mlirs_dialect_std::arith::AtomicRMWKind;
use smallvec::{SmallVec, smallvec};

use super::{Rule, parse_body, parse_exact_operands, print_list, print_map_operands, print_named_attribute};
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

/// The attributes that most loops of a file have in common.
#[derive(Clone, Copy, PartialEq)]
enum Common {
    ConstantBound(i64),
    SymbolBound,
    Step(i64),
}

impl Common {
    /// Shares the attribute with the last loops that this thread read, which saves making and storing it.
    fn attribute(self) -> Attribute {
        const SLOTS: usize = 127;
        thread_local!(static RECENT: RefCell<[Option<(Common, Attribute)>; SLOTS]> = const { RefCell::new([const { None }; SLOTS]) });
        let slot = match self {
            Self::ConstantBound(value) => value.cast_unsigned(),
            Self::SymbolBound => 113,
            Self::Step(value) => (!value).cast_unsigned() ^ 100,
        };
        RECENT.with_borrow_mut(|recent| {
            let slot = &mut recent[(slot % SLOTS as u64) as usize];
            slot.take_if(|(known, _)| *known != self);
            slot.get_or_insert_with(|| (self, self.make())).1.clone()
        })
    }

    fn make(self) -> Attribute {
        match self {
            Self::ConstantBound(value) => AffineMap::constant(value).into(),
            Self::SymbolBound => AffineMap::new(0, 1, vec![AffineExpr::symbol(0)]).into(),
            Self::Step(value) => Attribute::index(value),
        }
    }
}

fn parse_for(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let variable = parser.parse_untyped_argument(Type::index())?;
    parse_bound(parser, state, &LOWER)?;
    let lower = state.operands().len();
    parse_bound(parser, state, &UPPER)?;
    let upper = state.operands().len() - lower;
    let step = if parser.eat(Rule::step) { parse_step(parser)? } else { 1 };
    state.set("step", Common::Step(step).attribute());
    let carried = if parser.eat(Rule::carried) { Some(parse_carried(parser, state, variable)?) } else { None };
    state.set_operand_segments(&[lower, upper, state.result_types().len()]);
    parse_body(parser, state, carried.as_deref().unwrap_or(&[variable]))?;
    parser.parse_attributes(state)
}

fn parse_bound(parser: &mut dyn OpAsmParser, state: &mut OperationState, side: &Side) -> Result<()> {
    let has_keyword = parser.eat(side.keyword);
    let map = if parser.at(Rule::integer) {
        Common::ConstantBound(parser.parse_integer()?).attribute()
    } else if parser.at(Rule::operand) {
        let symbol = parser.parse_operand()?;
        parser.resolve_operand(symbol, Type::index(), state)?;
        Common::SymbolBound.attribute()
    } else {
        let attribute = parser.parse_attribute_of_type(Type::index())?;
        match (parser.eat(Rule::applied), attribute.as_affine_map(), attribute.as_i64()) {
            (false, _, Some(value)) => Common::ConstantBound(value).attribute(),
            (true, Some(map), _) if has_keyword || map.num_results() <= 1 => {
                parse_exact_operands(parser, state, "map", (map.num_dims(), map.num_symbols()))?;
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

fn parse_step(parser: &mut dyn OpAsmParser) -> Result<i64> {
    let step = match parser.at(Rule::integer) {
        true => Some(parser.parse_integer()?),
        false => parser.parse_attribute_of_type(Type::index())?.as_i64(),
    };
    step.filter(|&step| step >= 0).ok_or_else(|| parser.emit_error("expected a positive integer as the step"))
}

/// Reads `(%argument = %init, ...) -> (types)`, and returns the arguments of the body.
fn parse_carried(
    parser: &mut dyn OpAsmParser,
    state: &mut OperationState,
    variable: Argument,
) -> Result<SmallVec<[Argument; 4]>> {
    let (mut arguments, mut inits): (SmallVec<[Argument; 4]>, _) = (smallvec![variable], Operands::default());
    while parser.at(Rule::untyped_argument) {
        arguments.push(parser.parse_untyped_argument(Type::index())?);
        inits.push(parser.parse_operand()?);
    }
    let types = parser.parse_types()?;
    if types.len() != inits.len() {
        return Err(Diagnostic::error("mismatch between the number of loop-carried values and results"));
    }
    parser.resolve_operands(&inits, &types, state)?;
    state.add_result_types(types.iter().copied());
    for (argument, &ty) in arguments.iter_mut().skip(1).zip(types.iter()) {
        *argument = argument.with_type(ty);
    }
    Ok(arguments)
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
        print_list(printer, view.iter_args().iter().zip(inits), |printer, (argument, init)| {
            emit!(printer, argument, " = ", init);
        });
        print_result_types(printer, op);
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
        (dims, ..) => {
            let is_choice = map.num_results() != 1;
            printer.write_str(if is_choice { side.word } else { "" });
            print_named_attribute(printer, op, if is_choice { " " } else { "" }, side.map);
            print_map_operands(printer, operands, dims);
        }
    }
    Ok(())
}

fn print_result_types(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    printer.write_str(" -> (");
    printer.print_types_of(op.results());
    printer.write_str(")");
}

fn parse_parallel(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let mut variables = SmallVec::<[Argument; 4]>::new();
    while parser.at(Rule::untyped_argument) {
        variables.push(parser.parse_untyped_argument(Type::index())?);
    }
    parse_bounds(parser, state, &LOWER)?;
    parse_bounds(parser, state, &UPPER)?;
    let steps = if parser.eat(Rule::steps) { parse_steps(parser)? } else { vec![Attribute::i64(1); variables.len()] };
    state.set("steps", Attribute::array(steps));
    let mut reductions = Vec::new();
    parser.eat(Rule::reductions);
    while parser.at(Rule::string) {
        reductions.push(parser.parse_stripped_attribute(AtomicRMWKind::DEFINITION)?);
    }
    state.set("reductions", Attribute::array(reductions));
    state.add_result_types(parser.parse_types()?.iter().copied());
    parse_body(parser, state, &variables)?;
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

fn parse_steps(parser: &mut dyn OpAsmParser) -> Result<Vec<Attribute>> {
    let mut steps = Vec::new();
    while parser.at(Rule::affine_expr) {
        let step = parser.parse_affine_expr(&mut Operands::default(), &mut Operands::default())?.as_constant();
        steps.push(Attribute::i64(step.ok_or_else(|| parser.emit_error("steps must be constant integers"))?));
    }
    Ok(steps)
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
        print_result_types(printer, op);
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
