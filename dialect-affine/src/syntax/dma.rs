//! `affine.dma_start` and `affine.dma_wait`.

use mlirs_core::definition::Operands;
use mlirs_core::{OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, Type, emit, ensure};

use super::Rule;
use crate::AffineDmaStartOp;
use crate::ops::dma::{MapName, START_MAPS, WAIT_MAPS, split};

pub(crate) const DMA_START: Syntax = Syntax::new(
    Rule::dma_start.id(),
    |parser, state| parse_dma(parser, state, &START_MAPS),
    |printer, op| print_dma(printer, op, START_MAPS),
);
pub(crate) const DMA_WAIT: Syntax = Syntax::new(
    Rule::dma_wait.id(),
    |parser, state| parse_dma(parser, state, &WAIT_MAPS),
    |printer, op| print_dma(printer, op, WAIT_MAPS),
);

fn parse_dma(parser: &mut dyn OpAsmParser, state: &mut OperationState, maps: &[MapName]) -> Result<()> {
    let (mut accesses, mut counts) = (Vec::new(), Operands::default());
    for (name, _) in maps {
        let (memref, (map, indices)) = (parser.parse_operand()?, parser.parse_affine_map()?);
        state.set(name, map);
        accesses.push((memref, indices));
    }
    while parser.at(Rule::operand) {
        counts.push(parser.parse_operand()?);
    }
    for (memref, indices) in accesses {
        let ty = parser.parse_type()?;
        parser.resolve_operand(memref, ty, state)?;
        parser.resolve_operands_as(&indices, Type::index(), state)?;
    }
    parser.resolve_operands_as(&counts, Type::index(), state)
}

fn print_dma<const N: usize>(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, maps: [MapName; N]) -> Result<()> {
    let (accesses, counts) = split(op, maps)?;
    let has_plain_counts = counts.types().all(Type::is_index) && (counts.len() == 1 || op.is::<AffineDmaStartOp>());
    let is_plain = op.attributes().as_slice().len() == N && has_plain_counts;
    ensure!(op, is_plain, "has attributes or operands that its custom form cannot hold");
    for access in accesses {
        emit!(printer, " ", access.memref, "[");
        printer.print_affine_map(access.map, access.indices);
        printer.write_str("],");
    }
    emit!(printer, " ", counts, " : ");
    printer.print_types(&accesses.map(|access| access.memref.ty()));
    Ok(())
}
