-- Shows the three answers to a hit: "die", "stop" and "pass".

mod = {
  description = "No crash can hurt you. Fill the board at your leisure",
  settings = {
    walls = { default = "stop", choices = { "stop", "pass" }, description = "What walls do" },
  },
}

local OPPOSITE = { up = "down", down = "up", left = "right", right = "left" }

---Whether walls or solid items block every way but backwards.
---@param id integer
---@return boolean
local function is_cornered(id)
  local head_x, head_y = snake.head(id)
  for dir, opposite in pairs(OPPOSITE) do
    if opposite ~= snake.dir(id) then
      local x, y = board.step(head_x, head_y, dir)
      if not x or not y then return false end -- an edge, which wraps
      local item = items.get(items.at(x, y) or 0) -- no item has the id 0
      if board.at(x, y) ~= "wall" and not (item and item.solid) then return false end
    end
  end
  return true
end

function on_hit(e)
  if e.result ~= "die" then return end -- an earlier mod has already dealt with it
  if e.cause == "item" or (e.cause == "wall" and game.setting("walls") == "stop") then
    e.result = "stop"
    if is_cornered(e.snake) then snake.reverse(e.snake) end -- or it would stand there for ever
  else
    e.result = "pass" -- through snakes, and round the edges
  end
end
