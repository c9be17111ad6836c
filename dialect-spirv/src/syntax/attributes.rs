//! Reading the dialect's attributes.

use mlirs_core::definition::Enumeration;
use mlirs_core::{AsmParser, Attribute, AttributeDefinition, DialectAttribute, Result};

use super::{Rule, parse_word};
use crate::attributes::*;
use crate::enums::*;

macro_rules! definitions {
    ([$($other:expr),* $(,)?] $($enumeration:ident)*) => { &[$(&$other,)* $($enumeration::DEFINITION,)*] };
}

pub(crate) static ATTRIBUTES: &[&AttributeDefinition] = definitions! {
    [
        AttributeDefinition::new(VerCapExt::NAME, Rule::triple.id(), parse_triple),
        AttributeDefinition::new(TargetEnv::NAME, Rule::target_env.id(), parse_target_env),
        AttributeDefinition::new(InterfaceVarAbi::NAME, Rule::interface_var_abi.id(), parse_interface_var_abi),
        EntryPointAbi::DEFINITION, ResourceLimits::DEFINITION, LinkageAttributes::DEFINITION,
        CooperativeMatrixPropertiesKhr::DEFINITION, CooperativeMatrixPropertiesNv::DEFINITION,
        CacheControlLoad::DEFINITION, CacheControlStore::DEFINITION,
    ]
    AddressingModel BuiltIn Capability ClientApi CooperativeMatrixLayout CooperativeMatrixOperands CooperativeMatrixUse
    Decoration DeviceType Dim ExecutionMode ExecutionModel Extension FpEncoding FpFastMathMode FpRoundingMode
    FunctionControl GroupOperation ImageArrayedInfo ImageDepthInfo ImageFormat ImageOperands ImageSamplerUseInfo
    ImageSamplingInfo LinkageType LoadCacheControl LoopControl MatrixLayout MemoryAccess MemoryModel MemorySemantics
    Opcode PackedVectorFormat Scope SelectionControl StorageClass StoreCacheControl Vendor Version
};

fn parse_triple(parser: &mut dyn AsmParser) -> Result<Attribute> {
    Ok(VerCapExt::new(parser.parse_enum()?, parse_cases(parser)?, parse_cases(parser)?).into())
}

fn parse_cases<E: Enumeration>(parser: &mut dyn AsmParser) -> Result<Vec<E>> {
    parser.eat(Rule::keywords);
    std::iter::from_fn(|| parse_optional_case(parser).transpose()).collect()
}

fn parse_optional_case<E: Enumeration>(parser: &mut dyn AsmParser) -> Result<Option<E>> {
    parser.at(Rule::keyword).then(|| parser.parse_enum()).transpose()
}

fn parse_nested<T: DialectAttribute + Clone>(parser: &mut dyn AsmParser) -> Result<T> {
    let attribute = parser.parse_attribute()?;
    attribute.downcast().cloned().ok_or_else(|| parser.emit_error(format_args!("expected a #{}", T::NAME)))
}

fn parse_target_env(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let triple = parse_nested(parser)?;
    let client_api = if parser.eat(Rule::client_api) { parser.parse_enum()? } else { ClientApi::Unknown };
    let vendor = parse_optional_case(parser)?.unwrap_or(Vendor::Unknown);
    let device_type = parse_optional_case(parser)?.unwrap_or(DeviceType::Unknown);
    let id = parser.at(Rule::integer).then(|| parse_word(parser)).transpose()?;
    let target = TargetEnv::new(triple, parse_nested(parser)?);
    Ok(target.with_client_api(client_api).with_device(vendor, device_type, id).into())
}

fn parse_interface_var_abi(parser: &mut dyn AsmParser) -> Result<Attribute> {
    Ok(InterfaceVarAbi::new(parse_word(parser)?, parse_word(parser)?, parse_optional_case(parser)?).into())
}
