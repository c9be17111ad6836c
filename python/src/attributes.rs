//! `mlirs.Attribute`, and attributes as Python's own values.

use mlirs_core::base::with_room;
use mlirs_core::data::{AttributeKind, NamedAttribute};
use mlirs_core::numeric::Integer;
use mlirs_core::{Attribute, Type};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::errors::{Failure, guarded};
use crate::shared::detached;
use crate::types::PyIrType;
use crate::{CONTEXT, arrays};

/// As deep as a file may nest.
const DEEPEST: usize = 2048;

/// Constant data of an op. `Attribute("1 : i32")` reads one, and `str` gives its text.
#[pyclass(frozen, eq, hash, name = "Attribute", module = "mlirs")]
#[derive(PartialEq, Hash)]
pub(crate) struct PyAttribute(pub(crate) Attribute);

#[pymethods]
impl PyAttribute {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Self> {
        Ok(detached(py, || Ok(Self(CONTEXT.parse_attribute(text)?)))?)
    }

    /// The type of a number or a tensor.
    #[getter]
    fn r#type(&self) -> Option<PyIrType> {
        self.0.ty().map(PyIrType)
    }

    /// As a bool, int, float, str, `Type`, list, dict or read-only array. A string that is not UTF-8 gives bytes, a
    /// symbol its name, and any other attribute itself.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0)
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(guarded(|| Ok(self.0.to_string()))?)
    }

    fn __repr__(&self) -> PyResult<String> {
        match self.0.ty().filter(|_| self.0.is_elements()) {
            Some(ty) => Ok(format!("<mlirs.Attribute of {ty}>")),
            None => Ok(format!("Attribute({:?})", self.__str__()?)),
        }
    }
}

fn to_python<'py>(py: Python<'py>, attribute: &Attribute) -> PyResult<Bound<'py, PyAny>> {
    let inner = |attribute| with_room(|| to_python(py, attribute));
    let text = |bytes: &[u8]| {
        str::from_utf8(bytes).map_or_else(|_| bytes.into_bound_py_any(py), |it| it.into_bound_py_any(py))
    };
    if let Some(flag) = attribute.as_bool() {
        return flag.into_bound_py_any(py);
    }
    match attribute.kind() {
        AttributeKind::Unit => true.into_bound_py_any(py),
        AttributeKind::Integer(_, number) => py.get_type::<PyInt>().call1((number.to_string(),)),
        AttributeKind::Float(number) => number.to_f64().into_bound_py_any(py),
        AttributeKind::String(bytes, _) => text(bytes),
        AttributeKind::SymbolRef(symbol) if symbol.is_flat() => text(symbol.root()),
        AttributeKind::Type(ty) => PyIrType(*ty).into_bound_py_any(py),
        AttributeKind::Array(items) => items.iter().map(inner).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py),
        AttributeKind::Dictionary(entries) => {
            let dictionary = PyDict::new(py);
            entries
                .iter()
                .try_for_each(|entry| dictionary.set_item(entry.name().to_string(), inner(entry.value())?))?;
            Ok(dictionary.into_any())
        }
        AttributeKind::DenseArray(array) => {
            match (attribute.as_bool_array(), array.values::<i64>(), array.values::<f64>()) {
                (Some(flags), ..) => flags.into_bound_py_any(py),
                (_, Some(integers), _) => Vec::from_iter(integers).into_bound_py_any(py),
                (.., Some(floats)) => Vec::from_iter(floats).into_bound_py_any(py),
                _ => PyAttribute(attribute.clone()).into_bound_py_any(py),
            }
        }
        _ if attribute.tensor_bytes().is_some() => arrays::to_numpy(py, attribute),
        _ => PyAttribute(attribute.clone()).into_bound_py_any(py),
    }
}

/// The attributes that `value` can stand for, the most likely first. A number or an array has the type `like` if it can.
pub(crate) fn candidates(value: &Bound<'_, PyAny>, like: Option<Type>) -> PyResult<Vec<Attribute>> {
    candidates_at(value, like, 0)
}

fn candidates_at(value: &Bound<'_, PyAny>, like: Option<Type>, depth: usize) -> PyResult<Vec<Attribute>> {
    if depth > DEEPEST {
        return Err(Failure::new(format_args!("this is past the nesting limit of {DEEPEST} levels")).into());
    }
    let first = |item: &Bound<'_, PyAny>| -> PyResult<Attribute> {
        let all = with_room(|| candidates_at(item, None, depth + 1))?;
        Ok(all.into_iter().next().ok_or_else(|| Failure::new("no attribute can hold this value"))?)
    };
    Ok(if let Ok(attribute) = value.cast::<PyAttribute>() {
        vec![attribute.get().0.clone()]
    } else if let Ok(ty) = value.cast::<PyIrType>() {
        vec![ty.get().0.into()]
    } else if let Ok(flag) = value.cast::<PyBool>() {
        [Attribute::bool(flag.is_true())].into_iter().chain(flag.is_true().then(Attribute::unit)).collect()
    } else if let Ok(text) = value.cast::<PyString>() {
        let text = text.to_cow()?;
        let ty = CONTEXT.parse_type(&text).ok().map(Attribute::from);
        [Attribute::string(&*text), Attribute::symbol_ref(&*text)].into_iter().chain(ty).collect()
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        vec![Attribute::string(bytes.as_bytes())]
    } else if let Ok(dictionary) = value.cast::<PyDict>() {
        let entry =
            |(name, item): (Bound<'_, PyAny>, _)| Ok(NamedAttribute::new(&*name.extract::<String>()?, first(&item)?));
        vec![Attribute::dictionary(dictionary.copy()?.iter().map(entry).collect::<PyResult<_>>()?)]
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        of_list(value.try_iter()?.map(|item| first(&item?)).collect::<PyResult<_>>()?)
    } else if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
        of_number(value, like.map(Type::element_type))?
    } else if value.hasattr("item")? && !value.hasattr("__len__")? {
        // One of NumPy's numbers.
        with_room(|| candidates_at(&value.call_method0("item")?, like, depth + 1))?
    } else {
        vec![arrays::to_attribute(value, like.filter(|ty| ty.is_shaped()))?]
    })
}

fn of_number(value: &Bound<'_, PyAny>, like: Option<Type>) -> PyResult<Vec<Attribute>> {
    let floats = like.filter(|ty| ty.is_float()).into_iter().chain([Type::f64(), Type::f32()]);
    let number: f64 = value.extract()?;
    let is_in_range =
        |float: &Attribute| float.as_float().is_some_and(|it| it.to_f64().is_finite() == number.is_finite());
    let floats = floats.map(|ty| Attribute::float(ty, number)).filter(is_in_range);
    if value.is_instance_of::<PyFloat>() {
        return Ok(floats.collect());
    }
    let number = Integer::from(value.extract::<i128>()?);
    let usual = [64, 32, 16, 8].map(Type::integer).into_iter().chain([Type::index()]);
    let integers = like.filter(|ty| ty.is_integer_or_index()).into_iter().chain(usual);
    let integers = integers.map(|ty| Attribute::integer(ty, number.clone()));
    let integers = integers.filter(|attribute| attribute.as_integer() == Some(&number));
    Ok(if like.is_some_and(Type::is_float) { floats.take(1).chain(integers).collect() } else { integers.collect() })
}

fn of_list(items: Vec<Attribute>) -> Vec<Attribute> {
    let integer = |item: &Attribute| item.as_i64().filter(|_| item.as_bool().is_none());
    let wide: Option<Vec<i64>> = items.iter().map(integer).collect();
    let narrow: Option<Vec<i32>> = items.iter().map(|item| integer(item)?.try_into().ok()).collect();
    let flags: Option<Vec<bool>> = items.iter().map(Attribute::as_bool).collect();
    let others = [
        wide.map(|numbers| Attribute::i64_array(&numbers)),
        narrow.as_ref().map(|numbers| Attribute::i32_array(numbers)),
        narrow.map(|numbers| Attribute::array(numbers.into_iter().map(Attribute::i32).collect())),
        flags.map(|flags| Attribute::bool_array(&flags)),
    ];
    [Attribute::array(items)].into_iter().chain(others.into_iter().flatten()).collect()
}
