//! Each pass keeps what random kernels compute, as the interpreter sees it.

use std::ops::Range;

use mlirs::mlirs_interpreter::{Element, Interpreter, Memory, compare};
use mlirs_core::{Module, OpId, Operation, PassManager};
use mlirs_dialect_affine::transform;
use mlirs_tests::nests::random_kernel;

use crate::loops_of;

const KERNELS: u64 = 60;

/// `MLIRS_KERNELS=5000` tries more.
fn seeds() -> Range<u64> {
    0..std::env::var("MLIRS_KERNELS").map_or(KERNELS, |count| count.parse().expect("a number"))
}

fn runnable(text: &str) -> Module {
    mlirs::runnable_dialects().parse_str(text).unwrap_or_else(|errors| panic!("{errors}\n{text}"))
}

/// Whether two texts of `@kernel` leave the same in its arguments, for a negative, a small and a large `%n`.
fn difference(texts: [&str; 2], seed: u64) -> Option<String> {
    let [first, second] = texts.map(runnable);
    let [mut first, mut second] = [&first, &second].map(|module| Interpreter::new(module, Some("kernel")).unwrap());
    let grid = |salt: i32| {
        let values: Vec<_> = (0..24 * 24).map(|at: i32| (at + salt).wrapping_mul(0x3C6E_F35F) >> 8).collect();
        Memory::default().tensor_of(Element::Integer(32), &[24, 24], &values).unwrap()
    };
    [-2, seed as i64 % 7, 7].into_iter().find_map(|n| {
        let size = Memory::default().tensor_of(Element::INDEX, &[], &[n]).unwrap();
        match compare([&mut first, &mut second], &[grid(1), grid(1000), grid(2000), size], 0.0) {
            Ok(comparison) => comparison.parting.map(|parting| format!("with %n = {n}: {parting}")),
            Err(errors) => Some(format!("with %n = {n}: {errors}")),
        }
    })
}

/// `change` must alter at least `percent` of the kernels, since doing nothing keeps every meaning.
fn check(percent: u64, change: impl Fn(&mut Module, u64) -> String) {
    let mut changed = 0;
    for seed in seeds() {
        let mut module = runnable(&random_kernel(seed, false));
        let before = module.to_string();
        let after = change(&mut module, seed);
        if after != before {
            changed += 1;
            if let Some(difference) = difference([&before, &after], seed) {
                panic!("kernel {seed}, {difference}\n{before}\n{after}");
            }
        }
    }
    assert!(changed * 100 >= percent * seeds().end, "only {changed} kernels were changed");
}

fn after(pipeline: &str, module: &mut Module) -> String {
    let mut passes = PassManager::new(&mlirs::runnable_dialects());
    passes.add_pipeline(pipeline).unwrap();
    passes.run(module).unwrap_or_else(|errors| panic!("{errors}\n{module}"));
    module.to_string()
}

macro_rules! pipelines {
    ($($name:ident, $percent:literal: $pipeline:literal;)*) => {
        $(
            #[test]
            fn $name() {
                check($percent, |module, _| after($pipeline, module));
            }
        )*

        const PIPELINES: &[&str] = &[$($pipeline),*];
    };
}

pipelines! {
    tiling, 50: "affine-loop-tile{tile-sizes=2,3,2}";
    tiling_with_whole_tiles_apart, 50: "affine-loop-tile{tile-size=2 separate}";
    interchange, 20: "affine-loop-interchange{permutation=1,0}";
    rotation, 3: "affine-loop-interchange{permutation=2,0,1}";
    unrolling, 80: "affine-loop-unroll{unroll-factor=3}";
    unrolling_fully, 80: "affine-loop-unroll{unroll-factor=-1 unroll-num-reps=2}";
    fusion, 10: "affine-loop-fusion";
    maximal_fusion, 20: "affine-loop-fusion{maximal}";
    hoisting, 5: "affine-loop-invariant-code-motion";
    normalizing, 20: "affine-loop-normalize{promote-single-iter}";
    coalescing, 50: "affine-loop-normalize,affine-loop-coalescing";
    scalars, 50: "affine-loop-unroll{unroll-factor=2},affine-scalrep";
    structures, 50: "affine-loop-tile{tile-size=2 separate},affine-simplify-structures";
    raising, 5: "affine-raise-from-memref";
    passes_in_a_row, 80: "affine-loop-fusion{maximal},affine-loop-tile{tile-size=2},affine-loop-interchange{permutation=1,0},\
        affine-loop-normalize,affine-loop-unroll{unroll-factor=2},affine-scalrep,affine-loop-invariant-code-motion";
}

/// The pass only takes a loop that starts its function, so this calls the library.
#[test]
fn jamming() {
    check(50, |module, seed| {
        let loops: Vec<OpId> = loops_of(module);
        let holds_loop = |&id: &OpId| module.op(id).unwrap().walk().skip(1).any(|op| op.name() == "affine.for");
        let outer: Vec<_> = loops.into_iter().filter(holds_loop).collect();
        for id in outer.into_iter().rev() {
            let refusal = transform::unroll_and_jam(&mut module.edit(), id, 2 + seed % 2).err();
            assert!(!matches!(refusal, Some(transform::Refusal::Failed(_))), "{refusal:?}");
        }
        module.to_string()
    });
}

/// The interpreter runs the turns of a parallel loop in order, so this turns them around.
fn reversed(text: &str) -> String {
    let backwards = |line: &str| {
        let (start, rest) = line.split_once("affine.parallel (")?;
        let (counter, rest) = rest.split_once(") = (0) to (")?;
        let last = rest.split_once(')')?.0.parse::<i64>().ok()? - 1;
        let turned = format!("{counter} = affine.apply affine_map<(i) -> ({last} - i)>({counter}_)");
        Some(format!("{start}affine.parallel ({counter}_) = (0) to ({rest}\n{turned}"))
    };
    text.lines().map(|line| backwards(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
}

#[test]
fn parallelizing() {
    check(40, |module, _| reversed(&after("affine-parallelize{parallel-reductions},affine-loop-normalize", module)));
}

#[test]
fn no_pass_falls_into_a_trap() {
    const TRAPS: &str = include_str!("traps.mlir");
    let original = runnable(TRAPS);
    let public = original.walk().filter(|op| op.name() == "func.func" && op.attribute("sym_visibility").is_none());
    let names: Vec<_> = public.filter_map(|function| function.symbol_name()).collect();
    let others =
        ["affine-loop-unroll-jam{unroll-jam-factor=2}", "affine-scalrep", "affine-parallelize,affine-loop-normalize"];
    for pipeline in PIPELINES.iter().chain(&others) {
        let text = reversed(&after(pipeline, &mut runnable(TRAPS)));
        let changed = runnable(&text);
        for name in names.iter().map(|name| str::from_utf8(name).ok()) {
            let [mut first, mut second] = [&original, &changed].map(|module| Interpreter::new(module, name).unwrap());
            for seed in 0..3 {
                let mut inputs = Vec::new();
                first.fill_randomly(&mut inputs, seed).unwrap();
                let parting = compare([&mut first, &mut second], &inputs, 0.0).map(|comparison| comparison.parting);
                assert!(matches!(parting, Ok(None)), "{pipeline} on {name:?}: {parting:?}");
            }
        }
    }
}

#[test]
fn expanding_indices() {
    const GRID: &str = "memref<24x24xi32>";
    for (seed, pipeline) in (0..20).zip(["affine-expand-index-ops", "affine-expand-index-ops-as-affine"].repeat(10)) {
        let (rows, columns) = (1 + seed % 3, 2 + seed % 5);
        let before = format!(
            "func.func @kernel(%a: {GRID}, %b: {GRID}, %c: {GRID}, %n: index) {{
               %width = affine.apply affine_map<()[n] -> (n + 3)>()[%n]
               affine.for %i = 0 to 24 {{
                 %whole = affine.apply affine_map<(i) -> (i * 5 - 40)>(%i)
                 %digit:3 = affine.delinearize_index %whole into ({rows}, %width) : index, index, index
                 %mixed = affine.linearize_index [%digit#0, %digit#2, %digit#1] by (%width, {columns}) : index
                 %number = arith.index_cast %mixed : index to i32
                 affine.store %number, %c[0, %i] : {GRID}
               }}
               return
             }}"
        );
        let text = after(pipeline, &mut runnable(&before));
        assert!(!text.contains("linearize_index"), "{text}");
        assert_eq!(difference([&before, &text], seed), None, "{text}");
    }
}

#[test]
fn a_lost_turn_would_show() {
    let is_seen = |seed: &u64| {
        let text = random_kernel(*seed, false);
        let shifted = text.replace("= 0 to 4 {", "= 0 to 3 {");
        difference([&text, &shifted], *seed).is_some()
    };
    assert!((0..20).filter(is_seen).count() >= 3);
}
