//! An op on random constants gives the same when it is run as when it is folded first.

use mlirs::mlirs_interpreter::Interpreter;
use mlirs_core::{Module, PassManager};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const CASES: u32 = 1500;
const INTEGERS: &[(&str, u32)] = &[("i8", 8), ("i13", 13), ("i32", 32), ("i64", 64)];
const FLOATS: &[(&str, u32)] = &[("f16", 16), ("bf16", 16), ("f32", 32), ("f64", 64), ("f8E5M2", 8)];

/// Bits that are often near an end of the type's range, or near 0.
fn bits(width: u32) -> impl Strategy<Value = u64> + use<> {
    let near = (select(vec![0, 1u64 << (width - 1)]), -9..9i64).prop_map(|(end, step)| end.wrapping_add_signed(step));
    prop_oneof![any::<u64>(), near].prop_map(move |bits| bits & (u64::MAX >> (64 - width)))
}

/// A function that applies one of `ops`, in which `T` stands for one of `types`, and `E` there for one of `elements`.
fn programs(
    ops: Vec<String>,
    elements: &'static [(&str, u32)],
    types: &'static [&str],
) -> impl Strategy<Value = String> {
    (select(ops), select(elements), select(types)).prop_flat_map(|(op, (element, width), ty)| {
        (bits(width), bits(width)).prop_map(move |(x, y)| {
            let literal = |bits| if ty == "E" { format!("{bits:#x}") } else { format!("dense<{bits:#x}>") };
            let (x, y, ty) = (literal(x), literal(y), ty.replace('E', element));
            let op = op.replace('T', &ty);
            format!(
                "func.func @main() -> {ty} {{
                   %x = arith.constant {x} : {ty}
                   %y = arith.constant {y} : {ty}
                   %z = {op}
                   return %z : {ty}
                 }}"
            )
        })
    })
}

fn result(module: &Module) -> Option<String> {
    Some(Interpreter::new(module, None).unwrap().run(&[]).ok()?.results[0].to_string())
}

fn check(programs: impl Strategy<Value = String>) {
    let context = mlirs::runnable_dialects();
    let mut passes = PassManager::new(&context);
    passes.add_pipeline("builtin.module(canonicalize)").unwrap();
    let folded = std::cell::Cell::new(0);
    let config = Config { cases: CASES, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&programs, |program| {
        let mut module = context.parse_str(&program).unwrap();
        // What has no defined result may fold to anything.
        let Some(before) = result(&module) else { return Ok(()) };
        passes.run(&mut module).unwrap();
        folded.set(folded.get() + u32::from(module.walk().count() == 4));
        prop_assert_eq!(result(&module), Some(before));
        Ok(())
    });
    outcome.unwrap();
    assert!(folded.get() > CASES / 4, "only {} were folded", folded.get());
}

fn spelled(names: &str, form: &str) -> Vec<String> {
    names.split_whitespace().map(|name| form.replace("NAME", name)).collect()
}

#[test]
fn on_integers() {
    let binary = "addi subi muli andi ori xori maxsi maxui minsi minui divsi divui ceildivsi ceildivui floordivsi remsi \
                  remui shli shrsi shrui";
    let ops = [spelled(binary, "arith.NAME %x, %y : T"), spelled("absi ctlz cttz ctpop", "math.NAME %x : T")];
    check(programs(ops.concat(), INTEGERS, &["E", "vector<2xE>"]));
}

#[test]
fn on_floats() {
    let binary = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf";
    let unary = "absf ceil floor round roundeven trunc sqrt exp log tanh sin";
    let ops = [spelled(binary, "arith.NAME %x, %y : T"), spelled(unary, "math.NAME %x : T")];
    check(programs(ops.concat(), FLOATS, &["E", "vector<2xE>"]));
}

#[test]
fn in_tosa() {
    let form = "tosa.NAME %x, %y : (T, T) -> T";
    check(programs(spelled("add sub intdiv", form), &[("i32", 32)], &["tensor<2xE>"]));
    check(programs(spelled("add sub", form), &FLOATS[..3], &["tensor<2xE>"]));
}
