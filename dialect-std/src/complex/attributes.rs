//! A complex number as an attribute.

use mlirs_core::numeric::Float;
use mlirs_core::{AsmParser, AsmPrinter, Attribute, DialectAttribute, Result, Type};

/// `#complex.number<:f32 1.0, -2.0>`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NumberAttr {
    real: Float,
    imaginary: Float,
}

impl NumberAttr {
    /// `None` unless the parts are of one kind.
    pub fn new(real: Float, imaginary: Float) -> Option<Self> {
        (real.kind() == imaginary.kind()).then_some(Self { real, imaginary })
    }

    /// The real part.
    pub fn real(self) -> Float {
        self.real
    }

    /// The imaginary part.
    pub fn imaginary(self) -> Float {
        self.imaginary
    }
}

impl DialectAttribute for NumberAttr {
    const NAME: &'static str = "complex.number";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<:{} {}, {}>", Type::float(self.real.kind()), self.real, self.imaginary);
    }

    fn ty(&self) -> Option<Type> {
        Some(Type::complex(Type::float(self.real.kind())))
    }
}

pub(super) fn parse_number(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let Some(kind) = parser.parse_type()?.float_kind() else {
        return Err(parser.emit_error("element type of the complex attribute must be float like type."));
    };
    Ok(Attribute::new(NumberAttr { real: parser.parse_float(kind)?, imaginary: parser.parse_float(kind)? }))
}
