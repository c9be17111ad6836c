//! The parts that custom forms are printed from.

use super::operations::{INDENT, Printer};
use crate::affine::{AffineExpr, AffineMap};
use crate::base::short_bytes::append;
use crate::data::{AsmPrinter, DYNAMIC, NamedAttribute, Type, Writer};
use crate::definition::signature::SEGMENT_SIZES;
use crate::definition::{OpAsmPrinter, RegionStyle};
use crate::ir::{BlockRef, OpRef, Operation, RegionRef, Value, ValueRange};

impl AsmPrinter for Printer<'_> {
    #[inline]
    fn writer(&mut self) -> &mut Writer {
        &mut self.writer
    }
}

impl OpAsmPrinter for Printer<'_> {
    fn print_operand(&mut self, value: Value<'_>) {
        self.stencils.write_use(value, &self.names, &mut self.writer.out);
    }

    fn print_operands(&mut self, values: ValueRange<'_>) {
        self.writer.list(values, |writer, value| self.stencils.write_use(value, &self.names, &mut writer.out));
    }

    fn print_types_of(&mut self, values: ValueRange<'_>) {
        self.writer.list(values.types(), Writer::ty);
    }

    fn print_functional_type(&mut self, inputs: ValueRange<'_>, results: ValueRange<'_>) {
        self.write_str("(");
        self.print_types_of(inputs);
        self.write_str(") -> ");
        self.result_types(results.types());
    }

    fn print_arrow_types(&mut self, types: &[Type]) {
        if !types.is_empty() {
            self.write_str(" -> ");
            self.result_types(types.iter().copied());
        }
    }

    fn print_enclosed_results(&mut self, op: OpRef<'_>) {
        if !op.results().is_empty() {
            self.write_str(" -> (");
            self.print_types_of(op.results());
            self.write_str(")");
        }
    }

    fn print_attributes(&mut self, op: OpRef<'_>, elided: &[&str]) {
        self.writer.entries(" {", shown(op, elided), "}");
    }

    fn print_keyword_attributes(&mut self, op: OpRef<'_>, elided: &[&str]) {
        self.writer.entries(" attributes {", shown(op, elided), "}");
    }

    fn print_dictionary(&mut self, attributes: &mut dyn Iterator<Item = &NamedAttribute>) {
        self.writer.entries(" {", attributes, "}");
    }

    fn print_successor(&mut self, block: BlockRef<'_>) {
        self.names.write_block(&mut self.writer.out, block);
    }

    fn print_successor_with(&mut self, block: BlockRef<'_>, operands: ValueRange<'_>) {
        self.print_successor(block);
        if !operands.is_empty() {
            self.write_str("(");
            self.print_operands(operands);
            self.write_str(" : ");
            self.writer.unvisited(|writer| writer.list(operands.types(), Writer::ty));
            self.write_str(")");
        }
    }

    fn print_argument(&mut self, argument: Value<'_>, attributes: &[NamedAttribute]) {
        self.print_operand(argument);
        self.write_str(": ");
        self.print_type(argument.ty());
        self.writer.unvisited(|writer| writer.entries(" {", attributes.iter(), "}"));
        self.argument_location(argument);
    }

    fn print_untyped_argument(&mut self, argument: Value<'_>) {
        self.print_operand(argument);
        self.argument_location(argument);
    }

    fn print_assignments(&mut self, arguments: ValueRange<'_>, values: ValueRange<'_>) {
        self.write_str("(");
        self.writer.list(arguments.iter().zip(values), |writer, (argument, value)| {
            self.stencils.write_use(argument, &self.names, &mut writer.out);
            writer.write_str(" = ");
            self.stencils.write_use(value, &self.names, &mut writer.out);
        });
        self.write_str(")");
    }

    fn print_index_list(&mut self, numbers: &[i64], values: ValueRange<'_>) {
        let mut values = values.iter();
        self.writer.list(numbers, |writer, &number| match (number == DYNAMIC).then(|| values.next()).flatten() {
            Some(value) => self.stencils.write_use(value, &self.names, &mut writer.out),
            None => writer.print_integer(number),
        });
    }

    fn print_affine_map(&mut self, map: &AffineMap, operands: ValueRange<'_>) {
        let (dims, symbols) = (operands.slice(..map.num_dims()), operands.slice(map.num_dims()..));
        for (index, expr) in map.results().iter().enumerate() {
            self.write_str(if index == 0 { "" } else { ", " });
            self.print_affine_expr(expr, dims, symbols);
        }
    }

    fn print_affine_expr(&mut self, expr: &AffineExpr, dims: ValueRange<'_>, symbols: ValueRange<'_>) {
        expr.write(&mut self.writer.out, &mut |out, is_symbol, position| {
            append(out, if is_symbol { b"symbol(" } else { b"" });
            if let Some(value) = (if is_symbol { symbols } else { dims }).get(position as usize) {
                self.stencils.write_use(value, &self.names, out);
            }
            append(out, if is_symbol { b")" } else { b"" });
        });
    }

    fn print_region(&mut self, region: RegionRef<'_>, style: RegionStyle) {
        let extra = if style.is_indented { INDENT } else { 0 };
        self.indent += extra;
        self.region(region, style);
        self.indent -= extra;
    }

    fn print_wrapped_operation(&mut self, op: OpRef<'_>) {
        self.with_named_regions(op, Self::generic);
    }

    fn print_inline_operation(&mut self, op: OpRef<'_>) {
        if self.options.debug_info {
            self.writer.visit_location(&op.location());
        }
        self.with_named_regions(op, Self::custom_or_generic);
    }

    fn print_newline(&mut self, extra_levels: usize) {
        self.write_str("\n");
        self.start_line(extra_levels);
    }
}

impl Printer<'_> {
    #[inline]
    fn argument_location(&mut self, argument: Value<'_>) {
        if self.options.debug_info {
            self.write_str(" ");
            self.writer.location(&argument.location(), false);
        }
    }

    /// `i32` or `(i32, f32)`.
    #[inline]
    fn result_types(&mut self, types: impl ExactSizeIterator<Item = Type> + Clone) {
        match types.clone().next() {
            Some(only) if types.len() == 1 && only.as_function().is_none() => self.print_type(only),
            _ => {
                self.write_str("(");
                self.writer.list(types, Writer::ty);
                self.write_str(")");
            }
        }
    }
}

/// The attributes that a custom form's dictionary holds.
#[inline]
fn shown<'m>(op: OpRef<'m>, elided: &[&str]) -> impl Iterator<Item = &'m NamedAttribute> {
    let definition = op.definition();
    op.attributes().into_iter().filter(move |attribute| {
        let name = attribute.name();
        let is_default = |position| definition.default_at(position) == Some(attribute.value());
        !(elided.iter().any(|&elided| name == elided)
            || (name == SEGMENT_SIZES && definition.has_operand_segments())
            || definition.attribute_position(name).is_some_and(is_default))
    })
}
