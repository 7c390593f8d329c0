-- Shows solid items, and how a mod reads marks from the level.
-- In a map, K is a door and k is its key. L and l, and M and m, are two more sets.

mod = {
  description = "Food comes locked: fetch the key of the same colour first",
  settings = {
    lock_food = { default = true, description = "Lock the food, as well as the map's doors" },
  },
}

local DOORS = { k = "gold", l = "cyan", m = "pink" }
local FOOD_COLORS = { "orange", "lime", "violet" }
-- By colour. `keys` and `locks` list item ids; `food` is how the food looked before it was locked.
local sets = {}
local hung = {} -- the ids of the map's doors and keys, as a set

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

---Adds an item to each of the cells that has none.
---@param cells Cell[]
---@param options ItemOptions
---@return integer[] ids
local function add_all(cells, options)
  local ids = {}
  for _, cell in ipairs(cells) do
    if not items.at(cell.x, cell.y) then table.insert(ids, items.add(cell.x, cell.y, options)) end
  end
  for _, id in ipairs(ids) do hung[id] = true end
  return ids
end

local function hang_doors()
  for _, id in ipairs(items.all()) do
    if hung[id] then items.remove(id) end
  end
  hung = {}
  sets = {}
  for letter, color in pairs(DOORS) do
    local door = { kind = "lock", solid = true, shape = "lock", color = color }
    local keys = add_all(board.marks(letter), { kind = "key", shape = "key", color = color })
    local locks = add_all(board.marks(letter:upper()), door)
    if #keys > 0 then sets[color] = { keys = keys, locks = locks } end
  end
end

on_start = hang_doors
on_new_map = hang_doors

function on_food(e)
  local food = items.get(e.item)
  if not food or not game.setting("lock_food") or in_the_way(food.x, food.y) then return end
  for _, color in ipairs(FOOD_COLORS) do
    if not sets[color] and board.at(food.x, food.y) == "floor" then
      -- With a wall in the lock's place for a moment, the key cannot land behind its own lock.
      board.set_wall(food.x, food.y, true)
      local x, y = board.random_free()
      board.set_wall(food.x, food.y, false)
      if not x or not y then return end
      local key = items.add(x, y, { kind = "key", shape = "key", color = color })
      sets[color] = { keys = { key }, locks = { food.id }, food = food }
      return items.set(food.id, { solid = true, shape = "lock", color = color })
    end
  end
end

---@param ids integer[]
---@return boolean
local function all_gone(ids)
  for _, id in ipairs(ids) do
    if items.get(id) then return false end
  end
  return true
end

-- Looking for keys that are gone, not for a bite, also copes with one that another mod removed.
function on_tick()
  for color, set in pairs(sets) do
    if all_gone(set.keys) or (set.food and all_gone(set.locks)) then
      for _, id in ipairs(set.keys) do items.remove(id) end
      for _, id in ipairs(set.locks) do
        if set.food and items.get(id) then
          local shape, old_color = set.food.shape or "apple", set.food.color or "red"
          items.set(id, { solid = false, shape = shape, color = old_color })
        else
          items.remove(id)
        end
      end
      sets[color] = nil
      game.sound("unlock")
    end
  end
end
