-- Every attack from afar is an omen: its cells glow red for a while, and only then are struck.

local hero = require("hero")

---@class Omen
---@field cells Cell[]
---@field by Monster
---@field ticks integer How long the warning lasts.
---@field age integer

local omens = {}
local all = {} ---@type Omen[]

function omens.clear()
  all = {}
end

---@param by Monster
---@param cells Cell[]
---@param ticks integer
function omens.add(by, cells, ticks)
  all[#all + 1] = { by = by, cells = cells, ticks = ticks, age = 0 }
  game.sound("omen")
end

---@param from Cell
---@param dir Direction
---@return Cell[] cells From the next one up to a wall.
function omens.ray(from, dir)
  local cells = {}
  local x, y = board.step(from.x, from.y, dir)
  while x and y and board.at(x, y) == "floor" do
    cells[#cells + 1] = { x = x, y = y }
    x, y = board.step(x, y, dir)
    if x == cells[1].x and y == cells[1].y then break end -- it has come round a board that wraps
  end
  return cells
end

---@param left integer
---@param top integer
---@param right integer
---@param bottom integer
---@return Cell[] cells The floor within these bounds.
function omens.area(left, top, right, bottom)
  local cells = {}
  for y = top, bottom do
    for x = left, right do
      if board.at(x, y) == "floor" then cells[#cells + 1] = { x = x, y = y } end
    end
  end
  return cells
end

---@param cells Cell[]
---@return boolean
function omens.has_head(cells)
  local x, y = snake.head()
  for _, cell in ipairs(cells) do
    if cell.x == x and cell.y == y then return true end
  end
  return false
end

function omens.update()
  for i = #all, 1, -1 do
    local omen = all[i]
    omen.age = omen.age + 1
    if omen.age > omen.ticks or omen.by.health <= 0 then
      table.remove(all, i)
    elseif omen.age == omen.ticks then
      game.sound("blast")
      game.shake(0.06)
      if omens.has_head(omen.cells) then hero.hurt(omen.by.kind.name) end
    end
  end
end

function omens.draw()
  for _, omen in ipairs(all) do
    local side = omen.age / omen.ticks -- the inner square fills its cell as time runs out
    for _, cell in ipairs(omen.cells) do
      local x, y = cell.x, cell.y
      if side == 1 then
        draw.sprite(x, y, "blast", { opacity = 0.85 })
      else
        draw.cell(x, y, "#e5484d48", { layer = "under" })
        local inset = (1 - side) / 2
        draw.rect(x + inset, y + inset, side, side, "#e5484d90", { layer = "under" })
      end
    end
  end
end

return omens
