//! Two windows that share the user's folder.

use crate::screens::Route;
use crate::screens::testing::Driver;
use crate::ui::input::{Bindings, Key};

fn two_windows(route: Route) -> (Driver, Driver) {
    let first = Driver::at(route.clone());
    let second = Driver::with_store(first.store().clone(), |_| route);
    (first, second)
}

#[test]
fn a_key_changed_in_each_window_holds_in_both() {
    let (mut first, mut second) = two_windows(Route::Keys);
    first.keys("Enter F6");
    second.keys("Down Enter F7");
    for window in [&mut first, &mut second] {
        window.wait_until(|window| {
            let key =
                |row: usize| window.shell.ctx.bindings.key(Bindings::commands()[row]).unwrap();
            [key(0), key(1)] == [6, 7].map(Key::Function)
        });
    }
}

#[test]
fn a_mod_chosen_in_each_window_holds_in_both() {
    let (mut first, mut second) = two_windows(Route::Mods);
    for window in [&mut first, &mut second] {
        window.wait_until(|window| window.shell.title().contains("Mods - arrows"));
    }
    first.keys("Enter");
    second.keys("Down Enter");
    for window in [&mut first, &mut second] {
        window.wait_until(|window| window.shell.ctx.preferences.mods == ["bonus_fruit", "arrows"]);
    }
}
