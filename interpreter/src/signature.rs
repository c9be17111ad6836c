//! The function to run, and what goes in and out of it.

use mlirs_core::interfaces::function;
use mlirs_core::ir::Visibility;
use mlirs_core::numeric::{Float, FloatKind, Rounding};
use mlirs_core::{DYNAMIC, Diagnostic, Module, OpRef, Operation, Region, Result, Traits, Type};

use crate::data::{has_sizes, represented};
use crate::{Datum, Element, Memory, Number, Outcome, Sizes, Tensor, demand, fault};

/// The function called `name`; or else the only one, the only public one, or `main`.
pub(crate) fn entry<'m>(module: &'m Module, name: Option<&str>) -> Result<OpRef<'m>> {
    const MOST_LISTED: usize = 20;
    let has_body = |op: &OpRef<'_>| op.has(Traits::FUNCTION) && op.regions().any(|body| !body.is_empty());
    let all: Vec<_> = module.walk().filter(has_body).collect();
    let only = |test: &dyn Fn(OpRef<'m>) -> bool| {
        let mut found = all.iter().copied().filter(|&op| test(op));
        found.next().filter(|_| found.next().is_none())
    };
    let called = |name: &str| {
        let outermost = module.root().symbol(name).filter(has_body);
        outermost.or_else(|| only(&|op| op.symbol_name() == Some(name.as_bytes())))
    };
    let found = match name {
        Some(name) => called(name),
        None => {
            only(&|_| true).or_else(|| only(&|op| op.visibility() == Visibility::Public)).or_else(|| called("main"))
        }
    };
    found.ok_or_else(|| {
        let names = all.iter().filter_map(|op| op.symbol_name()).map(|name| format!("@{}", name.escape_ascii()));
        let names = format!("the functions are {}", names.take(MOST_LISTED).collect::<Vec<_>>().join(", "));
        let (root, count) = (all.first().copied().unwrap_or(module.root()), all.len());
        match name {
            _ if all.is_empty() => root.emit_error("there is no function with a body to run"),
            Some(name) => root.emit_error(format_args!("there is no single function @{name} to run")).with_note(names),
            None => root.emit_error(format_args!("there are {count} functions, so name the entry")).with_note(names),
        }
    })
}

/// The types of the arguments and of the results, as builtin ones.
pub(crate) fn types(function: OpRef<'_>) -> [Vec<Type>; 2] {
    let (inputs, results) = function::ty(function).map(|ty| (ty.inputs(), ty.results())).unwrap_or_default();
    [inputs, results].map(|types| types.iter().map(|&ty| represented(function.module().context(), ty)).collect())
}

/// The type with the axes of an element that is a vector after its own.
fn of_numbers(ty: Type) -> Type {
    let cell = ty.element_type().shape().unwrap_or_default();
    match ty.shape() {
        None if ty.is_shaped() => ty,
        shape => Type::tensor(&[shape.unwrap_or_default(), cell].concat(), ty.element_type().element_type()),
    }
}

/// `input` as the value of an argument of the type `ty`.
pub(crate) fn argument<'m>(memory: &Memory, ty: Type, input: &Tensor) -> Outcome<Datum<'m>> {
    demand!(has_sizes(of_numbers(ty), input.shape()), "its sizes differ");
    let tensor = converted(memory, input, Element::of(ty)?)?;
    if !ty.is_memref() {
        return Ok(tensor.into());
    }
    let memref = memory.allocate_copy(ty, &tensor)?;
    Ok(memref.into())
}

/// Files hold few types. An integer of an odd width comes in the next larger one, and a rare float as a common one.
fn converted(memory: &Memory, input: &Tensor, wanted: Element) -> Outcome<Tensor> {
    let given = input.element();
    if given == wanted {
        return Ok(input.clone());
    }
    demand!(given == wanted.exchanged(), "its elements must be {}", wanted.exchanged());
    memory.generate(wanted, input.shape(), |position| {
        let number = input.get(position);
        let converted = match wanted {
            Element::Float(kind) => given.float(number).convert(kind, Rounding::NearestEven).map(Number::from),
            Element::Complex(kind) => {
                Some(wanted.join(given.parts(number).map(|part| Float::from_f64(kind, part.to_f64()))))
            }
            _ => Some(wanted.wrap(&given.integer(number))).filter(|&it| wanted.integer(it) == given.integer(number)),
        };
        converted.ok_or_else(|| fault!("{} at {:?} does not fit", given.show(number), input.view().indices(position)))
    })
}

impl Element {
    /// The type in which NumPy holds such numbers: the same, or else a larger one where there is one.
    pub fn exchanged(self) -> Self {
        let rounded = |width: u32| width.next_power_of_two().clamp(8, 64);
        match self {
            Self::BOOL | Self::F64 | Self::Float(FloatKind::F16) | Self::Complex(FloatKind::F64) => self,
            Self::Integer(width) => Self::Integer(rounded(width)),
            Self::Unsigned(width) => Self::Unsigned(rounded(width)),
            Self::Float(kind) if kind.width() > 64 => Self::F64,
            Self::Float(_) => Self::F32,
            Self::Complex(_) => Self::Complex(FloatKind::F32),
        }
    }
}

impl Tensor {
    /// The same values in the type in which [NumPy holds](Element::exchanged) them. It fails if one does not fit.
    pub fn exchanged(&self, memory: &Memory) -> Outcome<Self> {
        let (own, wanted) = (self.element(), self.element().exchanged());
        if own == wanted {
            return Ok(self.clone());
        }
        memory.generate(wanted, self.shape(), |position| {
            let number = self.get(position);
            let converted = match wanted {
                _ if number.is_poison() => Some(number),
                Element::Float(kind) if own.float(number).is_nan() => Float::nan(kind).map(Number::from),
                Element::Float(kind) => own.float(number).convert_exactly(kind).map(Number::from),
                Element::Complex(kind) => {
                    Some(wanted.join(own.parts(number).map(|it| Float::from_f64(kind, it.to_f64()))))
                }
                _ => Some(wanted.wrap(&own.integer(number))).filter(|&it| wanted.integer(it) == own.integer(number)),
            };
            converted.ok_or_else(|| fault!("{} does not fit {wanted}", own.show(number)))
        })
    }
}

/// Floats from -1 to 1; integers of up to 8 bits from all their values, and wider ones from 1 to 7, which make good
/// indices, sizes and divisors.
pub(crate) fn random(memory: &Memory, ty: Type, random: &mut fastrand::Rng) -> Result<Tensor> {
    let numbers = of_numbers(ty);
    let shape = numbers.shape().filter(|shape| !shape.contains(&DYNAMIC));
    let shape = shape.ok_or_else(|| Diagnostic::error(format_args!("the sizes of '{ty}' are open")))?;
    let shape: Sizes = shape.iter().map(|&size| size as usize).collect();
    let element = Element::of(ty).map_err(Diagnostic::error)?;
    let mut float = |kind| Float::from_f64(kind, random.f64() * 2.0 - 1.0);
    let made = match element {
        Element::Float(kind) => memory.generate(element, &shape, |_| Ok(float(kind).into())),
        Element::Complex(kind) => memory.generate(element, &shape, |_| Ok(element.join([float(kind), float(kind)]))),
        _ if element.width() <= 8 => memory.generate(element, &shape, |_| Ok(element.wrap(&random.u8(..).into()))),
        _ => memory.generate(element, &shape, |_| Ok(random.i64(1..=7).into())),
    };
    made.map_err(|fault| Diagnostic::error(format_args!("it {fault}")))
}

/// A result or a memref argument, as the caller gets it.
pub(crate) fn output(memory: &Memory, ty: Type, value: Datum<'_>) -> Outcome<Tensor> {
    let tensor = match value {
        Datum::Number(number) => memory.generate(Element::of(ty)?, &[], |_| number.defined())?,
        Datum::Tensor(tensor) => tensor,
        Datum::MemRef(memref) => memref.read(memory)?,
        _ => return Err(fault!("gives a value of the type '{ty}', which holds no numbers")),
    };
    tensor.defined().cloned()
}
