//! Building structured ops with their bodies.

use mlirs_core::affine::AffineMap;
use mlirs_core::{
    Attribute, Diagnostic, Editor, InsertionPoint, OpId, Operation, OperationState, Region, Result, Type, ValueId,
};

use crate::attributes::array_of_maps;
use crate::body::Body;
use crate::structured::{Structure, element_of};
use crate::{GenericOp, IteratorType, YieldOp, syntax};

/// Builds structured ops. Each gets a result for each output that is a tensor, and an op that is not valid is not made.
///
/// ```
/// use mlirs_dialect_linalg::mlirs_core::prelude::*;
/// use mlirs_dialect_linalg::{DIALECT, LinalgEditor, MatmulOp};
///
/// let mut module = Context::new().with(&DIALECT).parse_str("func.func @square(%a: memref<4x4xi8>, %b: memref<4x4xi32>) { return }")?;
/// let function = module.root().symbol("square").unwrap().region_at(0);
/// let (arguments, end) = (function.arguments().ids(), function.ops().next().unwrap().id());
/// let product = MatmulOp::build(&[arguments[0], arguments[0]], &[arguments[1]]);
/// module.edit().at(InsertionPoint::Before(end)).build_named(product)?;
/// assert!(module.to_string().contains("linalg.matmul ins(%arg0, %arg0 : memref<4x4xi8>, memref<4x4xi8>) outs("));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait LinalgEditor {
    /// Makes an op that implies its body: a named op, `elementwise`, `contract`, `transpose` or `broadcast`.
    fn build_named(&mut self, state: OperationState) -> Result<OpId>;

    /// Makes a `generic`, `map` or `reduce`. `body` gets an element of each operand, and returns what is to be yielded.
    fn build_with_body(
        &mut self,
        state: OperationState,
        body: impl FnOnce(&mut Self, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<OpId>;
}

impl LinalgEditor for Editor<'_> {
    fn build_named(&mut self, mut state: OperationState) -> Result<OpId> {
        let (definition, types) = (state.definition(), operand_types(self, &state)?);
        let body = syntax::complete_named(&mut state, &types)?;
        let body = body.ok_or_else(|| Diagnostic::error(format_args!("'{}' implies no body", definition.name())))?;
        self.build_with_body(state, |editor, elements| Ok(vec![build_steps(editor, body, elements)?]))
    }

    fn build_with_body(
        &mut self,
        state: OperationState,
        body: impl FnOnce(&mut Self, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<OpId> {
        self.transaction(|editor| {
            let (op, elements) = begin(editor, state)?;
            let yielded = body(editor, &elements)?;
            end(editor, op, &yielded).map(|()| op)
        })
    }
}

impl GenericOp<'_> {
    /// Starts one with these loops and a map for each operand, for [`LinalgEditor::build_with_body`].
    pub fn of(inputs: &[ValueId], outputs: &[ValueId], maps: Vec<AffineMap>, loops: &[IteratorType]) -> OperationState {
        Self::build(inputs, outputs)
            .with_attribute("indexing_maps", array_of_maps(maps))
            .with_attribute("iterator_types", Attribute::array(loops.iter().map(|&each| each.into()).collect()))
    }
}

pub(crate) fn build_steps(editor: &mut Editor<'_>, body: Body, arguments: &[ValueId]) -> Result<ValueId> {
    body.build(arguments.to_vec(), &mut |step| Ok(vec![editor.build_value(step)?]))
}

fn operand_types(editor: &Editor<'_>, state: &OperationState) -> Result<Vec<Type>> {
    state.operands().iter().map(|&operand| Ok(editor.value(operand)?.ty())).collect()
}

/// Makes the op and its block, and moves into that.
fn begin(editor: &mut Editor<'_>, mut state: OperationState) -> Result<(OpId, Vec<ValueId>)> {
    let (definition, types) = (state.definition(), operand_types(editor, &state)?);
    if definition.interface::<Structure>().is_none() {
        return Err(Diagnostic::error(format_args!("'{}' is not a structured op", definition.name())));
    }
    if state.result_types().is_empty() {
        let segments = state.attributes().get("operandSegmentSizes").and_then(Attribute::as_i32_array);
        let outputs = match segments {
            Some(&[_, outputs]) => outputs as usize,
            _ if definition.has(mlirs_core::Traits::SAME_VARIADIC_SIZES) => types.len() / 2,
            _ => 1,
        };
        state
            .add_result_types(types[types.len().saturating_sub(outputs)..].iter().copied().filter(|ty| ty.is_tensor()));
    }
    let op = editor.build(state)?;
    let elements: Vec<Type> = types.into_iter().map(element_of).collect();
    let block = editor.add_block(editor.op(op)?.region_at(0).id(), &elements)?;
    editor.at(InsertionPoint::End(block));
    Ok((op, editor.block(block)?.arguments().ids()))
}

fn end(editor: &mut Editor<'_>, op: OpId, yielded: &[ValueId]) -> Result<()> {
    let block = editor.op(op)?.region_at(0).entry_block().map(|block| block.id());
    editor.at(InsertionPoint::End(block.ok_or_else(|| Diagnostic::error("the body was erased"))?));
    let last = editor.build(YieldOp::build(yielded))?;
    editor.at(InsertionPoint::After(op));
    editor.op(op)?.verify()?;
    editor.op(last)?.verify()?;
    crate::verify::whole(editor.op(op)?)
}
