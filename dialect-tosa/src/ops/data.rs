//! Ops that hold or pass on tensors: constants, variables, and the identity; and custom ops.

use mlirs_core::constraints::{AnyAttr, ElementsAttr, StringAttr, TypeAttr};
use mlirs_core::{DYNAMIC, InferenceInput, OpRef, Operation, Result, Traits, Type, ensure, ops};

use crate::BlockScaledType;
use crate::checks::{interchangeable, storage_type};
use crate::constraints::{IndexElementsAttr, TENSOR};
use crate::inference::ShapeRule::One;
use crate::inference::{by_rule, like_input, warn_of_forbidden_shapes};
use crate::sizes::{self, Sizes, open_to_dynamic};
use crate::syntax::{FUNCTIONAL, Rule, VARIABLE};

ops! {
    pub(super) static OPS;

    {
        /// A constant tensor. In MLIR 22 it has no custom form.
        ConstOp "tosa.const";
    } {
        results { output: TENSOR }
        attributes { values: ElementsAttr }
        .constant("values").checks(&[verify_const]).infer_types(type_of_values)
    }

    {
        /// Its operand, unchanged.
        IdentityOp "tosa.identity";
    } {
        operands { input1: TENSOR }
        results { output: TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL)
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(like_input)])
    }

    {
        /// An op that a backend defines.
        CustomOp "tosa.custom";
    } {
        operands { input_list[*]: TENSOR }
        results { output_list[*]: TENSOR }
        attributes { operator_name: StringAttr, domain_name: StringAttr, implementation_attrs: StringAttr }
        .syntax(FUNCTIONAL)
    }

    {
        /// Declares a tensor that keeps its value from one run of the model to the next.
        VariableOp "tosa.variable";
    } {
        attributes {
            sym_name: StringAttr,
            var_shape: IndexElementsAttr,
            element_type "type": TypeAttr,
            initial_value[?]: AnyAttr,
        }
        .traits(&[Traits::SYMBOL]).syntax(VARIABLE)
    }

    {
        /// The value of a variable.
        VariableReadOp "tosa.variable_read";
    } {
        results { output1: TENSOR }
        attributes { variable_name "name": StringAttr }
        .names_symbol_in("name")
        .syntax(Rule::variable_read.syntax()).checks(&[|op| verify_access(op, "'output1'", op.result_at(0).ty())])
    }

    {
        /// Sets a variable.
        VariableWriteOp "tosa.variable_write";
    } {
        operands { input1: TENSOR }
        attributes { variable_name "name": StringAttr }
        .names_symbol_in("name")
        .syntax(Rule::variable_write.syntax()).checks(&[|op| verify_access(op, "'input1'", op.operand(0).ty())])
    }
}

impl VariableOp<'_> {
    /// The type of its value; an error if `var_shape` and `type` make none.
    pub fn tensor_type(self) -> Result<Type> {
        let stated = sizes::from_attribute(self.var_shape()).map_err(|error| self.emit_op_error(error.message()))?;
        let shape: Sizes = stated.into_iter().flatten().map(open_to_dynamic).collect();
        ensure!(self, shape.iter().all(|&size| size >= 0 || size == DYNAMIC), "has a negative size in 'var_shape'");
        let element = self.element_type();
        ensure!(self, element.is_tensor_element(), "has the type '{element}', which a tensor cannot hold");
        Ok(Type::tensor(&shape, element))
    }
}

impl<'m> VariableReadOp<'m> {
    /// The variable that it reads.
    pub fn variable(self) -> Option<VariableOp<'m>> {
        symbol_table(self.as_op())?.symbol(self.variable_name())?.cast()
    }
}

fn symbol_table(op: OpRef<'_>) -> Option<OpRef<'_>> {
    op.ancestors().find(|around| around.has(Traits::SYMBOL_TABLE))
}

fn type_of_values(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(input.attributes.require::<ElementsAttr>("values")?.ty().into_iter().collect())
}

fn verify_const(op: OpRef<'_>) -> Result<()> {
    let output = op.result_at(0).ty();
    let values = op.attributes().require::<ElementsAttr>("values")?.ty().unwrap_or(output);
    if values == output && !values.element_type().is::<BlockScaledType>() {
        return Ok(());
    }
    // To MLIR, a tensor without a rank has the shape of a scalar here.
    let same_shape = values.shape().unwrap_or_default() == output.shape().unwrap_or_default();
    ensure!(op, same_shape, "failed to verify that all of {{values, output}} have same shape");
    ensure!(op, values.is_tensor(), "expected tensors for attr/result type");
    if let Some(element) = values.element_type().downcast() {
        return verify_scaled_const(op, values, element);
    }
    let fits = [output.element_type(), storage_type(output)].contains(&values.element_type());
    ensure!(op, fits, "expected same attr/result element types");
    Ok(())
}

/// The type of the `values` has the scales, and that of the result does not.
fn verify_scaled_const(op: OpRef<'_>, values: Type, element: &BlockScaledType) -> Result<()> {
    let (scales, blocks) =
        (element.scales().len(), sizes::element_count(values).map(|n| n / i128::from(element.block_size())));
    ensure!(op, scales > 0, "attribute block scaled type must have scale values");
    if let Some(blocks) = blocks {
        ensure!(
            op,
            blocks == scales as i128,
            "attribute block scaled type is invalid: block scaled tensor type with scale values must have scale values \
             for each block, expected {blocks}, got {scales}"
        );
    }
    let output = op.result_at(0).ty().element_type();
    let own = output.downcast::<BlockScaledType>();
    ensure!(op, own.is_some(), "result type must be block scaled type if attribute is block scaled type");
    ensure!(
        op,
        own == BlockScaledType::new(element.block_shape(), element.value_type()).as_ref(),
        "expected block scaled element type to be compatible between attr and result, got '{}' vs. '{output}'",
        values.element_type()
    );
    Ok(())
}

/// `ty` is that of the operand or result called `part`.
fn verify_access(op: OpRef<'_>, part: &str, ty: Type) -> Result<()> {
    let Some(table) = symbol_table(op) else { return Ok(()) };
    let name = op.attributes().require::<StringAttr>("name")?;
    let variable = table.symbol(name).filter(|symbol| symbol.is::<VariableOp>()).ok_or_else(|| {
        op.emit_op_error(format_args!("'{}' has not been declared by 'tosa.variable'", String::from_utf8_lossy(name)))
    })?;
    interchangeable(op, (part, ty), ("the input tensor", variable.try_cast::<VariableOp>()?.tensor_type()?))
}
