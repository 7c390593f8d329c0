//! Renders a replay as a GIF on a worker thread.

use crate::platform::{Service, Stop, Worker};
use crate::render::{self, ExportFormat, ExportOptions, SnakeColor, Theme};
use crate::replay::Replay;
use crate::text::Problem;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A GIF that is being rendered. Dropping it stops the work.
pub struct GifJob {
    /// The name of the file to save.
    pub name: String,
    pub percent: u8,
    worker: Worker<GifMaker>,
}

impl GifJob {
    /// `ticks` are the first tick and the last, or `None` for the end of the replay.
    pub fn start(replay: Replay, name: &str, ticks: (u32, Option<u32>), theme: &Theme) -> Self {
        let mut worker = Worker::start();
        let snake_color = theme.chosen_color.map(|color| color.name().into());
        worker.send(GifRequest { replay, ticks, theme: theme.name.into(), snake_color });
        Self { name: name.into(), percent: 0, worker }
    }

    /// Updates `percent`, and returns the file's bytes once it is finished.
    pub fn poll(&mut self) -> Option<Result<Vec<u8>, Problem>> {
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

/// The worker's side of a [`GifJob`].
pub struct GifMaker(Stop);

#[derive(Serialize, Deserialize)]
pub struct GifRequest {
    replay: Replay,
    ticks: (u32, Option<u32>),
    theme: String,
    snake_color: Option<String>,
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
        let theme =
            theme.with_snake_color(request.snake_color.as_deref().and_then(SnakeColor::by_name));
        let (from, to) = request.ticks;
        let options = ExportOptions { format: ExportFormat::Gif { from, to }, theme, size: None };
        let mut gif = Vec::new();
        let mut reported = 0;
        let made = render::export(&request.replay, &options, &self.0, &mut gif, |share| {
            let percent = (share * 100.0) as u8;
            if percent != reported {
                reported = percent;
                reply(GifReply::Percent(percent));
            }
        });
        reply(GifReply::Done(made.map(|_| gif)));
    }
}
