//! The grammar, and the forms that are written by hand.

use mlirs_core::definition::Types;
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, DYNAMIC, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, RegionStyle,
    Result, Syntax, Type, emit,
};

use super::{ForallOp, IndexSwitchOp, ParallelOp};
use crate::shared::shaped::constant_integer;

mlirs_core::grammar!("scf/scf.pest");

pub(super) const INDEX_SWITCH: Syntax = Syntax::new(Rule::index_switch.id(), parse_index_switch, print_index_switch);
pub(super) const PARALLEL: Syntax = Syntax::new(Rule::parallel.id(), parse_parallel, print_parallel);
pub(super) const REDUCE: Syntax = Syntax::new(Rule::reduce.id(), parse_reduce, print_reduce);
pub(super) const FORALL: Syntax = Syntax::new(Rule::forall.id(), parse_forall, print_forall);

const BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

fn parse_index_switch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (value, mut cases) = (parser.parse_operand()?, Vec::new());
    parser.resolve_operand(value, Type::index(), state)?;
    parser.parse_attributes(state)?;
    state.add_result_types(parser.parse_types()?.iter().copied());
    while parser.at(Rule::integer) {
        cases.push(parser.parse_integer()?);
        parser.parse_region(state, &[])?;
    }
    state.set("cases", Attribute::i64_array(&cases));
    parser.parse_region(state, &[])?;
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

fn parse_parallel(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let counters = parser.parse_untyped_arguments(Type::index())?;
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
    let (inits, types) = (parser.parse_operands()?, parser.parse_types()?);
    state.add_result_types(types.iter().copied());
    parser.resolve_operands(&inits, &types, state)?;
    state.set_operand_segments(&[counters.len(), counters.len(), counters.len(), inits.len()]);
    parser.parse_region(state, &counters)?;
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
    let mut arguments = parser.parse_untyped_arguments(Type::index())?;
    let is_from_zero = parser.eat(Rule::from_zero);
    let mut sizes = [0; 4];
    for ((name, implied), size) in BOUNDS.into_iter().zip([Some(0), None, Some(1)]).zip(&mut sizes) {
        let (numbers, values) = match implied.filter(|_| is_from_zero) {
            Some(number) => (Attribute::i64_array(&vec![number; arguments.len()]), Default::default()),
            None => parser.parse_index_list()?,
        };
        state.set(name, numbers);
        parser.resolve_operands_as(&values, Type::index(), state)?;
        *size = values.len();
    }
    let ((shared, outputs), types) = (parser.parse_assignments()?, parser.parse_types()?);
    arguments.extend(shared.with_types(&types)?.iter().copied());
    state.add_result_types(types.iter().copied());
    parser.resolve_operands(&outputs, &types, state)?;
    sizes[3] = outputs.len();
    state.set_operand_segments(&sizes);
    parser.parse_region(state, &arguments)?;
    parser.parse_attributes(state)
}

fn print_forall(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let forall: ForallOp<'_> = op.try_cast()?;
    let (rank, arguments) = (forall.static_lower_bounds().len(), forall.body().arguments());
    let are_all = |wanted: i64, numbers: &[i64], operands: ValueRange<'_>| {
        numbers.iter().all(|&number| number == wanted || number == DYNAMIC)
            && operands.iter().all(|operand| constant_integer(operand) == Some(wanted))
    };
    let is_from_zero = are_all(0, forall.static_lower_bounds(), forall.lower_bounds())
        && are_all(1, forall.static_steps(), forall.steps());
    let ranges = [
        (") = (", forall.static_lower_bounds(), forall.lower_bounds()),
        (if is_from_zero { ") in (" } else { ") to (" }, forall.static_upper_bounds(), forall.upper_bounds()),
        (") step (", forall.static_steps(), forall.steps()),
    ];
    emit!(printer, " (", arguments.slice(..rank));
    for &(text, numbers, values) in if is_from_zero { &ranges[1..2] } else { &ranges } {
        printer.write_str(text);
        printer.print_index_list(numbers, values);
    }
    printer.write_str(")");
    if !forall.outputs().is_empty() {
        printer.write_str(" shared_outs");
        printer.print_assignments(arguments.slice(rank..), forall.outputs());
    }
    printer.print_enclosed_results(op);
    printer.write_str(" ");
    printer.print_region(forall.body(), RegionStyle::BODY.terminator(!op.results().is_empty()));
    printer.print_attributes(op, &BOUNDS);
    Ok(())
}
