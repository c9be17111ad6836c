//! Which pixels of the input go into each pixel of a convolution or a pool.

use mlirs_interpreter::{Outcome, demand};

use super::call::Call;

/// The motion of a kernel over depth, height and width. A window of two axes has a depth of one.
pub(super) struct Window {
    axes: [Motion; 3],
    is_transposed: bool,
}

#[derive(Clone, Copy)]
struct Motion {
    input: i64,
    output: i64,
    kernel: i64,
    stride: i64,
    dilation: i64,
    /// Before the first element.
    pad: i64,
}

impl Window {
    /// For an op whose input and result have their spatial axes between the batch and the channels.
    pub(super) fn of(call: &Call<'_>, kernel: &[i64]) -> Outcome<Self> {
        let (out_pad, strides, dilations) = (call.numbers("out_pad"), call.numbers("stride"), call.numbers("dilation"));
        let is_transposed = !out_pad.is_empty();
        let (pads, input) = (if is_transposed { out_pad } else { call.numbers("pad") }, call.inputs[0].shape());
        let count = kernel.len();
        let counts = [input.len(), call.shape.len(), strides.len(), pads.len()];
        demand!(count <= 3 && counts == [count + 2, count + 2, count, 2 * count], "needs {count} spatial axes");
        let is_positive = kernel.iter().chain(&strides).chain(&dilations).all(|&number| number > 0);
        demand!(is_positive, "requires a kernel, strides and dilations of 1 or more");
        let least_pad = |end: usize| if is_transposed { 1 - kernel[end / 2] } else { 0 };
        demand!(pads.iter().enumerate().all(|(end, &pad)| pad >= least_pad(end)), "cannot have the padding {pads:?}");

        let mut axes = [Motion { input: 1, output: 1, kernel: 1, stride: 1, dilation: 1, pad: 0 }; 3];
        for (axis, motion) in axes[3 - count..].iter_mut().enumerate() {
            let (input, output) = (input[axis + 1] as i64, call.shape[axis + 1] as i64);
            let dilation = dilations.get(axis).copied().unwrap_or(1);
            *motion =
                Motion { input, output, kernel: kernel[axis], stride: strides[axis], dilation, pad: pads[2 * axis] };
        }
        Ok(Self { axes, is_transposed })
    }

    /// Calls `visit` with each place of the kernel that is not on padding for the result's `pixel`, and the pixel of the
    /// input there. All three are counted in row-major order.
    #[inline]
    pub(super) fn taps(&self, pixel: usize, mut visit: impl FnMut(usize, usize)) {
        let ([depth, height, width], pixel) = (&self.axes, pixel as i64);
        let (line, x) = (pixel / width.output, pixel % width.output);
        let (plane, y) = (line / height.output, line % height.output);
        let (batch, z) = (plane / depth.output, plane % depth.output);
        let (rows, columns) = (height.taps(y, self.is_transposed), width.taps(x, self.is_transposed));
        for (tap_z, z) in depth.taps(z, self.is_transposed) {
            for (tap_y, y) in rows.clone() {
                // Only the kernel of a pool can be so large as to wrap, and a pool does not use the place.
                let first_tap = tap_z.wrapping_mul(height.kernel).wrapping_add(tap_y).wrapping_mul(width.kernel);
                let first_pixel = ((batch * depth.input + z) * height.input + y) * width.input;
                columns
                    .clone()
                    .for_each(|(tap_x, x)| visit(first_tap.wrapping_add(tap_x) as usize, (first_pixel + x) as usize));
            }
        }
    }
}

impl Motion {
    /// The places of the kernel and of the input that meet for this place of the result.
    #[inline]
    fn taps(&self, output: i64, is_transposed: bool) -> impl Iterator<Item = (i64, i64)> + Clone + use<> {
        let Self { input, kernel, stride, dilation, pad, .. } = *self;
        let ceil = |number: i64, divisor: i64| (number.max(0) as u64).div_ceil(divisor as u64) as i64;
        // The first tap and its place, the steps of both, and the number of taps.
        let (tap, place, steps, count) = if is_transposed {
            let reach = output.saturating_sub(pad);
            let place = reach.div_euclid(stride).min(input - 1);
            let tap = reach.saturating_sub(place.saturating_mul(stride));
            (tap, place, (stride, -1), ceil(kernel.saturating_sub(tap), stride).min(place + 1))
        } else {
            let start = output.saturating_mul(stride).saturating_sub(pad);
            let tap = ceil(start.saturating_neg(), dilation);
            let place = start.saturating_add(tap.saturating_mul(dilation));
            (tap, place, (1, dilation), ceil(input - place.max(0), dilation).min(kernel - tap))
        };
        (0..count).map(move |number| (tap + number * steps.0, place + number * steps.1))
    }
}
