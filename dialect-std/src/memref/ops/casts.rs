//! Ops that give the same memory another type, or say more about it.

use mlirs_core::checks::{self, compatible_dimensions, compatible_shapes, compatible_sizes};
use mlirs_core::constraints::{DenseI64ArrayAttr, I32Attr, INDEX, MEMREF};
use mlirs_core::interfaces::ViewLike;
use mlirs_core::{DYNAMIC, OpRef, Operation, Result, Traits, Type, attribute_constraints, ensure, ops};

use crate::memref::layout::{STRIDED_MEMREF, layout_of, memory_space, verify_same_storage};
use crate::memref::simplify;
use crate::memref::syntax::Rule;
use crate::shared::Rule as Shared;
use crate::shared::shaped::slices::Slice;
use crate::shared::shaped::{ANY_MEMREF, named, shape_of, verify_cast};

attribute_constraints! {
    /// An `i32` above 0.
    pub PositiveI32Attr: "32-bit signless integer attribute whose value is positive" = |attribute| -> u32 {
        u32::try_from(I32Attr::read(attribute)?).ok().filter(|&value| value > 0)
    }
}

ops! {
    pub(crate) static OPS;

    {
        /// Forgets, or asserts, what is known of the rank, sizes, strides and offset.
        CastOp "memref.cast"
            .result_names(named!("cast"))
            .checks(&[|op| verify_cast(op, can_cast)]).folder(|op, _| simplify::cast(op));
        /// Names the same memory in another memory space.
        MemorySpaceCastOp "memref.memory_space_cast"
            .result_names(named!("memspacecast"))
            .checks(&[|op| verify_cast(op, differ_only_in_memory_space)]).folder(|op, _| simplify::space_cast(op));
    } {
        operands { source: ANY_MEMREF }
        results { dest: ANY_MEMREF }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Shared::cast.syntax())
    }

    {
        /// Views the allocation under `source` with a new offset, sizes and strides.
        ReinterpretCastOp "memref.reinterpret_cast" .interfaces(&[&simplify::REINTERPRET])
            .folder(|op, _| simplify::reinterpret(op));
    } {
        operands { source: ANY_MEMREF, offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        results { result: STRIDED_MEMREF }
        attributes {
            static_offsets: DenseI64ArrayAttr,
            static_sizes: DenseI64ArrayAttr,
            static_strides: DenseI64ArrayAttr,
        }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Rule::reinterpret_cast.syntax())
        .result_names(named!("reinterpret_cast"))
        .checks(&[verify_reinterpret_cast])
    }

    {
        /// Gives `memref` back, with the promise that it is aligned to so many bytes.
        AssumeAlignmentOp "memref.assume_alignment" .folder(|op, _| simplify::assume_alignment(op));
    } {
        operands { memref: MEMREF }
        results { result: MEMREF }
        attributes { alignment: PositiveI32Attr }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Rule::assume_alignment.syntax())
        .result_names(named!("assume_align"))
        .infer_types(checks::type_of_operand::<0>)
        .checks(&[checks::same_operands_and_result_type, verify_assumed_alignment, checks::inferred_result_types])
    }

    {
        /// Gives its operands back, with the promise that no two of them overlap.
        DistinctObjectsOp "memref.distinct_objects";
    } {
        operands { memrefs[*]: MEMREF }
        results { results[*]: MEMREF }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_EACH_OPERAND])
        .syntax(Rule::distinct_objects.syntax())
        .infer_types(|input| Ok(input.operands.types().collect()))
        .checks(&[verify_distinct_objects])
    }
}

fn can_cast(from: Type, to: Type) -> bool {
    let layouts_can_agree = || {
        from.strides_and_offset()
            .zip(to.strides_and_offset())
            .is_some_and(|(from, to)| compatible_dimensions(&from.0, &to.0) && compatible_sizes(from.1, to.1))
    };
    from.element_type() == to.element_type()
        && memory_space(from) == memory_space(to)
        && match (from.rank(), to.rank()) {
            (None, None) => false,
            (Some(_), Some(_)) => {
                compatible_shapes(from, to) && (layout_of(from) == layout_of(to) || layouts_can_agree())
            }
            _ => true,
        }
}

fn differ_only_in_memory_space(from: Type, to: Type) -> bool {
    from.element_type() == to.element_type() && from.shape() == to.shape() && layout_of(from) == layout_of(to)
}

fn verify_reinterpret_cast(op: OpRef<'_>) -> Result<()> {
    let result = op.result_at(0).ty();
    let slice = Slice::verified(op, 1, shape_of(result).len())?;
    verify_same_storage(op, "source")?;
    let (strides, offset) = result.strides_and_offset().unwrap_or_default();
    let lists = [
        ("size", slice.sizes, shape_of(result)),
        ("offset", slice.offsets, &[offset]),
        ("stride", slice.strides, &strides),
    ];
    for (noun, given, in_type) in lists {
        let mut pairs = given.iter().zip(in_type).enumerate();
        if let Some((axis, (&given, found))) = pairs.find(|&(_, (&given, &found))| found != DYNAMIC && found != given) {
            let given = if given == DYNAMIC { "dynamic".into() } else { given.to_string() };
            let place = if noun == "offset" { String::new() } else { format!(" in dim = {axis}") };
            return Err(
                op.emit_error(format_args!("expected result type with {noun} = {given} instead of {found}{place}"))
            );
        }
    }
    Ok(())
}

fn verify_assumed_alignment(op: OpRef<'_>) -> Result<()> {
    ensure!(op, op.try_cast::<AssumeAlignmentOp<'_>>()?.alignment().is_power_of_two(), "alignment must be power of 2");
    Ok(())
}

fn verify_distinct_objects(op: OpRef<'_>) -> Result<()> {
    ensure!(op, op.operands().types().eq(op.results().types()), "operand types and result types must match");
    ensure!(op, !op.operands().is_empty(), "expected at least one operand");
    Ok(())
}
