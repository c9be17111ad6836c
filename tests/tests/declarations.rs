//! What the author of a dialect is told about a mistake in it.

use mlirs_core::constraints::ANY;
use mlirs_core::{Context, Dialect, Syntax, grammar, ops};

grammar!(inline r#"pair = { operand ~ "," ~ integer }"#);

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
