//! Works out the types that values can be given.

use hashbrown::HashMap;
use mlirs_core::base::with_room;
use mlirs_core::definition::Types;
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Diagnostic, OpId, OpRef, Operation, Region, RegionRef, ShapedTypeComponents, Traits, Type, Value, ValueId,
};
use mlirs_dialect_std::func::CallOp;
use mlirs_dialect_std::tensor::CastOp;

use super::calls::Functions;
use crate::inference::{Evidence, Inferred, Precision, ShapeRule, infer_and_compare};
use crate::ops::yielded;
use crate::sizes::{Shown, Sizes, narrowed, widened};
use crate::{IfOp, VariableReadOp, WhileOp};

/// The ops that cannot take their operands.
pub(super) type Faults = HashMap<OpId, Diagnostic>;

/// An op may be visited several times, with ever wider operands. Each visit replaces what the one before found.
pub(super) struct Analysis {
    pub(super) precision: Precision,
    /// The values whose type differs from the one in the IR.
    pub(super) types: HashMap<ValueId, Type>,
    pub(super) faults: Faults,
    pub(super) functions: Functions,
    shape_values: HashMap<ValueId, Sizes>,
    /// What each loop carries. It only ever widens, also from one visit to the next, which keeps the number of
    /// visits to an inner loop from growing exponentially with its depth.
    loops: HashMap<OpId, Vec<Type>>,
}

impl Analysis {
    pub(super) fn new(precision: Precision) -> Self {
        let (types, faults, functions, shape_values, loops) = Default::default();
        Self { precision, types, faults, functions, shape_values, loops }
    }

    #[inline]
    pub(super) fn type_of(&self, value: Value<'_>) -> Type {
        self.types.get(&value.id()).copied().unwrap_or(value.ty())
    }

    pub(super) fn types_of(&self, values: ValueRange<'_>) -> Vec<Type> {
        values.iter().map(|value| self.type_of(value)).collect()
    }

    pub(super) fn region(&mut self, region: RegionRef<'_>) {
        // Here a use can come before its definition, and must not see what an earlier visit left.
        if region.single_block().is_none() || region.parent_op().definition().may_have(Traits::GRAPH_REGIONS) {
            for result in region.ops().flat_map(Operation::results) {
                self.types.remove(&result.id());
                self.shape_values.remove(&result.id());
            }
        }
        with_room(|| region.ops().for_each(|op| self.op(op)));
    }

    /// Gives `value` what `shape` adds to its type. `op` is at fault if they contradict each other.
    pub(super) fn refine(&mut self, op: OpRef<'_>, value: Value<'_>, shape: Option<&[i64]>) {
        let own = value.ty();
        let ty = narrowed(own, shape).unwrap_or_else(|| match self.precision {
            // MLIR forgets both ranks if they differ, and leaves other contradictions to its verifier.
            Precision::AsMlir if own.rank() != shape.map(<[i64]>::len) => own.with_shape(None),
            Precision::AsMlir => own,
            Precision::Exact => {
                let shape = Shown(shape.unwrap_or_default());
                self.blame(
                    op,
                    &Diagnostic::error(format_args!("needs the type '{own}' where it gets the shape [{shape}]")),
                );
                own
            }
        });
        self.set(value, ty);
    }

    /// `fault` has a message that follows `'name' op `.
    pub(super) fn blame(&mut self, op: OpRef<'_>, fault: &Diagnostic) {
        self.faults.entry(op.id()).or_insert_with(|| op.emit_op_error(fault.message()));
    }

    #[inline]
    pub(super) fn set(&mut self, value: Value<'_>, ty: Type) {
        if ty != value.ty() && ty.is_tensor() {
            self.types.insert(value.id(), ty);
        } else if !self.types.is_empty() {
            self.types.remove(&value.id());
        }
    }

    fn op(&mut self, op: OpRef<'_>) {
        if !self.faults.is_empty() {
            self.faults.remove(&op.id());
        }
        if let Some(branch) = op.cast() {
            self.branch(branch);
        } else if let Some(repeat) = op.cast() {
            self.repeat(repeat);
        } else if let Some(rule) = op.definition().interface() {
            self.apply_rule(op, rule);
        } else if self.precision == Precision::Exact {
            self.op_without_rule(op);
        }
    }

    fn op_without_rule(&mut self, op: OpRef<'_>) {
        if op.is::<CastOp>() {
            self.refine(op, op.result_at(0), self.type_of(op.operand(0)).shape());
        } else if let Some(variable) = op.cast().and_then(VariableReadOp::variable) {
            self.refine(op, op.result_at(0), variable.tensor_type().ok().and_then(Type::shape));
        } else if let Some(call) = op.cast::<CallOp>() {
            self.call(call);
        } else if !self.functions.contains(op) {
            op.regions().for_each(|region| self.region(region));
        }
    }

    fn apply_rule(&mut self, op: OpRef<'_>, rule: &ShapeRule) {
        let types: Types = op.operands().iter().map(|operand| self.type_of(operand)).collect();
        let as_written = || Evidence::of(op, self.precision);
        let operands = as_written().operands.with_types(&types);
        let evidence = Evidence { operands, computed: Some(&self.shape_values), ..as_written() };
        // What is wrong with an op as it was written is not the fault of the new sizes: MLIR accepts it.
        let inferred = match (rule, self.precision) {
            (_, Precision::AsMlir) => evidence.infer(),
            (ShapeRule::Value(evaluate), _) => match evaluate(&evidence) {
                Err(fault) if evaluate(&as_written()).is_ok() => Err(fault),
                value => {
                    let result = op.result_at(0).id();
                    self.shape_values.remove(&result);
                    self.shape_values.extend(value.ok().map(|value| (result, value)));
                    return;
                }
            },
            _ => match infer_and_compare(op, &evidence) {
                Err(_) if infer_and_compare(op, &as_written()).is_err() => {
                    Evidence { precision: Precision::AsMlir, ..evidence }
                        .infer()
                        .map(|found| without_conflicts(op, found))
                }
                inferred => inferred,
            },
        };
        let inferred = inferred.inspect_err(|fault| self.blame(op, fault)).unwrap_or_default();
        for (index, result) in op.results().iter().enumerate() {
            self.refine(op, result, inferred.get(index).and_then(ShapedTypeComponents::shape));
        }
    }

    fn branch(&mut self, branch: IfOp<'_>) {
        let inputs = self.types_of(branch.input_list());
        for region in branch.regions() {
            for (argument, &input) in region.arguments().iter().zip(&inputs) {
                self.pass_to(branch.as_op(), argument, if input.rank().is_some() { input } else { argument.ty() });
            }
            self.region(region);
        }
        let Some((first, second)) = yielded(branch.then_graph()).zip(yielded(branch.else_graph())) else { return };
        for (result, (first, second)) in branch.output_list().iter().zip(first.iter().zip(second)) {
            self.refine(branch.as_op(), result, widened(self.type_of(first), self.type_of(second)).shape());
        }
    }

    fn repeat(&mut self, repeat: WhileOp<'_>) {
        let (op, body) = (repeat.as_op(), repeat.body_graph());
        let mut carried = self.types_of(repeat.input_list());
        widen_all(&mut carried, self.loops.remove(&op.id()).unwrap_or_default());
        loop {
            self.faults.remove(&op.id());
            self.enter(op, body, &carried);
            if !widen_all(&mut carried, yielded(body).map(|values| self.types_of(values)).unwrap_or_default()) {
                break;
            }
        }
        self.enter(op, repeat.cond_graph(), &carried);
        for (result, ty) in op.results().iter().zip(&carried) {
            self.refine(op, result, ty.shape());
        }
        self.loops.insert(op.id(), carried);
    }

    fn enter(&mut self, op: OpRef<'_>, region: RegionRef<'_>, inputs: &[Type]) {
        region.arguments().iter().zip(inputs).for_each(|(argument, &input)| self.pass_to(op, argument, input));
        self.region(region);
    }

    fn pass_to(&mut self, op: OpRef<'_>, argument: Value<'_>, input: Type) {
        match self.precision {
            Precision::AsMlir => self.set(argument, argument.ty().with_shape(input.shape())),
            Precision::Exact => self.refine(op, argument, input.shape()),
        }
    }
}

/// Widens each of `types` by the one beside it in `others`. Returns whether any changed.
pub(super) fn widen_all(types: &mut [Type], others: impl IntoIterator<Item = Type>) -> bool {
    let widen = |(ty, other): (&mut Type, Type)| std::mem::replace(ty, widened(*ty, other)) != *ty;
    types.iter_mut().zip(others).map(widen).filter(|&has_changed| has_changed).count() > 0
}

fn without_conflicts(op: OpRef<'_>, inferred: Inferred) -> Inferred {
    let fitting = |(inferred, ty)| Some(inferred).filter(|inferred| crate::inference::can_be(ty, inferred));
    inferred.into_iter().zip(op.results().types()).map(|each| fitting(each).unwrap_or_default()).collect()
}
