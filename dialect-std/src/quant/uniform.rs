//! Types in which the stored integer `q` stands for `(q - zero point) * scale`.

use mlirs_core::data::DenseElements;
use mlirs_core::numeric::{Float, FloatKind};
use mlirs_core::{AsmPrinter, Attribute, Diagnostic, DialectType, Result, Type};

use super::QuantizedStorage;
use super::types::{double, expressed_kind, print_storage};

macro_rules! common_accessors {
    () => {
        /// How its values are stored.
        pub fn storage(&self) -> &QuantizedStorage {
            &self.storage
        }

        /// The float type that its values stand for.
        pub fn expressed_type(&self) -> Type {
            self.expressed
        }
    };
}

/// `!quant.uniform<i8:f32, 0.5:-3>`: one scale and zero point for all values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UniformQuantizedType {
    storage: QuantizedStorage,
    expressed: Type,
    scale: Float,
    zero_point: i64,
}

impl UniformQuantizedType {
    /// It fails unless `expressed` is a float type whose positive range holds `scale`.
    pub fn new(storage: QuantizedStorage, expressed: Type, scale: f64, zero_point: i64) -> Result<Self> {
        ScaleRange::of(expressed)?.check(scale)?;
        Ok(Self { storage, expressed, scale: double(scale), zero_point })
    }

    common_accessors!();

    /// The distance between neighbouring values.
    pub fn scale(&self) -> f64 {
        self.scale.to_f64()
    }

    /// The integer that stands for zero.
    pub fn zero_point(&self) -> i64 {
        self.zero_point
    }
}

impl DialectType for UniformQuantizedType {
    const NAME: &'static str = "quant.uniform";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        print_storage(printer, &self.storage, Some(self.expressed));
        printer.write_str(", ");
        print_parameters(printer, self.scale, self.zero_point);
        printer.write_str(">");
    }
}

/// `!quant.uniform<i8:f32:1, {0.5,0.25:-3}>`: a scale and a zero point for each position along one axis of a tensor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UniformQuantizedPerAxisType {
    storage: QuantizedStorage,
    expressed: Type,
    scales: Box<[Float]>,
    zero_points: Box<[i64]>,
    dimension: usize,
}

impl UniformQuantizedPerAxisType {
    /// It fails unless there are as many zero points as scales, at least one, and each scale suits `expressed`.
    pub fn new(
        storage: QuantizedStorage,
        expressed: Type,
        scales: &[f64],
        zero_points: &[i64],
        quantized_dimension: usize,
    ) -> Result<Self> {
        let range = ScaleRange::of(expressed)?;
        if scales.is_empty() || scales.len() != zero_points.len() {
            let (scales, zero_points) = (scales.len(), zero_points.len());
            return Err(Diagnostic::error(format_args!(
                "illegal number of scales and zeroPoints: {scales}, {zero_points}"
            )));
        }
        scales.iter().try_for_each(|&scale| range.check(scale))?;
        let (scales, dimension) = (scales.iter().copied().map(double).collect(), check_dimension(quantized_dimension)?);
        Ok(Self { storage, expressed, scales, zero_points: zero_points.into(), dimension })
    }

    common_accessors!();

    /// The scale at each position.
    pub fn scales(&self) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.scales.iter().map(Float::to_f64)
    }

    /// The zero point at each position.
    pub fn zero_points(&self) -> &[i64] {
        &self.zero_points
    }

    /// The axis.
    pub fn quantized_dimension(&self) -> usize {
        self.dimension
    }
}

impl DialectType for UniformQuantizedPerAxisType {
    const NAME: &'static str = "quant.uniform";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        print_storage(printer, &self.storage, Some(self.expressed));
        write!(printer, ":{}, ", self.dimension);
        for (index, (&scale, &zero_point)) in self.scales.iter().zip(&self.zero_points).enumerate() {
            printer.write_str(if index == 0 { "{" } else { "," });
            print_parameters(printer, scale, zero_point);
        }
        printer.write_str("}>");
    }
}

/// `!quant.uniform<i8:f32:{0:1, 1:4}, {{0.5, 0.25}, {1.0, 2.0:-3}}>`: a scale and a zero point for each block of a tensor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UniformQuantizedSubChannelType {
    storage: QuantizedStorage,
    expressed: Type,
    scales: Attribute,
    zero_points: Attribute,
    block_sizes: Box<[(usize, i64)]>,
}

impl UniformQuantizedSubChannelType {
    /// `scales` and `zero_points` are dense tensors of one shape, whose elements have the expressed and the storage
    /// type. `block_sizes` pairs each axis that is divided with the positive size of a block along it.
    pub fn new(
        storage: QuantizedStorage,
        expressed: Type,
        scales: Attribute,
        zero_points: Attribute,
        block_sizes: &[(usize, i64)],
    ) -> Result<Self> {
        expressed_kind(expressed)?;
        let shape = dense_of(&scales, "scale", "expressed", expressed)?.ty().shape();
        if shape != dense_of(&zero_points, "zero point", "storage", storage.ty())?.ty().shape() {
            return Err(Diagnostic::error("shape of scales and zeroPoints does not match"));
        }
        if shape.is_none_or(|shape| shape.is_empty() || shape.contains(&0)) {
            return Err(Diagnostic::error("the scales must have at least one dimension and one element"));
        }
        if let Some(dense) = scales.as_dense() {
            let (range, stored) = (ScaleRange::of(expressed)?, if dense.is_splat() { 1 } else { dense.len() });
            (0..stored).filter_map(|index| dense.float(index)).try_for_each(|scale| range.check(scale.to_f64()))?;
        }
        for &(dimension, size) in block_sizes {
            check_dimension(dimension)?;
            if size <= 0 {
                return Err(Diagnostic::error(format_args!("illegal block size: {size}")));
            }
        }
        Ok(Self { storage, expressed, scales, zero_points, block_sizes: block_sizes.into() })
    }

    common_accessors!();

    /// The dense tensor of each block's scale.
    pub fn scales(&self) -> &Attribute {
        &self.scales
    }

    /// The dense tensor of each block's zero point.
    pub fn zero_points(&self) -> &Attribute {
        &self.zero_points
    }

    /// Each axis that is divided, with the size of a block along it.
    pub fn block_sizes(&self) -> &[(usize, i64)] {
        &self.block_sizes
    }

    /// The number of blocks along each axis.
    pub(super) fn shape(&self) -> &'static [i64] {
        self.scales.ty().and_then(Type::shape).unwrap_or_default()
    }
}

impl DialectType for UniformQuantizedSubChannelType {
    const NAME: &'static str = "quant.uniform";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        print_storage(printer, &self.storage, Some(self.expressed));
        printer.write_str(":{");
        for (index, (dimension, size)) in self.block_sizes.iter().enumerate() {
            write!(printer, "{}{dimension}:{size}", if index == 0 { "" } else { ", " });
        }
        printer.write_str("}, ");
        let Some((scales, zero_points)) = self.scales.as_dense().zip(self.zero_points.as_dense()) else { return };
        let Ok(range) = ScaleRange::of(self.expressed) else { return };
        let brackets_before = |index: usize| {
            let mut elements = 1;
            let starts_list = |&&size: &&i64| {
                elements *= size as usize;
                index.is_multiple_of(elements)
            };
            self.shape().iter().rev().take_while(starts_list).count()
        };
        for index in 0..scales.len() {
            printer.write_str(if index == 0 { "" } else { ", " });
            printer.write_str(&"{".repeat(brackets_before(index)));
            // A zero point is printed as a signed number, whatever the storage is.
            let zero_point = zero_points
                .integer(index)
                .and_then(|each| each.wrapped(self.storage.width(), self.storage.is_signed()).to_i64());
            if let Some((scale, zero_point)) = scales.float(index).zip(zero_point) {
                print_parameters(printer, range.readable(scale), zero_point);
            }
            printer.write_str(&"}".repeat(brackets_before(index + 1)));
        }
        printer.write_str(">");
    }
}

/// The least and the greatest positive value of an expressed type.
pub(super) struct ScaleRange(f64, f64);

impl ScaleRange {
    pub(super) fn of(expressed: Type) -> Result<Self> {
        let kind = expressed_kind(expressed)?;
        let least = Float::from_bits(kind, Float::from_bits(kind, 0).is_zero().into());
        // In every format, the greatest value comes just before what overflow gives, unless that saturates.
        let overflow = Float::from_f64(kind, f64::INFINITY);
        let greatest = Float::from_bits(kind, overflow.bits() - u128::from(!overflow.is_finite()));
        Ok(Self(least.to_f64(), greatest.to_f64()))
    }

    /// A scale is read as an `f64`, so it is widened if its own text is hexadecimal or is rounded out of the range.
    fn readable(&self, scale: Float) -> Float {
        let reads_back = scale.to_string().parse().is_ok_and(|read| self.check(read).is_ok());
        if reads_back { scale } else { Float::from_f64(FloatKind::F64, scale.to_f64()) }
    }

    pub(super) fn check(&self, scale: f64) -> Result<()> {
        if scale < self.0 || scale > self.1 {
            let [scale, least, greatest] = [scale, self.0, self.1].map(scientific);
            let message = format_args!("scale {scale} out of expressed type range [{least}, {greatest}]");
            return Err(Diagnostic::error(message));
        }
        Ok(())
    }
}

/// As C's `%e` writes it, with a sign and two digits in the exponent.
fn scientific(value: f64) -> String {
    let text = format!("{value:.6e}");
    let parts = text.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?)));
    parts.map_or_else(|| text.clone(), |(digits, exponent)| format!("{digits}e{exponent:+03}"))
}

/// The text and the bytecode hold an axis in 32 bits.
fn check_dimension(dimension: usize) -> Result<usize> {
    let illegal = |_| Diagnostic::error(format_args!("illegal quantized dimension: {dimension}"));
    i32::try_from(dimension).map(|_| dimension).map_err(illegal)
}

fn dense_of<'a>(values: &'a Attribute, noun: &str, role: &str, element: Type) -> Result<&'a DenseElements> {
    let dense = values.as_dense().filter(|dense| dense.ty().element_type() == element);
    dense.ok_or_else(|| Diagnostic::error(format_args!("type of {noun} values must match the {role} type '{element}'")))
}

fn print_parameters(printer: &mut dyn AsmPrinter, scale: Float, zero_point: i64) {
    printer.print_float(scale);
    if zero_point != 0 {
        printer.write_str(":");
        printer.print_integer(zero_point);
    }
}
