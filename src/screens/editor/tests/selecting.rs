//! Selecting, moving, copying and pasting a part of the map.

use super::painting::drag;
use super::*;

const HALL: &str = r###"(map: ["##.....", "1>1....", ".......", "....*..", "......."], food: 0)"###;
const UNCHANGED: &str = "##..... 1>1.... ....... ....*.. .......";

/// Opens the hall with the Select tool, and makes drags from cell to cell.
fn after_drags(drags: &[[i32; 4]]) -> Driver {
    let mut driver = editing(HALL, &[]);
    driver.keys("S");
    more_drags(&mut driver, drags);
    driver
}

fn more_drags(driver: &mut Driver, drags: &[[i32; 4]]) {
    let cell = cells(driver);
    for &[x1, y1, x2, y2] in drags {
        drag(driver, cell(x1, y1), cell(x2, y2));
    }
}

fn point_at(driver: &mut Driver, x: i32, y: i32) {
    let at = cells(driver)(x, y);
    driver.shell.handle(DeviceEvent::MouseMove(at));
}

fn paste_text(text: &str) -> Driver {
    let mut driver = editing(HALL, &[]);
    driver.shell.ctx.clipboard.write(text.into()).unwrap();
    point_at(&mut driver, 5, 0);
    driver.shortcut('v');
    driver
}

#[test]
fn dragging_a_selection_moves_its_cells() {
    let mut driver = after_drags(&[[0, 0, 2, 1], [1, 1, 5, 1]]);
    assert_eq!(driver.saved_map(), "....##. ....1>1 ....... ....*.. .......");
    driver.shortcut('z');
    assert_eq!(driver.saved_map(), UNCHANGED);
}

#[test]
fn a_second_move_uncovers_what_the_first_covered() {
    let mut driver = after_drags(&[[0, 0, 1, 0], [0, 0, 4, 3]]);
    assert_eq!(driver.saved_map(), "....... 1>1.... ....... ....##. .......");
    more_drags(&mut driver, &[[4, 3, 4, 4]]);
    assert_eq!(driver.saved_map(), "....... 1>1.... ....... ....*.. ....##.");
}

#[test]
fn a_selection_stops_at_the_edge() {
    let mut driver = after_drags(&[[0, 0, 2, 1], [0, 0, 6, 4]]);
    assert_eq!(driver.saved_map(), "....... ....... ....... ....##. ....1>1");
}

#[test]
fn pasted_portals_get_a_digit_of_their_own() {
    let mut driver = after_drags(&[[0, 0, 2, 1]]);
    driver.shortcut('c');
    assert_eq!(driver.shell.ctx.clipboard.read().unwrap().unwrap(), "##.\n1>1");
    point_at(&mut driver, 0, 3);
    driver.shortcut('v');
    assert_eq!(driver.saved_map(), "##..... 1>1.... ....... ##..*.. 2>2....");
}

#[test]
fn dragging_a_pasted_copy_leaves_the_original() {
    let mut driver = after_drags(&[[1, 0, 0, 0]]);
    driver.draw();
    driver.click(ClickTarget::Command(Command::CopyRegion));
    driver.click(ClickTarget::Command(Command::PasteRegion));
    more_drags(&mut driver, &[[0, 0, 0, 4]]);
    assert_eq!(driver.saved_map(), "##..... 1>1.... ....... ....*.. ##.....");
}

#[test]
fn cutting_clears_the_cells_until_they_are_pasted() {
    let mut driver = after_drags(&[[0, 0, 2, 1]]);
    driver.shortcut('x');
    assert_eq!(driver.saved_map(), "....... ....... ....... ....*.. .......");
    point_at(&mut driver, 0, 0);
    driver.shortcut('v');
    assert_eq!(driver.saved_map(), UNCHANGED);
}

#[test]
fn keys_alone_select_and_move() {
    let mut driver = after_drags(&[]);
    driver.keys("Space Right Down Space Space Right Right Space");
    assert_eq!(driver.saved_map(), "##..... 1>1.... ....... ......* .......");
    driver.keys("Delete");
    assert_eq!(driver.saved_map(), "##..... 1>1.... ....... ....... .......");
}

#[test]
fn escape_cancels_a_move_then_the_selection_before_it_leaves() {
    let mut driver = after_drags(&[]);
    driver.keys("Space Right Down Space Space Right Esc Esc");
    assert_eq!(driver.saved_map(), UNCHANGED);
    assert!(driver.shell.title().contains("Editor"));
    driver.keys("Esc");
    assert!(!driver.shell.title().contains("Editor"));
}

#[test]
fn an_undo_ends_the_selection() {
    let mut driver = after_drags(&[[0, 0, 1, 0], [0, 0, 4, 3]]);
    driver.shortcut('z');
    more_drags(&mut driver, &[[4, 3, 4, 4]]);
    assert_eq!(driver.saved_map(), UNCHANGED);
}

#[test]
fn rows_can_be_pasted_from_a_level_file() {
    for text in ["#a\n*", "#a\r\n* \r\n", "    \"#a\", // north\r\n    \"*.\",\n"] {
        assert_eq!(paste_text(text).saved_map(), "##...#a 1>1..*. ....... ....*.. .......");
    }
}

#[test]
fn other_text_is_not_pasted() {
    let too_wide = "#".repeat(513);
    let cases = [("Hello!", "no part of a map"), ("########", "8 × 1"), (&too_wide, "512 × 512")];
    for (text, reason) in cases {
        let mut driver = paste_text(text);
        assert!(driver.toast().contains(reason), "{}", driver.toast());
        assert_eq!(driver.saved_map(), UNCHANGED);
    }
}
