//! Constant tensors as NumPy arrays, and back.

use mlirs_core::data::{DenseElements, Element, Signedness};
use mlirs_core::numeric::FloatKind;
use mlirs_core::{Attribute, Type};
use mlirs_dialect_std::quant::QuantizedType;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::{Failure, Outcome};
use crate::shared::detached;

pub(crate) const HELPERS: &str = "mlirs._arrays";

/// The dtype in which NumPy holds an element type: its own, or else a wider one.
pub(crate) struct Carrier {
    pub(crate) dtype: String,
    /// The type that is laid out as that dtype.
    element: Type,
}

impl Carrier {
    pub(crate) fn of(element: Type) -> Outcome<Self> {
        let carrier = |dtype: &str, element| Ok(Self { dtype: dtype.to_owned(), element });
        let element = stored(element);
        match (element.float_kind(), element.as_complex().and_then(Type::float_kind), element.bit_width()) {
            (Some(FloatKind::F16 | FloatKind::F32 | FloatKind::F64), _, Some(width)) => {
                carrier(&format!("float{width}"), element)
            }
            (Some(_), _, Some(..=32)) => carrier("float32", Type::f32()),
            (_, Some(FloatKind::F32), _) => carrier("complex64", element),
            (_, Some(FloatKind::F64), _) => carrier("complex128", element),
            _ if element.is_index() => carrier("int64", element),
            (None, None, Some(1)) => carrier("bool", Type::integer_with(8, Signedness::Unsigned)),
            (None, None, Some(width @ 2..=64)) => {
                let (width, sign) =
                    (width.next_power_of_two().max(8), element.signedness().unwrap_or(Signedness::Signless));
                let prefix = if element.is_unsigned_integer() { "u" } else { "" };
                carrier(&format!("{prefix}int{width}"), Type::integer_with(width, sign))
            }
            _ => Err(Failure::new(format_args!("NumPy has no dtype for '{element}'"))),
        }
    }
}

/// A quantized element is the integer that stores it.
pub(crate) fn stored(element: Type) -> Type {
    let Some(storage) = QuantizedType::of(element).and_then(QuantizedType::storage) else { return element };
    if storage.is_signed() { storage.ty() } else { Type::integer_with(storage.width(), Signedness::Unsigned) }
}

/// Keeps a constant alive for the array that shows its bytes, which never move or change.
#[pyclass(frozen, module = "mlirs")]
struct Buffer {
    constant: Attribute,
    shape: Vec<i64>,
    dtype: String,
    is_splat: bool,
}

#[pymethods]
impl Buffer {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dtype = py.import("numpy")?.call_method1("dtype", (&self.dtype,))?.call_method1("newbyteorder", ("<",))?;
        let (address, is_read_only) =
            (self.constant.tensor_bytes().unwrap_or_default().as_ptr().expose_provenance(), true);
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("typestr", dtype.getattr("str")?)?;
        interface.set_item("shape", PyTuple::new(py, &self.shape)?)?;
        interface
            .set_item("strides", self.is_splat.then(|| PyTuple::new(py, vec![0; self.shape.len()])).transpose()?)?;
        interface.set_item("data", (address, is_read_only))?;
        Ok(interface)
    }
}

/// A read-only array. It shares the bytes of `constant` unless NumPy lacks its element type.
pub(crate) fn to_numpy<'py>(py: Python<'py>, constant: &Attribute) -> PyResult<Bound<'py, PyAny>> {
    let buffer = detached(py, || buffer_of(constant))?;
    py.import(HELPERS)?.call_method1("view", (buffer,)).map_err(|error| Failure::new(error).into())
}

fn buffer_of(constant: &Attribute) -> Outcome<Buffer> {
    let no_data = || Failure::new("this constant has no data: it is elided, or not stored element by element");
    let (ty, bytes) = constant.ty().zip(constant.tensor_bytes()).ok_or_else(no_data)?;
    let (element, shape) = (ty.element_type(), ty.shape().ok_or_else(no_data)?.to_vec());
    let Carrier { dtype, element: wide } = Carrier::of(element)?;
    let is_splat = constant.as_dense().is_some_and(DenseElements::is_splat);
    let count = if is_splat { Some(1) } else { ty.num_elements() };
    let size = element.as_complex().map_or(1, |_| 2) * byte_width(stored(element.as_complex().unwrap_or(element)));
    // NumPy reads as far as the shape says, and nothing ties the length of a resource to its type.
    if count.and_then(|count| count.checked_mul(size)) != Some(bytes.len() as i64) {
        return Err(Failure::new(format_args!("{} bytes are not the data of a '{ty}'", bytes.len())));
    }
    let mut constant = constant.clone();
    if stored(element) != wide {
        let flat = Type::tensor(&[count.unwrap_or(0)], stored(element));
        let narrow = Attribute::dense_from_bytes(flat, bytes.to_vec()).ok_or_else(no_data)?;
        constant = converted(&narrow, flat.with_element_type(wide)).ok_or_else(no_data)?;
    }
    let is_splat = constant.as_dense().is_some_and(DenseElements::is_splat);
    Ok(Buffer { constant, shape, dtype, is_splat })
}

fn byte_width(scalar: Type) -> i64 {
    scalar.bit_width().unwrap_or(64).div_ceil(8).into()
}

/// The numbers of `constant` as a `ty`. Floats are rounded, and integers cut.
fn converted(constant: &Attribute, ty: Type) -> Option<Attribute> {
    fn through<T: Element>(constant: &Attribute, ty: Type) -> Option<Attribute> {
        Attribute::dense(ty, &constant.tensor_values::<T>()?.collect::<Vec<_>>())
    }
    match constant.tensor_values::<bool>() {
        Some(flags) => Attribute::dense(ty, &flags.map(i64::from).collect::<Vec<_>>()),
        None => through::<f64>(constant, ty).or_else(|| through::<i64>(constant, ty)),
    }
}

/// A constant with the shape of `values`, and their element type unless that of `like` is wanted.
pub(crate) fn to_attribute(values: &Bound<'_, PyAny>, like: Option<Type>) -> PyResult<Attribute> {
    let (py, helpers) = (values.py(), values.py().import(HELPERS)?);
    let element = match like {
        Some(ty) => stored(ty.element_type()),
        None => element_of(&helpers.call_method1("describe", (values,))?.extract::<(Vec<i64>, String)>()?.1)?,
    };
    let carrier = Carrier::of(element)?;
    let (shape, bytes): (Vec<i64>, PyBackedBytes) =
        helpers.call_method1("to_bytes", (values, &carrier.dtype))?.extract()?;
    let like = like.filter(|ty| ty.shape() == Some(&shape));
    let ty = like.map_or_else(|| Type::tensor(&shape, element), |ty| ty.with_element_type(element));
    Ok(detached(py, || narrowed(&bytes, carrier.element, ty))?)
}

/// A constant of `ty` from `bytes` of the `wide` element type.
fn narrowed(bytes: &[u8], wide: Type, ty: Type) -> Outcome<Attribute> {
    let no_constant = || Failure::new(format_args!("no constant has the type '{ty}'"));
    let given = Attribute::dense_from_bytes(ty.with_element_type(wide), bytes.to_vec()).ok_or_else(no_constant)?;
    if ty.element_type() == wide {
        return Ok(given);
    }
    let constant = converted(&given, ty).ok_or_else(no_constant)?;
    let is_kept = match (given.tensor_values::<f64>(), constant.tensor_values::<f64>()) {
        (Some(given), Some(kept)) => given.zip(kept).all(|(given, kept)| is_rounding_of(given, kept)),
        _ => converted(&constant, ty.with_element_type(wide)).as_ref() == Some(&given),
    };
    let misfit = || Failure::new(format_args!("a value does not fit in '{}'", ty.element_type()));
    is_kept.then_some(constant).ok_or_else(misfit)
}

/// A format without infinities gives a NaN, or its largest number, for what is too large.
fn is_rounding_of(given: f64, kept: f64) -> bool {
    given == kept
        || (given.is_nan() && kept.is_nan())
        || (kept.is_finite() && given.abs() <= (1.5 * kept.abs()).max(1.0))
}

pub(crate) fn element_of(dtype: &str) -> Outcome<Type> {
    let digits = dtype.trim_start_matches(char::is_alphabetic);
    Ok(match (&dtype[..dtype.len() - digits.len()], digits.parse()) {
        ("bool", _) => Type::integer(1),
        ("int", Ok(width)) => Type::integer(width),
        ("uint", Ok(width)) => Type::integer_with(width, Signedness::Unsigned),
        ("float", Ok(16)) => Type::float(FloatKind::F16),
        ("bfloat", Ok(16)) => Type::float(FloatKind::BF16),
        ("float", Ok(32)) => Type::f32(),
        ("float", Ok(64)) => Type::f64(),
        ("complex", Ok(64)) => Type::complex(Type::f32()),
        ("complex", Ok(128)) => Type::complex(Type::f64()),
        _ => return Err(Failure::new(format_args!("no attribute can hold a value of dtype {dtype}"))),
    })
}
