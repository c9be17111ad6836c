//! Pooling, and the arithmetic of a window that slides over an axis.

use std::fmt;

use mlirs_core::constraints::DenseI64ArrayAttr;
use mlirs_core::{Attributes, DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, Type, ensure, ops};

use crate::NanPropagationMode;
use crate::checks::{
    accumulator, at_least, float_accumulator, input_and_output, keeps_element_type, output_size, storage_type,
    zero_point_type, zero_point_value,
};
use crate::constraints::{AccumulatorAttr, Array2Attr, Array4Attr, TENSOR_4D, ZERO_POINT};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, require, warn_of_forbidden_shapes};
use crate::simplify;
use crate::sizes::{known, sizes_of};
use crate::syntax::{FUNCTIONAL, WITH_KEYWORDS};

ops! {
    pub(super) static OPS;

    {
        /// The mean of each window of an NHWC tensor.
        AvgPool2dOp "tosa.avg_pool2d";
    } {
        operands { input: TENSOR_4D, input_zp: ZERO_POINT, output_zp: ZERO_POINT }
        results { output: TENSOR_4D }
        attributes { kernel: Array2Attr, stride: Array2Attr, pad: Array4Attr, acc_type: AccumulatorAttr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[|op| accumulator(op).map(drop), verify_pool, verify_average])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_pool)])
    }

    {
        /// The largest element in each window of an NHWC tensor.
        MaxPool2dOp "tosa.max_pool2d" .interfaces(&[&simplify::MAX_POOL]);
    } {
        operands { input: TENSOR_4D }
        results { output: TENSOR_4D }
        attributes {
            kernel: Array2Attr,
            stride: Array2Attr,
            pad: Array4Attr,
            nan_mode[= NanPropagationMode::Propagate]: NanPropagationMode,
        }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[keeps_element_type, verify_pool])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_pool)])
    }
}

/// What messages call a spatial axis, its letter and its two ends.
pub(super) struct Axis {
    pub(super) name: &'static str,
    pub(super) letter: &'static str,
    pub(super) ends: [&'static str; 2],
}

const SPATIAL_AXES: [Axis; 3] = [
    Axis { name: "depth", letter: "d", ends: ["front", "back"] },
    Axis { name: "height", letter: "y", ends: ["top", "bottom"] },
    Axis { name: "width", letter: "x", ends: ["left", "right"] },
];

/// The last `count` of depth, height and width.
pub(super) fn spatial_axes(count: usize) -> &'static [Axis] {
    &SPATIAL_AXES[SPATIAL_AXES.len() - count..]
}

/// A kernel on its way along one axis. Any part may be dynamic.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) input: i64,
    pub(super) kernel: i64,
    pub(super) pad: [i64; 2],
    pub(super) stride: i64,
    pub(super) dilation: i64,
}

impl Window {
    /// How far it can move from its first place.
    #[inline]
    pub(super) fn travel(self) -> Option<i128> {
        let padded = known(self.input)? + known(self.pad[0])? + known(self.pad[1])?;
        known(self.stride).and(Some(padded - 1 - (known(self.kernel)? - 1) * known(self.dilation)?))
    }

    /// The number of its places; `None` if its last step does not end at the edge. The stride must be positive.
    #[inline]
    pub(super) fn places(self, travel: i128) -> Option<i128> {
        let steps = self.steps(travel);
        (steps * i128::from(self.stride) == travel).then_some(steps + 1)
    }

    pub(super) fn infer(self, evidence: &Evidence<'_>, axis: &Axis) -> Result<i64> {
        let Some(travel) = self.travel() else { return Ok(DYNAMIC) };
        let name = axis.name;
        require!(self.stride > 0, "needs a positive stride, not {}", self.stride);
        // MLIR's verifier objects by itself to a size that a small shortfall rounds to.
        let least = if evidence.is_exact() { 0 } else { 1 - 2 * i128::from(self.stride) };
        require!(travel >= least, "has no output {name}: the kernel is larger than the padded input ({self})");
        let size = self.steps(travel) + 1;
        let is_whole = !evidence.is_exact() || self.places(travel).is_some();
        require!(is_whole, "has no output {name}: the strides do not end at the edge of the padded input ({self})");
        evidence.checked_size(size, self)
    }

    #[inline]
    fn steps(self, travel: i128) -> i128 {
        if self.stride == 1 { travel } else { travel / i128::from(self.stride) }
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, kernel, pad: [before, after], stride, dilation } = self;
        write!(f, "input {input}, padding {before} and {after}, kernel {kernel}, dilation {dilation}, stride {stride}")
    }
}

/// The attribute `name`, which must hold `count` numbers.
#[inline]
pub(super) fn numbers<'a>(attributes: Attributes<'a>, name: &str, count: usize) -> Result<&'a [i64]> {
    let numbers = attributes.require::<DenseI64ArrayAttr>(name)?;
    require!(numbers.len() == count, "needs {count} numbers in '{name}', not {}", numbers.len());
    Ok(numbers)
}

pub(super) struct Pool<'a> {
    pub(super) kernel: &'a [i64],
    pub(super) stride: &'a [i64],
    pub(super) pad: &'a [i64],
}

impl<'a> Pool<'a> {
    fn read(attributes: Attributes<'a>) -> Result<Self> {
        let (kernel, stride) = (numbers(attributes, "kernel", 2)?, numbers(attributes, "stride", 2)?);
        Ok(Self { kernel, stride, pad: numbers(attributes, "pad", 4)? })
    }

    fn window(&self, axis: usize, input: i64) -> Window {
        let pad = [self.pad[2 * axis], self.pad[2 * axis + 1]];
        Window { input, kernel: self.kernel[axis], pad, stride: self.stride[axis], dilation: 1 }
    }
}

fn verify_pool(op: OpRef<'_>) -> Result<()> {
    verify_windows(op, &Pool::read(op.attributes())?)
}

pub(super) fn verify_windows(op: OpRef<'_>, pool: &Pool<'_>) -> Result<()> {
    at_least(op, "kernel", pool.kernel, 1)?;
    at_least(op, "stride", pool.stride, 1)?;
    at_least(op, "padding", pool.pad, 0)?;
    let (input, output) = input_and_output(op);
    let windows = [0, 1].map(|axis| pool.window(axis, sizes_of::<4>(input)[axis + 1]));
    let axes = || windows.into_iter().zip(spatial_axes(2));
    for (Window { kernel, pad: [before, after], .. }, Axis { name, letter, ends: [first, last] }) in axes().rev() {
        ensure!(
            op,
            kernel == DYNAMIC || (before < kernel && after < kernel),
            "expected {first}/{last} padding to be less than the {name} of the kernel, got pad_{first}={before}, \
             pad_{last}={after}, kernel_{letter}={kernel}"
        );
    }
    let Some(output) = output.shape() else { return Ok(()) };
    for ((window, Axis { name, letter, ends: [first, last] }), &given) in axes().zip(&output[1..]) {
        let Some(travel) = window.travel() else { continue };
        let Window { input, kernel, pad: [before, after], stride, .. } = window;
        let places = window.places(travel).ok_or_else(|| {
            op.emit_op_error(format_args!(
                "expected input_{name} + pad_{first} + pad_{last} - kernel_{letter} to be wholly divisible by \
                 stride_{letter}, got ({input} + {before} + {after} - {kernel}) / {stride}"
            ))
        })?;
        output_size(op, name, places, given)?;
    }
    Ok(())
}

pub(super) fn verify_average(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    let (element, accumulator) = (storage_type(input), op.attributes().require::<AccumulatorAttr>("acc_type")?);
    ensure!(op, !element.is_integer() || accumulator == Type::i32(), "accumulator type for integer tensor is not i32");
    float_accumulator(op, element, accumulator)?;
    zero_point_type(op, "input", input, 1)?;
    zero_point_type(op, "output", output, 2)?;
    zero_point_value(op, "input", 1)?;
    zero_point_value(op, "output", 2)
}

fn infer_pool(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    infer_windows(evidence, &Pool::read(evidence.attributes)?)
}

pub(super) fn infer_windows(evidence: &Evidence<'_>, pool: &Pool<'_>) -> Result<ShapedTypeComponents> {
    let mut shape = evidence.sizes::<4>(0)?;
    for (index, axis) in spatial_axes(2).iter().enumerate() {
        shape[index + 1] = pool.window(index, shape[index + 1]).infer(evidence, axis)?;
    }
    evidence.result(Some(&shape))
}
