//! Forms that follow the tags of their rule, in a dialect that uses what the built-in ones do not.

use insta::assert_snapshot;
use mlirs_core::constraints::{
    ANY, AnyAttr, F32Attr, I32ArrayAttr, I64Attr, INDEX, IndexAttr, StringAttr, TENSOR, UnitAttr,
};
use mlirs_core::prelude::*;
use mlirs_core::{
    Dialect, InferenceInput, OpAsmParser, OperationState, PrintOptions, Result, ShapedTypeComponents, Syntax, Traits,
    checks, emit, grammar, ops,
};
use mlirs_dialect_std::arith::AddFOp;
use mlirs_tests::print;

grammar!(inline r#"
    fill    = { #value = operand ~ "`times`" ~ #count = integer ~ attr_dict ~ ":" ~ #value = ty }
    numbers = {
        ("`scale`" ~ #scale = number)? ~ ("`at`" ~ #at = integer)? ~ ("`any`" ~ #any = bare_attribute)?
        ~ ("`sizes`" ~ #sizes = integer_list)? ~ ("`mode`" ~ #mode = keyword)? ~ ("..." ~ #open = flag)?
    }
    pick    = { #source = operand ~ "[" ~ #at = operand ~ "]" ~ "," ~ #other = operand ~ ":" ~ #source = ty }
    twice   = { operand ~ ":" ~ ty }
"#);

ops! {
    static OPS;
    {
        FillOp "demo.fill";
    } {
        operands { value: ANY }
        results { filled: TENSOR }
        attributes { count: I64Attr }
        .syntax(Rule::fill.syntax())
        .infer_shapes(infer_fill)
    }
    {
        NumbersOp "demo.numbers";
    } {
        attributes {
            scale[?]: F32Attr, at[?]: IndexAttr, any[?]: AnyAttr, sizes[?]: I32ArrayAttr, mode[?]: StringAttr, open[?]: UnitAttr,
        }
        .syntax(Rule::numbers.syntax())
    }
    {
        PickOp "demo.pick";
    } {
        operands { source: TENSOR, at: INDEX, other: ANY.element_of("source") }
        results { picked: ANY.element_of("source") }
        .syntax(Rule::pick.syntax())
    }
    {
        TwiceOp "demo.twice";
    } {
        operands { input: ANY }
        results { output: ANY }
        regions { body: OneBlock }
        .syntax(Syntax::new(Rule::twice.id(), parse_twice, |printer, op| {
            emit!(printer, " ", op.operand(0), " : ", op.operand(0).ty());
            Ok(())
        }))
        .infer_types(checks::type_of_operand::<0>)
    }
    {
        YieldOp "demo.yield";
    } {
        operands { value: ANY }
        .traits(&[Traits::TERMINATOR])
    }
}

static DEMO: Dialect = Dialect::new("demo").ops(&[OPS]);

fn infer_fill(input: &InferenceInput<'_>) -> Result<Vec<ShapedTypeComponents>> {
    let count = input.attributes.require::<I64Attr>("count")?;
    Ok(vec![ShapedTypeComponents::ranked([count]).with_element_type(input.operands.ty(0)?)])
}

/// Its region, which adds the input to itself, is not written.
fn parse_twice(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (input, ty) = (parser.parse_operand()?, parser.parse_type()?);
    parser.resolve_operand(input, ty, state)?;
    let argument = parser.build_region(state, &[ty])[0];
    let sum = parser.build_operation(state, AddFOp::build(argument, argument))?[0];
    parser.build_operation(state, YieldOp::build(sum)).map(drop)
}

fn read(body: &str) -> Result<Module, String> {
    let text = format!("func.func @f(%x: f32, %i: index, %t: tensor<4xf32>) {{\n{body}\nreturn\n}}");
    mlirs_tests::context().with(&DEMO).parse_str(&text).map_err(|errors| errors.to_string())
}

/// The op as it is printed, and in generic form, which must each read back as the same op.
fn both_forms(body: &str) -> String {
    let module = read(body).unwrap();
    let [custom, generic] = [false, true].map(|generic| print(&module, &PrintOptions::default().generic(generic)));
    let again = mlirs_tests::context().with(&DEMO).parse_str(&custom).unwrap();
    assert_eq!(print(&again, &PrintOptions::default().generic(true)), generic);
    let inside = |text: &str, before| {
        let lines = text.lines().skip(before).take_while(|line| !line.contains("return"));
        lines.map(|line| format!("{}\n", &line[4..])).collect::<String>()
    };
    inside(&custom, 2) + &inside(&generic, 3)
}

#[test]
fn what_is_not_written_is_implied_or_inferred() {
    let ops = [
        "%0 = demo.fill %x times 3 {note} : f32",
        "%0 = demo.pick %t[%i], %x : tensor<4xf32>",
        "%0 = demo.twice %x : f32",
        "demo.numbers",
        "demo.numbers scale 0.5 at -2 any 7 sizes 1, 2 mode fast ...",
    ];
    assert_snapshot!(ops.map(both_forms).join("\n"));
}

#[test]
fn an_op_that_its_form_would_change_is_printed_in_generic_form() {
    for op in [
        r#"%0 = "demo.fill"(%x) <{count = 3}> : (f32) -> tensor<?xf32>"#,
        r#"%0 = "demo.pick"(%t, %i, %i) : (tensor<4xf32>, index, index) -> f32"#,
        r#"%0 = "demo.pick"(%t, %i, %x) : (tensor<4xf32>, index, f32) -> f64"#,
        r#"%0 = "demo.pick"(%t, %i, %x) {note} : (tensor<4xf32>, index, f32) -> f32"#,
        r#""demo.numbers"() <{any = 7 : i32}> : () -> ()"#,
        r#""demo.numbers"() <{any = dense<1> : tensor<i8>}> : () -> ()"#,
        r#""demo.numbers"() <{sizes = []}> : () -> ()"#,
        r#""demo.numbers"() <{mode = "two words"}> : () -> ()"#,
        r#""demo.numbers"() <{mode = "typed" : i8}> : () -> ()"#,
    ] {
        assert!(both_forms(op).lines().all(|line| line.contains("\"demo.")), "{op}");
    }
}

#[test]
fn a_builder_takes_the_implied_result_type() {
    let mut module = read("%0 = demo.pick %t[%i], %x : tensor<4xf32>").unwrap();
    let pick = module.walk().find_map(OpRef::cast::<PickOp>).unwrap();
    let (place, again) = (pick.as_op().id(), PickOp::build(pick.source().id(), pick.at().id(), pick.other().id()));
    let picked = module.edit().at(InsertionPoint::Before(place)).build_value(again).unwrap();
    assert_eq!(module.value(picked).unwrap().ty(), Type::f32());
}

#[test]
fn mistakes_in_the_input() {
    let ops = [
        "%0 = demo.fill %x times 3 {count = 4} : f32",
        "%0 = demo.pick %x[%i], %x : f32",
        "%0 = demo.pick %t[%i], %i : tensor<4xf32>",
        "%0 = demo.pick %t[%i, %i, %i, %i], %x : tensor<4xf32>",
        "demo.numbers sizes 1, 4294967296",
        "demo.numbers at 9223372036854775808",
        "demo.numbers ..",
    ];
    assert_snapshot!(ops.map(|op| read(op).map(drop).unwrap_err()).join("\n\n"));
}
