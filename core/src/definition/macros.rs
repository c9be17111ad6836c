//! The macros that turn declarations into static tables and typed views.

/// Declares attribute constraints: a name, the verifier's words, and how to read a value, which may borrow for `'a`.
///
/// ```
/// mlirs_core::attribute_constraints! {
///     /// A stride for each of two dimensions.
///     pub StridesAttr: "i64 dense array attribute with exactly 2 elements" = |attribute| -> &'a [i64; 2] {
///         attribute.as_i64_array()?.try_into().ok()
///     }
/// }
/// ```
#[macro_export]
macro_rules! attribute_constraints {
    ($($(#[$doc:meta])* $vis:vis $name:ident: $description:literal = |$attribute:ident| -> $value:ty $read:block)*) => {$(
        $(#[$doc])*
        $vis enum $name {}

        impl $crate::definition::AttributeConstraint for $name {
            type Value<'a> = $value;
            const DESCRIPTION: &'static str = $description;

            #[inline]
            fn read($attribute: &$crate::Attribute) -> Option<Self::Value<'_>> $read
        }
    )*};
}

/// Declares ops. Each gets an [`OpDefinition`](crate::definition::OpDefinition), a typed view with an accessor for each part,
/// and a `build` function that takes its operands.
///
/// After the name of the list to define come the families. A family is a block of ops, then a block of what they
/// share. Every section of that block can be left out. A chain of `OpDefinition` methods may end it, and may follow
/// each op's name.
///
/// | A part is written | It is | Its accessor returns |
/// |---|---|---|
/// | `name: C` | required | the value |
/// | `name[?]: C` | optional | an `Option` |
/// | `name[*]: C` | variadic (not for attributes) | a range |
/// | `name[= value]: C` | an attribute whose default is stored in the op | the value |
/// | `name[? = value]: C` | an attribute whose default is not stored | the value |
/// | `name "textName": C` | an attribute or a region that MLIR spells otherwise | |
///
/// ```
/// use mlirs_core::constraints::{I64Attr, TENSOR};
/// use mlirs_core::{Attribute, Traits, checks};
///
/// mlirs_core::ops! {
///     pub static OPS;
///
///     {
///         /// Adds tensors along an axis.
///         SumOp "demo.sum" .traits(&[Traits::COMMUTATIVE]);
///         /// Takes the later tensors from the first.
///         DifferenceOp "demo.difference";
///     } {
///         operands { first: TENSOR, rest[*]: TENSOR }
///         results { result: TENSOR }
///         attributes { axis[= Attribute::i64(0)]: I64Attr }
///         .traits(&[Traits::PURE])
///         .checks(&[checks::same_operands_and_result_type])
///     }
/// }
/// assert_eq!(OPS[1].name(), "demo.difference");
/// ```
#[macro_export]
macro_rules! ops {
    ($(#[$list_doc:meta])* $vis:vis static $list:ident; $({
        $($(#[doc = $doc:expr])* $view:ident $name:literal $(.$method:ident $arguments:tt)*;)+
    } $family:tt)+) => {
        $(#[$list_doc])*
        $vis static $list: &[&$crate::definition::OpDefinition] = &[$($(<$view as $crate::Op>::DEFINITION,)+)+];
        $($($crate::__op! { [$($doc),*] $view $name [$(.$method $arguments)*] $family })+)+
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __op {
    ([$($doc:expr),*] $view:ident $name:literal [$($own:tt)*] {
        $(operands { $($operand:ident $([$operand_arity:tt])?: $operand_type:expr),* $(,)? })?
        $(results { $($result:ident $([$result_arity:tt])?: $result_type:expr),* $(,)? })?
        $(attributes { $($attribute:ident $($spelling:literal)? $([$($presence:tt)+])?: $kind:ty),* $(,)? })?
        $(regions { $($region:ident $($region_spelling:literal)? $([$region_arity:tt])?: $blocks:ident),* $(,)? })?
        $(successors { $($successor:ident $([$successor_arity:tt])?),* $(,)? })?
        $(.$method:ident $arguments:tt)*
    }) => {
        #[doc = concat!("`", $name, "`:")]
        $(#[doc = $doc])*
        #[derive(Clone, Copy)]
        pub struct $view<'m>($crate::OpRef<'m>);

        // The accessors are named after the parts, whatever those are called.
        #[allow(non_camel_case_types, dead_code, clippy::too_many_arguments, clippy::should_implement_trait)]
        #[allow(clippy::enum_variant_names, clippy::wrong_self_convention, clippy::len_without_is_empty)]
        const _: () = {
            static DECLARED: $crate::definition::OpDefinition = $crate::definition::OpDefinition::new(
                $name,
                concat!($($doc),*),
                &[$($($crate::__part!(group $operand [$($operand_arity)?] $operand_type)),*)?],
                &[$($($crate::__part!(group $result [$($result_arity)?] $result_type)),*)?],
                &[$($($crate::__part!(declare [$($spelling,)? stringify!($attribute),] [$($($presence)+)?] $kind)),*)?],
                &[$($($crate::__part!(named [$($region_spelling,)? stringify!($region),] [$($region_arity)?] $crate::definition::RegionConstraint::$blocks)),*)?],
                &[$($($crate::__part!(group $successor [$($successor_arity)?] ())),*)?],
            )$(.$method $arguments)*$($own)*;

            $(enum OperandAt { $($operand),* })?
            $(enum ResultAt { $($result),* })?
            $(enum AttributeAt { $($attribute),* })?
            $(enum RegionAt { $($region),* })?
            $(enum SuccessorAt { $($successor),* })?

            impl<'m> $crate::Operation<'m> for $view<'m> {
                #[inline]
                fn as_op(self) -> $crate::OpRef<'m> {
                    self.0
                }
            }

            impl<'m> $crate::Op<'m> for $view<'m> {
                const DEFINITION: &'static $crate::definition::OpDefinition = &DECLARED;

                #[inline]
                fn wrap(op: $crate::OpRef<'m>) -> Self {
                    Self(op)
                }
            }

            impl ::std::fmt::Debug for $view<'_> {
                #[inline]
                fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                    ::std::fmt::Display::fmt(&self.0, f)
                }
            }

            impl<'m> $view<'m> {
                /// Starts an op with these operands, for `Editor::build`. Attributes are added by name.
                #[inline]
                pub fn build($($($operand: $crate::__part!(parameter [$($operand_arity)?])),*)?) -> $crate::OperationState {
                    $crate::OperationState::from_groups(
                        &DECLARED,
                        &[$($($crate::__part!(slice $operand [$($operand_arity)?])),*)?],
                    )
                }

                $($($crate::__part! { values $operand [$($operand_arity)?] operand_group OperandAt "operand" })*)?
                $($($crate::__part! { values $result [$($result_arity)?] result_group ResultAt "result" })*)?
                $($($crate::__part! { attribute $attribute [$($($presence)+)?] $kind })*)?
                $($($crate::__part! { region $region [$($region_arity)?] })*)?
                $($($crate::__part! { successor $successor [$($successor_arity)?] })*)?
            }
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __part {
    (group $name:ident $arity:tt $c:expr) => { $crate::__part!(named [stringify!($name),] $arity $c) };
    (named [$name:expr, $($_:tt)*] [] $c:expr) => { $crate::definition::Group::new($name, $crate::definition::Arity::One, &const { $c }) };
    (named [$name:expr, $($_:tt)*] [?] $c:expr) => { $crate::definition::Group::new($name, $crate::definition::Arity::Optional, &const { $c }) };
    (named [$name:expr, $($_:tt)*] [*] $c:expr) => { $crate::definition::Group::new($name, $crate::definition::Arity::Variadic, &const { $c }) };

    (declare [$name:expr, $($_:tt)*] [] $kind:ty) => {
        $crate::definition::AttributeDeclaration::new::<$kind>($name, $crate::definition::Presence::Required, None)
    };
    (declare [$name:expr, $($_:tt)*] [?] $kind:ty) => {
        $crate::definition::AttributeDeclaration::new::<$kind>($name, $crate::definition::Presence::Optional, None)
    };
    (declare [$name:expr, $($_:tt)*] [= $default:expr] $kind:ty) => {
        $crate::definition::AttributeDeclaration::new::<$kind>($name, $crate::definition::Presence::Defaulted, Some(|| $default.into()))
    };
    (declare [$name:expr, $($_:tt)*] [? = $default:expr] $kind:ty) => {
        $crate::definition::AttributeDeclaration::new::<$kind>($name, $crate::definition::Presence::Optional, Some(|| $default.into()))
    };

    (parameter []) => { $crate::ValueId };
    (parameter [?]) => { Option<$crate::ValueId> };
    (parameter [*]) => { &[$crate::ValueId] };
    (slice $name:ident []) => { &[$name] };
    (slice $name:ident [?]) => { $name.as_slice() };
    (slice $name:ident [*]) => { $name };

    (values $name:ident [] $group:ident $at:ident $noun:literal) => {
        #[doc = concat!("The ", $noun, " `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> $crate::Value<'m> {
            $crate::Operation::$group(self.0, $at::$name as usize).at(0)
        }
    };
    (values $name:ident [?] $group:ident $at:ident $noun:literal) => {
        #[doc = concat!("The optional ", $noun, " `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> Option<$crate::Value<'m>> {
            $crate::Operation::$group(self.0, $at::$name as usize).first()
        }
    };
    (values $name:ident [*] $group:ident $at:ident $noun:literal) => {
        #[doc = concat!("The ", $noun, "s `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> $crate::ir::ValueRange<'m> {
            $crate::Operation::$group(self.0, $at::$name as usize)
        }
    };

    (attribute $name:ident [?] $kind:ty) => {
        #[doc = concat!("The optional attribute `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> Option<<$kind as $crate::definition::AttributeConstraint>::Value<'m>> {
            self.0.declared_attribute(AttributeAt::$name as usize).and_then(<$kind as $crate::definition::AttributeConstraint>::read)
        }
    };
    (attribute $name:ident [$($_:tt)*] $kind:ty) => {
        #[doc = concat!("The attribute `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> <$kind as $crate::definition::AttributeConstraint>::Value<'m> {
            self.0
                .declared_attribute(AttributeAt::$name as usize)
                .and_then(<$kind as $crate::definition::AttributeConstraint>::read)
                .expect("a typed view is only made of a well-formed op")
        }
    };

    (region $name:ident []) => {
        #[doc = concat!("The region `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> $crate::RegionRef<'m> {
            $crate::Operation::region_at(self.0, RegionAt::$name as usize)
        }
    };
    (region $name:ident [*]) => {
        #[doc = concat!("The regions `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> impl ExactSizeIterator<Item = $crate::RegionRef<'m>> + Clone {
            $crate::Operation::regions(self.0).skip(RegionAt::$name as usize)
        }
    };

    (successor $name:ident []) => {
        #[doc = concat!("The successor `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> $crate::BlockRef<'m> {
            $crate::Operation::successor(self.0, SuccessorAt::$name as usize)
        }
    };
    (successor $name:ident [*]) => {
        #[doc = concat!("The successors `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> impl ExactSizeIterator<Item = $crate::BlockRef<'m>> + Clone {
            $crate::Operation::successors(self.0).skip(SuccessorAt::$name as usize)
        }
    };
}
