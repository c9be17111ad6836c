//! Which element types each op takes in each profile and extension.
//!
//! A family lists its ops, and then its columns: the tensor operands, the `acc_type` if there is one, and the results.
//! Columns of one letter have one element type. Each row names what a target needs (any one of the profiles, or all of
//! the extensions) and then the choices for `A`, `B` and so on. A row without types is a need of the op as such.
//!
//! An error suggests the first of the closest combinations, so the order of rows and choices matters.

use mlirs_core::Op;
use mlirs_core::definition::OpDefinition;

use crate::{Extension, Profile, SpecificationVersion};

macro_rules! families {
    ($($($op:ident)+ ($($column:ident),*) { $(profiles $profiles:tt)? $(extensions $extensions:tt)? })*) => {
        &[$(Family {
            ops: &[$(crate::$op::DEFINITION),+],
            columns: &[$(Column::$column),*],
            profiles: rows!(Profile $($profiles)?),
            extensions: rows!(Extension $($extensions)?),
        }),*]
    };
}

macro_rules! rows {
    ($kind:ident) => { &[] };
    ($kind:ident {
        $($first:ident $(| $or:ident)* $(& $and:ident)* $(: $($($choice:ident)|+),+)? $(=> $since:ident)?);+
    }) => {
        &[$(Row {
            needs: &[$kind::$first $(, $kind::$or)* $(, $kind::$and)*],
            types: &[$($(&[$(Element::$choice),+]),+)?],
            since: [$(SpecificationVersion::$since,)? SpecificationVersion::V1_0][0],
        }),+]
    };
}

pub(super) static FAMILIES: &[Family] = families! {
    // Tensor operators

    ArgMaxOp ArgMinOp (A, B) {
        profiles { Int: I8, I32; Fp: F16 | F32, I32 }
        extensions {
            Int16: I16, I32;
            Int64: I8 | I16 | I32 | I64 | F16 | F32, I64;
            Fp8E4M3: E4M3, I32; Fp8E5M2: E5M2, I32; Bf16: BF16, I32;
            Fp8E4M3 & Int64: E4M3, I64; Fp8E5M2 & Int64: E5M2, I64; Bf16 & Int64: BF16, I64
        }
    }
    AvgPool2dOp AvgPool2dAdaptiveOp (A, A, A, B, A) {
        profiles { Int: I8, I32; Fp: F16, F16 | F32; Fp: F32, F32 }
        extensions { Int16: I16, I32; Fp8E4M3: E4M3, F16; Fp8E5M2: E5M2, F16; Bf16: BF16, F32 }
    }
    MaxPool2dOp MaxPool2dAdaptiveOp (A, A) {
        profiles { Int: I8; Fp: F16 | F32 }
        extensions { Int16: I16; Fp8E4M3: E4M3; Fp8E5M2: E5M2; Bf16: BF16 }
    }
    Conv2DOp Conv3DOp DepthwiseConv2DOp TransposeConv2DOp (A, B, C, A, B, D, C) {
        profiles { Int: I8, I8, I32, I32; Fp: F16, F16, F16, F16 | F32; Fp: F32, F32, F32, F32 }
        extensions {
            Int4: I8, I4, I32, I32;
            Int16: I16, I8, I48, I48;
            Fp8E4M3: E4M3, E4M3, F16, F16;
            Fp8E5M2: E5M2, E5M2, F16, F16;
            Bf16: BF16, BF16, BF16, F32
        }
    }
    MatMulOp (A, B, A, B, C) {
        profiles { Int: I8, I8, I32; Fp: F16, F16, F16 | F32; Fp: F32, F32, F32 }
        extensions {
            Int16: I16, I16, I48;
            Fp8E4M3: E4M3, E4M3, F16;
            Fp8E4M3: E4M3, E4M3, F32 => V1_1Draft;
            Fp8E5M2: E5M2, E5M2, F16;
            Fp8E5M2: E5M2, E5M2, F32 => V1_1Draft;
            Fp8E4M3 & Fp8E5M2: E4M3, E5M2, F16 | F32 => V1_1Draft;
            Fp8E4M3 & Fp8E5M2: E5M2, E4M3, F16 | F32 => V1_1Draft;
            Bf16: BF16, BF16, F32
        }
    }
    MatMulTOp (A, B, A, B, C) {
        profiles { Int: I8, I8, I32; Fp: F16, F16, F16; Fp: F16 | F32, F16 | F32, F32 }
        extensions {
            Int16: I16, I16, I48;
            Bf16: BF16, F16 | BF16, F32 | BF16; Bf16: F16, BF16, F32 | BF16; Bf16: BF16, F32, F32; Bf16: F32, BF16, F32;
            Fp8E4M3: E4M3, E4M3 | F16 | F32, F32; Fp8E4M3: F16 | F32, E4M3, F32;
            Fp8E5M2: E5M2, E5M2 | F16 | F32, F32; Fp8E5M2: F16 | F32, E5M2, F32;
            Bf16 & Fp8E4M3: E4M3, E4M3 | F16, BF16; Bf16 & Fp8E4M3: F16, E4M3, BF16;
            Bf16 & Fp8E4M3: E4M3, BF16, F32 | BF16; Bf16 & Fp8E4M3: BF16, E4M3, F32 | BF16;
            Bf16 & Fp8E5M2: E5M2, E5M2 | F16, BF16; Bf16 & Fp8E5M2: F16, E5M2, BF16;
            Bf16 & Fp8E5M2: E5M2, BF16, F32 | BF16; Bf16 & Fp8E5M2: BF16, E5M2, F32 | BF16;
            Fp8E4M3 & Fp8E5M2: E4M3, E5M2, F32; Fp8E4M3 & Fp8E5M2: E5M2, E4M3, F32;
            Bf16 & Fp8E4M3 & Fp8E5M2: E4M3, E5M2, BF16; Bf16 & Fp8E4M3 & Fp8E5M2: E5M2, E4M3, BF16
        }
    }
    Conv2DBlockScaledOp (A, B, A, B, C, C) {
        profiles { Fp }
        extensions { MxfpConv: E2M1 | E2M3 | E3M2 | E4M3 | E5M2, E8M0, F32 }
    }
    MatmulTBlockScaledOp (A, B, A, B, C) {
        profiles { Fp }
        extensions { Mxfp: E2M1 | E2M3 | E3M2 | E4M3 | E5M2 | MxInt8, E8M0, F32 }
    }
    FFT2dOp (A, A, A, A) { extensions { Fft: F32 } }
    RFFT2dOp (A, A, A) { extensions { Fft: F32 } }

    // Elementwise operators and reductions

    CeilOp CosOp ErfOp ExpOp FloorOp LogOp ReciprocalOp ReduceProductOp RsqrtOp SigmoidOp SinOp TanhOp (A, A) {
        profiles { Fp: F16 | F32 }
        extensions { Bf16: BF16 }
    }
    PowOp (A, A, A) {
        profiles { Fp: F16 | F32 }
        extensions { Bf16: BF16 }
    }
    ClampOp (A, A) {
        profiles { Int: I8; Fp: F16 | F32 }
        extensions { Int16: I16; Bf16: BF16 }
    }
    AbsOp ReduceSumOp (A, A) {
        profiles { Int: I32; Fp: F16 | F32 }
        extensions { Int64: I64; Bf16: BF16 }
    }
    ReduceMaxOp ReduceMinOp (A, A) {
        profiles { Int: I8 | I16 | I32; Fp: F16 | F32 }
        extensions { Int64: I64; Bf16: BF16 }
    }
    NegateOp (A, A, A, A) {
        profiles { Int: I8 | I16 | I32; Fp: F16 | F32 }
        extensions { Int64: I64; Bf16: BF16 }
    }
    AddOp SubOp (A, A, A) {
        profiles { Int | Fp: I32; Fp: F16 | F32 }
        extensions { Int64: I64; Bf16: BF16 }
    }
    MaximumOp MinimumOp (A, A, A) {
        profiles { Int: I32; Fp: F16 | F32 }
        extensions { Int64: I64; Bf16: BF16 }
    }
    MulOp (A, A, Any, B) {
        profiles { Int: I8 | I16, I32; Int | Fp: I32, I32; Fp: F16, F16; Fp: F32, F32 }
        extensions { Int64: I64, I64; Bf16: BF16, BF16 }
    }
    IntDivOp (A, A, A) {
        profiles { Int | Fp: I32 }
        extensions { Int64: I64 }
    }
    EqualOp GreaterOp GreaterEqualOp (A, A, B) {
        profiles { Int: I32, Bool; Fp: F16 | F32, Bool }
        extensions { Int64: I64, Bool; Bf16: BF16, Bool }
    }
    SelectOp (Any, A, A, A) {
        profiles { Int | Fp: Bool; Int: I8 | I16 | I32; Fp: F16 | F32 }
        extensions { Int64: I64; Bf16: BF16 }
    }
    TableOp (A, A, B) {
        profiles { Int: I8, I8 }
        extensions { Int16: I16, I32 }
    }

    // Bits and truth values

    ArithmeticRightShiftOp BitwiseAndOp BitwiseOrOp BitwiseXorOp (A, A, A) {
        profiles { Int: I8 | I16 | I32 }
        extensions { Int64: I64 }
    }
    LogicalLeftShiftOp LogicalRightShiftOp (A, A, A) {
        profiles { Int | Fp: I8 | I16 | I32 }
        extensions { Int64: I64 }
    }
    BitwiseNotOp (A, A) {
        profiles { Int: I8 | I16 | I32 }
        extensions { Int64: I64 }
    }
    ClzOp (A, A) {
        profiles { Int: I32 }
        extensions { Int64: I64 }
    }
    LogicalAndOp LogicalOrOp LogicalXorOp (A, A, A) { profiles { Int | Fp: Bool } }
    LogicalNotOp ReduceAllOp ReduceAnyOp (A, A) { profiles { Int | Fp: Bool } }

    // Layout and indexing

    ReshapeOp ReverseOp SliceOp TileOp TransposeOp (A, A) {
        profiles { Int | Fp: Bool; Int: I8 | I16 | I32; Fp: F16 | F32 }
        extensions { Int64: I64; Fp8E4M3: E4M3; Fp8E5M2: E5M2; Bf16: BF16 }
    }
    PadOp (A, A, A) {
        profiles { Int | Fp: Bool; Int: I8 | I16 | I32; Fp: F16 | F32 }
        extensions { Int64: I64; Fp8E4M3: E4M3; Fp8E5M2: E5M2; Bf16: BF16 }
    }
    // The first input stands for all of them.
    ConcatOp (A, A) {
        profiles { Int | Fp: Bool; Int: I8 | I32; Fp: F16 | F32 }
        extensions { Int16: I16; Int64: I64; Fp8E4M3: E4M3; Fp8E5M2: E5M2; Bf16: BF16 }
    }
    GatherOp (A, B, A) {
        profiles { Int: I8 | I16 | I32, I32; Fp: F16 | F32, I32 }
        extensions {
            Fp8E4M3: E4M3, I32; Fp8E5M2: E5M2, I32; Bf16: BF16, I32;
            Int64: I8 | I16 | I32 | I64 | F16 | F32, I64;
            Fp8E4M3 & Int64: E4M3, I64; Fp8E5M2 & Int64: E5M2, I64; Bf16 & Int64: BF16, I64
        }
    }
    ScatterOp (A, B, A, A) {
        profiles { Int: I8 | I16 | I32, I32; Fp: F16 | F32, I32 }
        extensions {
            Fp8E4M3: E4M3, I32; Fp8E5M2: E5M2, I32; Bf16: BF16, I32;
            Int64: I8 | I16 | I32 | I64 | F16 | F32, I64;
            Fp8E4M3 & Int64: E4M3, I64; Fp8E5M2 & Int64: E5M2, I64; Bf16 & Int64: BF16, I64
        }
    }
    RowGatherOp (A, B, Any, A) {
        profiles { Int | Fp: Bool, I32; Int: I8 | I32, I32; Fp: F16 | F32, I32 }
        extensions {
            Int64: Bool | I8 | I32 | I64 | F16 | F32, I64; Int64: I64, I32;
            Int16: I16, I32; Bf16: BF16, I32; Fp8E4M3: E4M3, I32; Fp8E5M2: E5M2, I32;
            Int16 & Int64: I16, I64; Bf16 & Int64: BF16, I64; Fp8E4M3 & Int64: E4M3, I64; Fp8E5M2 & Int64: E5M2, I64
        }
    }
    RowGatherBlockScaledOp (A, B, Any, A) {
        profiles { Int | Fp: Bool, I32; Int: I8 | I16 | I32, I32; Fp: F16 | F32, I32 }
        extensions {
            Int64: Bool | I8 | I16 | I32 | I64 | F16 | F32, I64;
            Bf16: BF16, I32; Fp8E4M3: E4M3, I32; Fp8E5M2: E5M2, I32;
            Bf16 & Int64: BF16, I64; Fp8E4M3 & Int64: E4M3, I64; Fp8E5M2 & Int64: E5M2, I64
        }
    }
    ResizeOp (A, B) {
        profiles { Int: I8, I32 | I8; Fp: F16, F16; Fp: F32, F32 }
        extensions { Int16: I16, I48 | I16; Bf16: BF16, BF16 }
    }

    // Conversions

    CastOp (A, B) {
        profiles {
            Int: Bool, I8 | I16 | I32;
            Int: I8, Bool | I16 | I32;
            Int: I16, Bool | I8 | I32;
            Int: I32, Bool | I8 | I16;
            Fp: I8 | I16 | I32, F16 | F32;
            Fp: F16, I8 | I16 | I32 | F32;
            Fp: F32, I8 | I16 | I32 | F16
        }
        extensions {
            Bf16: I8 | I16 | I32, BF16; Bf16: BF16, I8 | I16 | I32 | F32; Bf16: F32, BF16;
            Int64: I32, I64; Int64: I64, I32;
            Bf16 & Fp8E4M3: BF16, E4M3; Bf16 & Fp8E4M3: E4M3, BF16;
            Bf16 & Fp8E5M2: BF16, E5M2; Bf16 & Fp8E5M2: E5M2, BF16;
            Fp8E4M3: E4M3, F16 | F32; Fp8E4M3: F16 | F32, E4M3;
            Fp8E5M2: E5M2, F16 | F32; Fp8E5M2: F16 | F32, E5M2
        }
    }
    CastFromBlockScaledOp (A, B, C) {
        profiles { Fp }
        extensions {
            Bf16 & Mxfp: E2M1 | E2M3 | E3M2 | E4M3 | E5M2 | MxInt8, E8M0, BF16;
            Mxfp: E2M1 | E2M3 | E3M2 | E4M3 | E5M2 | MxInt8, E8M0, F32
        }
    }
    CastToBlockScaledOp (A, B, C) {
        profiles { Fp }
        extensions {
            Mxfp: BF16, E2M1, E8M0;
            Mxfp: F32, E2M1 | E2M3 | E3M2 | E4M3 | E5M2 | MxInt8, E8M0;
            Bf16 & Mxfp: BF16, E2M3 | E3M2 | E4M3 | E5M2 | MxInt8, E8M0
        }
    }
    RescaleOp (A, Any, Any, A, B, B) {
        profiles { Int: I8 | I16 | I32, I8 | I16 | I32 }
        extensions { Int16: I48, I8 | I16 | I32 }
    }

    // Data, shapes and control flow

    ConstOp (A) {
        profiles { Int | Fp: Bool | I8 | I16 | I32; Fp: F16 | F32 }
        extensions {
            Int4: I4; Int16: I48; Int64: I64; Fp8E4M3: E4M3; Fp8E5M2: E5M2; Bf16: BF16;
            Mxfp: E8M0 | E3M2 | E2M3 | E2M1 | MxInt8
        }
    }
    ReshapeBlockScaledOp (A, A) {
        profiles { Int | Fp: Bool | I8 | I16 | I32; Fp: F16 | F32 }
        extensions {
            Int4: I4; Int16: I48; Int64: I64; Fp8E4M3: E4M3; Fp8E5M2: E5M2; Bf16: BF16;
            Mxfp: E8M0 | E3M2 | E2M3 | E2M1 | MxInt8
        }
    }
    IdentityOp (A, A) {
        profiles { Int | Fp: Bool | I8 | I16 | I32; Fp: F16 | F32 }
        extensions { Int4: I4; Int16: I48; Int64: I64; Fp8E4M3: E4M3; Fp8E5M2: E5M2; Bf16: BF16 }
    }
    // The column of a declaration is its `type`.
    VariableOp VariableReadOp VariableWriteOp (A) {
        profiles { Int: I8; Fp: F16 | F32 }
        extensions { Variable: I8 | F16 | F32 }
    }
    DimOp (A) {
        profiles { Int | Fp }
        extensions {
            Shape: Bool | I8 | I16 | I32 | F16 | F32;
            Fp8E4M3 & Shape: E4M3; Fp8E5M2 & Shape: E5M2; Bf16 & Shape: BF16;
            Mxfp & Shape: E3M2 | E2M3 | E2M1 | MxInt8 | E8M0;
            Int64 & Shape: I64
        }
    }
    AddShapeOp ConcatShapeOp DivCeilShapeOp DivFloorShapeOp Exp2ShapeOp Log2CeilShapeOp Log2FloorShapeOp MaxShapeOp
    MinShapeOp ModShapeOp MulShapeOp SliceShapeOp SubShapeOp AssertEqualShapeOp () {
        profiles { Int | Fp }
        extensions { Shape }
    }
    ConstShapeOp CustomOp () { profiles { Int | Fp } }
    IfOp WhileOp () { extensions { ControlFlow } }
};

/// What stands in the place of an op's family when the op gives scales beside its data.
pub(super) static WITH_SCALES: &[Family] = families! {
    ReshapeBlockScaledOp (A, B, A, B) {
        profiles { Fp }
        extensions { Mxfp: E2M1 | E2M3 | E3M2 | E4M3 | E5M2 | MxInt8, E8M0 }
    }
    RowGatherBlockScaledOp (A, B, C, Any, A, B) {
        profiles { Fp }
        extensions {
            Mxfp: E2M1 | E2M3 | E3M2 | E4M3 | E5M2 | MxInt8, E8M0, I32;
            Mxfp & Int64: E2M1 | E2M3 | E3M2 | E4M3 | E5M2 | MxInt8, E8M0, I64
        }
    }
};

/// Ops that take the same types.
pub(super) struct Family {
    pub(super) ops: &'static [&'static OpDefinition],
    pub(super) columns: &'static [Column],
    pub(super) profiles: &'static [Row<Profile>],
    pub(super) extensions: &'static [Row<Extension>],
}

/// Some combinations of types, and what a target needs to run them.
pub(super) struct Row<Need: 'static> {
    pub(super) needs: &'static [Need],
    /// The choices for each letter.
    pub(super) types: &'static [&'static [Element]],
    /// Stated after `=>`, where the combinations are newer than the extensions that have them.
    pub(super) since: SpecificationVersion,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    A,
    B,
    C,
    D,
    /// The op's own verifier settles its type.
    Any,
}

/// The element types of TOSA. A float of 8 bits or fewer is named by its exponent and mantissa bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Element {
    Bool,
    I4,
    I8,
    I16,
    I32,
    I48,
    I64,
    F16,
    F32,
    BF16,
    E4M3,
    E5M2,
    E8M0,
    E2M3,
    E3M2,
    E2M1,
    MxInt8,
}
