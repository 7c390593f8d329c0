//! `moonsnake export`.

use super::{output, pack};
use crate::level::notation::may_have_comments;
use crate::page::{self, Contents};
use crate::platform::{Stop, on_own_thread};
use crate::render::{self, ExportFormat, ExportOptions, Theme};
use crate::replay::{Header, Replay};
use crate::runner;
use crate::store::{File, Kind, LoadRequest, PackContents, Store, WithProblem};
use crate::text::{Problem, Source};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake export best.replay -o best.html
  moonsnake export my_level.ron -o my_level.html
  moonsnake export caves.pack -o caves.html
  moonsnake export best.replay -o best.gif
  moonsnake export best.replay -o finish.gif --from 200 --to 300
  moonsnake export best.replay -o moment.png --tick 250 --size 1920x1080 --theme light";

const SIDES: RangeInclusive<u16> = 64..=4096;

/// Make a page that plays with nothing installed, or draw a replay as a GIF or a PNG
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A replay, by name or path; for a page also a level or a pack [default: the title]
    file: Option<PathBuf>,

    /// The file to write: a .html, a .gif or a .png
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

    /// The colours to draw in [default: dark]
    #[arg(long, value_parser = themes(), ignore_case = true)]
    theme: Option<&'static Theme>,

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
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or(format!("give a width and a height from {least} to {most}, as in 1280x720"))
}

impl Args {
    /// Returns the picture format, or `None` for a page. The error says what is wrong with the
    /// flags.
    fn format(&self) -> Result<Option<ExportFormat>, String> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        if page::has_extension(&self.output) {
            let has_ticks = self.tick.is_some() || self.from.is_some() || self.to.is_some();
            if has_ticks || self.size.is_some() || self.theme.is_some() {
                return Err("a page holds the whole game, and takes no flag but -o".into());
            }
            return Ok(None);
        }
        match (extension.to_str(), self.from, self.to) {
            (Some("gif" | "png"), ..) if self.file.is_none() => {
                Err("a picture needs a replay: give its name or path".into())
            }
            (Some("gif"), Some(from), Some(to)) if from > to => {
                Err(format!("--from {from} is after --to {to}"))
            }
            (Some("gif"), from, to) => {
                let from = from.or(self.tick).unwrap_or(0);
                Ok(Some(ExportFormat::Gif { from, to: to.or(self.tick) }))
            }
            (Some("png"), None, None) => Ok(Some(ExportFormat::Png { tick: self.tick })),
            (Some("png"), ..) => {
                let advice = "give --tick, or write a .gif for --from and --to";
                Err(format!("a PNG shows one tick: {advice}"))
            }
            _ => Err(format!("`{}` must end in .html, .gif or .png", self.output.display())),
        }
    }
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let mut files = Vec::new();
    let bytes = match (args.format(), &args.file) {
        (Err(why), _) => return Ok(output::usage(&clap::Error::raw(ErrorKind::InvalidValue, why))),
        (Ok(Some(format)), Some(given)) => {
            let theme = args.theme.unwrap_or(&Theme::DARK);
            let options = ExportOptions { format, theme, size: args.size };
            draw(&store.finder.find(Kind::Replay, given)?, &options)?
        }
        (Ok(_), Some(given)) => {
            let page = page_of(&store, given)?;
            files = page.files;
            page.html
        }
        (Ok(_), None) => Contents::Title.to_page()?,
    };
    store.files.write(&args.output, &bytes)?;
    output::out(format!("Wrote {} ({} kB)", args.output.display(), bytes.len().div_ceil(1000)));
    pack::list_files(&files);
    Ok(ExitCode::SUCCESS)
}

fn read(file: &File) -> Result<Replay, Problem> {
    let WithProblem { value, problem } = file.replay_with_warning()?;
    problem.iter().for_each(output::report);
    Ok(value)
}

/// A page, and the names of the files that it is made from.
struct Page {
    html: Vec<u8>,
    files: Vec<String>,
}

impl Page {
    fn of_pack(contents: &PackContents) -> Result<Self, Problem> {
        Ok(Self { html: contents.to_page()?, files: contents.file_names() })
    }

    /// `file` is the level or the replay whose header this is.
    fn of_game(contents: Contents, file: String, header: &Header) -> Result<Self, Problem> {
        let mods = header.mods.iter().flat_map(Source::file_names);
        Ok(Self { html: contents.to_page()?, files: [file].into_iter().chain(mods).collect() })
    }
}

fn page_of(store: &Store, given: &Path) -> Result<Page, Problem> {
    if let Some(pack) = store.finder.find_pack(given) {
        return Page::of_pack(&pack::to_send(store, &pack)?);
    }
    // A level comes first, since its ghost has the same name.
    match (store.finder.find(Kind::Level, given), store.finder.find(Kind::Replay, given)) {
        (Ok(level), _) if !level.looks_like_replay() => page_of_level(store, given, level),
        (_, Ok(file)) => page_of_replay(file),
        (Err(missing), _) if Kind::Level.matches(given) => Err(missing),
        (_, Err(missing)) => Err(missing),
    }
}

fn page_of_replay(file: File) -> Result<Page, Problem> {
    let mut replay = read(&file)?;
    runner::remove_unused_assets(&mut replay.header);
    let file_name = format!("{}.{}", file.name, Kind::Replay.extension());
    let contents = Contents::Replay { text: replay.to_text(), name: file.name };
    Page::of_game(contents, file_name, &replay.header)
}

fn page_of_level(store: &Store, given: &Path, level: File) -> Result<Page, Problem> {
    let mut header = store.loader.load_game(&LoadRequest::new(given)).game?.header;
    let levels = std::slice::from_ref(&level);
    // Only a pack is played for medals, and has room for a ghost, a cover or comments.
    let is_described = level.is_built_in() && store.finder.info_of_level(&level).value.is_some();
    let has_comments = !level.is_built_in() && may_have_comments(&level.source(Kind::Level)?.text);
    if header.level.trial.is_some() || is_described || has_comments {
        let (contents, _) = store.packs.build(&level.name, levels)?;
        return Page::of_pack(&pack::checked(store, contents, levels)?);
    }
    for verdict in pack::check_levels(store, levels)? {
        verdict.unused_assets.remove_from(&mut header.mods);
    }
    let file_name = format!("{}.{}", level.name, Kind::Level.extension());
    Page::of_game(Contents::of_level(&header), file_name, &header)
}

fn draw(file: &File, options: &ExportOptions) -> Result<Vec<u8>, Problem> {
    let replay = read(file)?;
    // The bar is drawn only on a terminal.
    let bar = ProgressBar::new(1000);
    if let Ok(style) = ProgressStyle::with_template("Drawing {wide_bar} {percent:>3}% {eta:>4}") {
        bar.set_style(style);
    }
    let mut bytes = Vec::new();
    let progress = |share: f32| bar.set_position((share * 1000.0) as u64);
    let draw = || render::export(&replay, options, &Stop::default(), &mut bytes, progress);
    let drawn = on_own_thread(draw).flatten();
    bar.finish_and_clear();
    let located =
        |problem: Problem| if problem.file.is_some() { problem } else { problem.in_file(file) };
    if let Some(warning) = drawn.map_err(located)? {
        output::report(&located(warning));
    }
    Ok(bytes)
}
