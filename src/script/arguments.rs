//! Checks the values that a mod hands over, and says what is wrong with them.

use super::native::{Answer, Call, Refusal};
use super::stack::Slot;
use crate::engine::{Cell, Color, Dir, Shape, SnakeId, World};
use crate::text::did_you_mean;
use std::borrow::Cow;
use std::ffi::c_int;

pub const TEXT_BYTES: usize = 1024;

/// A value, and what the reference calls it.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub name: &'a str,
    pub slot: Slot<'a>,
}

impl<'a> Argument<'a> {
    #[cold]
    pub fn wrong(self, wanted: &str) -> Refusal {
        Refusal::Wrong(match self.slot {
            Slot::Missing => format!("`{}` is missing; it must be {wanted}", self.name),
            slot => format!("`{}` must be {wanted}, not {}", self.name, slot.describe()),
        })
    }

    /// `None` for nil, or when left out.
    pub fn optional<T>(self, read: impl FnOnce(Self) -> Answer<T>) -> Answer<Option<T>> {
        if self.slot.is_absent() { Ok(None) } else { read(self).map(Some) }
    }

    #[inline(always)]
    pub fn integer(self) -> Answer<i64> {
        if let Slot::Integer(integer) = self.slot { Ok(integer) } else { self.other_integer() }
    }

    fn other_integer(self) -> Answer<i64> {
        match self.slot {
            Slot::Float(number) if number.fract() == 0.0 => Ok(number as i64),
            Slot::Float(number) if number.is_finite() => {
                Err(self.wrong("a whole number (divide with // or use math.floor)"))
            }
            Slot::Table | Slot::Text(_) | Slot::Bool(_) if self.name == "y" => Err(self.wrong(
                "a whole number (a call that gives x and y keeps both only as the last argument)",
            )),
            _ => Err(self.wrong("a whole number")),
        }
    }

    pub fn at_least(self, least: i64) -> Answer<u64> {
        let number = self.integer()?;
        if number >= least {
            Ok(number as u64)
        } else {
            Err(self.wrong(&format!("{least} or more")))
        }
    }

    pub fn number(self) -> Answer<f64> {
        match self.slot {
            Slot::Integer(integer) => Ok(integer as f64),
            Slot::Float(number) if number.is_finite() => Ok(number),
            _ => Err(self.wrong("a finite number")),
        }
    }

    /// Milliseconds, points or growth: a fraction rounds down.
    #[inline]
    pub fn amount(self) -> Answer<i64> {
        match self.slot {
            Slot::Integer(integer) => Ok(integer),
            _ => Ok(self.number()?.floor() as i64),
        }
    }

    pub fn boolean(self) -> Answer<bool> {
        if let Slot::Bool(value) = self.slot { Ok(value) } else { Err(self.wrong("true or false")) }
    }

    pub fn text(self) -> Answer<Cow<'a, str>> {
        match self.slot {
            Slot::Text(text) if text.len() > TEXT_BYTES => {
                Err(Refusal::Limit("past the limit of 1 KiB on a text given to the API"))
            }
            Slot::Text(text) => Ok(String::from_utf8_lossy(text)),
            _ => Err(self.wrong("a text")),
        }
    }

    pub fn one_of<T>(
        self,
        what: &str,
        names: impl IntoIterator<Item = &'static str>,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Answer<T> {
        let Slot::Text(_) = self.slot else { return Err(self.wrong(what)) };
        let text = self.text()?;
        parse(&text).ok_or_else(|| {
            let (name, given) = (self.name, self.slot.describe());
            format!("`{name}` must be {what}, not {given}; {}", did_you_mean(&text, names)).into()
        })
    }

    pub fn dir(self) -> Answer<Dir> {
        self.one_of("a direction", Dir::ALL.map(Dir::name), Dir::from_name)
    }

    pub fn color(self) -> Answer<Color> {
        self.one_of("\"#rrggbb\", \"#rrggbbaa\" or a colour's name", Color::names(), Color::parse)
    }

    pub fn shape(self) -> Answer<Shape> {
        self.one_of("a shape", Shape::NAMED.map(|(name, _)| name), Shape::from_name)
    }
}

/// A position that must be on the board.
#[inline]
pub fn on_board(world: &World, x: Argument, y: Argument) -> Answer<Cell> {
    let (x, y) = (x.integer()?, y.integer()?);
    world.board().cell(x, y).ok_or_else(|| {
        let (width, height) = world.board().size();
        let last = format!("({}, {})", width - 1, height - 1);
        format!("({x}, {y}) is off the board, which runs from (0, 0) to {last}").into()
    })
}

impl<'a> Call<'a> {
    #[inline]
    pub fn argument(&self, position: c_int, name: &'a str) -> Argument<'a> {
        let slot = if position > self.count { Slot::Missing } else { self.stack.get(position) };
        Argument { name, slot }
    }

    pub fn field(&self, table: c_int, name: &'a str) -> Argument<'a> {
        Argument { name, slot: self.stack.field(table, name) }
    }

    /// The `x` and `y` from `position` on, which must be on the board.
    #[inline]
    pub fn cell(&self, position: c_int) -> Answer<Cell> {
        on_board(self.world, self.argument(position, "x"), self.argument(position + 1, "y"))
    }

    /// Like [`Self::cell`], but `None` off the board.
    #[inline]
    pub fn any_cell(&self, position: c_int) -> Answer<Option<Cell>> {
        let x = self.argument(position, "x").integer()?;
        Ok(self.world.board().cell(x, self.argument(position + 1, "y").integer()?))
    }

    /// Snake 1 when left out. A nil is refused, since it is usually a mistyped variable.
    #[inline(always)]
    pub fn snake_id(&self, position: c_int) -> Answer<SnakeId> {
        if position > self.count { Ok(1) } else { self.given_snake_id(position) }
    }

    fn given_snake_id(&self, position: c_int) -> Answer<SnakeId> {
        let argument = self.argument(position, "id");
        let count = self.world.snakes().len();
        match argument.integer() {
            Ok(id) if (1..=count as i64).contains(&id) => Ok(id as SnakeId),
            _ if count == 1 => Err(argument.wrong("a snake's id (there is only snake 1)")),
            _ => Err(argument.wrong(&format!("a snake's id, from 1 to {count}"))),
        }
    }

    /// A text to show; numbers and booleans are written as Lua writes them.
    pub fn shown(&self, position: c_int, name: &'a str) -> Answer<Cow<'a, str>> {
        let mut argument = self.argument(position, name);
        match argument.slot {
            Slot::Integer(_) | Slot::Float(_) => {
                argument.slot = Slot::Text(self.stack.to_text(position))
            }
            Slot::Bool(value) => argument.slot = if value { "true" } else { "false" }.into(),
            _ => {}
        }
        let text = argument.text()?;
        self.charge(text.len() / 2).map(|()| text)
    }

    /// Checks that an argument is a table with no field but these.
    pub fn options(&self, position: c_int, known: &[&str]) -> Answer {
        let argument = self.argument(position, "options");
        if argument.slot != Slot::Table {
            return Err(argument.wrong(&format!("a table like {{ {} = ... }}", known[0])));
        }
        let keys = self.stack.keys(position);
        self.charge(keys.len() * 4)?;
        let name = |key: &Slot| match key {
            Slot::Text(text) if known.iter().any(|name| name.as_bytes() == *text) => None,
            key => Some(key.describe().trim_matches('"').to_owned()),
        };
        // The least, because Lua's order of keys must not show even in an error.
        keys.iter().filter_map(name).min().map_or(Ok(()), |key| {
            let hint = did_you_mean(&key, known.iter().copied());
            Err(format!("there is no option `{key}`; {hint}").into())
        })
    }

    /// Gives the call a result.
    #[inline]
    pub fn give<'v>(&self, value: impl Into<Slot<'v>>) -> Answer {
        self.stack.push(value);
        Ok(())
    }

    /// Gives `x, y`, or nil.
    #[inline]
    pub fn give_cell(&self, cell: Option<Cell>) -> Answer {
        let Some(cell) = cell else { return self.give(Slot::Nil) };
        self.stack.push(cell.x);
        self.give(cell.y)
    }

    pub fn give_cells(&self, cells: impl ExactSizeIterator<Item = Cell>) -> Answer {
        self.charge(cells.len() * 8)?;
        let list = self.stack.push_table(cells.len(), 0);
        for (position, cell) in (1..).zip(cells) {
            let table = self.stack.push_table(0, 2);
            self.stack.set_field(table, "x", cell.x);
            self.stack.set_field(table, "y", cell.y);
            self.stack.set_item(list, position);
        }
        Ok(())
    }

    pub fn give_list<'v>(&self, values: impl ExactSizeIterator<Item: Into<Slot<'v>>>) -> Answer {
        self.charge(values.len())?;
        let list = self.stack.push_table(values.len(), 0);
        for (position, value) in (1..).zip(values) {
            self.stack.push(value);
            self.stack.set_item(list, position);
        }
        Ok(())
    }
}
