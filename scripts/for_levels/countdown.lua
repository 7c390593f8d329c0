mod = { description = "Numbers the segments, from 1 at the tail to the length at the head" }

function on_draw()
  for _, id in ipairs(snake.all()) do
    if id <= game.players() or snake.alive(id) then
      local body = snake.body(id)
      for i, cell in ipairs(body) do
        draw.text(cell.x, cell.y, #body - i + 1)
      end
    end
  end
end
