mod = {
  description = "Score what you can before the time runs out",
  settings = {
    seconds = { default = 90, min = 10, max = 3600, description = "How long the game lasts" },
  },
}

local LAST_SECONDS = 10
local whole = game.setting("seconds")
local left = whole

function on_tick()
  local before = left
  left = math.max(0, whole - game.time_ms() // 1000)
  if left == 0 then
    game.win({ text = "Time!" })
  elseif left < before and left <= LAST_SECONDS then
    game.sound("count")
  end
end

function on_draw()
  draw.hud("Time left", ("%d:%02d"):format(left // 60, left % 60))
end
