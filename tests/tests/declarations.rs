//! What the author of a dialect is told about a mistake in it.

use mlirs_core::constraints::ANY;
use mlirs_core::{Context, Dialect, Syntax, grammar, ops};

grammar!(inline r#"pair = { operand ~ "," ~ integer }
    misspelt    = { #input = operand ~ ":"
                    ~ #imput = ty }
    untagged    = { operand ~ ":" ~ #input = ty }
    unfit       = { #input = integer }
    no_operand  = { attr_dict }
    no_type     = { #input = operand }
    repeated    = { (#input = operand)+ }
"#);

ops! {
    static OPS;
    {
        SwappedOp "careless.swapped" .syntax(Syntax::new(
            Rule::pair.id(),
            |parser, _| parser.parse_integer().map(drop),
            |_, _| Ok(()),
        ));
        ForgetfulOp "careless.forgetful" .syntax(Syntax::new(
            Rule::pair.id(),
            |parser, _| parser.parse_operand().map(drop),
            |_, _| Ok(()),
        ));
    } {
        operands { input[?]: ANY }
    }
}

static CARELESS: Dialect = Dialect::new("careless").ops(&[OPS]);

#[test]
fn a_parse_function_that_disagrees_with_its_grammar() {
    let errors = Context::new().with(&CARELESS).parse_str("careless.swapped %a, 1\ncareless.forgetful %a, 1");
    insta::assert_snapshot!(errors.unwrap_err());
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "the name of the op 'careless.swapped' must start with 'careful.'")]
fn an_op_without_the_prefix() {
    static CAREFUL: Dialect = Dialect::new("careful").ops(&[OPS]);
    Context::new().register(&CAREFUL);
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "two ops are called 'careless.swapped'")]
fn two_ops_of_one_name() {
    static TWICE: Dialect = Dialect::new("careless").ops(&[OPS, OPS]);
    Context::new().register(&TWICE);
}

ops! {
    static MISTAGGED;
    {
        MisspeltOp "careless.misspelt" .syntax(Rule::misspelt.syntax());
        UntaggedOp "careless.untagged" .syntax(Rule::untagged.syntax());
        UnfitOp "careless.unfit" .syntax(Rule::unfit.syntax());
        NoOperandOp "careless.no_operand" .syntax(Rule::no_operand.syntax());
        NoTypeOp "careless.no_type" .syntax(Rule::no_type.syntax());
        RepeatedOp "careless.repeated" .syntax(Rule::repeated.syntax());
    } {
        operands { input: ANY }
    }
}

#[test]
#[cfg(debug_assertions)]
fn tags_that_do_not_fit_their_op() {
    static DIALECT: Dialect = Dialect::new("careless").ops(&[MISTAGGED]);
    let panic = std::panic::catch_unwind(|| drop(Context::new().with(&DIALECT))).unwrap_err();
    insta::assert_snapshot!(panic.downcast_ref::<String>().unwrap());
}
