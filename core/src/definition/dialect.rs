//! A dialect, and the syntax of its types and attributes.

use std::any::Any;

use crate::base::Result;
use crate::data::{Attribute, NamedAttribute, Type};
use crate::definition::{AsmParser, Context, EnumCases, Enumeration, GrammarRule, OpDefinition, PassDefinition};
use crate::ir::{OpRef, OperationState};

type VerifyAttribute = fn(OpRef<'_>, &NamedAttribute) -> Result<()>;
pub(crate) type VerifySignatureAttribute = fn(OpRef<'_>, Type, &NamedAttribute) -> Result<()>;

/// A named set of ops, types, attributes and passes. Put one in a `static`, and [register](Context::register) it.
pub struct Dialect {
    name: &'static str,
    pub(crate) ops: &'static [&'static [&'static OpDefinition]],
    pub(crate) types: &'static [&'static TypeDefinition],
    pub(crate) attributes: &'static [&'static AttributeDefinition],
    pub(crate) passes: &'static [&'static PassDefinition],
    pub(crate) needs: Option<fn(&mut Context)>,
    pub(crate) allows_unknown_ops: bool,
    pub(crate) is_extensible: bool,
    pub(crate) attribute_verifier: Option<VerifyAttribute>,
    pub(crate) argument_attribute_verifier: Option<VerifySignatureAttribute>,
    pub(crate) result_attribute_verifier: Option<VerifySignatureAttribute>,
    interfaces: &'static [&'static (dyn Any + Sync)],
    materializer: Option<fn(&Attribute, Type) -> Option<OperationState>>,
}

impl Dialect {
    /// What MLIR says of an op that a closed dialect does not have.
    pub(crate) fn refusal_of(&self, op: &str) -> String {
        format!(
            "unregistered operation '{op}' found in dialect ('{}') that does not allow unknown operations",
            self.name
        )
    }

    /// A dialect that holds nothing yet.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            ops: &[],
            types: &[],
            attributes: &[],
            passes: &[],
            needs: None,
            allows_unknown_ops: false,
            is_extensible: false,
            attribute_verifier: None,
            argument_attribute_verifier: None,
            result_attribute_verifier: None,
            interfaces: &[],
            materializer: None,
        }
    }

    /// Sets its ops: the lists that [`ops!`](crate::ops) made.
    pub const fn ops(self, ops: &'static [&'static [&'static OpDefinition]]) -> Self {
        Self { ops, ..self }
    }

    /// Sets its types.
    pub const fn types(self, types: &'static [&'static TypeDefinition]) -> Self {
        Self { types, ..self }
    }

    /// Sets its attributes.
    pub const fn attributes(self, attributes: &'static [&'static AttributeDefinition]) -> Self {
        Self { attributes, ..self }
    }

    /// Sets its passes.
    pub const fn passes(self, passes: &'static [&'static PassDefinition]) -> Self {
        Self { passes, ..self }
    }

    /// Sets a function that registers the other dialects that its files need.
    pub const fn needs(self, register: fn(&mut Context)) -> Self {
        Self { needs: Some(register), ..self }
    }

    /// Treats ops, types and attributes of this dialect that it does not declare like those of an unregistered one.
    pub const fn allow_unknown_ops(self) -> Self {
        Self { allows_unknown_ops: true, ..self }
    }

    /// Accepts, with a warning, ops of this dialect in generic form that it does not declare.
    pub const fn extensible(self) -> Self {
        Self { is_extensible: true, ..self }
    }

    /// Sets the rule for a discardable attribute, on any op, whose name starts with this dialect's.
    pub const fn attribute_verifier(self, verify: VerifyAttribute) -> Self {
        Self { attribute_verifier: Some(verify), ..self }
    }

    /// Sets the rule for such an attribute on a function's argument of the given type.
    pub const fn argument_attribute_verifier(self, verify: VerifySignatureAttribute) -> Self {
        Self { argument_attribute_verifier: Some(verify), ..self }
    }

    /// Sets the rule for such an attribute on a function's result of the given type.
    pub const fn result_attribute_verifier(self, verify: VerifySignatureAttribute) -> Self {
        Self { result_attribute_verifier: Some(verify), ..self }
    }

    /// Attaches values of any types, for [`interface`](Self::interface) to find.
    pub const fn interfaces(self, interfaces: &'static [&'static (dyn Any + Sync)]) -> Self {
        Self { interfaces, ..self }
    }

    /// Implements [`materialize_constant`](Self::materialize_constant).
    pub const fn constant_materializer(self, materialize: fn(&Attribute, Type) -> Option<OperationState>) -> Self {
        Self { materializer: Some(materialize), ..self }
    }

    /// Its name, which is the prefix of its ops.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The attached value of type `T`.
    pub fn interface<T: Any>(&self) -> Option<&'static T> {
        self.interfaces.iter().find_map(|&value| (value as &dyn Any).downcast_ref())
    }

    /// Its ops.
    pub fn op_definitions(&self) -> impl Iterator<Item = &'static OpDefinition> + Clone + use<> {
        self.ops.iter().copied().flatten().copied()
    }

    /// An op that defines the constant `value`, which one of this dialect's ops folded to.
    pub fn materialize_constant(&self, value: &Attribute, ty: Type) -> Option<OperationState> {
        self.materializer?(value, ty)
    }
}

/// The syntax of a [`DialectType`](crate::DialectType).
pub struct TypeDefinition {
    pub(crate) name: &'static str,
    pub(crate) rule: GrammarRule,
    pub(crate) parse: fn(&mut dyn AsmParser) -> Result<Type>,
}

impl TypeDefinition {
    /// `name` is the full name, such as `spirv.array`. `rule` must match all that is between `<` and `>` after it,
    /// which is nothing if there are no brackets.
    pub const fn new(name: &'static str, rule: GrammarRule, parse: fn(&mut dyn AsmParser) -> Result<Type>) -> Self {
        Self { name, rule, parse }
    }
}

/// The syntax of a [`DialectAttribute`](crate::DialectAttribute).
pub struct AttributeDefinition {
    pub(crate) name: &'static str,
    pub(crate) syntax: AttributeSyntax,
}

pub(crate) enum AttributeSyntax {
    Custom(GrammarRule, fn(&mut dyn AsmParser) -> Result<Attribute>),
    Enumeration(&'static EnumCases, fn(u32) -> Option<Attribute>),
}

impl AttributeDefinition {
    /// As [`TypeDefinition::new`].
    pub const fn new(
        name: &'static str,
        rule: GrammarRule,
        parse: fn(&mut dyn AsmParser) -> Result<Attribute>,
    ) -> Self {
        Self { name, syntax: AttributeSyntax::Custom(rule, parse) }
    }

    #[doc(hidden)]
    pub const fn enumeration<E: Enumeration>(name: &'static str, cases: &'static EnumCases) -> Self {
        Self { name, syntax: AttributeSyntax::Enumeration(cases, |value| E::from_value(value).map(Into::into)) }
    }

    /// The case of an enumeration that is spelt `name`.
    pub fn case_named(&self, name: &str) -> Option<Attribute> {
        self.case(self.cases()?.iter().find(|&(case, _)| case == name)?.1)
    }

    pub(crate) fn cases(&self) -> Option<&'static EnumCases> {
        match self.syntax {
            AttributeSyntax::Enumeration(cases, _) => Some(cases),
            AttributeSyntax::Custom(..) => None,
        }
    }

    /// The case of an enumeration that has this number.
    pub(crate) fn case(&self, number: u32) -> Option<Attribute> {
        match self.syntax {
            AttributeSyntax::Enumeration(_, make) => make(number),
            AttributeSyntax::Custom(..) => None,
        }
    }
}
