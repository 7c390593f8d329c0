-- What holds up what, and what falls.

local gravity = {}

---@class Fall
---@field from Cell[] Where the snake or the rock began to fall.
---@field depth integer How many cells it has fallen.

---@alias Body integer|"snake" The id of a rock, or the snake.

---@param x? integer
---@param y? integer
---@return string # "edge", "wall", "snake", "air" or an item's kind
---@return integer? # the item's id
function gravity.what_is_at(x, y)
  if not x or not y or not board.at(x, y) then return "edge" end
  if board.at(x, y) == "wall" then return "wall" end
  if snake.at(x, y) then return "snake" end
  local id = items.at(x, y)
  return id and items.get(id).kind or "air", id
end

---@param body Body
---@param cells Cell[]
---@param loose table<Body, Cell[]> The bodies that nothing is known to hold yet.
---@return boolean
local function is_held(body, cells, loose)
  for _, cell in ipairs(cells) do
    local kind, id = gravity.what_is_at(cell.x, cell.y + 1)
    -- Another mod may have left an item under the snake, and a rock cannot share its cell.
    local buried = kind == "snake" and body ~= "snake" and items.at(cell.x, cell.y + 1)
    if buried and not loose[buried] then return true end
    local gives_way = kind == "air" or kind == "edge" or loose[id or kind]
    if not gives_way and not (kind == "thorns" and body == "snake") then return true end
  end
  return false
end

---The bodies with no path to anything firm. A snake and a rock cannot hold each other up.
---@return table<Body, Cell[]>
local function loose_bodies()
  local loose = { snake = snake.body() }
  for _, id in ipairs(items.all()) do
    local item = assert(items.get(id))
    if item.kind == "rock" then loose[id] = { item } end
  end
  repeat
    local settled = true
    for body, cells in pairs(loose) do
      if is_held(body, cells, loose) then loose[body], settled = nil, false end
    end
  until settled
  return loose
end

---@param cells Cell[]
local function lower_snake(cells)
  local lowered, cause = {}, nil
  for i, cell in ipairs(cells) do
    local kind = gravity.what_is_at(cell.x, cell.y + 1)
    if kind == "edge" then return snake.kill("fell") end
    if kind == "thorns" then cause = kind end
    lowered[i] = { x = cell.x, y = cell.y + 1 }
  end
  snake.set_body(lowered, snake.dir())
  if cause then snake.kill(cause) end
end

---@param id integer
local function lower_rock(id)
  local rock = assert(items.get(id))
  if board.at(rock.x, rock.y + 1) then items.move(id, rock.x, rock.y + 1) else items.remove(id) end
end

---Lowers all that is loose by one cell, and adds that to `falls`.
---@param falls table<Body, Fall>
---@return boolean # whether to go on
function gravity.pull(falls)
  local loose, rocks = loose_bodies(), {}
  if loose.snake then lower_snake(loose.snake) end
  for body, cells in pairs(loose) do
    falls[body] = falls[body] or { from = cells, depth = 0 }
    falls[body].depth = falls[body].depth + 1
    if body ~= "snake" then rocks[#rocks + 1] = body end
  end
  -- The lowest first, since a cell holds only one item.
  table.sort(rocks, function(a, b) return loose[a][1].y > loose[b][1].y end)
  for _, id in ipairs(rocks) do lower_rock(id) end
  return snake.alive() and next(loose) ~= nil
end

return gravity
