//! Reading the quantized types.

use mlirs_core::data::Signedness;
use mlirs_core::numeric::FloatKind;
use mlirs_core::{AsmParser, Attribute, Diagnostic, Result, Type, TypeDefinition};

use super::uniform::ScaleRange;
use super::{
    AnyQuantizedType, CalibratedQuantizedType, QuantizedStorage, UniformQuantizedPerAxisType,
    UniformQuantizedSubChannelType, UniformQuantizedType,
};

mlirs_core::grammar!("quant/quant.pest");

pub(super) static ANY: TypeDefinition = TypeDefinition::new("quant.any", Rule::any_quantized.id(), parse_any);
pub(super) static UNIFORM: TypeDefinition = TypeDefinition::new("quant.uniform", Rule::uniform.id(), parse_uniform);
pub(super) static CALIBRATED: TypeDefinition =
    TypeDefinition::new("quant.calibrated", Rule::calibrated.id(), parse_calibrated);

fn parse_any(parser: &mut dyn AsmParser) -> Result<Type> {
    let storage = parse_storage(parser)?;
    let expressed = parser.at(Rule::ty).then(|| parser.parse_type()).transpose()?;
    AnyQuantizedType::new(storage, expressed).map(Type::new)
}

fn parse_calibrated(parser: &mut dyn AsmParser) -> Result<Type> {
    let expressed = if parser.at(Rule::keyword) {
        let kind = FloatKind::from_name(parser.parse_keyword()?.as_bytes());
        Type::float(kind.ok_or_else(|| parser.emit_error("expected a float type"))?)
    } else {
        parser.parse_type()?
    };
    parser.enter(Rule::calibrated_range)?;
    CalibratedQuantizedType::new(expressed, parse_double(parser)?, parse_double(parser)?).map(Type::new)
}

fn parse_uniform(parser: &mut dyn AsmParser) -> Result<Type> {
    let (storage, expressed) = (parse_storage(parser)?, parser.parse_type()?);
    let mut parameters = Parameters { range: ScaleRange::of(expressed)?, scales: Vec::new(), zero_points: Vec::new() };
    if parser.eat(Rule::per_axis) {
        let dimension = parse_dimension(parser)?;
        parameters.parse_run(parser)?;
        let Parameters { scales, zero_points, .. } = parameters;
        UniformQuantizedPerAxisType::new(storage, expressed, &scales, &zero_points, dimension).map(Type::new)
    } else if parser.eat(Rule::sub_channel) {
        parse_sub_channel(parser, storage, expressed, parameters)
    } else {
        let (scale, zero_point) = parameters.parse_pair(parser)?;
        UniformQuantizedType::new(storage, expressed, scale, zero_point).map(Type::new)
    }
}

fn parse_sub_channel(
    parser: &mut dyn AsmParser,
    storage: QuantizedStorage,
    expressed: Type,
    mut parameters: Parameters,
) -> Result<Type> {
    let mut block_sizes = Vec::new();
    while parser.at(Rule::integer) {
        block_sizes.push((parse_dimension(parser)?, parser.parse_integer()?));
    }
    let shape = parameters.parse_tensor(parser)?;
    // MLIR prints the upper half of an unsigned range as negative numbers.
    let fitting = -1 << (storage.width() - 1)..1 << (storage.width() - u32::from(storage.is_signed()));
    if let Some(zero_point) = parameters.zero_points.iter().find(|zero_point| !fitting.contains(*zero_point)) {
        return Err(parser.emit_error(format_args!("zero point {zero_point} does not fit '{storage}'")));
    }
    let scales = Attribute::dense(Type::tensor(&shape, expressed), &parameters.scales);
    let zero_points = Attribute::dense(Type::tensor(&shape, storage.ty()), &parameters.zero_points);
    let (scales, zero_points) = scales.zip(zero_points).ok_or_else(ragged)?;
    UniformQuantizedSubChannelType::new(storage, expressed, scales, zero_points, &block_sizes).map(Type::new)
}

struct Parameters {
    range: ScaleRange,
    scales: Vec<f64>,
    zero_points: Vec<i64>,
}

impl Parameters {
    fn parse_pair(&self, parser: &mut dyn AsmParser) -> Result<(f64, i64)> {
        let scale = parse_double(parser)?;
        self.range.check(scale).map_err(|error| parser.emit_error(error.message()))?;
        Ok((scale, if parser.at(Rule::integer) { parser.parse_integer()? } else { 0 }))
    }

    /// Reads the pairs in one innermost list, and returns their number.
    fn parse_run(&mut self, parser: &mut dyn AsmParser) -> Result<usize> {
        let before = self.scales.len();
        while parser.at(Rule::number) {
            let (scale, zero_point) = self.parse_pair(parser)?;
            self.scales.push(scale);
            self.zero_points.push(zero_point);
        }
        Ok(self.scales.len() - before)
    }

    /// Reads nested lists, and returns their shape.
    fn parse_tensor(&mut self, parser: &mut dyn AsmParser) -> Result<Vec<i64>> {
        // The size at each depth is 0 until a list of that depth has ended.
        let mut shape = Vec::new();
        let mut open_lists: Vec<i64> = Vec::new();
        while parser.at(Rule::open) {
            while parser.eat(Rule::open) {
                open_lists.push(0);
            }
            shape.resize(if shape.is_empty() { open_lists.len() } else { shape.len() }, 0);
            if open_lists.len() != shape.len() {
                return Err(ragged());
            }
            let mut items = self.parse_run(parser)? as i64;
            while parser.eat(Rule::close) {
                let size = open_lists.pop().unwrap_or(0) + items;
                if ![0, size].contains(&std::mem::replace(&mut shape[open_lists.len()], size)) {
                    return Err(ragged());
                }
                items = 1;
            }
            if let Some(size) = open_lists.last_mut() {
                *size += 1;
            }
        }
        Ok(shape)
    }
}

fn ragged() -> Diagnostic {
    Diagnostic::error("tensor literal is invalid; ranks are not consistent between elements")
}

fn parse_storage(parser: &mut dyn AsmParser) -> Result<QuantizedStorage> {
    let (ty, is_signed) = if parser.at(Rule::keyword) {
        let named = storage_named(parser.parse_keyword()?);
        named.ok_or_else(|| parser.emit_error("expected a storage type such as 'i8' or 'u8'"))?
    } else {
        parser.parse_type().map(|ty| (ty, !ty.is_unsigned_integer()))?
    };
    let storage = QuantizedStorage::new(ty, is_signed)?;
    if !parser.at(Rule::angles) {
        return Ok(storage);
    }
    parser.enter(Rule::storage_range)?;
    storage.with_range(parser.parse_integer()?, parser.parse_integer()?)
}

/// The integer type, and whether it is read as signed.
fn storage_named(word: &str) -> Option<(Type, bool)> {
    let (prefix, width) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let signedness = match prefix {
        "i" | "u" => Signedness::Signless,
        "si" => Signedness::Signed,
        "ui" => Signedness::Unsigned,
        _ => return None,
    };
    Some((Type::integer_with(width.parse().ok()?, signedness), !prefix.starts_with('u')))
}

fn parse_dimension(parser: &mut dyn AsmParser) -> Result<usize> {
    let dimension = parser.parse_integer()?;
    dimension.try_into().map_err(|_| parser.emit_error(format_args!("illegal quantized dimension: {dimension}")))
}

fn parse_double(parser: &mut dyn AsmParser) -> Result<f64> {
    Ok(parser.parse_float(FloatKind::F64)?.to_f64())
}
