//! Zeroed arrays on huge pages. HashLife reads at random, so page-table misses are much of its time.

#![allow(unsafe_code, reason = "a typed view of mapped memory")]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

pub struct Slab<T> {
    map: MmapMut,
    length: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Slab<T> {
    /// `None` if the system refuses the memory.
    pub fn zeroed(length: usize) -> Option<Self> {
        const { assert!(align_of::<T>() <= 4096) };
        let map = MmapMut::map_anon(length.checked_mul(size_of::<T>())?).ok()?;
        #[cfg(target_os = "linux")]
        let _only_a_hint = map.advise(memmap2::Advice::HugePage);
        Some(Self {
            map,
            length,
            item: PhantomData,
        })
    }
}

impl<T: Pod> Deref for Slab<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned, holds `length` items and lives as long as `self`;
        // any bytes are a valid `Pod`.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.length) }
    }
}

impl<T: Pod> DerefMut for Slab<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes the borrow unique.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.length) }
    }
}
