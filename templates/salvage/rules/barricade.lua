-- Break the wall that shuts the cove. A stray grenade may have done so already.
local mission = require "rules.mission"

local goal = objective("barricade")

function mission.setup.barricade()
  local wall = marker("barricade").entity
  if wall then goal:lead("destroy", wall) else mission.complete(goal) end
end

on("broken", "wall", function()
  if goal.state == "active" then mission.complete(goal) end
end)
