-- Shows how on_hit lets a snake onto a solid item, which it then eats.

local CHEVRON = { ".........", "..aa.....", "...aa....", "....aa...", ".....aa..", "....aa...",
  "...aa....", "..aa.....", "........." }

mod = {
  description = "Gates pay if you pass with their arrows, and are walls from any other side",
  settings = {
    most = { default = 4, min = 1, max = 50, description = "Gates on the board" },
    points = { default = 2, min = 0, max = 1000, description = "What passing one is worth" },
  },
  sprites = {
    gate = { rows = { "a" }, palette = { a = "#2fb36838" } },
    chevron = { rows = CHEVRON, palette = { a = "#2fb368" } },
  },
}

local DIRECTIONS = { "up", "down", "left", "right" }
local bars, built = {}, 0 -- by item: { gate = its number, dir = the way through }

---Builds a gate of three bars, if the place has free cells all round it and no head near.
local function try_to_build()
  local dir, x, y = DIRECTIONS[math.random(4)], board.random_free()
  if not x or not y then return end
  for id = 1, game.players() do
    local head_x, head_y = snake.head(id)
    if math.abs(head_x - x) + math.abs(head_y - y) <= 5 then return end
  end
  local dx, dy = 0, 1 -- from one bar to the next
  if dir == "up" or dir == "down" then dx, dy = 1, 0 end
  for i = 0, 14 do
    local along, off = i % 5 - 2, i // 5 - 1
    if not board.is_free(x + along * dx + off * dy, y + along * dy + off * dx) then return end
  end
  built = built + 1
  local bar = { kind = "gate", solid = true, sprite = "gate", points = game.setting("points") }
  for i = -1, 1 do bars[items.add(x + i * dx, y + i * dy, bar)] = { gate = built, dir = dir } end
end

local function restock()
  for _ = 1, 10 * game.setting("most") do -- a crowded board may have no good place
    local count = 0
    for _ in pairs(bars) do count = count + 1 end
    if count < 3 * game.setting("most") then try_to_build() end
  end
end

on_start = restock

function on_new_map()
  for id in pairs(bars) do items.remove(id) end
  bars = {}
  restock()
end

---@param e HitEvent
function on_hit(e)
  if bars[e.item] and bars[e.item].dir == snake.dir(e.snake) then e.result = "pass" end
end

-- A gate that is passed goes. So does the oldest at each bite, so none is in the way for good.
---@param e EatEvent
function on_eat(e)
  local is_bite = e.kind == "food" and e.snake <= game.players()
  local gone = bars[is_bite and next(bars) or e.item]
  for id, bar in pairs(bars) do
    if gone and bar.gate == gone.gate then
      items.remove(id)
      bars[id] = nil
    end
  end
  if is_bite then restock() elseif gone then game.sound("coin") end
end

function on_draw()
  for id, bar in pairs(bars) do
    local item = items.get(id)
    if item then draw.sprite(item.x, item.y, "chevron", { dir = bar.dir }) end
  end
end
