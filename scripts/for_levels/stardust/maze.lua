-- Finding the way. Unlike board.path, this minds only walls.

local maze = {}

maze.DIRS = { "up", "left", "down", "right" }
maze.BACK = { up = "down", down = "up", left = "right", right = "left" }

---@param cell Cell
---@return integer key For tables of cells.
function maze.key(cell)
  return cell.y * 1000 + cell.x
end

---@param from Cell
---@param dir Direction
---@return Cell? next Nil if the way is shut.
function maze.step(from, dir)
  local x, y = board.step(from.x, from.y, dir)
  if x and y and board.at(x, y) ~= "wall" then return { x = x, y = y } end
end

---@param from Cell
---@return table<integer, integer> steps To each cell, by its key.
---@return Cell[] cells All that can be reached, nearest first.
function maze.flood(from)
  local steps, cells = { [maze.key(from)] = 0 }, { from }
  for _, cell in ipairs(cells) do -- the list grows as it is walked
    for _, dir in ipairs(maze.DIRS) do
      local next = maze.step(cell, dir)
      if next and not steps[maze.key(next)] then
        steps[maze.key(next)] = steps[maze.key(cell)] + 1
        cells[#cells + 1] = next
      end
    end
  end
  return steps, cells
end

---@return Cell
function maze.head()
  local x, y = snake.head()
  return { x = x, y = y }
end

---@return Cell[] cells All that the player can reach.
function maze.floor()
  local _, cells = maze.flood(maze.head())
  return cells
end

return maze
