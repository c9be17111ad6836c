//! Models to `.tosa` files and back.

use std::collections::BTreeSet;

use mlirs_core::{Module, Operation, PrintOptions, Source};
use mlirs_dialect_std::func::FuncOp;
use mlirs_dialect_tosa::DIALECT;
use mlirs_dialect_tosa::flatbuffer::{SerializeOptions, serialize, serialize_with};
use mlirs_tests::tosa::{export, import, stored};
use mlirs_tests::{bytecode, parse, print};

fn stored_text(name: &str) -> Module {
    parse(&Source::new(name, &stored(name))).unwrap()
}

/// The first line of each diagnostic, and what comes back from the file if there is one. That must write the same file.
fn outcome(text: &str, options: &SerializeOptions) -> String {
    let (diagnostics, back) = match export(text, options) {
        Err(errors) => (errors.to_vec(), String::new()),
        Ok(file) => {
            let back = import(file.bytes()).unwrap().to_string();
            assert!(export(&back, options).unwrap().bytes() == file.bytes(), "{back}");
            (file.warnings().to_vec(), back)
        }
    };
    let lines = diagnostics.iter().map(|each| format!("{}: {}\n", each.severity(), each.message()));
    lines.chain([back]).collect()
}

fn outcomes(cases: &[(&str, String)], options: &SerializeOptions) -> String {
    cases.iter().map(|(name, text)| format!("// {name}\n{}\n", outcome(text, options).trim_end())).collect()
}

fn constant(values: &str, ty: &str) -> String {
    format!(r#"func.func @main() {{ %0 = "tosa.const"() <{{values = {values} : {ty}}}> : () -> {ty} return }}"#)
}

fn resource(ty: &str, hex: &str) -> String {
    let blob = format!(r#"{{-# dialect_resources: {{ builtin: {{ w: "0x01000000{hex}" }} }} #-}}"#);
    format!("{}\n{blob}", constant("dense_resource<w>", ty))
}

fn unary(op: &str, attributes: &str, input: &str, output: &str) -> String {
    format!("func.func @main(%x: {input}) {{ %0 = {op} %x {{{attributes}}} : ({input}) -> {output} return }}")
}

fn rescale_of_unsigned(is_stated: bool) -> String {
    format!(
        "func.func @main(%x: tensor<2xui8>, %m: tensor<1xi32>, %s: tensor<1xi8>) {{
           %0 = tosa.rescale %x, %m, %s, %s, %s {{scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false,
             input_unsigned = {is_stated}, output_unsigned = false}}
             : (tensor<2xui8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
           return
         }}"
    )
}

const CAPTURES: &str = r#"
    func.func @main(%n: tensor<i32>, %step: tensor<i32>) -> tensor<i32> {
      %zero = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> tensor<i32>
      %last = tosa.while_loop (%i = %zero) : (tensor<i32>) -> tensor<i32> {
        %more = tosa.greater %n, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
        tosa.yield %more : tensor<i1>
      } do {
      ^bb0(%i: tensor<i32>):
        %grows = tosa.greater %step, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
        %next = tosa.cond_if %grows : tensor<i1> -> tensor<i32> {
          %sum = tosa.add %i, %step : (tensor<i32>, tensor<i32>) -> tensor<i32>
          tosa.yield %sum : tensor<i32>
        } else {
          tosa.yield %n : tensor<i32>
        }
        tosa.yield %next : tensor<i32>
      }
      return %last : tensor<i32>
    }"#;

#[test]
fn every_operator_comes_back_as_it_was() {
    let module = stored_text("operators.mlir");
    let body = |function: FuncOp<'_>| function.as_op().to_string().lines().skip(1).collect::<Vec<_>>().join("\n");
    for function in module.walk().filter_map(Operation::cast::<FuncOp>) {
        let name = str::from_utf8(function.sym_name()).unwrap();
        let file = serialize_with(&module, &SerializeOptions::default().function(name)).unwrap();
        let back = import(file.bytes()).unwrap();
        assert_eq!(body(back.root().symbol("main").unwrap().cast().unwrap()), body(function));
        let version = back.root().attribute("tosa.fbs_version").unwrap().as_str();
        assert_eq!(version, Some(if name.starts_with("draft") { "1.1.0d" } else { "1.0.0" }), "{name}");
    }

    let written: BTreeSet<_> = module.walk().map(Operation::name).collect();
    let others: Vec<_> = DIALECT.op_definitions().map(|op| op.name()).filter(|op| !written.contains(op)).collect();
    assert_eq!(others, ["tosa.apply_scale"]);
}

#[test]
fn what_each_writer_wrote_opens() {
    let with_locations = PrintOptions::default().debug_info(true).local_scope(true);
    for name in ["mlirs", "tosa-translate"] {
        insta::assert_snapshot!(name, print(&import(&stored(&format!("{name}.tosa"))).unwrap(), &with_locations));
    }
}

#[test]
fn names_survive_text_and_bytecode() {
    let original = import(&stored("tosa-translate.tosa")).unwrap();
    for saved in [original.to_string().into_bytes(), bytecode(&original)] {
        let file = serialize(&parse(&Source::new("saved", &saved)).unwrap()).unwrap();
        assert_eq!(import(&file).unwrap().to_string(), original.to_string());
    }
}

#[test]
fn a_file_depends_neither_on_the_path_nor_on_the_layout_of_its_text() {
    let moved = [b"\n\n", &*stored("sample.mlir")].concat();
    let moved = serialize(&parse(&Source::new("elsewhere.mlir", &moved)).unwrap()).unwrap();
    assert!(moved == serialize(&stored_text("sample.mlir")).unwrap());
}

#[test]
fn text_with_the_identifier_in_its_place_is_text() {
    assert!(import(b"//  TOSA model\nmodule {}").is_ok());
}

#[test]
fn models_as_exporters_write_them() {
    let named = |arguments: &str, results: &str, attributes: &str| {
        format!(
            r#"func.func @main({arguments}) -> ({results}) attributes {{{attributes}}} {{
                 %0 = tosa.abs %x {{tosa.tensor_name = "x"}} : (tensor<i32>) -> tensor<i32>
                 %1 = tosa.abs %0 : (tensor<i32>) -> tensor<i32>
                 return %1, %1, %x : tensor<i32>, tensor<i32>, tensor<i32>
               }}"#
        )
    };
    let three = "tensor<i32>, tensor<i32>, tensor<i32>";
    let calls = r#"
        tosa.variable @unused : tensor<2xf32>
        func.func private @unused_too(%x: tensor<2xf64>) { return }
        func.func @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
          %0 = tosa.add %x, %x {tosa.tensor_name = "sum"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
          return %0 : tensor<2xf32>
        }
        func.func @forward() -> tensor<?xf32> attributes {torch.assume_strict_symbolic_shapes} {
          %0 = arith.constant dense<1.0> : tensor<2xf32>
          %1 = call @twice(%0) : (tensor<2xf32>) -> tensor<2xf32>
          %2 = call @twice(%1) : (tensor<2xf32>) -> tensor<2xf32>
          %3 = tensor.cast %2 : tensor<2xf32> to tensor<?xf32>
          return %3 : tensor<?xf32>
        }"#;
    let clash = "tosa.variable @main = dense<1> : tensor<1xi8>
        func.func @f() { %0 = tosa.variable_read @main : tensor<1xi8> return }";
    let cases = [
        ("no names", named("%x: tensor<i32>", three, "")),
        (
            "TFLite's names",
            named("%x: tensor<i32>", three, r#"tf.entry_function = {inputs = "x", outputs = "a:0,b,c"}"#),
        ),
        ("calls, casts and other constants", calls.into()),
        ("a variable called main", clash.into()),
        ("no rank", unary("tosa.abs", "", "tensor<*xf32>", "tensor<*xf32>")),
        ("a resource", resource("tensor<2xi16>", "0100FEFF")),
        ("a resource of i4", resource("tensor<3xi4>", "01FE07")),
        ("a sparse constant", constant("sparse<[[0, 1], [1, 0], [0, 1]], [5, -7, 9]>", "tensor<2x2xi16>")),
    ];
    insta::assert_snapshot!(outcomes(&cases, &SerializeOptions::default()));
}

#[test]
fn what_no_target_accepts_is_written_only_leniently() {
    let quantized = "tensor<2x!quant.uniform<i8:f32, 0.5:-3>>";
    let cases = [
        ("values from outside a region", CAPTURES.into()),
        ("a quantized type", unary("tosa.clamp", "min_val = -3 : i8, max_val = 9 : i8", quantized, quantized)),
        ("an unsigned type", rescale_of_unsigned(true)),
    ];
    for (name, text) in &cases {
        assert!(export(text, &SerializeOptions::default()).is_err(), "{name}");
    }
    insta::assert_snapshot!(outcomes(&cases, &SerializeOptions::default().lenient(true)));
}

#[test]
fn a_rank_that_the_reference_model_refuses_gets_a_warning() {
    let warnings = |ty: &str| {
        let file = export(&constant("dense<1>", ty), &SerializeOptions::default()).unwrap();
        import(file.bytes()).unwrap().warnings().iter().map(|each| each.message().to_owned()).collect::<String>()
    };
    assert_eq!(warnings("tensor<1x1x1x1x1x1xi8>"), "");
    assert!(warnings("tensor<1x1x1x1x1x1x1xi8>").contains("has rank 7, and the reference model takes 6"));
}

#[test]
fn the_target_of_the_module_plays_no_part() {
    let target =
        r#"#tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = []>"#;
    let text =
        format!("module attributes {{tosa.target_env = {target}}} {{ {} }}", constant("dense<1.0>", "tensor<bf16>"));
    assert!(export(&text, &SerializeOptions::default()).is_ok());
}

#[test]
fn what_a_file_cannot_hold_is_refused_even_leniently() {
    let doubling = |level: usize| {
        let calls = format!("call @f{0}() : () -> ()\ncall @f{0}() : () -> ()", level + 1);
        format!("func.func @f{level}() {{ {} return }}\n", if level < 60 { &calls } else { "" })
    };
    let pool = "kernel = array<i64: 1, 1>, stride = array<i64: 1, 4294967296>, pad = array<i64: 0, 0, 0, 0>";
    let (image, encoded) = ("tensor<1x1x1x1xf32>", r#"tensor<2xf32, "csr">"#);
    let twins = r#"func.func @main(%a: tensor<i8> {tosa.tensor_name = "x"}, %b: tensor<i8> {tosa.tensor_name = "x"}) { return }"#;
    let cases = [
        ("elided weights", constant("dense_resource<__elided__>", "tensor<2xf32>")),
        ("a short resource", resource("tensor<2xi16>", "0100")),
        ("a huge splat", constant("dense<1.0>", "tensor<2000000000x2000000000xf32>")),
        ("f64", constant("dense<1.0>", "tensor<f64>")),
        ("an encoding", unary("tosa.abs", "", encoded, encoded)),
        ("a wide size", unary("tosa.abs", "", "tensor<2147483648xf32>", "tensor<2147483648xf32>")),
        ("a wide attribute", unary("tosa.max_pool2d", pool, image, image)),
        ("unsigned arithmetic", unary("tosa.cast", "", "tensor<2xui8>", "tensor<2xf32>")),
        ("a sign that only the type states", rescale_of_unsigned(false)),
        ("another dialect", "func.func @main(%x: tensor<f32>) { %0 = arith.negf %x : tensor<f32> return }".into()),
        ("a name that is no string", unary("tosa.abs", "tosa.tensor_name = 1", image, image)),
        ("one name twice", twins.into()),
        ("no function", "module {}".into()),
        ("two functions", "func.func @a() { return } func.func @b() { return }".into()),
        ("two blocks", "func.func @main() { cf.br ^end ^end: return }".into()),
        ("no body", "func.func private @f() func.func @main() { call @f() : () -> () return }".into()),
        ("recursion", "func.func @main() { call @main() : () -> () return }".into()),
        ("calls that double", (0..=60).map(doubling).collect()),
        ("no version", r#"module attributes {tosa.fbs_version = "one"} { func.func @main() { return } }"#.into()),
    ];
    insta::assert_snapshot!(outcomes(&cases, &SerializeOptions::default().lenient(true)));
}
