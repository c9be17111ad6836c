//! What the driver makes of a folder's answers, good and bad.

use mlirs_core::constraints::{ANY, I64Attr};
use mlirs_core::data::NamedAttribute;
use mlirs_core::prelude::*;
use mlirs_core::rewrite::{Constants, Folding, Greedy};
use mlirs_core::{Dialect, Traits, ops};
use mlirs_dialect_std::arith::ConstantOp;

static DIALECT: Dialect =
    Dialect::new("demo").ops(&[OPS]).constant_materializer(|value, _| Some(ConstantOp::of(value.clone())));

ops! {
    static OPS;
    {
        /// Adds its operands to `bias`.
        SumOp "demo.sum" .folder(take_in_constants);
        /// Folds to its first operand, whatever the type.
        FirstOp "demo.first" .folder(|op, _| Some(op.operands().first()?.into()));
        /// Folds to its bias, whatever the type.
        BiasOp "demo.bias" .folder(|op, _| Some(op.attribute("bias")?.clone().into()));
        /// Folds to what no op can hold.
        UnitOp "demo.unit" .folder(|_, _| Some(Attribute::unit().into()));
    } {
        operands { terms[*]: ANY }
        results { result: ANY }
        attributes { bias[= Attribute::i64(0)]: I64Attr }
        .traits(&[Traits::PURE])
    }
    {
        /// Runs elsewhere.
        KernelOp "demo.kernel";
    } {
        regions { body: OneBlock }
        .traits(&[Traits::KEEPS_CONSTANTS, Traits::NO_TERMINATOR])
    }
}

/// It answers even when there is nothing to take in.
fn take_in_constants<'m>(op: OpRef<'m>, constants: Constants<'m>) -> Option<Folding> {
    let sum = op.cast::<SumOp>()?;
    let bias = sum.bias() + sum.terms().iter().filter_map(|term| constants.integer(term)).sum::<i64>();
    let operands = sum.terms().iter().filter(|&term| constants.of(term).is_none()).map(Value::id).collect();
    Some(Folding::InPlace { operands, attributes: vec![NamedAttribute::new("bias", Attribute::i64(bias))] })
}

/// The text of a function with this body, before and after the driver.
fn folded(body: &str) -> (String, String) {
    let text = format!("func.func @f(%x: i64) {{ {body} return }}");
    let mut module = mlirs_tests::context().with(&DIALECT).parse_str(&text).unwrap();
    let (root, before) = (module.root().id(), module.to_string());
    assert!(Greedy::new().run(&mut module.edit(), root).unwrap().converged);
    module.verify().unwrap();
    (before, module.to_string())
}

#[test]
fn an_op_folds_in_place_until_it_is_the_same() {
    let (_, after) = folded(
        r#"%c = "demo.bias"() <{bias = 3}> : () -> i64
           %sum = "demo.sum"(%c, %x, %c) : (i64, i64, i64) -> i64
           vector.print %sum : i64"#,
    );
    assert_eq!(after, folded(r#"%sum = "demo.sum"(%x) <{bias = 6}> : (i64) -> i64  vector.print %sum : i64"#).0);
}

#[test]
fn an_answer_that_does_not_fit_the_result_changes_nothing() {
    for name in ["first", "bias", "unit"] {
        let (before, after) = folded(&format!(r#"%0 = "demo.{name}"(%x) : (i64) -> i8  vector.print %0 : i8"#));
        assert_eq!(before, after);
    }
}

#[test]
fn an_op_can_keep_its_constants() {
    let printing = "%c = arith.constant 1 : i8  vector.print %c : i8";
    let (before, after) = folded(&format!(r#""demo.kernel"() ({{ {printing} }}) : () -> ()  {printing}"#));
    assert_eq!([before, after].map(|text| text.matches("arith.constant").count()), [2, 2]);
}
