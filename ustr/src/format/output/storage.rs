use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use super::window::{OVERSHOOT, WINDOW};

/// The most text that stays on the stack between two writes. It is less in a
/// debug build, where each call site of a function has a stack slot of its own.
pub(super) const RESIDENT: usize = if cfg!(debug_assertions) { 256 } else { 1024 };
const SIZE: usize = RESIDENT + WINDOW + OVERSHOOT;

/// The bytes of a buffer. The second 16 start as zeros, so that they can end an inline string.
///
/// Unless they are a number of their own, the compiler copies all of the bytes into place.
#[repr(C)]
pub(super) struct Storage {
    first: MaybeUninit<[u8; 16]>,
    second: MaybeUninit<u128>,
    rest: MaybeUninit<[u8; SIZE - 32]>,
}

impl Storage {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let second = MaybeUninit::new(0);
        Storage { first: MaybeUninit::uninit(), second, rest: MaybeUninit::uninit() }
    }
}

impl Deref for Storage {
    type Target = [MaybeUninit<u8>; SIZE];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        // SAFETY: the fields are `SIZE` adjacent bytes, of which any may be uninitialised.
        unsafe { &*(&raw const *self).cast() }
    }
}

impl DerefMut for Storage {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        // SAFETY: as for `deref`.
        unsafe { &mut *(&raw mut *self).cast() }
    }
}
