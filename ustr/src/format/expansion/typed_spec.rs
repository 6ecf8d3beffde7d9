use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;

use ustr_syntax::spec::Options;
use ustr_syntax::step::{self, NO_LEAD};

use super::Site;
use super::verdict::{Allows, Judge};
use crate::format::{PyFormat, Spec};
use crate::{Result, UString};

/// A spec that was parsed at compile time, and knows which types it suits.
///
/// [`spec!`](crate::spec) makes it. It derefs to a [`Spec`], so
/// [`PyFormat::py_format`] takes it too.
pub struct TypedSpec<J> {
    spec: Spec<'static>,
    /// The constant widths and precisions, which the output limit does not cover.
    allowance: usize,
    verdicts: PhantomData<fn() -> J>,
}

pub const fn typed_spec<J>(
    text: &'static str,
    options: Option<&[u8; 16]>,
    allowance: usize,
) -> TypedSpec<J> {
    let options = match options {
        Some(bytes) => Some(Options::from_bytes(*bytes)),
        None => None,
    };
    TypedSpec { spec: Spec::compiled(text, options), allowance, verdicts: PhantomData }
}

// The verdict is a parameter of its own. If a bound on the value failed, rustc would advise calling
// `Spec::format` instead.
impl<J> TypedSpec<J> {
    /// Python's `format(value, spec)`. It does not compile if the spec does not suit `T`.
    ///
    /// # Panics
    ///
    /// Where [`pyformat!`](crate::pyformat) does.
    #[inline]
    #[track_caller]
    pub fn format<T: PyFormat + ?Sized, Verdict>(&self, value: &T) -> UString
    where
        J: Judge<On<T::Kind> = Verdict>,
        (): Allows<Verdict, T>,
    {
        let mut site = Site::new();
        self.write(&mut site, value);
        site.ustring(&NO_LEAD)
    }

    /// [`format`](Self::format), but it returns an error that depends on the value.
    ///
    /// # Errors
    ///
    /// Where [`try_pyformat!`](crate::try_pyformat) gives one.
    #[inline]
    pub fn try_format<T: PyFormat + ?Sized, Verdict>(&self, value: &T) -> Result<UString>
    where
        J: Judge<On<T::Kind> = Verdict>,
        (): Allows<Verdict, T>,
    {
        let mut site = Site::new();
        self.write(&mut site, value);
        site.try_ustring(&NO_LEAD)
    }

    /// The spec without its knowledge of types, which a `const` or a struct can name.
    ///
    /// ```
    /// const MONEY: ustr::Spec = ustr::spec!(",.2f").untyped();
    /// assert_eq!(MONEY.format(&1234.5)?, "1,234.50");
    /// # Ok::<(), ustr::Error>(())
    /// ```
    pub const fn untyped(&self) -> Spec<'static> {
        self.spec
    }

    #[inline]
    fn write(&self, site: &mut Site, value: impl PyFormat) {
        if self.allowance > 0 {
            site.allow(self.allowance);
        }
        match self.spec.options() {
            Some(options) if !self.spec.is_empty() => {
                site.spec(&step::join(&NO_LEAD, options), self.spec.as_str(), value);
            }
            _ => site.call(&NO_LEAD, &self.spec, &value),
        }
    }
}

impl<J> Deref for TypedSpec<J> {
    type Target = Spec<'static>;

    fn deref(&self) -> &Spec<'static> {
        &self.spec
    }
}

impl<J> Clone for TypedSpec<J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<J> Copy for TypedSpec<J> {}

impl<J> fmt::Debug for TypedSpec<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spec.fmt(f)
    }
}
