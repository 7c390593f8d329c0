//! `moonsnake` with no arguments.

use super::front_end::FrontEnd;
use crate::screens::Route;
use crate::store::Store;
use crate::text::Problem;
use std::process::ExitCode;

pub fn execute() -> Result<ExitCode, Problem> {
    let front_end = FrontEnd::choose(false)?;
    // A terminal has no menus.
    let first =
        if matches!(front_end, FrontEnd::Terminal) { Route::PlayNext } else { Route::Title };
    front_end.run(Store::from_env(), first)
}
