//! `moonsnake` with no arguments.

use super::front_end::FrontEnd;
use crate::app::Route;
use crate::store::Store;
use crate::text::Problem;
use std::process::ExitCode;

pub fn execute() -> Result<ExitCode, Problem> {
    match FrontEnd::choose(false)? {
        FrontEnd::Terminal => FrontEnd::Terminal.run(Store::from_env(), Route::PlayNext),
        window => window.run(Store::from_env(), Route::Title),
    }
}
