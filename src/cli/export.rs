//! `moonsnake export`.

use super::output;
use crate::platform::{Stop, on_own_thread};
use crate::render::{self, ExportOptions, Picture, Theme};
use crate::store::{Kind, Noted, Store};
use crate::text::Problem;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake export best.replay -o best.gif
  moonsnake export best.replay -o finish.gif --from 200 --to 300
  moonsnake export best.replay -o moment.png --tick 250 --size 1920x1080 --theme light";

const SIDES: RangeInclusive<u16> = 64..=4096;

/// Draw a replay as an animated GIF, or one tick of it as a PNG
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The replay's name or path
    file: PathBuf,

    /// The picture to write: a .gif or a .png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// The first tick of a GIF [default: 0, the start]
    #[arg(long, value_name = "T")]
    from: Option<u32>,

    /// The last tick of a GIF [default: the end]
    #[arg(long, value_name = "T")]
    to: Option<u32>,

    /// The one tick to draw [default for a PNG: the last]
    #[arg(long, value_name = "T", conflicts_with_all = ["from", "to"])]
    tick: Option<u32>,

    /// The colours to draw in
    #[arg(long, default_value = Theme::DARK.name, value_parser = themes(), ignore_case = true)]
    theme: &'static Theme,

    /// The picture's size in pixels [default: to suit the board]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u16, u16)>,
}

fn themes() -> impl TypedValueParser<Value = &'static Theme> {
    PossibleValuesParser::new(Theme::ALL.map(|theme| theme.name))
        .try_map(|name| Theme::by_name(&name).ok_or("no such theme"))
}

fn size(text: &str) -> Result<(u16, u16), String> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    let (least, most) = SIDES.into_inner();
    (text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height))))
        .ok_or(format!("give a width and a height from {least} to {most}, as in 1280x720"))
}

impl Args {
    /// What to draw, or what is wrong with the way it was asked for.
    fn picture(&self) -> Result<Picture, String> {
        let ending = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        match (ending.to_str(), self.from, self.to) {
            (Some("gif"), Some(from), Some(to)) if from > to => {
                Err(format!("--from {from} is after --to {to}"))
            }
            (Some("gif"), from, to) => {
                Ok(Picture::Gif { from: from.or(self.tick).unwrap_or(0), to: to.or(self.tick) })
            }
            (Some("png"), None, None) => Ok(Picture::Png { tick: self.tick }),
            (Some("png"), ..) => {
                Err("a PNG shows one tick: give --tick, or write a .gif for --from and --to".into())
            }
            _ => Err(format!("`{}` must end in .gif or .png", self.output.display())),
        }
    }
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let picture = match args.picture() {
        Ok(picture) => picture,
        Err(why) => return Ok(output::usage(&clap::Error::raw(ErrorKind::InvalidValue, why))),
    };
    let store = Store::from_env();
    let file = store.find(Kind::Replay, &args.file)?;
    let Noted { value: replay, problem: warning } = file.noted_replay()?;
    warning.iter().for_each(output::report);
    let options = ExportOptions { picture, theme: args.theme, size: args.size };

    // It shows only on a terminal.
    let bar = ProgressBar::new(1000);
    if let Ok(style) = ProgressStyle::with_template("Drawing {wide_bar} {percent:>3}% {eta:>4}") {
        bar.set_style(style);
    }
    let mut bytes = Vec::new();
    let progress = |share: f32| bar.set_position((share * 1000.0) as u64);
    let draw = || render::export(&replay, &options, &Stop::default(), &mut bytes, progress);
    let drawn = on_own_thread(draw).flatten();
    bar.finish_and_clear();
    let placed = |it: Problem| if it.file.is_some() { it } else { it.in_file(&file) };
    drawn.map_err(placed)?.map(placed).iter().for_each(output::report);

    store.write(&args.output, &bytes)?;
    output::out(format!("Wrote {} ({} kB)", args.output.display(), bytes.len().div_ceil(1000)));
    Ok(ExitCode::SUCCESS)
}
