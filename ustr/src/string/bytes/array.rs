//! The methods that change a `bytearray`. One that fails leaves it as it was.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::{ByteArray, ByteString};
use crate::error::TOO_LARGE_AN_INDEX;
use crate::error::or_raise;
use crate::kernels::bytes::reorder;
use crate::kernels::stride;
use crate::string::position::{locate, resolve_backward, resolve_width, zero_step};
use crate::string::{resolve_index, resolve_slice};
use crate::{Error, ErrorKind, Position, Result, SliceRange};

#[inline]
fn byte(value: impl Position) -> Result<u8> {
    u8::try_from(value.saturate())
        .map_err(|_| Error::new(ErrorKind::ValueError, "byte must be in range(0, 256)"))
}

/// An integer as an argument of a method.
#[inline]
fn argument(number: impl Position) -> Result<isize> {
    resolve_width(number).map(|_| number.saturate())
}

/// An integer as a subscript, for which Python has another error.
#[inline]
fn subscript(number: impl Position) -> Result<isize> {
    isize::try_from(number.widen())
        .map_err(|_| Error::new(ErrorKind::IndexError, TOO_LARGE_AN_INDEX))
}

/// Defines the form of each method that panics.
macro_rules! raising {
    ($(#[doc = $doc:literal] $name:ident = $try:ident($($arg:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[doc = $doc]
        ///
        /// # Panics
        ///
        #[doc = concat!("Where [`", stringify!($try), "`](Self::", stringify!($try), ") fails.")]
        #[inline]
        #[track_caller]
        pub fn $name(&mut self, $($arg: $type),*) $(-> $result)? {
            or_raise(self.$try($($arg),*))
        }
    )*};
}

impl ByteArray {
    raising! {
        /// `a.append(value)`
        append = try_append(value: impl Position);
        /// `a.extend(bytes)`, for a buffer.
        extend = try_extend(bytes: impl AsRef<[u8]>);
        /// `a.extend(values)`, for integers of any type.
        extend_iter = try_extend_iter(values: impl IntoIterator<Item: Position>);
        /// `a.insert(position, value)`. A position beyond either end is that end.
        insert = try_insert(position: impl Position, value: impl Position);
        /// `a.pop(position)`
        pop_at = try_pop_at(position: impl Position) -> u8;
        /// `a.remove(value)`: removes the first byte that has the value.
        remove = try_remove(value: impl Position);
        /// `a.resize(size)`: cuts the end off, or appends zeros.
        resize = try_resize(size: impl Position);
        /// `a.take_bytes(n)`: removes `a[:n]` and gives it.
        take_bytes_n = try_take_bytes_n(n: impl Position) -> ByteString;
        /// `a[position] = value`
        set = try_set(position: impl Position, value: impl Position);
        /// `a[start:end:step] = bytes`
        set_slice_step = try_set_slice_step(range: impl SliceRange, step: impl Position, bytes: impl AsRef<[u8]>);
        /// `del a[position]`
        delete = try_delete(position: impl Position);
        /// `del a[start:end:step]`
        delete_slice_step = try_delete_slice_step(range: impl SliceRange, step: impl Position);
    }

    /// `a.append(value)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the value is not a byte.
    #[inline]
    pub fn try_append(&mut self, value: impl Position) -> Result<()> {
        let byte = byte(value)?;
        self.0.with_room(1).map(|buffer| buffer.push(byte))
    }

    /// `a.extend(bytes)`, for a buffer.
    ///
    /// # Errors
    ///
    /// `MemoryError` if the array cannot grow.
    #[inline]
    pub fn try_extend(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let bytes = bytes.as_ref();
        self.0.with_room(bytes.len()).map(|buffer| buffer.extend_from_slice(bytes))
    }

    /// `a.extend(values)`, for integers of any type.
    ///
    /// # Errors
    ///
    /// `ValueError` if one is not a byte.
    pub fn try_extend_iter(&mut self, values: impl IntoIterator<Item: Position>) -> Result<()> {
        self.try_extend(values.into_iter().map(byte).collect::<Result<Vec<u8>>>()?)
    }

    /// `a.insert(position, value)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the value is not a byte. `OverflowError` for a position beyond an `isize`.
    #[inline]
    pub fn try_insert(&mut self, position: impl Position, value: impl Position) -> Result<()> {
        let at = resolve_slice(..argument(position)?, self.len()).end;
        self.0.splice(at..at, &[byte(value)?])
    }

    /// `a.pop()`: removes the last byte and gives it.
    ///
    /// # Panics
    ///
    /// If there is none. `try_pop_at(-1)` returns the error.
    #[inline]
    #[track_caller]
    pub fn pop(&mut self) -> u8 {
        self.pop_at(-1)
    }

    /// `a.pop(position)`
    ///
    /// # Errors
    ///
    /// `IndexError` if there is no such byte. `OverflowError` for a position beyond an `isize`.
    #[inline]
    pub fn try_pop_at(&mut self, position: impl Position) -> Result<u8> {
        let at = resolve_index(argument(position)?, self.len()).ok_or_else(|| {
            let is_empty = self.0.is_empty();
            let message =
                if is_empty { "pop from empty bytearray" } else { "pop index out of range" };
            Error::new(ErrorKind::IndexError, message)
        })?;
        let byte = self.0[at];
        self.0.remove(at..at + 1);
        Ok(byte)
    }

    /// `a.remove(value)`
    ///
    /// # Errors
    ///
    /// `ValueError` if the value is not there, or is not a byte.
    #[inline]
    pub fn try_remove(&mut self, value: impl Position) -> Result<()> {
        let at = memchr::memchr(byte(value)?, &self.0)
            .ok_or_else(|| Error::new(ErrorKind::ValueError, "value not found in bytearray"))?;
        self.0.remove(at..at + 1);
        Ok(())
    }

    /// `a.reverse()`
    #[inline]
    pub fn reverse(&mut self) {
        reorder::reverse(&mut self.0);
    }

    /// `a.clear()`. It keeps the buffer.
    #[inline]
    pub fn clear(&mut self) {
        self.0.truncate(0);
    }

    /// `a.copy()`, which is `clone`.
    #[inline]
    pub fn copy(&self) -> Self {
        self.clone()
    }

    /// `a.resize(size)`
    ///
    /// # Errors
    ///
    /// `ValueError` for a negative size. `OverflowError` or `MemoryError` for one that is too large.
    #[inline]
    pub fn try_resize(&mut self, size: impl Position) -> Result<()> {
        let size = argument(size)?;
        let size = usize::try_from(size).map_err(|_| {
            let message = format_args!("Can only resize to positive sizes, got {size}");
            Error::new(ErrorKind::ValueError, message)
        })?;
        match size.checked_sub(self.len()) {
            Some(more) => {
                self.0.with_room(more).map(|buffer| buffer.resize(buffer.len() + more, 0))?
            }
            None => self.0.truncate(size),
        }
        Ok(())
    }

    /// `a.take_bytes()`: moves the buffer into a [`ByteString`], and leaves the array empty.
    #[inline]
    pub fn take_bytes(&mut self) -> ByteString {
        mem::take(self).into()
    }

    /// `a.take_bytes(n)`. It copies the shorter of the two parts.
    ///
    /// # Errors
    ///
    /// `IndexError` if `n` is beyond either end.
    #[inline]
    pub fn try_take_bytes_n(&mut self, n: impl Position) -> Result<ByteString> {
        let (n, len) = (subscript(n)?, self.len());
        let n = if n < 0 { n + len as isize } else { n };
        let n = usize::try_from(n).ok().filter(|&n| n <= len).ok_or_else(|| {
            Error::new(
                ErrorKind::IndexError,
                format_args!("can't take {n} bytes outside size {len}"),
            )
        })?;
        if n <= len / 2 {
            let taken = self.0[..n].into();
            self.0.remove(0..n);
            return Ok(taken);
        }
        let mut taken = mem::replace(self, self.0[n..].into());
        taken.0.truncate(n);
        Ok(taken.into())
    }

    #[inline]
    fn offset(&self, position: isize) -> Result<usize> {
        resolve_index(position, self.len())
            .ok_or_else(|| Error::new(ErrorKind::IndexError, "bytearray index out of range"))
    }

    /// `a[position] = value`
    ///
    /// # Errors
    ///
    /// `IndexError` if there is no such byte. `ValueError` if the value is not a byte.
    #[inline]
    pub fn try_set(&mut self, position: impl Position, value: impl Position) -> Result<()> {
        let (position, byte) = (subscript(position)?, byte(value)?);
        self.offset(position).map(|at| self.0[at] = byte)
    }

    /// `del a[position]`
    ///
    /// # Errors
    ///
    /// `IndexError` if there is no such byte.
    #[inline]
    pub fn try_delete(&mut self, position: impl Position) -> Result<()> {
        self.offset(subscript(position)?).map(|at| self.0.remove(at..at + 1))
    }

    /// `a[start:end] = bytes`. The lengths may differ.
    ///
    /// # Panics
    ///
    /// If the array cannot grow.
    #[inline]
    #[track_caller]
    pub fn set_slice(&mut self, range: impl SliceRange, bytes: impl AsRef<[u8]>) {
        or_raise(self.0.splice(resolve_slice(range, self.len()), bytes.as_ref()));
    }

    /// `del a[start:end]`
    #[inline]
    pub fn delete_slice(&mut self, range: impl SliceRange) {
        self.0.remove(resolve_slice(range, self.len()));
    }

    /// `a[start:end:step] = bytes`. As in Python, assigning no bytes deletes the slice.
    ///
    /// # Errors
    ///
    /// `ValueError` if the step is zero, or if it is not one and the lengths differ.
    #[inline]
    pub fn try_set_slice_step(
        &mut self,
        range: impl SliceRange,
        step: impl Position,
        bytes: impl AsRef<[u8]>,
    ) -> Result<()> {
        let (step, len) = (step.saturate(), self.len());
        let range = if step < 0 {
            resolve_backward(range, |at| locate(at, len))
        } else {
            resolve_slice(range, len)
        };
        self.assign(range, step, bytes.as_ref())
    }

    /// `del a[start:end:step]`
    ///
    /// # Errors
    ///
    /// `ValueError` if the step is zero.
    #[inline]
    pub fn try_delete_slice_step(
        &mut self,
        range: impl SliceRange,
        step: impl Position,
    ) -> Result<()> {
        self.try_set_slice_step(range, step, [])
    }

    /// Replaces every `step`th byte of a range, from its end if `step` is negative.
    fn assign(&mut self, range: Range<usize>, step: isize, bytes: &[u8]) -> Result<()> {
        let stride = step.unsigned_abs();
        if step == 0 {
            return Err(zero_step());
        } else if step == 1 || (stride == 1 && bytes.is_empty()) {
            return self.0.splice(range, bytes);
        }
        let count = range.len().div_ceil(stride);
        if !bytes.is_empty() && bytes.len() != count {
            let message = format_args!(
                "attempt to assign bytes of size {} to extended slice of size {count}",
                bytes.len()
            );
            return Err(Error::new(ErrorKind::ValueError, message));
        }
        let Some(gaps) = count.checked_sub(1) else { return Ok(()) };
        // From the first byte that is picked to the last.
        let span = gaps * stride + 1;
        let start = if step < 0 { range.end - span } else { range.start };
        let part = &mut self.0[start..start + span];
        if bytes.is_empty() {
            reorder::drop_every(part, stride);
            self.0.remove(start + span - count..start + span);
        } else {
            stride::place(bytes, step, part);
        }
        Ok(())
    }
}

impl Extend<u8> for ByteArray {
    #[track_caller]
    fn extend<I: IntoIterator<Item = u8>>(&mut self, bytes: I) {
        let bytes = bytes.into_iter();
        Vec::extend(or_raise(self.0.with_room(bytes.size_hint().0.max(1))), bytes);
    }
}

/// Appends, as a `Vec<u8>` does.
#[cfg(feature = "std")]
impl std::io::Write for ByteArray {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.try_extend(bytes)
            .map(|()| bytes.len())
            .map_err(|_| std::io::ErrorKind::OutOfMemory.into())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
