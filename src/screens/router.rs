//! Turns a route into its screen.

use super::menus::{
    backup, hall_of_fame, instructions, keys, levels, mods, options, replays, title, versus,
};
use super::{
    Context, Route, Screen, catalogue, cover, editor, finale, pack_update, play, send_replay,
    viewer,
};
use crate::store::LoadRequest;

pub fn open(route: Route, ctx: &mut Context) -> Box<dyn Screen> {
    match route {
        Route::Title => title::open(ctx),
        Route::Levels => levels::open(ctx),
        Route::Mods => mods::open(ctx),
        Route::Replays => replays::open(ctx),
        Route::HallOfFame => hall_of_fame::open(ctx),
        Route::ScoreOf(replay) => hall_of_fame::open_at_replay(ctx, &replay),
        Route::NameEntry(leaderboard_key, entry, person) => {
            hall_of_fame::open_at(ctx, &leaderboard_key, &entry, person)
        }
        Route::Options => options::open(),
        Route::Keys => keys::open(),
        Route::SaveBackup => backup::save(ctx),
        Route::RestoreBackup(file_name, zip) => backup::restore(ctx, &file_name, zip),
        Route::Instructions => instructions::open(),
        Route::Match(level) => versus::open(ctx, level),
        Route::Edit(start) => editor::open(ctx, start),
        Route::Finale(level) => finale::open(ctx, &level),
        Route::Play(request, options) => play::open(ctx, request, options),
        Route::Cover(pack, command_line) => cover::of_pack(ctx, *pack, command_line),
        Route::Introduction(request) => cover::before_level(ctx, request),
        Route::PlayNext => {
            let request =
                catalogue::next_level(ctx).map(|menu_level| menu_level.player_request(ctx));
            open(Route::play(request.unwrap_or_else(|| LoadRequest::new("box"))), ctx)
        }
        Route::UpdatePack(update, command_line) => pack_update::open(*update, command_line),
        Route::Watch(given) | Route::WatchReceived(given) => viewer::open(ctx, &given),
        Route::Send(export) => send_replay::ask_for_format(*export),
        Route::WatchUnsaved(replay) => viewer::open_unsaved(*replay),
        Route::LookBack(replay, command) => viewer::look_back(ctx, *replay, command),
        Route::Race(replay) => play::race(ctx, *replay),
        Route::TakeOver(replay, tick) => play::take_over(ctx, *replay, tick),
    }
}
