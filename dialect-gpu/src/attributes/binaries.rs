//! What describes compiled kernels.

use mlirs_core::constraints::DictionaryArrayAttr;
use mlirs_core::data::AttributeKind;
use mlirs_core::definition::AttributeConstraint;
use mlirs_core::{AsmParser, AsmPrinter, Attribute, AttributeDefinition, Diagnostic, DialectAttribute, Result, Type};

use super::set_once;
use crate::CompilationTarget;
use crate::syntax::Rule;

/// `#gpu.kernel_metadata<"name", (f32) -> (), arg_attrs = [{}], metadata = {}>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KernelMetadataAttr {
    /// The name of the kernel.
    pub name: Vec<u8>,
    /// Its type.
    pub function_type: Type,
    /// An array with a dictionary for each argument.
    pub arg_attrs: Option<Attribute>,
    /// A dictionary of what its compiler has found.
    pub metadata: Option<Attribute>,
}

/// `#gpu.kernel_table<[...]>`: the kernels of an object, in the order of their names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KernelTableAttr(Vec<KernelMetadataAttr>);

/// `#gpu.object<#target, assembly = "...">`: a module that was compiled for one target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObjectAttr {
    /// What it was compiled for.
    pub target: Attribute,
    /// How far it was compiled.
    pub format: CompilationTarget,
    /// Its bytes, as a string.
    pub object: Attribute,
    /// A dictionary of how it was compiled.
    pub properties: Option<Attribute>,
    /// Its kernels.
    pub kernels: Option<KernelTableAttr>,
}

/// `#gpu.select_object<1>`: embeds the object with this index or target, or else the first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SelectObjectAttr(pub Option<Attribute>);

impl KernelTableAttr {
    /// Fails if two kernels have one name.
    pub fn new(mut kernels: Vec<KernelMetadataAttr>) -> Result<Self> {
        kernels.sort_by(|left, right| left.name.cmp(&right.name));
        if kernels.windows(2).any(|pair| pair[0].name == pair[1].name) {
            return Err(Diagnostic::error("expected all kernels to be uniquely named"));
        }
        Ok(Self(kernels))
    }

    /// Its kernels.
    pub fn kernels(&self) -> &[KernelMetadataAttr] {
        &self.0
    }
}

impl DialectAttribute for KernelMetadataAttr {
    const NAME: &str = "gpu.kernel_metadata";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        printer.write_str("<");
        printer.print_string(&self.name);
        printer.write_str(", ");
        printer.print_type(self.function_type);
        print_field(printer, "arg_attrs", self.arg_attrs.as_ref());
        print_field(printer, "metadata", self.metadata.as_ref());
        printer.write_str(">");
    }
}

impl DialectAttribute for KernelTableAttr {
    const NAME: &str = "gpu.kernel_table";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        for (index, kernel) in self.0.iter().enumerate() {
            write!(printer, "{}#{}", if index == 0 { "<[" } else { ", " }, KernelMetadataAttr::NAME);
            kernel.print(printer);
        }
        printer.write_str(if self.0.is_empty() { "<>" } else { "]>" });
    }
}

impl DialectAttribute for ObjectAttr {
    const NAME: &str = "gpu.object";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        printer.write_str("<");
        printer.print_attribute(&self.target);
        print_field(printer, "properties", self.properties.as_ref());
        if let Some(kernels) = &self.kernels {
            printer.write_str(", kernels = ");
            kernels.print(printer);
        }
        printer.write_str(", ");
        if self.format != CompilationTarget::Fatbin {
            write!(printer, "{} = ", self.format);
        }
        printer.print_attribute(&self.object);
        printer.write_str(">");
    }
}

impl DialectAttribute for SelectObjectAttr {
    const NAME: &str = "gpu.select_object";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        if let Some(choice) = &self.0 {
            printer.write_str("<");
            printer.print_attribute(choice);
            printer.write_str(">");
        }
    }
}

pub(super) static KERNEL_METADATA: AttributeDefinition =
    AttributeDefinition::new(KernelMetadataAttr::NAME, Rule::kernel_metadata.id(), parse_metadata);
pub(super) static KERNEL_TABLE: AttributeDefinition =
    AttributeDefinition::new(KernelTableAttr::NAME, Rule::kernel_table.id(), parse_table);

/// Each dialect of a device calls its own `target` or `target_env`, and most of those dialects are not registered.
pub(crate) fn is_target(attribute: &Attribute) -> bool {
    let name = match attribute.kind() {
        AttributeKind::Dialect(known) => known.name().rsplit('.').next().map(str::as_bytes),
        AttributeKind::Opaque(opaque, _) => opaque.data().split(|&byte| byte == b'<').next(),
        _ => None,
    };
    matches!(name, Some(b"target" | b"target_env"))
}

fn print_field(printer: &mut dyn AsmPrinter, name: &str, value: Option<&Attribute>) {
    if let Some(value) = value {
        write!(printer, ", {name} = ");
        printer.print_attribute(value);
    }
}

/// Reads an attribute that passes `test`.
fn parse_checked(parser: &mut dyn AsmParser, test: fn(&Attribute) -> bool, fault: &str) -> Result<Attribute> {
    Some(parser.parse_attribute()?).filter(test).ok_or_else(|| parser.emit_error(fault))
}

fn parse_dictionary(parser: &mut dyn AsmParser) -> Result<Attribute> {
    parse_checked(parser, |it| it.as_dictionary().is_some(), "expected a dictionary")
}

fn parse_metadata(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let name = Some(parser.parse_string()?).filter(|name| !name.is_empty());
    let name = name.ok_or_else(|| parser.emit_error("the kernel name can't be empty"))?;
    let mut kernel = KernelMetadataAttr { name, function_type: parser.parse_type()?, arg_attrs: None, metadata: None };
    loop {
        if parser.eat(Rule::arg_attrs) {
            let fault = "all attributes in the array must be a dictionary attribute";
            let value = parse_checked(parser, |it| DictionaryArrayAttr::read(it).is_some(), fault)?;
            set_once(parser, &mut kernel.arg_attrs, value)?;
        } else if parser.eat(Rule::metadata) {
            let value = parse_dictionary(parser)?;
            set_once(parser, &mut kernel.metadata, value)?;
        } else {
            return Ok(Attribute::new(kernel));
        }
    }
}

fn parse_table(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let mut kernels = Vec::new();
    while parser.eat(Rule::stripped) {
        let kernel = parser.parse_stripped_attribute(&KERNEL_METADATA)?.downcast().cloned();
        kernels.push(kernel.ok_or_else(|| parser.emit_error("expected a #gpu.kernel_metadata"))?);
    }
    KernelTableAttr::new(kernels).map(Attribute::new)
}

pub(super) fn parse_object(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let fault = "the target attribute must implement or promise the `gpu::TargetAttrInterface`";
    let target = parse_checked(parser, is_target, fault)?;
    let properties = parser.eat(Rule::properties).then(|| parse_dictionary(parser)).transpose()?;
    let mut kernels = None;
    if parser.eat(Rule::stripped) {
        let table = parser.parse_stripped_attribute(&KERNEL_TABLE)?.downcast().cloned();
        kernels = Some(table.ok_or_else(|| parser.emit_error("expected a #gpu.kernel_table"))?);
    }
    let format = if parser.at(Rule::keyword) { parser.parse_enum()? } else { CompilationTarget::Fatbin };
    let object = parse_checked(parser, |it| it.as_bytes().is_some(), "expected a string")?;
    Ok(Attribute::new(ObjectAttr { target, format, object, properties, kernels }))
}

pub(super) fn parse_selection(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let is_choice = |it: &Attribute| it.as_i64().is_some_and(|index| index >= 0) || is_target(it);
    let fault = "expected a GPU target attribute, or an index that is not negative";
    let choice = parser.at(Rule::attribute).then(|| parse_checked(parser, is_choice, fault)).transpose()?;
    Ok(Attribute::new(SelectObjectAttr(choice)))
}
