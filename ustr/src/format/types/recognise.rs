//! Finds out whether a generic type is one that we know.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use core::any::TypeId;

use crate::format::PyFormat;
use crate::format::scalar::Scalar;

/// `value` as a `Known`, if that is its type. `Known` has no lifetimes to get wrong.
#[inline]
pub(in crate::format) fn downcast_mut<Known: WithoutLifetimes, T: ?Sized>(
    value: &mut T,
) -> Result<&mut Known, &mut T> {
    if typeid::of::<T>() != TypeId::of::<Known>() {
        return Err(value);
    }
    // SAFETY: the types differ at most in lifetimes, and `Known` has none.
    Ok(unsafe { &mut *(&raw mut *value).cast() })
}

/// A type that [`downcast_mut`] may give.
///
/// # Safety
///
/// The type must have no lifetime in it, not even `'static`.
pub(in crate::format) unsafe trait WithoutLifetimes: 'static {}

// SAFETY: it has no parameters.
unsafe impl WithoutLifetimes for String {}
// SAFETY: it has no parameters.
unsafe impl WithoutLifetimes for crate::UString {}

/// The value behind `T: Display` or `T: Debug`, if Rust and Python print its type differently.
#[inline]
pub(super) fn scalar<T: ?Sized>(value: &T) -> Option<Scalar<'_>> {
    let id = typeid::of::<T>();
    macro_rules! try_types {
        ($($known:ty),*) => {$(
            if id == TypeId::of::<$known>() {
                // SAFETY: the types differ at most in the lifetimes of shared references.
                // Those outlive the borrow of `value`, and the result lives no longer.
                return unsafe { &*(&raw const *value).cast::<$known>() }.scalar();
            }
        )*};
    }
    macro_rules! try_with_pointers {
        ($($known:ty),*) => {$(
            try_types!(&$known, &&$known, &mut $known, Box<$known>, Rc<$known>, Option<&$known>);
            #[cfg(target_has_atomic = "ptr")]
            try_types!(alloc::sync::Arc<$known>);
        )*};
    }
    try_types!(
        f64,
        f32,
        bool,
        char,
        String,
        Option<f64>,
        Option<f32>,
        Option<bool>,
        Option<String>
    );
    try_with_pointers!(f64, f32, bool, char, String, str);
    if id == TypeId::of::<str>() {
        // SAFETY: `T` is `str`, so the two references have the same layout and meaning.
        return Some(Scalar::Utf8(unsafe { core::mem::transmute_copy::<&T, &str>(&value) }));
    }
    None
}
