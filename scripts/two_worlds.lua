-- Shows how to keep a second board in a table, and bring it in without crushing anybody.

local ROCK = { "..aaaa..", ".abbaaa.", "abbaaaaa", "abaaaaac", "aaaaaaac", "aaaaaacc", ".aaaccc.",
  "..cccc.." }
local GHOST = { "..aaaa..", ".a....a.", "a......a", "a......a", "a......a", "a......a", ".a....a.",
  "..aaaa.." }

mod = {
  description = "Every bite swaps day and night, and each has its own rocks",
  settings = { rocks = { default = 8, min = 1, max = 100, description = "Rocks in each world" } },
  sprites = {
    day = { rows = ROCK, palette = { a = "#e8962e", b = "#ffd98a", c = "#b5651d" } },
    night = { rows = ROCK, palette = { a = "#8468e8", b = "#cdbfff", c = "#5540b0" } },
    day_ghost = { rows = GHOST, palette = { a = "#e8962ea0" } },
    night_ghost = { rows = GHOST, palette = { a = "#8468e8a0" } },
  },
}

-- A rock is a cell, with an `item` while it is solid.
local here = { name = "day", tint = "#ffd08014", rocks = {} }
local there = { name = "night", tint = "#5030e028", rocks = {} }

---Whether a rock here would shut nothing in, and take no player by surprise.
---@param cell Cell
---@return boolean
local function has_room(cell)
  for id = 1, game.players() do
    local x, y = snake.head(id)
    if snake.alive(id) and math.abs(x - cell.x) + math.abs(y - cell.y) <= 3 then return false end
  end
  for i = 0, 8 do
    if not board.is_free(cell.x + i % 3 - 1, cell.y + i // 3 - 1) then return false end
  end
  return true
end

local function harden()
  for _, rock in ipairs(here.rocks) do
    if not items.get(rock.item or 0) and has_room(rock) then -- no item has the id 0
      rock.item = items.add(rock.x, rock.y, { kind = "rock", solid = true, sprite = here.name })
    end
  end
end

local function scatter()
  for _, rock in ipairs(here.rocks) do items.remove(rock.item or 0) end
  here.rocks = {}
  there.rocks = {}
  for _, rocks in ipairs({ here.rocks, there.rocks }) do
    for _ = 1, 10 * game.setting("rocks") do -- a crowded board may have no good place
      local x, y = board.random_free()
      local rock = { x = x, y = y }
      if x and #rocks < game.setting("rocks") and has_room(rock) then table.insert(rocks, rock) end
      harden()
    end
  end
end

on_start = scatter
on_new_map = scatter
on_tick = harden

---@param e EatEvent
function on_eat(e)
  if e.kind ~= "food" or e.snake > game.players() then return end
  for _, rock in ipairs(here.rocks) do items.remove(rock.item or 0) end
  here, there = there, here
  game.sound("portal")
end

function on_draw()
  local width, height = board.size()
  draw.rect(0, 0, width, height, here.tint, { layer = "under" })
  for _, world in ipairs({ there, here }) do
    for _, rock in ipairs(world.rocks) do
      if not items.get(rock.item or 0) then
        draw.sprite(rock.x, rock.y, world.name .. "_ghost", { layer = "under" })
      end
    end
  end
end
