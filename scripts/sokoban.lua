-- Shows how on_hit can move the thing that is hit.
-- In a map, c is a crate and t is a target. Set `crates` to 0 to have only those.

mod = {
  description = "Push crates onto the targets. A blocked crate breaks",
  settings = {
    crates = { default = 2, min = 0, max = 20, description = "Crates and targets to keep out" },
    points = { default = 5, min = 0, max = 1000, description = "What a delivery is worth" },
  },
}

local CRATE = { kind = "crate", solid = true, shape = "crate", color = "tan" }
local crates = {} -- item ids
local targets = {} ---@type Cell[]

---Whether a cell is too close to where a player is heading for a surprise to be fair.
---@param x integer
---@param y integer
---@return boolean
local function in_the_way(x, y)
  for id = 1, game.players() do
    local ahead_x, ahead_y = snake.head(id)
    for _ = 1, 3 do
      if math.abs(ahead_x - x) + math.abs(ahead_y - y) <= 2 then return true end
      local next_x, next_y = board.step(ahead_x, ahead_y, snake.dir(id))
      ahead_x, ahead_y = next_x or ahead_x, next_y or ahead_y -- nil is past the edge
    end
  end
  return false
end

---A random cell with room to walk all round it, or nil if this try found none.
---@return Cell?
local function open_cell()
  local x, y = board.random_free()
  if not x or not y or in_the_way(x, y) then return nil end
  for i = 0, 8 do
    if not board.is_free(x + i % 3 - 1, y + i // 3 - 1) then return nil end
  end
  return { x = x, y = y }
end

local function restock()
  for i = #crates, 1, -1 do -- backwards, since removing shifts the later ones
    if not items.get(crates[i]) then table.remove(crates, i) end
  end
  for i = #targets, 1, -1 do
    if board.at(targets[i].x, targets[i].y) == "wall" then table.remove(targets, i) end
  end
  for _ = 1, 10 do
    -- A broken crate is replaced, so that every target can still be met.
    local cell = #crates < math.max(#targets, game.setting("crates")) and open_cell()
    if cell then table.insert(crates, items.add(cell.x, cell.y, CRATE)) end
    if #targets < game.setting("crates") then targets[#targets + 1] = open_cell() end
  end
end

local function set_out()
  for _, id in ipairs(crates) do items.remove(id) end
  crates = {}
  targets = board.marks("t")
  for _, cell in ipairs(board.marks("c")) do
    if board.is_free(cell.x, cell.y) then table.insert(crates, items.add(cell.x, cell.y, CRATE)) end
  end
  restock()
end

on_start = set_out
on_new_map = set_out
on_tick = restock

function on_hit(e)
  local crate = e.item and items.get(e.item)
  if not crate or crate.kind ~= "crate" then return end
  e.result = "pass" -- whether it slides or breaks, the crate will be out of the way
  local x, y = board.step(crate.x, crate.y, snake.dir(e.snake))
  if not x or not y or board.at(x, y) == "wall" or snake.at(x, y) or items.at(x, y) then
    items.remove(crate.id)
    return game.sound("hit")
  end
  items.move(crate.id, x, y)
  game.sound("push")
  for i, target in ipairs(targets) do
    if target.x == x and target.y == y then
      table.remove(targets, i)
      items.remove(crate.id)
      snake.add_score(game.setting("points"), e.snake)
      return game.sound("bonus")
    end
  end
end

function on_draw()
  for _, target in ipairs(targets) do
    draw.cell(target.x, target.y, "#d2b08440")
    if board.is_free(target.x, target.y) then draw.text(target.x, target.y, "×", "tan") end
  end
end
