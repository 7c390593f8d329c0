mod = {
  description = "A higher rank is faster and pays more; colours change as you grow",
  settings = {
    rank = {
      description = "Sets the speed and the points for a bite",
      default = "low",
      choices = { "low", "normal", "high" },
    },
  },
}

local RANKS = {
  low = { interval = 100, points = 2 },
  normal = { interval = 50, points = 4 },
  high = { interval = 30, points = 8 },
}
local COLORS = { "green", "blue", "yellow", "red" }

local rank = RANKS[game.setting("rank")]

---The next colour for every ten segments.
---@param id integer
---@return Color
local function color_of(id)
  return COLORS[math.min(snake.length(id) // 10 + 1, #COLORS)]
end

---Only player 1 is painted, so that two players can still tell their snakes apart.
local function paint()
  local color = color_of(1)
  snake.set_color(color)
  for _, id in ipairs(items.all()) do
    if items.get(id).kind == "food" then items.set(id, { color = color }) end
  end
end

function on_start()
  game.set_interval(rank.interval)
  paint()
end

function on_food(e)
  items.set(e.item, { color = color_of(1) })
end

function on_eat(e)
  if e.kind == "food" then e.points = e.points * rank.points end
end

on_tick = paint

function on_draw()
  draw.hud("Rank", game.setting("rank"))
  draw.hud("Bite", rank.points)
end
