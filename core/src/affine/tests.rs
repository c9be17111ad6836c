use super::{AffineBinaryOp as Op, AffineExpr, AffineMap};

const I: AffineExpr = AffineExpr::dim(0);
const J: AffineExpr = AffineExpr::dim(1);
const N: AffineExpr = AffineExpr::symbol(0);

#[test]
fn operators_simplify_as_mlir_does() {
    for (expr, text) in [
        (I + 2 + J + N + 3, "d0 + d1 + s0 + 5"),
        (J + I, "d0 + d1"),
        (I * 2 + I, "d0 * 3"),
        (I - (J + N), "d0 - (d1 + s0)"),
        (I - J * 4 - 1, "d0 - d1 * 4 - 1"),
        (I * 2 * N, "(d0 * s0) * 2"),
        (I - I.floor_div(4) * 4, "d0 mod 4"),
        (I - I.floor_div(N) * N, "d0 mod s0"),
        ((I * 8 + J).modulo(8).modulo(2), "d1 mod 2"),
        ((I * 8).ceil_div(4), "d0 * 2"),
        ((-N).floor_div(7) + 33, "(-s0) floordiv 7 + 33"),
        (I + (I.floor_div(N) * N - 1), "d0 + (d0 floordiv s0) * s0 - 1"),
    ] {
        assert_eq!(expr.to_string(), text);
    }
}

#[test]
fn nothing_wraps() {
    for (expr, text) in [
        (I * (1 << 62) * 4, "(d0 * 4611686018427387904) * 4"),
        (I + i64::MAX + 1, "d0 + 9223372036854775807 + 1"),
        (I + i64::MIN, "d0 + (-9223372036854775807 - 1)"),
        (AffineExpr::constant(i64::MIN).floor_div(-1), "(-9223372036854775807 - 1) floordiv -1"),
    ] {
        assert_eq!(expr.to_string(), text);
        assert_eq!(expr.simplified(), expr);
    }
}

#[test]
fn flattening_gathers_terms_and_cancels_factors() {
    for (expr, text) in [
        ((I + J) * 3 - J, "d0 * 3 + d1 * 2"),
        ((I * 2 + J * 6).ceil_div(4), "(d0 + d1 * 3) ceildiv 2"),
        (I.modulo(4) + I.floor_div(4) * 4, "d0"),
        ((I * N + N).floor_div(N), "d0 + 1"),
        ((N * 42 + N.ceil_div(2)).ceil_div(N), "43"),
        ((I - I.modulo(N)).modulo(N), "0"),
    ] {
        assert_eq!(expr.simplified().to_string(), text);
    }
}

#[test]
fn simplification_keeps_the_value() {
    fn random(next: &mut impl FnMut(u64) -> u64, depth: u32, point: [i64; 3]) -> (AffineExpr, Option<i64>) {
        if depth == 0 || next(5) == 0 {
            let (choice, constant) = (next(6) as usize, [-4, -1, 0, 1, 2, 2, 4, 4, 8][next(9) as usize]);
            return [I, J, N]
                .get(choice)
                .map_or((constant.into(), Some(constant)), |input| (input.clone(), Some(point[choice])));
        }
        let op = [Op::Add, Op::Add, Op::Mul, Op::Mod, Op::FloorDiv, Op::CeilDiv][next(6) as usize];
        let (left, right) =
            (random(next, depth - 1, point), random(next, if op == Op::Add { depth - 1 } else { 0 }, point));
        (AffineExpr::binary(op, left.0, right.0), left.1.zip(right.1).and_then(|(left, right)| op.apply(left, right)))
    }
    let mut state = 1u64;
    let mut next = |bound| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) % bound
    };
    for _ in 0..20_000 {
        let point = [next(41) as i64 - 20, next(41) as i64 - 20, next(9) as i64 + 1];
        if let (expr, value @ Some(_)) = random(&mut next, 4, point) {
            assert_eq!(expr.evaluate(&point[..2], &point[2..]), value, "{expr} at {point:?}");
            assert_eq!(expr.simplified().evaluate(&point[..2], &point[2..]), value, "{expr} at {point:?}");
        }
    }
}

#[test]
fn a_long_sum_fits_a_small_stack() {
    let sum = || (1..100_000).fold(I, |sum, position| sum + AffineExpr::dim(position % 2) * 2);
    let long = sum();
    assert!(long == sum());
    assert_eq!(long.to_string().len(), 2 + 9 * 99_999);
    assert_eq!(long.replace(&[J, I], &[]).simplified().to_string(), "d0 * 100000 + d1 * 99999");
}

#[test]
fn nested_remainders_do_not_blow_up() {
    let nested = (101..121).fold(I, |inner, modulus| (inner * 3 + I).modulo(modulus));
    assert!(nested.simplified() == nested);
}

#[test]
fn maps_compose() {
    let (outer, inner) = (AffineMap::new(2, 1, vec![I + J * N]), AffineMap::new(1, 1, vec![I + N, I * 2]));
    assert_eq!(outer.compose(&inner).unwrap().to_string(), "(d0)[s0, s1] -> (d0 + s1 + (d0 * s0) * 2)");
    assert_eq!(inner.compose(&inner), None);
    assert!(AffineMap::new(2, 0, vec![J, I]).is_permutation() && !AffineMap::new(2, 0, vec![J, J]).is_permutation());
}
