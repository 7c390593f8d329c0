//! The screens that save and restore a backup.

use crate::screens::Route;
use crate::screens::testing::Driver;
use std::fs;
use std::sync::Arc;

fn await_title(driver: &mut Driver, title: &str) {
    driver.wait_until(|driver| {
        driver.draw();
        driver.shell.title().ends_with(title)
    });
}

#[test]
fn the_row_in_the_options_saves_a_zip_that_another_folder_restores() {
    let mut old = Driver::at(Route::Options);
    old.write("levels/mine.ron", "my level");
    old.keys("End Enter");
    await_title(&mut old, "Backup saved");
    let zip =
        fs::read_dir(old.store().files.exports_folder()).unwrap().next().unwrap().unwrap().path();

    let mut new =
        Driver::at(Route::RestoreBackup("a.zip".into(), Arc::new(fs::read(zip).unwrap())));
    await_title(&mut new, "Backup restored");
    assert_eq!(new.shell.status(), "Backup restored - Restored 1 file.");
    assert_eq!(fs::read(new.store().files.home().join("levels/mine.ron")).unwrap(), b"my level");
}

#[test]
fn a_file_that_is_no_zip_shows_why() {
    let driver = Driver::at(Route::RestoreBackup("a.zip".into(), Arc::new(b"hello".into())));
    assert!(driver.shell.status().starts_with("Nothing was restored - a.zip: this is not a zip"));
}
