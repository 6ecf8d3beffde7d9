//! Copies of a writer for the shapes that most specs have.
//!
//! A writer is written once, for any short spec. In each copy some of the
//! spec's parts are constants, so the compiler drops the code for them. With a
//! literal the choice of a copy is folded away too.

use ustr_syntax::spec::Options;

/// No width and no flags: `{:d}`, `{:,.2f}`.
pub(super) const BARE: u8 = 0;
/// Aligned right, with no flags: `{:8}`, `{:>10.2f}`.
pub(super) const RIGHT: u8 = 1;
pub(super) const ANY: u8 = 2;

/// `options`, of which the compiler knows as much as `SHAPE` says.
#[inline(always)]
pub(super) fn shaped<const SHAPE: u8>(options: Options) -> Options {
    match SHAPE {
        BARE => options.without_flags().with_width(0),
        RIGHT => options.without_flags(),
        _ => options,
    }
}

/// Calls the copy of a writer that suits a short spec. The shape is its last generic argument.
macro_rules! by_shape {
    ($options:expr, $writer:ident $(::<$generic:ty>)? ($($argument:expr),*)) => {{
        use $crate::format::write::route::{ANY, BARE, RIGHT};
        if $options != $options.without_flags() {
            $writer::<$($generic,)? ANY>($($argument),*)
        } else if $options.width() > 0 {
            $writer::<$($generic,)? RIGHT>($($argument),*)
        } else {
            $writer::<$($generic,)? BARE>($($argument),*)
        }
    }};
}
pub(super) use by_shape;
