use super::board::Board;
use super::{Item, Map, World, WorldEvent};

impl World {
    /// Replaces the map in mid-game. The new map must have a start for each player.
    pub fn load(&mut self, map: &Map) {
        self.work += (self.board.area() + map.tiles.len()) as u64 / 2;
        self.items.clear();
        self.board = Board::new(map, self.board.wraps());
        // Drop the events so far, since they refer to cells of the old board.
        self.events.iter_mut().for_each(|events| *events = vec![WorldEvent::Board]);
        self.take_marks_and_food(map);
        self.move_to_starts(&map.starts);
    }

    /// Copies the map's marks and adds its food. The board must just have been made from this map.
    pub(super) fn take_marks_and_food(&mut self, map: &Map) {
        self.marks.clone_from(&map.marks);
        self.marks.sort_by_key(|&(letter, _)| letter);
        let first = self.items.last_id + 1;
        map.food.iter().for_each(|&cell| _ = self.add_item(Item::food(cell)));
        self.work += 16 * map.food.len() as u64;
        self.map_food = Some(first..self.items.last_id + 1);
    }
}
