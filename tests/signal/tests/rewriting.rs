//! The dialect's own interface, folder and pattern work as core's do.

use mlirs_core::PassManager;
use mlirs_core::prelude::*;
use signal::DIALECT;
use signal::rewriting::cost_of;

/// A function that amplifies by each of `steps` in turn, after `before`.
fn amplifying(before: &str, steps: &[&str]) -> Module {
    let mut text = format!("func.func @f(%s0: tensor<8xf32>, %a: i32, %b: i32) -> tensor<8xf32> {{ {before}\n");
    for (index, step) in steps.iter().enumerate() {
        let types = "(tensor<8xf32>, i32) -> tensor<8xf32>";
        text += &format!("%s{} = \"signal.amplify\"(%s{index}, {step}) : {types}\n", index + 1);
    }
    Context::new().with(&DIALECT).parse_str(&format!("{text} return %s{} : tensor<8xf32> }}", steps.len())).unwrap()
}

fn simplified(mut module: Module) -> String {
    let context = module.context().clone();
    PassManager::new(&context).add("simplify-signal", "").unwrap().run(&mut module).unwrap();
    module.to_string()
}

#[test]
fn its_interface_is_on_its_own_ops_and_on_another_dialects() {
    let example = Context::new().with(&DIALECT).parse_str(include_str!("../example.mlir")).unwrap();
    let maps = example.walk().filter(|op| op.name() == "signal.map");
    assert_eq!(maps.map(cost_of).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(amplifying("", &["%a", "%b"]).walk().map(cost_of).sum::<u64>(), 2);
}

#[test]
fn its_folder_sees_a_constant() {
    let idle = amplifying("%zero = arith.constant 0 : i32", &["%zero"]);
    assert_eq!(simplified(idle), amplifying("", &[]).to_string());
}

#[test]
fn its_pattern_applies_until_one_amplifier_is_left() {
    let merged = amplifying("%ab = arith.addi %a, %b : i32  %aba = arith.addi %ab, %a : i32", &["%aba"]);
    assert_eq!(simplified(amplifying("", &["%a", "%b", "%a"])), merged.to_string());
}
