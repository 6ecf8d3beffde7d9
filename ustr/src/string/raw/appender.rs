use core::mem::MaybeUninit;
use core::ptr::NonNull;

use super::{Glue, Repr, Room, UStr};
use crate::Result;
use crate::string::{CodePoint, StorageKind, Text};

/// Storage on the stack, where pieces collect before their total length is known.
#[repr(C, align(16))]
pub(crate) struct Stage(MaybeUninit<[u8; 1024]>);

impl Stage {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Stage(MaybeUninit::uninit())
    }
}

/// Appends many short pieces to a string, with its end in registers. The length is stored on drop.
pub(crate) struct Appender<'a> {
    /// A `&'a mut`, as a pointer because `room` may point into it.
    repr: NonNull<Repr>,
    /// The string's spare bytes, or else a stage.
    room: Room<'a>,
    /// Whether it is a stage. It then has at least 32 bytes, and the second 16 are initialised.
    is_staged: bool,
}

impl<'a> Appender<'a> {
    #[inline(always)]
    pub(crate) fn new(repr: &'a mut Repr) -> Self {
        let repr = NonNull::from_mut(repr);
        // SAFETY: the string is borrowed for `'a`.
        Appender { repr, room: unsafe { Self::room_of(repr) }, is_staged: false }
    }

    /// Starts on a stage, for a string that owns nothing yet. What is left there at the end is lost.
    #[inline(always)]
    pub(crate) fn staged(repr: &'a mut Repr, stage: &'a mut Stage, kind: StorageKind) -> Self {
        // SAFETY: the stage is borrowed for `'a`.
        let room = unsafe { Self::room_on(NonNull::from_mut(stage), kind) };
        Appender { repr: NonNull::from_mut(repr), room, is_staged: true }
    }

    /// # Safety
    ///
    /// Nothing else may use the stage while the room is pushed to.
    #[inline(always)]
    unsafe fn room_on(stage: NonNull<Stage>, kind: StorageKind) -> Room<'a> {
        // SAFETY: a stage is aligned for any unit, and longer than 32 bytes.
        unsafe {
            stage.cast::<u8>().add(16).write_bytes(0, 16);
            Room::new(stage.cast(), size_of::<Stage>(), kind)
        }
    }

    /// # Safety
    ///
    /// Nothing else may use the string while the room is pushed to.
    #[inline(always)]
    unsafe fn room_of(mut repr: NonNull<Repr>) -> Room<'a> {
        // SAFETY: the spare bytes start after whole units, and so are aligned and not null.
        unsafe {
            let kind = repr.as_ref().view().kind();
            let (start, size) = repr.as_mut().spare_bytes();
            Room::new(NonNull::new_unchecked(start), size, kind)
        }
    }

    /// The text so far, if it is on a stage.
    #[inline(always)]
    pub(crate) fn on_stage(&self) -> Option<UStr<'_>> {
        self.is_staged.then(|| self.room.view())
    }

    /// A copy of the text on the stage, which is on the heap if `on_heap` or if it has to be.
    #[inline(always)]
    pub(crate) fn copy_of_stage(&self, on_heap: bool) -> Result<Repr> {
        // SAFETY: on a stage, the room starts as `is_staged` says.
        unsafe { Repr::from_stage(self.on_stage().expect("it is on a stage"), on_heap) }
    }

    /// Sets the string, whatever is on the stage.
    #[inline(always)]
    pub(crate) fn replace_stage(&mut self, text: Repr) {
        assert!(self.is_staged);
        // SAFETY: the string is borrowed for `'a`, and the room is no part of it.
        unsafe { self.repr.write(text) };
    }

    /// Starts again on an empty stage, of the ASCII kind.
    #[inline(always)]
    pub(crate) fn clear_stage(&mut self) {
        assert!(self.is_staged);
        // SAFETY: the stage is borrowed for `'a`, and a room on it ends where it does.
        self.room =
            unsafe { Self::room_on(self.room.end().cast::<Stage>().sub(1), StorageKind::Ascii) };
    }

    /// Widens the text on a stage, if that has plenty of room. Says whether it did.
    #[inline(always)]
    pub(crate) fn widen_stage(&mut self, kind: StorageKind) -> bool {
        self.is_staged && self.room.widen(kind)
    }

    /// Moves the text from the stage to the string, which gets room for `len` units of `kind`.
    #[inline(always)]
    pub(crate) fn leave_stage(&mut self, len: usize, kind: StorageKind) -> Result<()> {
        let mut text = Repr::with_room(len, kind, 0)?;
        text.push_ustr(self.room.view())?;
        self.replace_stage(text);
        // SAFETY: the string is borrowed for `'a`.
        (self.room, self.is_staged) = (unsafe { Self::room_of(self.repr) }, false);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> StorageKind {
        self.room.kind()
    }

    /// Appends glue and the first `len` units of a text, if that needs only copies. Says whether it did.
    #[inline(always)]
    pub(crate) fn push_glued_start(&mut self, glue: &Glue, text: UStr<'_>, len: usize) -> bool {
        self.room.push_glued_start(glue, text, len)
    }

    /// Appends glue and a piece, if there is room and the kind holds them. Says whether it did.
    #[inline(always)]
    pub(crate) fn push_glued(&mut self, glue: &Glue, piece: Text<'_>) -> bool {
        self.room.push_any(glue, piece)
    }

    /// See [`Room::push_words`].
    #[inline(always)]
    pub(crate) fn push_words<T>(
        &mut self,
        glue: (&Glue, &mut bool),
        pieces: (T, &mut impl Iterator<Item = T>),
        text: impl Fn(&T) -> Text<'_>,
        are_bytes: bool,
    ) -> Option<T> {
        self.room.push_words(glue, pieces, text, are_bytes)
    }

    /// Appends a piece whose length is hard to predict.
    #[inline(always)]
    pub(crate) fn push(&mut self, view: UStr<'_>) -> Result<()> {
        if self.room.push(view) {
            Ok(())
        } else {
            self.with_repr(
                #[inline(always)]
                |repr| repr.push_ustr(view),
            )
        }
    }

    #[inline(always)]
    pub(crate) fn push_code_point(&mut self, code_point: CodePoint) -> Result<()> {
        match self.room.push_code_point(code_point) {
            true => Ok(()),
            false => self.with_repr(
                #[inline(always)]
                |repr| repr.push(code_point),
            ),
        }
    }

    /// Lets `change` do anything to the string. Panics on a stage.
    #[inline(always)]
    pub(crate) fn with_repr<T>(&mut self, change: impl FnOnce(&mut Repr) -> T) -> T {
        assert!(!self.is_staged);
        self.commit();
        // SAFETY: the string is borrowed for `'a`, and the room is made anew before it is used again.
        unsafe {
            let result = change(self.repr.as_mut());
            self.room = Self::room_of(self.repr);
            result
        }
    }

    #[inline(always)]
    fn commit(&mut self) {
        // It takes values, so that the appender's own address never escapes.
        #[inline(never)]
        unsafe fn lengthen(mut repr: NonNull<Repr>, bytes: usize) {
            // SAFETY: see the call.
            unsafe {
                let view = repr.as_ref().view();
                let len = view.len() + (bytes >> view.kind().shift());
                repr.as_mut().set_len(len);
            }
        }
        if !self.is_staged {
            // SAFETY: the string is borrowed for `'a`, and the room's units lie right after its text.
            unsafe { lengthen(self.repr, self.room.forget()) }
        }
    }
}

impl Drop for Appender<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.commit();
    }
}
