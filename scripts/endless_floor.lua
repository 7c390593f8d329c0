-- Shows how to paint the whole board yourself, and how to offer a function to other mods.

mod = { api = 2, description = "The floor never ends, and the view follows your head" }

local COLORS = { "#2fbfa0", "orange", "lime", "silver", "violet" } -- four players, and the rest
local TILES = { wall = "#6a75b8", portal = "#c08bffa0" }
local LARGEST = 64 -- on a board with a longer side, the game's own view follows the head
local view_x, view_y, painted_at = 0, 0, nil -- the cell at the top left; a tick

function on_tick()
  local id, width, height = 1, board.size()
  while id < game.players() and not snake.alive(id) do id = id + 1 end
  local x, y = snake.head(id)
  view_x = view_x + (x - view_x) % width - width // 2
  view_y = view_y + (y - view_y) % height - height // 2
end

function on_start()
  local width, height = board.size()
  for i = 0, 2 * (width + height) - 1 do -- open the rim
    local x, y = i // 2, i % 2 * (height - 1)
    if x >= width then x, y = i % 2 * (width - 1), x - width end
    if board.at(x, y) == "wall" then board.set_wall(x, y, false) end
  end
  board.set_wrap(true)
  on_tick()
end

---Where a cell shows. Its id changes as it goes round an edge, so that it does not glide back.
---@param x integer
---@param y integer
---@param what string|integer
---@return integer x, integer y, DrawOptions options
local function place(x, y, what)
  local width, height = board.size()
  x, y = x - view_x, y - view_y
  return x % width, y % height, { id = ("%s %d %d"):format(what, x // width, y // height) }
end

function on_draw()
  local width, height = board.size()
  if painted_at == game.tick() or math.max(width, height) > LARGEST then return end
  painted_at = game.tick()
  draw.rect(0, 0, width, height, "floor")
  for i = 0, width * height - 1 do
    local color = TILES[board.at(i % width, i // width)]
    local x, y, options = place(i % width, i // width, i)
    if color then draw.cell(x, y, color, options) end
    if not color and i % width % 3 + i // width % 3 == 0 then
      draw.circle(x, y, 0.1, "gray", options) -- something to see go by
    end
  end
  for _, id in ipairs(items.all()) do
    local item = items.get(id) --[[@as Item]]
    local x, y, options = place(item.x, item.y, "item" .. id)
    local color = item.color or item.kind == "food" and "red" or "gold"
    if item.sprite then draw.sprite(x, y, item.sprite, options)
    elseif item.solid then draw.cell(x, y, color, options)
    else draw.circle(x, y, 0.38, color, options) end
  end
  for _, id in ipairs(snake.all()) do
    for i, cell in ipairs((id <= game.players() or snake.alive(id)) and snake.body(id) or {}) do
      local x, y = place(cell.x, cell.y, id)
      draw.circle(x, y, i == 1 and 0.58 or 0.48, COLORS[id <= game.players() and id or 5])
      if i == 1 then draw.circle(x, y, 0.2, "white") end
    end
  end
end

---Stands in for draw.sprite in mods whose art must scroll with the floor.
---@param x integer
---@param y integer
---@param name string
---@param options SpriteOptions
function shared.draw_sprite(x, y, name, options)
  on_draw()
  if painted_at == game.tick() then
    local glide
    x, y, glide = place(x, y, options.id or name .. x .. " " .. y)
    options.id, options.layer = glide.id, nil
  end
  draw.sprite(x, y, name, options)
end
