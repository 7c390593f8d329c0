-- Shows draw.camera. With the head kept in the middle, a board that wraps has no edge to be seen.

mod = { description = "The floor never ends, and the view follows your head" }

---@param x integer
---@param y integer
local function open(x, y)
  if board.at(x, y) == "wall" then board.set_wall(x, y, false) end
end

local function open_rim()
  local width, height = board.size()
  for x = 0, width - 1 do open(x, 0); open(x, height - 1) end
  for y = 0, height - 1 do open(0, y); open(width - 1, y) end
  board.set_wrap(true)
end

on_start = open_rim
on_new_map = open_rim

function on_draw()
  -- On bare floor, these pebbles are all that shows how it goes by.
  local width, height = board.size()
  for i = 1, math.min(width * height // 16, 400) do
    local x, y = math.floor(i * 0.7549 % 1 * width), math.floor(i * 0.5698 % 1 * height)
    if board.at(x, y) == "floor" then draw.circle(x, y, 0.12, "#8b909a70", { layer = "under" }) end
  end
  local id = 1 -- the first player who is alive
  while id < game.players() and not snake.alive(id) do id = id + 1 end
  draw.camera(snake.head(id))
end
