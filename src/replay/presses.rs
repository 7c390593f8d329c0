//! A game's key presses, and a compact list of them.

use crate::engine::{Dir, Input};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;

/// One recorded key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Press {
    pub tick: u32,
    /// The player's number, counted from 1.
    pub player: u8,
    pub input: Input,
}

/// A list of presses. A game can have millions, nearly all of them turns, so a turn is kept in 8
/// bytes. A [`Press`] takes 20, because it has room for an action's name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Presses {
    list: Vec<StoredPress>,
    /// The presses that are not turns.
    others: Vec<Press>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum StoredPress {
    Turn {
        tick: u32,
        player: u8,
        dir: Dir,
    },
    /// An index into [`Presses::others`].
    Other(u32),
}

impl StoredPress {
    #[inline(always)]
    fn unpack(self, others: &[Press]) -> Press {
        match self {
            Self::Turn { tick, player, dir } => Press { tick, player, input: Input::Turn(dir) },
            Self::Other(index) => others[index as usize],
        }
    }

    #[inline(always)]
    fn tick(self, others: &[Press]) -> u32 {
        match self {
            Self::Turn { tick, .. } => tick,
            Self::Other(index) => others[index as usize].tick,
        }
    }
}

impl Presses {
    #[inline(always)]
    pub fn push(&mut self, press: Press) {
        if let Press { tick, player, input: Input::Turn(dir) } = press {
            self.list.push(StoredPress::Turn { tick, player, dir });
        } else {
            self.list.push(StoredPress::Other(self.others.len() as u32));
            self.others.push(press);
        }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn get(&self, index: usize) -> Option<Press> {
        Some(self.list.get(index)?.unpack(&self.others))
    }

    /// Returns the tick of the press at `index`, more quickly than [`Self::get`] would.
    #[inline(always)]
    pub fn tick_at(&self, index: usize) -> Option<u32> {
        Some(self.list.get(index)?.tick(&self.others))
    }

    /// If the press at `index` is a turn, returns its player and its direction.
    #[inline(always)]
    pub fn turn_at(&self, index: usize) -> Option<(u8, Dir)> {
        match *self.list.get(index)? {
            StoredPress::Turn { player, dir, .. } => Some((player, dir)),
            StoredPress::Other(_) => None,
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Press> {
        self.range(0..self.len())
    }

    pub fn range(&self, indices: Range<usize>) -> impl DoubleEndedIterator<Item = Press> {
        self.list[indices].iter().map(|stored| stored.unpack(&self.others))
    }

    /// Returns how many presses come at or before `tick`. The list must be sorted.
    pub fn count_until(&self, tick: u32) -> usize {
        self.list.partition_point(|stored| stored.tick(&self.others) <= tick)
    }

    /// If this list begins with the whole of `start`, returns the presses after that.
    pub fn after(&self, start: &Self) -> Option<impl Iterator<Item = Press> + use<'_>> {
        let begins_so = self.iter().take(start.len()).eq(start.iter());
        begins_so.then(|| self.range(start.len()..self.len()))
    }

    /// Sorts by tick. The presses of one tick keep their order.
    pub fn sort(&mut self) {
        let tick = |stored: &StoredPress| stored.tick(&self.others);
        if !self.list.is_sorted_by_key(tick) {
            self.list.sort_by_key(tick);
        }
    }
}

impl Extend<Press> for Presses {
    fn extend<I: IntoIterator<Item = Press>>(&mut self, presses: I) {
        presses.into_iter().for_each(|press| self.push(press));
    }
}

impl PartialEq for Presses {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl Eq for Presses {}

impl fmt::Debug for Presses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sorting_keeps_each_press_whole_and_the_order_within_a_tick() {
        let up = Input::Turn(Dir::Up);
        let given = [(5, 1, Input::Answer(2)), (5, 2, up), (2, 3, Input::Action), (1, 4, up)];
        let given = given.map(|(tick, player, input)| Press { tick, player, input });
        let list = |order: &[usize]| {
            let mut presses = Presses::default();
            presses.extend(order.iter().map(|&index| given[index]));
            presses
        };
        let mut presses = list(&[0, 1, 2, 3]);
        presses.sort();
        assert_eq!(presses, list(&[3, 2, 0, 1]));
        assert_eq!([0, 1, 4, 5].map(|tick| presses.count_until(tick)), [0, 1, 2, 4]);
        assert!(presses.after(&list(&[3, 2])).unwrap().eq([given[0], given[1]]));
        assert!(presses.after(&list(&[3, 0])).is_none());
        assert!(list(&[3]).after(&presses).is_none());
        assert_eq!(size_of::<StoredPress>(), 8);
    }
}
