//! Saves files for the player to send on, and makes a GIF for that in the background.

use super::Context;
use crate::platform::{Service, Stop, Worker};
use crate::render::{self, ExportOptions, Picture, Theme};
use crate::replay::Replay;
use crate::script::Message;
use crate::store::safe_name;
use crate::text::Problem;
use crate::ui::Key;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

impl Context {
    /// Writes to `exports`, which a page turns into a download, and says how that went.
    pub fn save(
        &mut self,
        name: &str,
        ending: &str,
        bytes: Result<Vec<u8>, Problem>,
    ) -> Option<PathBuf> {
        let wanted = self.store.exports_folder().join(safe_name(name) + "." + ending);
        let path = self.or_warn(bytes.and_then(|it| self.store.write_numbered(&wanted, &it)))?;
        if self.device.is_page {
            self.notify(format!("Downloaded {}", self.whereabouts(&path)));
        } else {
            // The whole path, since the player has to find the file, and its folder is often hidden.
            let news = format!("Saved {}", path.display());
            (self.console)(Message::Print(news.clone()));
            self.notify(news);
        }
        Some(path)
    }

    /// Starts a GIF, to be saved under `name`, unless one is under way.
    pub fn make_gif(&mut self, replay: Replay, name: &str) {
        match self.export {
            Export::Running(_) => self.notify("One GIF is made at a time"),
            _ => self.export = Export::Running(GifJob::start(replay, name, self.theme())),
        }
    }

    /// Takes in the GIF's progress, and saves it once it is made.
    pub(super) fn follow_gif(&mut self) {
        let Export::Running(job) = &mut self.export else { return };
        let before = job.percent;
        if let Some(gif) = job.poll() {
            let name = job.name.clone();
            self.export = self.save(&name, "gif", gif).map_or(Export::Failed, |_| Export::None);
        } else if job.percent != before {
            self.redraw();
        }
    }

    /// The key that cancels a GIF. No screen uses it, and it gives way to the player's bindings.
    pub fn cancel_key(&self) -> Key {
        let mut keys = [Key::Backspace].into_iter().chain((1..=12).map(Key::Function));
        keys.find(|&key| !self.bindings.uses(key)).unwrap_or(Key::Backspace)
    }
}

/// How the latest GIF stands. Leaving `Running` ends the work.
pub enum Export {
    None,
    Running(GifJob),
    Failed,
}

impl Export {
    pub fn job(&self) -> Option<&GifJob> {
        if let Self::Running(job) = self { Some(job) } else { None }
    }
}

pub struct GifJob {
    /// What to call the file.
    pub name: String,
    pub percent: u8,
    worker: Worker<GifMaker>,
}

impl GifJob {
    fn start(replay: Replay, name: &str, theme: &Theme) -> Self {
        let mut worker = Worker::start();
        worker.send(GifRequest { replay, theme: theme.name.into() });
        Self { name: name.into(), percent: 0, worker }
    }

    /// Takes in the progress, and gives the file's bytes once they are made.
    fn poll(&mut self) -> Option<Result<Vec<u8>, Problem>> {
        loop {
            match self.worker.receive(Duration::ZERO)? {
                Ok(GifReply::Percent(percent)) => self.percent = percent,
                Ok(GifReply::Done(gif)) => return Some(gif),
                Err(lost) => return Some(Err(lost)),
            }
        }
    }

    pub fn progress(&self) -> String {
        format!("Making a GIF: {}%", self.percent)
    }
}

pub struct GifMaker(Stop);

#[derive(Serialize, Deserialize)]
pub struct GifRequest {
    replay: Replay,
    theme: String,
}

#[derive(Serialize, Deserialize)]
pub enum GifReply {
    Percent(u8),
    Done(Result<Vec<u8>, Problem>),
}

impl Service for GifMaker {
    const NAME: &str = "gif";
    type Request = GifRequest;
    type Reply = GifReply;

    fn new(stop: Stop) -> Self {
        Self(stop)
    }

    fn answer(&mut self, request: GifRequest, reply: &mut dyn FnMut(GifReply)) {
        let theme = Theme::by_name(&request.theme).unwrap_or(Theme::ALL[0]);
        let options =
            ExportOptions { picture: Picture::Gif { from: 0, to: None }, theme, size: None };
        let (mut gif, mut told) = (Vec::new(), 0);
        let made = render::export(&request.replay, &options, &self.0, &mut gif, |share| {
            let percent = (share * 100.0) as u8;
            if std::mem::replace(&mut told, percent) != percent {
                reply(GifReply::Percent(percent));
            }
        });
        reply(GifReply::Done(made.map(|_| gif)));
    }
}
