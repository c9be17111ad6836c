//! The custom forms.

use mlirs_core::{
    Argument, Attribute, DYNAMIC, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operands, Operation, OperationState,
    Region, RegionRef, RegionStyle, Result, Syntax, Type, Types, ValueRange, emit,
};
use smallvec::{SmallVec, smallvec};

use super::{ForOp, ForallOp, InParallelOp, IndexSwitchOp, ParallelOp, ReduceOp, YieldOp};
use crate::shared::shaped::constant_integer;
use crate::shared::shaped::index_list::{IndexListRules, print_index_list};

mlirs_core::grammar!("scf/scf.pest");

pub(super) const IF: Syntax = Syntax::new(Rule::if_else.id(), parse_if, print_if);
pub(super) const INDEX_SWITCH: Syntax = Syntax::new(Rule::index_switch.id(), parse_index_switch, print_index_switch);
pub(super) const EXECUTE_REGION: Syntax =
    Syntax::new(Rule::execute_region.id(), parse_execute_region, print_execute_region);
pub(super) const FOR: Syntax = Syntax::new(Rule::for_loop.id(), parse_for, print_for);
pub(super) const WHILE: Syntax = Syntax::new(Rule::while_loop.id(), parse_while, print_while);
pub(super) const CONDITION: Syntax = Syntax::new(Rule::condition.id(), parse_condition, print_condition);
pub(super) const PARALLEL: Syntax = Syntax::new(Rule::parallel.id(), parse_parallel, print_parallel);
pub(super) const REDUCE: Syntax = Syntax::new(Rule::reduce.id(), parse_reduce, print_reduce);
pub(super) const FORALL: Syntax = Syntax::new(Rule::forall.id(), parse_forall, print_forall);
pub(super) const IN_PARALLEL: Syntax = Syntax::new(Rule::in_parallel.id(), parse_in_parallel, print_in_parallel);

const INDEX_LIST: IndexListRules = IndexListRules::new(Rule::index_list.id(), Rule::operand.id(), Rule::integer.id());
const BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

type Arguments = SmallVec<[Argument; 4]>;

/// `(%a = %x, %b = %y)`: arguments of a region, and the values that they start as.
#[derive(Default)]
struct Assignments {
    arguments: Arguments,
    values: Operands,
}

impl Assignments {
    /// Reads `assignments`. If they are not next, there are none.
    fn parse(parser: &mut dyn OpAsmParser) -> Result<Self> {
        let mut assignments = Self::default();
        parser.eat(Rule::assignments);
        while parser.at(Rule::untyped_argument) {
            assignments.arguments.push(parser.parse_untyped_argument(Type::none())?);
            assignments.values.push(parser.parse_operand()?);
        }
        Ok(assignments)
    }

    /// The arguments, which have `types`.
    fn typed(&self, types: &[Type]) -> Result<Arguments> {
        let (values, count) = (self.arguments.len(), types.len());
        if values != count {
            return Err(Diagnostic::error(format_args!("expected a type for each value: found {count} for {values}")));
        }
        Ok(self.arguments.iter().zip(types).map(|(argument, &ty)| argument.with_type(ty)).collect())
    }
}

/// `label(%a = %x)`, or nothing.
fn print_assignments(printer: &mut dyn OpAsmPrinter, label: &str, arguments: ValueRange<'_>, values: ValueRange<'_>) {
    if !values.is_empty() {
        emit!(printer, label, "(");
        for (index, (argument, value)) in arguments.iter().zip(values).enumerate() {
            emit!(printer, if index == 0 { "" } else { ", " }, argument, " = ", value);
        }
        printer.write_str(")");
    }
}

fn parse_counters(parser: &mut dyn OpAsmParser) -> Result<Arguments> {
    let mut counters = Arguments::new();
    while parser.at(Rule::untyped_argument) {
        counters.push(parser.parse_untyped_argument(Type::index())?);
    }
    Ok(counters)
}

fn parse_result_types(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<Types> {
    let types = parser.parse_types()?;
    state.add_result_types(types.iter().copied());
    Ok(types)
}

/// ` -> (i32)`, or nothing.
fn print_enclosed_results(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    if !op.results().is_empty() {
        printer.write_str(" -> (");
        printer.print_types_of(op.results());
        printer.write_str(")");
    }
}

/// Reads a region whose `scf.yield` may be left out.
fn parse_body(parser: &mut dyn OpAsmParser, arguments: &[Argument], state: &mut OperationState) -> Result<()> {
    parser.parse_region(state, arguments)?;
    parser.ensure_terminator(state, YieldOp::build(&[]));
    Ok(())
}

/// `text`, then `region`, whose terminator is left out if its op has no results.
fn print_body(printer: &mut dyn OpAsmPrinter, text: &str, region: RegionRef<'_>) {
    printer.write_str(text);
    printer.print_region(region, RegionStyle::BODY.terminator(!region.parent_op().results().is_empty()));
}

fn parse_if(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_operand()?;
    parser.resolve_operand(condition, Type::i1(), state)?;
    parse_result_types(parser, state)?;
    parse_body(parser, &[], state)?;
    if parser.at(Rule::region) {
        parse_body(parser, &[], state)?;
    } else {
        state.add_region();
    }
    parser.parse_attributes(state)
}

fn print_if(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.operands());
    print_enclosed_results(printer, op);
    print_body(printer, " ", op.region_at(0));
    if !op.region_at(1).is_empty() {
        print_body(printer, " else ", op.region_at(1));
    }
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_index_switch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (value, mut cases) = (parser.parse_operand()?, Vec::new());
    parser.resolve_operand(value, Type::index(), state)?;
    parser.parse_attributes(state)?;
    parse_result_types(parser, state)?;
    while parser.at(Rule::integer) {
        cases.push(parser.parse_integer()?);
        parser.parse_region(state, &[])?;
    }
    state.set("cases", Attribute::i64_array(&cases));
    parse_body(parser, &[], state)?;
    state.move_last_region_to_front();
    Ok(())
}

fn print_index_switch(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let switch: IndexSwitchOp<'_> = op.try_cast()?;
    emit!(printer, " ", switch.value());
    printer.print_attributes(op, &["cases"]);
    printer.write_str(if op.results().is_empty() { "" } else { " -> " });
    printer.print_types_of(op.results());
    printer.write_str(" ");
    for (&case, region) in switch.cases().iter().zip(switch.case_regions()) {
        printer.print_newline(0);
        emit!(printer, "case ", case, " ");
        printer.print_region(region, RegionStyle::WHOLE);
    }
    printer.print_newline(0);
    printer.write_str("default ");
    printer.print_region(switch.default_region(), RegionStyle::WHOLE.terminator(false));
    Ok(())
}

fn parse_execute_region(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_result_types(parser, state)?;
    if parser.eat(Rule::no_inline) {
        state.set("no_inline", Attribute::unit());
    }
    parser.parse_region(state, &[])?;
    parser.parse_attributes(state)
}

fn print_execute_region(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.print_arrow_types(&op.results().types().collect::<Types>());
    printer.write_str(if op.attribute("no_inline").is_some() { " no_inline " } else { " " });
    printer.print_region(op.region_at(0), RegionStyle::BODY);
    printer.print_attributes(op, &["no_inline"]);
    Ok(())
}

fn parse_for(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.eat(Rule::unsigned) {
        state.set("unsignedCmp", Attribute::unit());
    }
    let counter = parser.parse_operand()?;
    let bounds = [parser.parse_operand()?, parser.parse_operand()?, parser.parse_operand()?];
    let (carried, types) = (Assignments::parse(parser)?, parse_result_types(parser, state)?);
    let ty = if parser.at(Rule::ty) { parser.parse_type()? } else { Type::index() };
    let mut arguments: Arguments = smallvec![Argument::new(counter, ty)];
    arguments.extend(carried.typed(&types)?);
    parse_body(parser, &arguments, state)?;
    parser.resolve_operands_as(&bounds, ty, state)?;
    parser.resolve_operands(&carried.values, &types, state)?;
    parser.parse_attributes(state)
}

fn print_for(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let counted: ForOp<'_> = op.try_cast()?;
    let counter = counted.induction_variable().ok_or_else(|| Diagnostic::error("has no induction variable"))?;
    printer.write_str(if counted.is_unsigned().is_some() { " unsigned " } else { " " });
    emit!(printer, counter, " = ", counted.lower_bound(), " to ", counted.upper_bound(), " step ", counted.step());
    print_assignments(printer, " iter_args", counted.iter_args(), counted.inits());
    print_enclosed_results(printer, op);
    if !counter.ty().is_index() {
        emit!(printer, "  : ", counter.ty());
    }
    print_body(printer, " ", counted.body());
    printer.print_attributes(op, &["unsignedCmp"]);
    Ok(())
}

fn parse_while(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (carried, signature) = (Assignments::parse(parser)?, parser.parse_function_type()?);
    state.add_result_types(signature.results().iter().copied());
    let arguments = carried.typed(signature.inputs())?;
    parser.resolve_operands(&carried.values, signature.inputs(), state)?;
    parser.parse_region(state, &arguments)?;
    parser.parse_region(state, &[])?;
    parser.parse_attributes(state)
}

fn print_while(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_assignments(printer, " ", op.region_at(0).arguments(), op.operands());
    printer.write_str(" : ");
    printer.print_functional_type(op.operands(), op.results());
    printer.write_str(" ");
    printer.print_region(op.region_at(0), RegionStyle::BODY);
    printer.write_str(" do ");
    printer.print_region(op.region_at(1), RegionStyle::WHOLE);
    printer.print_keyword_attributes(op, &[]);
    Ok(())
}

fn parse_condition(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_operand()?;
    parser.resolve_operand(condition, Type::i1(), state)?;
    parser.parse_attributes(state)?;
    let (values, types) = (parser.parse_operands()?, parser.parse_types()?);
    parser.resolve_operands(&values, &types, state)
}

fn print_condition(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, "(", op.operand(0), ")");
    printer.print_attributes(op, &[]);
    let values = op.operands().slice(1..);
    if !values.is_empty() {
        emit!(printer, " ", values, " : ");
        printer.print_types_of(values);
    }
    Ok(())
}

fn parse_parallel(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let counters = parse_counters(parser)?;
    for _ in BOUNDS {
        let bounds = parser.parse_operands()?;
        if bounds.len() != counters.len() {
            let counts = format_args!(
                "expected a value for each induction variable: found {} for {}",
                bounds.len(),
                counters.len()
            );
            return Err(parser.emit_error(counts));
        }
        parser.resolve_operands_as(&bounds, Type::index(), state)?;
    }
    let (inits, types) = (parser.parse_operands()?, parse_result_types(parser, state)?);
    parser.resolve_operands(&inits, &types, state)?;
    state.set_operand_segments(&[counters.len(), counters.len(), counters.len(), inits.len()]);
    parser.parse_region(state, &counters)?;
    parser.ensure_terminator(state, ReduceOp::build(&[]));
    parser.parse_attributes(state)
}

fn print_parallel(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let parallel: ParallelOp<'_> = op.try_cast()?;
    if let Some(fault) = parallel.irregularity() {
        return Err(Diagnostic::error(fault));
    }
    emit!(printer, " (", parallel.body().arguments(), ") = (", parallel.lower_bounds());
    emit!(printer, ") to (", parallel.upper_bounds(), ") step (", parallel.steps(), ")");
    if !parallel.inits().is_empty() {
        emit!(printer, " init (", parallel.inits(), ")");
    }
    printer.print_arrow_types(&op.results().types().collect::<Types>());
    printer.write_str(" ");
    printer.print_region(parallel.body(), RegionStyle::BODY);
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_reduce(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (values, types) = (parser.parse_operands()?, parser.parse_types()?);
    parser.resolve_operands(&values, &types, state)?;
    while parser.at(Rule::region) {
        parser.parse_region(state, &[])?;
    }
    parser.parse_attributes(state)
}

fn print_reduce(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    if !op.operands().is_empty() {
        emit!(printer, "(", op.operands(), " : ");
        printer.print_types_of(op.operands());
        printer.write_str(")");
    } else if !op.attributes().as_slice().is_empty() {
        return Err(Diagnostic::error("its attributes would be read as a region"));
    }
    printer.write_str(" ");
    for (index, region) in op.regions().enumerate() {
        printer.write_str(if index == 0 { "" } else { ", " });
        printer.print_region(region, RegionStyle::WHOLE);
    }
    printer.print_attributes(op, &[]);
    Ok(())
}

fn parse_forall(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (mut arguments, [lower, upper, step]) = (parse_counters(parser)?, BOUNDS);
    let bounds = if parser.eat(Rule::from_zero) {
        state.set(lower, Attribute::i64_array(&vec![0; arguments.len()]));
        state.set(step, Attribute::i64_array(&vec![1; arguments.len()]));
        [Operands::default(), INDEX_LIST.parse(parser, upper, state)?, Operands::default()]
    } else {
        let mut list = |name| INDEX_LIST.parse(parser, name, state);
        [list(lower)?, list(upper)?, list(step)?]
    };
    bounds.iter().try_for_each(|list| parser.resolve_operands_as(list, Type::index(), state))?;
    let (outputs, types) = (Assignments::parse(parser)?, parse_result_types(parser, state)?);
    arguments.extend(outputs.typed(&types)?);
    parser.resolve_operands(&outputs.values, &types, state)?;
    state.set_operand_segments(&[bounds[0].len(), bounds[1].len(), bounds[2].len(), types.len()]);
    parser.parse_region(state, &arguments)?;
    parser.ensure_terminator(state, InParallelOp::build());
    parser.parse_attributes(state)
}

fn print_forall(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let forall: ForallOp<'_> = op.try_cast()?;
    let (rank, arguments) = (forall.static_lower_bounds().len(), forall.body().arguments());
    let are_all = |wanted: i64, numbers: &[i64], operands: ValueRange<'_>| {
        numbers.iter().all(|&number| number == wanted || number == DYNAMIC)
            && operands.iter().all(|operand| constant_integer(operand) == Some(wanted))
    };
    emit!(printer, " (", arguments.slice(..rank));
    if are_all(0, forall.static_lower_bounds(), forall.lower_bounds())
        && are_all(1, forall.static_steps(), forall.steps())
    {
        print_index_list(printer, ") in (", forall.static_upper_bounds(), forall.upper_bounds(), ")");
    } else {
        print_index_list(printer, ") = (", forall.static_lower_bounds(), forall.lower_bounds(), ")");
        print_index_list(printer, " to (", forall.static_upper_bounds(), forall.upper_bounds(), ")");
        print_index_list(printer, " step (", forall.static_steps(), forall.steps(), ")");
    }
    print_assignments(printer, " shared_outs", arguments.slice(rank..), forall.outputs());
    print_enclosed_results(printer, op);
    print_body(printer, " ", forall.body());
    printer.print_attributes(op, &BOUNDS);
    Ok(())
}

fn parse_in_parallel(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parser.parse_region(state, &[])?;
    parser.ensure_block(state);
    parser.parse_attributes(state)
}

fn print_in_parallel(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_region(op.region_at(0), RegionStyle::WHOLE);
    printer.print_attributes(op, &[]);
    Ok(())
}
