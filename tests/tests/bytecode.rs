//! Files of every version open, and no damage to one gets past an error.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use mlirs_core::prelude::*;
use mlirs_core::{Dialect, Limits, OperationState, ParseOptions, PrintOptions, Source};
use mlirs_tests::{bytecode, context, parse, print};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const FILES: [&str; 8] =
    ["mlirs-0.1.0", "version-0", "version-1", "version-2", "version-3", "version-4", "version-5", "version-6"];

fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("binaries/bytecode").join(name)).unwrap()
}

fn sample() -> Module {
    parse(&Source::new("sample.mlir", &stored("sample.mlir"))).unwrap()
}

fn in_full(module: &Module) -> String {
    print(module, &PrintOptions::default().generic(true).debug_info(true))
}

fn bytecode_of(text: &str) -> Vec<u8> {
    bytecode(&parse(&Source::new("a", text.as_bytes())).unwrap())
}

fn refusal(context: &Context, bytes: &[u8], options: &ParseOptions) -> String {
    context.parse(&Source::new("file.mlirbc", bytes), options).unwrap_err().to_string()
}

/// Changes the one place where `bytes` hold `old`.
fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(old)).collect();
    let [at] = places[..] else { panic!("{old:?} is at {places:?}") };
    [&bytes[..at], new, &bytes[at + old.len()..]].concat()
}

#[test]
fn files_of_every_release_and_version_open_whole() {
    let expected = in_full(&sample());
    for name in FILES {
        let module = parse(&Source::new(name, &stored(&format!("{name}.mlirbc"))));
        assert_eq!(in_full(&module.unwrap_or_else(|errors| panic!("{errors}"))), expected, "{name}");
    }
}

#[test]
fn every_version_is_written() {
    let (sample, mut bytes) = (sample(), Vec::new());
    for version in 0..=6 {
        bytes.clear();
        sample.write_bytecode_version(version, &mut bytes).unwrap();
        assert_eq!(u64::from(bytes[4] >> 1), version);
        assert_eq!(in_full(&parse(&Source::new("again", &bytes)).unwrap()), in_full(&sample), "{version}");
    }
    assert_eq!(sample.write_bytecode_version(7, &mut bytes).unwrap_err().kind(), ErrorKind::InvalidInput);
    let with_properties = parse(&Source::new("a", b"\"a.b\"() <{c = 1}> : () -> ()")).unwrap();
    assert_eq!(with_properties.write_bytecode_version(4, &mut bytes).unwrap_err().kind(), ErrorKind::InvalidData);
}

#[test]
fn the_same_module_gives_the_same_bytes() {
    assert_eq!(bytecode(&sample()), bytecode(&sample()));
}

#[test]
fn large_data_travels_and_blobs_are_aligned() {
    let data = "0123456789ABCDEF".repeat(1000);
    let text = format!(
        r#"module attributes {{a.dense = dense<"0x{data}"> : tensor<8000xi8>, a.blob = dense_resource<key> : tensor<4xi8>}} {{}}
           {{-# dialect_resources: {{builtin: {{key: "0x00100000DEADBEEF"}}}} #-}}"#
    );
    let module = context().parse_str(&text).unwrap();
    let bytes = bytecode(&module);
    assert_eq!(bytes.windows(4).position(|window| window == b"\xDE\xAD\xBE\xEF").unwrap() % 4096, 0);
    assert_eq!(in_full(&parse(&Source::new("again", &bytes)).unwrap()), in_full(&module));
}

#[test]
fn a_thousand_levels_travel_on_a_small_stack() {
    let (open, close) = ("[".repeat(1000), "]".repeat(1000));
    let text = format!("{} \"a.b\"() {{c = {open}{close}}} : () -> () {}", "module {".repeat(1000), "}".repeat(1000));
    let travel = move || parse(&Source::new("deep", &bytecode_of(&text))).unwrap().walk().count();
    assert_eq!(std::thread::Builder::new().stack_size(2 << 20).spawn(travel).unwrap().join().unwrap(), 1001);
}

#[test]
fn the_limits_hold_as_for_text() {
    let mut limits = Limits::default();
    (limits.nesting, limits.integer_width, limits.elements_bytes, limits.literal_length) = (4, 100, 2, 5);
    let options = ParseOptions::default().limits(limits);
    let with_value = |value: &str| format!("module attributes {{a.b = {value}}} {{}}");
    for (text, limit) in [
        ("module {".repeat(5) + &"}".repeat(5), "nesting limit of 4"),
        (with_value("[[[[[]]]]]"), "nesting limit of 4"),
        (with_value("i101"), "limited to 100 bits"),
        (with_value("dense<[1, 2, 3]> : tensor<3xi8>"), "elements limit of 2"),
        (with_value("123456789"), "length limit of 5"),
    ] {
        let message = refusal(&context(), &bytecode_of(&text), &options);
        assert!(message.contains(limit), "{text}: {message}");
    }
}

mod older {
    use mlirs_core::constraints::{I64Attr, StringAttr};

    mlirs_core::ops! {
        pub static OPS;
        { /** Gains an attribute. */ GrownOp "demo.grown"; } { attributes { first: I64Attr } }
        { /** Its attribute changes its kind. */ ChangedOp "demo.changed"; } { attributes { value: StringAttr } }
    }
}

mod newer {
    use mlirs_core::constraints::I64Attr;

    mlirs_core::ops! {
        pub static OPS;
        { /** Has gained one. */ GrownOp "demo.grown"; } { attributes { first: I64Attr, second[?]: I64Attr } }
        { /** Has changed. */ ChangedOp "demo.changed"; } { attributes { value: I64Attr } }
    }
}

#[test]
fn properties_that_do_not_fit_are_never_guessed() {
    static OLDER: Dialect = Dialect::new("demo").ops(&[older::OPS]);
    static NEWER: Dialect = Dialect::new("demo").ops(&[newer::OPS]);
    let written = |text| {
        let bytes = bytecode(&Context::new().with(&NEWER).parse_str(text).unwrap());
        replaced(&bytes, concat!("mlirs", env!("CARGO_PKG_VERSION")).as_bytes(), b"MLIR99")
    };
    let grown = written(r#""demo.grown"() <{first = 1, second = 2}> : () -> ()"#);
    let changed = written(r#""demo.changed"() <{value = 1}> : () -> ()"#);
    let (older, options) = (Context::new().with(&OLDER), ParseOptions::default().allow_unregistered_dialects(true));
    let messages = [(&older, &grown), (&older, &changed), (&Context::new(), &grown)];
    insta::assert_snapshot!(messages.map(|(context, bytes)| refusal(context, bytes, &options)).join("\n"));
}

#[test]
fn refusals_name_their_cause() {
    let (file, options) = (stored("version-6.mlirbc"), ParseOptions::default().allow_unregistered_dialects(true));
    let unverified = context().parse(&Source::new("a", b"func.func @f()"), &options.clone().verify(false)).unwrap();
    // The code of an array, one item, and the index of that item.
    let nested =
        replaced(&bytecode_of("module attributes {a.b = [[]]} {}"), b"\x01\x01\x01\x03\x03", b"\x01\x01\x01\x03\x05");
    let messages = [
        refusal(&context(), &replaced(&file, b"R\x0DMLIR", b"R\x0FMLIR"), &options),
        refusal(&context(), &file[..300], &options),
        refusal(&context(), &file, &ParseOptions::default()),
        refusal(&context(), &replaced(&file, b"strided<[2]>", b"strided<[2)>"), &options),
        refusal(&context(), &nested, &options),
        refusal(&context(), &bytecode(&unverified), &options),
    ];
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn what_the_format_cannot_hold_is_refused_before_any_output() {
    let mut without_attribute = Module::new(&context());
    without_attribute.edit().insert(OperationState::new(context().op("func.func").unwrap())).unwrap();
    let unverified = |text: &str| {
        let options = ParseOptions::default().allow_unregistered_dialects(true).verify(false);
        context().parse(&Source::new("a", text.as_bytes()), &options).unwrap()
    };
    let far_aligned = r#"{-# external_resources: {tool: {key: "0x0000008000"}} #-}"#;
    for (module, cause) in [
        (without_attribute, "requires attribute 'function_type'"),
        (
            unverified(r#"%x = "a.b"() : () -> i1 module { "a.c"(%x) : (i1) -> () }"#),
            "not defined in a region around it",
        ),
        (unverified(far_aligned), "alignment limit"),
    ] {
        let mut output = Vec::new();
        let error = module.write_bytecode(&mut output).unwrap_err();
        assert_eq!((error.kind(), output.len()), (ErrorKind::InvalidData, 0));
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_with_the_offset() {
    let (context, options) = (context(), ParseOptions::default().allow_unregistered_dialects(true));
    for file in [stored("version-0.mlirbc"), stored("version-6.mlirbc"), bytecode(&sample())] {
        for length in 4..file.len() {
            let message = refusal(&context, &file[..length], &options);
            assert!(message.starts_with("file.mlirbc:0:0: error: at byte "), "{length}: {message}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    /// Most numbers are one odd byte, so changes that keep the lowest bit get furthest.
    #[test]
    fn a_damaged_file_is_refused_or_is_a_module_like_any_other(
        name in select(&FILES[..]),
        changes in vec((any::<Index>(), prop_oneof![any::<u8>(), (1..8u8).prop_map(|bits| bits << 1)]), 1..3),
    ) {
        let mut file = stored(&format!("{name}.mlirbc"));
        for (place, bits) in changes {
            *place.get_mut(&mut file[4..]) ^= bits;
        }
        match parse(&Source::new("damaged", &file)) {
            Ok(module) => {
                print(&module, &PrintOptions::default());
                let again = parse(&Source::new("again", &bytecode(&module))).unwrap();
                prop_assert_eq!(in_full(&again), in_full(&module));
            }
            Err(errors) => prop_assert!(errors.iter().all(|error| error.position().is_some())),
        }
    }
}
