-- Shows how to add an item of your own kind, change it, and take it away again.

mod = {
  description = "Every few bites, a golden star appears for a short while",
  settings = {
    every = { default = 4, min = 1, max = 50, description = "Bites between stars" },
    points = { default = 10, min = 1, max = 1000, description = "What a star is worth" },
    spare = { default = 15, min = 0, max = 200, description = "Ticks to spare on the way there" },
  },
}

local bites = 0
local star = nil -- the star's item id, while there is one
local time_left = 0

function on_eat(e)
  if e.item == star then game.sound("bonus") end
  if e.kind ~= "food" or e.snake > game.players() or star then return end
  bites = bites + 1
  if bites < game.setting("every") then return end

  local x, y = board.random_free()
  if not x or not y then return end -- the board is full
  local points = game.setting("points")
  star = items.add(x, y, { kind = "bonus", points = points, shape = "star", color = "gold" })
  -- A star that is further away lasts longer, so it can always be reached in time.
  local _, distance = board.path(e.x, e.y, x, y)
  time_left = (distance or 20) + math.floor(game.setting("spare")) + 1
  bites = 0
  game.sound("power")
end

function on_tick()
  if not star then return end
  time_left = time_left - 1
  if time_left <= 0 or not items.get(star) then -- items.get gives nil once it is eaten
    items.remove(star)
    star = nil
  elseif time_left <= 10 then
    items.set(star, { color = time_left % 4 < 2 and "gold" or "coral" })
  end
end

function on_draw()
  if star then draw.hud("Star", time_left) end
end
