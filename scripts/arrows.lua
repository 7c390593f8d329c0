-- Shows how to overrule a player in on_move, and how to draw beneath the snakes.

local ARROW = { ".........", "....a....", "....aa...", ".aaaaaa..", ".aaaaaaa.", ".aaaaaa..",
  "....aa...", "....a....", "........." }

mod = {
  description = "Every turn leaves an arrow, and the next head on it must follow it",
  settings = { most = { default = 12, min = 1, max = 200, description = "Arrows on the board" } },
  sprites = { arrow = { rows = ARROW, palette = { a = "#e09a10" } } },
}

local OPPOSITE = { up = "down", down = "up", left = "right", right = "left" }
local arrows = {} -- oldest first: { x, y, dir }

---Takes the arrow off a cell.
---@param x integer
---@param y integer
---@return Direction?
local function take(x, y)
  for i, arrow in ipairs(arrows) do
    if arrow.x == x and arrow.y == y then return table.remove(arrows, i).dir end
  end
end

---@param x integer?
---@param y integer?
---@return boolean
local function is_safe(x, y)
  if not x or not y or board.at(x, y) == "wall" or snake.at(x, y) then return false end
  local item = items.get(items.at(x, y) or 0) -- no item has the id 0
  return not (item and item.solid)
end

---@param e MoveEvent
function on_move(e)
  if e.snake > game.players() then return end
  local heading, x, y = snake.dir(e.snake), snake.head(e.snake)
  local forced = take(x, y)
  -- An arrow that points backwards or at a crash is only rubbed out.
  if forced and forced ~= OPPOSITE[heading] and is_safe(board.step(x, y, forced)) then
    if forced ~= e.dir then e.hit = nil end -- an earlier mod saw that on the way not taken
    e.dir = forced
    game.sound("click")
  elseif e.dir ~= heading and e.dir ~= OPPOSITE[heading] then
    table.insert(arrows, { x = x, y = y, dir = e.dir })
    if #arrows > game.setting("most") then table.remove(arrows, 1) end
  end
end

function on_new_map()
  arrows = {}
end

function on_draw()
  for _, arrow in ipairs(arrows) do
    draw.sprite(arrow.x, arrow.y, "arrow", { dir = arrow.dir, layer = "under" })
  end
end
