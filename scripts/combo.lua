-- Shows how to change what a bite is worth, and how to keep a value for each player.

mod = {
  description = "Quick bites in a row multiply your points",
  settings = {
    window = { default = 20, min = 1, max = 200, description = "Ticks to make the next bite in" },
    most = { default = 5, min = 2, max = 20, description = "The highest multiplier" },
  },
}

-- Both are indexed by player.
local streak = { 0, 0, 0, 0 } -- bites in a row
local time_left = { 0, 0, 0, 0 }

function on_eat(e)
  local id = e.snake
  if id > game.players() then return end
  if e.points < 0 then
    time_left[id] = 0 -- poison ends a combo
  elseif e.points > 0 then
    streak[id] = time_left[id] >= 0 and math.min(streak[id] + 1, game.setting("most")) or 1
    time_left[id] = game.setting("window")
    e.points = e.points * streak[id] -- so it multiplies what earlier mods have added, too
    if streak[id] > 1 then game.sound("coin") end
  end
end

-- The clock runs down as a snake moves, which comes before it eats.
function on_move(e)
  if e.snake <= game.players() then time_left[e.snake] = time_left[e.snake] - 1 end
end

function on_draw()
  local parts = {}
  for id = 1, game.players() do
    local bars = math.ceil(5 * math.max(0, time_left[id]) / game.setting("window"))
    local times = bars > 0 and streak[id] or 1
    parts[id] = "×" .. times .. " " .. ("●"):rep(bars) .. ("·"):rep(5 - bars)
  end
  draw.hud("Combo", table.concat(parts, "  |  "))
end
