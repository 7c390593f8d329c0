//! Reads and checks the arguments of native functions, and pushes their results.

use super::native::{Call, CallError, CallResult};
use super::stack::{Pushable, Slot, Table};
use super::value::LuaValue;
use crate::engine::{Cell, Color, Dir, RulesVersion, Shape, SnakeId, World};
use crate::text::did_you_mean;
use std::borrow::Cow;
use std::ops::RangeInclusive;

pub const MAX_TEXT_BYTES: usize = 1024;

/// A field of a table that a script passes, such as an option.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    /// The rules that it came in. A replay with earlier rules does not know it.
    pub since: RulesVersion,
}

pub const fn field(since: RulesVersion, name: &'static str) -> Field {
    Field { name, since }
}

/// Returns the names of the fields that came in these rules or earlier ones.
pub fn field_names(
    fields: &[Field],
    rules: RulesVersion,
) -> impl Iterator<Item = &'static str> + Clone {
    fields.iter().filter(move |field| field.since <= rules).map(|field| field.name)
}

/// A value that a script passed, with the name that the manual and error messages use for it.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub name: &'a str,
    pub value: LuaValue<'a>,
}

impl<'a> Argument<'a> {
    /// Returns the error that says what this argument must be.
    #[cold]
    pub fn must_be(self, wanted: &str) -> CallError {
        CallError::Message(match self.value {
            LuaValue::Missing => format!("`{}` is missing; it must be {wanted}", self.name),
            value => format!("`{}` must be {wanted}, not {}", self.name, value.describe()),
        })
    }

    /// Returns `None` for nil or a missing argument, and otherwise what `read` makes of it.
    pub fn optional<T>(self, read: impl FnOnce(Self) -> CallResult<T>) -> CallResult<Option<T>> {
        if self.value.is_absent() { Ok(None) } else { read(self).map(Some) }
    }

    #[inline(always)]
    pub fn integer(self) -> CallResult<i64> {
        if let LuaValue::Integer(integer) = self.value { Ok(integer) } else { self.other_integer() }
    }

    fn other_integer(self) -> CallResult<i64> {
        match self.value {
            LuaValue::Float(number) if number.fract() == 0.0 => Ok(number as i64),
            LuaValue::Float(number) if number.is_finite() => {
                Err(self.must_be("a whole number (divide with // or use math.floor)"))
            }
            _ => Err(self.not_a_number("a whole number")),
        }
    }

    /// Adds a hint for a call like `items.add(snake.head(), {})`, where Lua drops `y` and the next
    /// argument takes its place.
    #[cold]
    fn not_a_number(self, wanted: &str) -> CallError {
        let hint = match self.value {
            LuaValue::Table | LuaValue::Text(_) | LuaValue::Bool(_) if self.name == "y" => {
                " (a call that gives x and y keeps both only as the last argument)"
            }
            _ => "",
        };
        self.must_be(&format!("{wanted}{hint}"))
    }

    pub fn at_least(self, least: i64) -> CallResult<u64> {
        let number = self.integer()?;
        if number >= least {
            Ok(number as u64)
        } else {
            Err(self.must_be(&format!("{least} or more")))
        }
    }

    pub fn number(self) -> CallResult<f64> {
        match self.value {
            LuaValue::Integer(integer) => Ok(integer as f64),
            LuaValue::Float(number) if number.is_finite() => Ok(number),
            _ => Err(self.not_a_number("a finite number")),
        }
    }

    /// Reads milliseconds, points or growth. A fraction is rounded down.
    #[inline]
    pub fn amount(self) -> CallResult<i64> {
        match self.value {
            LuaValue::Integer(integer) => Ok(integer),
            _ => Ok(self.number()?.floor() as i64),
        }
    }

    pub fn boolean(self) -> CallResult<bool> {
        if let LuaValue::Bool(value) = self.value {
            Ok(value)
        } else {
            Err(self.must_be("true or false"))
        }
    }

    pub fn text(self) -> CallResult<Cow<'a, str>> {
        match self.value {
            LuaValue::Text(text) if text.len() > MAX_TEXT_BYTES => {
                Err(CallError::Limit("past the limit of 1 KiB on a text given to the API"))
            }
            LuaValue::Text(text) => Ok(String::from_utf8_lossy(text)),
            _ => Err(self.must_be("a text")),
        }
    }

    /// Reads a text that `parse` must accept. If it does not, the error suggests one of `names`.
    pub fn one_of<T>(
        self,
        what: &str,
        names: impl IntoIterator<Item = &'static str>,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> CallResult<T> {
        let LuaValue::Text(_) = self.value else { return Err(self.must_be(what)) };
        let text = self.text()?;
        parse(&text).ok_or_else(|| {
            let name = self.name;
            let given = self.value.describe();
            format!("`{name}` must be {what}, not {given}; {}", did_you_mean(&text, names)).into()
        })
    }

    pub fn dir(self) -> CallResult<Dir> {
        self.one_of("a direction", Dir::ALL.map(Dir::name), Dir::from_name)
    }

    pub fn color(self) -> CallResult<Color> {
        self.one_of("\"#rrggbb\", \"#rrggbbaa\" or a colour's name", Color::names(), Color::parse)
    }

    pub fn shape(self) -> CallResult<Shape> {
        self.one_of("a shape", Shape::NAMED.map(|(name, _)| name), Shape::from_name)
    }
}

/// Reads a cell that must be on the board.
#[inline]
pub fn on_board(world: &World, x: Argument, y: Argument) -> CallResult<Cell> {
    let (x, y) = (x.integer()?, y.integer()?);
    world.board().cell(x, y).ok_or_else(|| {
        let (width, height) = world.board().size();
        let last = format!("({}, {})", width - 1, height - 1);
        format!("({x}, {y}) is off the board, which runs from (0, 0) to {last}").into()
    })
}

impl<'a> Call<'a> {
    /// Returns the argument at a position, counted from 1, or [`LuaValue::Missing`].
    #[inline(always)]
    pub fn value(&self, position: usize) -> LuaValue<'a> {
        match self.stack.at(position) {
            Some(given) if position <= self.count => given.value(),
            _ => LuaValue::Missing,
        }
    }

    /// Returns the slot of an argument. If it was left out, this pushes a nil.
    pub fn slot(&self, position: usize) -> Slot<'a> {
        match self.stack.at(position) {
            Some(given) if position <= self.count => given,
            _ => self.stack.push(LuaValue::Nil),
        }
    }

    #[inline(always)]
    pub fn argument(&self, position: usize, name: &'a str) -> Argument<'a> {
        Argument { name, value: self.value(position) }
    }

    pub fn table(&self, position: usize, name: &'a str) -> CallResult<Table<'a>> {
        self.slot(position).table().ok_or_else(|| self.argument(position, name).must_be("a table"))
    }

    pub fn field(&self, table: Table, name: &'a str) -> Argument<'a> {
        Argument { name, value: self.stack.get(table, name).value() }
    }

    /// Reads `x` at `position` and `y` after it. The cell must be on the board.
    #[inline]
    pub fn cell(&self, position: usize) -> CallResult<Cell> {
        on_board(self.world, self.argument(position, "x"), self.argument(position + 1, "y"))
    }

    /// Like [`Self::cell`], but `None` off the board.
    #[inline(always)]
    pub fn any_cell(&self, position: usize) -> CallResult<Option<Cell>> {
        let x = self.argument(position, "x").integer()?;
        Ok(self.world.board().cell(x, self.argument(position + 1, "y").integer()?))
    }

    /// Reads a snake's id, which is 1 if it was left out. Nil is an error, since it usually comes
    /// from a mistyped variable.
    #[inline(always)]
    pub fn snake_id(&self, position: usize) -> CallResult<SnakeId> {
        if position > self.count { Ok(1) } else { self.given_snake_id(position) }
    }

    fn given_snake_id(&self, position: usize) -> CallResult<SnakeId> {
        let argument = self.argument(position, "id");
        let count = self.world.snakes().len();
        match argument.integer() {
            Ok(id) if (1..=count as i64).contains(&id) => Ok(id as SnakeId),
            _ if count == 1 => Err(argument.must_be("a snake's id (there is only snake 1)")),
            _ => Err(argument.must_be(&format!("a snake's id, from 1 to {count}"))),
        }
    }

    /// Reads a text to show to the player. Numbers and booleans are converted as Lua would.
    pub fn display_text(&self, position: usize, name: &'a str) -> CallResult<Cow<'a, str>> {
        let mut argument = self.argument(position, name);
        match argument.value {
            LuaValue::Integer(_) | LuaValue::Float(_) => {
                argument.value = LuaValue::Text(self.stack.to_text(self.slot(position)))
            }
            LuaValue::Bool(value) => argument.value = if value { "true" } else { "false" }.into(),
            _ => {}
        }
        let text = argument.text()?;
        self.charge(text.len() / 2)?;
        Ok(text)
    }

    /// Reads a list of texts, whose length must be within `count`.
    pub fn texts(
        &mut self,
        position: usize,
        name: &str,
        count: RangeInclusive<usize>,
    ) -> CallResult<Vec<String>> {
        let Some(list) = self.slot(position).table().filter(|it| count.contains(&it.length()))
        else {
            let (least, most) = count.into_inner();
            return Err(format!("`{name}` must be a list of {least} to {most} texts").into());
        };
        let text = |place: usize| {
            self.stack.scope(|stack| {
                let name = &format!("{name}[{place}]");
                let value = stack.get(list, place).value();
                Ok(Argument { name, value }.text()?.into_owned())
            })
        };
        let texts: Vec<String> = (1..=list.length()).map(text).collect::<CallResult<_>>()?;
        self.charge(texts.iter().map(|text| 8 + text.len() / 8).sum())?;
        Ok(texts)
    }

    /// Returns an argument that must be a table with no other fields than these.
    pub fn options(&mut self, position: usize, fields: &[Field]) -> CallResult<Table<'a>> {
        let Some(table) = self.slot(position).table() else {
            let wanted = format!("a table like {{ {} = ... }}", fields[0].name);
            return Err(self.argument(position, "options").must_be(&wanted));
        };
        let known = field_names(fields, self.api());
        let name_if_unknown = |key: &LuaValue| match key {
            LuaValue::Text(text) if known.clone().any(|name| name.as_bytes() == *text) => None,
            key => Some(key.describe().trim_matches('"').to_owned()),
        };
        // Report the first in sorted order, because Lua's own order must not show even in an error.
        let (count, unknown) = self
            .stack
            .with_keys(table, |keys| (keys.len(), keys.iter().filter_map(name_if_unknown).min()));
        self.charge(count * 4)?;
        match unknown {
            Some(key) => {
                Err(format!("there is no option `{key}`; {}", did_you_mean(&key, known)).into())
            }
            None => Ok(table),
        }
    }

    /// Returns `x, y` to the script, or nil.
    #[inline]
    pub fn return_cell(&self, cell: Option<Cell>) -> CallResult {
        let Some(cell) = cell else { return self.push_result(LuaValue::Nil) };
        self.push_result(cell.x)?;
        self.push_result(cell.y)
    }

    /// Returns a list of `{ x = ..., y = ... }` to the script. `find` takes the cells from the
    /// world.
    pub fn return_cells<'c, Cells: ExactSizeIterator<Item = Cell>>(
        &'c mut self,
        find: impl FnOnce(&'c World) -> Cells,
    ) -> CallResult {
        let cells = find(self.world);
        let stack = &mut self.stack;
        self.meter.charge(cells.len() as u64 * 8).map_err(CallError::Limit)?;
        let list = stack.new_table(cells.len(), 0);
        for (position, cell) in (1i64..).zip(cells) {
            stack.scope(|stack| {
                let table = stack.new_table(0, 2);
                stack.set(table, "x", cell.x);
                stack.set(table, "y", cell.y);
                stack.set(list, position, table);
            });
        }
        self.push_result(list)
    }

    pub fn return_list<'v>(
        &self,
        values: impl ExactSizeIterator<Item: Into<Pushable<'v>>>,
    ) -> CallResult {
        self.charge(values.len())?;
        let list = self.stack.new_table(values.len(), 0);
        (1i64..).zip(values).for_each(|(position, value)| self.stack.set(list, position, value));
        self.push_result(list)
    }
}
