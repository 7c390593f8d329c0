//! `moonsnake` with no arguments.

use crate::app::{Context, Shell, Sound, Window, title};
use crate::store::Store;
use crate::text::Problem;
use std::process::ExitCode;

pub fn execute() -> Result<ExitCode, Problem> {
    let window = Window::open()?;
    let mut ctx = Context::new(Store::from_env(), Sound::through_speakers());
    let first = title::open(&mut ctx);
    window.run(Shell::new(ctx, first))?;
    Ok(ExitCode::SUCCESS)
}
