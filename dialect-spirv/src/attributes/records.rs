//! The attributes that are written as `<name = value, ...>`, in any order.

use mlirs_core::{AsmParser, AsmPrinter, Attribute, AttributeDefinition, Diagnostic, DialectAttribute, Result, Type};

use super::environment::print_list;
use crate::syntax::{Rule, parse_word};
use crate::{LinkageType, LoadCacheControl, Scope, StoreCacheControl};

/// Declares a record whose fields either all have a default, each with a setter, or are all given to `new`.
macro_rules! record {
    ($(#[$doc:meta])* $record:ident $name:literal $rule:ident {
        $($(#[$field_doc:meta])* $field:ident: $ty:ty $(= $default:expr => $setter:ident)?,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $record {
            $($field: $ty,)+
        }

        record! { @construct $record $($field: $ty $(= $default => $setter)?,)+ }

        impl $record {
            pub(crate) const DEFINITION: AttributeDefinition = AttributeDefinition::new($name, Rule::$rule.id(), |parser| {
                $(let mut $field = None;)+
                while parser.at(Rule::keyword) {
                    let is_repeated = match parser.parse_keyword()? {
                        $(stringify!($field) => $field.replace(Field::parse(parser)?).is_some(),)+
                        _ => true,
                    };
                    if is_repeated {
                        return Err(parser.emit_error("this parameter is given twice"));
                    }
                }
                Ok(Self { $($field: $field$(.or_else(|| Some($default)))?.ok_or_else(|| missing(parser, stringify!($field)))?,)+ }.into())
            });

            $($(#[$field_doc])* pub fn $field(&self) -> &$ty { &self.$field })+
        }

        impl DialectAttribute for $record {
            const NAME: &'static str = $name;

            fn print(&self, printer: &mut dyn AsmPrinter) {
                let mut separators = std::iter::once("").chain(std::iter::repeat(", "));
                printer.write_str("<");
                $(if true $(&& self.$field != $default)? {
                    write!(printer, "{}{} = ", separators.next().unwrap_or_default(), stringify!($field));
                    Field::print(&self.$field, printer);
                })+
                printer.write_str(">");
            }
        }
    };

    (@construct $record:ident $($field:ident: $ty:ty,)+) => {
        impl $record {
            /// The parameters are in the order of the text.
            #[allow(clippy::too_many_arguments)]
            pub fn new($($field: $ty),+) -> Self {
                Self { $($field),+ }
            }
        }
    };

    (@construct $record:ident $($field:ident: $ty:ty = $default:expr => $setter:ident,)+) => {
        impl Default for $record {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        impl $record {$(
            #[doc = concat!("Sets `", stringify!($field), "`.")]
            #[must_use]
            pub fn $setter(self, $field: $ty) -> Self {
                Self { $field, ..self }
            }
        )+}
    };
}

record! {
    /// `#spirv.entry_point_abi<workgroup_size = [8, 8, 1]>`: how a function is run as an entry point.
    EntryPointAbi "spirv.entry_point_abi" entry_point_abi {
        /// The invocations of a workgroup along each axis.
        workgroup_size: Option<Vec<i32>> = None => with_workgroup_size,
        /// The invocations of a subgroup.
        subgroup_size: Option<i32> = None => with_subgroup_size,
        /// The width of the floats whose signed zeros, infinities and NaNs are preserved.
        target_width: Option<i32> = None => with_target_width,
    }
}

record! {
    /// `#spirv.resource_limits<subgroup_size = 64>`: how much a target can do. The defaults are Vulkan's least.
    ResourceLimits "spirv.resource_limits" resource_limits {
        /// The bytes of `Workgroup` memory.
        max_compute_shared_memory_size: i32 = 16384 => with_max_compute_shared_memory_size,
        /// The invocations of a workgroup.
        max_compute_workgroup_invocations: i32 = 128 => with_max_compute_workgroup_invocations,
        /// An array of the invocations of a workgroup along each axis.
        max_compute_workgroup_size: Attribute = least_workgroup_size() => with_max_compute_workgroup_size,
        /// The usual size of a subgroup.
        subgroup_size: i32 = 32 => with_subgroup_size,
        /// The smallest subgroup.
        min_subgroup_size: Option<i32> = None => with_min_subgroup_size,
        /// The largest subgroup.
        max_subgroup_size: Option<i32> = None => with_max_subgroup_size,
        /// An array of [`CooperativeMatrixPropertiesKhr`].
        cooperative_matrix_properties_khr: Option<Attribute> = None => with_cooperative_matrix_properties_khr,
        /// An array of [`CooperativeMatrixPropertiesNv`].
        cooperative_matrix_properties_nv: Option<Attribute> = None => with_cooperative_matrix_properties_nv,
    }
}

record! {
    /// `#spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>`.
    LinkageAttributes "spirv.linkage_attributes" linkage {
        /// The name by which other modules know the symbol.
        linkage_name: Vec<u8>,
        /// Whether it is imported or exported.
        linkage_type: LinkageType,
    }
}

record! {
    /// `#spirv.coop_matrix_props_khr<m_size = 8, ...>`: one `a * b + c` that a target supports.
    CooperativeMatrixPropertiesKhr "spirv.coop_matrix_props_khr" matrix_properties_khr {
        /// The rows of `a`.
        m_size: u32,
        /// The columns of `b`.
        n_size: u32,
        /// The columns of `a`, and the rows of `b`.
        k_size: u32,
        /// The element type of `a`.
        a_type: Type,
        /// The element type of `b`.
        b_type: Type,
        /// The element type of `c`.
        c_type: Type,
        /// The element type of the result.
        result_type: Type,
        /// Whether the sum saturates.
        acc_sat: bool,
        /// The invocations that share the matrices.
        scope: Scope,
    }
}

record! {
    /// `#spirv.coop_matrix_props_nv<m_size = 8, ...>`: one `a * b + c` of `SPV_NV_cooperative_matrix`.
    CooperativeMatrixPropertiesNv "spirv.coop_matrix_props_nv" matrix_properties_nv {
        /// The rows of `a`.
        m_size: i32,
        /// The columns of `b`.
        n_size: i32,
        /// The columns of `a`, and the rows of `b`.
        k_size: i32,
        /// The element type of `a`.
        a_type: Type,
        /// The element type of `b`.
        b_type: Type,
        /// The element type of `c`.
        c_type: Type,
        /// The element type of the result.
        result_type: Type,
        /// The invocations that share the matrices.
        scope: Scope,
    }
}

record! {
    /// `#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Cached>`.
    CacheControlLoad "spirv.cache_control_load_intel" cache_control_load {
        /// The level of the cache; 0 is the nearest.
        cache_level: u32,
        /// How loads use it.
        load_cache_control: LoadCacheControl,
    }
}

record! {
    /// `#spirv.cache_control_store_intel<cache_level = 0, store_cache_control = WriteBack>`.
    CacheControlStore "spirv.cache_control_store_intel" cache_control_store {
        /// The level of the cache; 0 is the nearest.
        cache_level: u32,
        /// How stores use it.
        store_cache_control: StoreCacheControl,
    }
}

fn least_workgroup_size() -> Attribute {
    static SIZES: std::sync::LazyLock<Attribute> =
        std::sync::LazyLock::new(|| Attribute::array([128, 128, 64].map(Attribute::i32).into()));
    SIZES.clone()
}

fn missing(parser: &dyn AsmParser, name: &str) -> Diagnostic {
    parser.emit_error(format_args!("the parameter '{name}' is missing"))
}

/// The value of a record's field.
trait Field: Sized {
    fn parse(parser: &mut dyn AsmParser) -> Result<Self>;
    fn print(&self, printer: &mut dyn AsmPrinter);
}

macro_rules! fields {
    ($($ty:ty: |$parser:ident| $parse:expr, |$printer:ident, $value:ident| $print:expr;)*) => {$(
        impl Field for $ty {
            fn parse($parser: &mut dyn AsmParser) -> Result<Self> {
                $parse
            }

            fn print(&self, $printer: &mut dyn AsmPrinter) {
                let $value = self;
                $print
            }
        }
    )*};
}

fields! {
    u32: |parser| parse_word(parser), |printer, value| write!(printer, "{value}");
    i32: |parser| parse_i32(parser), |printer, value| write!(printer, "{value}");
    bool: |parser| parse_bool(parser), |printer, value| write!(printer, "{value}");
    Type: |parser| parser.parse_type(), |printer, ty| printer.print_type(*ty);
    Attribute: |parser| parser.parse_attribute(), |printer, attribute| printer.print_attribute(attribute);
    Vec<u8>: |parser| parser.parse_string(), |printer, text| printer.print_string(text);
    Vec<i32>: |parser| parse_i32_list(parser), |printer, values| print_list(printer, values);
    Scope: |parser| parser.parse_enum(), |printer, case| write!(printer, "<{case}>");
    LinkageType: |parser| parser.parse_enum(), |printer, case| write!(printer, "<{case}>");
    LoadCacheControl: |parser| parser.parse_enum(), |printer, case| write!(printer, "{case}");
    StoreCacheControl: |parser| parser.parse_enum(), |printer, case| write!(printer, "{case}");
}

impl<T: Field> Field for Option<T> {
    fn parse(parser: &mut dyn AsmParser) -> Result<Self> {
        T::parse(parser).map(Some)
    }

    fn print(&self, printer: &mut dyn AsmPrinter) {
        self.iter().for_each(|value| value.print(printer));
    }
}

pub(crate) fn parse_i32(parser: &mut dyn AsmParser) -> Result<i32> {
    parser.parse_integer()?.try_into().map_err(|_| parser.emit_error("this number is too large for a 32-bit integer"))
}

fn parse_i32_list(parser: &mut dyn AsmParser) -> Result<Vec<i32>> {
    std::iter::from_fn(|| parser.at(Rule::integer).then(|| parse_i32(parser))).collect()
}

fn parse_bool(parser: &mut dyn AsmParser) -> Result<bool> {
    match parser.parse_attribute()?.as_i64() {
        Some(value @ -1..=1) => Ok(value != 0),
        _ => Err(parser.emit_error("expected true or false")),
    }
}
