//! Shape inference never contradicts the static program whose sizes were forgotten.

use std::fmt::Write;

use mlirs_core::checks::compatible_shapes;
use mlirs_core::data::NamedAttribute;
use mlirs_core::prelude::*;
use mlirs_core::{Attributes, DYNAMIC, PassManager, RegionRange};
use mlirs_dialect_tosa::{ArgMaxOp, ConcatOp, Specialize};
use mlirs_tests::context;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

type Shape = [i64; 4];

/// A value, by its index in [`Program::shapes`].
type Id = usize;

/// A random chain of ops, whose shapes are worked out here, apart from the dialect's rules.
#[derive(Default)]
struct Program {
    choices: Vec<u8>,
    shapes: Vec<Vec<i64>>,
    arguments: Vec<Id>,
    /// MLIR's verifier misjudges a broadcast with an operand that has no rank, so what may reach one keeps its rank.
    ranked: Vec<Id>,
    /// Each `$id$` in it stands for a type.
    body: String,
}

impl Program {
    fn new(choices: Vec<u8>, steps: usize) -> Self {
        let mut program = Self { choices, ..Self::default() };
        let shape = program.four(1, 6);
        let first = program.argument(&shape);
        (0..steps).fold(first, |value, _| program.step(value));
        program
    }

    fn text(&self, type_of: impl Fn(Id) -> String) -> String {
        let types: Vec<String> = (0..self.shapes.len()).map(type_of).collect();
        let arguments: String = self.arguments.iter().map(|id| format!("%v{id}: ${id}$, ")).collect();
        let whole =
            format!("func.func @f({arguments}%zero: tensor<1xf32>, %go: tensor<i1>) {{\n{}return\n}}", self.body);
        let part = |(index, part): (usize, &str)| {
            if index % 2 == 0 { part.to_owned() } else { types[part.parse::<Id>().unwrap()].clone() }
        };
        whole.split('$').enumerate().map(part).collect()
    }

    fn between(&mut self, least: i64, most: i64) -> i64 {
        least + i64::from(self.choices.pop().unwrap_or_default()) % (most - least + 1)
    }

    fn four(&mut self, least: i64, most: i64) -> Shape {
        [(); 4].map(|()| self.between(least, most))
    }

    fn value(&mut self, shape: &[i64]) -> Id {
        self.shapes.push(shape.to_vec());
        self.shapes.len() - 1
    }

    fn argument(&mut self, shape: &[i64]) -> Id {
        self.arguments.push(self.shapes.len());
        self.value(shape)
    }

    /// A `!tosa.shape` operand, with its type.
    fn sizes(&mut self, sizes: &[i64]) -> (String, String) {
        let (name, rank) = (format!("%s{}", self.body.len()), sizes.len());
        let values = format!("dense<{sizes:?}> : tensor<{rank}xindex>");
        writeln!(self.body, "{name} = tosa.const_shape {{values = {values}}} : () -> !tosa.shape<{rank}>").unwrap();
        (name, format!("!tosa.shape<{rank}>"))
    }

    fn op(&mut self, name: &str, inputs: &[Id], others: &[(String, String)], attributes: &str, shape: &[i64]) -> Id {
        let operands = inputs.iter().map(|id| (format!("%v{id}"), format!("${id}$"))).chain(others.iter().cloned());
        let (names, types): (Vec<_>, Vec<_>) = operands.unzip();
        let (id, names, types) = (self.value(shape), names.join(", "), types.join(", "));
        writeln!(self.body, "%v{id} = tosa.{name} {names} {{{attributes}}} : ({types}) -> ${id}$").unwrap();
        id
    }

    fn step(&mut self, input: Id) -> Id {
        let mut shape: Shape = self.shapes[input][..].try_into().unwrap();
        let (before, axis) = (shape, self.between(0, 3) as usize);
        let along = format!("axis = {axis} : i32");
        match self.between(0, 11) {
            0 => {
                shape[axis] = 1;
                self.op("reduce_sum", &[input], &[], &along, &shape)
            }
            1 => {
                shape[axis] = self.between(1, 3);
                let other = self.argument(&shape);
                shape[axis] += before[axis];
                self.op("concat", &[other, input], &[], &along, &shape)
            }
            2 => {
                let padding = [self.four(0, 2), self.four(0, 2)].concat();
                let shape = [0, 1, 2, 3].map(|axis| shape[axis] + padding[2 * axis] + padding[2 * axis + 1]);
                let others = [self.sizes(&padding), zero()];
                self.op("pad", &[input], &others, "", &shape)
            }
            3 => {
                let starts = shape.map(|size| self.between(0, size - 1));
                let mut sizes = [0, 1, 2, 3].map(|axis| self.between(1, shape[axis] - starts[axis]));
                (shape, sizes[axis]) = (sizes, -1);
                shape[axis] = before[axis] - starts[axis];
                let others = [self.sizes(&starts), self.sizes(&sizes)];
                self.op("slice", &[input], &others, "", &shape)
            }
            4 => {
                let multiples = self.four(1, 2);
                let others = [self.sizes(&multiples)];
                self.op("tile", &[input], &others, "", &[0, 1, 2, 3].map(|axis| shape[axis] * multiples[axis]))
            }
            5 => {
                let mut perms = [1, 2, 0, 3];
                perms.swap(axis, 3);
                let attribute = format!("perms = array<i32: {}>", format!("{perms:?}").trim_matches(['[', ']']));
                self.op("transpose", &[input], &[], &attribute, &perms.map(|source| shape[source]))
            }
            6 => {
                let ([batch, height, width, channels], outputs) = (shape, self.between(1, 4));
                let rows = self.reshape(input, &[batch, height * width, channels]);
                let other = self.argument(&[batch, channels, outputs]);
                let product =
                    self.op("matmul", &[rows, other], &[zero(), zero()], "", &[batch, height * width, outputs]);
                self.reshape(product, &[batch, width, height, outputs])
            }
            7 => {
                let [up, across] = [self.between(1, 3), self.between(1, 3)];
                (shape[1], shape[2]) = (shape[1] * up, (shape[2] - 1) * across + 1);
                let others = [self.sizes(&[up, 1, across, 1]), self.sizes(&[0, 0]), self.sizes(&[up - 1, 0])];
                self.op("resize", &[input], &others, "mode = BILINEAR", &shape)
            }
            8 | 9 => self.window(input, shape),
            _ => self.keep_shape(input, 3),
        }
    }

    fn reshape(&mut self, input: Id, shape: &[i64]) -> Id {
        let mut stated = shape.to_vec();
        stated[self.between(0, 2) as usize] = -1;
        let others = [self.sizes(&stated)];
        self.op("reshape", &[input], &others, "", shape)
    }

    /// A window that moves up and down only.
    fn window(&mut self, input: Id, [batch, height, width, channels]: Shape) -> Id {
        let (kernel, stride) = (self.between(1, height.min(3)), self.between(1, 3));
        let (stride, outputs) = (stride.min(kernel), self.between(1, 3));
        let places = (height - kernel + stride - 1) / stride + 1;
        let padding = (places - 1) * stride + kernel - height;
        let motion = format!("pad = array<i64: 0, {padding}, 0, 0>, stride = array<i64: {stride}, 1>");
        let sliding = format!("acc_type = f32, dilation = array<i64: 1, 1>, {motion}");
        let dense = [outputs, kernel, 1, channels];
        let (name, attributes, weights, height, channels) = match self.between(0, 3) {
            0 => ("conv2d", sliding, dense, places, outputs),
            1 => ("depthwise_conv2d", sliding, [kernel, 1, channels, outputs], places, channels * outputs),
            2 => {
                let spread = (height - 1) * stride + padding + kernel;
                ("transpose_conv2d", format!("acc_type = f32, out_{motion}"), dense, spread, outputs)
            }
            _ => {
                let attributes = format!("kernel = array<i64: {kernel}, 1>, {motion}");
                return self.op("max_pool2d", &[input], &[], &attributes, &[batch, places, width, channels]);
            }
        };
        let bias = if self.between(0, 1) == 0 { 1 } else { channels };
        let inputs = [input, self.argument(&weights), self.argument(&[bias])];
        self.op(name, &inputs, &[zero(), zero()], &attributes, &[batch, height, width, channels])
    }

    fn keep_shape(&mut self, input: Id, depth: i64) -> Id {
        let shape = self.shapes[input].clone();
        match self.between(0, depth.min(1) * 2 + 1) {
            0 => self.op("exp", &[input], &[], "", &shape),
            1 => {
                let smaller: Vec<i64> = shape.iter().map(|&size| [1, size][self.between(0, 1) as usize]).collect();
                let inputs = [self.argument(&smaller), input];
                self.ranked.extend(inputs);
                self.op("sub", &inputs, &[], "", &shape)
            }
            2 => {
                let id = self.value(&shape);
                writeln!(self.body, "%v{id} = tosa.cond_if %go : tensor<i1> -> ${id}$ {{").unwrap();
                self.end_region(input, depth, "} else {");
                self.end_region(input, depth, "}");
                id
            }
            _ => {
                let (id, carried) = (self.value(&shape), self.value(&shape));
                self.ranked.push(input);
                writeln!(self.body, "%v{id} = tosa.while_loop (%c{id} = %v{input}) : (${input}$) -> ${id}$ {{")
                    .unwrap();
                writeln!(self.body, "tosa.yield %go : tensor<i1> }} do {{ ^body(%v{carried}: ${carried}$):").unwrap();
                self.end_region(carried, depth, "}");
                id
            }
        }
    }

    fn end_region(&mut self, input: Id, depth: i64, end: &str) {
        let id = self.keep_shape(input, depth - 1);
        self.ranked.push(id);
        writeln!(self.body, "tosa.yield %v{id} : ${id}$ {end}").unwrap();
    }
}

fn zero() -> (String, String) {
    ("%zero".into(), "tensor<1xf32>".into())
}

fn tensor(shape: &[i64]) -> String {
    Type::tensor(shape, Type::f32()).to_string()
}

fn result_types(module: &Module) -> Vec<Type> {
    let is_tosa = |op: &OpRef<'_>| op.name().starts_with("tosa.");
    module.walk().filter(is_tosa).flat_map(|op| op.results().types()).collect()
}

/// The static program, and the same with what the bits of `masks` make it forget.
fn both_modules(program: &Program, masks: &[u8]) -> (Module, Module) {
    let forget = |id: Id| {
        let mask = masks[id % masks.len()];
        let size = |(axis, &size): (usize, &i64)| if mask >> axis & 1 == 1 { DYNAMIC } else { size };
        if mask >= 192 && !program.ranked.contains(&id) {
            return "tensor<*xf32>".to_owned();
        }
        tensor(&program.shapes[id].iter().enumerate().map(size).collect::<Vec<_>>())
    };
    let parse = |text: String| {
        let module = context().parse_str(&text).unwrap_or_else(|errors| panic!("{errors}\n{text}"));
        assert!(module.warnings().is_empty(), "{:?}\n{text}", module.warnings());
        module
    };
    (parse(program.text(|id| tensor(&program.shapes[id]))), parse(program.text(forget)))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::with_cases(128) })]

    #[test]
    fn no_inferred_size_contradicts_the_original(choices in vec(any::<u8>(), 200), masks in vec(any::<u8>(), 50)) {
        let (original, forgetful) = both_modules(&Program::new(choices, 6), &masks);
        for pass in ["tosa-infer-shapes", "tosa-specialize"] {
            let mut module = forgetful.clone();
            let outcome = PassManager::new(&context()).strict(true).add(pass, "").unwrap().run(&mut module);
            prop_assert!(outcome.is_ok(), "{pass}: {outcome:?}\n{forgetful}");
            let (inferred, truth) = (result_types(&module), result_types(&original));
            prop_assert_eq!(inferred.len(), truth.len());
            for (inferred, truth) in inferred.into_iter().zip(truth) {
                prop_assert!(compatible_shapes(inferred, truth), "{pass} made {inferred} of {truth}\n{module}");
            }
        }
    }

    #[test]
    fn the_input_shapes_bring_back_the_original(choices in vec(any::<u8>(), 200), masks in vec(any::<u8>(), 50)) {
        let program = Program::new(choices, 6);
        let (original, mut module) = both_modules(&program, &masks);
        let shapes = program.arguments.iter().map(|&id| program.shapes[id].clone()).enumerate();
        let pass = shapes.fold(Specialize::new(), |pass, (index, shape)| pass.argument(index, shape));
        PassManager::new(&context()).add_pass("specialize", pass).run(&mut module).unwrap();
        // The original has a -1 where the pass writes a size, which the verifier then compares with the types.
        let (text, original) = (module.to_string(), original.to_string());
        let is_open = |line: &str| line.contains("const_shape") && line.contains("-1");
        prop_assert_eq!(text.lines().count(), original.lines().count());
        for (line, wanted) in text.lines().zip(original.lines()) {
            prop_assert!(if is_open(wanted) { !is_open(line) } else { line == wanted }, "{text}\n{original}");
        }
    }
}

#[test]
fn shapes_are_inferred_before_the_op_exists() {
    let (context, axis) = (context(), [NamedAttribute::new("axis", Attribute::i32(1))]);
    let infer = |op: &'static mlirs_core::definition::OpDefinition, shapes: &[&[i64]]| {
        let types: Vec<Type> = shapes.iter().map(|shape| Type::tensor(shape, Type::f32())).collect();
        op.infer_return_type_components(&context, None, &types[..], Attributes::from(&axis[..]), RegionRange::default())
            .map(|results| results[0].shape().unwrap().to_vec())
            .map_err(|error| error.message().to_owned())
    };
    assert_eq!(infer(ConcatOp::DEFINITION, &[&[DYNAMIC, 2], &[5, 3]]).unwrap(), [5, 5]);
    assert_eq!(
        infer(ArgMaxOp::DEFINITION, &[&[4]]).unwrap_err(),
        "'tosa.argmax' op has no axis 1 in an operand of rank 1"
    );
}

#[test]
fn every_op_infers_from_any_operands_without_a_panic() {
    let (context, shapes): (_, [&[i64]; 4]) = (context(), [&[], &[i64::MAX], &[0, DYNAMIC, 1], &[i64::MAX; 4]]);
    let modules = mlirs_tests::Case::all_in("ops/tosa").into_iter().map(|case| context.parse_str(&case.text).unwrap());
    for module in modules {
        for op in module.walk().filter(|op| op.definition().infers_shapes()) {
            let infer = |types: &[Type]| {
                let operands = mlirs_core::ValueShapeRange::from(op.operands()).with_types(types);
                op.definition().infer_return_type_components(&context, None, operands, op.attributes(), op.regions())
            };
            let own: Vec<Type> = op.operands().types().collect();
            assert_eq!(infer(&own).unwrap().len(), op.results().len(), "{op}");
            for (index, shape) in (0..own.len()).flat_map(|index| shapes.map(|shape| (index, shape))) {
                let mut types = own.clone();
                types[index] = Type::tensor(shape, Type::f32());
                for error in [infer(&types), infer(&types[..index])].into_iter().filter_map(Result::err) {
                    assert!(error.message().starts_with(&format!("'{}' op ", op.name())), "{error}");
                }
            }
        }
    }
}

#[test]
fn many_functions_are_inferred_alike_on_any_number_of_threads() {
    let function = |size: usize| {
        let (own, open) = (format!("tensor<{size}xf32>"), "tensor<?xf32>");
        format!("func.func @f{size}(%x: {own}) -> {open} {{ %y = tosa.exp %x : ({own}) -> {open} return %y : {open} }}")
    };
    let text: String = (1..=2000).map(function).collect();
    let [alone, shared] = [1, 4].map(|threads| {
        let mut module = context().parse_str(&text).unwrap();
        PassManager::new(&context()).threads(threads).add("tosa-infer-shapes", "").unwrap().run(&mut module).unwrap();
        module.to_string()
    });
    assert!(alone == shared && alone.contains("tensor.cast %0 : tensor<2000xf32> to tensor<?xf32>"));
}

#[test]
fn the_sample_model_becomes_static() {
    let mut module = context().parse_str(include_str!("../../samples/mobilenet_v2.mlir")).unwrap();
    PassManager::new(&context()).add("tosa-specialize", "arg0=4x96x96x3").unwrap().run(&mut module).unwrap();
    let text = module.to_string();
    assert!(!text.contains("?x") && !text.contains("tensor.cast") && text.contains(") -> (tensor<4x10xf32> {"));
}

#[test]
fn bad_options_are_explained() {
    let options =
        ["batch=4", "arg0=4x0", "arg0=4x", "arg0=-1", "arg+1=2", "arg0=2 arg00=2", "arg0=9223372036854775808"];
    let refusal = |options| PassManager::new(&context()).add("tosa-specialize", options).err().unwrap().to_string();
    insta::assert_snapshot!(options.map(refusal).join("\n"));
}
