//! The ops that make another view of a buffer.

use mlirs_core::affine::AffineExprKind;
use mlirs_core::{Context, DYNAMIC, OpRef, Operation};
use mlirs_interpreter::{Axis, Compiler, Machine, MemRef, Outcome, View, demand, fault, semantics};

use crate::memref::*;
use crate::shared::shaped::run::{Groups, Window, kept_axes, listed_sizes, output_shape};

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        CastOp MemorySpaceCastOp AssumeAlignmentOp => |op, code| derive(op, code, |_, source| Ok(source.view().clone()));
        DistinctObjectsOp => |op, code| {
            let (operands, results) = (code.slots(op.operands()), code.slots(op.results()));
            code.step(move |machine| {
                machine.assign(&results, &operands);
                Ok(())
            })
        };
        SubViewOp => subview;
        ReinterpretCastOp => reinterpret;
        TransposeOp => |op, code| {
            let dims = op.try_cast::<TransposeOp>()?.permutation().results().iter().filter_map(|expr| match expr.kind() {
                AffineExprKind::Dim(axis) => Some(axis as usize),
                _ => None,
            });
            derive(op, code, move |_, source| source.view().permuted(dims.clone()))
        };
        ReshapeOp => |op, code| {
            let [_, shape] = code.operands();
            derive(op, code, move |machine, source| {
                let (own, shape) = (source.view().shape(), listed_sizes(&machine.memref(shape)?.read(machine.memory())?)?);
                let count = shape.iter().try_fold(1usize, |count, &size| count.checked_mul(size));
                demand!(count == Some(own.iter().product()), "cannot give the sizes {shape:?} to those of {own:?}");
                Ok(View { offset: source.view().offset, ..View::dense(&shape) })
            })
        };
        ExpandShapeOp => expand;
        CollapseShapeOp => collapse;
        ViewOp => |op, code| {
            let ([source, shift], ty) = (code.operands(), code.ty(op.result_at(0)));
            let shape = code.shape(ty, op.operand_group(2))?;
            code.compute(move |machine| {
                machine.memref(source)?.reinterpreted(machine.sizes(&[shift])?[0], ty, &machine.sizes(&shape)?)
            })
        };
        ExtractStridedMetadataOp => metadata;
    }
}

/// The result is the view that `view` gives of the first operand's buffer, and must have the layout that its type states.
fn derive<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    view: impl Fn(&Machine<'m>, &MemRef) -> Outcome<View> + 'm,
) -> Outcome {
    let ([source], ty) = (code.operands(), op.result_at(0).ty());
    code.compute(move |machine| {
        let source = machine.memref(source)?;
        let result = source.with_view(view(machine, source)?)?;
        result.check_layout(ty).map(|()| result)
    })
}

fn subview<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (window, ty) = (Window::of(op, code)?, op.result_at(0).ty());
    let (axes, strides) = (kept_axes(op, ty), ty.strides_and_offset().unwrap_or_default().0);
    derive(op, code, move |machine, source| {
        let mut view = window.within(machine, source.view())?.permuted(axes.iter().copied())?;
        // Among axes of one element, only the strides tell which were kept.
        for (axis, &stride) in
            view.axes.iter_mut().zip(&strides).filter(|(axis, stride)| axis.size == 1 && **stride != DYNAMIC)
        {
            axis.stride = stride;
        }
        Ok(view)
    })
}

fn reinterpret<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let window = Window::of(op, code)?;
    derive(op, code, move |machine, _| {
        let [offsets, sizes, strides] = window.lists(machine)?;
        demand!(sizes.iter().all(|&size| size >= 0), "has a negative size in {sizes:?}");
        let axes = sizes.iter().zip(strides).map(|(&size, stride)| Axis { size: size as usize, stride }).collect();
        Ok(View { offset: offsets.first().copied().unwrap_or_default(), axes })
    })
}

fn expand<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (groups, output) = (Groups::of(op)?, output_shape(op, code)?);
    derive(op, code, move |machine, source| {
        let sizes = groups.expanded(machine, &output, &source.view().shape())?;
        let mut view = View { offset: source.view().offset, ..View::dense(&sizes) };
        let parts = groups.split(&sizes).zip(&source.view().axes).flat_map(|(run, whole)| {
            View::dense(run).axes.into_iter().map(|part| part.stride.saturating_mul(whole.stride))
        });
        view.axes.iter_mut().zip(parts).for_each(|(axis, stride)| axis.stride = stride);
        Ok(view)
    })
}

fn collapse<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let groups = Groups::of(op)?;
    derive(op, code, move |_, source| {
        let join = |run: &[Axis]| match &View::merged([&View { offset: 0, axes: run.into() }])[0].axes[..] {
            [only] => Ok(*only),
            _ if source.view().is_empty() => Ok(Axis { size: run.iter().map(|axis| axis.size).product(), stride: 1 }),
            _ => Err(fault!("collapses axes that do not follow one another in memory")),
        };
        Ok(View {
            offset: source.view().offset,
            axes: groups.split(&source.view().axes).map(join).collect::<Outcome<_>>()?,
        })
    })
}

fn metadata<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([source], results) = (code.operands(), code.slots(op.results()));
    code.step(move |machine| {
        let source = machine.memref(source)?;
        let (view, base) = (source.view().clone(), source.with_view(View::dense(&[]))?);
        machine.set(results[0], base);
        let (sizes, strides) =
            (view.axes.iter().map(|axis| axis.size as i64), view.axes.iter().map(|axis| axis.stride));
        let numbers = [view.offset].into_iter().chain(sizes).chain(strides);
        results[1..].iter().zip(numbers).for_each(|(&slot, number)| machine.set_number(slot, number));
        Ok(())
    })
}
