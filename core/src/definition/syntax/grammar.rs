//! The bridge between a dialect's pest grammar and core.

use super::matching::{Match, Mismatch};

/// Compiles the pest grammar at a path under `src/`, and defines `Rule` in the current module. The crate needs
/// `pest` and `pest_derive` among its dependencies.
///
/// A rule does not match the input itself but a *skeleton* of its tokens, without white space. Punctuation and `...`
/// stand for themselves, and a word stands between backticks, so a keyword is written ``"`to`"``. Everything else is
/// matched by the shared rules below. Between the `<` and `>` of a type or attribute, the `x` of `4xf32` is the word
/// `x`, and braces are punctuation.
///
/// # A form that follows its rule
///
/// A tag says which declared part a shared rule stands for. `Rule::record.syntax()` then reads and prints the op.
///
/// ```pest
/// record = { #device = operand ~ "`for`" ~ #length = integer ~ attr_dict ~ ":" ~ #device = ty ~ "->" ~ #sound = ty }
/// ```
///
/// - A tag is the name that the part has in the text of MLIR. `#operands`, `#results` and `#all` stand for all
///   operands, all results and both, so ops that name their parts differently can share a rule. A tag on one of the
///   grammar's own rules goes to every shared rule inside it that has none.
/// - A type that is not written is the one that the part's [constraint implies](crate::TypeConstraint::implied).
///   Results that have none are [inferred](crate::definition::OpDefinition::infer_types).
/// - An optional group is printed if a part in it is present and is not its default. Of a choice, the first
///   alternative that can express the op is printed. Attributes that are not printed otherwise go to the dictionary.
///   An op that the rule cannot express is printed in generic form.
/// - Tokens are printed with a space between them, but not inside brackets, before a comma, or before a bracket that
///   follows a word or a value. The rule `space` prints one more, and `tight` one less.
///
/// # The shared rules
///
/// | Rule | Matches | Its tag names | By hand, read with |
/// |---|---|---|---|
/// | `operand` | `%x`, `%x#1` | an operand | `parse_operand` |
/// | `operand_list` | `%x, %y`, or nothing | operands | `parse_operands` |
/// | `some_operands` | `%x, %y` | operands | `parse_operands` |
/// | `ty` | a type | values that all have it, or an attribute | `parse_type` |
/// | `type_list` | `i32, f32` | operands or results | `parse_types` |
/// | `arrow_types` | `-> i32`, `-> (i32, f32)`, or nothing | operands or results | `parse_types` |
/// | `function_type` | `(i32) -> f32` | needs none | `parse_function_type` |
/// | `attribute` | an attribute, with its `: type` | an attribute | `parse_attribute` |
/// | `bare_attribute` | an attribute, without a `: type` | an attribute | `parse_attribute_of_type` |
/// | `attr_dict` | `{a = 1}`, or nothing | needs none | `parse_attributes` |
/// | `keyword_attr_dict` | `attributes {a = 1}`, or nothing | needs none | `parse_attributes` |
/// | `enum_attr_dict` | `{mode = NEAREST}`, or nothing | needs none | `parse_attributes` |
/// | `keyword` | any word | an enumeration or a string | `parse_keyword`, `parse_enum` |
/// | `braced_keyword` | `{word}` | an enumeration | `parse_enum` |
/// | `string` | `"text"` | an enumeration or a string | `parse_string`, `parse_enum` |
/// | `angles` | `<...>` | an enumeration, or a bare attribute inside | `parse_stripped_attribute`, `parse_enum`, `enter` |
/// | `integer` | `-12` | an attribute | `parse_integer` |
/// | `number` | `12`, `-1.5` | an attribute | `parse_float` |
/// | `integer_list` | `1, -2` | an array | `parse_integers` |
/// | `symbol` | `@name` | a string or a reference | `parse_symbol_name` |
/// | `symbol_list` | `@a, @b` | an array of references | |
/// | `flag` | nothing | an attribute that it makes `unit` or `true`, or an optional result that it adds | `eat` |
/// | `unset` | nothing | an attribute that it makes `false`, empty or case 0 | `eat` |
/// | `index_list` | `[4, %n]` | an array; see below | `parse_index_list` |
/// | `index_tuple` | `(4, %n)` | an array; see below | `parse_index_list` |
/// | `subscripts` | `[%i + 1, symbol(%n)]` | an affine map; see below | `parse_affine_map` |
/// | `bare_affine_map` | `(i, j) -> (j, i)` | an affine map | `parse_bare_affine_map` |
/// | `affine_expr` | `%i + 1` | | `parse_affine_expr` |
/// | `successor` | `^bb1` | a successor | `parse_successor` |
/// | `region` | `{...}` | a region; the only one needs none | `parse_region` |
/// | `body` | `{...}`, which may leave out the implicit terminator | as `region` | `parse_region` |
/// | `braced_op` | `{ arith.addf {a = 1} }` | | `parse_braced_op` |
/// | `argument` | `%x: i32 loc(...)` | | `parse_argument` |
/// | `untyped_argument` | `%x loc(...)` | the operand whose type it has | `parse_untyped_argument` |
/// | `untyped_arguments` | `(%x, %y)` | | `parse_untyped_arguments` |
/// | `assignments` | `(%x = %a, %y = %b)` | the operands on the right | `parse_assignments` |
/// | `function_signature` | `(%x: i32 {a}) -> f32` | needs none | `parse_function_signature` |
///
/// The values in `index_list`, `index_tuple` and `subscripts` are the next variadic operands that no tag names.
/// Arguments belong to the next region. A number without a type gets the first of `i64`, `i32`, `index`, `i16`, `i8`,
/// `f64` and `f32` that the attribute's constraint accepts.
///
/// # A form by hand
///
/// [`Syntax::new`](crate::Syntax::new) takes a parse function, which reads the shared rules in the order in which they
/// matched, and needs no tags. It learns which way a choice or an option went from `eat` and `at`, which look at the
/// next rule that matched, be it a shared one or one of the grammar's own. Types and attributes are always read so.
#[macro_export]
macro_rules! grammar {
    ($path:literal) => {
        $crate::grammar!(@with grammar_in_file $path);
    };
    (inline $source:literal) => {
        $crate::grammar!(@with grammar_in_text $source);
    };
    (@with $compile:ident $source:literal) => {
        // pest makes `Rule` public, and in a module of its own it is no part of the dialect's API.
        mod pest_grammar {
            use $crate::__private as support;

            support::$compile!($source);
        }
        pub(crate) use pest_grammar::Rule;

        #[allow(dead_code)]
        impl Rule {
            /// The custom form that this rule's tags describe.
            pub(crate) const fn syntax(self) -> $crate::Syntax {
                $crate::Syntax::tagged(self.id())
            }

            /// This rule, for a form by hand, a `TypeDefinition` or an `AttributeDefinition`.
            #[inline]
            pub(crate) const fn id(self) -> $crate::definition::GrammarRule {
                $crate::definition::GrammarRule::new(self.position(), &pest_grammar::GRAMMAR)
            }
        }

        impl From<Rule> for $crate::definition::GrammarRule {
            #[inline]
            fn from(rule: Rule) -> Self {
                rule.id()
            }
        }
    };
}

/// One rule of a dialect's grammar; see [`grammar!`].
#[derive(Clone, Copy)]
pub struct GrammarRule {
    pub(crate) index: u16,
    pub(crate) grammar: &'static Grammar,
}

impl GrammarRule {
    #[doc(hidden)]
    pub const fn new(index: u16, grammar: &'static Grammar) -> Self {
        Self { index, grammar }
    }

    /// What it matches, in the terms of those who write MLIR: `%lhs, %rhs [{attributes}] : type`. Square brackets
    /// mark what is optional.
    pub fn form(self) -> &'static str {
        match self.grammar.rules.get(usize::from(self.index)) {
            Some(RuleTable { own: Some(own), .. }) => own.description,
            Some(RuleTable { leaf: Some(leaf), .. }) => leaf.in_words(),
            _ => "",
        }
    }

    /// `None` for a shared rule.
    #[inline]
    pub(crate) fn own(self) -> Option<&'static OwnRule> {
        self.grammar.rules.get(usize::from(self.index))?.own
    }

    /// Matches a prefix of `skeleton`.
    pub(crate) fn run(self, skeleton: &str) -> Result<Match, Mismatch> {
        (self.grammar.matcher)(self.index, skeleton)
    }

    /// Equal for ops that share a rule, so that they share its matches.
    #[inline]
    pub(crate) fn identity(self) -> (usize, u16) {
        (std::ptr::from_ref(self.grammar).addr(), self.index)
    }
}

/// What `mlirs-grammar` makes of a grammar.
#[doc(hidden)]
pub struct Grammar {
    pub path: &'static str,
    pub rules: &'static [RuleTable],
    /// The keywords and the punctuation.
    pub texts: &'static [&'static str],
    /// Each tag, with a leaf that has it.
    pub tags: &'static [(Leaf, &'static str)],
    pub matcher: fn(u16, &str) -> Result<Match, Mismatch>,
}

#[doc(hidden)]
pub struct RuleTable {
    pub leaf: Option<Leaf>,
    pub own: Option<&'static OwnRule>,
}

/// A rule that the grammar itself defines.
#[doc(hidden)]
pub struct OwnRule {
    pub description: &'static str,
    pub line: u32,
    /// With the rules that it names written out. `None` if it repeats something without a bound.
    pub terms: Option<&'static [Term]>,
    /// The keywords that it spells, as positions in `texts`.
    pub words: &'static [u16],
    /// A bit for each ASCII character that it spells outside the leaves; of a keyword, only the first counts.
    pub punctuation: u128,
    /// The most commas that it can take outside the leaves; `u8::MAX` if there is no bound.
    pub commas: u8,
    pub has_affine_expr: bool,
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Term {
    /// A position in `texts`.
    Text(u16),
    /// `tag` is a position in `tags`.
    Leaf {
        leaf: Leaf,
        tag: Option<u16>,
        line: u32,
    },
    Space,
    Tight,
    /// Starts a choice. An option is one whose last alternative is empty.
    Open,
    Or,
    Close,
}

mlirs_grammar::leaf_enum!();

impl Leaf {
    pub(crate) const COUNT: usize = LEAVES.len();

    pub(crate) fn rule_name(self) -> &'static str {
        LEAVES[self as usize].0
    }

    pub(crate) fn in_words(self) -> &'static str {
        LEAVES[self as usize].1
    }

    /// A small number that is the same wherever a grammar has this leaf with this tag.
    pub(crate) fn slot(self, tag: Option<u16>) -> u16 {
        tag.map_or(self as u16, |tag| Self::COUNT as u16 + tag)
    }
}

impl Leaf {
    pub(crate) fn is_dictionary(self) -> bool {
        matches!(self, Self::Dictionary | Self::KeywordDictionary | Self::EnumDictionary)
    }
}
