-- Shows draw.light. This mod changes only what you see: the game under it plays as it always does.

mod = {
  description = "Night falls, and you carry the only lamp",
  settings = {
    radius = { default = 4, min = 1, max = 30, description = "How far the lamp shines, in cells" },
    glimmer = { default = true, description = "Food and other pick-ups glow in the dark" },
  },
}

local FLARE_TICKS = 12
local last_bite = {} -- by snake: the tick

function on_eat(e)
  last_bite[e.snake] = game.tick()
end

---A light that also shines across the edges, where they wrap.
---@param x integer
---@param y integer
---@param radius number
local function lamp(x, y, radius)
  local width, height = board.size()
  local copies = board.wrap() and 1 or 0
  for across = -copies, copies do
    for down = -copies, copies do draw.light(x + across * width, y + down * height, radius) end
  end
end

function on_draw()
  for id = 1, game.players() do
    -- A bite makes the lamp flare up, then die back down.
    local flare = math.max(0, (last_bite[id] or -FLARE_TICKS) + FLARE_TICKS - game.tick())
    local x, y = snake.head(id)
    lamp(x, y, game.setting("radius") + flare / 4)
  end
  if not game.setting("glimmer") then return end
  for _, id in ipairs(items.all()) do
    local item = items.get(id)
    if item and not item.solid then draw.light(item.x, item.y, 0.8) end
  end
end
