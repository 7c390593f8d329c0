-- Snakes along the rows, and goes back up column 0.

local side = board.size()

---@param id integer
---@return Direction?
function steer(id)
  local x, y = snake.head(id)
  local dir
  if x == 0 then
    dir = y == 0 and "right" or "up"
  elseif y % 2 == 0 then
    dir = x < side - 1 and "right" or "down"
  else
    dir = (x > 1 or y == side - 1) and "left" or "down"
  end
  return dir ~= snake.dir(id) and dir or nil
end
