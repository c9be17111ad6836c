//! How the types, attributes and cases of the releases before MLIR 22 differ.

use mlirs_core::definition::{AttributeConstraint, Enumeration};
use mlirs_core::releases::{Difference, Releases, between, only, until};
use mlirs_core::{AsmParser, Attribute, AttributeDefinition, Diagnostic, DialectType, Result, Type, TypeDefinition};

use super::older::{JOINT_MATRICES, NV_MATRICES, case_of};
use super::syntax::Rule;
use crate::attributes::records::parse_i32;
use crate::enums::*;
use crate::syntax::structs::parse_struct;
use crate::types::expect;
use crate::{CooperativeMatrixPropertiesNv, EntryPointAbi, LinkageAttributes, StructType};

const NV_MESHES: &str = "SPV_NV_mesh_shader is gone, and SPV_EXT_mesh_shader works otherwise";

/// Today's name of a case, and that of [`BEFORE_ALTERA`].
const PIPES_CAPABILITY: (&str, &str) = ("BlockingPipesALTERA", "BlockingPipesINTEL");
const PIPES_EXTENSION: (&str, &str) = ("SPV_ALTERA_blocking_pipes", "SPV_INTEL_blocking_pipes");
const BEFORE_ALTERA: Releases = until(21);
const WITH_PLAIN_STRUCTS: Releases = until(21);

pub(super) const DIFFERENCES: &[Difference] = &[
    only(15).prefixes("spv"),
    // Types
    until(16).spells_type(&TypeDefinition::new("spirv.coopmatrix", Rule::nv_matrix_type.id(), refuse_nv_matrix)),
    only(17).refuses_data("NV.coopmatrix", NV_MATRICES),
    between(16, 19).refuses_data("jointmatrix", JOINT_MATRICES),
    until(20).lacks_data("arm.tensor"),
    WITH_PLAIN_STRUCTS.spells_type(&STRUCT),
    // Attributes
    only(15).spells_attribute(&ENTRY_POINT_ABI),
    until(17).spells_attribute(&MATRIX_PROPERTIES),
    only(17).spells_attribute(&LINKAGE),
    // Cases that were renamed
    only(15).calls_case(Capability::DEFINITION, "DemoteToHelperInvocation", "DemoteToHelperInvocationEXT"),
    only(15).calls_case(Capability::DEFINITION, "DotProduct", "DotProductKHR"),
    only(15).calls_case(Capability::DEFINITION, "DotProductInput4x8Bit", "DotProductInput4x8BitKHR"),
    only(15).calls_case(Capability::DEFINITION, "DotProductInput4x8BitPacked", "DotProductInput4x8BitPackedKHR"),
    only(15).calls_case(Capability::DEFINITION, "DotProductInputAll", "DotProductInputAllKHR"),
    only(15).calls_case(Capability::DEFINITION, "FragmentBarycentricKHR", "FragmentBarycentricNV"),
    only(15).calls_case(Decoration::DEFINITION, "GLSLPacked", "GLPacked"),
    only(15).calls_case(Decoration::DEFINITION, "GLSLShared", "GLShared"),
    only(15).calls_case(Decoration::DEFINITION, "PerVertexKHR", "PerVertexNV"),
    until(20).calls_case(Decoration::DEFINITION, "PerPrimitiveEXT", "PerPrimitiveNV"),
    until(20).calls_case(ExecutionMode::DEFINITION, "OutputLinesEXT", "OutputLinesNV"),
    until(20).calls_case(ExecutionMode::DEFINITION, "OutputPrimitivesEXT", "OutputPrimitivesNV"),
    until(20).calls_case(ExecutionMode::DEFINITION, "OutputTrianglesEXT", "OutputTrianglesNV"),
    BEFORE_ALTERA.calls_case(Capability::DEFINITION, PIPES_CAPABILITY.0, PIPES_CAPABILITY.1),
    BEFORE_ALTERA.calls_case(Extension::DEFINITION, PIPES_EXTENSION.0, PIPES_EXTENSION.1),
    // Cases that came or went. Of those that came, only the last matter, since older releases are not written.
    until(17).refuses_cases(Capability::DEFINITION, "CooperativeMatrixNV", NV_MATRICES),
    between(16, 19).refuses_cases(Capability::DEFINITION, "JointMatrixINTEL", JOINT_MATRICES),
    between(16, 19).refuses_cases(Extension::DEFINITION, "SPV_INTEL_joint_matrix", JOINT_MATRICES),
    until(20).refuses_cases(Capability::DEFINITION, "MeshShadingNV", NV_MESHES),
    until(20).refuses_cases(Extension::DEFINITION, "SPV_NV_mesh_shader", NV_MESHES),
    until(21).lacks_cases(Capability::DEFINITION, "GraphARM TensorFloat32RoundingINTEL"),
    until(21).lacks_cases(Extension::DEFINITION, "SPV_ARM_graph SPV_INTEL_tensor_float32_conversion"),
];

static STRUCT: TypeDefinition =
    TypeDefinition::new(StructType::NAME, crate::syntax::Rule::struct_type.id(), parse_plain_struct);
static ENTRY_POINT_ABI: AttributeDefinition =
    AttributeDefinition::new("spirv.entry_point_abi", Rule::local_size.id(), parse_local_size);
static MATRIX_PROPERTIES: AttributeDefinition =
    AttributeDefinition::new("spirv.coop_matrix_props", Rule::matrix_properties.id(), parse_matrix_properties);
static LINKAGE: AttributeDefinition =
    AttributeDefinition::new("spirv.linkage_attributes", Rule::linkage.id(), parse_linkage);

/// What a release that can be written calls a capability or an extension.
pub(crate) fn case_in(release: u32, today: &'static str) -> &'static str {
    let renamed = [PIPES_CAPABILITY, PIPES_EXTENSION].into_iter().find(|&(name, _)| name == today);
    renamed.filter(|_| BEFORE_ALTERA.contains(release)).map_or(today, |(_, then)| then)
}

/// Whether `release` cannot say `Block`, and adds it to the struct of a buffer when it writes a binary.
pub(crate) fn implies_blocks(release: u32) -> bool {
    WITH_PLAIN_STRUCTS.contains(release)
}

/// Today's type has the same name, and one more parameter.
fn refuse_nv_matrix(parser: &mut dyn AsmParser) -> Result<Type> {
    Err(parser.refuse("spirv.coopmatrix", NV_MATRICES))
}

fn parse_plain_struct(parser: &mut dyn AsmParser) -> Result<Type> {
    let ty = parse_struct(parser)?;
    let structure = expect::<StructType>(ty)?;
    if let Some(kind) = structure.decorations().first().map(|decoration| decoration.kind()) {
        return Err(Diagnostic::error(format_args!("in {WITH_PLAIN_STRUCTS} a struct cannot be decorated '{kind}'")));
    }
    let is_word = |value: &Attribute| {
        let is_bare = value.ty().is_some_and(|ty| ty.is_signless(32) || ty.is_signless(64));
        is_bare && value.as_i64().is_some_and(|number| u32::try_from(number).is_ok())
    };
    let decorations = structure.members().iter().flat_map(|member| member.decorations());
    match decorations.filter_map(|decoration| decoration.value()).find(|value| !is_word(value)) {
        Some(value) => Err(Diagnostic::error(format_args!(
            "in {WITH_PLAIN_STRUCTS} the decoration of a member cannot have the value {value}"
        ))),
        None => Ok(ty),
    }
}

/// `<local_size = dense<[8, 8, 1]> : vector<3xi32>>`
fn parse_local_size(parser: &mut dyn AsmParser) -> Result<Attribute> {
    if !parser.at(Rule::attribute) {
        return Ok(EntryPointAbi::default().into());
    }
    let value = parser.parse_attribute()?;
    let dense = value.as_dense().filter(|dense| dense.len() <= 3);
    let narrowed = || dense?.values::<i64>()?.map(|size| size.try_into().ok()).collect();
    let sizes = dense.and_then(|dense| dense.values::<i32>()).map(Vec::from_iter).or_else(narrowed);
    let sizes = sizes.ok_or_else(|| parser.emit_error("expected at most three 32-bit integers"))?;
    Ok(EntryPointAbi::default().with_workgroup_size(Some(sizes)).into())
}

fn parse_matrix_properties(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let (m, n, k) = (parse_i32(parser)?, parse_i32(parser)?, parse_i32(parser)?);
    let (a, b, c, result) = (parser.parse_type()?, parser.parse_type()?, parser.parse_type()?, parser.parse_type()?);
    let scope = parser.parse_stripped_attribute(Scope::DEFINITION)?;
    let scope = Scope::read(&case_of::<Scope>(&scope).unwrap_or(scope));
    let scope = scope.ok_or_else(|| parser.emit_error("expected a scope"))?;
    parser.confirm_release();
    Ok(CooperativeMatrixPropertiesNv::new(m, n, k, a, b, c, result, scope).into())
}

/// MLIR 17 reads the name in quotes, and writes it without them.
fn parse_linkage(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let name = if parser.at(Rule::keyword) { parser.parse_keyword()?.into() } else { parser.parse_string()? };
    Ok(LinkageAttributes::new(name, parser.parse_enum()?).into())
}
