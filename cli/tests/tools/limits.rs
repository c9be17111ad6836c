//! Each limit is above what files bring, and is named when it is passed.

use insta::assert_snapshot;

use crate::{headlines, opt};

fn nested(open: &str, inner: &str, close: &str, levels: usize) -> String {
    format!("{}{inner}{}", open.repeat(levels), close.repeat(levels))
}

fn as_attribute(value: &str) -> String {
    format!("module attributes {{test.value = {value}}} {{}}")
}

/// Everything that can nest, at this depth.
fn all_nested(levels: usize) -> Vec<(&'static str, String)> {
    let in_function = |body: String| format!("func.func @f(%i: index, %m: memref<?xf32>) {{\n{body}\nreturn\n}}");
    let parenthesised = nested("(", "%i", ")", levels);
    vec![
        ("modules", nested("module {", "", "}", levels)),
        ("generic ops", nested("\"builtin.module\"() ({", "^b:", "}) : () -> ()", levels)),
        (
            "loops",
            in_function(
                (0..levels).map(|n| format!("affine.for %i{n} = 0 to 2 {{")).collect::<String>() + &"}".repeat(levels),
            ),
        ),
        ("tuples", as_attribute(&nested("tuple<", "i1", ">", levels))),
        ("function types", in_function(format!("ub.poison : {}", nested("(", "i1", ") -> ()", levels)))),
        ("dialect types", as_attribute(&nested("!spirv.array<1 x ", "i1", ">", levels))),
        ("arrays", as_attribute(&nested("[", "1", "]", levels))),
        ("dictionaries", as_attribute(&nested("{a = ", "1", "}", levels))),
        (
            "elements",
            as_attribute(&format!("dense<{}> : tensor<{}i8>", nested("[", "1", "]", levels), "1x".repeat(levels))),
        ),
        ("locations", format!("module {{}} loc({})", nested("\"n\"(", "unknown", ")", levels))),
        (
            "affine maps",
            as_attribute(&format!("affine_map<(i)[s] -> ({})>", nested("(", "i", " + 1) mod s", levels / 2))),
        ),
        ("subscripts", in_function(format!("affine.load %m[{parenthesised}] : memref<?xf32>"))),
    ]
}

#[test]
fn a_thousand_levels_work() {
    for (kind, input) in all_nested(1000) {
        let printed = opt(&["--mlir-print-debuginfo", "--cse"], &input).output();
        let bytecode = opt(&["--emit-bytecode"], &printed).stdout;
        assert!(opt(&["--mlir-print-debuginfo"], bytecode).output() == printed, "{kind}");
    }
}

#[test]
fn a_library_user_needs_no_more_than_a_small_stack() {
    let use_library = || {
        for (kind, input) in all_nested(1000) {
            let module = mlirs::all_dialects().parse_str(&input).unwrap();
            assert!(module.clone().to_string() == module.to_string(), "{kind}");
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(use_library).unwrap().join().unwrap();
}

#[test]
fn deeper_nesting_is_refused() {
    // The lists of a `dense` only count its rank, and are read in a loop.
    for (kind, input) in all_nested(20_000).into_iter().filter(|&(kind, _)| kind != "elements") {
        let report = headlines(&opt(&[], input).errors());
        assert!(report.contains("past the nesting limit of 2048 levels"), "{kind}: {report}");
        assert_eq!(report.matches(" error: ").count(), 1, "{kind}: {report}");
    }
}

#[test]
fn the_other_limits_are_named() {
    let doubling: String = (1..64).map(|n| format!("#a{n} = [#a{0}, #a{0}]\n", n - 1)).collect();
    let inputs = [
        as_attribute("0 : i16777216"),
        as_attribute(&format!("{} : i100000", "9".repeat(20_001))),
        as_attribute("dense<1> : tensor<4294967296x4294967296xi8>"),
        format!("#a0 = 1\n{doubling}{}", as_attribute("#a63")),
    ];
    assert_snapshot!(inputs.map(|input| headlines(&opt(&[], input).errors())).join("\n"));
}

#[test]
fn a_splat_stays_a_splat() {
    let splat = "dense<7> : tensor<1000000x1000000xi64>";
    assert!(opt(&[], opt(&["--emit-bytecode"], as_attribute(splat)).stdout).output().contains(splat));
}

#[test]
fn long_runs_are_not_nesting() {
    const LENGTH: usize = 20_000;
    let each = |item: &dyn Fn(usize) -> String| (0..LENGTH).map(item).collect::<String>();
    let (dims, terms) = (each(&|n| format!(", d{n}")), each(&|n| format!(" + d{n}")));
    let chain = each(&|n| format!("%v{} = affine.apply affine_map<()[s] -> (s + 1)>()[%v{n}]\n", n + 1));
    let blocks = each(&|n| format!("cf.br ^b{n}\n^b{n}:\n"));
    let calls = each(&|n| format!("func.func private @f{}() {{ call @f{n}() : () -> ()\n return }}\n", n + 1));
    for (input, last) in [
        (as_attribute(&format!("affine_map<(d{dims}) -> (d{terms})>")), "+ d20000)"),
        (format!("func.func @f(%v0: index) {{ affine.for %i = 0 to 2 {{\n{chain} }}\n return }}"), "%19999 ="),
        (format!("func.func @f() {{\n{blocks} return }}"), "^bb20000:"),
        (format!("func.func private @f0()\n{calls}"), "@f20000()"),
    ] {
        assert!(opt(&[], input).output().contains(last), "{last}");
    }
}
