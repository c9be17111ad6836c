//! The bridge between a dialect's pest grammar and core.

use std::sync::{Mutex, PoisonError};

use pest::RuleType;
use pest::error::{Error, InputLocation};
use pest::iterators::Pairs;

/// Compiles the pest grammar at a path under `src/`, and defines `Rule` in the current module. The crate needs
/// `pest` and `pest_derive` among its dependencies.
///
/// A rule does not match the input itself but a *skeleton* of its tokens, without white space. Punctuation stands for
/// itself, and a word stands between backticks, so a keyword is written ``"`to`"``. Everything else is matched by
/// the rules below, which every grammar gets, and is read by the parser method beside it.
///
/// | Rule | Matches | Read with |
/// |---|---|---|
/// | `operand` | `%x`, `%x#1` | `parse_operand` |
/// | `operand_list` | `%x, %y`, or nothing | `parse_operands` |
/// | `ty` | a type | `parse_type` |
/// | `function_type` | `(i32) -> f32` | `parse_function_type` |
/// | `type_list` | `i32, f32` | `parse_types` |
/// | `arrow_types` | `-> i32`, `-> (i32, f32)`, or nothing | `parse_types` |
/// | `attribute` | an attribute, with its `: type` | `parse_attribute` |
/// | `bare_attribute` | an attribute, without a `: type` | `parse_attribute_of_type` |
/// | `attr_dict` | `{a = 1}`, or nothing | `parse_attributes` |
/// | `keyword_attr_dict` | `attributes {a = 1}`, or nothing | `parse_attributes` |
/// | `keyword` | any word | `parse_keyword`, `parse_enum` |
/// | `string` | `"text"` | `parse_string`, `parse_enum` |
/// | `integer` | `-12` | `parse_integer` |
/// | `number` | `12`, `-1.5` | `parse_float` |
/// | `symbol` | `@name` | `parse_symbol_name` |
/// | `angles` | `<...>` | `parse_stripped_attribute`, `parse_enum`, `enter` |
/// | `successor` | `^bb1` | `parse_successor` |
/// | `region` | `{...}` | `parse_region` |
/// | `argument` | `%x: i32 loc(...)` | `parse_argument` |
/// | `untyped_argument` | `%x loc(...)` | `parse_untyped_argument` |
/// | `function_signature` | `(%x: i32 {a}) -> f32` | `parse_function_signature` |
/// | `subscripts` | `[%i + 1, symbol(%n)]` | `parse_affine_map` |
/// | `bare_affine_map` | `(i, j) -> (j, i)` | `parse_bare_affine_map` |
/// | `affine_expr` | `%i + 1` | `parse_affine_expr` |
///
/// A parse function reads these in the order in which they matched. It learns which way a choice or an option went
/// from `eat` and `at`, which look at the next rule that matched, be it one of these or one of the grammar's own.
///
/// Between the `<` and `>` of a type or attribute, the `x` of `4xf32` is the word `x`, and braces are punctuation.
#[macro_export]
macro_rules! grammar {
    ($path:literal) => {
        $crate::grammar!(@with include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path)), #[grammar = $path]);
    };
    (inline $source:literal) => {
        $crate::grammar!(@with $source, #[grammar_inline = $source]);
    };
    (@with $text:expr, $($source:tt)+) => {
        // pest makes `Rule` public, and in a module of its own it is no part of the dialect's API.
        mod pest_grammar {
            #[derive(::pest_derive::Parser)]
            #[grammar_inline = r##"
                any_word = _{ "`" ~ (!"`" ~ ANY)* ~ "`" }
                balanced = _{ (parens | brackets | braces | !("(" | ")" | "[" | "]" | "{" | "}") ~ ANY)* }
                parens = _{ "(" ~ balanced ~ ")" }
                brackets = _{ "[" ~ balanced ~ "]" }
                braces = _{ "{" ~ balanced ~ "}" }
                named_type = _{ ("!" | any_word) ~ "<>"? }
                arrow_results = _{ "->" ~ (parens | named_type) }
                any_type = _{ parens ~ arrow_results | named_type }
                typed_literal = _{ "-"? ~ ("0" | "F") | "S" | "D" ~ "<>"? | ("`dense`" | "`dense_resource`" | "`sparse`") ~ "<>" }
                untyped_attribute = _{
                    "#" | brackets | braces | "@" ~ ("::@")* | "`loc`" ~ parens | "`distinct`" ~ brackets ~ "<>" | any_type
                }

                operand = { "%" }
                operand_list = { ("%" ~ ",%"*)? }
                ty = { any_type }
                function_type = { parens ~ arrow_results | "!" }
                type_list = { any_type ~ ("," ~ any_type)* }
                arrow_types = { arrow_results? }
                attribute = { typed_literal ~ (":" ~ any_type)? | untyped_attribute }
                bare_attribute = { typed_literal | untyped_attribute }
                attr_dict = { braces? }
                keyword_attr_dict = { ("`attributes`" ~ braces)? }
                keyword = { any_word }
                string = { "S" }
                integer = { "-"? ~ "0" }
                number = { "-"? ~ ("0" | "F") }
                symbol = { "@" }
                angles = { "<>" }
                successor = { "^" }
                region = { "{}" }
                argument = { "%:" ~ any_type ~ ("`loc`" ~ parens)? }
                untyped_argument = { "%" ~ ("`loc`" ~ parens)? }
                function_signature = { parens ~ arrow_results? }
                subscripts = { brackets }
                bare_affine_map = { parens ~ brackets? ~ "->" ~ parens }
                affine_expr = { (parens | "%" | "0" | "+" | !"->" ~ "-" | "*" | "`symbol`" | "`mod`" | "`floordiv`" | "`ceildiv`")+ }
            "##]
            $($source)+
            pub(super) struct PestGrammar;
        }
        pub(crate) use pest_grammar::Rule;

        const _: () = $crate::__private::check_literals($text);

        impl Rule {
            /// This rule, for a `Syntax`, a `TypeDefinition` or an `AttributeDefinition`.
            pub(crate) const fn id(self) -> $crate::GrammarRule {
                fn find(index: u16) -> Rule {
                    Rule::all_rules().iter().copied().find(|&each| each as u16 == index).unwrap_or(Rule::operand)
                }
                fn matcher(rule: u16, skeleton: &str) -> Result<$crate::__private::Match, $crate::__private::Mismatch> {
                    const SHARED: [Rule; $crate::__private::SHARED_RULES] = [
                        Rule::operand, Rule::operand_list, Rule::ty, Rule::function_type, Rule::type_list,
                        Rule::arrow_types, Rule::attribute, Rule::bare_attribute, Rule::attr_dict,
                        Rule::keyword_attr_dict, Rule::keyword, Rule::string, Rule::integer, Rule::number, Rule::symbol,
                        Rule::angles, Rule::successor, Rule::region, Rule::argument, Rule::untyped_argument,
                        Rule::function_signature, Rule::subscripts, Rule::bare_affine_map, Rule::affine_expr,
                    ];
                    let parse = || <pest_grammar::PestGrammar as ::pest::Parser<Rule>>::parse(find(rule), skeleton);
                    $crate::__private::run_grammar(&parse, &SHARED, |rule| rule as u16)
                }
                static GRAMMAR: $crate::__private::Grammar =
                    $crate::__private::Grammar { matcher, source: $text, name_of: |rule| format!("{:?}", find(rule)) };
                $crate::GrammarRule::new(self as u16, &GRAMMAR)
            }
        }

        impl From<Rule> for $crate::GrammarRule {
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
    grammar: &'static Grammar,
}

#[doc(hidden)]
pub struct Grammar {
    pub matcher: fn(u16, &str) -> Result<Match, Mismatch>,
    pub source: &'static str,
    pub name_of: fn(u16) -> String,
}

impl GrammarRule {
    #[doc(hidden)]
    pub const fn new(index: u16, grammar: &'static Grammar) -> Self {
        Self { index, grammar }
    }

    /// What it matches, in the terms of those who write MLIR: `%value, %value [{attributes}] : type`. Square brackets
    /// mark what is optional.
    pub fn form(self) -> String {
        super::forms::describe(self.grammar.source, &(self.grammar.name_of)(self.index))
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

macro_rules! leaves {
    ($($leaf:ident $rule:literal $words:literal $form:literal,)*) => {
        /// The rules that every grammar gets, in the order in which the macro lists them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Leaf { $($leaf),* }

        const LEAVES: &[(Leaf, &str, &str, &str)] = &[$((Leaf::$leaf, $rule, $words, $form)),*];
    };
}

leaves! {
    Operand "operand" "an SSA value" "%value",
    OperandList "operand_list" "an SSA value" "%value, ...",
    Type "ty" "a type" "type",
    FunctionType "function_type" "a function type" "(types) -> types",
    TypeList "type_list" "a type" "type, ...",
    ArrowTypes "arrow_types" "'->'" "[-> types]",
    Attribute "attribute" "an attribute" "attribute",
    BareAttribute "bare_attribute" "an attribute" "attribute",
    Dictionary "attr_dict" "'{'" "[{attributes}]",
    KeywordDictionary "keyword_attr_dict" "'attributes'" "[attributes {...}]",
    Keyword "keyword" "a keyword" "keyword",
    String "string" "a string" "\"string\"",
    Integer "integer" "an integer" "integer",
    Number "number" "a number" "number",
    Symbol "symbol" "a symbol name" "@symbol",
    Angles "angles" "'<'" "<...>",
    Successor "successor" "a block name" "^block",
    Region "region" "a region" "{region}",
    Argument "argument" "an argument" "%name: type",
    UntypedArgument "untyped_argument" "an SSA value" "%name",
    FunctionSignature "function_signature" "an argument list" "(arguments) [-> types]",
    Subscripts "subscripts" "'['" "'['subscripts']'",
    BareAffineMap "bare_affine_map" "an affine map" "(dimensions) -> (results)",
    AffineExpr "affine_expr" "an affine expression" "expression",
}

#[doc(hidden)]
pub const SHARED_RULES: usize = LEAVES.len();

impl Leaf {
    pub(super) fn named(rule: &str) -> Option<Self> {
        LEAVES.iter().find(|leaf| leaf.1 == rule).map(|leaf| leaf.0)
    }

    pub(super) fn form(self) -> &'static str {
        LEAVES[self as usize].3
    }

    pub(crate) fn rule_name(self) -> &'static str {
        LEAVES[self as usize].1
    }

    pub(crate) fn in_words(self) -> &'static str {
        LEAVES[self as usize].2
    }
}

/// One rule that matched. `first..end` counts bytes of the skeleton at first, and then tokens.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) rule: u16,
    pub(crate) leaf: Option<Leaf>,
    pub(crate) first: u32,
    pub(crate) end: u32,
}

/// The rules that matched, each before those inside it.
#[doc(hidden)]
pub struct Match {
    pub(crate) nodes: Vec<Node>,
    pub(crate) end: u32,
}

/// How far a rule got, and what it would have taken there.
#[doc(hidden)]
pub struct Mismatch {
    pub(crate) at: u32,
    pub(crate) expected: Vec<String>,
}

type Parse<'p, 's, R> = &'p dyn Fn() -> Result<Pairs<'s, R>, Error<R>>;

#[doc(hidden)]
pub fn run_grammar<R: RuleType>(parse: Parse<'_, '_, R>, shared: &[R], index: fn(R) -> u16) -> Result<Match, Mismatch> {
    let leaf = |rule: R| shared.iter().position(|&each| each == rule).map(|position| LEAVES[position].0);
    let Ok(pairs) = parse() else { return Err(explain(parse, &leaf)) };
    let mut nodes: Vec<Node> = pairs
        .flatten()
        .map(|pair| {
            let (rule, span) = (pair.as_rule(), pair.as_span());
            Node { rule: index(rule), leaf: leaf(rule), first: span.start() as u32, end: span.end() as u32 }
        })
        .collect();
    let end = nodes.iter().map(|node| node.end).max().unwrap_or(0);
    // The rule that was asked for says nothing that its parse function does not know.
    if nodes.first().is_some_and(|node| node.leaf.is_none()) {
        nodes.remove(0);
    }
    Ok(Match { nodes, end })
}

/// Matches again with pest's record of the literals that it tried, which is a process-wide switch and slow.
#[cold]
fn explain<R: RuleType>(parse: Parse<'_, '_, R>, leaf: &dyn Fn(R) -> Option<Leaf>) -> Mismatch {
    static SWITCH: Mutex<()> = Mutex::new(());
    let error = {
        let _only_user = SWITCH.lock().unwrap_or_else(PoisonError::into_inner);
        pest::set_error_detail(true);
        let error = parse().err();
        pest::set_error_detail(false);
        error
    };
    let Some((attempts, error)) = error.and_then(|error| Some((error.parse_attempts()?, error))) else {
        return Mismatch { at: 0, expected: Vec::new() };
    };
    let mut expected = Vec::new();
    if let pest::error::ErrorVariant::ParsingError { positives, .. } = &error.variant
        && error.location == InputLocation::Pos(attempts.max_position)
    {
        expected.extend(positives.iter().filter_map(|&rule| leaf(rule)).map(|leaf| leaf.in_words().to_owned()));
    }
    // Where one of these could start, the literals are mostly its own alternatives.
    let is_open_ended =
        expected.iter().any(|words| ["a type", "an attribute", "an affine expression"].contains(&&**words));
    if !is_open_ended {
        expected.extend(attempts.expected_tokens().iter().filter_map(|token| describe_literal(&token.to_string())));
    }
    expected.sort();
    expected.dedup();
    Mismatch { at: attempts.max_position as u32, expected }
}

fn describe_literal(literal: &str) -> Option<String> {
    Some(match literal.as_bytes() {
        [b'%', ..] => "an SSA value".into(),
        [b'^', ..] => "a block name".into(),
        [b'@', ..] => "a symbol name".into(),
        [b'S'] => "a string".into(),
        [b'0'] => "an integer".into(),
        [b'`', _, ..] => format!("'{}'", literal.split('`').nth(1)?),
        [b'-', b'>', ..] => "'->'".into(),
        [first, ..] if b"()[]{}<,:=*?+-|".contains(first) => format!("'{}'", char::from(*first)),
        _ => return None,
    })
}
