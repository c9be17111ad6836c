//! The types: handles that the runtime gives out, and matrices that a subgroup holds together.

use mlirs_core::definition::Enumeration;
use mlirs_core::{AsmParser, AsmPrinter, Diagnostic, DialectType, Result, Type, TypeConstraint, TypeDefinition};

use crate::syntax::Rule;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident $spelling:literal, $constraint:ident $description:literal;)*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct $name;

            impl DialectType for $name {
                const NAME: &str = $spelling;

                fn print(&self, _: &mut dyn AsmPrinter) {}
            }

            pub(crate) const $constraint: TypeConstraint =
                TypeConstraint::new($description, Type::is::<$name>).implied(|| Type::new($name));
        )*

        pub(crate) static ALL: &[&TypeDefinition] = &[
            &TypeDefinition::new(MMAMatrixType::NAME, Rule::matrix_type.id(), parse_matrix),
            $(&TypeDefinition::new($spelling, Rule::nothing.id(), |_| Ok(Type::new($name))),)*
        ];
    };
}

handles! {
    /// `!gpu.async.token`: the end of an op that the host does not wait for.
    AsyncTokenType "gpu.async.token", TOKEN "async token type";
    /// `!gpu.sparse.dntensor_handle`: a dense vector or matrix of the sparse library.
    SparseDnTensorHandleType "gpu.sparse.dntensor_handle", DENSE "dense tensor handle type";
    /// `!gpu.sparse.spmat_handle`: a sparse matrix.
    SparseSpMatHandleType "gpu.sparse.spmat_handle", SPARSE "sparse matrix handle type";
    /// `!gpu.sparse.spgemmop_handle`: the state of a product of two sparse matrices.
    SparseSpGEMMOpHandleType "gpu.sparse.spgemmop_handle", PRODUCT "SpGEMM operation handle type";
}

mlirs_core::enumeration! {
    /// The place of a matrix in `C += A * B`.
    pub enum MatrixRole in 32, "one of AOp, BOp or COp" { A "AOp" = 0, B "BOp" = 1, C "COp" = 2 }
}

/// `!gpu.mma_matrix<16x16xf16, "AOp">`: a matrix whose elements are spread over the threads of a subgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MMAMatrixType {
    shape: [i64; 2],
    element: Type,
    role: MatrixRole,
}

impl MMAMatrixType {
    /// Fails on a negative size, and on elements that no matrix unit takes.
    pub fn new(shape: [i64; 2], element: Type, role: MatrixRole) -> Result<Self> {
        if shape.iter().any(|&size| size < 0) {
            return Err(Diagnostic::error("MMAMatrixType cannot have a negative size"));
        }
        let is_word = element.is_integer() && element.bit_width() == Some(32);
        if !(is_byte_with_sign(element) || is_word || is_matrix_float(element)) {
            return Err(Diagnostic::error("MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64"));
        }
        Ok(Self { shape, element, role })
    }

    /// How many rows and columns it has.
    pub fn sizes(&self) -> [i64; 2] {
        self.shape
    }

    /// The type of its elements.
    pub fn element(&self) -> Type {
        self.element
    }

    /// Its place in a product.
    pub fn role(&self) -> MatrixRole {
        self.role
    }
}

impl DialectType for MMAMatrixType {
    const NAME: &str = "gpu.mma_matrix";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<{}x{}x{}, \"{}\">", self.shape[0], self.shape[1], self.element, self.role);
    }
}

pub(crate) fn is_byte_with_sign(ty: Type) -> bool {
    (ty.is_signed_integer() || ty.is_unsigned_integer()) && ty.bit_width() == Some(8)
}

pub(crate) fn is_matrix_float(ty: Type) -> bool {
    [Type::f16(), Type::f32(), Type::f64()].contains(&ty)
}

fn parse_matrix(parser: &mut dyn AsmParser) -> Result<Type> {
    let (shape, element) = ([parser.parse_dimension()?, parser.parse_dimension()?], parser.parse_type()?);
    let role = MatrixRole::from_name(parser.parse_string()?);
    let role = role.ok_or_else(|| parser.emit_error("operand expected to be one of AOp, BOp or COp"))?;
    MMAMatrixType::new(shape, element, role).map(Type::new)
}
