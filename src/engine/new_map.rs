//! Putting a map on the board, at the start or in mid-game.

use super::board::Board;
use super::{Item, Map, World, WorldEvent};

impl World {
    /// The map must have a start for each player.
    pub fn load(&mut self, map: &Map) {
        self.work += (self.board.area() + map.tiles.len()) as u64 / 2;
        self.items.clear();
        self.board = Board::new(map, self.board.wraps());
        // What happened on the old board has no place on the new one.
        self.events.iter_mut().for_each(|events| *events = vec![WorldEvent::Board]);
        self.take_marks_and_food(map);
        self.move_to_starts(&map.starts);
    }

    /// Takes the map's marks and food, for a board that was just made from it.
    pub(super) fn take_marks_and_food(&mut self, map: &Map) {
        self.marks.clone_from(&map.marks);
        self.marks.sort_by_key(|&(letter, _)| letter);
        let first = self.items.last_id + 1;
        map.food.iter().for_each(|&cell| _ = self.add_item(Item::food(cell)));
        self.work += 16 * map.food.len() as u64;
        self.map_food = Some(first..self.items.last_id + 1);
    }
}
