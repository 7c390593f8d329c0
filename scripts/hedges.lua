-- Shows short-lived walls, made of solid items so that bots and other mods see them.

local HEDGE = { ".aa.aaa.", "abbaabaa", "abaaaaac", ".aaabac.", "aabaaaac", "aaaacaac", "acaaaccc",
  ".ccc.cc." }

mod = {
  description = "Hedges spring up on both sides of your body, and wither behind you",
  settings = {
    lifetime = { default = 20, min = 1, max = 200, description = "The most ticks a hedge stands" },
  },
  sprites = { hedge = { rows = HEDGE, palette = { a = "#3c9a48", b = "#8fd96a", c = "#256b38" } } },
}

local DIRECTIONS = { "up", "down", "left", "right" }
local ROOT = 4 -- the segment beside which they sprout
local withers_at = {} -- by item: a tick

---Whether a hedge here would plug no passage, and take nobody by surprise.
---@param x integer
---@param y integer
---@return boolean
local function has_room(x, y)
  for _, dir in ipairs(DIRECTIONS) do
    local near_x, near_y = board.step(x, y, dir)
    if not near_x or not near_y or board.at(near_x, near_y) ~= "floor" then return false end
  end
  for i = 0, 24 do
    if select(2, snake.at(x + i % 5 - 2, y + i // 5 - 2)) == 1 then return false end
  end
  return board.is_free(x, y)
end

---@param id integer
local function sprout(id)
  local length, width, height = snake.length(id), board.size()
  local root_x, root_y = snake.segment(ROOT, id)
  -- A snake that is filling the board needs the cells beside it.
  if not root_x or not root_y or length == ROOT or length > width * height // 5 then return end
  local lifetime = math.min(length - ROOT + 1, game.setting("lifetime")) -- until the tail passes
  for _, dir in ipairs(DIRECTIONS) do
    local x, y = board.step(root_x, root_y, dir)
    if x and y and has_room(x, y) then
      local hedge = items.add(x, y, { kind = "hedge", solid = true, sprite = "hedge" })
      withers_at[hedge] = game.tick() + lifetime
    end
  end
end

---@param e TickEvent
function on_tick(e)
  for hedge, tick in pairs(withers_at) do
    if e.tick >= tick then
      items.remove(hedge)
      withers_at[hedge] = nil
    end
  end
  for id = 1, game.players() do
    if snake.alive(id) then sprout(id) end
  end
end
