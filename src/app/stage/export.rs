//! Makes a GIF of a game on another thread.

use crate::app::Context;
use crate::render::{self, ExportOptions, Picture};
use crate::replay::Replay;
use crate::store::{create_folder, safe_name, write_new};
use crate::text::Problem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::thread::JoinHandle;

#[derive(Default)]
pub struct Export {
    job: Option<JoinHandle<Result<PathBuf, Problem>>>,
    percent: Arc<AtomicU8>,
    percent_shown: Option<u8>,
    /// The last GIF that was made.
    pub saved: Option<PathBuf>,
}

impl Export {
    /// Does nothing while one is under way.
    pub fn start(&mut self, replay: Replay, name: &str, ctx: &mut Context) {
        if self.job.is_some() {
            return;
        }
        let picture = Picture::Gif { from: 0, to: None };
        let options = ExportOptions { picture, theme: ctx.theme(), size: None };
        let (folder, name) = (ctx.store.home().join("exports"), safe_name(name));
        *self = Self::default();
        let percent = self.percent.clone();
        self.job = Some(std::thread::spawn(move || {
            let mut gif = Vec::new();
            let report = |share: f32| percent.store((share * 100.0) as u8, Ordering::Relaxed);
            render::export(&replay, &options, &Default::default(), &mut gif, report)?;
            create_folder(&folder)?;
            let path = unused_path(&folder, &name);
            write_new(&path, &gif).map(|()| path)
        }));
    }

    pub fn update(&mut self, ctx: &mut Context) {
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            match job
                .join()
                .unwrap_or_else(|_| Err(Problem::error("the export stopped unexpectedly")))
            {
                Ok(path) => ctx.notify(format!("Saved {}", self.saved.insert(path).display())),
                Err(problem) => ctx.warn(problem),
            }
        }
        let percent = self.percent.load(Ordering::Relaxed);
        if self.job.is_some() && self.percent_shown.replace(percent) != Some(percent) {
            ctx.notify(format!("Making a GIF: {percent}%"));
        }
    }
}

fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.join(format!("{name}.gif"));
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path.set_file_name(format!("{name}_{number}.gif"));
    }
    path
}
