//! Keeps one copy of each distinct value, under a 32-bit number that never changes.

use bytemuck::Pod;

use super::slab::Slab;
use crate::life::engine::budget::Claim;
use crate::life::engine::kernel::prefetch;

/// 0 is empty space, at every level.
pub type Id = u32;

pub trait Interned: Pod {
    fn hash(&self) -> u32;
    fn same_cells(&self, other: &Self) -> bool;
}

/// Mixes two words into one.
#[inline]
pub fn fold(one: u64, other: u64) -> u64 {
    let product = u128::from(one) * u128::from(other);
    (product >> 64) as u64 ^ product as u64
}

pub struct Pool<T> {
    pub items: Slab<T>,
    /// Open addressing, at most half full. A slot is a hash above an id, so that a probe that
    /// misses never touches `items`, and growing the table reads it in order.
    slots: Slab<u64>,
    /// Ids from here on have never been used.
    unused: usize,
    free: Vec<Id>,
}

impl<T: Interned> Pool<T> {
    pub fn new() -> Option<Self> {
        Some(Self {
            items: Slab::zeroed(256)?,
            slots: Slab::zeroed(512)?,
            unused: 1,
            free: Vec::new(),
        })
    }

    pub fn len(&self) -> usize {
        self.unused - self.free.len()
    }

    /// One more than the highest id.
    pub fn id_limit(&self) -> usize {
        self.unused
    }

    pub fn bytes(&self) -> usize {
        self.items.len() * size_of::<T>() + self.slots.len() * size_of::<u64>()
    }

    /// How many more values fit.
    #[inline]
    pub fn room(&self) -> usize {
        self.items.len() - self.len()
    }

    /// The share of the pool that is free, not counting room for `reserved` values.
    pub fn free_share(&self, reserved: usize) -> f64 {
        self.room().saturating_sub(reserved) as f64 / self.items.len() as f64
    }

    /// Doubles the pool, or grows it as far as `claim` can go within `room` bytes. Tells whether
    /// it grew.
    pub fn grow(&mut self, claim: &mut Claim, room: usize) -> bool {
        // Neither pool may take all that is left, or the other could never grow again.
        let spare = room.saturating_sub(claim.bytes()) / 4 * 3;
        // The old table or items stand beside the new for a moment, and a collection needs lists of ids.
        let peak_per_item = size_of::<T>() * 3 / 2 + 3 * size_of::<u64>();
        let affordable = (spare + self.bytes()) / peak_per_item;
        let capacity = (2 * self.items.len())
            .min(affordable)
            .min(Id::MAX as usize / 2);
        if capacity < self.items.len() * 9 / 8 {
            return false;
        }
        let other_bytes = claim.bytes() - self.bytes();
        let grew = claim.resize(other_bytes + capacity * peak_per_item).is_ok()
            && self.reallocate(capacity);
        claim.shrink_to(other_bytes + self.bytes());
        grew
    }

    fn reallocate(&mut self, capacity: usize) -> bool {
        let Some((mut items, slots)) = Slab::zeroed(capacity).zip(Slab::zeroed(2 * capacity))
        else {
            return false;
        };
        items[..self.unused].copy_from_slice(&self.items[..self.unused]);
        self.items = items;
        let old = std::mem::replace(&mut self.slots, slots);
        old.iter()
            .filter(|&&slot| slot != 0)
            .for_each(|&slot| self.place(slot));
        true
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        if index + 1 == self.slots.len() {
            0
        } else {
            index + 1
        }
    }

    fn place(&mut self, slot: u64) {
        let mut index = self.home((slot >> 32) as u32);
        while self.slots[index] != 0 {
            index = self.after(index);
        }
        self.slots[index] = slot;
    }

    #[inline]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots[self.home(hash)]);
    }

    /// The caller has made sure that there is [`Self::room`].
    #[inline]
    pub fn intern(&mut self, item: &T, hash: u32) -> Id {
        let mut index = self.home(hash);
        while let slot @ 1.. = self.slots[index] {
            if (slot >> 32) as u32 == hash && self.items[slot as Id as usize].same_cells(item) {
                return slot as Id;
            }
            index = self.after(index);
        }
        let id = self.free.pop().unwrap_or_else(|| {
            self.unused += 1;
            self.unused as Id - 1
        });
        self.items[id as usize] = *item;
        self.slots[index] = u64::from(hash) << 32 | u64::from(id);
        id
    }

    /// Frees every value that is not `kept`.
    pub fn sweep(&mut self, kept: &[bool]) {
        self.slots.fill(0);
        self.free.clear();
        for id in (1..self.unused).rev() {
            if kept[id] {
                self.place(u64::from(self.items[id].hash()) << 32 | id as u64);
            } else {
                self.free.push(id as Id);
            }
        }
    }
}
