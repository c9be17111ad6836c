//! Everything that core knows about one kind of op.

use std::any::Any;
use std::fmt;
use std::sync::OnceLock;

use super::signature::{SEGMENT_SIZES, Signature};
use super::syntax::form::Form;
use crate::base::{Name, Result};
use crate::data::{Attribute, NamedAttribute, Type};
use crate::definition::{
    AttributeDeclaration, Folder, Group, InferenceInput, Presence, RegionConstraint, ShapedTypeComponents, Syntax,
    Traits, TypeConstraint, Verifier,
};
use crate::ir::{OpRef, Operation, Value};

/// One rule about an op. It runs once the op has the parts and types that it declares.
pub type Check = fn(OpRef<'_>) -> Result<()>;

pub(crate) type Verify = for<'m> fn(OpRef<'m>, &mut Verifier<'m>) -> Result<()>;
type NameValues = for<'m> fn(OpRef<'m>, &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>));
type InferComponents = fn(&InferenceInput<'_>) -> Result<Vec<ShapedTypeComponents>>;
type InferTypes = fn(&InferenceInput<'_>) -> Result<Vec<Type>>;

/// The declaration of one kind of op. [`ops!`](crate::ops) makes it, and the `const` methods here add behaviour.
pub struct OpDefinition {
    name: &'static str,
    description: &'static str,
    is_registered: bool,
    traits: Traits,
    pub(crate) signature: Signature,
    pub(crate) syntax: Option<Syntax>,
    pub(crate) parents: &'static [&'static str],
    pub(crate) implicit_terminator: Option<&'static str>,
    pub(crate) default_dialect: &'static str,
    pub(crate) constant_attribute: Option<&'static str>,
    pub(crate) symbol_string: Option<&'static str>,
    pub(crate) preconditions: &'static [Check],
    /// The family's, then the op's own.
    pub(crate) checks: [&'static [Check]; 2],
    pub(crate) verifier: Option<Verify>,
    pub(crate) region_verifier: Option<Verify>,
    pub(crate) symbol_verifier: Option<Check>,
    pub(crate) is_declaration: Option<fn(OpRef<'_>) -> bool>,
    pub(crate) result_names: Option<NameValues>,
    pub(crate) argument_names: Option<NameValues>,
    pub(crate) infer_components: Option<InferComponents>,
    pub(crate) infer_types: Option<InferTypes>,
    pub(super) folder: Option<Folder>,
    interfaces: [&'static [&'static (dyn Any + Sync)]; 2],
    interned: OnceLock<Box<Interned>>,
    form: OnceLock<Box<Result<Form, String>>>,
}

/// Made on first use, so that registering an op costs nothing.
struct Interned {
    names: Vec<Name>,
    defaults: Vec<Option<Attribute>>,
    segment_sizes: Name,
}

/// Declaring.
impl OpDefinition {
    /// Adds traits.
    pub const fn traits(mut self, mut traits: &[Traits]) -> Self {
        while let [first, rest @ ..] = traits {
            (self.traits, traits) = (self.traits.with(*first), rest);
        }
        self
    }

    /// Gives it a custom form.
    pub const fn syntax(mut self, syntax: Syntax) -> Self {
        self.syntax = Some(syntax);
        self
    }

    /// Requires it to be directly inside an op of one of these names.
    pub const fn parents(mut self, names: &'static [&'static str]) -> Self {
        self.parents = names;
        self
    }

    /// Requires each region to have at most one block, which ends with the op of this name.
    pub const fn implicit_terminator(mut self, name: &'static str) -> Self {
        self.implicit_terminator = Some(name);
        self.traits(&[Traits::SINGLE_BLOCK])
    }

    /// Lets ops of this dialect drop their prefix directly inside it.
    pub const fn default_dialect(mut self, name: &'static str) -> Self {
        self.default_dialect = name;
        self
    }

    /// Makes it a constant whose value is the attribute of this name; see [`Value::constant`].
    pub const fn constant(mut self, attribute: &'static str) -> Self {
        self.constant_attribute = Some(attribute);
        self.traits(&[Traits::PURE])
    }

    /// Sets rules that run before those of its traits: before it is judged as a terminator, a symbol or a function.
    pub const fn preconditions(mut self, checks: &'static [Check]) -> Self {
        self.preconditions = checks;
        self
    }

    /// Adds rules, which run in order. A family and each of its ops may both call this once.
    pub const fn checks(mut self, checks: &'static [Check]) -> Self {
        assert!(self.checks[1].is_empty(), "`checks` can be given once for the family and once for the op");
        self.checks[!self.checks[0].is_empty() as usize] = checks;
        self
    }

    /// Sets a rule that runs after the [`checks`](Self::checks), and that can warn and remember.
    pub const fn verifier(mut self, verifier: Verify) -> Self {
        self.verifier = Some(verifier);
        self
    }

    /// Sets a rule that runs once the ops in its regions have been found valid.
    pub const fn region_verifier(mut self, verifier: Verify) -> Self {
        self.region_verifier = Some(verifier);
        self
    }

    /// Says that this attribute, although it is a string, refers to a symbol.
    pub const fn names_symbol_in(mut self, attribute: &'static str) -> Self {
        self.symbol_string = Some(attribute);
        self
    }

    /// Sets a rule about the symbols that it uses. It runs once the whole symbol table has been found valid.
    pub const fn symbol_verifier(mut self, check: Check) -> Self {
        self.symbol_verifier = Some(check);
        self
    }

    /// Tells when this symbol is only declared here, and so cannot be public.
    pub const fn declaration_when(mut self, is_declaration: fn(OpRef<'_>) -> bool) -> Self {
        self.is_declaration = Some(is_declaration);
        self
    }

    /// Suggests names such as `cst` for its results, by calling the second argument.
    pub const fn result_names(mut self, names: NameValues) -> Self {
        self.result_names = Some(names);
        self
    }

    /// Prints each result under the name that it is declared with, as in `%sum, %overflow`.
    pub const fn declared_result_names(self) -> Self {
        self.result_names(|op, name| {
            for (result, group) in op.results().iter().zip(op.definition().results()) {
                name(result, format_args!("{}", group.name()));
            }
        })
    }

    /// Suggests names for the arguments of its blocks.
    pub const fn argument_names(mut self, names: NameValues) -> Self {
        self.argument_names = Some(names);
        self
    }

    /// Implements [`infer_return_type_components`](Self::infer_return_type_components).
    pub const fn infer_shapes(mut self, infer: InferComponents) -> Self {
        self.infer_components = Some(infer);
        self
    }

    /// Lets a builder and a custom form leave out the result types. Without it they use the types that the results'
    /// constraints [imply](TypeConstraint::implied), or the inferred shapes.
    pub const fn infer_types(mut self, infer: InferTypes) -> Self {
        self.infer_types = Some(infer);
        self
    }

    /// Implements [`OpRef::fold`]. The function gets a well-formed op and its operands' constants.
    pub const fn folder(mut self, fold: Folder) -> Self {
        self.folder = Some(fold);
        self
    }

    /// Gives it [interfaces](crate::interfaces), which are values of any types. A family and each of its ops may both
    /// call this once.
    pub const fn interfaces(mut self, interfaces: &'static [&'static (dyn Any + Sync)]) -> Self {
        assert!(self.interfaces[1].is_empty(), "`interfaces` can be given once for the family and once for the op");
        self.interfaces[!self.interfaces[0].is_empty() as usize] = interfaces;
        self
    }

    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        description: &'static str,
        operands: &'static [Group<TypeConstraint>],
        results: &'static [Group<TypeConstraint>],
        attributes: &'static [AttributeDeclaration],
        regions: &'static [Group<RegionConstraint>],
        successors: &'static [Group<()>],
    ) -> Self {
        Self {
            name,
            description,
            is_registered: true,
            traits: Traits::NONE,
            signature: Signature::new(operands, results, attributes, regions, successors),
            syntax: None,
            parents: &[],
            implicit_terminator: None,
            default_dialect: "",
            constant_attribute: None,
            symbol_string: None,
            preconditions: &[],
            checks: [&[], &[]],
            verifier: None,
            region_verifier: None,
            symbol_verifier: None,
            is_declaration: None,
            result_names: None,
            argument_names: None,
            infer_components: None,
            infer_types: None,
            folder: None,
            interfaces: [&[], &[]],
            interned: OnceLock::new(),
            form: OnceLock::new(),
        }
    }

    pub(crate) fn unregistered(name: &'static str) -> Self {
        Self { is_registered: false, ..Self::new(name, "", &[], &[], &[], &[], &[]) }
    }
}

/// Asking.
impl OpDefinition {
    /// The full name, such as `tosa.add`.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does: the doc comment of its declaration, on one line.
    pub fn description(&self) -> &'static str {
        self.description.trim()
    }

    /// The part of the name before the first dot.
    pub fn dialect_name(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(dialect, _)| dialect)
    }

    /// Whether a dialect declares it.
    #[inline]
    pub fn is_registered(&self) -> bool {
        self.is_registered
    }

    /// Whether it has all of `traits`.
    #[inline]
    pub fn has(&self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }

    /// Whether it has all of `traits`, or might because it is not registered.
    #[inline]
    pub fn may_have(&self, traits: Traits) -> bool {
        !self.is_registered || self.has(traits)
    }

    /// Its custom form after its name, as [`GrammarRule::form`](crate::definition::GrammarRule::form) describes it; `None` if it
    /// has only the generic form.
    pub fn custom_form(&self) -> Option<&'static str> {
        self.syntax.map(|syntax| syntax.rule.form())
    }

    /// What the tags of its `syntax` mean, or what is wrong with them.
    #[inline]
    pub(crate) fn form(&self, syntax: &Syntax) -> Result<&Form, &str> {
        self.form.get_or_init(|| Box::new(Form::new(self, syntax.rule))).as_ref().as_ref().map_err(String::as_str)
    }

    /// Whether it is a constant.
    pub fn is_constant(&self) -> bool {
        self.constant_attribute.is_some()
    }

    /// The interface of type `T` that it is declared with; the op's own wins over its family's. [`OpRef::interface`] also
    /// finds those that other crates attach.
    #[inline]
    pub fn interface<T: Any>(&self) -> Option<&'static T> {
        self.interfaces.iter().rev().copied().flatten().find_map(|&value| (value as &dyn Any).downcast_ref())
    }

    /// Its operand groups.
    pub fn operands(&self) -> &'static [Group<TypeConstraint>] {
        self.signature.operands.groups
    }

    /// Its result groups.
    pub fn results(&self) -> &'static [Group<TypeConstraint>] {
        self.signature.results.groups
    }

    /// The group at this position, counted through its operands and then its results.
    #[inline]
    pub(crate) fn value_group(&self, position: usize) -> &'static Group<TypeConstraint> {
        self.operands().get(position).unwrap_or_else(|| &self.results()[position - self.operands().len()])
    }

    /// Its inherent attributes.
    pub fn attributes(&self) -> &'static [AttributeDeclaration] {
        self.signature.attributes
    }

    /// Its region groups.
    pub fn regions(&self) -> &'static [Group<RegionConstraint>] {
        self.signature.regions.groups
    }

    /// Its successor groups.
    pub fn successors(&self) -> &'static [Group<()>] {
        self.signature.successors.groups
    }

    /// Whether it stores the sizes of its operand groups in `operandSegmentSizes`.
    #[inline]
    pub(crate) fn has_operand_segments(&self) -> bool {
        self.has(Traits::OPERAND_SEGMENTS)
            || (self.signature.operands.varying > 1 && !self.has(Traits::SAME_VARIADIC_SIZES))
    }

    /// Whether an attribute of this name is part of the op, rather than discardable.
    #[inline]
    pub fn is_inherent(&self, name: Name) -> bool {
        self.attribute_position(name).is_some() || (name == SEGMENT_SIZES && self.has_operand_segments())
    }

    /// The value that the attribute of this name has when it is not given.
    pub fn default_value(&self, name: &str) -> Option<&Attribute> {
        self.default_at(self.attributes().iter().position(|attribute| attribute.name() == name)?)
    }

    #[inline]
    pub(crate) fn default_at(&self, position: usize) -> Option<&Attribute> {
        self.interned().defaults[position].as_ref()
    }

    #[inline]
    pub(crate) fn attribute_position(&self, name: Name) -> Option<usize> {
        self.interned().names.iter().position(|&declared| declared == name)
    }

    #[inline]
    pub(crate) fn segment_sizes_name(&self) -> Name {
        self.interned().segment_sizes
    }

    /// The names of [`attributes`](Self::attributes).
    #[inline]
    pub(crate) fn attribute_names(&self) -> &[Name] {
        &self.interned().names
    }

    #[inline]
    pub(crate) fn intern(&self, name: &str) -> Name {
        let interned = self.interned();
        let mut known = interned.names.iter().chain([&interned.segment_sizes]);
        known.find(|&&known| known == name).copied().unwrap_or_else(|| Name::new(name))
    }

    /// What every new op of this kind gets, unless it has it. The values are made anew, so that threads which keep
    /// their own copy do not contend for a reference count.
    pub(crate) fn stored_defaults(&self) -> Vec<NamedAttribute> {
        let declared = self.attributes().iter().zip(self.attribute_names());
        let stored = declared.filter(|(attribute, _)| attribute.presence() == Presence::Defaulted);
        let segments = self.has_operand_segments().then(|| Attribute::i32_array(&vec![0; self.operands().len()]));
        stored
            .filter_map(|(attribute, &name)| Some(NamedAttribute::new(name, attribute.default?())))
            .chain(segments.map(|sizes| NamedAttribute::new(self.interned().segment_sizes, sizes)))
            .collect()
    }

    pub(crate) fn fixed_region_count(&self) -> usize {
        self.signature.regions.fixed
    }

    #[inline]
    fn interned(&self) -> &Interned {
        self.interned.get_or_init(|| {
            Box::new(Interned {
                names: self.attributes().iter().map(|attribute| Name::new(attribute.name())).collect(),
                defaults: self.attributes().iter().map(|attribute| attribute.default.map(|make| make())).collect(),
                segment_sizes: Name::new(SEGMENT_SIZES),
            })
        })
    }
}

impl PartialEq for OpDefinition {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for OpDefinition {}

impl std::hash::Hash for OpDefinition {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl fmt::Debug for OpDefinition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
