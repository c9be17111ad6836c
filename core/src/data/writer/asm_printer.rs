//! The printer that a dialect's types and attributes write to.

use std::fmt;
use std::io::Write;

use super::Writer;
use super::attributes::TypeSuffix;
use super::text::{write_keyword_or_string, write_size, write_string};
use crate::data::{Attribute, AttributeKind, Type};
use crate::numeric::{Float, write_i64};

/// Writes the text of a type or attribute. `write!(printer, ...)` works too, and returns nothing.
pub trait AsmPrinter {
    #[doc(hidden)]
    fn writer(&mut self) -> &mut Writer;

    /// The release of MLIR that the text is for.
    fn release(&mut self) -> u32 {
        self.writer().options.release.unwrap_or(crate::data::DEFAULT_RELEASE)
    }

    /// Writes `text` as it is.
    #[inline(always)]
    fn write_str(&mut self, text: &str) {
        self.writer().put(text);
    }

    /// What `write!` calls.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        // Writing to a vector cannot fail.
        let _ = self.writer().out.write_fmt(text);
    }

    /// Writes a number in decimal.
    fn print_integer(&mut self, value: i64) {
        write_i64(&mut self.writer().out, value);
    }

    /// Writes a float so that it reads back the same.
    fn print_float(&mut self, value: Float) {
        value.write(&mut self.writer().out);
    }

    /// Writes a type.
    #[inline]
    fn print_type(&mut self, ty: Type) {
        self.writer().ty(ty);
    }

    /// Writes types with commas between them.
    fn print_types(&mut self, types: &[Type]) {
        self.writer().types(types);
    }

    /// Writes an attribute, with its type if it has one.
    fn print_attribute(&mut self, attribute: &Attribute) {
        self.writer().attribute(attribute);
    }

    /// Writes an attribute without the `: type` after it.
    fn print_attribute_without_type(&mut self, attribute: &Attribute) {
        self.writer().attribute_without_type(attribute);
    }

    /// Writes a dialect's attribute without its name: `<fast>` for `#arith.fastmath<fast>`.
    fn print_stripped_attribute(&mut self, attribute: &Attribute) {
        let writer = self.writer();
        let start = writer.out.len();
        if let (AttributeKind::Dialect(value), None) = (attribute.kind(), writer.measured) {
            crate::base::stack::with_room(|| value.print(writer));
        }
        if writer.out.len() == start {
            writer.attribute_with(attribute, TypeSuffix::Always);
        }
    }

    /// Writes a string in quotes, escaped.
    fn print_string(&mut self, bytes: &[u8]) {
        write_string(&mut self.writer().out, bytes);
    }

    /// Writes `bytes` bare if they are one word, and else as a string.
    fn print_keyword_or_string(&mut self, bytes: &[u8]) {
        write_keyword_or_string(&mut self.writer().out, bytes);
    }

    /// Writes `@name`.
    fn print_symbol_name(&mut self, name: &[u8]) {
        if let Some(summary) = &mut self.writer().measured {
            summary.names_symbol = true;
        }
        self.write_str("@");
        self.print_keyword_or_string(name);
    }

    /// Writes `4x?x8`.
    fn print_dimensions(&mut self, sizes: &[i64]) {
        let out = &mut self.writer().out;
        for (index, &size) in sizes.iter().enumerate() {
            if index > 0 {
                out.push(b'x');
            }
            write_size(out, size);
        }
    }

    /// Called by a recursive type before it prints its body. If this returns false, the type is being printed inside
    /// itself and must leave its body out. Otherwise it calls [`AsmPrinter::leave_cycle`] after the body.
    ///
    /// A type is measured against the limits when it is interned, which is before a recursive one has its body. So it
    /// names an `outline`, if it has one: a type without cycles that is as large and holds the same attributes.
    fn enter_cycle(&mut self, outline: Option<Type>) -> bool {
        let writer = self.writer();
        if let Some(summary) = &mut writer.measured {
            *summary = outline.map_or(*summary, Type::summary).varying();
            return false;
        }
        let is_outermost = !writer.cycles.contains(&writer.in_hand);
        if is_outermost {
            writer.cycles.push(writer.in_hand);
        }
        is_outermost
    }

    /// Ends what [`AsmPrinter::enter_cycle`] began.
    fn leave_cycle(&mut self) {
        self.writer().cycles.pop();
    }
}

impl AsmPrinter for Writer {
    #[inline]
    fn writer(&mut self) -> &mut Writer {
        self
    }
}
