//! Random builtin types and attributes come back the same from text and from bytecode.

use mlirs_core::base::Name;
use mlirs_core::data::{NamedAttribute, Signedness};
use mlirs_core::numeric::{Float, FloatKind};
use mlirs_core::prelude::*;
use mlirs_core::{DYNAMIC, ParseOptions, Source};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const FLOATS: &str = "f16 bf16 tf32 f32 f64 f80 f128 f8E5M2 f8E4M3 f8E3M4 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ \
                      f8E4M3B11FNUZ f8E8M0FNU f6E2M3FN f6E3M2FN f4E2M1FN";

fn float_kind() -> impl Strategy<Value = FloatKind> {
    select(FLOATS.split(' ').map(|name| FloatKind::from_name(name.as_bytes()).unwrap()).collect::<Vec<_>>())
}

/// A decimal literal is read through `f64`, as in MLIR, so text holds no finer value of a wider type.
fn float() -> impl Strategy<Value = Float> {
    (float_kind(), any::<u64>()).prop_map(|(kind, bits)| match kind.width() {
        ..=64 => Float::from_bits(kind, bits.into()),
        _ => Float::from_f64(kind, f64::from_bits(bits)),
    })
}

fn integer_type() -> impl Strategy<Value = Type> {
    let width = prop_oneof![select(&[1, 8, 16, 32, 64, 128][..]), 1..140u32];
    let signedness = select(&[Signedness::Signless, Signedness::Signed, Signedness::Unsigned][..]);
    (width, signedness).prop_map(|(width, signedness)| Type::integer_with(width, signedness))
}

fn scalar_type() -> impl Strategy<Value = Type> {
    prop_oneof![integer_type(), float_kind().prop_map(Type::float)]
}

fn shape() -> impl Strategy<Value = Option<Vec<i64>>> {
    proptest::option::weighted(0.9, vec(prop_oneof![0..5i64, Just(DYNAMIC), 0..=i64::MAX], 0..4))
}

fn ty() -> impl Strategy<Value = Type> {
    let vector = (vec(1..9i64, 0..3), any::<[bool; 2]>(), scalar_type())
        .prop_map(|(shape, scalable, element)| Type::vector_with(&shape, &scalable, element));
    let element = prop_oneof![scalar_type(), Just(Type::index()), scalar_type().prop_map(Type::complex), vector];
    let shaped = (element, shape(), proptest::option::of(0..3i64), 0..4).prop_map(|(element, shape, number, kind)| {
        let (shape, number) = (shape.as_deref(), number.map(Attribute::i64));
        match kind {
            0 => element,
            1 => Type::tensor_with(shape, element, number),
            2 => Type::memref_with(shape, element, None, number),
            _ => Type::memref_with(shape, element, shape.map(|strides| Attribute::strided(strides, -1)), number),
        }
    });
    shaped.prop_recursive(3, 24, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..20).prop_map(|members| Type::tuple(&members)),
            (vec(inner.clone(), 0..3), vec(inner, 0..3))
                .prop_map(|(inputs, results)| Type::function(&inputs, &results)),
        ]
    })
}

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![vec(any::<u8>(), 1..6), "[a-z_0-9.$ ]{1,5}".prop_map(String::into_bytes)]
}

fn dense() -> impl Strategy<Value = Attribute> {
    let shape = prop_oneof![vec(0..4i64, 0..4), vec(95..110i64, 1)];
    (scalar_type(), shape, vec(any::<i128>(), 1..12)).prop_map(|(element, shape, seeds)| {
        let ty = Type::tensor(&shape, element);
        let number = |&seed: &i128| match element.float_kind() {
            Some(kind) => Attribute::from_float(Float::from_f64(kind, f64::from(seed as i16) / 7.0)),
            None => Attribute::integer(element, seed),
        };
        let values: Vec<_> = seeds.iter().cycle().take(ty.num_elements().unwrap() as usize).map(number).collect();
        Attribute::dense_from_attributes(ty, &values).unwrap()
    })
}

fn location() -> impl Strategy<Value = Attribute> {
    let place = || (0..3u32, prop_oneof![0..3u32, any::<u32>()]);
    let file =
        (bytes(), place(), place()).prop_map(|(file, start, end)| Attribute::file_range_location(&*file, start, end));
    prop_oneof![Just(Attribute::unknown_location()), file].prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            (bytes(), inner.clone()).prop_map(|(name, child)| Attribute::name_location(name, Some(child))),
            (inner.clone(), inner.clone()).prop_map(|(callee, caller)| Attribute::call_site_location(callee, caller)),
            (vec(inner, 0..3), any::<bool>()).prop_map(|(parts, has_metadata)| Attribute::fused_location(
                &parts,
                has_metadata.then(Attribute::unit)
            )),
        ]
    })
}

fn attribute() -> impl Strategy<Value = Attribute> {
    let leaf = prop_oneof![
        Just(Attribute::unit()),
        (integer_type(), any::<i128>(), 0..128).prop_map(|(ty, value, shift)| Attribute::integer(ty, value >> shift)),
        float().prop_map(Attribute::from_float),
        (bytes(), prop_oneof![Just(Type::none()), scalar_type()])
            .prop_map(|(text, ty)| Attribute::typed_string(text, ty)),
        (bytes(), vec(bytes(), 0..3)).prop_map(|(root, nested)| Attribute::nested_symbol_ref(root, nested)),
        vec(any::<i64>(), 0..4).prop_map(|values| Attribute::i64_array(&values)),
        vec(any::<f32>(), 0..4).prop_map(|values| Attribute::dense_array(Type::f32(), &values).unwrap()),
        dense(),
        location(),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        let entry = (bytes(), inner.clone()).prop_map(|(name, value)| NamedAttribute::new(Name::new(name), value));
        prop_oneof![vec(inner, 0..4).prop_map(Attribute::array), vec(entry, 0..4).prop_map(Attribute::dictionary)]
    })
}

/// Checks its text without aliases, its text with them, and its bytecode.
fn comes_back(attribute: &Attribute) {
    let read = |bytes: &[u8]| {
        let module = Context::new().parse(&Source::new("random", bytes), &ParseOptions::default()).unwrap();
        assert_eq!(module.root().attribute("random.value"), Some(attribute));
        module
    };
    let module = read(format!("module attributes {{random.value = {attribute}}} {{}}").as_bytes());
    read(module.to_string().as_bytes());
    let mut bytecode = Vec::new();
    module.write_bytecode(&mut bytecode).unwrap();
    read(&bytecode);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn types_come_back(ty in ty()) {
        comes_back(&Attribute::from_type(ty));
    }

    #[test]
    fn attributes_come_back(attribute in attribute()) {
        comes_back(&attribute);
    }

    #[test]
    fn floats_come_back_bit_for_bit(floats in vec(float(), 20)) {
        comes_back(&Attribute::array(floats.into_iter().map(Attribute::from_float).collect()));
    }
}
