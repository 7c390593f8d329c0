mod = {
  description = "When the time is up, the living player with the top score wins",
  settings = {
    seconds = { default = 180, min = 10, max = 3600, description = "How long a round may last" },
  },
}

local SHOWN_SECONDS = 30
local COUNTED_SECONDS = 5
local left = game.setting("seconds")

---@return integer[] ids the living players who share the top score
local function leaders()
  local ids, top = {}, math.mininteger
  for id = 1, game.players() do
    if snake.alive(id) then
      local score = snake.score(id)
      if score > top then ids, top = {}, score end
      if score == top then table.insert(ids, id) end
    end
  end
  return ids
end

function on_tick()
  local before = left
  left = math.max(0, game.setting("seconds") - game.time_ms() // 1000)
  if left > 0 then
    if left < before and left <= COUNTED_SECONDS then game.sound("count") end
    return
  end
  local ids = leaders()
  if #ids == 1 then
    game.win({ winners = ids, text = "Time is up, so points decide" })
  elseif #ids > 1 then
    game.lose("time_is_up")
  end
end

function on_draw()
  if left <= SHOWN_SECONDS then draw.hud("Round ends in", left .. " s") end
end
