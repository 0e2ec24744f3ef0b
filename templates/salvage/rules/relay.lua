-- Hold a zone: its clock runs while a diver is inside and no enemy is.
local mission = require "rules.mission"

local SECONDS <const> = 60
local goal, relay = objective("relay"), zone("relay")

function mission.setup.relay()
  goal:progress(0, SECONDS)
  goal:lead("hold", relay)
end

every(0.25, function()
  if goal.state ~= "active" then return end
  vars.contested = relay:count("enemies") > 0
  if vars.contested or relay:count("players") == 0 then return end
  goal:progress(goal.done + 0.25, SECONDS)
  if goal.done == SECONDS then mission.complete(goal) end
end)
