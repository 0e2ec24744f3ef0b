-- Extract: all who live must be on the pad before the ship leaves.
local mission = require "rules.mission"

local SECONDS <const> = 60
local goal, pad = objective("extract"), zone("pad")

function mission.setup.extract()
  timer("extract"):start(SECONDS)
  goal:lead("go", pad)
end

every(0.25, function()
  if goal.state ~= "active" then return end
  local aboard, living = pad:count("players"), #find("players")
  goal:progress(aboard, living)
  if aboard > 0 and aboard == living then mission.complete(goal) end
end)

on("timer", "extract", function()
  goal:fail()
  lose()
end)
