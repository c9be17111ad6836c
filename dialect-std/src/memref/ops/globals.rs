//! Memrefs that last as long as the program.

use mlirs_core::constraints::{AnyAttr, FlatSymbolRefAttr, Kind, MEMREF, StringAttr, UnitAttr};
use mlirs_core::{OpRef, Operation, Result, Traits, Type, TypeConstraint, attribute_constraints, ensure, ops};

use crate::memref::syntax::{GLOBAL, Rule};
use crate::shared::shaped::{AlignmentAttr, shape_of};

const STATIC_MEMREF: TypeConstraint =
    TypeConstraint::new("statically shaped memref of any type values", |ty| ty.is_memref() && ty.has_static_shape())
        .of_kind(Kind::RankedMemRef);

attribute_constraints! {
    /// A ranked memref type.
    pub MemRefTypeAttr: "memref type attribute" = |attribute| -> Type {
        attribute.as_type().filter(|&ty| MEMREF.accepts(ty))
    }
}

ops! {
    pub(crate) static OPS;

    {
        /// A named memref. Its `initial_value` is elements, or `unit` if it starts uninitialized; without one it is
        /// defined elsewhere.
        GlobalOp "memref.global";
    } {
        attributes {
            sym_name: StringAttr,
            sym_visibility[?]: StringAttr,
            ty "type": MemRefTypeAttr,
            initial_value[?]: AnyAttr,
            constant[?]: UnitAttr,
            alignment[?]: AlignmentAttr,
        }
        .traits(&[Traits::SYMBOL])
        .syntax(GLOBAL)
        .checks(&[verify_global])
    }

    {
        /// The memref that a `memref.global` names.
        GetGlobalOp "memref.get_global";
    } {
        results { result: STATIC_MEMREF }
        attributes { global "name": FlatSymbolRefAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::get_global.syntax())
        .symbol_verifier(verify_get_global)
    }
}

fn verify_global(op: OpRef<'_>) -> Result<()> {
    let global: GlobalOp<'_> = op.try_cast()?;
    let ty = global.ty();
    ensure!(op, ty.has_static_shape(), "type should be static shaped memref, but got '{ty}'");
    let Some(value) = global.initial_value().filter(|value| !value.is_unit()) else { return Ok(()) };
    let Some(given) = value.ty().filter(|_| value.is_elements()) else {
        return Err(
            op.emit_op_error(format_args!("initial value should be a unit or elements attribute, but got {value}"))
        );
    };
    let (wanted, found) = (ty.element_type(), given.element_type());
    ensure!(op, found == wanted, "initial value element expected to be of type '{wanted}', but was of type '{found}'");
    let sizes = |ty: Type| shape_of(ty).iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
    ensure!(
        op,
        given.shape() == ty.shape(),
        "initial value shape expected to be {} but was {}",
        sizes(ty),
        sizes(given)
    );
    Ok(())
}

fn verify_get_global(op: OpRef<'_>) -> Result<()> {
    let reference = op.try_cast::<GetGlobalOp<'_>>()?.global();
    let name = String::from_utf8_lossy(reference.as_flat_symbol_ref().unwrap_or_default());
    let Some(global) = op.lookup_symbol(reference).and_then(Operation::cast::<GlobalOp<'_>>) else {
        return Err(op.emit_op_error(format_args!("'{name}' does not reference a valid global memref")));
    };
    let (result, declared) = (op.result_at(0).ty(), global.ty());
    ensure!(
        op,
        result == declared,
        "result type '{result}' does not match type '{declared}' of the global memref @{name}"
    );
    Ok(())
}
