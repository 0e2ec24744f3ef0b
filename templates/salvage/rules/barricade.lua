-- Break the wall that shuts the cove. The quick way is to shoot the fuel drum beside it.
local mission = require "rules.mission"

local goal = objective("barricade")

function mission.setup.barricade()
  local wall = marker("barricade").entity
  if not wall then return mission.complete(goal) end
  goal:lead("destroy", marker("charge").entity or wall)
end

on("broken", "wall", function()
  if goal.state == "active" then mission.complete(goal) end
end)
