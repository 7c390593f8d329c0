//! The window itself, whatever it shows.

use crate::harness::{Desktop, wait_until};

pub const DARK_PANEL: u32 = 0x181e3d;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_signal_closes_it_cleanly_and_no_missing_device_is_complained_of() {
    let desktop = Desktop::new();
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let mut command = desktop.command(&[]);
        command.env("XMODIFIERS", "@im=not-running");
        let mut app = desktop.launch_command(command);
        for saved in ["\"sound\": false", "\"sound\": true"] {
            app.keys("m");
            wait_until(saved, || desktop.read("settings.json").contains(saved));
        }
        app.signal(signal);
        assert_eq!((app.wait_for_exit().code(), app.output()), (Some(0), String::new()));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_still_menu_is_painted_again_after_being_hidden() {
    let desktop = Desktop::new();
    let app = desktop.launch(&[]);
    app.keys("Up Up Return");
    wait_until("the menu", || desktop.screenshot().count(DARK_PANEL) > 100_000);
    desktop.xdotool(&["windowunmap", "--sync", &app.window]);
    assert_eq!(desktop.screenshot().count(DARK_PANEL), 0);
    desktop.xdotool(&["windowmap", "--sync", &app.window]);
    wait_until("the menu again", || desktop.screenshot().count(DARK_PANEL) > 100_000);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_shorter_than_a_frame_counts() {
    let desktop = Desktop::new();
    let mut app = desktop.launch(&[]);
    app.keys("Up Up Return");
    app.wait_for_title("How to play");
    app.click((62, 40));
    app.wait_for_title("Title");
    app.keys("Escape Escape");
    assert!(app.wait_for_exit().success());
}
