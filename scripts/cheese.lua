-- Shows how on_hit lets a snake through, and how to paint over part of one.

mod = {
  description = "Every other segment is a hole that you can slip through",
  settings = {
    extra = { default = 1, min = 0, max = 10, description = "Extra growth from each bite" },
  },
}

---Holes lie on the dark squares of a chessboard, so they stay put while the snake slides along.
---@param x integer
---@param y integer
---@param segment integer
---@return boolean
local function is_hole(x, y, segment)
  return segment > 2 and (x + y) % 2 == 1 -- a head and its neck are always whole
end

function on_hit(e)
  -- Only a hit on a snake has a segment.
  if e.segment and is_hole(e.x, e.y, e.segment) then e.result = "pass" end
end

function on_eat(e)
  if e.kind == "food" then e.grow = e.grow + game.setting("extra") end
end

function on_draw()
  for _, id in ipairs(snake.all()) do
    if snake.alive(id) then
      for _, cell in ipairs(snake.body(id)) do
        -- snake.at gives the segment nearest a head, so one that is slipping through stays seen.
        local _, segment = snake.at(cell.x, cell.y)
        if segment and is_hole(cell.x, cell.y, segment) and not items.at(cell.x, cell.y) then
          draw.cell(cell.x, cell.y, "floor")
        end
      end
    end
  end
end
