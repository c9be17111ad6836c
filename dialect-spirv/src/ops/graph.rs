//! ARM's graphs of operations on tensors.

use mlirs_core::constraints::{BoolAttr, DictionaryArrayAttr, FlatSymbolRefAttr, I32Attr, StringAttr};
use mlirs_core::interfaces::function;
use mlirs_core::{OpRef, Operation, Region, Result, Traits, Verifier, ensure, ops};

use crate::Opcode::*;
use crate::constraints::{GraphTypeAttr, SymbolRefArrayAttr, TENSOR};
use crate::rules::{PURE, holds, in_module, require, scopes_around, warn_unless};
use crate::syntax::Rule;
use crate::{GlobalVariableOp, TensorArmType};

ops! {
    pub(super) static OPS;

    {
        /// A function from tensors to tensors.
        GraphARMOp "spirv.ARM.Graph";
    } {
        attributes {
            function_type: GraphTypeAttr,
            arg_attrs[?]: DictionaryArrayAttr,
            res_attrs[?]: DictionaryArrayAttr,
            entry_point[?]: BoolAttr,
            sym_name: StringAttr,
        }
        regions { body: Any }
        .traits(&[Traits::FUNCTION, Traits::ISOLATED_FROM_ABOVE, Traits::ALLOCATION_SCOPE]).syntax(Rule::graph.syntax())
        .preconditions(&[in_module, verify_graph])
    }

    {
        /// A tensor that the application supplies under this number.
        GraphConstantARMOp "spirv.ARM.GraphConstant" .interfaces(&[&OpGraphConstantARM]);
    } {
        results { output: TENSOR }
        attributes { graph_constant_id: I32Attr }
        .traits(PURE).syntax(Rule::only_result.syntax()).checks(&[in_graph])
    }

    {
        /// Lets a pipeline run a graph, and lists the global variables of its inputs and outputs.
        GraphEntryPointARMOp "spirv.ARM.GraphEntryPoint" .interfaces(&[&OpGraphEntryPointARM]);
    } {
        attributes { function "fn": FlatSymbolRefAttr, interface: SymbolRefArrayAttr }
        .syntax(Rule::graph_entry_point.syntax()).checks(&[in_module]).verifier(warn_of_entry_point)
    }

    {
        /// Ends a graph, with its results.
        GraphOutputsARMOp "spirv.ARM.GraphOutputs";
    } {
        operands { value[*]: TENSOR }
        .traits(&[Traits::PURE, Traits::TERMINATOR]).syntax(Rule::listed.syntax()).preconditions(&[in_graph, verify_outputs])
    }
}

fn enclosing_graph(op: OpRef<'_>) -> Option<OpRef<'_>> {
    scopes_around(op).find(|outer| outer.is::<GraphARMOp>())
}

fn in_graph(op: OpRef<'_>) -> Result<()> {
    holds(op, enclosing_graph(op).is_some(), "op must appear in a spirv.ARM.Graph op's block")
}

fn verify_graph(op: OpRef<'_>) -> Result<()> {
    let ty = op.try_cast::<GraphARMOp>()?.function_type();
    ensure!(op, !ty.results().is_empty(), "there should be at least one result");
    for (noun, types) in [("argument", ty.inputs()), ("result", ty.results())] {
        for (index, ty) in types.iter().enumerate() {
            ensure!(op, ty.is::<TensorArmType>(), "type of {noun} #{index} must be a TensorArmType, but got '{ty}'");
        }
    }
    let Some(entry) = op.region_at(0).entry_block() else { return Ok(()) };
    let count = ty.inputs().len();
    ensure!(op, entry.arguments().len() == count, "entry block must have {count} arguments to match graph signature");
    for (index, (found, &wanted)) in entry.arguments().types().zip(ty.inputs()).enumerate() {
        ensure!(
            op,
            found == wanted,
            "type of entry block argument #{index}('{found}') must match the type of the corresponding argument in \
             graph signature('{wanted}')"
        );
    }
    Ok(())
}

fn verify_outputs(op: OpRef<'_>) -> Result<()> {
    let Some(ty) = enclosing_graph(op).and_then(function::ty) else { return Ok(()) };
    let (found, wanted) = (op.operands().len(), ty.results().len());
    ensure!(
        op,
        found == wanted,
        "is returning {found} value(s) but enclosing spirv.ARM.Graph requires {wanted} result(s)"
    );
    for (index, (found, &wanted)) in op.operands().types().zip(ty.results()).enumerate() {
        require!(
            op,
            found == wanted,
            "type of return operand {index} ('{found}') doesn't match graph result type ('{wanted}')"
        );
    }
    Ok(())
}

fn warn_of_entry_point<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let entry = op.try_cast::<GraphEntryPointARMOp>()?;
    let graph = entry.function();
    let is_graph = op.lookup_symbol(graph).is_some_and(|symbol| symbol.is::<GraphARMOp>());
    warn_unless!(verifier, op, is_graph, "names {graph}, which is not a 'spirv.ARM.Graph'");
    for variable in entry.interface() {
        let is_variable = op.lookup_symbol(variable).is_some_and(|symbol| symbol.is::<GlobalVariableOp>());
        warn_unless!(verifier, op, is_variable, "lists {variable}, which is not a 'spirv.GlobalVariable'");
    }
    Ok(())
}
