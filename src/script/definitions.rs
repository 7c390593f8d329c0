//! Writes the API as a definitions file for the Lua language server, so that editors can complete
//! it.

use super::api::TABLES;
use super::hook::Hook;
use crate::audio::Wave;
use crate::engine::{Color, Dir, Shape};

/// The types and globals that are not in the lists of functions and hooks.
const TYPES: &str = "\
---@class Cell
---@field x integer
---@field y integer

---@class ItemOptions
---@field kind? string
---@field points? number
---@field grow? number
---@field solid? boolean
---@field color? Color
---@field shape? Shape
---@field sprite? string|false
---@field dir? Direction

---@class Item: ItemOptions, Cell
---@field id integer
---@field kind string
---@field points integer
---@field grow integer
---@field solid boolean

---@class SnakeOptions: Cell
---@field dir? Direction
---@field length? integer
---@field color? Color

---@class Setting
---@field default? number|boolean|string
---@field min? number
---@field max? number
---@field choices? (string|number)[]
---@field description? string

---@class Look
---@field head? string|false
---@field body? string|false
---@field corner? string|false
---@field tail? string|false
---@field hidden? boolean

---@class BoardLook
---@field floor? string|false
---@field wall? string|string[]|false

---@class WinOptions
---@field winners? integer[]
---@field text? string
---@field carry? table

---@class DrawOptions
---@field layer? \"under\"|\"over\"
---@field id? any
---@field opacity? number

---@class LineOptions: DrawOptions
---@field width? number

---@class TextOptions: DrawOptions
---@field size? number
---@field align? \"left\"|\"center\"|\"right\"

---@class SpriteOptions: DrawOptions
---@field size? number
---@field dir? Direction
---@field angle? number

---@class Sprite
---@field rows? string[]
---@field palette? table<string, Color>
---@field image? string
---@field x? integer
---@field y? integer
---@field w? integer
---@field h? integer
---@field frames? integer
---@field fps? number

---@class Voice
---@field notes? string
---@field tempo? number
---@field wave? Wave
---@field volume? number
---@field fade? number
---@field slide? number

---@class Sound: Voice
---@field notes? string|(string|Voice)[]
---@field [integer] string|Voice

---@class Mark
---@field name string
---@field sprite? string

---@class Manifest
---@field description? string
---@field settings? table<string, Setting|number|boolean|string>
---@field actions? string[]
---@field requires? string[]
---@field sprites? table<string, Sprite|string>
---@field sounds? table<string, Sound|string>
---@field marks? table<string, Mark>
---@field [string] any

---@type Manifest
mod = {}

---One table that all the mods in a game see.
---@type table<any, any>
shared = {}

---Runs a file of this mod's folder once, and gives what it returned: `a.b` is `a/b.lua`.
---@type fun(name: string): any
require = nil

unpack = table.unpack

---@param x number
---@param y number
---@return number
function math.pow(x, y) end

---@param y number
---@param x number
---@return number
function math.atan2(y, x) end

---A bot may define this. It returns the number of its answer to a question.
---@type fun(options: string[]): integer?
choose = nil

---A bot defines this. It runs before each tick, and returns a turn or nil, and maybe an action.
---@type fun(id: integer): Direction?, string?
steer = nil
";

pub fn definitions() -> String {
    let alias = |name: &str, names: &mut dyn Iterator<Item = &str>| {
        let quoted: Vec<String> = names.map(|name| format!("\"{name}\"")).collect();
        format!("---@alias {name} {}", quoted.join("|"))
    };
    let mut lines = vec![
        "---@meta".into(),
        "-- Moonsnake's API, for editors. `moonsnake new mod` writes this file.\n".into(),
        alias("Direction", &mut Dir::ALL.into_iter().map(Dir::name)),
        alias("Shape", &mut Shape::NAMED.into_iter().map(|(name, _)| name)),
        alias("Wave", &mut Wave::NAMED.into_iter().map(|(name, _)| name)),
        alias("Color", &mut Color::names()) + "|string\n",
        TYPES.into(),
    ];
    for hook in Hook::ALL.map(Hook::spec) {
        let name = hook.name.trim_start_matches("on_");
        let class = format!("{}{}Event", name[..1].to_uppercase(), &name[1..]);
        if !hook.fields.is_empty() {
            lines.push(format!("---@class (exact) {class}"));
        }
        for field in hook.fields {
            let remark = if field.is_writable { " A mod may change this." } else { "" };
            lines.push(format!("---@field {} {}{remark}", field.name, field.type_name));
        }
        let parameter = if hook.fields.is_empty() { String::new() } else { format!("e: {class}") };
        lines
            .push(format!("\n---{}\n---@type fun({parameter})\n{} = nil\n", hook.about, hook.name));
    }
    for functions in TABLES {
        // The server flags unknown fields only in a table that is declared as a class.
        lines.push(format!("---@class {0}\n{0} = {{}}\n", functions[0].table_name()));
        for function in functions {
            lines.push(format!("---{}", function.about));
            let parameters = || typed_names(function.parameters);
            lines.extend(parameters().map(|(name, kind)| format!("---@param {name} {kind}")));
            // Only the first result is marked optional, so that `if x then` is enough to use `y`
            // too.
            lines.extend(typed_names(function.results).enumerate().map(|(place, (name, kind))| {
                let kind = if place == 0 { kind } else { kind.trim_end_matches('?') };
                format!("---@return {kind} {name}")
            }));
            let names: Vec<&str> =
                parameters().map(|(name, _)| name.trim_end_matches('?')).collect();
            lines.push(format!("function {}({}) end\n", function.native.name, names.join(", ")));
        }
    }
    lines.join("\n")
}

fn typed_names(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split(", ").filter_map(|one| one.split_once(": "))
}
