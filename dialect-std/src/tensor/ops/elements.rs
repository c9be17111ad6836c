//! Reading and replacing the elements at given indices.

use mlirs_core::constraints::{ANY, DenseI64ArrayAttr, INDEX, RANKED_TENSOR, UnitAttr};
use mlirs_core::interfaces::Speculation;
use mlirs_core::{OpRef, Operation, Result, Traits, Type, TypeConstraint, checks, ensure, ops};

use crate::shared::shaped::{is_signless_integer_or_index, named, shape_of, verify_element_type};
use crate::tensor::Rule;
use crate::tensor::simplify;

const COORDINATES: TypeConstraint = TypeConstraint::new("ranked tensor of signless integer or index values", |ty| {
    RANKED_TENSOR.accepts(ty) && is_signless_integer_or_index(ty.element_type())
});

ops! {
    pub(crate) static OPS;

    {
        /// One element.
        ExtractOp "tensor.extract"
            .interfaces(&[&simplify::EXTRACT, &Speculation(simplify::is_inside)]).folder(simplify::extract);
    } {
        operands { tensor: RANKED_TENSOR, indices[*]: INDEX }
        results { result: ANY.element_of("tensor") }
        .traits(&[Traits::PURE])
        .syntax(Rule::extract.syntax())
        .result_names(named!("extracted"))

        .checks(&[verify_extract])
    }

    {
        /// A copy of `dest` with one element replaced.
        InsertOp "tensor.insert" .interfaces(&[&simplify::INSERT]).folder(simplify::insert);
    } {
        operands { scalar: ANY.element_of("dest"), dest: RANKED_TENSOR, indices[*]: INDEX }
        results { result: RANKED_TENSOR.like("dest") }
        .traits(&[Traits::PURE])
        .syntax(Rule::insert.syntax())
        .result_names(named!("inserted"))

        .checks(&[verify_insert])
    }

    {
        /// Collects slices of `source`. Each row of `indices` says where one lies in the dimensions `gather_dims`.
        GatherOp "tensor.gather" .folder(simplify::keep_splat);
    } {
        operands { source: RANKED_TENSOR, indices: COORDINATES }
        results { result: RANKED_TENSOR }
        attributes { gather_dims: DenseI64ArrayAttr, unique[?]: UnitAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::gather.syntax())
        .result_names(named!("gather"))
        .checks(&[verify_gather])
    }

    {
        /// A copy of `dest` with slices replaced by those of `source`: the reverse of `tensor.gather`.
        ScatterOp "tensor.scatter";
    } {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, indices: COORDINATES }
        results { result: RANKED_TENSOR }
        attributes { scatter_dims: DenseI64ArrayAttr, unique[?]: UnitAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::scatter.syntax())
        .result_names(named!("scatter"))
        .infer_types(checks::type_of_operand::<1>)
        .checks(&[verify_scatter])
    }
}

fn verify_extract(op: OpRef<'_>) -> Result<()> {
    verify_element_type(op, op.result_at(0), op.operand(0), "result type matches element type of tensor")?;
    let has_all_indices = op.operand(0).ty().rank() == Some(op.operands().len() - 1);
    ensure!(op, has_all_indices, "incorrect number of indices for extract_element");
    Ok(())
}

fn verify_insert(op: OpRef<'_>) -> Result<()> {
    let dest = op.operand(1);
    ensure!(op, op.result_at(0).ty() == dest.ty(), "failed to verify that result type matches type of dest");
    verify_element_type(op, op.operand(0), dest, "scalar type matches element type of dest")?;
    ensure!(op, dest.ty().rank() == Some(op.operands().len() - 2), "incorrect number of indices");
    Ok(())
}

fn verify_gather(op: OpRef<'_>) -> Result<()> {
    let gather: GatherOp<'_> = op.try_cast()?;
    let slices = Slices { whole: gather.source().ty(), indices: gather.indices().ty(), dims: gather.gather_dims() };
    slices.verify_dims(op, "gather_dims", "source")?;
    slices.verify_collection(op, "result", gather.result().ty())
}

fn verify_scatter(op: OpRef<'_>) -> Result<()> {
    let scatter: ScatterOp<'_> = op.try_cast()?;
    let slices = Slices { whole: scatter.dest().ty(), indices: scatter.indices().ty(), dims: scatter.scatter_dims() };
    slices.verify_dims(op, "scatter_dims", "dest")?;
    ensure!(op, scatter.unique().is_some(), "requires 'unique' attribute to be set");
    slices.verify_collection(op, "source", scatter.source().ty())
}

/// The slices of `whole` that `indices` picks in the dimensions `dims`.
struct Slices<'a> {
    whole: Type,
    indices: Type,
    dims: &'a [i64],
}

impl Slices<'_> {
    fn verify_dims(&self, op: OpRef<'_>, name: &str, role: &str) -> Result<()> {
        let (rank, count) = (shape_of(self.whole).len() as i64, self.dims.len() as i64);
        ensure!(op, count > 0, "{name} must be non-empty");
        ensure!(op, count <= rank, "{name} overflow {role} rank");
        let has_one_index_each = shape_of(self.indices).last() == Some(&count);
        ensure!(op, has_one_index_each, "{name} length must match the size of last dimension of indices");
        for &dim in self.dims {
            ensure!(op, dim >= 0, "{name} value must be non-negative");
            ensure!(op, dim < rank, "{name} value must be smaller than {role} rank");
        }
        ensure!(
            op,
            self.dims.is_sorted_by(|first, second| first < second),
            "{name} values must be strictly increasing"
        );
        Ok(())
    }

    /// `given` holds all the slices, with the picked dimensions kept as 1 or left out.
    fn verify_collection(&self, op: OpRef<'_>, role: &str, given: Type) -> Result<()> {
        let collection = |picked_size: Option<i64>| {
            let rows = shape_of(self.indices).split_last().map_or(&[][..], |(_, rows)| rows);
            let size = |(&size, axis)| if self.dims.binary_search(&axis).is_ok() { picked_size } else { Some(size) };
            let shape: Vec<i64> =
                rows.iter().copied().chain(shape_of(self.whole).iter().zip(0..).filter_map(size)).collect();
            self.whole.with_shape(Some(&shape))
        };
        let (full, reduced) = (collection(Some(1)), collection(None));
        ensure!(
            op,
            given == full || given == reduced,
            "{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{given}')"
        );
        Ok(())
    }
}
