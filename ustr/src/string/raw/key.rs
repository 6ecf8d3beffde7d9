use core::marker::PhantomData;
use core::mem::ManuallyDrop;

use super::{Repr, UStr};

/// What finds a [`UString`](crate::UString) key in a map by a view, without allocating.
///
/// ```
/// use std::collections::HashMap;
/// use ustr::UString;
///
/// let ids = HashMap::from([(UString::from("two"), 2)]);
/// let line = UString::from("one two 🙂");
/// assert_eq!(ids.get(&line.slice(4..7).key()), Some(&2));
/// ```
// It has the layout of an owned string, so that `Borrow` can make one from a
// reference. Made from a view, it points at the view's units and is only read.
#[repr(transparent)]
pub struct Key<'a>(ManuallyDrop<Repr>, PhantomData<UStr<'a>>);

impl<'a> Key<'a> {
    #[inline]
    pub(crate) fn new(view: UStr<'a>) -> Self {
        Key(ManuallyDrop::new(Repr::heap(view.start(), view.len(), 0, view.kind())), PhantomData)
    }

    #[inline]
    pub(crate) fn of(repr: &Repr) -> &Self {
        // SAFETY: `Key` is a transparent wrapper of `Repr`. It cannot be cloned
        // or moved out of the reference, and lends nothing for `'a`.
        unsafe { &*(&raw const *repr).cast() }
    }

    #[inline]
    pub(crate) fn view(&self) -> UStr<'_> {
        self.0.view()
    }
}
