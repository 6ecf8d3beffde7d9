//! Where each page of a text starts. A page is a fixed number of items: code points or clusters.

use alloc::vec::Vec;

/// An index may take one byte for this many of text, its own fields included.
pub(super) const TEXT_PER_BYTE: usize = 16;

/// An item's position, and the byte offset at which it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) position: usize,
    pub(super) offset: usize,
}

impl Place {
    #[inline]
    pub(super) fn steps_to(self, position: usize) -> isize {
        position.wrapping_sub(self.position) as isize
    }
}

/// For each page, its offset less its position. In most text that needs fewer bits than the offset.
#[derive(Clone)]
enum Surpluses {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    Usize(Vec<usize>),
}

macro_rules! with_list {
    ($surpluses:expr, |$list:ident| $body:expr) => {
        match $surpluses {
            Surpluses::U8($list) => $body,
            Surpluses::U16($list) => $body,
            Surpluses::U32($list) => $body,
            Surpluses::Usize($list) => $body,
        }
    };
}

trait Surplus: Copy {
    fn narrow(value: usize) -> Self;
    fn to_usize(self) -> usize;
}

macro_rules! surpluses {
    ($($int:ty)*) => {$(
        impl Surplus for $int {
            #[inline]
            fn narrow(value: usize) -> Self {
                value as $int
            }

            #[inline]
            fn to_usize(self) -> usize {
                self as usize
            }
        }
    )*};
}
surpluses!(u8 u16 u32 usize);

impl Surpluses {
    /// Moves to the smallest type that holds `largest`, if this one does not.
    fn widen_for(&mut self, largest: usize) {
        fn holds<T: Surplus>(_: &[T], value: usize) -> bool {
            T::narrow(value).to_usize() == value
        }
        fn copied<T: Surplus>(from: &Surpluses) -> Vec<T> {
            with_list!(from, |list| list.iter().map(|it| T::narrow(it.to_usize())).collect())
        }
        if !with_list!(&*self, |list| holds(list, largest)) {
            *self = match largest as u64 {
                ..=0xffff => Surpluses::U16(copied(self)),
                0x1_0000..=0xffff_ffff => Surpluses::U32(copied(self)),
                _ => Surpluses::Usize(copied(self)),
            };
        }
    }
}

#[derive(Clone)]
pub(super) struct Pages {
    surpluses: Surpluses,
    /// A page has two to the power of this many items.
    shift: u32,
}

impl Pages {
    /// No pages yet. Their length is a power of two.
    pub(super) fn new(page_len: usize) -> Self {
        Pages { surpluses: Surpluses::U8(Vec::new()), shift: page_len.ilog2() }
    }

    /// What only 4 GiB of continuation bytes would lead to.
    #[cfg(test)]
    pub(super) fn widest(page_len: usize) -> Self {
        Pages { surpluses: Surpluses::Usize(Vec::new()), ..Pages::new(page_len) }
    }

    #[inline]
    pub(super) fn page_len(&self) -> usize {
        1 << self.shift
    }

    #[inline]
    fn count(&self) -> usize {
        with_list!(&self.surpluses, |list| list.len())
    }

    /// The position at which the next page would start.
    #[inline]
    pub(super) fn end(&self) -> usize {
        self.count() << self.shift
    }

    /// The bytes that the list takes on the heap.
    pub(super) fn heap_size(&self) -> usize {
        fn size<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        with_list!(&self.surpluses, |list| size(list))
    }

    /// Adds a page for each surplus above `base`. If the list must grow, it makes room for `items` in all.
    pub(super) fn extend(&mut self, base: usize, surpluses: &[u16], items: usize) {
        fn extend<T: Surplus>(list: &mut Vec<T>, base: usize, more: &[u16], room: usize) {
            if list.capacity() - list.len() < more.len() {
                list.reserve_exact(room.saturating_sub(list.len()));
            }
            list.extend(more.iter().map(|&surplus| T::narrow(base + usize::from(surplus))));
        }
        let Some(&largest) = surpluses.last() else { return };
        self.surpluses.widen_for(base + usize::from(largest));
        let room = items.div_ceil(self.page_len());
        with_list!(&mut self.surpluses, |list| extend(list, base, surpluses, room));
    }

    /// Keeps the pages of the first `items`.
    pub(super) fn truncate(&mut self, items: usize) {
        let count = items.div_ceil(self.page_len());
        with_list!(&mut self.surpluses, |list| list.truncate(count));
    }

    /// Gives up spare room, and joins pages in pairs until they take at most `budget` bytes.
    pub(super) fn fit(&mut self, budget: usize) {
        fn halve<T: Copy>(list: &mut Vec<T>) {
            *list = list.chunks(2).map(|pair| pair[0]).collect();
        }
        with_list!(&mut self.surpluses, |list| list.shrink_to_fit());
        while self.heap_size() > budget && self.count() > 1 {
            with_list!(&mut self.surpluses, |list| halve(list));
            self.shift += 1;
        }
    }

    /// Takes at most `budget` bytes, and keeps what spare room that allows.
    pub(super) fn limit(&mut self, budget: usize) {
        fn trim<T>(list: &mut Vec<T>, budget: usize) {
            list.shrink_to(budget / size_of::<T>());
        }
        with_list!(&mut self.surpluses, |list| trim(list, budget));
        if self.heap_size() > budget {
            self.fit(budget);
        }
    }

    #[inline(always)]
    fn place(&self, page: usize, surplus: usize) -> Place {
        Place { position: page << self.shift, offset: (page << self.shift) + surplus }
    }

    #[inline]
    fn start(&self, page: usize) -> Place {
        self.place(page, with_list!(&self.surpluses, |list| list[page].to_usize()))
    }

    /// The last start of a page that is not after a position. There must be pages.
    #[inline]
    pub(super) fn before(&self, position: usize) -> Place {
        self.start((position >> self.shift).min(self.count() - 1))
    }

    /// The surpluses of `N` pages from `page` on, where they are quick to find.
    #[inline(always)]
    pub(super) fn surpluses<const N: usize>(&self, page: usize) -> Option<[usize; N]> {
        #[inline(always)]
        fn read<T: Surplus, const N: usize>(list: &[T], page: usize) -> Option<[usize; N]> {
            Some(list.get(page..page + N)?.first_chunk()?.map(T::to_usize))
        }
        if let Surpluses::U16(list) = &self.surpluses {
            return read(list, page);
        }
        // The usual type then takes no jump.
        core::hint::cold_path();
        match &self.surpluses {
            Surpluses::U32(list) => read(list, page),
            Surpluses::U8(list) => read(list, page),
            _ => None,
        }
    }

    /// The start of a page that is nearest to a position, where that is quick to find.
    #[inline(always)]
    pub(super) fn nearest(&self, position: usize) -> Option<Place> {
        let page = ((position >> (self.shift - 1)) + 1) >> 1;
        self.surpluses(page).map(|[surplus]| self.place(page, surplus))
    }

    /// The last start of a page that is not after a byte offset.
    pub(super) fn before_offset(&self, offset: usize) -> Place {
        let (mut page, mut left) = (0, self.count());
        while left > 1 {
            let middle = page + left / 2;
            page =
                core::hint::select_unpredictable(self.start(middle).offset <= offset, middle, page);
            left -= left / 2;
        }
        self.start(page)
    }
}
