//! Variables of a function, pointers into them, loads and stores.

use mlirs_core::constraints::ANY;
use mlirs_core::interfaces::ViewLike;
use mlirs_core::{Diagnostic, OpRef, Operation, Result, Type, Value, Verifier, ensure, ops};

use crate::Opcode::*;
use crate::constraints::{AlignmentAttr, INTEGER, POINTER, VALUE};
use crate::rules::{PURE, constant_integer, is_constant, operand_types, result_type, warn_unless};
use crate::simplify;
use crate::syntax::Rule;
use crate::syntax::memory::{BLOCK_WRITE, COPY, LOAD, STORE, VARIABLE};
use crate::types::{Composite, expect};
use crate::{AddressOfOp, ArrayType, MemoryAccess, PointerType, StorageClass};

ops! {
    pub(super) static OPS;

    {
        /// A pointer to new memory that lasts as long as the call of its function.
        VariableOp "spirv.Variable" .interfaces(&[&OpVariable]);
    } {
        operands { initializer[?]: ANY }
        results { pointer: POINTER }
        attributes { storage_class: StorageClass }
        .syntax(VARIABLE).verifier(verify_variable)
    }

    {
        /// Reads through a pointer.
        LoadOp "spirv.Load" .interfaces(&[&OpLoad]);
    } {
        operands { ptr: POINTER }
        results { value: VALUE.derived_from("ptr", pointee) }
        attributes { memory_access[?]: MemoryAccess, alignment[?]: AlignmentAttr }
        .syntax(LOAD).verifier(verify_load)
    }

    {
        /// Writes through a pointer.
        StoreOp "spirv.Store" .interfaces(&[&OpStore]);
    } {
        operands { ptr: POINTER, value: VALUE }
        attributes { memory_access[?]: MemoryAccess, alignment[?]: AlignmentAttr }
        .syntax(STORE).verifier(verify_store)
    }

    {
        /// Copies what `source` points to into `target`.
        CopyMemoryOp "spirv.CopyMemory" .interfaces(&[&OpCopyMemory]);
    } {
        operands { target: POINTER, source: POINTER }
        attributes {
            memory_access[?]: MemoryAccess,
            alignment[?]: AlignmentAttr,
            source_memory_access[?]: MemoryAccess,
            source_alignment[?]: AlignmentAttr,
        }
        .syntax(COPY).verifier(verify_copy)
    }

    {
        /// A pointer to the part of a composite that the indices lead to.
        AccessChainOp "spirv.AccessChain" .interfaces(&[&simplify::ACCESS_CHAIN, &OpAccessChain]);
    } {
        operands { base_ptr: POINTER, indices[*]: INTEGER }
        results { component_ptr: POINTER }
        .traits(PURE).syntax(Rule::access_chain.syntax()).checks(&[verify_chain::<1>])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
    }

    {
        /// Moves a pointer by `element` whole objects, then goes on as `spirv.AccessChain` does.
        PtrAccessChainOp "spirv.PtrAccessChain" .interfaces(&[&OpPtrAccessChain]);
        /// As `spirv.PtrAccessChain`, for a result that is known to stay inside the object.
        InBoundsPtrAccessChainOp "spirv.InBoundsPtrAccessChain" .interfaces(&[&OpInBoundsPtrAccessChain]);
    } {
        operands { base_ptr: POINTER, element: INTEGER, indices[*]: INTEGER }
        results { result: POINTER }
        .traits(PURE).syntax(Rule::pointer_chain.syntax()).checks(&[verify_chain::<2>])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
    }

    {
        /// Reads a block of memory, of which each invocation of the subgroup gets its share.
        INTELSubgroupBlockReadOp "spirv.INTEL.SubgroupBlockRead" .interfaces(&[&OpSubgroupBlockReadINTEL]);
    } {
        operands { ptr: POINTER }
        results { value: VALUE }
        .syntax(Rule::listed_to_result.syntax()).checks(&[|op| verify_block(op, result_type(op))])
    }

    {
        /// Writes a block of memory, to which each invocation of the subgroup gives its share.
        INTELSubgroupBlockWriteOp "spirv.INTEL.SubgroupBlockWrite" .interfaces(&[&OpSubgroupBlockWriteINTEL]);
    } {
        operands { ptr: POINTER, value: VALUE }
        .syntax(BLOCK_WRITE).checks(&[|op| verify_block(op, op.operand(1).ty())])
    }
}

/// The names of the two attributes that describe one access to memory.
#[derive(Clone, Copy)]
pub(crate) struct AccessNames {
    pub(crate) access: &'static str,
    pub(crate) alignment: &'static str,
}

pub(crate) const ACCESS: AccessNames = AccessNames { access: "memory_access", alignment: "alignment" };
pub(crate) const SOURCE_ACCESS: AccessNames =
    AccessNames { access: "source_memory_access", alignment: "source_alignment" };

pub(super) fn pointee(pointer: Type) -> Option<Type> {
    pointer.downcast().map(PointerType::pointee)
}

pub(crate) fn is_physical_buffer_pointer(ty: Type) -> bool {
    ty.downcast().map(PointerType::storage_class) == Some(StorageClass::PhysicalStorageBuffer)
}

fn verify_variable<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let (variable, pointer) = (op.try_cast::<VariableOp>()?, expect::<PointerType>(result_type(op))?);
    ensure!(
        op,
        variable.storage_class() == StorageClass::Function,
        "can only be used to model function-level variables. Use spirv.GlobalVariable for module-level variables."
    );
    ensure!(
        op,
        pointer.storage_class() == StorageClass::Function,
        "storage class must match result pointer's storage class"
    );
    let pointee = pointer.pointee();
    if let Some(initializer) = variable.initializer() {
        ensure!(
            op,
            is_constant(initializer) || initializer.defining_op().is_some_and(|op| op.is::<AddressOfOp>()),
            "initializer must be the result of a constant or spirv.GlobalVariable op"
        );
        let found = initializer.ty();
        warn_unless!(verifier, op, found == pointee, "holds a '{pointee}', but its initializer is a '{found}'");
    }
    for name in ["descriptor_set", "binding", "built_in"] {
        ensure!(
            op,
            op.attribute(name).is_none(),
            "cannot have '{name}' attribute (only allowed in spirv.GlobalVariable)"
        );
    }
    if is_physical_buffer_pointer(pointee.downcast().map_or(pointee, ArrayType::element)) {
        let [is_aliased, is_restrict] =
            ["aliased_pointer", "restrict_pointer"].map(|name| op.attribute(name).is_some());
        ensure!(
            op,
            is_aliased || is_restrict,
            " with physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'"
        );
        ensure!(
            op,
            is_aliased != is_restrict,
            " with physical buffer pointer must have exactly one aliasing decoration"
        );
    }
    Ok(())
}

#[inline]
fn verify_pointee(op: OpRef<'_>, value: Type) -> Result<&'static PointerType> {
    let pointer = expect::<PointerType>(op.operand(0).ty())?;
    ensure!(op, pointer.pointee() == value, "mismatch in result type and pointer type");
    Ok(pointer)
}

#[inline]
fn verify_access(op: OpRef<'_>, names: AccessNames) -> Result<MemoryAccess> {
    let access = op.attributes().read::<MemoryAccess>(names.access);
    let fault = match (access.map(|access| access.contains(MemoryAccess::ALIGNED)), op.attribute(names.alignment)) {
        (None, Some(_)) => "invalid alignment specification without aligned memory access specification",
        (Some(false), Some(_)) => "invalid alignment specification with non-aligned memory access specification",
        (Some(true), None) => "missing alignment value",
        _ => return Ok(access.unwrap_or_default()),
    };
    Err(op.emit_op_error(fault))
}

#[inline]
fn warn_if_read_only<'m>(op: OpRef<'m>, target: &PointerType, verifier: &mut Verifier<'m>) {
    use StorageClass::{Input, PushConstant, UniformConstant};
    let class = target.storage_class();
    let is_read_only = matches!(class, Input | PushConstant | UniformConstant);
    warn_unless!(verifier, op, !is_read_only, "writes to '{class}' memory, which is read-only");
}

fn verify_load<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    verify_pointee(op, result_type(op))?;
    let (access, forbidden) = (verify_access(op, ACCESS)?, MemoryAccess::MAKE_POINTER_AVAILABLE);
    warn_unless!(verifier, op, !access.contains(forbidden), "cannot be '{forbidden}', which is for writes");
    Ok(())
}

fn verify_store<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let target = verify_pointee(op, op.operand(1).ty())?;
    let (access, forbidden) = (verify_access(op, ACCESS)?, MemoryAccess::MAKE_POINTER_VISIBLE);
    warn_unless!(verifier, op, !access.contains(forbidden), "cannot be '{forbidden}', which is for reads");
    warn_if_read_only(op, target, verifier);
    Ok(())
}

fn verify_copy<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let [target, source] = operand_types(op).map(expect::<PointerType>);
    let (target, source) = (target?, source?);
    ensure!(op, target.pointee() == source.pointee(), "both operands must be pointers to the same type");
    let access = verify_access(op, ACCESS)?;
    verify_access(op, SOURCE_ACCESS)?;
    // In a binary, the source's access would be taken for that argument.
    let plain = MemoryAccess::VOLATILE | MemoryAccess::ALIGNED | MemoryAccess::NONTEMPORAL;
    let is_whole = (plain | MemoryAccess::NON_PRIVATE_POINTER).contains(access);
    warn_unless!(verifier, op, is_whole, "lacks an argument of '{access}'");
    warn_if_read_only(op, target, verifier);
    Ok(())
}

fn verify_block(op: OpRef<'_>, value: Type) -> Result<()> {
    verify_pointee(op, if value.is_vector() { value.element_type() } else { value }).map(drop)
}

/// The pointer to the part of what `base` points to that `indices` lead to.
#[inline]
pub(crate) fn end_of_chain<'m>(base: Type, indices: impl IntoIterator<Item = Value<'m>>) -> Result<PointerType> {
    let base = expect::<PointerType>(base)?;
    let (mut pointee, mut last_member) = (base.pointee(), 0);
    for index in indices {
        (pointee, last_member) = match Composite::of(pointee) {
            Some(Composite::Repeated(element, _)) => (element, 0),
            Some(members) => member_at(pointee, members, index)?,
            None => {
                return Err(chain_error(format_args!(
                    "op cannot extract from non-composite type '{pointee}' with index {last_member}"
                )));
            }
        };
    }
    Ok(PointerType::new(pointee, base.storage_class()))
}

pub(super) fn verify_chain<const FIRST_INDEX: usize>(op: OpRef<'_>) -> Result<()> {
    let (wanted, found) = (end_of_chain(op.operand(0).ty(), op.operands().slice(FIRST_INDEX..))?, result_type(op));
    ensure!(
        op,
        found.downcast() == Some(&wanted),
        "invalid result type: expected '{}', but provided '{found}'",
        Type::from(wanted)
    );
    Ok(())
}

/// The type and the number of the member of `structure` that `index` picks.
fn member_at(structure: Type, members: Composite, index: Value<'_>) -> Result<(Type, i64)> {
    const RULE: &str = "index must be an integer spirv.Constant to access element of spirv.struct";
    let Some(number) = constant_integer(index) else {
        return Err(match index.defining_op() {
            Some(other) => chain_error(format_args!("{RULE}, but provided {}", other.name())),
            None => chain_error(format_args!("op {RULE}")),
        });
    };
    let member = usize::try_from(number).ok().and_then(|position| members.element(position));
    Ok((member.ok_or_else(|| chain_error(format_args!("op index {number} out of bounds for '{structure}'")))?, number))
}

/// MLIR names this op whichever kind of chain is at fault.
#[cold]
fn chain_error(message: std::fmt::Arguments<'_>) -> Diagnostic {
    Diagnostic::error(format_args!("'spirv.AccessChain' {message}"))
}
