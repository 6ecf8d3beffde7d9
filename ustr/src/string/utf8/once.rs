//! A box that is filled once through a shared reference, by the best means that the target has.

use alloc::boxed::Box;

cfg_select! {
    feature = "std" => {
        pub(super) type Once<T> = std::sync::OnceLock<Box<T>>;
    }
    target_has_atomic = "ptr" => {
        /// Threads that race each make a value, and one is kept.
        pub(super) struct Once<T>(once_cell::race::OnceBox<T>);

        impl<T> Once<T> {
            pub(super) const fn new() -> Self {
                Once(once_cell::race::OnceBox::new())
            }

            #[inline]
            pub(super) fn get(&self) -> Option<&T> {
                self.0.get()
            }

            pub(super) fn get_or_init(&self, make: impl FnOnce() -> Box<T>) -> &T {
                self.0.get_or_init(make)
            }

            /// An `OnceBox` cannot give its value up, so this copies it.
            pub(super) fn take(&mut self) -> Option<Box<T>>
            where
                T: Clone,
            {
                core::mem::take(&mut self.0).get().cloned().map(Box::new)
            }
        }
    }
    _ => {
        pub(super) type Once<T> = core::cell::OnceCell<Box<T>>;
    }
}
