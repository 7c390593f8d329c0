-- Shows a sprite on an item, and how e.hit makes a crash that other mods can still soften.

local MINE = { "....a....", ".a.aaa.a.", "..aaaaa..", ".aabbbaa.", "aaabbbaaa", ".aabbbaa.",
  "..aaaaa..", ".a.aaa.a.", "....a...." }

mod = {
  description = "Every bite leaves a mine. Brush past one, and run",
  settings = { fuse = { default = 8, min = 4, max = 50, description = "Ticks until the blast" } },
  sprites = {
    mine = { rows = MINE, palette = { a = "#8a92a6", b = "#ff3b30" } },
    buried_mine = { rows = MINE, palette = { a = "#747b8c60", b = "#747b8c60" } },
    danger = { rows = { "a" }, palette = { a = "#e5484d58" } },
    blast = { rows = MINE, palette = { a = "orange", b = "yellow" } },
  },
}

local mines = {} -- each is a cell, with an `item` once it is armed and `blows_at` once it is lit

---Counts the cells, of the nine that a blast covers, that pass a test.
---@param mine Cell
---@param test fun(x: integer, y: integer): boolean
---@return integer
local function count(mine, test)
  local found = 0
  for i = 0, 8 do found = found + (test(mine.x + i % 3 - 1, mine.y + i // 3 - 1) and 1 or 0) end
  return found
end

---@param e EatEvent
function on_eat(e)
  if e.kind ~= "food" or e.snake > game.players() then return end
  local mine = { x = e.x, y = e.y }
  -- With floor all round it, a mine blocks no passage and there is room to run.
  if count(mine, function(x, y) return board.at(x, y) == "floor" end) < 9 then return end
  mines[mine.x .. "," .. mine.y] = mine
end

---@param e MoveEvent
function on_move(e)
  local x, y = snake.head(e.snake)
  for _, mine in pairs(mines) do
    if mine.item and math.abs(mine.x - x) <= 1 and math.abs(mine.y - y) <= 1 then
      if mine.blows_at == game.tick() then e.hit = "mine" end
      if not mine.blows_at then game.sound("warn") end
      mine.blows_at = mine.blows_at or game.tick() + game.setting("fuse")
    end
  end
end

---@param e TickEvent
function on_tick(e)
  for key, mine in pairs(mines) do
    if mine.blows_at == e.tick then
      items.remove(mine.item)
      game.sound("hit")
    elseif mine.item and not items.get(mine.item) then
      mines[key] = nil
    elseif not mine.item and count(mine, board.is_free) == 9 then
      mine.item = items.add(mine.x, mine.y, { kind = "mine", solid = true, sprite = "mine" })
    end
  end
end

function on_new_map()
  mines = {}
end

function on_draw()
  for _, mine in pairs(mines) do
    if not mine.item then
      draw.sprite(mine.x, mine.y, "buried_mine", { layer = "under" })
    elseif mine.blows_at then
      local look = mine.blows_at == game.tick() and "blast" or "danger"
      draw.sprite(mine.x, mine.y, look, { size = 3 })
    end
  end
end
