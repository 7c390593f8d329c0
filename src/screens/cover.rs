//! The first screen of a pack that describes itself: its picture, title, author and introduction.

use super::catalogue;
use super::stage::GameView;
use super::story::Story;
use super::{Context, PlayOptions, Route, Screen, ScreenResult, Transition};
use crate::store::{LoadRequest, Pack};
use crate::ui::widgets::Hint;
use crate::ui::{ActiveCommands, Command, Event, Ui};

struct CoverScreen {
    story: Story,
    destination: Destination,
    /// Whether playing leads to a later level than the first.
    is_begun: bool,
}

enum Destination {
    /// The pack's first level that is not yet won, with what the command line added. The cover
    /// stays beneath the game, as its title screen.
    Pack(Pack, Option<(LoadRequest, PlayOptions)>),
    /// A level that was chosen in a menu. The game takes the cover's place.
    Level(LoadRequest),
}

pub fn of_pack(
    ctx: &mut Context,
    pack: Pack,
    command_line: Option<(LoadRequest, PlayOptions)>,
) -> Box<dyn Screen> {
    let info = ctx.value_and_warn(ctx.store.finder.info_of(&pack)).unwrap_or_default();
    Box::new(CoverScreen {
        story: Story::cover(&info, &catalogue::pack_title(&pack, Some(&info))),
        is_begun: catalogue::is_begun(&ctx.store, &pack),
        destination: Destination::Pack(pack, command_line),
    })
}

pub fn before_level(ctx: &mut Context, request: LoadRequest) -> Box<dyn Screen> {
    let series = catalogue::series_of(&ctx.store, &request.level).unwrap_or_default();
    Box::new(CoverScreen {
        story: Story::cover(&series.info.unwrap_or_default(), &series.name),
        destination: Destination::Level(request),
        is_begun: false,
    })
}

fn hints(story: &Story, is_begun: bool, ctx: &Context) -> Vec<Hint> {
    let mut hints = story.hints(if is_begun { "Continue" } else { "Play" });
    hints.push(Hint::new(Command::Back, ctx.back_label("Levels")));
    hints
}

impl Screen for CoverScreen {
    fn title(&self) -> String {
        self.story.heading.clone()
    }

    fn status(&self) -> String {
        self.story.status()
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        Story::commands()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if event.pressed() == Some(Command::Back) {
            return Transition::Pop;
        }
        if !self.story.handle(event) {
            return Transition::Stay;
        }
        ctx.play("select");
        match &self.destination {
            Destination::Level(request) => Transition::Replace(Route::play(request.clone())),
            Destination::Pack(pack, command_line) => {
                let route = catalogue::play_pack(ctx, pack, command_line.as_ref());
                ctx.or_warn(route).map_or(Transition::Stay, Transition::Push)
            }
        }
    }

    fn resume(&mut self, _: Option<ScreenResult>, ctx: &mut Context) {
        self.story.rewind();
        if let Destination::Pack(pack, _) = &self.destination {
            self.is_begun = catalogue::is_begun(&ctx.store, pack);
        }
    }

    fn game_view(&self, ctx: &Context) -> Option<GameView<'_>> {
        Some(self.story.terminal_view(hints(&self.story, self.is_begun, ctx)))
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        self.story.draw(ui, 0, |story| hints(story, self.is_begun, ctx));
    }
}
