//! References, smart pointers and guards print as what they point to.

use core::ops::Deref;
use core::pin::Pin;

use crate::format::PyFormat;
use crate::format::scalar::Scalar;
use crate::format::subscript::Map;

/// Implements `PyFormat`'s methods by an expression in which `call!(x)` calls the same method on `x`.
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_methods {
    (|$this:ident, $call:ident| $body:expr) => {
        $crate::__forward_methods! { @ |$this, $call| $body;
            fn py_format(f: &mut $crate::Formatter, spec: &$crate::Spec<'_>) -> $crate::Result<()>;
            fn py_str(f: &mut $crate::Formatter) -> $crate::Result<()>;
            fn py_repr(f: &mut $crate::Formatter) -> $crate::Result<()>;
            fn py_type_name() -> &'static str;
            fn py_attribute(name: &str) -> ::core::option::Option<$crate::Object<'_>>;
            fn py_item(key: $crate::ItemKey<'_>) -> $crate::Result<$crate::Object<'_>>;
            fn py_float() -> ::core::option::Option<f64>;
            fn py_bytes() -> ::core::option::Option<&[u8]>;
            fn truncated() -> ::core::option::Option<$crate::Result<$crate::__private::Scalar<'static>>>;
            fn category() -> $crate::__private::Category;
            fn builtin() -> ::core::option::Option<$crate::__private::Scalar<'_>>;
            fn scalar() -> ::core::option::Option<$crate::__private::Scalar<'_>>;
        }
    };
    (@ |$this:ident, $call:ident| $body:expr;
     $(fn $method:ident($($arg:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline]
        fn $method(&self, $($arg: $type),*) -> $result {
            macro_rules! $call {
                ($target:expr) => { $crate::PyFormat::$method($target, $($arg),*) };
            }
            let $this = self;
            $body
        }
    )*};
}

/// Calls a macro with each pointer to `T`: a bound that `T` needs, and whether it can be a map's key.
macro_rules! for_each_pointer {
    ($apply:ident) => {
        $apply!([] key &T);
        $apply!([] key &mut T);
        $apply!([] key alloc::boxed::Box<T>);
        $apply!([] key alloc::rc::Rc<T>);
        #[cfg(target_has_atomic = "ptr")]
        $apply!([] key alloc::sync::Arc<T>);
        $apply!([+ alloc::borrow::ToOwned] key alloc::borrow::Cow<'_, T>);
        $apply!([] guard core::cell::Ref<'_, T>);
        $apply!([] guard core::cell::RefMut<'_, T>);
        #[cfg(feature = "std")]
        $apply!([] guard std::sync::MutexGuard<'_, T>);
        #[cfg(feature = "std")]
        $apply!([] guard std::sync::RwLockReadGuard<'_, T>);
        #[cfg(feature = "std")]
        $apply!([] guard std::sync::RwLockWriteGuard<'_, T>);
    };
}
pub(crate) use for_each_pointer;

macro_rules! pointer {
    ([$($bound:tt)*] $role:ident $type:ty) => {
        #[diagnostic::do_not_recommend]
        impl<T: PyFormat + ?Sized $($bound)*> PyFormat for $type {
            type Kind = T::Kind;

            crate::__forward_methods!(|pointer, call| call!(&**pointer));
            pointer!($role);
        }
    };
    (key) => {
        fn find_in<'m, M: Map<Key = Self>>(map: &'m M, key: Scalar<'_>) -> Option<&'m M::Value> {
            T::find_as_key(map, key)
        }
    };
    (guard) => {};
}
for_each_pointer!(pointer);

#[diagnostic::do_not_recommend]
impl<P: Deref<Target: PyFormat>> PyFormat for Pin<P> {
    type Kind = <P::Target as PyFormat>::Kind;

    crate::__forward_methods!(|pointer, call| call!(&**pointer));
}
