//! What all quantized types have in common, and those that have no scale.

use mlirs_core::numeric::{Float, FloatKind};
use mlirs_core::{AsmPrinter, Diagnostic, DialectType, Result, Type};

use super::{QuantizedStorage, UniformQuantizedPerAxisType, UniformQuantizedSubChannelType, UniformQuantizedType};

/// A view of any quantized type. [`Type::downcast`] gives the parts that only one kind has.
#[derive(Clone, Copy, Debug)]
pub struct QuantizedType {
    storage: Option<&'static QuantizedStorage>,
    expressed: Option<Type>,
}

impl QuantizedType {
    /// The view of `ty`, if it is quantized. A tensor is not, although its element type may be.
    #[inline]
    pub fn of(ty: Type) -> Option<Self> {
        let (storage, expressed) = if ty.dialect() != "quant" {
            return None;
        } else if let Some(uniform) = ty.downcast::<UniformQuantizedType>() {
            (Some(uniform.storage()), Some(uniform.expressed_type()))
        } else if let Some(per_axis) = ty.downcast::<UniformQuantizedPerAxisType>() {
            (Some(per_axis.storage()), Some(per_axis.expressed_type()))
        } else if let Some(sub_channel) = ty.downcast::<UniformQuantizedSubChannelType>() {
            (Some(sub_channel.storage()), Some(sub_channel.expressed_type()))
        } else if let Some(any) = ty.downcast::<AnyQuantizedType>() {
            (Some(any.storage()), any.expressed_type())
        } else {
            (None, Some(ty.downcast::<CalibratedQuantizedType>()?.expressed_type()))
        };
        Some(Self { storage, expressed })
    }

    /// How its values are stored. A calibrated type does not say.
    pub fn storage(self) -> Option<&'static QuantizedStorage> {
        self.storage
    }

    /// The float type that its values stand for. `!quant.any` need not say.
    pub fn expressed_type(self) -> Option<Type> {
        self.expressed
    }
}

/// `!quant.any<i8:f32>`: stored integers whose meaning is not given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyQuantizedType {
    storage: QuantizedStorage,
    expressed: Option<Type>,
}

impl AnyQuantizedType {
    /// It fails if `expressed` is not a float type.
    pub fn new(storage: QuantizedStorage, expressed: Option<Type>) -> Result<Self> {
        expressed.map(expressed_kind).transpose()?;
        Ok(Self { storage, expressed })
    }

    /// How its values are stored.
    pub fn storage(&self) -> &QuantizedStorage {
        &self.storage
    }

    /// The float type that its values stand for.
    pub fn expressed_type(&self) -> Option<Type> {
        self.expressed
    }
}

impl DialectType for AnyQuantizedType {
    const NAME: &'static str = "quant.any";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        print_storage(printer, &self.storage, self.expressed);
        printer.write_str(">");
    }
}

/// `!quant.calibrated<f32<-1.0:1.0>>`: floats whose range has been measured, and that are yet to be given a storage.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CalibratedQuantizedType {
    expressed: Type,
    min: Float,
    max: Float,
}

impl CalibratedQuantizedType {
    /// It fails unless `expressed` is a float type and `min` is less than `max`.
    pub fn new(expressed: Type, min: f64, max: f64) -> Result<Self> {
        expressed_kind(expressed)?;
        if max <= min {
            return Err(Diagnostic::error(format_args!("illegal min and max: ({}:{})", double(min), double(max))));
        }
        Ok(Self { expressed, min: double(min), max: double(max) })
    }

    /// The float type of its values.
    pub fn expressed_type(&self) -> Type {
        self.expressed
    }

    /// The least value.
    pub fn min(&self) -> f64 {
        self.min.to_f64()
    }

    /// The greatest value.
    pub fn max(&self) -> f64 {
        self.max.to_f64()
    }
}

impl DialectType for CalibratedQuantizedType {
    const NAME: &'static str = "quant.calibrated";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        printer.write_str("<");
        printer.print_type(self.expressed);
        write!(printer, "<{}:{}>>", self.min, self.max);
    }
}

/// Unlike an `f64`, the result can be hashed, and prints as MLIR's text does.
pub(super) fn double(value: f64) -> Float {
    Float::from_f64(FloatKind::F64, value)
}

pub(super) fn expressed_kind(expressed: Type) -> Result<FloatKind> {
    expressed.float_kind().ok_or_else(|| Diagnostic::error("expressed type must be floating point"))
}

/// `<i8:f32`
pub(super) fn print_storage(printer: &mut dyn AsmPrinter, storage: &QuantizedStorage, expressed: Option<Type>) {
    write!(printer, "<{storage}");
    if let Some(expressed) = expressed {
        printer.write_str(":");
        printer.print_type(expressed);
    }
}
