-- Shows e.hit and e.stay, and one sprite turned four ways.

local BLANK, EDGE = "..............", "...........ab."
local SHIELD = { BLANK, BLANK, "..........ab..", "..........aab.", EDGE, "...........abb",
  "...........abb", "...........abb", "...........abb", EDGE, "..........aab.", "..........ab..",
  BLANK, BLANK }

mod = {
  description = "Fruit hides behind shields. Bite it from an open side",
  settings = {
    sides = { default = 2, min = 1, max = 3, description = "Shields round each fruit" },
    lifetime = { default = 80, min = 10, max = 2000, description = "Ticks until they fall" },
  },
  sprites = { shield = { rows = SHIELD, palette = { a = "#9fd0ff", b = "#3d8bf5" } } },
}

local OPPOSITE = { up = "down", down = "up", left = "right", right = "left" }
local GRACE = 3 -- the ticks for which a shield in a new place only bumps
local guards = {} -- by item: its cell, its shielded `sides`, and the ticks `made` and `moved`

---The sides of a cell that have a free cell beside them.
---@param x integer
---@param y integer
---@return Direction[]
local function open_sides(x, y)
  local sides = {}
  for dir in pairs(OPPOSITE) do
    local near_x, near_y = board.step(x, y, dir)
    if near_x and near_y and board.is_free(near_x, near_y) then table.insert(sides, dir) end
  end
  return sides
end

---@param e FoodEvent
function on_food(e)
  local open, sides = open_sides(e.x, e.y), {}
  for _ = 1, math.min(game.setting("sides"), #open - 1) do
    sides[table.remove(open, math.random(#open))] = true
  end
  guards[e.item] = { x = e.x, y = e.y, sides = sides, made = game.tick(), moved = game.tick() }
end

---@param e MoveEvent
function on_move(e)
  if e.snake > game.players() then return end -- added snakes cannot see shields
  local dir, head_x, head_y = snake.dir(e.snake), snake.head(e.snake)
  if e.dir ~= OPPOSITE[dir] or snake.length(e.snake) == 1 then dir = e.dir end
  local x, y = board.step(head_x, head_y, dir)
  local guard = x and y and guards[items.at(x, y)]
  -- A shield gives way to a snake that has nowhere else to go.
  if not guard or not guard.sides[OPPOSITE[dir]] or #open_sides(head_x, head_y) == 0 then return end
  local is_new = game.tick() <= guard.moved + GRACE or guard.x ~= x or guard.y ~= y
  if is_new then e.stay = true else e.hit = "shield" end
end

---@param e TickEvent
function on_tick(e)
  for id, guard in pairs(guards) do
    local fruit = items.get(id)
    if not fruit or e.tick >= guard.made + game.setting("lifetime") then
      guards[id] = nil
    elseif fruit.x ~= guard.x or fruit.y ~= guard.y then
      guard.x, guard.y, guard.moved = fruit.x, fruit.y, e.tick
    end
  end
end

function on_draw()
  for id, guard in pairs(guards) do
    local fruit = items.get(id) --[[@as Item]]
    for side in pairs(fruit and guard.sides or {}) do
      draw.sprite(fruit.x, fruit.y, "shield", { dir = side, size = 1.8, id = id .. side })
    end
  end
end
