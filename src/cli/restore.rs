//! `moonsnake FILE.zip`: restores a backup, and prints what it did.

use super::output;
use crate::store::Store;
use crate::text::{Problem, printable};
use std::path::Path;
use std::process::ExitCode;

pub fn execute(store: &Store, zip: &Path) -> Result<ExitCode, Problem> {
    let mut job = store.backups.start_restoring_file(zip)?;
    let report = loop {
        if let Some(report) = job.step() {
            break report;
        }
    };
    for (old, new) in &report.renamed {
        output::out(printable(&format!("Kept {old} as {new}, since that name was taken.")));
    }
    output::out(report.summary());
    output::out(printable(&format!("Your folder is {}", store.files.home().display())));
    report.problems.iter().for_each(output::report);
    Ok(if report.problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
