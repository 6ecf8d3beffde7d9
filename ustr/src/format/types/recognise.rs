//! Finds out whether a generic type is one that we know.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use core::any::TypeId;
use core::error::Error;

use crate::format::PyFormat;
use crate::format::scalar::Scalar;

/// `value` as a `Known`, if that is its type. `Known` has no lifetimes to get wrong.
#[inline]
pub(crate) fn downcast_mut<Known: WithoutLifetimes, T: ?Sized>(
    value: &mut T,
) -> Result<&mut Known, &mut T> {
    if typeid::of::<T>() != TypeId::of::<Known>() {
        return Err(value);
    }
    // SAFETY: the types differ at most in lifetimes, and `Known` has none.
    Ok(unsafe { &mut *(&raw mut *value).cast() })
}

/// `error` as a `Known`, if that is its type. Unlike `downcast_ref`, it takes an error that borrows.
pub(super) fn downcast_error<'a, Known: WithoutLifetimes + Error>(
    error: &'a (dyn Error + '_),
) -> Option<&'a Known> {
    // SAFETY: only the type id is read, which does not depend on lifetimes, and `Known` has none.
    unsafe { core::mem::transmute::<&'a dyn Error, &'a (dyn Error + 'static)>(error) }
        .downcast_ref()
}

/// A type that a downcast may give.
///
/// # Safety
///
/// The type must have no lifetime in it, not even `'static`.
pub(crate) unsafe trait WithoutLifetimes: 'static {}

// SAFETY: it has no parameters.
unsafe impl WithoutLifetimes for String {}
// SAFETY: it has no parameters.
unsafe impl WithoutLifetimes for crate::UString {}

// SAFETY: it has no parameters.
unsafe impl WithoutLifetimes for crate::Error {}
#[cfg(feature = "std")]
// SAFETY: it has no parameters.
unsafe impl WithoutLifetimes for std::io::Error {}

/// The value behind `T: Display` or `T: Debug`, if Rust and Python print its type differently.
#[inline]
pub(super) fn scalar<T: ?Sized>(value: &T) -> Option<Scalar<'_>> {
    // Going by the reference's type serves `str` too, and a thin pointer can carry it.
    // SAFETY: the id is that of the pointer's target, which borrows for as long as the result.
    unsafe { scalar_behind(typeid::of::<&T>(), (&raw const value).cast()) }
}

/// # Safety
///
/// `reference` must point to a `&'a T`, and `id` must be that type's with its lifetimes erased.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn scalar_behind<'a>(id: TypeId, reference: *const ()) -> Option<Scalar<'a>> {
    macro_rules! try_types {
        ($($known:ty),*) => {$(
            if id == TypeId::of::<&$known>() {
                // SAFETY: the types differ at most in the lifetimes of references that are
                // only read. Those outlive `'a`, and the result lives no longer.
                return <$known>::scalar(unsafe { reference.cast::<&'a $known>().read() });
            }
        )*};
    }
    macro_rules! try_with_references {
        ($($known:ty),*) => {$(try_types!($known, &$known, &&$known);)*};
    }
    macro_rules! try_with_pointers {
        ($($known:ty),*) => {$(
            try_with_references!($known, &mut $known, Box<$known>, Rc<$known>, Option<&$known>);
            #[cfg(target_has_atomic = "ptr")]
            try_with_references!(alloc::sync::Arc<$known>);
        )*};
    }
    try_with_pointers!(f64, f32, bool, char, String, str);
    try_with_references!(crate::UString, crate::UStr<'static>, alloc::borrow::Cow<'static, str>);
    try_with_references!(crate::Utf8String, crate::Utf8Str<'static>);
    try_with_references!(
        Option<char>,
        Option<i32>,
        Option<i64>,
        Option<u32>,
        Option<u64>,
        Option<usize>
    );
    try_with_references!(Option<f64>, Option<f32>, Option<bool>, Option<String>);
    None
}
