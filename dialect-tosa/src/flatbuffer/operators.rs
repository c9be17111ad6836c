//! The operators of a file and their attributes: the one table that reading and writing both follow.

use std::sync::LazyLock;

use hashbrown::HashMap;
use mlirs_core::Attribute;
use mlirs_core::definition::Enumeration;

use super::schema::Slot;
use crate::{BlockSize, NanPropagationMode, ResizeMode, RoundingMode};

/// An operator. Its number is also that of the table which holds its attributes.
#[derive(Clone, Copy)]
pub(super) struct Operator {
    pub(super) number: u8,
    /// The name of its op.
    pub(super) name: &'static str,
    fields: &'static [Field],
}

/// The name of an attribute or a region of the op, and how a file holds it.
type Field = (&'static str, Kind);

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Bool,
    I32,
    /// 32-bit integers, which the op has as `array<i32>`.
    I32List,
    /// 32-bit integers, which the op has as `array<i64>`.
    I64List,
    ElementType,
    /// A case of an enumeration, which has the same number in a file and in the dialect.
    Case(fn(u32) -> Option<Attribute>, fn(&Attribute) -> Option<u32>),
    /// The bytes of one element of the first operand's type.
    Element,
    String,
    Bytes,
    /// The name of the graph that is the op's next region.
    Graph,
    /// A flag of TOSA 1.1, which an older file has no field for.
    Flag,
}

pub(super) const CONST: u8 = 67;
pub(super) const IDENTITY: u8 = 68;
pub(super) const VARIABLE: u8 = 72;
pub(super) const VARIABLE_WRITE: u8 = 73;
pub(super) const VARIABLE_READ: u8 = 74;
pub(super) const CONST_SHAPE: u8 = 75;
const LAST_OF_1_0: u8 = 75;

const AXIS: Field = ("axis", Kind::I32);
const ACC_TYPE: Field = ("acc_type", Kind::ElementType);
const BLOCK_SIZE: Field = ("block_size", case::<BlockSize>());
const KERNEL: Field = ("kernel", Kind::I64List);
const LOCAL_BOUND: Field = ("local_bound", Kind::Bool);
const NAN_MODE: Field = ("nan_mode", case::<NanPropagationMode>());
const PAD: Field = ("pad", Kind::I64List);
const STRIDE: Field = ("stride", Kind::I64List);
const CONVOLUTION: &[Field] = &[PAD, STRIDE, ("dilation", Kind::I64List), LOCAL_BOUND, ACC_TYPE];
const RESCALE: &[Field] = &[
    ("scale32", Kind::Bool),
    ("rounding_mode", case::<RoundingMode>()),
    ("per_channel", Kind::Bool),
    ("input_unsigned", Kind::Bool),
    ("output_unsigned", Kind::Bool),
];
const CUSTOM: &[Field] =
    &[("operator_name", Kind::String), ("domain_name", Kind::String), ("implementation_attrs", Kind::Bytes)];

macro_rules! operators {
    ($($($number:literal $name:ident)+ => $fields:expr;)*) => {
        &[$($(Operator { number: $number, name: concat!("tosa.", stringify!($name)), fields: $fields }),+),*]
    };
}

/// The fields are in the order of their slots.
static ALL: &[Operator] = operators! {
    1 argmax 51 reduce_max 52 reduce_min 101 argmin => &[AXIS, NAN_MODE];
    2 avg_pool2d => &[KERNEL, STRIDE, PAD, ACC_TYPE];
    3 conv2d 4 conv3d 5 depthwise_conv2d => CONVOLUTION;
    6 fft2d => &[("inverse", Kind::Bool), LOCAL_BOUND];
    8 max_pool2d => &[KERNEL, STRIDE, PAD, NAN_MODE];
    9 rfft2d => &[LOCAL_BOUND];
    10 transpose_conv2d => &[("out_pad", Kind::I64List), STRIDE, LOCAL_BOUND, ACC_TYPE];
    11 clamp => &[("min_val", Kind::Element), ("max_val", Kind::Element), NAN_MODE];
    16 arithmetic_right_shift => &[("round", Kind::Bool)];
    26 maximum 27 minimum 95 max_pool2d_adaptive => &[NAN_MODE];
    49 reduce_all 50 reduce_any 53 reduce_product 54 reduce_sum 55 concat 58 reverse 79 dim => &[AXIS];
    61 transpose => &[("perms", Kind::I32List)];
    64 resize => &[("mode", case::<ResizeMode>())];
    65 cast => &[("input_unsigned", Kind::Flag)];
    66 rescale => RESCALE;
    69 custom => CUSTOM;
    70 cond_if => &[("then_graph", Kind::Graph), ("else_graph", Kind::Graph)];
    71 while_loop => &[("cond_graph", Kind::Graph), ("body_graph", Kind::Graph)];

    7 matmul 12 erf 13 sigmoid 14 tanh 15 add 17 bitwise_and 18 bitwise_or 19 bitwise_xor 20 intdiv 21 logical_and
    22 logical_left_shift 23 logical_right_shift 24 logical_or 25 logical_xor 28 mul 29 pow 30 sub 31 table 32 abs
    33 bitwise_not 34 ceil 35 clz 36 cos 37 exp 38 floor 39 log 40 logical_not 41 negate 42 reciprocal 43 rsqrt 44 sin
    45 select 46 equal 47 greater 48 greater_equal 56 pad 57 reshape 59 slice 60 tile 62 gather 63 scatter 67 const
    68 identity 72 variable 73 variable_write 74 variable_read 75 const_shape => &[];

    76 matmul_t_block_scaled 77 cast_from_block_scaled 78 cast_to_block_scaled 94 conv2d_block_scaled
    97 reshape_block_scaled 98 row_gather_block_scaled => &[BLOCK_SIZE];
    93 assert_equal_shape => &[("allow_broadcast", Kind::Bool)];
    96 avg_pool2d_adaptive => &[ACC_TYPE];
    80 concat_shape 81 add_shape 82 sub_shape 83 mul_shape 84 slice_shape 85 exp2_shape 86 log2_ceil_shape
    87 log2_floor_shape 88 max_shape 89 min_shape 90 mod_shape 91 div_ceil_shape 92 div_floor_shape 99 row_gather
    100 matmul_t => &[];
};

impl Operator {
    pub(super) fn numbered(number: u32) -> Option<Self> {
        static BY_NUMBER: LazyLock<HashMap<u32, Operator>> =
            LazyLock::new(|| ALL.iter().map(|&operator| (operator.number.into(), operator)).collect());
        BY_NUMBER.get(&number).copied()
    }

    pub(super) fn called(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<HashMap<&str, Operator>> =
            LazyLock::new(|| ALL.iter().map(|&operator| (operator.name, operator)).collect());
        BY_NAME.get(name).copied()
    }

    pub(super) fn is_draft(self) -> bool {
        self.number > LAST_OF_1_0
    }

    /// Each slot has the name of its attribute or region.
    pub(super) fn fields(self) -> impl ExactSizeIterator<Item = (Slot, Kind)> + Clone {
        self.fields.iter().enumerate().map(|(number, &(name, kind))| (Slot(number, name), kind))
    }

    /// The slots that name its graphs.
    pub(super) fn graphs(self) -> impl Iterator<Item = Slot> + Clone {
        self.fields().filter(|(_, kind)| matches!(kind, Kind::Graph)).map(|(slot, _)| slot)
    }
}

const fn case<E: Enumeration>() -> Kind {
    Kind::Case(|number| E::from_value(number).map(Into::into), |attribute| E::read(attribute).map(E::value))
}
