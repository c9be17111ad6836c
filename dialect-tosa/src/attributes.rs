//! The attributes of the dialect.

use std::fmt::Display;

use mlirs_core::definition::Enumeration;
use mlirs_core::{
    AsmParser, AsmPrinter, Attribute, AttributeDefinition, Diagnostic, DialectAttribute, Result, enumeration,
};

use crate::syntax::Rule;

enumeration! {
    /// What a comparison of numbers does with a NaN.
    pub enum NanPropagationMode in "tosa.nan_mode", "Supported NaN propagation strategies" {
        Propagate "PROPAGATE" = 1, Ignore "IGNORE" = 2,
    }
}

enumeration! {
    /// How `tosa.resize` samples.
    pub enum ResizeMode in "tosa.resize_mode", "Supported resize/upsampling strategies" {
        NearestNeighbor "NEAREST_NEIGHBOR" = 1, Bilinear "BILINEAR" = 2,
    }
}

enumeration! {
    /// How a scaled integer is rounded.
    pub enum RoundingMode in "tosa.rounding_mode", "Supported rounding modes" {
        SingleRound "SINGLE_ROUND" = 1, InexactRound "INEXACT_ROUND" = 2, DoubleRound "DOUBLE_ROUND" = 3,
    }
}

enumeration! {
    /// How many elements share one scale. That count is the case's number.
    pub enum BlockSize in "tosa.block_size", "Block size for the block_scaled formats" {
        Size1 "BLOCK_SIZE_1" = 1, Size32 "BLOCK_SIZE_32" = 32,
    }
}

enumeration! {
    /// Which elements of a [`BlockScaledType`](crate::BlockScaledType) share one scale: as many along the last axis as
    /// the case's number.
    pub enum BlockShape in "tosa.block_shape", "Block shape for the block_scaled formats" { Last32 "BLOCK_SHAPE_32" = 32 }
}

enumeration! {
    /// A set of ops and types that a target supports as a whole.
    pub enum Profile in "tosa.prof", "supported TOSA profiles" { Int "pro_int" = 1, Fp "pro_fp" = 2, None "none" = 0 }
}

enumeration! {
    /// Ops and types that a target may support beyond its profiles.
    pub enum Extension in "tosa.ext", "supported TOSA extensions" {
        None "none" = 0, Int16 "int16" = 1, Int4 "int4" = 2, Bf16 "bf16" = 3, Fp8E4M3 "fp8e4m3" = 4,
        Fp8E5M2 "fp8e5m2" = 5, Fft "fft" = 6, Variable "variable" = 7, ControlFlow "controlflow" = 8,
        DoubleRound "doubleround" = 9, InexactRound "inexactround" = 10, Dynamic "dynamic" = 11, Mxfp "mxfp" = 12,
        Int64 "int64" = 13, Shape "shape" = 14, MxfpConv "mxfp_conv" = 15, MxCommon "mx_common" = 16,
        MxFp4E2M1 "mx_fp4e2m1" = 17, MxFp6E2M3 "mx_fp6e2m3" = 18, MxFp6E3M2 "mx_fp6e3m2" = 19,
        MxFp8E4M3 "mx_fp8e4m3" = 20, MxFp8E5M2 "mx_fp8e5m2" = 21, MxInt8 "mx_int8" = 22,
    }
}

enumeration! {
    /// A set of bounds on ranks, kernels and sizes.
    pub enum Level in "tosa.level", "supported TOSA levels" { None "none" = 0, EightK "8k" = 1 }
}

enumeration! {
    /// An edition of the TOSA specification.
    pub enum SpecificationVersion in "tosa.specification_version", "TOSA specification version" {
        V1_0 "1.0" = 0, V1_1Draft "1.1.draft" = 1,
    }
}

/// `#tosa.target_env<...>`: what a target can run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetEnv {
    specification_version: SpecificationVersion,
    level: Level,
    profiles: Vec<Profile>,
    extensions: Vec<Extension>,
}

impl TargetEnv {
    /// A target with these parts. The lists are kept as they are given.
    pub fn new(
        specification_version: SpecificationVersion,
        level: Level,
        profiles: impl IntoIterator<Item = Profile>,
        extensions: impl IntoIterator<Item = Extension>,
    ) -> Self {
        let (profiles, extensions) = (profiles.into_iter().collect(), extensions.into_iter().collect());
        Self { specification_version, level, profiles, extensions }
    }

    /// The edition that it implements.
    pub fn specification_version(&self) -> SpecificationVersion {
        self.specification_version
    }

    /// Its level.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Its profiles.
    pub fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    /// Its extensions.
    pub fn extensions(&self) -> &[Extension] {
        &self.extensions
    }
}

impl DialectAttribute for TargetEnv {
    const NAME: &'static str = "tosa.target_env";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        let Self { specification_version, level, profiles, extensions } = self;
        let level = if *level == Level::None { level.to_string() } else { format!("\"{level}\"") };
        write!(printer, "<specification_version = \"{specification_version}\", level = {level}");
        write!(printer, ", profiles = [{}], extensions = [{}]>", joined(profiles), joined(extensions));
    }
}

impl From<TargetEnv> for Attribute {
    fn from(target: TargetEnv) -> Self {
        Attribute::new(target)
    }
}

macro_rules! zero_point_attributes {
    ($($name:ident $text:literal $definition:ident { $($field:ident),+ })*) => {$(
        #[doc = concat!("`#", $text, "<...>`: zero points, as files from before TOSA 1.0 state them.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name {
            $($field: i64),+
        }

        impl $name {
            /// The attribute with these zero points.
            pub fn new($($field: i64),+) -> Self {
                Self { $($field),+ }
            }

            $(
                #[doc = concat!("The zero point `", stringify!($field), "`.")]
                pub fn $field(&self) -> i64 {
                    self.$field
                }
            )+
        }

        impl DialectAttribute for $name {
            const NAME: &'static str = $text;

            fn print(&self, printer: &mut dyn AsmPrinter) {
                write!(printer, "<{}>", [$(format!("{} = {}", stringify!($field), self.$field)),+].join(", "));
            }
        }

        static $definition: AttributeDefinition = AttributeDefinition::new($text, Rule::zero_points.id(), |parser| {
            let [$($field),+] = parse_zero_points(parser, [$(stringify!($field)),+])?;
            Ok(Attribute::new($name::new($($field),+)))
        });
    )*};
}

zero_point_attributes! {
    UnaryQuantization "tosa.unary_quant" UNARY_QUANT { input_zp, output_zp }
    ConvQuantization "tosa.conv_quant" CONV_QUANT { input_zp, weight_zp }
    MatMulQuantization "tosa.matmul_quant" MATMUL_QUANT { a_zp, b_zp }
    PadQuantization "tosa.pad_quant" PAD_QUANT { input_zp }
}

pub(crate) static ALL: &[&AttributeDefinition] = &[
    NanPropagationMode::DEFINITION,
    ResizeMode::DEFINITION,
    RoundingMode::DEFINITION,
    BlockSize::DEFINITION,
    BlockShape::DEFINITION,
    Profile::DEFINITION,
    Extension::DEFINITION,
    Level::DEFINITION,
    SpecificationVersion::DEFINITION,
    &AttributeDefinition::new(TargetEnv::NAME, Rule::target_env.id(), parse_target_env),
    &UNARY_QUANT,
    &CONV_QUANT,
    &MATMUL_QUANT,
    &PAD_QUANT,
];

/// `1, 2, 3`
pub(crate) fn joined(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn parse_target_env(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let mut target = TargetEnv::new(parser.parse_enum()?, parser.parse_enum()?, [], []);
    while parser.eat(Rule::profile) {
        target.profiles.push(parser.parse_enum()?);
    }
    while parser.eat(Rule::extension) {
        target.extensions.push(parser.parse_enum()?);
    }
    Ok(target.into())
}

/// Each of `names` once, in any order.
fn parse_zero_points<const N: usize>(parser: &mut dyn AsmParser, names: [&str; N]) -> Result<[i64; N]> {
    let mut values = [None; N];
    while parser.eat(Rule::zero_point) {
        let word = parser.parse_keyword()?;
        let position = names.iter().position(|&name| name == word).filter(|&position| values[position].is_none());
        let position =
            position.ok_or_else(|| parser.emit_error(format_args!("expected {}, once each", joined(names))))?;
        values[position] = Some(parser.parse_integer()?);
    }
    match values.iter().position(Option::is_none) {
        Some(missing) => Err(Diagnostic::error(format_args!("expected a value for '{}'", names[missing]))),
        None => Ok(values.map(Option::unwrap_or_default)),
    }
}
