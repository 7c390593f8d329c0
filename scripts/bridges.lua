-- Shows the two layers: a bridge's deck is drawn under the snakes, and its posts over them.

local PLANK, GAP = "aaaaaaaaaa", "bbbbbbbbbb"
local DECK = { PLANK, PLANK, GAP, PLANK, PLANK, PLANK, PLANK, GAP, PLANK, PLANK }
local ENDS, NONE = "aa......aa", ".........."
local POSTS = { ENDS, ENDS, NONE, NONE, NONE, NONE, NONE, NONE, ENDS, ENDS }

mod = {
  description = "Every bite builds a bridge, where you may cross a snake. The first crossing pays",
  settings = {
    most = { default = 10, min = 1, max = 200, description = "Bridges on the board" },
    points = { default = 3, min = 0, max = 1000, description = "What a first crossing is worth" },
  },
  sprites = {
    deck = { rows = DECK, palette = { a = "#b98a55", b = "#85592f" } },
    gold_posts = { rows = POSTS, palette = { a = "#f5a800" } },
    posts = { rows = POSTS, palette = { a = "#85592f" } },
  },
}

local bridges = {} -- oldest first: a cell, with `crossed` once it has paid

---@param x integer
---@param y integer
---@return { crossed: boolean? }?
local function bridge_at(x, y)
  for _, bridge in ipairs(bridges) do
    if bridge.x == x and bridge.y == y then return bridge end
  end
end

---@param e EatEvent
function on_eat(e)
  if e.kind ~= "food" or e.snake > game.players() or bridge_at(e.x, e.y) then return end
  table.insert(bridges, { x = e.x, y = e.y })
end

function on_new_map()
  bridges = {}
end

-- The oldest bridge goes only when no snake is on it, so none vanishes ahead of a crossing.
function on_tick()
  local oldest = #bridges > game.setting("most") and bridges[1]
  if oldest and not snake.at(oldest.x, oldest.y) then table.remove(bridges, 1) end
end

---@param e HitEvent
function on_hit(e)
  -- Only a hit on a snake has a segment. Heads that meet still crash.
  local bridge = e.segment and e.segment > 1 and bridge_at(e.x, e.y)
  if not bridge then return end
  e.result = "pass"
  if bridge.crossed or e.snake > game.players() then return end
  bridge.crossed = true
  snake.add_score(game.setting("points"), e.snake)
  game.sound("coin")
end

function on_draw()
  for _, bridge in ipairs(bridges) do
    if board.at(bridge.x, bridge.y) == "floor" then
      draw.sprite(bridge.x, bridge.y, "deck", { layer = "under" })
      draw.sprite(bridge.x, bridge.y, bridge.crossed and "posts" or "gold_posts", { size = 1.2 })
    end
  end
end
