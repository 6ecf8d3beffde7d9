//! Short copies with no loop and few branches.

/// Visits up to 32 bytes as four overlapping words, and gives the OR of the words.
///
/// One branch covers every length from 4 to 16, so typical names do not mispredict.
#[inline(always)]
pub(crate) fn cover_short(bytes: &[u8], mut visit: impl FnMut(usize, &[u8])) -> u64 {
    let len = bytes.len();
    // SAFETY: in each arm `len` is at least `inner + N`.
    unsafe {
        match len {
            4..=16 => cover::<4>(bytes, len / 8 * 4, &mut visit),
            17.. => cover::<8>(bytes, 8, &mut visit),
            1.. => cover::<1>(bytes, len / 2, &mut visit),
            0 => 0,
        }
    }
}

/// Visits 1 to 16 bytes with no branch at all, for lengths that cannot be predicted.
///
/// Below four bytes it first visits four zeros at the start, and then the bytes themselves.
#[inline(always)]
pub(crate) fn cover_tiny(bytes: &[u8], mut visit: impl FnMut(usize, &[u8])) {
    assert!((1..=16).contains(&bytes.len()));
    let is_long = bytes.len() >= 4;
    let start =
        core::hint::select_unpredictable(is_long, bytes.as_ptr(), const { &[0; 4] }.as_ptr());
    let len = core::hint::select_unpredictable(is_long, bytes.len(), 4);
    // SAFETY: `start` has `len` bytes, from 4 to 16, and so at least `len / 8 * 4 + 4`.
    unsafe { cover::<4>(core::slice::from_raw_parts(start, len), len / 8 * 4, &mut visit) };
    for at in [0, bytes.len() / 2, bytes.len() - 1] {
        visit(at, &bytes[at..=at]);
    }
}

/// Visits the words of `N` bytes at both ends, and those `inner` bytes from each end.
///
/// # Safety
///
/// `bytes` must be at least `inner + N` long.
#[inline(always)]
unsafe fn cover<const N: usize>(
    bytes: &[u8],
    inner: usize,
    visit: &mut impl FnMut(usize, &[u8]),
) -> u64 {
    let last = bytes.len() - N;
    let mut bits = 0;
    for offset in [0, inner, last - inner, last] {
        // SAFETY: no offset is above `last`, which is `N` from the end.
        let chunk = unsafe { bytes.as_ptr().add(offset).cast::<[u8; N]>().read() };
        let mut word = [0; 8];
        word[..N].copy_from_slice(&chunk);
        bits |= u64::from_le_bytes(word);
        visit(offset, &chunk);
    }
    bits
}
