//! The rules that every grammar gets.

/// A shared rule that stands for something to read, rather than for punctuation or a keyword.
pub(crate) struct Leaf {
    pub(crate) rule: &'static str,
    /// Its case in core's `Leaf`.
    pub(crate) case: &'static str,
    /// Completes "expected …".
    pub(crate) words: &'static str,
    /// How the description of a form shows it.
    pub(crate) shown: &'static str,
    pub(crate) body: &'static str,
}

macro_rules! leaves {
    ($($rule:ident $case:ident $words:literal $shown:literal $body:literal;)*) => {
        pub(crate) const LEAVES: &[Leaf] = &[$(
            Leaf { rule: stringify!($rule), case: stringify!($case), words: $words, shown: $shown, body: $body }
        ),*];
    };
}

// A leaf takes whatever stands between its brackets, and its reader judges that. This lets a skeleton leave it out.
leaves! {
    operand Operand "an SSA value" "%value" r#""%""#;
    operand_list OperandList "an SSA value" "%value, ..." r#"("%" ~ ",%"*)?"#;
    some_operands SomeOperands "an SSA value" "%value, ..." r#""%" ~ ",%"*"#;
    ty Type "a type" "type" "any_type";
    function_type FunctionType "a function type" "(types) -> types" r#"parens ~ arrow_results | "!""#;
    type_list TypeList "a type" "type, ..." r#"any_type ~ ("," ~ any_type)*"#;
    arrow_types ArrowTypes "'->'" "[-> types]" "arrow_results?";
    attribute Attribute "an attribute" "attribute" r#"typed_literal ~ (":" ~ any_type)? | untyped_attribute"#;
    bare_attribute BareAttribute "an attribute" "attribute" "typed_literal | untyped_attribute";
    attr_dict Dictionary "'{'" "[{attributes}]" "braces?";
    keyword_attr_dict KeywordDictionary "'attributes'" "[attributes {...}]" r#"("`attributes`" ~ braces)?"#;
    enum_attr_dict EnumDictionary "'{'" "[{attributes}]" "braces?";
    keyword Keyword "a keyword" "keyword" "any_word";
    braced_keyword BracedKeyword "'{'" "{keyword}" r#""{}""#;
    string String "a string" "\"string\"" r#""S""#;
    integer Integer "an integer" "integer" r#""-"? ~ "0""#;
    integer_list IntegerList "an integer" "integer, ..." r#""-"? ~ "0" ~ ("," ~ "-"? ~ "0")*"#;
    number Number "a number" "number" r#""-"? ~ ("0" | "F")"#;
    symbol Symbol "a symbol name" "@symbol" r#""@""#;
    symbol_list SymbolList "a symbol name" "@symbol, ..." r#""@" ~ ",@"*"#;
    angles Angles "'<'" "<...>" r#""<>""#;
    flag Flag "nothing" "" r#""""#;
    unset Unset "nothing" "" r#""""#;
    successor Successor "a block name" "^block" r#""^""#;
    region Region "a region" "{region}" r#""{}""#;
    body Body "a region" "{region}" r#""{}""#;
    braced_op BracedOp "'{'" "{op [{attributes}]}" r#""{}""#;
    argument Argument "an argument" "%name: type" r#""%:" ~ any_type ~ ("`loc`" ~ parens)?"#;
    untyped_argument UntypedArgument "an SSA value" "%name" r#""%" ~ ("`loc`" ~ parens)?"#;
    untyped_arguments UntypedArguments "'('" "(%name, ...)" "parens";
    assignments Assignments "'('" "(%name = %value, ...)" "parens";
    function_signature FunctionSignature "an argument list" "(arguments) [-> types]" "parens ~ arrow_results?";
    index_list IndexList "'['" "'['(integer | %value), ...']'" "brackets";
    index_tuple IndexTuple "'('" "((integer | %value), ...)" "parens";
    subscripts Subscripts "'['" "'['subscripts']'" "brackets";
    bare_affine_map BareAffineMap "an affine map" "(dimensions) -> (results)" r#"parens ~ brackets? ~ "->" ~ parens"#;
    affine_expr AffineExpr "an affine expression" "expression"
        r#"(parens | "%" | "0" | "+" | !"->" ~ "-" | "*" | "`symbol`" | "`mod`" | "`floordiv`" | "`ceildiv`")+"#;
}

/// Rules that match nothing, and tell the printer where white space goes, each with its case in core's `Term`.
pub(crate) const SPACING: &[(&str, &str)] = &[("space", "Space"), ("tight", "Tight")];

/// What the leaves are made of. A grammar may use these, but not define them.
pub(crate) const HELPERS: &[(&str, &str)] = &[
    ("any_word", r#""W" | "`" ~ (!"`" ~ ANY)* ~ "`""#),
    ("balanced", r#"(parens | brackets | braces | !("(" | ")" | "[" | "]" | "{" | "}") ~ ANY)*"#),
    ("parens", r#""(" ~ balanced ~ ")""#),
    ("brackets", r#""[" ~ balanced ~ "]""#),
    ("braces", r#""{" ~ balanced ~ "}""#),
    ("named_type", r#"("!" | any_word) ~ "<>"?"#),
    ("arrow_results", r#""->" ~ (parens | named_type)"#),
    ("any_type", "parens ~ arrow_results | named_type"),
    (
        "typed_literal",
        r#""-"? ~ ("0" | "F") | "S" | "D" ~ "<>"? | ("`dense`" | "`dense_resource`" | "`sparse`") ~ "<>""#,
    ),
    (
        "untyped_attribute",
        r##""#" | brackets | braces | "@" ~ "::@"* | "`loc`" ~ parens | "`distinct`" ~ brackets ~ "<>" | any_type"##,
    ),
];

/// The text of the shared rules. A grammar's own rule takes the place of one of the same name, so that a later release
/// can add shared rules.
pub(crate) fn rules_beside(is_own: impl Fn(&str) -> bool) -> String {
    let leaves = LEAVES.iter().map(|leaf| (leaf.rule, "", leaf.body));
    let spacing = SPACING.iter().map(|&(name, _)| (name, "_", r#""""#));
    let helpers = HELPERS.iter().map(|&(name, body)| (name, "_", body));
    let shared = leaves.chain(spacing).chain(helpers).filter(|(name, ..)| !is_own(name));
    shared.map(|(name, silence, body)| format!("\n{name} = {silence}{{ {body} }}")).collect()
}
