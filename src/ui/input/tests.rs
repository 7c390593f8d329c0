use super::saved_bindings::saved_name;
use super::*;
use crate::engine::Dir;
use Command::{Action, Back, Confirm, Extra, Move, Mute, Pause, Restart, Step, Turn, Undo};

fn load(saved: &[(&str, &str)]) -> Bindings {
    Bindings::load(&saved.iter().map(|&(name, key)| (name.into(), vec![key.into()])).collect())
}

fn key(name: &str) -> Key {
    Key::from_name(name).unwrap()
}

fn pressing(name: &str, keymap: &Keymap) -> Option<Command> {
    keymap.command_for(Keystroke::plain(key(name)))
}

fn in_game(bindings: &Bindings, people: usize) -> Keymap {
    Keymap::new(bindings, ActiveCommands::default().with_players(people, &[Action(0), Extra(0, 0)]))
}

fn label(bindings: &Bindings, command: Command) -> String {
    bindings.key(command).unwrap().label()
}

#[test]
fn someone_alone_has_the_keys_of_the_first_two_players() {
    let alone = in_game(&Bindings::default(), 1);
    assert_eq!(["W", "Up"].map(|name| pressing(name, &alone)), [Some(Turn(0, Dir::Up)); 2]);
    assert_eq!(pressing("Space", &alone), Some(Action(0)));
    assert_eq!([Turn(0, Dir::Up), Extra(0, 0)].map(|command| alone.label(command)), ["↑", "X"]);
}

#[test]
fn a_players_keys_work_only_if_there_are_that_many_people() {
    let with_each_count =
        |name| [1, 2, 3, 4].map(|people| pressing(name, &in_game(&Bindings::default(), people)));
    assert_eq!(with_each_count("W")[1], Some(Turn(1, Dir::Up)));
    let third = Some(Turn(2, Dir::Left));
    assert_eq!(with_each_count("J"), [None, None, third, third]);
    assert_eq!(with_each_count("Pad5")[1..], [None, None, Some(Turn(3, Dir::Down))]);
}

#[test]
fn someone_alone_has_only_those_of_the_fourth_players_keys_that_are_on_the_number_pad() {
    let alone = in_game(&Bindings::default(), 1);
    let turns = ["Pad8", "Pad4", "Pad5", "Pad2", "Pad6"].map(|name| pressing(name, &alone));
    let dirs = [Dir::Up, Dir::Left, Dir::Down, Dir::Down, Dir::Right];
    assert_eq!(turns, dirs.map(|dir| Some(Turn(0, dir))));
    let alone = in_game(&load(&[("pause", "Pad5")]), 1);
    assert_eq!(["P", "Pad2"].map(|name| pressing(name, &alone)), [None; 2]);
}

#[test]
fn one_key_gives_whichever_command_the_screen_takes() {
    for command in [Command::Edit, Command::MakeGif] {
        let keymap = Keymap::new(&Bindings::default(), ActiveCommands::new([command]));
        assert_eq!(pressing("E", &keymap), Some(command));
    }
}

#[test]
fn a_hint_shows_no_key_that_gives_another_command() {
    let active = ActiveCommands::new([Confirm, Restart, Command::Continue]);
    let keymap = Keymap::new(&load(&[("restart", "Enter")]), active);
    assert_eq!(pressing("Enter", &keymap), Some(Confirm));
    assert_eq!([Restart, Command::Continue].map(|command| keymap.label(command)), ["", "Space"]);
}

#[test]
fn steering_keys_move_through_a_menu_unless_the_players_come_first() {
    let inverted = load(&[("player1.up", "Down")]);
    let mut keymap = Keymap::new(&inverted, ActiveCommands::menu().with_players(1, &[Action(0)]));
    let commands = |keymap: &Keymap| ["S", "Down", "Enter", "Esc"].map(|it| pressing(it, keymap));
    assert_eq!(commands(&keymap), [Move(Dir::Down), Move(Dir::Down), Confirm, Back].map(Some));
    keymap.active.players_come_first = true;
    let for_the_snake = [Turn(0, Dir::Down), Turn(0, Dir::Up), Action(0), Back];
    assert_eq!(commands(&keymap), for_the_snake.map(Some));
}

#[test]
fn ctrl_makes_shortcuts_except_in_a_game_that_uses_it() {
    let bindings = load(&[("player1.action", "LeftCtrl")]);
    let with_ctrl = |name| Keystroke { ctrl: true, ..Keystroke::plain(key(name)) };
    let editor = Keymap::new(&bindings, ActiveCommands::new([Command::Save]));
    assert_eq!(editor.command_for(with_ctrl("S")), Some(Command::Save));
    assert_eq!(in_game(&bindings, 1).command_for(with_ctrl("S")), Some(Turn(0, Dir::Down)));
    assert_eq!(in_game(&Bindings::default(), 1).command_for(with_ctrl("S")), None);
}

#[test]
fn backspace_on_a_mac_also_serves_as_delete() {
    let backspace = |active| pressing("Backspace", &Keymap::new(&Bindings::default(), active));
    assert_eq!(backspace(ActiveCommands::new([Command::Reset])), None);
    Layout { is_apple: true, ..Layout::default() }.put_in_use();
    assert_eq!(backspace(ActiveCommands::new([Command::Reset])), Some(Command::Reset));
    let in_text = backspace(ActiveCommands::text_field());
    assert_eq!(in_text, Some(Command::Text(TextCommand::DeleteBefore)));
}

#[test]
fn a_shortcut_is_labelled_with_cmd_on_a_mac() {
    assert_eq!(Trigger::Ctrl('z').label(), "Ctrl+Z");
    Layout { is_apple: true, ..Layout::default() }.put_in_use();
    assert_eq!(Trigger::Ctrl('z').label(), "Cmd+Z");
}

#[test]
fn only_a_rebound_turn_changes_the_steering() {
    assert!(load(&[("pause", "Q")]).has_default_steering());
    assert!(!load(&[("pause", "Pad5")]).has_default_steering());
}

#[test]
fn keys_saved_for_two_players_win_over_the_defaults_of_the_others() {
    let saved = [("player1.up", "I"), ("player2.up", "Pad8"), ("pause", "O"), ("mute", "P")];
    let bindings = load(&saved);
    for (name, key_name) in saved {
        assert_eq!(saved_name(bindings.command(key(key_name)).unwrap()), name);
    }
    assert_eq!(bindings.command(key("Up")), Some(Turn(2, Dir::Up)));
    assert_eq!(Bindings::load(&bindings.changes()), bindings);
}

#[test]
fn keys_saved_by_version_0_1_0_win_over_the_defaults_of_later_commands() {
    let saved = [("player2.up", "Z"), ("player2.action", "X"), ("restart", "Space")];
    let bindings = load(&saved);
    for (name, key_name) in saved {
        assert_eq!(saved_name(bindings.command(key(key_name)).unwrap()), name);
    }
    assert_eq!(bindings.key(Undo), Some(Key::Char('w')));
    for command in Bindings::commands() {
        assert_eq!(bindings.command(bindings.key(command).unwrap()), Some(command));
    }
}

#[test]
fn taking_a_bound_key_swaps_the_two() {
    let mut bindings = Bindings::default();
    assert_eq!(bindings.bind(Pause, Key::Char('r')), Some(Restart));
    assert_eq!(bindings.key(Restart), Some(Key::Char('p')));
}

#[test]
fn bindings_survive_saving() {
    let mut bindings = Bindings::default();
    bindings.bind(Turn(1, Dir::Up), Key::Char('p'));
    bindings.bind(Step, Key::Numpad(5));
    assert_eq!(bindings.changes()["player2.up"], ["P", "KeyP"]);
    assert_eq!(Bindings::load(&bindings.changes()), bindings);
}

#[test]
fn nonsense_in_the_saved_keys_is_ignored() {
    let saved = [("pause", "Esc"), ("mute", "Wibble"), ("fly", "F")];
    assert_eq!(load(&saved), Bindings::default());
}

#[test]
fn keys_that_version_0_1_0_saved_on_x11_are_those_with_that_label() {
    Layout::of(Layout::FRENCH).put_in_use();
    assert_eq!(load(&[("player2.up", "Z"), ("player2.left", "Q")]), Bindings::default());
    let bindings = load(&[("player2.action", "Q"), ("pause", "M"), ("mute", "P")]);
    assert_eq!([Action(1), Pause, Mute].map(|it| label(&bindings, it)), ["Q", "M", "P"]);
    assert_eq!(label(&bindings, Turn(1, Dir::Left)), "A", "its usual key is taken");
    assert_eq!(label(&bindings, Restart), "R");
    assert_eq!(label(&bindings, Turn(1, Dir::Up)), "Z");
    assert_eq!(label(&load(&[("restart", "Z")]), Turn(1, Dir::Up)), "W");
    assert_eq!(Bindings::load(&bindings.changes()), bindings);
    Layout::of(Layout::RUSSIAN).put_in_use();
    assert_eq!(label(&load(&[("pause", "Q")]), Pause), "Q/Й");
}

#[test]
fn keys_that_version_0_1_0_saved_elsewhere_are_physical_keys() {
    Layout { old_labels: [].into(), ..Layout::of(Layout::FRENCH) }.put_in_use();
    assert_eq!(label(&load(&[("pause", "Q")]), Pause), "A");
}

#[test]
fn a_saved_key_keeps_its_position_in_any_layout_but_its_letter_in_a_terminal() {
    let mut bindings = Bindings::default();
    bindings.bind(Pause, Key::Char('q'));
    Layout::of(Layout::FRENCH).put_in_use();
    let saved = bindings.changes();
    assert_eq!(saved["pause"], ["A", "KeyQ"]);
    for layout in [Layout::default(), Layout::of(Layout::RUSSIAN)] {
        layout.put_in_use();
        assert_eq!(Bindings::load(&saved), bindings);
    }
    let in_terminal = std::thread::spawn(move || Bindings::load(&saved)).join().unwrap();
    assert_eq!(in_terminal.key(Pause), Some(Key::Char('a')));
}
