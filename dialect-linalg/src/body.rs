//! The bodies that named ops imply. One description serves to build a body, and to tell whether an op still has it.

use mlirs_core::definition::{Enumeration, OpDefinition};
use mlirs_core::{
    Attribute, Attributes, Diagnostic, Op, OpRef, Operation, OperationState, Region, Result, Type, Value, ValueId,
};
use mlirs_dialect_std::{arith, complex, math};
use smallvec::SmallVec;

use crate::ElementwiseKind::{self, Add, Mul, Sub};
use crate::attributes::declared;
use crate::structured::element_of;
use crate::{BinaryFn, IndexOp, TypeFn, UnaryFn, YieldOp};

/// What an op computes at each point.
#[derive(Clone, Copy)]
pub(crate) enum Payload {
    /// Its text says so.
    Written,
    /// The input as it is.
    Input,
    /// The input in the type of the output.
    Converted,
    Function(ElementwiseKind),
    /// The function that its `kind` names.
    Kind,
    /// The function that its `fun` names, or else this one, of the converted inputs.
    ConvertedFunction(ElementwiseKind),
    /// The output plus the product of the converted inputs.
    Product,
    /// The same, with the inputs read as unsigned.
    UnsignedProduct,
    /// A product with a zero point taken off each factor.
    QuantizedProduct,
    /// A function of the output and the converted first input.
    Pool(ElementwiseKind),
    Random,
}

/// The position of a value in a [`Body`]: the arguments come first, and then the result of each step.
type Scalar = usize;

pub(crate) struct Body {
    types: SmallVec<[Type; 8]>,
    arguments: usize,
    steps: Vec<Step>,
    result: Scalar,
    is_unsigned: bool,
}

struct Step {
    definition: &'static OpDefinition,
    operands: SmallVec<[Scalar; 3]>,
    attribute: Option<(&'static str, Attribute)>,
}

impl Payload {
    /// Fails unless an op with these parts can have `found` operands.
    pub(crate) fn check_count(self, definition: &OpDefinition, attributes: Attributes<'_>, found: usize) -> Result<()> {
        let wanted = match self {
            Self::Written => found,
            Self::Input | Self::Converted => 2,
            Self::Random => 4,
            Self::QuantizedProduct => 5,
            _ => self.function(definition, attributes)?.arity() + 1,
        };
        if found == wanted {
            return Ok(());
        }
        Err(Diagnostic::error(format_args!("'{}' takes {wanted} operands, but has {found}", definition.name())))
    }

    /// The function that gives what the body yields.
    fn function(self, definition: &OpDefinition, attributes: Attributes<'_>) -> Result<ElementwiseKind> {
        Ok(match self {
            Self::Kind => {
                let kind = attributes.read::<ElementwiseKind>("kind");
                kind.ok_or_else(|| Diagnostic::error("expected a '#linalg.elementwise_kind' as 'kind'"))?
            }
            Self::ConvertedFunction(default) => {
                declared(definition, attributes, "fun").and_then(function_named).unwrap_or(default)
            }
            Self::Function(function) | Self::Pool(function) => function,
            _ => Add,
        })
    }
}

impl Body {
    /// That of an op with these parts. `None` if it implies none.
    pub(crate) fn implied(
        payload: Payload,
        definition: &OpDefinition,
        attributes: Attributes<'_>,
        operands: &[Type],
    ) -> Result<Option<Self>> {
        if matches!(payload, Payload::Written) {
            return Ok(None);
        }
        payload.check_count(definition, attributes, operands.len())?;
        let mut body = Self::with_arguments(operands.iter().copied().map(element_of).collect());
        body.is_unsigned = declared(definition, attributes, "cast").and_then(Attribute::downcast)
            == Some(&TypeFn::CastUnsigned)
            || matches!(
                payload,
                Payload::UnsignedProduct | Payload::Pool(ElementwiseKind::MaxUnsigned | ElementwiseKind::MinUnsigned)
            );
        body.result = body.compute(payload, payload.function(definition, attributes)?)?;
        Ok(Some(body))
    }

    /// One that only converts its argument, as a signed number.
    pub(crate) fn conversion(from: Type, to: Type) -> Self {
        let mut body = Self::with_arguments([from].into_iter().collect());
        body.result = body.convert(0, to);
        body
    }

    pub(crate) fn argument_types(&self) -> &[Type] {
        &self.types[..self.arguments]
    }

    /// Gives each op to `add`, which returns its results, and returns what the body yields.
    pub(crate) fn build(
        self,
        mut values: Vec<ValueId>,
        add: &mut dyn FnMut(OperationState) -> Result<Vec<ValueId>>,
    ) -> Result<ValueId> {
        for (step, &ty) in self.steps.into_iter().zip(&self.types[self.arguments..]) {
            let operands = step.operands.iter().map(|&operand| values[operand]);
            let mut op = OperationState::new(step.definition).with_operands(operands).with_result_types([ty]);
            step.attribute.into_iter().for_each(|(name, value)| op.set(name, value));
            values.extend(add(op)?);
        }
        Ok(values[self.result])
    }

    /// Whether the region of `op` says just this. Passes may have moved its constants out.
    pub(crate) fn is_in(&self, op: OpRef<'_>) -> bool {
        let mut working = op.region_at(0).ops().filter(|inner| !inner.definition().is_constant());
        let Some(end) = op.region_at(0).single_block().and_then(|block| block.last_op()) else { return false };
        let steps = self.steps.iter().filter(|step| !step.definition.is_constant()).count();
        working.nth(steps) == Some(end)
            && end.is::<YieldOp>()
            && end.attributes().as_slice().is_empty()
            && end.operands().len() == 1
            && self.is_value(self.result, end.operand(0), op)
    }

    fn is_value(&self, scalar: Scalar, value: Value<'_>, owner: OpRef<'_>) -> bool {
        let Some(step) = scalar.checked_sub(self.arguments).map(|position| &self.steps[position]) else {
            return owner.region_at(0).arguments().get(scalar) == Some(value);
        };
        let Some(op) = value.defining_op().filter(|op| op.definition() == step.definition) else { return false };
        let is_implied = |name: &str, value: &Attribute| match &step.attribute {
            Some((own, wanted)) => name == *own && value == wanted,
            None => step.definition.default_value(name) == Some(value),
        };
        value.ty() == self.types[scalar]
            && (step.definition.is_constant() || op.parent_op() == Some(owner))
            && op
                .attributes()
                .into_iter()
                .all(|each| each.name().as_str().is_some_and(|name| is_implied(name, each.value())))
            && op.operands().len() == step.operands.len()
            && step.operands.iter().zip(op.operands()).all(|(&scalar, value)| self.is_value(scalar, value, owner))
    }

    fn with_arguments(types: SmallVec<[Type; 8]>) -> Self {
        Self { arguments: types.len(), types, steps: Vec::new(), result: 0, is_unsigned: false }
    }

    fn compute(&mut self, payload: Payload, function: ElementwiseKind) -> Result<Scalar> {
        let output = self.arguments - 1;
        let ty = self.types[output];
        match payload {
            Payload::Written | Payload::Input => Ok(0),
            Payload::Converted => Ok(self.convert(0, ty)),
            Payload::Function(_) | Payload::Kind => self.apply(function, &[0, 1, 2][..output]),
            Payload::ConvertedFunction(_) => {
                let inputs: Vec<Scalar> = (0..output).map(|input| self.convert(input, ty)).collect();
                self.apply(function, &inputs)
            }
            Payload::Product | Payload::UnsignedProduct | Payload::QuantizedProduct => {
                let mut factor = |input: Scalar| {
                    let value = self.convert(input, ty);
                    if !matches!(payload, Payload::QuantizedProduct) {
                        return Ok(value);
                    }
                    let zero_point = self.convert(input + 2, ty);
                    self.apply(Sub, &[value, zero_point])
                };
                let factors = [factor(0)?, factor(1)?];
                let product = self.apply(Mul, &factors)?;
                self.apply(function, &[output, product])
            }
            Payload::Pool(_) => {
                let value = self.convert(0, ty);
                self.apply(function, &[output, value])
            }
            Payload::Random => self.random(ty),
        }
    }

    /// Two steps of a linear congruential generator, one for each subscript, scaled to lie between the bounds.
    fn random(&mut self, ty: Type) -> Result<Scalar> {
        let (least, greatest, mut state) = (0, 1, 2);
        let offset = self.constant_as(Attribute::i64(i32::MAX.into()), Type::f64());
        let subscripts = [1, 0].map(|dimension| {
            let index = self.with_attribute(IndexOp::DEFINITION, "dim", Attribute::i64(dimension), Type::index());
            self.convert(index, Type::i32())
        });
        for subscript in subscripts.into_iter().rev() {
            let sum = self.apply(Add, &[subscript, state])?;
            let multiplier = self.constant_as(Attribute::i64(1_103_515_245), Type::i32());
            let product = self.apply(Mul, &[sum, multiplier])?;
            let increment = self.constant_as(Attribute::i64(12_345), Type::i32());
            state = self.apply(Add, &[product, increment])?;
        }
        let signed = self.convert(state, Type::f64());
        let positive = self.apply(Add, &[offset, signed])?;
        let range = self.apply(Sub, &[greatest, least])?;
        let unit = self.constant_as(Attribute::float(Type::f64(), 2.328_306_4e-10), Type::f64());
        let scale = self.apply(Mul, &[range, unit])?;
        let scaled = self.apply(Mul, &[positive, scale])?;
        let number = self.apply(Add, &[scaled, least])?;
        Ok(self.convert(number, ty))
    }

    fn apply(&mut self, function: ElementwiseKind, operands: &[Scalar]) -> Result<Scalar> {
        let (first, last) = (operands[0], operands[operands.len() - 1]);
        let all = |test: fn(Type) -> bool| operands.iter().all(|&operand| test(self.types[operand]));
        let [on_floats, on_integers, on_booleans, on_complex] = ops_for(function);
        let definition = match () {
            _ if function == ElementwiseKind::Select || all(Type::is_float) => on_floats,
            _ if all(|ty| ty.is_integer() && ty.bit_width() == Some(1)) => on_booleans,
            _ if all(Type::is_integer) => on_integers,
            _ if all(|ty| ty.as_complex().is_some()) => on_complex,
            _ => None,
        };
        let Some(definition) = definition else {
            let types = mlirs_core::checks::quoted(operands.iter().map(|&operand| self.types[operand]));
            return Err(Diagnostic::error(format_args!("its body cannot compute '{function}' of {types}")));
        };
        let ty = self.types[if function == ElementwiseKind::Select { last } else { first }];
        Ok(match function {
            ElementwiseKind::Square => self.add(definition, &[first, first], ty),
            ElementwiseKind::Reciprocal => {
                let one = self.constant_as(Attribute::float(ty, 1.0), ty);
                self.add(definition, &[one, first], ty)
            }
            _ => self.add(definition, operands, ty),
        })
    }

    /// A value that cannot be converted stays as it is, and the verifier refuses it where it is used.
    fn convert(&mut self, value: Scalar, to: Type) -> Scalar {
        use arith::{
            ExtFOp, ExtSIOp, ExtUIOp, FPToSIOp, FPToUIOp, IndexCastOp, SIToFPOp, TruncFOp, TruncIOp, UIToFPOp,
        };

        let from = self.types[value];
        if let Some(part) = to.as_complex().filter(|part| from != to && part.is_float()) {
            return self.convert_to_complex(value, part);
        }
        let by_sign = |signed, unsigned| if self.is_unsigned { unsigned } else { signed };
        let (widens, narrows) = (from.bit_width() < to.bit_width(), from.bit_width() > to.bit_width());
        let definition = match (from.is_integer(), from.is_float(), to.is_integer(), to.is_float()) {
            (true, _, true, _) if widens => by_sign(ExtSIOp::DEFINITION, ExtUIOp::DEFINITION),
            (true, _, true, _) if narrows => TruncIOp::DEFINITION,
            (true, _, _, true) => by_sign(SIToFPOp::DEFINITION, UIToFPOp::DEFINITION),
            (_, true, true, _) => by_sign(FPToSIOp::DEFINITION, FPToUIOp::DEFINITION),
            (_, true, _, true) if widens => ExtFOp::DEFINITION,
            (_, true, _, true) if narrows => TruncFOp::DEFINITION,
            (_, _, true, _) if from.is_index() => IndexCastOp::DEFINITION,
            _ => return value,
        };
        self.add(definition, &[value], to)
    }

    fn convert_to_complex(&mut self, value: Scalar, part: Type) -> Scalar {
        let from = self.types[value];
        let parts = match from.as_complex() {
            Some(own) => [complex::ReOp::DEFINITION, complex::ImOp::DEFINITION]
                .map(|taking| self.add(taking, &[value], own))
                .map(|taken| self.convert(taken, part)),
            None if from.is_float() || from.is_integer() => {
                [self.convert(value, part), self.constant_as(Attribute::float(part, 0.0), part)]
            }
            None => return value,
        };
        self.add(complex::CreateOp::DEFINITION, &parts, Type::complex(part))
    }

    fn constant_as(&mut self, value: Attribute, ty: Type) -> Scalar {
        let own = value.ty().unwrap_or(ty);
        let constant = self.with_attribute(arith::ConstantOp::DEFINITION, "value", value, own);
        self.convert(constant, ty)
    }

    fn with_attribute(
        &mut self,
        definition: &'static OpDefinition,
        name: &'static str,
        value: Attribute,
        ty: Type,
    ) -> Scalar {
        self.push(Step { definition, operands: SmallVec::new(), attribute: Some((name, value)) }, ty)
    }

    fn add(&mut self, definition: &'static OpDefinition, operands: &[Scalar], ty: Type) -> Scalar {
        self.push(Step { definition, operands: operands.into(), attribute: None }, ty)
    }

    fn push(&mut self, step: Step, ty: Type) -> Scalar {
        self.steps.push(step);
        self.types.push(ty);
        self.types.len() - 1
    }
}

/// The op that computes `function` on floats, on integers, on `i1` and on complex numbers.
pub(crate) fn ops_for(function: ElementwiseKind) -> [Option<&'static OpDefinition>; 4] {
    use ElementwiseKind::*;
    use arith::*;

    let floats = |op| [Some(op), None, None, None];
    let reals = |on_floats, on_integers| [Some(on_floats), Some(on_integers), Some(on_integers), None];
    let numbers = |on_floats, on_integers, on_booleans, on_complex| {
        [Some(on_floats), Some(on_integers), on_booleans, Some(on_complex)]
    };
    let integers = |op| [None, Some(op), None, None];
    match function {
        Exp => floats(math::ExpOp::DEFINITION),
        Log => floats(math::LogOp::DEFINITION),
        Abs => floats(math::AbsFOp::DEFINITION),
        Ceil => floats(math::CeilOp::DEFINITION),
        Floor => floats(math::FloorOp::DEFINITION),
        NegF => floats(NegFOp::DEFINITION),
        Reciprocal => floats(DivFOp::DEFINITION),
        Round => floats(math::RoundOp::DEFINITION),
        Sqrt => floats(math::SqrtOp::DEFINITION),
        Rsqrt => floats(math::RsqrtOp::DEFINITION),
        Square => floats(MulFOp::DEFINITION),
        Tanh => floats(math::TanhOp::DEFINITION),
        Erf => floats(math::ErfOp::DEFINITION),
        PowF => floats(math::PowFOp::DEFINITION),
        Select => floats(SelectOp::DEFINITION),
        Add => numbers(AddFOp::DEFINITION, AddIOp::DEFINITION, Some(OrIOp::DEFINITION), complex::AddOp::DEFINITION),
        Sub => numbers(SubFOp::DEFINITION, SubIOp::DEFINITION, None, complex::SubOp::DEFINITION),
        Mul => numbers(MulFOp::DEFINITION, MulIOp::DEFINITION, Some(AndIOp::DEFINITION), complex::MulOp::DEFINITION),
        Div => numbers(DivFOp::DEFINITION, DivSIOp::DEFINITION, None, complex::DivOp::DEFINITION),
        MaxSigned => reals(MaximumFOp::DEFINITION, MaxSIOp::DEFINITION),
        MinSigned => reals(MinimumFOp::DEFINITION, MinSIOp::DEFINITION),
        DivUnsigned => integers(DivUIOp::DEFINITION),
        MaxUnsigned => integers(MaxUIOp::DEFINITION),
        MinUnsigned => integers(MinUIOp::DEFINITION),
    }
}

fn function_named(attribute: &Attribute) -> Option<ElementwiseKind> {
    let unary = attribute.downcast().map(UnaryFn::to_string);
    ElementwiseKind::from_name(unary.or_else(|| attribute.downcast().map(BinaryFn::to_string))?)
}
