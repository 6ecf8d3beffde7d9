//! `#[derive(PyFormat)]`

#[cfg(feature = "derive")]
mod attributes;
#[cfg(feature = "derive")]
mod expand;
#[cfg(feature = "derive")]
mod model;

#[cfg(feature = "derive")]
pub(crate) use expand::derive;

/// FNV-1a, by which a `%(key)s` and a derived struct's field find each other in the type system.
pub(crate) fn name_hash(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
